//! Grading: replay someone's moves, and compare their cost with the least.
//!
//! An [`Attempt`] takes moves one at a time and gives a [`Grade`]; `waste` finds its first wasted
//! move. A [`Grader`](crate::format::Grader) does the same for text, which it reads in three steps:
//! `locate` finds the answer, `dialect` parses each line, and `choose` picks the list to grade.
//! The steps are independent: `reading` and `array` join them, and they share only the data in
//! `context`, `statement`, `list` and `notes`. `strict` replaces all three when one exact format
//! is required.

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
