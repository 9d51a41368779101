//! A hash table of indices into a list that is kept elsewhere.
//!
//! A large search is bound by memory latency. So a slot has only four bytes, and the slots of all
//! neighbours can be prefetched, which no crate's table allows.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// The upper bits choose the slot. `FxHasher` ends by rotating its product; undoing that spreads
/// consecutive numbers evenly.
#[inline]
pub fn hash(state: &impl Hash) -> u32 {
    (FxBuildHasher.hash_one(state).rotate_right(26) >> 32) as u32
}

/// Open addressing with linear probing.
pub struct Table {
    /// 0 is empty. Else the lowest `bits` hold an index plus one, and the rest a part of its hash.
    slots: Vec<u32>,
    bits: u32,
}

impl Table {
    /// A table for indices below `count`.
    pub fn with_room_for(count: usize) -> Self {
        let bits = (count + count / 4 + 1)
            .next_power_of_two()
            .ilog2()
            .clamp(4, 31);
        Self {
            slots: vec![0; 1 << bits],
            bits,
        }
    }

    #[inline]
    pub fn has_room_for(&self, count: usize) -> bool {
        count + count / 4 < self.slots.len()
    }

    /// Reads the first slot for a hash, so that it is in the cache when it is needed.
    #[inline]
    pub fn prefetch(&self, hash: u32) {
        std::hint::black_box(self.slots[self.home(hash)]);
    }

    /// The index that passes the test, or else the empty slot where it would go.
    #[inline]
    pub fn find(&self, hash: u32, is_it: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let (mask, tag) = (self.slots.len() - 1, hash << self.bits);
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return Err(at);
            }
            let index = (slot ^ tag) as usize;
            if index <= mask && is_it(index - 1) {
                return Ok(index - 1);
            }
            at = (at + 1) & mask;
        }
    }

    /// The slot for a state that is known to be new.
    #[inline]
    pub fn empty_slot(&self, hash: u32) -> usize {
        self.find(hash, |_| false).unwrap_or_else(|empty| empty)
    }

    #[inline]
    pub fn fill(&mut self, empty: usize, hash: u32, index: usize) {
        self.slots[empty] = hash << self.bits | (index as u32 + 1);
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        (hash >> (32 - self.bits)) as usize
    }
}
