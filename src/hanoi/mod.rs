//! The Tower of Hanoi as a domain of search, with faster routes of its own.
//!
//! A `puzzle` is rules, a start and goals. `solve` picks its route: the `decomposition` by largest
//! disk, the `tiles`, or a general search. `format` reads puzzles and writes solutions, and the
//! other folders grade, make, study and play them.

pub mod check;
pub(crate) mod decomposition;
pub mod format;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod game;
pub mod generate;
pub(crate) mod puzzle;
pub(crate) mod solve;
pub(crate) mod study;
pub(crate) mod tiles;
