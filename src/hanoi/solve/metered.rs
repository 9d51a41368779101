//! A solver that shares a fixed amount of work among a series of distances.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use num_bigint::BigUint;

use super::Solver;
use super::fallback::brief_states;
use crate::hanoi::decomposition::levels::Table;
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::{Engine, Plan, Question};
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::{Limit, Outcome, Stop};

/// Work is counted, not timed, so that a result does not depend on the machine. A unit is in the
/// order of a nanosecond.
const BRIEF: u64 = 400_000_000;
const LONG: u64 = 4_000_000_000;

/// A solver that gives up once its work is used up.
pub(crate) struct MeteredSolver<'a> {
    solver: &'a Solver,
    whole: u64,
    left: u64,
    /// The last table of the decomposition for richer rules, which also serves other starts.
    table: Option<Table>,
}

impl<'a> MeteredSolver<'a> {
    /// Under half a second of work, for figures that are only extras.
    pub fn brief(solver: &'a Solver) -> Self {
        Self::of(solver, BRIEF)
    }

    /// Ten times as much.
    pub fn long(solver: &'a Solver) -> Self {
        Self::of(solver, LONG)
    }

    /// A solver's own limit on states takes the place of the fixed amount.
    fn of(solver: &'a Solver, fixed: u64) -> Self {
        let is_limited = solver.limits().state_limit() < u64::MAX;
        let work = if is_limited { u64::MAX } else { fixed };
        Self {
            solver,
            whole: work,
            left: work,
            table: None,
        }
    }

    /// Pays for going through `states` states of the puzzle one by one.
    pub fn spend(&mut self, puzzle: &Puzzle, states: u64) -> Result<(), Limit> {
        self.solver.limits().check(Progress::default())?;
        let price = state_price(puzzle);
        let left = self.left.checked_sub(states.saturating_mul(price));
        self.left = left.ok_or(self.used_up(price))?;
        Ok(())
    }

    /// The puzzle's least cost.
    pub fn distance(&mut self, puzzle: &Puzzle) -> Outcome<BigUint> {
        // Setting a route up costs about as much as a few states.
        if let Err(limit) = self.spend(puzzle, 4) {
            return Outcome::Stopped(Stop::new(limit));
        }
        if let Some(cost) = self.table.as_ref().and_then(|table| table.cost_of(puzzle)) {
            return self.spend(puzzle, 4).map(|()| cost).into();
        }
        // An algorithm that suits the puzzle need not suit what is left of it after some moves.
        let (solver, route) = match self.solver.route(puzzle) {
            Err(_) => (Solver::default(), Solver::default().route(puzzle)),
            route => (self.solver.clone(), route),
        };
        let price = match route {
            Ok(Engine::Tiles) => 8,
            _ => state_price(puzzle),
        };
        // The brief search before the decomposition stays in the cache, so its states cost less.
        let cheap = match route {
            Ok(Engine::Structural) => brief_states(puzzle),
            _ => 0,
        };
        let left = self.left;
        let (spent, used_up) = (Arc::new(AtomicU64::new(0)), self.used_up(price));
        let meter = Arc::clone(&spent);
        let budget = self.solver.limits().and_watch(move |progress| {
            // The decomposition takes a step for each disk, on numbers that grow with the disks.
            let disks = progress.steps.map_or(0, |(_, disks)| disks);
            let decomposing = disks.saturating_mul(1000 + disks / 4);
            let price = if progress.states <= 2 * cheap {
                price / 32
            } else {
                price
            };
            let work = progress
                .states
                .saturating_mul(price)
                .max(decomposing)
                .max(progress.work);
            meter.fetch_max(work, Ordering::Relaxed);
            if work > left { Err(used_up) } else { Ok(()) }
        });
        let solver = solver.budget(budget);
        let outcome =
            Plan::new(&solver, puzzle, Question::Cost).and_then(|plan| plan.cost(&mut self.table));
        self.left = left.saturating_sub(spent.load(Ordering::Relaxed));
        outcome.unwrap_or(Outcome::Stopped(Stop::new(used_up)))
    }

    pub fn limits(&self) -> &Budget {
        self.solver.limits()
    }

    /// The least cost, or `None` if the goal is unreachable.
    pub fn least_cost(&mut self, puzzle: &Puzzle) -> Result<Option<BigUint>, Limit> {
        self.distance(puzzle).or_limit()
    }

    fn used_up(&self, price: u64) -> Limit {
        Limit::States(self.whole / price)
    }
}

/// The work of one state in a general search.
fn state_price(puzzle: &Puzzle) -> u64 {
    (200 + 5 * puzzle.disks() as u64) * puzzle.pegs() as u64
}
