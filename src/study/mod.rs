//! Questions about a rule rather than a puzzle: how its towers' costs grow.

mod recurrence;
mod survey;

pub(crate) use recurrence::Recurrence;
pub(crate) use survey::{Surveyed, survey};
