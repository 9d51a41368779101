//! The nearest of several goals, for the routes that take one at a time.
//!
//! A far goal may cost vastly more to search for than a near one. So the goals are tried in rounds
//! under a rising limit, and one is dropped once its lower bound reaches the best cost so far.

use num_bigint::BigUint;

use super::{Distance, Solver};
use crate::hanoi::decomposition;
use crate::hanoi::puzzle::Puzzle;
use crate::search::outcome::{Limit, Outcome, Stop, Unsupported};

/// The tiles visit this many states in about a millisecond.
const FIRST_ROUND: u64 = 1 << 20;

impl Solver {
    /// The puzzle to the goal state that is cheapest to reach, under ordinary rules.
    pub(super) fn nearest_goal(
        &self,
        puzzle: &Puzzle,
    ) -> Result<Outcome<(Puzzle, Distance)>, Unsupported> {
        let mut open = Vec::new();
        for goal in puzzle.goals() {
            let state = match goal.exact() {
                Some(state) => Ok(Some(state.clone())),
                None => decomposition::nearest_state(puzzle, goal, &self.budget),
            };
            match state {
                Ok(state) => {
                    open.extend(state.map(|state| puzzle.between(puzzle.start().clone(), state)));
                }
                Err(limit) => return Ok(Outcome::Stopped(Stop::new(limit))),
            }
        }
        let (mut best, mut stops) = (None::<(Puzzle, Distance)>, Vec::new());
        let (mut states, most) = (FIRST_ROUND, self.budget.state_limit());
        while !open.is_empty() {
            let solver = self
                .clone()
                .budget(self.budget.clone().max_states(states.min(most)));
            for single in std::mem::take(&mut open) {
                match solver.distance(&single)? {
                    Outcome::Solved(found) if is_below(Some(found.cost()), best.as_ref()) => {
                        best = Some((single, found));
                    }
                    Outcome::Stopped(stop) => stops.push((single, stop)),
                    _ => {}
                }
            }
            stops.retain(|(_, stop)| is_below(stop.lower_bound.as_ref(), best.as_ref()));
            let may_go_on =
                |(_, stop): &mut (_, Stop)| states < most && stop.limit == Limit::States(states);
            open.extend(stops.extract_if(.., may_go_on).map(|(single, _)| single));
            states = states.saturating_mul(4);
        }
        let stops = stops.into_iter().map(|(_, stop)| stop);
        Ok(match stops.min_by_key(|stop| stop.lower_bound.clone()) {
            Some(stop) => Outcome::Stopped(Stop {
                upper_bound: None,
                upper_bound_by: None,
                ..stop
            }),
            None => Ok(best).into(),
        })
    }
}

/// Whether a goal with this cost or lower bound could be nearer than the best.
fn is_below(cost: Option<&BigUint>, best: Option<&(Puzzle, Distance)>) -> bool {
    best.is_none_or(|(_, best)| cost < Some(best.cost()))
}
