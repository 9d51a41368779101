//! How many moves the tasks of a three-peg policy take.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::task::{Part, Task};
use super::three_pegs::{Choices, Row, WHOLE, fill_rows, slot};
use crate::hanoi::puzzle::Puzzle;
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;

/// Lengths, with `None` for one that is past the cap.
type Lengths = Row<Option<BigUint>>;

/// The number of moves in the whole policy.
pub(super) fn total(puzzle: &Puzzle, choices: &Choices, budget: &Budget) -> Result<BigUint, Limit> {
    let table = LengthTable::new(puzzle, choices, None);
    let mut row = table.extend(super::decompose::free_row(), 1..=choices.disks(), budget)?;
    Ok(row[WHOLE].take().expect("nothing is capped"))
}

/// The lengths of tasks, asked for from the largest down but computed from the smallest up.
///
/// Keeping every row would take quadratic memory, so it keeps one in every √n and fills in the
/// stretch that is asked about.
pub(super) struct LengthTable<'a> {
    puzzle: &'a Puzzle,
    choices: &'a Choices,
    cap: Option<BigUint>,
    /// Rows with their numbers of disks, in rising order.
    rows: Vec<(usize, Lengths)>,
}

impl<'a> LengthTable<'a> {
    /// A table for tasks of at most `cap` moves.
    pub fn new(puzzle: &'a Puzzle, choices: &'a Choices, cap: Option<BigUint>) -> Self {
        Self {
            puzzle,
            choices,
            cap,
            rows: vec![(0, super::decompose::free_row())],
        }
    }

    /// A task's length, if it is within the cap. Each task must be no larger than the last.
    pub fn length(&mut self, task: Task, budget: &Budget) -> Result<Option<BigUint>, Limit> {
        let (disks, all) = (task.largest(), self.choices.disks());
        let stride = all.isqrt().max(1);
        while self.rows.pop_if(|(level, _)| *level > disks).is_some() {}
        loop {
            let (level, row) = self.rows.last().expect("the row for no disks stays");
            if *level == disks {
                return Ok(row[slot(task)].clone());
            }
            let next = level + if disks - level >= stride { stride } else { 1 };
            budget.check(Progress::step(all - disks, all))?;
            let row = self.extend(row.clone(), level + 1..=next, &Budget::default())?;
            self.rows.push((next, row));
        }
    }

    fn extend(
        &self,
        row: Lengths,
        disks: RangeInclusive<usize>,
        budget: &Budget,
    ) -> Result<Lengths, Limit> {
        let (puzzle, choices) = (self.puzzle, self.choices);
        fill_rows(puzzle, row, disks, budget, |level, task, below, length| {
            let sum = length.get_or_insert_default();
            sum.clone_from(&BigUint::ZERO);
            let mut measured = true;
            choices.parts(puzzle, level, task, |part| match part {
                Part::Move(_) => *sum += 1u32,
                Part::Task(smaller) => match &below[slot(smaller)] {
                    Some(moves) if measured => *sum += moves,
                    _ => measured = false,
                },
            });
            if !measured || self.cap.as_ref().is_some_and(|cap| *sum > *cap) {
                *length = None;
            }
        })
    }
}
