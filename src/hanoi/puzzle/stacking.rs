//! What a disk may be put on.

use std::fmt;

/// What a disk may be put on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stacking {
    /// Only disks that are no smaller: the ordinary rule.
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
    /// Whether a disk of this size may go on a stack whose least size is `smallest`.
    #[inline]
    pub(crate) fn fits(self, size: i64, smallest: i64) -> bool {
        match self {
            Self::Smaller | Self::Magnetic => size <= smallest,
            Self::Within(gap) => size <= smallest || size.abs_diff(smallest) < gap as u64,
            Self::Any => true,
        }
    }

    /// Whether a move flips the disk.
    #[inline]
    pub(crate) fn flips(self) -> bool {
        self == Self::Magnetic
    }

    /// Whether it allows only what the ordinary rule does.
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

/// What a move does to a state besides changing a disk's peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handling {
    /// Whether a disk only ever lies on higher numbers.
    pub(crate) keeps_order: bool,
    pub(crate) flips: bool,
}

impl Handling {
    /// For disks that all differ in size, and that only the stacking may flip.
    pub(super) fn of(stacking: Stacking) -> Self {
        let flips = stacking.flips();
        let keeps_order = flips || stacking.is_ordinary();
        Self { keeps_order, flips }
    }

    /// Whether a peg for each disk says all about a state.
    #[inline]
    pub(crate) fn needs_only_pegs(self) -> bool {
        self.keeps_order && !self.flips
    }
}

/// All that the rules need to know about one stack. The default is an empty peg.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pile {
    pub(crate) height: u32,
    pub(crate) top: u32,
    /// The lowest number, which has the least size.
    pub(crate) smallest: u32,
    /// The face of the top disk.
    pub(crate) face_down: bool,
}

impl Pile {
    /// The pile with one more disk on it.
    #[inline]
    pub(crate) fn with(self, disk: usize, face_down: bool) -> Self {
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
