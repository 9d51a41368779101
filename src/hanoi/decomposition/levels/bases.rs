//! What the larger disks are to the smaller: on each peg, a *base* to lie on.
//!
//! Two bases are the same if they treat every smaller disk alike. Most rules leave a handful.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::level::{Level, Numbered};
use super::{ARRANGEMENTS, BASES, expect_within};
use crate::hanoi::puzzle::expression::Variable;
use crate::hanoi::puzzle::{CompiledRules, Move, Peg, Pile};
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
    pub fn cover(&mut self, level: &Level, judge: &mut Judge<'_>) -> Result<Self, Limit> {
        expect_within(self.triples.len() * level.arrangements.len(), BASES)?;
        let rules = judge.rules;
        let (smaller, mut piles) = (level.disks.start() - 1, <[Vec<Pile>; 3]>::default());
        for (peg, known) in piles.iter_mut().enumerate() {
            let mut by_shape = FxHashMap::<_, Vec<u32>>::default();
            let mut number = |pile: Pile| {
                let similar = by_shape
                    .entry(judge.shape(pile, peg, smaller)?)
                    .or_default();
                #[cfg(test)]
                if super::tests::MERGES_TOPS.get() && !similar.is_empty() {
                    return Some(similar[0]);
                }
                let is_same =
                    |&base: &u32| judge.tops_alike([known[base as usize], pile], peg, smaller);
                similar.iter().copied().find(is_same).or_else(|| {
                    similar.push(known.len() as u32);
                    known.push(pile);
                    similar.last().copied()
                })
            };
            let all = iproduct!(&self.piles[peg], 0..level.stack_count() as u32);
            self.next[peg] = all
                .map(|(&base, stack)| number(on(base, level.pile(stack), rules)?))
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
pub fn on(base: Pile, stack: Pile, rules: &CompiledRules) -> Option<Pile> {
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

/// Finds out which piles and which disks a rule cannot tell apart.
pub struct Judge<'a> {
    rules: &'a CompiledRules,
    /// The names that a move's condition and cost read, if they depend on the state.
    reads: Vec<Variable>,
    /// In rising order, the first of each sort of disk that those names tell apart.
    samples: Vec<usize>,
    /// For a peg and two piles, the lowest disk that they were found to treat differently.
    differences: FxHashMap<(usize, [Pile; 2]), usize>,
}

impl<'a> Judge<'a> {
    pub fn new(rules: &'a CompiledRules) -> Self {
        let reads = if rules.reads_state {
            rules.rules.move_variables()
        } else {
            Vec::new()
        };
        let reads_top = [
            Variable::Top,
            Variable::TopSize,
            Variable::TopColour,
            Variable::TopFaceUp,
        ]
        .iter()
        .any(|name| reads.contains(name));
        let sort = |&disk: &usize| {
            let values = [
                (Variable::Disk, disk as i64),
                (Variable::Size, rules.size(disk)),
                (Variable::Colour, rules.colour(disk)),
            ];
            values.map(|(name, value)| reads.contains(&name).then_some(value))
        };
        let samples = (1..=rules.disks)
            .filter(|_| reads_top)
            .unique_by(sort)
            .collect();
        Self {
            rules,
            reads,
            samples,
            differences: FxHashMap::default(),
        }
    }

    /// All that so many `smaller` disks can notice of a pile but its top disk: the room on it, its
    /// height if the rule reads that, and its pole. `None` if it is past the peg's capacity.
    fn shape(&self, pile: Pile, peg: usize, smaller: usize) -> Option<(usize, u32, Option<bool>)> {
        let rules = &self.rules.rules;
        let room = rules
            .capacity_of(Peg::at(peg))
            .checked_sub(pile.height as usize)?;
        if smaller == 0 {
            return Some((0, 0, None));
        }
        let height = if self.reads.contains(&Variable::Height) {
            pile.height
        } else {
            0
        };
        let face = (rules.stacking().flips() && pile.height > 0).then_some(pile.face_down);
        Some((room.min(smaller), height, face))
    }

    /// Whether each disk up to `largest` lands on both piles under the same condition and cost.
    /// `largest` must never rise from one call to the next.
    fn tops_alike(&mut self, piles: [Pile; 2], peg: usize, largest: usize) -> bool {
        let Self {
            rules,
            reads,
            samples,
            differences,
        } = self;
        let reads_pegs = reads.contains(&Variable::From) || reads.contains(&Variable::To);
        let peg = if reads_pegs { peg } else { 0 };
        let sources = (0..3)
            .filter(|&from| from != peg)
            .take(if reads_pegs { 2 } else { 1 });
        let faces = [false, true]
            .into_iter()
            .take(1 + usize::from(reads.contains(&Variable::FaceUp)));
        let differs = |&disk: &usize| {
            iproduct!(sources.clone(), faces.clone()).any(|(from, face_down)| {
                let step = Move::new(disk, Peg::at(from), Peg::at(peg));
                let [a, b] =
                    piles.map(|pile| rules.evaluate(&rules.values(step, face_down, pile), 1).ok());
                a != b
            })
        };
        let first = || {
            samples
                .iter()
                .copied()
                .take_while(|&disk| disk <= largest)
                .find(differs)
                .unwrap_or(usize::MAX)
        };
        samples.is_empty() || *differences.entry((peg, piles)).or_insert_with(first) > largest
    }

    /// For each disk of one size, the lowest that the rule and the goal cannot tell it from.
    pub fn twins(&mut self, disks: RangeInclusive<usize>) -> Result<Vec<usize>, Limit> {
        let (rules, largest, mut firsts) = (self.rules, *disks.end(), Vec::new());
        // Tops are compared at one height only, which says nothing about the others.
        if self.reads.contains(&Variable::Disk)
            || self.reads.contains(&Variable::Top) && self.reads.contains(&Variable::Height)
        {
            return Ok(disks.collect());
        }
        // The graph of a rule that reads the state is only a bound, and may differ between twins.
        let graph = |disk| {
            if rules.reads_state {
                rules.rules.graph_for(disk, rules.disks)
            } else {
                rules.graph(disk)
            }
        };
        let twin = |disk: usize| {
            let is_twin = |&other: &usize| {
                let tops =
                    |face_down| [other, disk].map(|top| Pile::default().with(top, face_down));
                rules.colour(other) == rules.colour(disk)
                    && graph(other) == graph(disk)
                    && iproduct!([false, true], 0..3)
                        .all(|(face_down, peg)| self.tops_alike(tops(face_down), peg, largest))
            };
            let twin = firsts.iter().copied().find(is_twin).unwrap_or_else(|| {
                firsts.push(disk);
                disk
            });
            // Each sort of disk at least doubles the arrangements.
            expect_within(1 << firsts.len(), ARRANGEMENTS).map(|()| twin)
        };
        disks.map(twin).collect()
    }
}
