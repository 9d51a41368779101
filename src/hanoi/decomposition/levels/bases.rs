//! What the larger disks are to the smaller: on each peg, a *base* to lie on.
//!
//! Two bases are the same if they treat every smaller disk alike. Most rules leave a handful.

use itertools::iproduct;
use rustc_hash::FxHashMap;

use super::equivalence::Equivalence;
use super::level::{Level, Numbered};
use super::{BASES, expect_within};
use crate::hanoi::puzzle::{CompiledRules, Pile};
use crate::search::outcome::Limit;

/// The number of a base for each peg.
pub type Triple = [u32; 3];

/// The bases on which one level may lie.
pub struct Bases {
    /// For each peg, a pile that stands for each of its bases.
    piles: [Vec<Pile>; 3],
    /// Those that may occur together.
    pub triples: Numbered<Triple>,
    /// For each peg, base and stack, the base that they make for the next level, if they are legal.
    next: [Vec<Option<u32>>; 3],
}

impl Bases {
    /// Those of the largest disks.
    pub fn empty_pegs() -> Self {
        Self {
            piles: [(); 3].map(|()| vec![Pile::default()]),
            triples: Numbered::from_iter([[0; 3]]),
            next: Default::default(),
        }
    }

    /// Puts a level on these bases, and gives those of the next smaller one.
    pub fn after_level(
        &mut self,
        level: &Level,
        equivalence: &mut Equivalence<'_>,
    ) -> Result<Self, Limit> {
        expect_within(self.triples.len() * level.arrangements.len(), BASES)?;
        let rules = equivalence.rules;
        let (smaller, mut piles) = (level.disks.start() - 1, <[Vec<Pile>; 3]>::default());
        for (peg, known) in piles.iter_mut().enumerate() {
            let mut by_shape = FxHashMap::<_, Vec<u32>>::default();
            let mut number = |pile: Pile| {
                let similar = by_shape
                    .entry(equivalence.shape(pile, peg, smaller)?)
                    .or_default();
                #[cfg(test)]
                if super::tests::MERGES_TOPS.get() && !similar.is_empty() {
                    return Some(similar[0]);
                }
                let is_same = |&base: &u32| {
                    equivalence.tops_alike([known[base as usize], pile], peg, smaller)
                };
                similar.iter().copied().find(is_same).or_else(|| {
                    similar.push(known.len() as u32);
                    known.push(pile);
                    similar.last().copied()
                })
            };
            let all = iproduct!(&self.piles[peg], 0..level.stack_count() as u32);
            self.next[peg] = all
                .map(|(&base, stack)| number(with_stack(base, level.pile(stack), rules)?))
                .collect();
        }
        let all = iproduct!(&self.triples, &level.arrangements);
        let triples = all
            .filter_map(|(&triple, &stacks)| self.next(level, triple, stacks))
            .collect();
        Ok(Self {
            piles,
            triples,
            next: Default::default(),
        })
    }

    /// The bases that a level's stacks make on these, unless they may not lie there.
    pub fn next(&self, level: &Level, triple: Triple, stacks: [u32; 3]) -> Option<Triple> {
        let next = |peg: usize| {
            self.next[peg][triple[peg] as usize * level.stack_count() + stacks[peg] as usize]
        };
        Some([next(0)?, next(1)?, next(2)?])
    }

    pub fn pile(&self, triple: Triple, peg: usize) -> Pile {
        self.piles[peg][triple[peg] as usize]
    }

    pub fn bytes(&self) -> u64 {
        (300 + 40 * self.triples.len() + 24 * self.next.iter().map(Vec::len).sum::<usize>()) as u64
    }
}

/// A base with a stack on it, unless magnets repel that.
pub fn with_stack(base: Pile, stack: Pile, rules: &CompiledRules) -> Option<Pile> {
    if stack.height == 0 {
        return Some(base);
    }
    let is_repelled =
        rules.rules.stacking().flips() && base.height > 0 && base.face_down != stack.face_down;
    (!is_repelled).then_some(Pile {
        height: base.height + stack.height,
        ..stack
    })
}
