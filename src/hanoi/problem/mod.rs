//! A Hanoi puzzle as a [`Problem`], with its faster routes.
//!
//! `counts` has what can be asked besides the cost, and `moves` lists a solution.

mod counts;
mod moves;

pub use counts::Counts;
pub use moves::ListedMoves;

use super::format::Listing;
use super::format::partial::PartialPuzzle;
use super::long_search::LongSearch;
use super::puzzle::Puzzle;
use super::solve::{Distance, Engine, Heuristic, Plan, Question, Route, Solution, Solver};
use crate::graph::StateGraph;
use crate::hanoi::long_search::checkpoint::Job;
use crate::hanoi::puzzle::PuzzleSpace;
use crate::problem::{
    ALREADY_SOLVED, Analysis, Answer, AuditReport, Drawing, MAX_ANALYZED, MaxStates, OnTable,
    PreparedRun, Problem, Run, Scope, Totals,
};
use crate::search::Algorithm;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::{Limit, Outcome};
use crate::teach::Trace;
use crate::text::{Amount, ReadError, human};

/// The most states that `analyze` takes.
pub const ANALYZED: MaxStates = (MAX_ANALYZED, "states for `analyze`; `layers` takes more");

/// A puzzle, with the settings that only Hanoi has.
pub struct PuzzleProblem {
    pub puzzle: Puzzle,
    counts: Counts,
    pub listing: Listing,
    pub long: LongSearch,
    /// For the start and the goal, why it is only a stand-in, if it is.
    faults: [Option<ReadError>; 2],
}

impl PuzzleProblem {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            counts: Counts::default(),
            listing: Listing::default(),
            long: LongSearch::default(),
            faults: [None, None],
        }
    }

    /// For work on the whole graph, which needs no start and no goal.
    pub fn with_any_ends(given: &PartialPuzzle) -> Result<Self, ReadError> {
        let (puzzle, faults) = given.any_puzzle()?;
        Ok(Self {
            faults,
            ..Self::new(puzzle)
        })
    }

    pub fn counting(self, counts: &Counts) -> Self {
        Self {
            counts: counts.clone(),
            ..self
        }
    }

    /// The tile searches that an answer takes, with or without its moves.
    pub fn job(&self, run: &Run, lists_moves: bool, trial: Option<&Budget>) -> Result<Job, Error> {
        self.counts
            .job(&Solver::for_run(run)?, &self.puzzle, lists_moves, trial)
    }

    fn solver(&self, run: &Run, budget: &Budget) -> Result<Solver, ReadError> {
        let mut solver = Solver::for_run(run)?.budget(budget.clone());
        solver.long = self.long.clone();
        Ok(solver)
    }

    fn graph<'a>(
        &self,
        space: &'a PuzzleSpace<'a>,
        scope: Scope,
        most: MaxStates,
        budget: &Budget,
    ) -> Result<StateGraph<'a, PuzzleSpace<'a>>, Error> {
        match (scope, &self.faults[0]) {
            (Scope::Reachable, Some(fault)) => Err(fault.clone().into()),
            _ => Ok(graph(space, scope, most, budget)?),
        }
    }

    /// The answer with its counts, and the solution if that was needed.
    fn answer(
        &self,
        solver: &Solver,
        needs_moves: bool,
    ) -> Result<(Answer, Option<Solution>), Error> {
        let plan = Plan::new(solver, &self.puzzle, Question::Cost)?;
        let mut answer = Answer {
            algorithm: plan.engine().name(),
            ..Answer::default()
        };
        if let Route::Pathfinding(_) = plan.route {
            answer
                .own_keys
                .insert("engine".into(), "pathfinding".into());
        }
        if let Err(error) = self.counts.expect_size(&self.puzzle) {
            answer.error = Some(error);
            return Ok((answer, None));
        }
        let mut solution = None;
        let outcome = if needs_moves || self.counts.per_disk {
            plan.solve()?
                .map(|found| solution.insert(found).summary().clone())
        } else {
            plan.distance()?
        };
        if self.counts.solutions && outcome == Outcome::Unreachable {
            answer.solutions = Some(0u8.into());
        }
        answer
            .notes
            .extend(solution.as_ref().and_then(Solution::warning));
        match outcome.into_result() {
            Ok(distance) => {
                answer.algorithm = distance.algorithm().name();
                answer.totals = Some(totals(
                    &distance,
                    solution.as_ref().is_none_or(Solution::is_proved_optimal),
                ));
                answer.error = self
                    .counts
                    .add_to(&mut answer, solver, &self.puzzle, solution.as_ref())
                    .err();
            }
            Err(unsolved) => answer.error = Some(unsolved.into()),
        }
        answer
            .notes
            .extend(self.puzzle.is_solved().then(|| ALREADY_SOLVED.into()));
        Ok((answer, solution))
    }
}

pub fn graph<'a>(
    space: &'a PuzzleSpace<'a>,
    scope: Scope,
    most: MaxStates,
    budget: &Budget,
) -> Result<StateGraph<'a, PuzzleSpace<'a>>, Limit> {
    match scope {
        Scope::Whole => StateGraph::whole_within(space, most.0, most.1, budget),
        Scope::Reachable => {
            StateGraph::explore_within(space, [space.start().clone()], most, budget)
        }
    }
}

fn totals(distance: &Distance, is_proved_optimal: bool) -> Totals {
    Totals {
        cost: Amount::new(distance.cost().clone(), 1),
        moves: distance.length().clone(),
        is_proved_optimal,
    }
}

impl Solver {
    pub(crate) fn for_run(run: &Run) -> Result<Self, ReadError> {
        let engine = Engine::all()
            .find(|own| own.name() == run.algorithm)
            .unwrap_or_default();
        let heuristic = run.heuristic.as_deref().map(str::parse).transpose()?;
        let mut solver = Self::default()
            .algorithm(engine)
            .heuristic(heuristic.unwrap_or_default());
        solver.conventions = run.conventions;
        Ok(solver.weight(run.weight.unwrap_or(1.0)))
    }
}

impl Problem for PuzzleProblem {
    fn summary(&self) -> String {
        self.puzzle.summary()
    }

    fn is_solved(&self) -> bool {
        self.puzzle.is_solved()
    }

    fn algorithms(&self) -> Vec<&'static str> {
        let searches = Algorithm::GENERAL.iter().map(|&algorithm| algorithm.into());
        let all = [Engine::Structural, Engine::Tiles]
            .into_iter()
            .chain(searches);
        let applies = |&engine: &Engine| {
            Solver::default()
                .algorithm(engine)
                .route(&self.puzzle)
                .is_ok()
        };
        all.filter(applies).map(Engine::name).collect()
    }

    fn auto_is_search(&self) -> bool {
        false
    }

    fn default_heuristic(&self) -> String {
        Heuristic::default().to_string()
    }

    fn distance(&self, run: &Run, budget: &Budget) -> Result<Answer, Error> {
        let solver = self.solver(run, budget)?;
        solver
            .expect_exact(&self.puzzle)
            .map_err(|reason| Answer::inexact(reason.0))?;
        Ok(self.answer(&solver, false)?.0)
    }

    fn solve(&self, run: &Run, budget: &Budget) -> Result<Answer, Error> {
        let (mut answer, solution) = self.answer(&self.solver(run, budget)?, true)?;
        if let Some(solution) = solution {
            if self.listing.skipped() > solution.length() {
                let moves = human::counted(solution.length().clone(), "move");
                answer
                    .notes
                    .push(format!("--skip is past the end of the solution's {moves}"));
            }
            answer.moves = Some(Box::new(ListedMoves {
                listing: self.listing.clone(),
                solution,
            }));
        }
        Ok(answer)
    }

    fn prepare(&self, runs: &[Run], budget: &Budget) -> Result<Vec<PreparedRun<'_>>, Error> {
        let prepare = |run| {
            let solver = self.solver(run, budget)?;
            solver.route(&self.puzzle)?;
            let measure =
                Box::new(move |budget| Ok(solver.budget(budget).measure(&self.puzzle)?));
            Ok(PreparedRun {
                measure,
                note: None,
            })
        };
        runs.iter().map(prepare).collect()
    }

    fn trace(&self, runs: &[Run], new_budget: &dyn Fn() -> Budget) -> Result<Trace, Error> {
        let solvers = runs
            .iter()
            .map(Solver::for_run)
            .collect::<Result<Vec<_>, _>>()?;
        // A refusal should come before the first search, not after a wait.
        for solver in &solvers {
            let (disks, most) = (self.puzzle.disks(), Trace::MAX_DISKS);
            if Trace::route(solver, &self.puzzle)? != Engine::Structural && disks > most {
                let cause = format!("a traced search has at most {most} disks, not {disks}");
                let fix = "use fewer disks, or --algorithm structural, which takes any number";
                return Err(Error::too_large(cause, fix));
            }
        }
        let solvers = solvers
            .into_iter()
            .map(|solver| solver.budget(new_budget()));
        Ok(Trace::of_puzzle(&self.puzzle, solvers)?)
    }

    fn analyze(
        &self,
        run: &Run,
        scope: Scope,
        on_table: OnTable<'_>,
        budget: &Budget,
    ) -> Result<Analysis, Error> {
        let (space, solver) = (self.puzzle.space(), self.solver(run, budget)?);
        if let (true, Some(fault)) = (run.names_heuristic(), &self.faults[1]) {
            return Err(fault.clone().into());
        }
        let graph = self.graph(&space, scope, ANALYZED, budget)?;
        let mut audit = None;
        if run.names_heuristic() {
            let (search, space) = solver
                .algorithm(Algorithm::AStar)
                .prepare(Algorithm::AStar, self.puzzle.space())?;
            audit = Some(AuditReport::of(&graph, &search, &space));
        }
        if let Some(on_table) = on_table {
            on_table(&graph.distance_table(graph.labels()))?;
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
        let (space, solver) = (self.puzzle.space(), self.solver(run, budget)?);
        let graph = self.graph(
            &space,
            scope,
            most.unwrap_or((StateGraph::MAX_STATES, "states in a whole graph")),
            budget,
        )?;
        let has_ends = self.faults.iter().all(Option::is_none);
        let (answer, solution) = has_ends
            .then(|| self.answer(&solver, true))
            .transpose()?
            .unzip();
        let path: Vec<_> = solution
            .iter()
            .flatten()
            .flat_map(Solution::states)
            .collect();
        Ok(Drawing {
            picture: graph.picture_from(has_ends.then(|| self.puzzle.start()), &path),
            answer,
        })
    }
}
