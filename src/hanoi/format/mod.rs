//! Reading puzzles and writing solutions, one format a file.
//!
//! `exam`, `json` and `toml` each parse a file into a `spec`: the `keys` that were given, each with
//! its place in the text. A `partial` puzzle puts them together, and `state`, `rule`, `expression`
//! and `settings` parse the notations inside them. `blame` makes a [`ReadError`] of a refused state
//! or rule. `other_keys` judges a batch's unknown keys, and `suite` lays out an exam suite. A
//! [`Listing`] writes a solution in one of the [`Format`]s.

mod blame;
pub(crate) mod exam;
pub(crate) mod expression;
pub(crate) mod json;
pub(crate) mod keys;
pub(crate) mod listing;
#[cfg(feature = "commands")]
pub(crate) mod other_keys;
pub(crate) mod partial;
pub(crate) mod rule;
pub(crate) mod settings;
pub(crate) mod spec;
pub(crate) mod state;
#[cfg(feature = "cli")]
pub(crate) mod suite;
mod toml;

pub use crate::text::ReadError;
pub use listing::{Format, Listing};

// The reference's examples import it from here.
pub use crate::hanoi::check::grader::Grader;

use crate::hanoi::puzzle::Puzzle;
use crate::text::field::Document;
use crate::text::lines;
use spec::Spec;

/// The kinds of puzzle file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// The number of disks, then three lists for the start and three for the goal.
    Exam,
    /// One JSON object.
    Json,
    /// The same keys in TOML.
    Toml,
}

impl InputFormat {
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("exam", Self::Exam),
        ("json", Self::Json),
        ("toml", Self::Toml),
    ];

    /// What a document says about a puzzle, which need not be everything.
    pub(crate) fn read(self, document: &Document) -> Result<Spec, ReadError> {
        match self {
            Self::Exam => exam::read(document),
            Self::Json => Spec::from_entries(&json::entries(document)?),
            Self::Toml => Spec::from_entries(&toml::entries(document)?),
        }
    }
}

/// Reads a puzzle file, in whatever encoding and with whatever line endings it was saved.
///
/// ```
/// use hanoi_search::format::{InputFormat, read_puzzle};
///
/// let puzzle = read_puzzle(br#"{"rules": "classic", "disks": 5}"#, InputFormat::Json)?;
/// assert_eq!(puzzle.goal().to_string(), "CCCCC");
/// # Ok::<(), hanoi_search::format::ReadError>(())
/// ```
///
/// # Errors
/// If the file is not a legal puzzle; the error has the line, the cause and the fix.
pub fn read_puzzle(bytes: &[u8], format: InputFormat) -> Result<Puzzle, ReadError> {
    let text = lines::decode(bytes)?;
    format.read(&Document::file("", text))?.build(1)
}
