//! The nearest of several goals, for the decomposition of ordinary rules, which takes one at a time.

use crate::hanoi::decomposition::{self, Decomposed};
use crate::hanoi::puzzle::Puzzle;
use crate::search::budget::Budget;
use crate::search::outcome::Limit;

/// The puzzle to the goal state that is cheapest to reach, and its solution.
pub(super) fn nearest_goal(
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Option<(Puzzle, Decomposed)>, Limit> {
    let mut best = None::<(Puzzle, Decomposed)>;
    for goal in puzzle.goals() {
        let state = match goal.exact() {
            Some(state) => Some(state.clone()),
            None => decomposition::nearest_state(puzzle, goal, budget)?,
        };
        let Some(state) = state else { continue };
        let single = puzzle.between(puzzle.start().clone(), state);
        if let Some(found) = decomposition::solve(&single, budget).or_limit()?
            && best.as_ref().is_none_or(|(_, best)| found.cost < best.cost)
        {
            best = Some((single, found));
        }
    }
    Ok(best)
}
