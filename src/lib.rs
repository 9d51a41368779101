//! An exact Tower of Hanoi solver for any rule and size, on a small graph-search framework.
//!
//! ```
//! use hanoi_search::{NamedRule, Puzzle, Rules, solve};
//!
//! let rules = Rules::named(NamedRule::Linear, 3)?;
//! let puzzle = Puzzle::new(rules, "BAA".parse()?, "ABB".parse()?)?;
//! let solution = solve(&puzzle).into_result()?;
//! assert_eq!(solution.moves().count(), 11);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Puzzle`] is [`Rules`] and two [`State`]s. [`solve`], or a [`Solver`] with settings, turns it
//! into an [`Outcome`]. For a puzzle of your own, implement [`Space`] and use [`search`], [`graph`]
//! and [`teach`], which know nothing of Hanoi.
//!
//! The V-rule is data: [`NamedRule::Linear`] is one line of `hanoi/puzzle/peg_graph.rs`, which allows a
//! move between pegs whose numbers differ by one. Its closed form is `VPath` in
//! `hanoi/decomposition/closed_form.rs`.
//!
//! Three routes solve a puzzle. General search and the decomposition by largest disk share one
//! state API, [`Arrangement`]; only search also needs [`Space`]. The tile search reads the start and
//! the goal through `Arrangement`, and then works on bits of its own.
//!
//! To learn the code, read these files in order:
//!
//! 1. `search/space.rs`: the trait for an implicit graph.
//! 2. `hanoi/puzzle/compiled.rs`: the rules for each disk, and the one check of a move.
//! 3. `hanoi/puzzle/space.rs`: the neighbour generator, which makes a puzzle a `Space`.
//! 4. `search/best_first.rs`: the search loop, and `search/algorithm.rs`: the searches as its settings.
//! 5. `hanoi/decomposition/three_pegs.rs`: the decomposition by largest disk.
//! 6. `hanoi/solve/plan.rs`: which route a puzzle takes.

// Some of the crate's own items serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "commands")]
mod commands;
pub mod graph;
mod hanoi;
#[cfg(feature = "commands")]
mod maps;
#[cfg(feature = "commands")]
mod playground;
#[cfg(feature = "commands")]
mod problem;
#[cfg(feature = "python")]
mod python;
pub mod search;
pub mod teach;
mod text;

pub use hanoi::puzzle::{
    Arrangement, Board, Expression, Goal, IllegalMove, MAX_DISKS, MAX_PEGS, Move, NamedRule, Peg,
    PegGraph, Puzzle, PuzzleError, PuzzleSpace, RulePart, Rules, Stacking, State, Which,
};
pub use hanoi::solve::{Distance, Engine, Moves, Solution, Solver, solve};
pub use hanoi::{check, format, generate};
pub use num_bigint::BigUint;
pub use search::budget::{Budget, Progress};
pub use search::error::{Error, ErrorKind};
pub use search::outcome::{Limit, Outcome, Stop, Unsolved, Unsupported};
pub use search::space::{Cost, Estimate, Space};

#[cfg(feature = "mpi")]
#[doc(hidden)]
pub use hanoi::long_search::ranks;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;
