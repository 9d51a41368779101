//! A tile in vector registers, and the moves of its own disks.
//!
//! A disk that picks a bit moves by a shift within each word, and one that picks a word by a
//! rotation of the words. The instructions are chosen at run time, and all give the same bits.

use fearless_simd::prelude::*;
use fearless_simd::{u32x16, u64x8};

use super::bits::Bits;
use super::moves::MovesOfCost;
use super::page::{CacheLine, PackedTile, Page};

/// The half words in a vector.
pub(super) const HALVES: usize = 16;

/// A set of states that differ only in the smallest disks, in `V` vectors of eight words.
#[derive(Clone, Copy)]
pub(super) struct Tile<S: Simd, const V: usize>([u64x8<S>; V]);

impl<S: Simd, const V: usize> Tile<S, V> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        Self([u64x8::splat(simd, 0); V])
    }

    #[inline(always)]
    pub fn from_bits(simd: S, bits: &Bits) -> Self {
        let mut tile = Self::empty(simd);
        for v in 0..V {
            tile.0[v] = u64x8::from_slice(simd, &bits.0[8 * v..][..8]);
        }
        tile
    }

    /// This and `pack` go a register at a time, as shuffles across two registers are slow.
    #[inline(always)]
    pub fn unpack(simd: S, page: &Page, packed: PackedTile) -> Self {
        let (mut tile, mut start, lanes) = (Self::empty(simd), packed.start(), S::u32s::LEN);
        for v in 0..V {
            let mut halves = [0; HALVES];
            for piece in 0..HALVES / lanes {
                let mask = packed.mask >> (HALVES * v + lanes * piece) & ((1 << lanes) - 1);
                S::u32s::from_slice(simd, &page.halves[start..start + lanes])
                    .expand(S::mask32s::from_bitmask(simd, mask.into()))
                    .store_slice(&mut halves[lanes * piece..][..lanes]);
                start += mask.count_ones() as usize;
            }
            tile.0[v] = u32x16::from_slice(simd, &halves).bitcast();
        }
        tile
    }

    /// Writes the nonzero half words and returns their mask. It may overwrite `out` past them.
    #[inline(always)]
    pub fn pack(self, out: &mut [u32]) -> u32 {
        let (mut mask, simd, lanes) = (0_u32, self.0[0].simd, S::u32s::LEN);
        for v in 0..V {
            let halves: u32x16<S> = self.0[v].bitcast();
            for piece in 0..HALVES / lanes {
                let halves =
                    S::u32s::from_slice(simd, &halves.as_slice()[lanes * piece..][..lanes]);
                let (used, start) = (halves.simd_ne(0), mask.count_ones() as usize);
                halves
                    .compress(used)
                    .store_slice(&mut out[start..start + lanes]);
                mask |= (used.to_bitmask() as u32) << (HALVES * v + lanes * piece);
            }
        }
        mask
    }

    #[inline(always)]
    pub fn load(simd: S, lines: &[CacheLine; V]) -> Self {
        let mut tile = Self::empty(simd);
        for (vector, line) in tile.0.iter_mut().zip(lines) {
            *vector = u64x8::load_array_ref(simd, &line.0);
        }
        tile
    }

    #[inline(always)]
    pub fn store(self, lines: &mut [CacheLine; V]) {
        for (vector, line) in self.0.iter().zip(lines) {
            vector.store_array(&mut line.0);
        }
    }

    #[inline(always)]
    pub fn add_to(self, lines: &mut [CacheLine; V]) {
        self.or(Self::load(self.0[0].simd, lines)).store(lines);
    }

    #[inline(always)]
    pub fn remove_from(self, lines: &mut [CacheLine; V]) {
        Self::load(self.0[0].simd, lines).without(self).store(lines);
    }

    #[inline(always)]
    pub fn and(mut self, other: Self) -> Self {
        for v in 0..V {
            self.0[v] &= other.0[v];
        }
        self
    }

    #[inline(always)]
    pub fn or(mut self, other: Self) -> Self {
        for v in 0..V {
            self.0[v] |= other.0[v];
        }
        self
    }

    #[inline(always)]
    pub fn without(mut self, other: Self) -> Self {
        for v in 0..V {
            self.0[v] &= !other.0[v];
        }
        self
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        (self.0[0] | self.0[V - 1]).simd_ne(0).any_true()
    }

    /// Adds the number of states in each word to a running count.
    #[inline(always)]
    pub fn count_into(self, counts: &mut u64x8<S>) {
        for v in 0..V {
            *counts += self.0[v].count_ones();
        }
    }

    /// The states one move of the tile's own disks away from these.
    #[inline(always)]
    pub fn successors(self, moves: &MovesOfCost) -> Self {
        let simd = self.0[0].simd;
        let mut next = Self::empty(simd);
        for shift in &moves.shifts {
            let bits = u64x8::splat(simd, shift.bits);
            for v in 0..V {
                next.0[v] |= self.0[v] << bits & shift.up | self.0[v] >> bits & shift.down;
            }
        }
        // The amount of a rotation is part of the instruction, so this cannot be a loop.
        self.turn::<0>(moves, &mut next);
        self.turn::<1>(moves, &mut next);
        self.turn::<2>(moves, &mut next);
        self.turn::<3>(moves, &mut next);
        self.turn::<4>(moves, &mut next);
        self.turn::<5>(moves, &mut next);
        self.turn::<6>(moves, &mut next);
        self.turn::<7>(moves, &mut next);
        next
    }

    /// Adds the moves that rotate the tile by `WORDS` words and any number of whole vectors.
    #[inline(always)]
    fn turn<const WORDS: usize>(self, moves: &MovesOfCost, next: &mut Self) {
        for vectors in 0..V {
            if let Some(landings) = &moves.turns[8 * vectors + WORDS] {
                let landings = Self::from_bits(self.0[0].simd, landings);
                for v in 0..V {
                    let (low, high) = (self.0[(v + vectors) % V], self.0[(v + vectors + 1) % V]);
                    next.0[v] |= low.slide::<WORDS>(high) & landings.0[v];
                }
            }
        }
    }
}
