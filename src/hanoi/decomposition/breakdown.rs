//! The top of the decomposition with every cost kept, so that it can be shown.

use indexmap::IndexMap;
use num_bigint::BigUint;

use super::closed_form;
use super::decompose::{cost_row, free_row, route_cost};
use super::task::{Part, Task};
use super::three_pegs::{Choices, DiskEnds, ENDS, Route, Row, slot};
use crate::hanoi::puzzle::{Peg, Puzzle, State};
use crate::search::budget::Budget;
use crate::search::outcome::Limit;

/// One route of a task's largest disk.
pub(crate) struct CostedRoute {
    pub route: Route,
    /// `None` if the route is impossible.
    pub cost: Option<BigUint>,
    pub parts: Vec<Part>,
}

/// Tasks with their least cost and their routes, the whole puzzle first.
///
/// Each part of a route is a task here too. Empty tasks and those of the last level have no routes.
pub(crate) type Breakdown = IndexMap<Task, (Option<BigUint>, Vec<CostedRoute>)>;

/// Takes a three-peg puzzle apart by its `levels` largest disks that have to move.
pub(crate) fn breakdown(
    puzzle: &Puzzle,
    levels: usize,
    budget: &Budget,
) -> Result<Breakdown, Limit> {
    let disks = puzzle.unsettled_disks();
    let lowest = disks.saturating_sub(levels);
    let mut choices = Choices::direct(disks);
    let mut rows = vec![match closed_row(puzzle, lowest) {
        Some(row) => row,
        None => cost_row(puzzle, free_row(), 1..=lowest, &mut choices, budget)?,
    }];
    for disk in lowest + 1..=disks {
        let below = rows[rows.len() - 1].clone();
        rows.push(cost_row(puzzle, below, disk..=disk, &mut choices, budget)?);
    }

    let mut tasks = Breakdown::from([(Task::new(disks, None, None), (None, Vec::new()))]);
    let mut done = 0;
    while let Some((&task, _)) = tasks.get_index(done) {
        let height = task.largest() - lowest;
        let routes = match height.checked_sub(1) {
            Some(below) if !task.is_empty() => routes(puzzle, task, &rows[below]),
            _ => Vec::new(),
        };
        for part in routes.iter().flat_map(|route| &route.parts) {
            if let Part::Task(smaller) = part {
                tasks.entry(*smaller).or_default();
            }
        }
        tasks[done] = (rows[height][slot(task)].clone(), routes);
        done += 1;
    }
    Ok(tasks)
}

fn routes(puzzle: &Puzzle, task: Task, below: &Row<Option<BigUint>>) -> Vec<CostedRoute> {
    let level = DiskEnds::of(puzzle, task.largest());
    let costed = |&route| {
        let (mut cost, mut parts) = (None, Vec::new());
        route_cost(puzzle, level, task, route, below, &mut cost);
        level.parts(task, route, |part| parts.push(part));
        CostedRoute { route, cost, parts }
    };
    Route::between(level.ends(task))
        .iter()
        .map(costed)
        .collect()
}

/// The row for the smallest `disks` disks by a closed form, which spares a quadratic pass.
fn closed_row(puzzle: &Puzzle, disks: usize) -> Option<Row<Option<BigUint>>> {
    let smaller = puzzle.only(1..=disks);
    let place = |end: Option<Peg>, own: &State| match end {
        Some(peg) => State::from_word(vec![peg; disks]),
        None => own.clone(),
    };
    let mut row = free_row();
    for (from, to) in itertools::iproduct!(ENDS, ENDS) {
        let part = smaller.between(place(from, smaller.start()), place(to, smaller.goal()));
        row[slot(Task::new(disks, from, to))] = Some(closed_form::choose(&part)?.1);
    }
    Some(row)
}
