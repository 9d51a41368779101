//! The decomposition by largest disk for any three-peg rule under which no disk lies on a smaller one.
//!
//! The disks of one size are a `level`. One of them moves only while all smaller disks form a tower
//! on the third peg, so those matter only as the start or as a tower in one of its forms. The larger
//! disks matter only as the `bases` that they make, up to `equivalence`. A `task` takes the levels up to one, on three bases,
//! from the start or a tower to each tower and to the goal. Dijkstra's algorithm solves it, with whole
//! tasks of the level below as edges, and the `table` does that level by level.
//!
//! Why that is exact: while the larger disks rest, a smaller disk's move can read no more of them than
//! each peg's top disk, its face and the height. So the moves of the levels up to k depend only on three
//! bases. Now cut a solution at the moves of level k. Each part moves only smaller disks on fixed bases,
//! from the start or a tower to a tower or the goal. Any other way between the same ends can take its
//! place, so in a cheapest solution each part is cheapest. Paths in a task's graph and sequences of
//! cheapest parts thus correspond one to one. By induction on the level, costs are least and counts exact.
//!
//! The tasks that the answer uses are its `solution_graph`, which `unroll` turns into moves. `effect`
//! finds what a task does to each disk without making its moves.
//!
//! `three_pegs` is the case of one disk a level, one base and one form.

mod bases;
mod effect;
mod equivalence;
mod level;
mod solution_graph;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod unroll;

pub(crate) use solution_graph::{Measure, SolutionGraph};
pub(crate) use table::{Keep, Table};
pub(crate) use unroll::Unroller;

use itertools::Itertools;

use crate::hanoi::puzzle::Puzzle;
use crate::search::outcome::Limit;

/// Past any of these, the rule is too rich. Pancakes, for one, make 2^k forms of k disks.
const FORMS: Limit = size(64, "forms of one tower in the decomposition");
const ARRANGEMENTS: Limit = size(
    1 << 21,
    "arrangements of the disks of one size in the decomposition",
);
const BASES: Limit = size(1 << 21, "cases for the larger disks in the decomposition");
const GOALS: Limit = size(u128::BITS as u64, "goals in the decomposition");

const fn size(most: u64, what: &'static str) -> Limit {
    Limit::Size { most, what }
}

fn expect_within(count: usize, limit: Limit) -> Result<(), Limit> {
    match limit {
        Limit::Size { most, .. } if count as u64 > most => Err(limit),
        _ => Ok(()),
    }
}

/// Whether the decomposition has given up at this limit, so that a search should take over.
pub(crate) fn has_given_up(limit: Limit) -> bool {
    [FORMS, ARRANGEMENTS, BASES, GOALS].contains(&limit)
}

/// Whether it can be tried on this puzzle.
pub(crate) fn applies(puzzle: &Puzzle) -> bool {
    let sizes = (1..=puzzle.disks())
        .map(|disk| puzzle.compiled().size(disk))
        .dedup();
    let stacking = puzzle.rules().stacking();
    puzzle.pegs() == 3
        && sizes
            .tuple_windows()
            .all(|(small, large)| !stacking.fits(large, small))
}
