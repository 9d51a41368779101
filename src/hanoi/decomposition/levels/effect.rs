//! What a route does to each disk, found without making its moves.
//!
//! A route does not know which twin lies where. So it acts on *places*: the disks in the order of
//! their levels, then of their pegs, then from the bottom up. Its effect is a permutation of those,
//! and is composed from the effects of its steps.

use std::num::Wrapping;
use std::ops::AddAssign;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::level::split;
use super::solution_graph::{Cursor, Measure, SolutionGraph, Step};
use crate::hanoi::decomposition::count::expect_few_digits;
use crate::hanoi::puzzle::State;
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;
use crate::search::reduce;

/// The disk that ends in one place.
#[derive(Clone)]
struct Arrival<N> {
    /// The place in which it began.
    source: u32,
    /// Its peg, unless no disk of its level has moved.
    peg: Option<u8>,
    moves: N,
}

/// An arrival for each place, up to the largest level that takes part.
type Effect<N> = Vec<Arrival<N>>;

trait Tally: Clone + Zero + One + for<'a> AddAssign<&'a Self> {}

impl Tally for BigUint {}
impl Tally for Wrapping<u8> {}

impl SolutionGraph {
    /// The state after as many moves as fit in `amount`.
    pub fn state_after(
        &self,
        amount: &BigUint,
        measure: Measure,
        budget: &Budget,
    ) -> Result<State, Limit> {
        self.state_at(&self.seek(amount, measure, budget)?, budget)
    }

    pub(super) fn state_at(&self, cursors: &[Cursor], budget: &Budget) -> Result<State, Limit> {
        // A face depends only on whether the disk has moved an odd number of times.
        let effect = self.effect::<Wrapping<u8>>(cursors, |_| {}, budget)?;
        let (places, mut stacks) = (self.places(), vec![Vec::new(); 3]);
        for disks in self.sizes.iter().rev() {
            for arrival in &effect[disks.start() - 1..*disks.end()] {
                let (disk, peg, face_down) = places[arrival.source as usize];
                let has_turned = self.flips && arrival.moves.0 % 2 == 1;
                stacks[arrival.peg.map_or(peg, usize::from)].push((disk, face_down != has_turned));
            }
        }
        Ok(State::from_faced_stacks(&stacks).expect("an effect is a permutation"))
    }

    /// How often each disk moves, smallest first.
    pub fn per_disk(
        &self,
        modulus: Option<&BigUint>,
        budget: &Budget,
    ) -> Result<Vec<BigUint>, Limit> {
        let mut counts = self.per_level(modulus, budget)?;
        if self.has_twins() {
            let whole = [Cursor {
                route: 0,
                done: self.levels[self.levels.len() - 1].steps(0).len(),
            }];
            let effect = self.effect(
                &whole,
                |moves: &mut BigUint| *moves = reduce(std::mem::take(moves), modulus),
                budget,
            )?;
            let places = self.places();
            counts = vec![BigUint::ZERO; places.len()];
            for arrival in effect {
                counts[places[arrival.source as usize].0 - 1] = arrival.moves;
            }
        }
        Ok(counts)
    }

    /// Whether some level has several disks.
    pub(super) fn has_twins(&self) -> bool {
        self.sizes.iter().any(|disks| disks.start() < disks.end())
    }

    /// The moves of each level's disks together, from how often each route is taken.
    fn per_level(&self, modulus: Option<&BigUint>, budget: &Budget) -> Result<Vec<BigUint>, Limit> {
        let (mut repeats, mut counts, mut bits) = (vec![BigUint::one()], Vec::new(), 0);
        for (index, level) in self.levels.iter().enumerate().rev() {
            budget.check(Progress::step(counts.len(), self.levels.len()).using(bits / 8))?;
            let routes_below = index
                .checked_sub(1)
                .map_or(0, |below| self.levels[below].len());
            let (mut below, mut moves) = (vec![BigUint::ZERO; routes_below], BigUint::ZERO);
            for (route, times) in repeats
                .into_iter()
                .map(|times| reduce(times, modulus))
                .enumerate()
            {
                for &step in level.steps(route) {
                    match step {
                        Step::Smaller(route) => below[route as usize] += &times,
                        Step::Move { .. } => moves += &times,
                    }
                }
            }
            let moves = reduce(moves, modulus);
            bits += moves.bits() * self.sizes[index].clone().count() as u64;
            expect_few_digits(bits)?;
            counts.push(moves);
            repeats = below;
        }
        counts.reverse();
        Ok(counts)
    }

    /// The start's disk in each place, with its peg and its face.
    fn places(&self) -> Vec<(usize, usize, bool)> {
        let stacks = split(&self.start, &self.sizes)
            .into_iter()
            .flat_map(|level| level.into_iter().enumerate());
        stacks
            .flat_map(|(peg, stack)| {
                stack
                    .into_iter()
                    .map(move |(disk, face_down)| (disk, peg, face_down))
            })
            .collect()
    }

    /// The effect of all that is done up to the cursors. `shorten` may reduce a count.
    fn effect<N: Tally>(
        &self,
        cursors: &[Cursor],
        shorten: impl Fn(&mut N),
        budget: &Budget,
    ) -> Result<Effect<N>, Limit> {
        let cursor = |index: usize| cursors.get(self.levels.len() - 1 - index);
        // Whole routes are needed only below the largest level that has done a step.
        let busy =
            (0..self.levels.len()).rfind(|&index| cursor(index).is_some_and(|own| own.done > 0));
        let (mut below, mut partial) = (Vec::new(), Vec::new());
        for (index, level) in self
            .levels
            .iter()
            .enumerate()
            .take(busy.map_or(0, |busy| busy + 1))
        {
            budget.check(Progress::step(index, self.levels.len()))?;
            if let Some(&Cursor { route, done }) = cursor(index) {
                let mut effect = self.of_steps(index, route, done, &below);
                follow(&mut effect, &partial);
                partial = effect;
            }
            let whole = |route| self.of_steps(index, route, level.steps(route).len(), &below);
            below = (0..level.len()).map(whole).collect();
            below
                .iter_mut()
                .flatten()
                .chain(&mut partial)
                .for_each(|arrival| shorten(&mut arrival.moves));
        }
        let disks = self.sizes.last().map_or(0, |disks| *disks.end());
        partial.extend((partial.len()..disks).map(unmoved));
        Ok(partial)
    }

    /// The effect of a route's first steps, given those of the routes `below`.
    fn of_steps<N: Tally>(
        &self,
        index: usize,
        route: usize,
        steps: usize,
        below: &[Effect<N>],
    ) -> Effect<N> {
        let (level, smaller) = (&self.levels[index], self.sizes[index].start() - 1);
        let mut places = (0..).map(unmoved::<N>);
        let mut effect: Effect<N> = places.by_ref().take(smaller).collect();
        let mut stacks = level
            .heights(route)
            .map(|height| places.by_ref().take(height as usize).collect::<Vec<_>>());
        for &step in &level.steps(route)[..steps] {
            match step {
                Step::Smaller(route) => follow(&mut effect, &below[route as usize]),
                Step::Move { from, to, .. } => {
                    let mut disk = stacks[usize::from(from)].pop().expect("the move is legal");
                    disk.moves += &N::one();
                    stacks[usize::from(to)].push(disk);
                }
            }
        }
        for (peg, stack) in (0..).zip(stacks) {
            effect.extend(stack.into_iter().map(|arrival| Arrival {
                peg: Some(peg),
                ..arrival
            }));
        }
        effect
    }
}

fn unmoved<N: Zero>(place: usize) -> Arrival<N> {
    Arrival {
        source: place as u32,
        peg: None,
        moves: N::zero(),
    }
}

/// Follows an effect by the `next`, which may be on fewer levels.
fn follow<N: Tally>(effect: &mut Effect<N>, next: &Effect<N>) {
    let arrive = |arrival: &Arrival<N>| {
        let mut before = std::mem::replace(&mut effect[arrival.source as usize], unmoved(0));
        before.moves += &arrival.moves;
        Arrival {
            peg: arrival.peg.or(before.peg),
            ..before
        }
    };
    let both: Vec<_> = next.iter().map(arrive).collect();
    effect.splice(..both.len(), both);
}
