//! Permutations of the pegs, and what they do to tiles.

use super::bits::Bits;
use super::shape::{MAX_PEGS, Shape, ones};

/// A new name for each peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Relabelling([u8; MAX_PEGS]);

impl Relabelling {
    pub const IDENTITY: Self = Self([0, 1, 2, 3, 4, 5, 6, 7]);

    /// Gives the first pegs these names and leaves the rest alone.
    pub fn new(images: &[u8]) -> Self {
        let mut relabelling = Self::IDENTITY;
        relabelling.0[..images.len()].copy_from_slice(images);
        relabelling
    }

    pub fn swap(a: u8, b: u8) -> Self {
        let mut relabelling = Self::IDENTITY;
        relabelling.0.swap(usize::from(a), usize::from(b));
        relabelling
    }

    pub fn of(self, peg: u8) -> u8 {
        self.0[usize::from(peg) % MAX_PEGS]
    }

    pub fn of_state(self, state: &[u8]) -> Vec<u8> {
        state.iter().map(|&peg| self.of(peg)).collect()
    }

    /// This relabelling followed by `next`.
    pub fn then(self, next: Self) -> Self {
        Self(self.0.map(|peg| next.of(peg)))
    }

    pub fn inverse(self) -> Self {
        let mut inverse = Self::IDENTITY;
        for peg in Self::IDENTITY.0 {
            inverse.0[usize::from(self.of(peg))] = peg;
        }
        inverse
    }

    /// The set of pegs that keep their names.
    pub fn fixed_pegs(self) -> u8 {
        let fixed = (0..MAX_PEGS as u8).filter(|&peg| self.of(peg) == peg);
        fixed.fold(0, |set, peg| set | 1 << peg)
    }

    /// The image of every number of `digits` digits. There must be at most 64 such numbers.
    fn table(self, pegs: usize, digits: usize) -> [u8; 64] {
        let (mut table, mut known) = ([0; 64], 1);
        for _ in 0..digits {
            // Descending, because the entries for a top digit of 0 overwrite the known ones.
            for top in (0..pegs).rev() {
                for low in 0..known {
                    table[top * known + low] = self.0[top] * known as u8 + table[low];
                }
            }
            known *= pegs;
        }
        table
    }
}

/// A relabelling other than the identity, prepared for use on the tiles of a page.
pub(super) struct TileRelabelling {
    shape: Shape,
    pegs: Relabelling,
    words: [u8; 64],
    bits: [u8; 64],
}

impl TileRelabelling {
    /// Gives `None` for the identity, so that callers skip the work.
    pub fn new(shape: &Shape, pegs: Relabelling) -> Option<Self> {
        (pegs != Relabelling::IDENTITY).then(|| Self {
            shape: *shape,
            pegs,
            words: pegs.table(shape.pegs, shape.tile_disks - shape.word_disks),
            bits: pegs.table(shape.pegs, shape.word_disks),
        })
    }

    /// Where `tile` goes in its page.
    pub fn of_tile(&self, tile: usize) -> usize {
        let pegs = self.shape.tile_pegs(tile);
        self.shape.number(pegs.map(|peg| self.pegs.of(peg)))
    }

    /// What becomes of a tile's states. This goes state by state, so it must stay rare.
    pub fn of_states(&self, states: &Bits) -> Bits {
        let mut image = Bits::EMPTY;
        for (&word, &to) in states.0[..self.shape.tile_words].iter().zip(&self.words) {
            image.0[usize::from(to)] = ones(word).fold(0, |all, bit| all | 1 << self.bits[bit]);
        }
        image
    }
}
