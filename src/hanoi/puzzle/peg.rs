//! Pegs, and moves between them.

use std::fmt;

use super::MAX_PEGS;

/// One of up to 16 pegs. It is shown as a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(u8);

impl Peg {
    /// The first peg.
    pub const A: Self = Self(0);
    /// The second peg.
    pub const B: Self = Self(1);
    /// The third peg.
    pub const C: Self = Self(2);
    /// The fourth peg.
    pub const D: Self = Self(3);

    /// The peg with this index, counting from 0, if it is below 16.
    pub fn new(index: usize) -> Option<Self> {
        (index < MAX_PEGS).then_some(Self(index as u8))
    }

    /// The peg with an index that is known to be in range.
    #[inline]
    pub(crate) fn at(index: usize) -> Self {
        debug_assert!(index < MAX_PEGS);
        Self(index as u8)
    }

    /// The first `pegs` pegs, in order.
    pub fn all(pegs: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..pegs.min(MAX_PEGS)).map(Self::at)
    }

    /// The peg's index, counting from 0.
    #[inline]
    pub fn index(self) -> usize {
        // The remainder changes nothing, and spares tables of 16 their bounds check.
        usize::from(self.0) % MAX_PEGS
    }

    /// The peg's letter, from `A`.
    pub fn letter(self) -> char {
        char::from(b'A' + self.0)
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// One disk going from one peg to another. It is shown as `1:BC`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The disk; 1 is the smallest.
    pub disk: usize,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}

impl Move {
    /// The move of `disk` from one peg to another, legal or not.
    #[inline]
    pub fn new(disk: usize, from: Peg, to: Peg) -> Self {
        Self { disk, from, to }
    }

    /// The move that takes this one back.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self::new(self.disk, self.to, self.from)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}{}", self.disk, self.from, self.to)
    }
}
