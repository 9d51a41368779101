//! Finding the first wasted move, without keeping every move.
//!
//! The cost so far plus the least remaining cost never decreases. So one distance checks a whole
//! stretch of moves, and binary search finds the first wasted move in a stretch that fails.

use num_bigint::BigUint;

use crate::hanoi::puzzle::{Board, MAX_PEGS, Move, Peg, Puzzle};
use crate::hanoi::solve::{MeteredSolver, Solver};
use crate::search::outcome::Limit;

/// The most moves that are kept, at a byte each.
const STRETCH: usize = 1 << 22;

/// The moves since the last point that is known to lie on a cheapest way.
#[derive(Clone, Debug)]
pub(super) struct WasteFinder<'a> {
    puzzle: &'a Puzzle,
    cleared: Snapshot<'a>,
    /// Each move's two pegs.
    stretch: Vec<u8>,
    room: usize,
    /// Whether moves came after a full stretch that could not be cleared.
    is_cut: bool,
}

#[derive(Clone, Debug)]
struct Snapshot<'a> {
    board: Board<'a>,
    moves: u64,
    cost: u128,
}

impl Snapshot<'_> {
    fn after(&self, stretch: &[u8]) -> Self {
        let mut point = self.clone();
        for pegs in stretch.iter().map(|&pegs| usize::from(pegs)) {
            let (from, to) = (Peg::at(pegs / MAX_PEGS), Peg::at(pegs % MAX_PEGS));
            let step = point.board.top_move(from, to);
            let cost = step.and_then(|step| point.board.play(step));
            point.cost += u128::from(cost.expect("only legal moves are kept"));
        }
        point.moves += stretch.len() as u64;
        point
    }
}

impl<'a> WasteFinder<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            cleared: Snapshot {
                board: Board::new(puzzle),
                moves: 0,
                cost: 0,
            },
            stretch: Vec::new(),
            room: STRETCH,
            is_cut: false,
        }
    }

    /// Follows a legal move.
    #[inline]
    pub fn push(&mut self, step: Move, solver: &Solver) {
        if self.stretch.len() == self.room && !self.is_cut {
            self.is_cut = !self.clear_stretch(solver);
        }
        if !self.is_cut {
            let pegs = step.from.index() * MAX_PEGS + step.to.index();
            self.stretch.push(pegs as u8);
        }
    }

    /// Drops the stretch if it is quickly proved to waste nothing, and says whether it was.
    #[cold]
    fn clear_stretch(&mut self, solver: &Solver) -> bool {
        let mut metered = MeteredSolver::brief(solver);
        let end = self.cleared.after(&self.stretch);
        let is_clear = matches!(metered.least_cost(self.puzzle), Ok(Some(least))
            if self.is_on_course(&end, &least, &mut metered) == Ok(true));
        if is_clear {
            self.cleared = end;
            self.stretch.clear();
        }
        is_clear
    }

    fn is_on_course(
        &self,
        point: &Snapshot<'_>,
        least: &BigUint,
        metered: &mut MeteredSolver<'_>,
    ) -> Result<bool, Limit> {
        if BigUint::from(point.cost) > *least {
            return Ok(false);
        }
        let rest = metered.least_cost(&self.puzzle.starting_at(point.board.state()))?;
        Ok(rest.is_some_and(|rest| rest + point.cost == *least))
    }

    /// The first move after which the puzzle's `least` cost can no longer be met.
    pub fn first_wasted(
        &self,
        least: &BigUint,
        metered: &mut MeteredSolver<'_>,
    ) -> Result<Option<u64>, Limit> {
        let (mut good, mut open) = (self.cleared.clone(), self.stretch.as_slice());
        let mut wasted = None;
        while !open.is_empty() {
            let half = open.len().div_ceil(2);
            let point = good.after(&open[..half]);
            if self.is_on_course(&point, least, metered)? {
                (good, open) = (point, &open[half..]);
            } else {
                (wasted, open) = (Some(point.moves), &open[..half - 1]);
            }
        }
        match wasted {
            None if self.is_cut => Err(Limit::Size {
                most: self.room as u64,
                what: "moves kept for finding the first wasted one",
            }),
            _ => Ok(wasted),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hanoi::puzzle::{NamedRule, Rules};
    use crate::hanoi::solve::solve;

    #[test]
    fn finds_a_step_back_in_any_stretch() {
        let puzzle = Puzzle::towers(Rules::named(NamedRule::Linear, 3).unwrap(), 3).unwrap();
        let (solver, solution) = (Solver::default(), solve(&puzzle).into_result().unwrap());
        let best: Vec<Move> = solution.moves().collect();
        for good in 1..=best.len() {
            let mut waste = WasteFinder::new(&puzzle);
            waste.room = 4;
            let back = [best[good - 1].reversed()];
            for &step in best[..good].iter().chain(&back).chain(&best[good - 1..]) {
                waste.push(step, &solver);
                assert!(waste.stretch.len() <= 4);
            }
            let wasted = waste.first_wasted(solution.cost(), &mut MeteredSolver::brief(&solver));
            assert_eq!(wasted, Ok(Some(good as u64 + 1)));
        }
    }
}
