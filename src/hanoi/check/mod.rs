//! Grading: replay someone's moves, and hold them against the least cost.
//!
//! An [`Attempt`] takes moves one at a time and gives a [`Grade`]; `waste` finds its first wasted
//! move. A [`Grader`](crate::format::Grader) does the same for moves that are still text, which it reads in three steps:
//! `locate` finds where the answer is, `dialect` parses what each list says, and `choose` decides
//! which list counts. The steps do not know each other. `reading` and `array` join them, and they
//! share only the data in `context`, `statement`, `list` and `notes`. `strict` replaces all three where one
//! exact format is demanded.

mod array;
mod attempt;
mod choose;
mod context;
mod dialect;
mod grade;
pub(crate) mod grader;
mod list;
mod locate;
mod notes;
mod reading;
mod report;
mod statement;
mod strict;
mod token;
mod waste;

pub use attempt::Attempt;
pub use grade::{Grade, Illegal, Verdict};

pub use report::Report;
