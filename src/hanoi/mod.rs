//! The Tower of Hanoi as a domain of search, with faster routes of its own.
//!
//! A `puzzle` is rules, a start and goals. `solve` picks its route: the `decomposition` by largest
//! disk, the `tiles`, or a general search. A `long_search` can be saved and shared. `format` reads
//! puzzles and writes solutions, `problem` offers it all to the commands, and the other folders
//! grade, make, study and play puzzles.

pub mod check;
pub(crate) mod decomposition;
pub mod format;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod game;
pub mod generate;
pub(crate) mod long_search;
#[cfg(feature = "commands")]
pub(crate) mod problem;
pub(crate) mod puzzle;
pub(crate) mod solve;
pub(crate) mod study;
pub(crate) mod tiles;
