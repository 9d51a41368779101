//! What grading a text gives.

use std::ops::RangeInclusive;

use super::grade::Grade;
use crate::hanoi::puzzle::Peg;

/// A grade, and where in the text its moves stand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(super) grade: Grade,
    pub(super) lines: Option<(usize, usize)>,
    pub(super) illegal_line: Option<usize>,
    pub(super) first_peg: Option<usize>,
    pub(super) peg_names: Vec<String>,
    pub(super) notes: Vec<String>,
}

impl Report {
    /// The verdict and its figures.
    pub fn grade(&self) -> &Grade {
        &self.grade
    }

    /// The lines that were graded, counting from 1; `None` for a text without any.
    pub fn lines(&self) -> Option<RangeInclusive<usize>> {
        self.lines.map(|(first, last)| first..=last)
    }

    /// The line of the first illegal move.
    pub fn illegal_line(&self) -> Option<usize> {
        self.illegal_line
    }

    /// The number that the first peg was taken to have, if any peg is given by number.
    pub fn first_peg(&self) -> Option<usize> {
        self.first_peg
    }

    /// How each ambiguity was resolved. Settings are named as on the command line.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A peg's letter, and what the moves call it if that is something else.
    pub(crate) fn peg_name(&self, peg: Peg) -> String {
        match (self.peg_names.get(peg.index()), self.first_peg) {
            (Some(name), _) => format!("{peg} ({})", crate::text::printable(name)),
            (None, Some(first)) => format!("{peg} ({})", peg.index() + first),
            (None, None) => peg.to_string(),
        }
    }
}
