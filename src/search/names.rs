//! The order of names, for breaking ties as a student does by hand.

use itertools::Itertools;

use crate::search::space::Space;

/// Sorts as people sort names: letters without regard to case, and numbers by value.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct NameOrder(String, String);

impl NameOrder {
    pub fn of<S: Space>(space: &S, state: &S::State) -> Self {
        let name = space.label(state).unwrap_or_default();
        let runs = name.chars().chunk_by(char::is_ascii_digit);
        let padded = runs.into_iter().map(|(is_number, run)| {
            let (run, width) = (run.collect::<String>(), if is_number { 20 } else { 0 });
            format!("{:0>width$}", run.to_lowercase())
        });
        Self(padded.collect(), name)
    }
}
