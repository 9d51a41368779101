//! Several goals, of which some would move more disks than the tiles can hold.
//!
//! The search is for the others alone. A far goal is then ruled out by a lower bound: the sum of the
//! least costs of groups of its disks, each group on its own. If that fails, a general search takes all goals.

use num_bigint::BigUint;

use super::least_cost;
use crate::hanoi::puzzle::{Goal, Puzzle};
use crate::hanoi::tiles;
use crate::search::budget::Budget;
use crate::search::outcome::Limit;

/// A group has at most this many states, which the tiles search in a few milliseconds.
const GROUP_STATES: usize = 1 << 22;

/// The puzzles to the near goals and to the far ones, if it has both.
pub(super) fn split(puzzle: &Puzzle) -> Option<[Puzzle; 2]> {
    if !puzzle.has_ordinary_rules() || !(4..=tiles::MAX_PEGS).contains(&puzzle.pegs()) {
        return None;
    }
    let is_near = |goal: &Goal| puzzle.largest_misplaced(goal) <= tiles::max_disks(puzzle.pegs());
    let (near, far): (Vec<_>, Vec<_>) = puzzle.goals().iter().cloned().partition(is_near);
    (!near.is_empty() && !far.is_empty()).then(|| [near, far].map(|goals| puzzle.to_goals(goals)))
}

/// Whether every goal of the puzzle is proved to cost more than `cost`.
pub(super) fn cost_more(far: &Puzzle, cost: &BigUint, budget: &Budget) -> Result<bool, Limit> {
    let size = GROUP_STATES.ilog(far.pegs()) as usize;
    'goals: for goal in far.goals() {
        let (single, mut bound) = (far.to_goals([goal.clone()]), BigUint::ZERO);
        for largest in (1..=far.largest_misplaced(goal)).rev().step_by(size) {
            let group = single.only(largest.saturating_sub(size) + 1..=largest);
            match least_cost(&group, budget)? {
                Some(own) => bound += own,
                None => continue 'goals,
            }
            if bound > *cost {
                continue 'goals;
            }
        }
        return Ok(false);
    }
    Ok(true)
}
