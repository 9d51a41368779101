//! A tile as plain words, for the tables and the rare paths that need no vector registers.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

/// The words in the largest tile.
pub(super) const MAX_WORDS: usize = 16;

/// A set of states within one tile. Words past the end of the tile mean nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Bits(pub [u64; MAX_WORDS]);

impl Bits {
    pub const EMPTY: Self = Self([0; MAX_WORDS]);
    pub const FULL: Self = Self([u64::MAX; MAX_WORDS]);

    pub fn union(sets: &[Self]) -> Self {
        sets.iter().fold(Self::EMPTY, |all, &set| all | set)
    }
}

impl BitAnd for Bits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Bits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Bits {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
