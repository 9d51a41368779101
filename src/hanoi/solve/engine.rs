//! The ways to solve a Hanoi puzzle: its own, and the general searches.

use std::fmt;

use crate::search::Algorithm;

/// A way to solve a Hanoi puzzle. It is shown as its name for `--algorithm`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest exact way that applies.
    #[default]
    Auto,
    /// No search: the decomposition by largest disk, or a closed form.
    Structural,
    /// Bit-parallel breadth-first search from both ends, on 4 to 8 pegs.
    Tiles,
    /// The Frame-Stewart solution between classic towers. It is proved cheapest on three and four pegs.
    FrameStewart,
    /// One of the general searches. An [`Algorithm`] converts into it.
    Search(Algorithm),
}

impl Engine {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        let searches = Algorithm::ALL.iter().map(|&algorithm| algorithm.into());
        let own = [Self::Auto, Self::Structural, Self::Tiles];
        own.into_iter()
            .chain(searches.filter(|&own| own != Self::Auto))
            .chain([Self::FrameStewart])
    }

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => Algorithm::Auto.name(),
            Self::Structural => "structural",
            Self::Tiles => "tiles",
            Self::FrameStewart => "frame-stewart",
            Self::Search(algorithm) => algorithm.name(),
        }
    }

    pub(crate) fn search(self) -> Option<Algorithm> {
        match self {
            Self::Search(algorithm) => Some(algorithm),
            _ => None,
        }
    }
}

impl From<Algorithm> for Engine {
    fn from(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::Auto => Self::Auto,
            _ => Self::Search(algorithm),
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
