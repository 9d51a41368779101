//! The least cost under any three-peg rule, by dynamic programming over the tasks of `three_pegs`.
//!
//! One pass from the smallest disk up takes O(n) additions of numbers with O(n) digits.

use std::ops::AddAssign;

use num_bigint::BigUint;

use super::task::{Part, Task};
use super::three_pegs::{Choices, DiskEnds, Route, Row, WHOLE, fill_rows, slot};
use crate::hanoi::puzzle::Puzzle;
use crate::search::budget::Budget;
use crate::search::outcome::Limit;

/// Up to here, 3^n moves at the highest cost fit in a `u128`.
const MAX_SMALL_DISKS: usize = 60;

/// A number that costs can be summed in.
pub(super) trait CostSum: Clone + Ord + From<u32> + for<'a> AddAssign<&'a Self> {}

impl CostSum for u128 {}
impl CostSum for BigUint {}

/// The cheapest route for every task, and the cost of the whole; `None` if it is unreachable.
pub(super) fn choose(
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Option<(Choices, BigUint)>, Limit> {
    let disks = puzzle.unsettled_disks();
    let mut choices = Choices::direct(disks);
    let cost = if disks <= MAX_SMALL_DISKS {
        let row = cost_row::<u128>(puzzle, free_row(), 1..=disks, &mut choices, budget)?;
        row[WHOLE].map(BigUint::from)
    } else {
        cost_row(puzzle, free_row(), 1..=disks, &mut choices, budget)?[WHOLE].take()
    };
    Ok(cost.map(|cost| (choices, cost)))
}

/// With no disks, every task costs nothing.
pub(super) fn free_row<V: CostSum>() -> Row<Option<V>> {
    std::array::from_fn(|_| Some(V::from(0)))
}

/// The least costs for the last of `disks`, given the `row` before the first. An impossible task costs `None`.
pub(super) fn cost_row<V: CostSum>(
    puzzle: &Puzzle,
    row: Row<Option<V>>,
    disks: std::ops::RangeInclusive<usize>,
    choices: &mut Choices,
    budget: &Budget,
) -> Result<Row<Option<V>>, Limit> {
    let mut twice = None;
    fill_rows(puzzle, row, disks, budget, |level, task, below, best| {
        let (a, b) = level.ends(task);
        if a == b {
            return route_cost(puzzle, level, task, Route::Stay, below, best);
        }
        route_cost(puzzle, level, task, Route::Once, below, best);
        route_cost(puzzle, level, task, Route::Twice, below, &mut twice);
        let Some(detour) = &twice else { return };
        let order = best
            .as_ref()
            .map_or(std::cmp::Ordering::Less, |once| detour.cmp(once));
        choices.note(task, order);
        if order.is_lt() {
            std::mem::swap(best, &mut twice);
        }
    })
}

/// Sets `total` to the cost of one route, reusing its memory.
#[inline]
pub(super) fn route_cost<V: CostSum>(
    puzzle: &Puzzle,
    level: DiskEnds,
    task: Task,
    route: Route,
    below: &Row<Option<V>>,
    total: &mut Option<V>,
) {
    // Adding big integers is nearly all of the work, so rule a route out before starting.
    let (mut own, mut possible) = (0, true);
    level.parts(task, route, |part| match part {
        Part::Task(smaller) => possible &= below[slot(smaller)].is_some(),
        Part::Move(step) => match puzzle.graph(step.disk).cost(step.from, step.to) {
            Some(cost) => own += cost,
            None => possible = false,
        },
    });
    if !possible {
        *total = None;
        return;
    }
    let total = total.get_or_insert_with(|| V::from(0));
    let mut first = true;
    level.parts(task, route, |part| {
        if let Part::Task(smaller) = part
            && let Some(cost) = &below[slot(smaller)]
        {
            if std::mem::take(&mut first) {
                total.clone_from(cost);
            } else {
                *total += cost;
            }
        }
    });
    *total += &V::from(own as u32);
}
