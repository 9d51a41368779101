//! [`Problem`], written once for every [`Domain`].

use itertools::izip;
use serde_json::json;

use super::heuristic::{self, Audited, NONE};
use super::{
    ALREADY_SOLVED, Analysis, Answer, AuditReport, Domain, Drawing, MAX_ANALYZED, MaxStates,
    OnTable, PreparedRun, Problem, Run, Scope, Totals,
};
use crate::graph::StateGraph;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::Unsupported;
use crate::search::space::Space;
use crate::search::{Algorithm, Entry, Guesses, Path, Quality, Search, backward_roots};
use crate::teach::{Diagram, Recording, Trace};
use crate::text::{Amount, ReadError, printable, spreadsheet_text};

impl<D: Domain> Problem for D {
    fn summary(&self) -> String {
        Domain::summary(self)
    }

    fn is_solved(&self) -> bool {
        matches!((self.space(NONE), start(self)), (Ok(space), Ok(start)) if space.is_goal(&start))
    }

    fn algorithms(&self) -> Vec<&'static str> {
        let can_meet = matches!((self.space(NONE), start(self)), (Ok(space), Ok(start)) if backward_roots(&space, &start).is_ok());
        let applies = |&&algorithm: &&Algorithm| can_meet || algorithm != Algorithm::Bidirectional;
        Algorithm::GENERAL
            .iter()
            .filter(applies)
            .map(|own| own.name())
            .collect()
    }

    fn default_heuristic(&self) -> String {
        self.usual_heuristic().unwrap_or(NONE).into()
    }

    fn distance(&self, run: &Run, budget: &Budget) -> Result<Answer, Error> {
        start(self)?;
        let (search, heuristic) = search_for(self, run, &mut Vec::new(), budget)?;
        if let Some(why) = heuristic.why_unproved(&search, &self.space(NONE)?)? {
            let cause = format!(
                "{} cannot prove a cost to be the least: {why}",
                search.algorithm()
            );
            return Err(Answer::inexact(cause));
        }
        let mut answer = answer(self, &search, heuristic)?.0;
        answer.own_keys.shift_remove("path");
        Ok(answer)
    }

    fn solve(&self, run: &Run, budget: &Budget) -> Result<Answer, Error> {
        start(self)?;
        let (search, heuristic) = search_for(self, run, &mut Vec::new(), budget)?;
        Ok(answer(self, &search, heuristic)?.0)
    }

    fn prepare(&self, runs: &[Run], budget: &Budget) -> Result<Vec<PreparedRun<'_>>, Error> {
        let mut audits = Vec::new();
        let prepare = |run| {
            let first = start(self)?;
            let (search, heuristic) = search_for(self, run, &mut audits, budget)?;
            let space = self.space(heuristic.name)?;
            let measure = Box::new(move |budget| {
                let algorithm = search.algorithm();
                let run = search.budget(budget).run(&space, &first)?;
                Ok(Entry::of(algorithm, run, space.cost_unit()))
            });
            Ok(PreparedRun {
                measure,
                note: heuristic.flaw,
            })
        };
        runs.iter().map(prepare).collect()
    }

    fn trace(&self, runs: &[Run], new_budget: &dyn Fn() -> Budget) -> Result<Trace, Error> {
        let first = start(self)?;
        let roots = [first.clone()]
            .into_iter()
            .chain(self.states().take(Diagram::MAX_WHOLE + 1));
        let (whole, mut states) = Diagram::whole(&self.space(NONE)?, roots.collect());
        let (mut audits, mut recordings) = (Vec::new(), Vec::new());
        for run in runs {
            let (search, heuristic) = search_for(self, run, &mut audits, &new_budget())?;
            let (search, space) = (search.budget(new_budget()), self.space(heuristic.name)?);
            let recording = Recording::of_search(&search, &space, &first, &mut states, runs.len())?;
            recordings.push(Recording {
                note: heuristic.flaw,
                ..recording
            });
        }
        Ok(Trace::new(
            Diagram::around(&self.space(NONE)?, whole, &states),
            recordings,
        ))
    }

    fn analyze(
        &self,
        run: &Run,
        scope: Scope,
        on_table: OnTable<'_>,
        budget: &Budget,
    ) -> Result<Analysis, Error> {
        let space = self.space(match heuristic::named(self, run)? {
            Some(name) => name,
            None if run.names_heuristic() => self.usual_heuristic()?,
            None => self.usual_heuristic().unwrap_or(NONE),
        })?;
        if run.names_heuristic() {
            self.expect_goal()?;
        }
        let graph = graph(
            self,
            &space,
            scope,
            (MAX_ANALYZED, "nodes for `analyze`"),
            budget,
        )?;
        let is_audited = run.names_heuristic()
            || heuristic::is_guess(&space, self.states()) && self.expect_goal().is_ok();
        let search = Search::new(Algorithm::AStar).weight(run.weight.unwrap_or(1.0));
        let audit = is_audited.then(|| AuditReport::of(&graph, &search, &space));
        if let Some(on_table) = on_table {
            let labels = graph
                .labels()
                .iter()
                .map(|label| spreadsheet_text(label))
                .collect();
            on_table(&graph.distance_table(labels))?;
        }
        Analysis::of(&graph, audit, budget)
    }

    fn draw(
        &self,
        run: &Run,
        scope: Scope,
        most: Option<MaxStates>,
        budget: &Budget,
    ) -> Result<Drawing, Error> {
        let (mut found, mut path) = (None, Vec::new());
        if start(self).is_ok() {
            let (search, heuristic) = search_for(self, run, &mut Vec::new(), budget)?;
            let solved = answer(self, &search, heuristic)?;
            (found, path) = (Some(solved.0), solved.1);
        }
        if let Some(Error::Stopped(stop)) = found.as_ref().and_then(|own| own.error.as_ref()) {
            return Err(Error::Stopped(stop.clone()));
        }
        let space = self.space(NONE)?;
        let graph = graph(
            self,
            &space,
            scope,
            most.unwrap_or((usize::MAX - 1, "states")),
            budget,
        )?;
        Ok(Drawing {
            picture: graph.picture_from(start(self).ok().as_ref(), &path),
            answer: found,
        })
    }
}

/// The search that a run stands for, and its heuristic. One that is among the `audits` is not
/// audited again.
pub fn search_for<D: Domain>(
    domain: &D,
    run: &Run,
    audits: &mut Vec<Audited>,
    budget: &Budget,
) -> Result<(Search, Audited), Error> {
    let Some(mut algorithm) = Algorithm::named(run.algorithm) else {
        return Err(Unsupported(format!("{} is for Hanoi puzzles only", run.algorithm)).into());
    };
    let is_informed = algorithm.uses_heuristic(run.conventions.ties);
    let name = match heuristic::named(domain, run)? {
        _ if !is_informed && algorithm != Algorithm::Auto => NONE,
        Some(name) => name,
        None if is_informed => domain.usual_heuristic()?,
        None => domain.usual_heuristic().unwrap_or(NONE),
    };
    let known = audits.iter().find(|own| own.name == name).cloned();
    let mut heuristic = known.map_or_else(|| Audited::new(domain, name, budget), Ok)?;
    audits.push(heuristic.clone());

    let (mut weight, is_admissible) = (
        run.weight.unwrap_or(1.0),
        heuristic.quality >= Quality::Admissible,
    );
    if algorithm == Algorithm::Auto {
        let is_guided = is_admissible && name != NONE;
        (algorithm, weight) = (
            if is_guided {
                Algorithm::AStar
            } else {
                Algorithm::Dijkstra
            },
            1.0,
        );
    }
    // Inconsistency matters only where f decides the order.
    let goes_by_f = matches!(
        algorithm,
        Algorithm::AStar | Algorithm::Fringe | Algorithm::IdaStar
    );
    heuristic.flaw.take_if(|_| is_admissible && !goes_by_f);
    let mut search = Search::new(algorithm).weight(weight).budget(budget.clone());
    search.conventions = run.conventions;
    search.quality = if weight > 1.0 {
        Quality::MayOverestimate
    } else {
        heuristic.quality
    };
    if is_admissible {
        search.guesses = Guesses::Trusted;
    }
    Ok((search, heuristic))
}

/// Runs a search, and gives its answer and the states on its path.
fn answer<D: Domain>(
    domain: &D,
    search: &Search,
    heuristic: Audited,
) -> Result<(Answer, Vec<D::State>), Error> {
    let (space, algorithm) = (domain.space(heuristic.name)?, search.algorithm().name());
    let mut answer = Answer {
        algorithm,
        notes: Vec::from_iter(heuristic.flaw),
        ..Answer::default()
    };
    let (mut states, mut labels) = (Vec::new(), None);
    match search.run(&space, &start(domain)?)?.outcome.into_result() {
        Ok(path) => {
            let unproved =
                |why| format!("the way that {algorithm} found is not proved optimal: {why}");
            answer.notes.extend(path.caveat.map(unproved));
            answer
                .notes
                .extend(path.moves().is_empty().then(|| ALREADY_SOLVED.into()));
            answer.totals = Some(Totals {
                cost: Amount::new(path.cost().into(), space.cost_unit()),
                moves: path.moves().len().into(),
                is_proved_optimal: path.is_proved_optimal(),
            });
            answer.moves = Some(Box::new(moves_in_words(&space, &path)));
            labels = Some(
                path.states()
                    .iter()
                    .map(|state| space.label(state))
                    .collect::<Vec<_>>(),
            );
            states = path.states().into();
        }
        Err(unsolved) => answer.error = Some(unsolved.into()),
    }
    answer.own_keys.extend([
        ("path".into(), json!(labels)),
        ("notes".into(), json!(answer.notes)),
    ]);
    Ok((answer, states))
}

/// Each move with its ends and its cost.
fn moves_in_words<S: Space>(space: &S, path: &Path<S::State, S::Move>) -> Vec<String> {
    let words = |([from, to], step, &cost): (&[S::State; 2], _, _)| {
        let [from, to] = [from, to].map(|state| space.label(state).unwrap_or_default());
        let cost = Amount::new(cost, space.cost_unit());
        let name = space.move_label(step).map(|name| format!(" {name}"));
        printable(&format!(
            "{from} -> {to} ({cost}){}",
            name.unwrap_or_default()
        ))
    };
    izip!(path.states().array_windows(), path.moves(), &path.costs)
        .map(words)
        .collect()
}

fn graph<'a, S: Space>(
    domain: &impl Domain<State = S::State>,
    space: &'a S,
    scope: Scope,
    (most, what): MaxStates,
    budget: &Budget,
) -> Result<StateGraph<'a, S>, Error> {
    Ok(match scope {
        Scope::Whole => StateGraph::explore_within(space, domain.states(), (most, what), budget)?,
        Scope::Reachable => {
            StateGraph::explore_within(space, [domain.start()?], (most, what), budget)?
        }
    })
}

/// The start of a search, which needs a goal too.
fn start<D: Domain>(domain: &D) -> Result<D::State, ReadError> {
    let start = domain.start()?;
    domain.expect_goal().map(|()| start)
}
