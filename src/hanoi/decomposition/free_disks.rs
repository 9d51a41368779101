//! The nearest state of a goal that leaves some disks free, on three pegs.
//!
//! Only one task of each size ends in the goal, so each disk's last peg is chosen once. The dynamic
//! programme of `decompose` can therefore take the best of a free disk's three pegs in each row.

use num_bigint::BigUint;

use super::decompose::{free_row, route_cost};
use super::task::{Part, Task};
use super::three_pegs::{DiskEnds, Route, Row, WHOLE, fill_rows, slot};
use crate::hanoi::puzzle::{Goal, Peg, Puzzle, State};
use crate::search::budget::Budget;
use crate::search::outcome::Limit;

/// The state that meets `goal` at the least cost from the puzzle's start, if any can be reached.
pub(crate) fn nearest_state(
    puzzle: &Puzzle,
    goal: &Goal,
    budget: &Budget,
) -> Result<Option<State>, Limit> {
    let disks = puzzle.disks();
    // For each task, where its largest disk ends and by what route.
    let mut chosen = vec![[(Peg::A, Route::Stay); 16]; disks];
    let mut cost = None::<BigUint>;
    let fill = |level: DiskEnds, task: Task, below: &Row<_>, best: &mut Option<BigUint>| {
        *best = None;
        let wanted = task.to.or(goal.peg_of(level.disk));
        for end in Peg::all(3).filter(|&end| wanted.is_none_or(|peg| peg == end)) {
            let level = DiskEnds { goal: end, ..level };
            for &route in Route::between(level.ends(task)) {
                route_cost(puzzle, level, task, route, below, &mut cost);
                if cost.is_some() && (best.is_none() || cost < *best) {
                    std::mem::swap(best, &mut cost);
                    chosen[level.disk - 1][slot(task)] = (end, route);
                }
            }
        }
    };
    if fill_rows(puzzle, free_row(), 1..=disks, budget, fill)?[WHOLE].is_none() {
        return Ok(None);
    }
    let (mut word, mut task) = (vec![Peg::A; disks], Task::new(disks, None, None));
    for disk in (1..=disks).rev() {
        let (goal, route) = chosen[disk - 1][slot(task)];
        word[disk - 1] = goal;
        let level = DiskEnds::of(puzzle, disk);
        // A route's last part is the smaller task that ends in the goal.
        DiskEnds { goal, ..level }.parts(task, route, |part| {
            if let Part::Task(smaller) = part {
                task = smaller;
            }
        });
    }
    Ok(Some(State::from_word(word)))
}
