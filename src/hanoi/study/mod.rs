//! Questions about a rule rather than a puzzle: how its towers' costs grow.
//!
//! `recurrence` fits a linear recurrence to a sequence of costs, and `survey` computes those sequences
//! for every peg graph of one size.

mod recurrence;
mod survey;

pub(crate) use recurrence::Recurrence;
pub(crate) use survey::{Place, Surveyed, find, survey};
