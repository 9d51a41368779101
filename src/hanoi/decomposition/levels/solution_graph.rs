//! A solution as routes within routes: the solution graph of an AND/OR graph. It can be entered at any move.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::Zero;

use super::level::{Numbered, sizes};
use super::task::Way;
use crate::hanoi::puzzle::{Puzzle, State};
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;

/// One step of a route.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// The route with this number, one level down.
    Smaller(u32),
    Move {
        from: u8,
        to: u8,
        cost: u32,
    },
}

/// The steps of each of one level's routes.
#[derive(Clone, Debug, Default)]
pub struct LevelRoutes {
    steps: Vec<Step>,
    /// Where each route's steps end, and how many of the level's disks it begins with on each peg.
    routes: Vec<(usize, [u32; 3])>,
}

impl LevelRoutes {
    pub fn add<'a>(
        &mut self,
        heights: [u32; 3],
        last_first: impl Iterator<Item = (&'a Way, Option<Step>)>,
    ) {
        let first = self.steps.len();
        for (way, step) in last_first {
            self.steps.extend(step);
            self.steps
                .extend((!way.cost.is_zero()).then_some(Step::Smaller(way.number)));
        }
        self.steps[first..].reverse();
        self.routes.push((self.steps.len(), heights));
    }

    pub fn len(&self) -> usize {
        self.routes.len()
    }

    pub fn steps(&self, route: usize) -> &[Step] {
        let first = route
            .checked_sub(1)
            .map_or(0, |before| self.routes[before].0);
        &self.steps[first..self.routes[route].0]
    }

    pub fn heights(&self, route: usize) -> [u32; 3] {
        self.routes[route].1
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.steps) + size_of_val(&*self.routes)) as u64 * 3 / 2
    }
}

/// The routes that a solution uses, from the smallest disks up. The last level has only the solution.
#[derive(Clone, Debug)]
pub(crate) struct SolutionGraph {
    pub(super) sizes: Vec<RangeInclusive<usize>>,
    pub(super) levels: Vec<LevelRoutes>,
    pub(super) start: State,
    pub(super) flips: bool,
}

/// What a place in a solution is measured in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Moves,
    Cost,
}

/// A route that is under way, and how many of its steps are done.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub route: usize,
    pub done: usize,
}

impl SolutionGraph {
    /// Keeps what the largest level's route `root` needs.
    pub(super) fn new(puzzle: &Puzzle, mut levels: Vec<LevelRoutes>, root: u32) -> Self {
        let mut used = Numbered::from_iter([root]);
        for level in levels.iter_mut().rev() {
            let (mut kept, mut below) = (LevelRoutes::default(), Numbered::default());
            for &route in &used {
                kept.steps
                    .extend(level.steps(route as usize).iter().map(|&step| match step {
                        Step::Smaller(route) => Step::Smaller(below.insert_full(route).0 as u32),
                        Step::Move { .. } => step,
                    }));
                kept.routes
                    .push((kept.steps.len(), level.heights(route as usize)));
            }
            (*level, used) = (kept, below);
        }
        Self {
            sizes: sizes(puzzle),
            levels,
            start: puzzle.start().clone(),
            flips: puzzle.compiled().handling.flips,
        }
    }

    /// The routes that are under way after as many moves as fit in `amount`, from the largest level
    /// down. Each but the last is in the middle of its next step.
    pub(super) fn seek(
        &self,
        amount: &BigUint,
        measure: Measure,
        budget: &Budget,
    ) -> Result<Vec<Cursor>, Limit> {
        let weights = self.weights(amount, measure, budget)?;
        let (mut left, mut route, mut cursors) = (amount.clone(), 0, Vec::new());
        for (index, level) in self.levels.iter().enumerate().rev() {
            let steps = level.steps(route);
            let fits = |&&step: &&Step| {
                let weight =
                    weight(step, measure, &weights[index]).filter(|weight| *weight <= left);
                weight.map(|weight| left -= weight).is_some()
            };
            let done = steps.iter().take_while(fits).count();
            cursors.push(Cursor { route, done });
            match steps.get(done) {
                Some(&Step::Smaller(inner)) => route = inner as usize,
                _ => break,
            }
        }
        Ok(cursors)
    }

    /// For each level, the weight of each route of the level below, unless that is over `most`.
    fn weights(
        &self,
        most: &BigUint,
        measure: Measure,
        budget: &Budget,
    ) -> Result<Vec<Vec<Option<BigUint>>>, Limit> {
        let (mut rows, mut bytes) = (vec![Vec::new()], 0);
        for (index, level) in self.levels.iter().enumerate() {
            budget.check(Progress::step(index, self.levels.len()).using(bytes))?;
            let of_route = |route| {
                let sum: Option<BigUint> = level
                    .steps(route)
                    .iter()
                    .map(|&step| weight(step, measure, &rows[index]))
                    .sum();
                sum.filter(|sum| sum <= most)
            };
            let row: Vec<_> = (0..level.len()).map(of_route).collect();
            bytes += row
                .iter()
                .flatten()
                .map(|weight| 40 + weight.bits() / 8)
                .sum::<u64>();
            rows.push(row);
        }
        Ok(rows)
    }
}

fn weight(step: Step, measure: Measure, below: &[Option<BigUint>]) -> Option<BigUint> {
    match step {
        Step::Smaller(route) => below[route as usize].clone(),
        Step::Move { cost, .. } if measure == Measure::Cost => Some(cost.into()),
        Step::Move { .. } => Some(1u8.into()),
    }
}
