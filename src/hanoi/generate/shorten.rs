//! Moving an end of a puzzle along a cheapest way, to bring the ends closer.
//!
//! The way is found from distances alone, so it is the same whichever solution a solver would list.
//! Only a long way under a richer rule is the decomposition's own.

use num_bigint::BigUint;
use num_traits::Zero;

use super::states::neighbours;
use crate::hanoi::decomposition::{levels, third};
use crate::hanoi::puzzle::{Arrangement, Puzzle, State};
use crate::hanoi::solve::{Engine, MeteredSolver, Solver};
use crate::search::Side;
use crate::search::budget::Budget;
use crate::search::outcome::{Limit, Outcome};

/// The most that a way's moves times the moves to cut may be, for cutting them one at a time.
const MAX_STEPWISE: u32 = 1 << 20;

/// A puzzle with its least cost.
#[derive(Clone)]
pub(super) struct Pair {
    pub puzzle: Puzzle,
    pub cost: BigUint,
}

impl Pair {
    /// The puzzle between two states, if it has a solution.
    pub fn new(
        prototype: &Puzzle,
        [start, goal]: [State; 2],
        metered: &mut MeteredSolver<'_>,
    ) -> Result<Option<Self>, Limit> {
        // A goal that is more than a state was given, and stays.
        let puzzle = match prototype.goals() {
            [only] if only.exact().is_some() => prototype.between(start, goal),
            _ => prototype.starting_at(start),
        };
        Ok(metered
            .least_cost(&puzzle)?
            .map(|cost| Self { puzzle, cost }))
    }

    /// Moves the start forward, or the goal backward, by about `amount`: exactly, at unit costs.
    pub fn shorten(
        self,
        way: Side,
        amount: &BigUint,
        metered: &mut MeteredSolver<'_>,
    ) -> Result<Option<Self>, Limit> {
        if amount.is_zero() {
            return Ok(Some(self));
        }
        if let Some(ends) = self.jump(way, amount, metered.limits())? {
            return Self::new(&self.puzzle, ends, metered);
        }
        if !self.puzzle.is_decomposable() {
            return self.shorten_by_moves(way, amount, metered).map(Some);
        }
        let (start, goal) = (self.puzzle.start().clone(), self.puzzle.goal().clone());
        let ends = match way {
            Side::Forward => [self.state_at(amount.clone(), metered)?, goal],
            Side::Backward => [start, self.state_at(&self.cost - amount, metered)?],
        };
        Self::new(&self.puzzle, ends, metered)
    }

    /// The new ends on the solution of the decomposition for richer rules, where going move by move
    /// would take too long.
    fn jump(
        &self,
        way: Side,
        amount: &BigUint,
        budget: &Budget,
    ) -> Result<Option<[State; 2]>, Limit> {
        let puzzle = &self.puzzle;
        if puzzle.is_decomposable()
            || !levels::applies(puzzle)
            || &self.cost * amount < MAX_STEPWISE.into()
        {
            return Ok(None);
        }
        let solver = Solver::default()
            .algorithm(Engine::Structural)
            .budget(budget.clone());
        let solution = match solver.solve(puzzle).expect("it applies") {
            Outcome::Solved(solution)
                if solution.length().pow(2) * amount >= &self.cost * MAX_STEPWISE =>
            {
                solution
            }
            Outcome::Stopped(stop) if !levels::has_given_up(stop.limit) => return Err(stop.limit),
            _ => return Ok(None),
        };
        let (start, goal) = (puzzle.start().clone(), puzzle.goal().clone());
        Ok(match way {
            Side::Forward => solution
                .state_within(amount, budget)?
                .map(|state| [state, goal]),
            Side::Backward => solution
                .state_within(&(&self.cost - amount), budget)?
                .map(|state| [start, state]),
        })
    }

    /// Shortens move by move, each time to the first neighbour on a cheapest way.
    fn shorten_by_moves(
        mut self,
        way: Side,
        amount: &BigUint,
        metered: &mut MeteredSolver<'_>,
    ) -> Result<Self, Limit> {
        let aim = &self.cost - amount;
        'closer: while self.cost > aim {
            let (start, goal) = (self.puzzle.start(), self.puzzle.goal());
            let end = if way == Side::Forward { start } else { goal };
            for (next, step) in neighbours(&self.puzzle, end, way) {
                let ends = match way {
                    Side::Forward => [next, goal.clone()],
                    Side::Backward => [start.clone(), next],
                };
                if let Some(closer) = Self::new(&self.puzzle, ends, metered)?
                    && &closer.cost + step == self.cost
                    && closer.cost >= aim
                {
                    self = closer;
                    continue 'closer;
                }
            }
            break;
        }
        Ok(self)
    }

    /// The last state that a cheapest way on three pegs reaches within `cost`.
    fn state_at(&self, mut cost: BigUint, metered: &mut MeteredSolver<'_>) -> Result<State, Limit> {
        let mut stretch = self.clone();
        while cost < stretch.cost && !cost.is_zero() {
            let (before, after) = stretch.split(metered)?;
            let passed = &stretch.cost - &after.cost;
            if cost < passed {
                stretch = before;
            } else {
                (stretch, cost) = (after, cost - passed);
            }
        }
        if cost.is_zero() {
            return Ok(stretch.puzzle.start().clone());
        }
        Ok(stretch.puzzle.goal().clone())
    }

    /// What comes before and after the first move of the largest disk that has to move.
    fn split(&self, metered: &mut MeteredSolver<'_>) -> Result<(Self, Self), Limit> {
        let (puzzle, disk) = (&self.puzzle, self.puzzle.unsettled_disks());
        let (start, from) = (puzzle.start(), puzzle.start().peg_of(disk));
        for (_, to, step) in puzzle.graph(disk).arcs().filter(|arc| arc.0 == from) {
            let third = third(from, to);
            let with_disk_on = |peg| {
                let smaller = std::iter::repeat_n(third, disk - 1);
                let larger = start.word().skip(disk);
                State::from_word(smaller.chain([peg]).chain(larger).collect())
            };
            let before = Self::new(puzzle, [start.clone(), with_disk_on(from)], metered)?;
            let after = Self::new(puzzle, [with_disk_on(to), puzzle.goal().clone()], metered)?;
            if let Some((before, after)) = before.zip(after)
                && &before.cost + step + &after.cost == self.cost
            {
                return Ok((before, after));
            }
        }
        unreachable!("a cheapest way moves the disk to one of the other two pegs")
    }
}
