//! The options that several commands share.
//!
//! `keys` makes options of a domain's table of keys. `puzzle` reads a Hanoi puzzle from them, and
//! `problem` one of any domain. The others are for the `search`, its `limits`, `long` searches and
//! results in a `table`.

mod keys;
mod limits;
mod long;
mod problem;
mod puzzle;
pub(super) mod search;
mod table;

pub(super) use limits::LimitOptions;
pub(super) use long::LongOptions;
pub(super) use problem::ProblemOptions;
pub(super) use puzzle::{PuzzleOptions, RuleOptions};
pub(super) use table::{TableFormat, TableOptions};
