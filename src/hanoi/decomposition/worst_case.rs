//! A bound on the distance between any two states on three pegs.

use itertools::iproduct;
use num_bigint::BigUint;

use super::decompose::{free_row, route_cost};
use super::task::Task;
use super::three_pegs::{DiskEnds, Route, Row, WHOLE, fill_rows};
use crate::hanoi::puzzle::{Peg, Puzzle};
use crate::search::budget::Budget;

/// The decomposition, with each disk on whichever of its `choices` in the start and in the goal
/// costs most. `None` if some of those states cannot reach each other, or a limit is reached.
pub(crate) fn worst_case(
    puzzle: &Puzzle,
    choices: impl Fn(usize) -> [Vec<Peg>; 2],
    budget: &Budget,
) -> Option<BigUint> {
    let fill = |level: DiskEnds, task: Task, below: &Row<_>, worst: &mut Option<BigUint>| {
        let disk = level.disk;
        let cheapest = |(start, goal)| {
            let cost = |&route| {
                let (level, mut cost) = (DiskEnds { disk, start, goal }, None);
                route_cost(puzzle, level, task, route, below, &mut cost);
                cost
            };
            Route::between((start, goal)).iter().filter_map(cost).min()
        };
        let [starts, goals] = choices(disk);
        let starts = task.from.map_or(starts, |tower| vec![tower]);
        let goals = task.to.map_or(goals, |tower| vec![tower]);
        *worst = iproduct!(starts, goals).try_fold(BigUint::ZERO, |worst, ends| {
            Some(worst.max(cheapest(ends)?))
        });
    };
    let row = fill_rows(puzzle, free_row(), 1..=puzzle.disks(), budget, fill);
    row.ok()?[WHOLE].take()
}
