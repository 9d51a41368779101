//! What a disk may be put on.

use std::fmt;

/// What a disk may be put on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stacking {
    /// Only larger disks: the ordinary rule.
    #[default]
    Smaller,
    /// A stack in which every disk is less than this much smaller (Bottleneck Hanoi).
    Within(usize),
    /// Anything. With capacities this is the Tower of London.
    Any,
    /// As `Smaller`, but each move flips the disk and all disks of a stack face the same way.
    Magnetic,
}

impl Stacking {
    /// Whether sizes let `disk` go on a stack whose smallest disk is `smallest`.
    #[inline]
    pub(super) fn fits(self, disk: usize, smallest: usize) -> bool {
        match self {
            Self::Smaller | Self::Magnetic => disk < smallest,
            Self::Within(gap) => disk < smallest.saturating_add(gap),
            Self::Any => true,
        }
    }

    /// Whether a move flips the disk.
    #[inline]
    pub(crate) fn flips(self) -> bool {
        self == Self::Magnetic
    }

    /// Whether a peg for each disk says all about a state.
    pub(crate) fn is_ordinary(self) -> bool {
        matches!(self, Self::Smaller | Self::Within(0 | 1))
    }
}

impl fmt::Display for Stacking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Smaller => f.write_str("smaller"),
            Self::Within(gap) => write!(f, "within:{gap}"),
            Self::Any => f.write_str("any"),
            Self::Magnetic => f.write_str("magnetic"),
        }
    }
}

/// All that the rules need to know about one stack. The default is an empty peg.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pile {
    pub(super) height: u32,
    pub(super) top: u32,
    pub(super) smallest: u32,
    pub(super) face_down: bool,
}

impl Pile {
    /// The pile with one more disk on it.
    #[inline]
    pub(super) fn with(self, disk: usize, face_down: bool) -> Self {
        let top = disk as u32;
        Self {
            height: self.height + 1,
            top,
            smallest: match self.height {
                0 => top,
                _ => top.min(self.smallest),
            },
            face_down,
        }
    }
}
