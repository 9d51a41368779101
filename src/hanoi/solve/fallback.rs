//! The routes that may fail, and then leave the puzzle to a general search.

use num_bigint::BigUint;

use super::plan::{Plan, Route, one_way};
use super::{Engine, far_goals};
use crate::hanoi::decomposition::levels::{self, Keep, Table};
use crate::hanoi::puzzle::Puzzle;
use crate::search::outcome::{Limit, Outcome, Stop, Unsupported};

/// The most states of the search that is tried before the decomposition.
pub(super) fn brief_states(puzzle: &Puzzle) -> u64 {
    (200_000 / puzzle.disks().max(100)) as u64
}

type Answered<T> = Result<Outcome<T>, Unsupported>;

impl Plan<'_> {
    /// The answer from the decomposition's table, or else from `answer` on a plan that searches.
    pub(super) fn by_levels<T>(
        &self,
        keep: Keep<'_>,
        from_table: impl FnOnce(Table) -> Result<Option<T>, Limit>,
        answer: impl Fn(&Plan<'_>) -> Answered<T>,
    ) -> Answered<T> {
        let (budget, is_auto) = (
            &self.solver.budget,
            self.solver.engine != Engine::Structural,
        );
        // The table takes as long for a goal that is a few moves away as for any other.
        if is_auto {
            let states = brief_states(&self.core);
            let solver = &self
                .solver
                .clone()
                .budget(budget.clone().max_states(states.min(budget.state_limit())));
            let brief = Plan {
                solver,
                route: Route::Search(one_way(&self.core)),
                ..self.by_search()
            };
            match answer(&brief)? {
                Outcome::Stopped(Stop {
                    limit: Limit::States(_),
                    ..
                }) => {}
                ended => return Ok(ended),
            }
        }
        match Table::new(&self.core, keep, budget).and_then(from_table) {
            Err(limit) if is_auto && levels::has_given_up(limit) => answer(&self.by_search()),
            ended => Ok(ended.into()),
        }
    }

    /// The answer for the near goals, if the others are farther than its `cost`.
    pub(super) fn to_near_goals<T>(
        &self,
        answer: impl Fn(&Plan<'_>) -> Answered<T>,
        cost: impl Fn(&T, &Puzzle) -> Result<Option<BigUint>, Limit>,
    ) -> Answered<T> {
        let [near, far] = far_goals::split(self.puzzle).expect("the plan chose this route");
        let found = match answer(&Plan::new(self.solver, &near, self.question)?)? {
            Outcome::Solved(found) => found,
            // What is proved of the near goals need not hold for the others.
            Outcome::Stopped(stop) => return Ok(Outcome::Stopped(Stop::new(stop.limit))),
            Outcome::Unreachable => return answer(&self.by_search()),
        };
        let is_nearest = cost(&found, &near).and_then(|cost| {
            cost.map_or(Ok(false), |cost| {
                far_goals::cost_more(&far, &cost, &self.solver.budget)
            })
        });
        match is_nearest {
            Ok(true) => Ok(Outcome::Solved(found)),
            Ok(false) => answer(&self.by_search()),
            Err(limit) => Ok(Outcome::Stopped(Stop::new(limit))),
        }
    }
}
