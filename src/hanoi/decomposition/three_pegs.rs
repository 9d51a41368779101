//! The decomposition by largest disk on three pegs.
//!
//! A disk moves only while all smaller disks form a tower on the third peg, and in a cheapest
//! solution the largest disk never returns to a peg. So it stays, moves once, or moves twice, and
//! everything between is a task of the same kind with one disk fewer. There are only 16 tasks of each
//! size, so a table with a row for each disk holds them all.
//!
//! `docs/algorithms.md` has the proof for any peg graph. For the classic rule, see Romik, "Shortest
//! paths in the Tower of Hanoi graph and finite automata" (arXiv math/0310109).

use super::task::{Part, Task};
use crate::hanoi::puzzle::{Arrangement, Move, Peg, Puzzle};
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;

/// How often the largest disk of a task moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Stay,
    Once,
    Twice,
}

impl Route {
    /// The routes of a disk that goes from one peg to another, or to the same.
    pub(super) fn between((a, b): (Peg, Peg)) -> &'static [Self] {
        if a == b {
            &[Self::Stay]
        } else {
            &[Self::Once, Self::Twice]
        }
    }
}

/// The peg that is neither `a` nor `b`.
pub(crate) fn third(a: Peg, b: Peg) -> Peg {
    Peg::at(3 - a.index() - b.index())
}

/// Where one disk is in the start and in the goal.
#[derive(Clone, Copy)]
pub(super) struct DiskEnds {
    pub disk: usize,
    pub start: Peg,
    pub goal: Peg,
}

impl DiskEnds {
    pub fn of(puzzle: &Puzzle, disk: usize) -> Self {
        Self {
            disk,
            start: puzzle.start().peg_of(disk),
            goal: puzzle.goal().peg_of(disk),
        }
    }

    /// The pegs on which this disk begins and ends a task.
    pub fn ends(self, task: Task) -> (Peg, Peg) {
        (
            task.from.unwrap_or(self.start),
            task.to.unwrap_or(self.goal),
        )
    }

    /// Visits the parts of a task whose largest disk is this one, in order.
    #[inline]
    pub fn parts(self, task: Task, route: Route, mut visit: impl FnMut(Part)) {
        let (a, b) = self.ends(task);
        let smaller = |from, to| Part::Task(Task::new(self.disk - 1, from, to));
        let largest = |from, to| Part::Move(Move::new(self.disk, from, to));
        match route {
            Route::Stay => visit(smaller(task.from, task.to)),
            Route::Once => {
                let c = third(a, b);
                visit(smaller(task.from, Some(c)));
                visit(largest(a, b));
                visit(smaller(Some(c), task.to));
            }
            Route::Twice => {
                let c = third(a, b);
                visit(smaller(task.from, Some(b)));
                visit(largest(a, c));
                visit(smaller(Some(b), Some(a)));
                visit(largest(c, b));
                visit(smaller(Some(a), task.to));
            }
        }
    }
}

/// A value for each task of one size: four beginnings times four ends.
pub(super) type Row<V> = [V; 16];

pub(super) const ENDS: [Option<Peg>; 4] = [Some(Peg::A), Some(Peg::B), Some(Peg::C), None];

/// The slot of the task that is the whole puzzle.
pub(super) const WHOLE: usize = 15;

/// A task's place in its row.
#[inline]
pub(super) fn slot(task: Task) -> usize {
    let index = |end: Option<Peg>| end.map_or(3, Peg::index);
    (4 * index(task.from) + index(task.to)) % 16
}

/// Fills the dynamic programme's table for `disks`, and returns the last row. `row` is the one
/// before the first of them; only two rows are kept.
///
/// `fill` computes a task's value from the row below, into a buffer that holds an old value.
pub(super) fn fill_rows<V: Clone>(
    puzzle: &Puzzle,
    mut row: Row<V>,
    disks: std::ops::RangeInclusive<usize>,
    budget: &Budget,
    mut fill: impl FnMut(DiskEnds, Task, &Row<V>, &mut V),
) -> Result<Row<V>, Limit> {
    let mut spare = row.clone();
    let (mut below, mut above) = (&mut row, &mut spare);
    for disk in disks.clone() {
        if disk.is_multiple_of(64) {
            // A row's numbers grow with its disk, so the work so far grows with the square.
            let square = |disk: usize| (disk as u64).pow(2);
            let effort = Some((square(disk), square(*disks.end())));
            budget.check(Progress {
                effort,
                ..Progress::step(disk, *disks.end())
            })?;
        }
        let level = DiskEnds::of(puzzle, disk);
        for (slot, value) in above.iter_mut().enumerate() {
            let task = Task::new(disk, ENDS[slot / 4], ENDS[slot % 4]);
            if !task.is_empty() {
                fill(level, task, below, value);
            }
        }
        (below, above) = (above, below);
    }
    Ok(if disks.count().is_multiple_of(2) {
        row
    } else {
        spare
    })
}

/// For each disk that has to move, a bit for each task.
#[derive(Clone, Debug)]
pub(crate) struct Choices {
    /// Where moving twice is cheaper than an allowed direct move.
    twice: Vec<u16>,
    /// Where both routes cost the same. The policy then moves once.
    tied: Vec<u16>,
}

impl Choices {
    /// Each disk moves once where its arc exists.
    pub(super) fn direct(disks: usize) -> Self {
        Self {
            twice: vec![0; disks],
            tied: vec![0; disks],
        }
    }

    pub(super) fn disks(&self) -> usize {
        self.twice.len()
    }

    /// Notes how the cost of moving twice compares with that of moving once.
    #[inline]
    pub(super) fn note(&mut self, task: Task, twice_against_once: std::cmp::Ordering) {
        let index = task.largest() - 1;
        self.twice[index] |= u16::from(twice_against_once.is_lt()) << slot(task);
        self.tied[index] |= u16::from(twice_against_once.is_eq()) << slot(task);
    }

    pub(super) fn is_tied(&self, task: Task) -> bool {
        self.tied[task.largest() - 1] >> slot(task) & 1 == 1
    }

    #[inline]
    pub(super) fn route(&self, puzzle: &Puzzle, level: DiskEnds, task: Task) -> Route {
        let (a, b) = level.ends(task);
        let detour = self.twice[level.disk - 1] >> slot(task) & 1 == 1;
        if a == b {
            Route::Stay
        } else if detour || !puzzle.graph(level.disk).allows(a, b) {
            Route::Twice
        } else {
            Route::Once
        }
    }

    /// Visits the parts of a task along its chosen route.
    #[inline]
    pub(super) fn parts(
        &self,
        puzzle: &Puzzle,
        level: DiskEnds,
        task: Task,
        visit: impl FnMut(Part),
    ) {
        level.parts(task, self.route(puzzle, level, task), visit);
    }
}
