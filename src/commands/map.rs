//! `solve` and `distance` on a graph or a grid, and the searches that other commands run on one.

use serde::Serialize;

use super::distance::inexact;
use super::failure::LimitFields;
use super::runs::RunSettings;
use super::{Failure, FrontEnd, Runs};
use crate::hanoi::puzzle::Puzzle;
use crate::maps::{Map, MapHeuristic, MapSpace, Node};
use crate::search::budget::Budget;
use crate::search::outcome::{ReportStatus, Unsupported};
use crate::search::space::Space;
use crate::search::{Algorithm, Quality, Search, Ties};
use crate::text::{Amount, Text, human, printable};

/// Prepares searches of a map, and audits each heuristic once.
pub(super) struct MapSearches<'a> {
    map: &'a Map,
    audited: Vec<MapSpace<'a>>,
}

impl<'a> MapSearches<'a> {
    pub fn new(map: &'a Map) -> Self {
        let audited = Vec::new();
        Self { map, audited }
    }

    /// What the audits found.
    pub fn flaws(self) -> Vec<String> {
        self.audited
            .into_iter()
            .filter_map(|space| space.flaw)
            .collect()
    }

    pub fn prepare(
        &mut self,
        run: &RunSettings<MapHeuristic>,
        front: &dyn FrontEnd,
    ) -> Result<(Search, MapSpace<'a>), Failure> {
        let (mut algorithm, mut weight) = (run.algorithm, run.weight);
        if algorithm != Algorithm::Auto && !algorithm.is_search() {
            return Err(Unsupported(format!("{algorithm} is for Hanoi puzzles only")).into());
        }
        let mut space = self.map.space();
        // `auto` can do without estimates that may have gone unread.
        let may_guide = run.heuristic.is_some() || self.map.unread_estimate().is_none();
        if algorithm == Algorithm::Auto && may_guide
            || algorithm.is_informed()
            || run.conventions.ties == Some(Ties::Estimate)
        {
            space = self.audited(run.heuristic, &front.budget())?;
        }
        if algorithm == Algorithm::Auto {
            (algorithm, weight) = (Algorithm::Dijkstra, 1.0);
            if space.is_admissible && space.heuristic != MapHeuristic::None {
                algorithm = Algorithm::AStar;
            }
        }
        let mut search = Search::new(algorithm).weight(weight).budget(front.budget());
        search.conventions = run.conventions;
        search.quality = match &space.flaw {
            _ if !space.is_admissible || weight > 1.0 => Quality::MayOverestimate,
            Some(_) => Quality::Admissible,
            None => Quality::Consistent,
        };
        Ok((search, space))
    }

    fn audited(
        &mut self,
        asked: Option<MapHeuristic>,
        budget: &Budget,
    ) -> Result<MapSpace<'a>, Failure> {
        let mut space = self.map.guided(asked)?;
        if let Some(known) = self
            .audited
            .iter()
            .find(|known| known.heuristic == space.heuristic)
        {
            return Ok(known.clone());
        }
        // A limit on states is meant for the search.
        space.audit(&budget.clone().max_states(u64::MAX))?;
        self.audited.push(space.clone());
        Ok(space)
    }
}

/// A way through a map.
#[derive(Debug, Serialize)]
pub struct RouteReport {
    status: ReportStatus,
    pub cost: Option<Text<Amount>>,
    moves: Option<Text<usize>>,
    pub algorithm: &'static str,
    #[serde(flatten)]
    limit: Option<LimitFields>,
    #[serde(flatten)]
    pub listing: Option<RouteListing>,
    pub notes: Vec<String>,
    #[serde(skip)]
    pub nodes: Vec<Node>,
    #[serde(skip)]
    pub failure: Option<Failure>,
}

#[derive(Debug, Serialize)]
pub struct RouteListing {
    pub proved_optimal: bool,
    /// The nodes from the start to the goal.
    path: Option<Vec<String>>,
    /// The moves between them, in words.
    pub solution: Option<Vec<String>>,
}

impl RouteReport {
    /// The least cost, which only an exact search may give.
    pub fn distance(map: &Map, runs: &Runs, front: &dyn FrontEnd) -> Result<Self, Failure> {
        let report = Self::search(map, runs, true, front)?;
        Ok(Self {
            listing: None,
            ..report
        })
    }

    pub fn solve(map: &Map, runs: &Runs, front: &dyn FrontEnd) -> Result<Self, Failure> {
        Self::search(map, runs, false, front)
    }

    fn search(
        map: &Map,
        runs: &Runs,
        must_prove: bool,
        front: &dyn FrontEnd,
    ) -> Result<Self, Failure> {
        let (start, mut searches) = (map.start()?, MapSearches::new(map));
        let run = runs.each(&[Algorithm::Auto])?.swap_remove(0);
        let (search, space) = searches.prepare(&run, front)?;
        let (algorithm, mut notes) = (search.algorithm(), searches.flaws());
        if must_prove && let Some(why) = search.strategy(&space)?.why_unproved(search.quality) {
            let flaw = notes.first().filter(|_| why.contains("heuristic"));
            let why = flaw.map_or(why, |flaw| flaw);
            let cause = format!("{algorithm} cannot prove a cost to be the least: {why}");
            return Err(inexact(cause));
        }
        let outcome = search.run(&space, &start)?.outcome;
        let path = outcome.solved();
        if let Some(why) = path.and_then(|path| path.caveat) {
            notes.push(format!(
                "the way that {algorithm} found is not proved optimal: {why}"
            ));
        }
        if map.is_solved() {
            notes.push(Puzzle::ALREADY_SOLVED.into());
        }
        let listing = RouteListing {
            proved_optimal: path.is_some_and(|path| path.caveat.is_none()),
            path: path.map(|path| path.states().iter().map(|&node| map.name(node)).collect()),
            solution: path.map(|path| {
                let steps = path.states().array_windows().zip(path.moves());
                steps
                    .map(|(&ends, &label)| step(map, &space, ends, label))
                    .collect()
            }),
        };
        let failure = outcome.clone().into_result().err().map(Failure::from);
        Ok(Self {
            status: outcome.status(),
            cost: path.map(|path| Text(Amount::new(path.cost(), space.cost_unit()))),
            moves: path.map(|path| Text(path.moves().len())),
            algorithm: algorithm.name(),
            limit: failure
                .as_ref()
                .and_then(|failure| LimitFields::of(failure, front)),
            listing: Some(listing),
            notes,
            nodes: path.map(|path| path.states().into()).unwrap_or_default(),
            failure,
        })
    }

    /// The number of moves and their cost.
    pub fn in_words(&self) -> String {
        let Some((moves, cost)) = self.moves.zip(self.cost) else {
            return "the goal is unreachable".into();
        };
        let mut words = human::counted(moves.0, "move");
        if cost.to_string() != moves.to_string() {
            words = format!("{words} costing {cost:#}");
        }
        if self.listing.as_ref().is_some_and(|own| !own.proved_optimal) {
            words += ", not proved optimal";
        }
        words
    }
}

/// One move in words, at the cost of the cheapest arc between its ends.
fn step(map: &Map, space: &MapSpace<'_>, [from, to]: [Node; 2], label: Option<&str>) -> String {
    let mut cost = u64::MAX;
    space.successors(&from, |_, next, own| {
        if next == to {
            cost = cost.min(own);
        }
    });
    let (from, to) = (map.name(from), map.name(to));
    let cost = Amount::new(cost, space.cost_unit());
    let label = label.map(|label| format!(" {label}")).unwrap_or_default();
    printable(&format!("{from} -> {to} ({cost}){label}"))
}
