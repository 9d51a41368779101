//! The disks of one size: their arrangements, and the goals that each meets.
//!
//! Disks that the rule cannot tell apart are *twins*. They all go by the lowest of their numbers, so
//! m twins have about m² / 2 arrangements, and not m! times as many.

use std::ops::RangeInclusive;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{ARRANGEMENTS, expect_within};
use crate::hanoi::puzzle::{Goal, Key, Peg, Pile, Puzzle};
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;

/// The disks of one level on each peg, from the bottom, each with whether it lies face down.
pub type Stacks = [Vec<(usize, bool)>; 3];

/// A bit for each of the puzzle's goals.
pub type GoalSet = u128;

/// A set that numbers its items in the order in which they came.
pub type Numbered<T> = IndexSet<T, FxBuildHasher>;

/// The number of the stack without disks.
pub const EMPTY: u32 = 0;

/// Each move between two of three pegs.
pub const ARCS: [(usize, usize); 6] = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];

pub struct Level {
    pub disks: RangeInclusive<usize>,
    /// For each disk, its lowest twin.
    twins: Vec<usize>,
    /// Each stack as the one below its top disk, that disk, and its face.
    stacks: Numbered<(u32, usize, bool)>,
    piles: Vec<Pile>,
    /// A stack for each peg. The first is the start's, and the others are all that it may lead to.
    pub arrangements: Numbered<[u32; 3]>,
    /// For each arrangement, the one that each of the [`ARCS`] leads to.
    pub moves: Vec<[Option<u32>; 6]>,
    /// For each stack and peg, the goals that allow it there.
    goals: Vec<[GoalSet; 3]>,
}

/// The disks of each size, smallest first.
pub fn sizes(puzzle: &Puzzle) -> Vec<RangeInclusive<usize>> {
    let by_size = (1..=puzzle.disks())
        .dedup_by_with_count(|&a, &b| puzzle.compiled().size(a) == puzzle.compiled().size(b));
    by_size
        .map(|(count, first)| first..=first + count - 1)
        .collect()
}

/// A state, level by level.
pub fn split(state: &impl Key, sizes: &[RangeInclusive<usize>]) -> Vec<Stacks> {
    let mut levels = vec![Stacks::default(); sizes.len()];
    for (disk, peg, face_down) in state.disks_upward() {
        levels[sizes.partition_point(|size| *size.end() < disk)][peg.index()]
            .push((disk, face_down));
    }
    levels
}

impl Level {
    /// `goals` has this level's part of each goal's example.
    pub fn new(
        puzzle: &Puzzle,
        (disks, twins): (RangeInclusive<usize>, Vec<usize>),
        start: &Stacks,
        goals: &[Stacks],
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut level = Self {
            disks,
            twins,
            stacks: Numbered::from_iter([(EMPTY, 0, false)]),
            piles: vec![Pile::default()],
            arrangements: Numbered::default(),
            moves: Vec::new(),
            goals: Vec::new(),
        };
        let start = start.each_ref().map(|stack| {
            stack
                .iter()
                .fold(EMPTY, |below, &disk| level.push(below, disk))
        });
        level.arrangements.insert(start);
        while let Some(&before) = level.arrangements.get_index(level.moves.len()) {
            let moves = ARCS.map(|arc| level.after(puzzle, before, arc));
            level.moves.push(moves);
            expect_within(level.arrangements.len(), ARRANGEMENTS)?;
            if level.moves.len().is_multiple_of(1 << 12) {
                budget.check(Progress::default().using(level.bytes()))?;
            }
        }
        level.goals = (0..level.stacks.len() as u32)
            .map(|stack| level.goals_for(puzzle, stack, goals))
            .collect();
        Ok(level)
    }

    /// The stack with one more disk.
    fn push(&mut self, below: u32, (disk, face_down): (usize, bool)) -> u32 {
        let twin = self.twins[disk - self.disks.start()];
        let (stack, is_new) = self.stacks.insert_full((below, twin, face_down));
        if is_new {
            self.piles
                .push(self.piles[below as usize].with(twin, face_down));
        }
        stack as u32
    }

    /// The arrangement after a move, unless this level alone rules the move out.
    fn after(
        &mut self,
        puzzle: &Puzzle,
        mut stacks: [u32; 3],
        (from, to): (usize, usize),
    ) -> Option<u32> {
        let (rules, source, target) = (
            puzzle.compiled(),
            self.pile(stacks[from]),
            self.pile(stacks[to]),
        );
        let (rest, disk, face_down) = self.stacks[stacks[from] as usize];
        if source.height == 0 || !rules.graph(disk).allows(Peg::at(from), Peg::at(to)) {
            return None;
        }
        rules.may_shift(&source, &target, Peg::at(to)).ok()?;
        (stacks[from], stacks[to]) = (
            rest,
            self.push(stacks[to], (disk, face_down != rules.handling.flips)),
        );
        Some(self.arrangements.insert_full(stacks).0 as u32)
    }

    fn goals_for(&self, puzzle: &Puzzle, stack: u32, examples: &[Stacks]) -> [GoalSet; 3] {
        let kind = |disk| puzzle.compiled().kind(disk);
        let allows = |goal: &Goal, example: &Stacks, peg: usize| {
            let wanted = &example[peg];
            if goal.exact().is_none() {
                let fixed = wanted.iter().filter(|own| goal.peg_of(own.0).is_some());
                let (needed, there) = (
                    fixed.counts_by(|own| kind(own.0)),
                    self.top_down(stack).counts_by(|own| kind(own.0)),
                );
                return needed
                    .iter()
                    .all(|(kind, count)| there.get(kind) >= Some(count));
            }
            let ignores_faces = goal.ignores_faces(puzzle.rules());
            let is_alike = |(own, other): ((usize, bool), &(usize, bool))| {
                kind(own.0) == kind(other.0) && (ignores_faces || own.1 == other.1)
            };
            self.pile(stack).height as usize == wanted.len()
                && self.top_down(stack).zip(wanted.iter().rev()).all(is_alike)
        };
        [0, 1, 2].map(|peg| {
            let goals = puzzle.goals().iter().zip(examples).enumerate();
            goals
                .map(|(bit, (goal, example))| GoalSet::from(allows(goal, example, peg)) << bit)
                .sum()
        })
    }

    fn top_down(&self, stack: u32) -> impl Iterator<Item = (usize, bool)> {
        let stacks = std::iter::successors(Some(stack), |&own| Some(self.stacks[own as usize].0));
        stacks.take_while(|&own| own != EMPTY).map(|own| {
            let (_, disk, face_down) = self.stacks[own as usize];
            (disk, face_down)
        })
    }

    pub fn stack_count(&self) -> usize {
        self.stacks.len()
    }

    pub fn pile(&self, stack: u32) -> Pile {
        self.piles[stack as usize]
    }

    /// The goals that this level's disks meet.
    pub fn goals_met(&self, stacks: [u32; 3]) -> GoalSet {
        (0..3).fold(GoalSet::MAX, |met, peg| {
            met & self.goals[stacks[peg] as usize][peg]
        })
    }

    /// The number of an arrangement, if the start may lead to it.
    pub fn find(&self, stacks: &Stacks) -> Option<u32> {
        let push = |below, &(disk, face_down): &(usize, bool)| {
            let twin = self.twins[disk - self.disks.start()];
            Some(self.stacks.get_index_of(&(below, twin, face_down))? as u32)
        };
        let [a, b, c] = stacks
            .each_ref()
            .map(|stack| stack.iter().try_fold(EMPTY, push));
        Some(self.arrangements.get_index_of(&[a?, b?, c?])? as u32)
    }

    pub fn bytes(&self) -> u64 {
        (1000 + 100 * self.arrangements.len() + 130 * self.stacks.len()) as u64
    }
}
