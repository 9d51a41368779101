//! Which piles and which disks a rule cannot tell apart.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::{ARRANGEMENTS, expect_within};
use crate::hanoi::puzzle::expression::Variable;
use crate::hanoi::puzzle::{CompiledRules, Move, Peg, Pile};
use crate::search::outcome::Limit;

pub struct Equivalence<'a> {
    pub rules: &'a CompiledRules,
    /// The names that a move's condition and cost read, if they depend on the state.
    reads: Vec<Variable>,
    /// In rising order, the first of each sort of disk that those names tell apart.
    samples: Vec<usize>,
    /// For a peg and two piles, the lowest disk that they were found to treat differently.
    differences: FxHashMap<(usize, [Pile; 2]), usize>,
}

impl<'a> Equivalence<'a> {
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

    /// What the `smaller` disks can observe of a pile, apart from its top disk: the room on it, its
    /// height if the rule reads that, and its face. `None` if it is past the peg's capacity.
    pub fn shape(
        &self,
        pile: Pile,
        peg: usize,
        smaller: usize,
    ) -> Option<(usize, u32, Option<bool>)> {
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
    pub fn tops_alike(&mut self, piles: [Pile; 2], peg: usize, largest: usize) -> bool {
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
