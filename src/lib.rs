//! An exact Tower of Hanoi solver for any rule and size, on a small graph-search framework.

mod outcome;
mod puzzle;
mod space;

pub use num_bigint::BigUint;
pub use outcome::{Budget, Limit, Outcome, Progress, Stop, Unsolved, Unsupported};
pub use puzzle::{
    Arrangement, Board, IllegalMove, MAX_DISKS, MAX_PEGS, Move, NamedRule, Peg, PegGraph, Puzzle,
    PuzzleError, PuzzleSpace, Rules, Stacking, State, Which,
};
pub use space::{Cost, Estimate, Space};
