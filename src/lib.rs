//! An exact Tower of Hanoi solver for any rule and size, on a small graph-search framework.

// Some crate-private items serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod format;
pub mod graph;
mod outcome;
mod puzzle;
pub mod search;
mod solve;
mod space;
mod structural;
mod study;
mod tiles;

pub use num_bigint::BigUint;
pub use outcome::{Budget, Limit, Outcome, Progress, Stop, Unsolved, Unsupported};
pub use puzzle::{
    Arrangement, Board, IllegalMove, MAX_DISKS, MAX_PEGS, Move, NamedRule, Peg, PegGraph, Puzzle,
    PuzzleError, PuzzleSpace, Rules, Stacking, State, Which,
};
pub use solve::{Distance, Moves, Solution, Solver, solve};
pub use space::{Cost, Estimate, Space};
