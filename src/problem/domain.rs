//! What a new domain provides: a [`Space`] with a start, and a reader for its files.

use std::hash::Hash;

use super::Problem;
use crate::search::space::Space;
use crate::text::ReadError;
use crate::text::field::Document;
use crate::text::key::{Key, Values};

/// A problem that general search solves. Each is a [`Problem`].
pub trait Domain {
    type State: Clone + Eq + Hash;

    /// The names of its heuristics. `none` is always 0.
    const HEURISTICS: &[&'static str] = &["none"];

    /// The same, for a domain whose user gives them.
    fn heuristics(&self) -> &[&'static str] {
        Self::HEURISTICS
    }

    /// An audit gives up after finding this many states that the domain did not list.
    fn max_audited(&self) -> u64 {
        200_000
    }

    /// Whether to trust a heuristic whose audit gives up.
    fn promises_admissible(&self) -> bool {
        false
    }

    /// Its size and its ends, for a heading.
    fn summary(&self) -> String;

    /// The space with one of the [`HEURISTICS`](Self::HEURISTICS). One that gives
    /// [`Estimate::Guess`](crate::Estimate::Guess) is audited.
    fn space(&self, heuristic: &'static str) -> Result<impl Space<State = Self::State>, ReadError>;

    /// The start, unless the user has given none.
    fn start(&self) -> Result<Self::State, ReadError>;

    fn expect_goal(&self) -> Result<(), ReadError> {
        Ok(())
    }

    /// The whole graph is these states, and all that they reach.
    fn states(&self) -> impl Iterator<Item = Self::State> {
        self.start().into_iter()
    }

    /// The heuristic for a run that names none, unless the user has to choose.
    fn usual_heuristic(&self) -> Result<&'static str, ReadError> {
        Ok(self.heuristics()[self.heuristics().len() - 1])
    }
}

/// How a domain's files are known and read.
pub struct Reader {
    /// What such a file holds, as in `a graph or a grid`.
    pub holds: &'static str,
    /// The heading of its options in the help.
    pub heading: &'static str,
    /// The extensions of its files.
    pub kinds: &'static [&'static str],
    /// Its settings, besides `from` and `to`.
    pub keys: &'static [Key],
    pub read: Read,
}

/// Reads a file of this kind.
type Read = fn(&str, &Document, &Values) -> Result<Box<dyn Problem>, ReadError>;
