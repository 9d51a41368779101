//! Why a puzzle cannot be made, and why a move cannot.

use std::fmt;
use std::ops::Range;

use super::{MAX_DISK_RULES, MAX_DISKS, MAX_PEGS, Move, Peg, RulePart};

/// Why rules, a state or a puzzle cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// Fewer than 2 pegs or more than 16.
    #[error("a puzzle has 2 to {MAX_PEGS} pegs, not {0}")]
    PegCount(usize),
    /// More than a million disks.
    #[error("a puzzle has at most {MAX_DISKS} disks")]
    TooManyDisks,
    /// A peg past the last.
    #[error("there is no peg {peg} among {pegs} pegs")]
    #[non_exhaustive]
    NoSuchPeg {
        /// The peg that was named.
        peg: Peg,
        /// How many there are.
        pegs: usize,
    },
    /// An arc from a peg to itself.
    #[error("an arc cannot lead from peg {0} to itself")]
    Loop(Peg),
    /// A cost out of range.
    #[error("a cost is a whole number from 1 to 1000000000")]
    Cost,
    /// Capacities or a disk rule for another number of pegs.
    #[error("this is for {given} pegs, but the puzzle has {pegs}")]
    #[non_exhaustive]
    PegsDiffer {
        /// How many pegs the part is for.
        given: usize,
        /// How many the puzzle has.
        pegs: usize,
    },
    /// More disk rules than the limit.
    #[error("a puzzle has at most {MAX_DISK_RULES} disk rules")]
    TooManyDiskRules,
    /// A start and a goal with different numbers of disks.
    #[error("the start has {start} disks, but the goal has {goal}")]
    #[non_exhaustive]
    SizesDiffer {
        /// Disks in the start.
        start: usize,
        /// Disks in the goal.
        goal: usize,
    },
    /// A disk listed twice.
    #[error("disk {0} appears twice")]
    DiskRepeated(usize),
    /// A disk left out.
    #[error("disk {0} is missing")]
    DiskMissing(usize),
    /// Disk 0.
    #[error("there is no disk 0; the smallest is disk 1")]
    DiskZero,
    /// A stack that the stacking rule forbids.
    #[error("disk {disk} lies above the smaller disk {below} on peg {peg}")]
    #[non_exhaustive]
    Stacked {
        /// The upper disk.
        disk: usize,
        /// The smallest disk below it.
        below: usize,
        /// Where they are.
        peg: Peg,
    },
    /// A stack higher than its peg's capacity.
    #[error("peg {peg} holds more disks than its capacity of {capacity}")]
    #[non_exhaustive]
    OverCapacity {
        /// The peg.
        peg: Peg,
        /// The most that it holds.
        capacity: usize,
    },
    /// Disks face down under a stacking that has no faces.
    #[error("only magnetic or flipping disks can lie face down")]
    Faces,
    /// Magnetic disks that face both ways on this peg.
    #[error("the magnetic disks on peg {0} face different ways")]
    MixedFaces(Peg),
    /// An empty list of goals.
    #[error("a puzzle needs a goal")]
    NoGoal,
    /// An expression that does not suit its part of the rule, or has no valid value in some case.
    #[error("{cause}")]
    #[non_exhaustive]
    Expression {
        /// The part.
        part: RulePart,
        /// The bytes of its text that are at fault.
        span: Range<usize>,
        /// What is wrong.
        cause: String,
        /// What to do about it.
        fix: &'static str,
    },
}

/// Why the rules refuse a move, in words that a player can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The move names a peg past the last.
    NoSuchPeg(Peg),
    /// The move names a disk that the puzzle does not have.
    NoSuchDisk(usize),
    /// The move goes nowhere.
    SamePeg(Peg),
    /// There is nothing to move.
    EmptyPeg(Peg),
    /// The disk is on another peg.
    #[non_exhaustive]
    Elsewhere {
        /// The move that was tried.
        attempt: Move,
        /// Where the disk is.
        actual: Peg,
    },
    /// Another disk lies on top.
    #[non_exhaustive]
    Covered {
        /// The disk that was to move.
        disk: usize,
        /// The top disk of its peg.
        top: usize,
    },
    /// The peg graph has no such arc.
    NoArc(Move),
    /// The disk is too large for the stack.
    #[non_exhaustive]
    TooLarge {
        /// The disk that was to move.
        disk: usize,
        /// The smallest disk of the stack.
        below: usize,
    },
    /// The peg is at its capacity.
    Full(Peg),
    /// The flipped disk would face the other way from the stack.
    Repelled(Peg),
    /// The rule's condition does not hold.
    Condition(Move),
}

impl IllegalMove {
    /// The reason in words, with each peg called by its `name`.
    pub(crate) fn naming_pegs(self, name: impl Fn(Peg) -> String) -> String {
        match self {
            Self::NoSuchPeg(peg) => format!("there is no peg {}", name(peg)),
            Self::NoSuchDisk(0) => "there is no disk 0; the smallest is disk 1".into(),
            Self::NoSuchDisk(disk) => format!("there is no disk {disk}"),
            Self::SamePeg(peg) => format!("the move starts and ends on peg {}", name(peg)),
            Self::EmptyPeg(peg) => format!("peg {} is empty", name(peg)),
            Self::Elsewhere { attempt, actual } => {
                let (disk, actual, from) = (attempt.disk, name(actual), name(attempt.from));
                format!("disk {disk} is on peg {actual}, not on peg {from}")
            }
            Self::Covered { disk, top } => format!("disk {disk} lies under disk {top}"),
            Self::NoArc(Move { disk, from, to }) => {
                let (from, to) = (name(from), name(to));
                format!("the rules do not let disk {disk} go from peg {from} to peg {to}")
            }
            Self::TooLarge { disk, below } => {
                format!("disk {disk} cannot go above the smaller disk {below}")
            }
            Self::Full(peg) => format!("peg {} is full", name(peg)),
            Self::Repelled(peg) => {
                let peg = name(peg);
                format!("once flipped, the disk would be repelled by the stack on peg {peg}")
            }
            Self::Condition(_) => "the move breaks the rule's condition".into(),
        }
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.naming_pegs(|peg| peg.to_string()))
    }
}

impl std::error::Error for IllegalMove {}
