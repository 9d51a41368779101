//! Seeded random numbers. Each is a fixed function of raw `ChaCha` words, so that no update of a
//! library changes it.

use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(super) struct SeededRng(ChaCha8Rng);

impl SeededRng {
    /// The generator for one of a seed's puzzles. It does not depend on the puzzles before it.
    pub fn new(seed: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(index);
        Self(words)
    }

    /// A number below `bound`, with a bias too small to measure.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn one_in(&mut self, cases: usize) -> bool {
        self.below(cases) == 0
    }

    /// A number from `least` to `most`.
    pub fn between(&mut self, least: &BigUint, most: &BigUint) -> BigUint {
        let choices = most - least + 1u8;
        let words = (0..choices.bits() / 32 + 3).map(|_| self.0.next_u32());
        least + BigUint::new(words.collect()) % choices
    }

    /// One of the items, if there are any.
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
