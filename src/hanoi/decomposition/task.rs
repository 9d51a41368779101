//! The pieces that a policy is made of.

use crate::hanoi::puzzle::{Move, Peg};

/// Taking a run of consecutive disks from one place to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Task {
    /// How many disks; first, so that tasks sort by size.
    pub disks: u32,
    /// How many smaller disks stay out of it.
    pub skipped: u32,
    /// The peg of the tower that they form at first, or `None` for their places in the start.
    pub from: Option<Peg>,
    /// The peg of the tower that they form at last, or `None` for their places in the goal.
    pub to: Option<Peg>,
    /// A bit for each peg that those smaller disks block.
    pub blocked: u16,
}

impl Task {
    /// The task for the smallest `disks` disks, with every peg open.
    pub fn new(disks: usize, from: Option<Peg>, to: Option<Peg>) -> Self {
        Self {
            disks: disks as u32,
            skipped: 0,
            from,
            to,
            blocked: 0,
        }
    }

    /// The number of the task's largest disk.
    pub fn largest(self) -> usize {
        (self.skipped + self.disks) as usize
    }

    /// Whether the task plainly takes no moves.
    pub fn is_empty(self) -> bool {
        self.disks == 0 || (self.from.is_some() && self.from == self.to)
    }
}

/// One piece of a task.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Task(Task),
    Move(Move),
}
