//! Drawing one puzzle: take two states far enough apart, then bring them as close as was asked.

use num_bigint::BigUint;
use num_traits::CheckedSub;

use super::Generator;
use super::rng::SeededRng;
use super::shorten::Pair;
use super::states::{before, random_walk, scatter_again};
use crate::hanoi::puzzle::{Arrangement, Move, Peg, PegGraph, Puzzle, Stacking, State, Which};
use crate::hanoi::solve::MeteredSolver;
use crate::search::Side;
use crate::search::outcome::Limit;

/// Tries with wholly random states, where no distance is asked for, before nearer ones are tried.
const UNIFORM_TRIES: usize = 32;
/// Where each distance takes a search, it lies at most this many moves above the range's start.
const MAX_SEARCHED_SPREAD: u32 = 32;
/// A search in which a large disk moves is slow among many disks, so it must be this short.
const MAX_SEARCHED_PIVOT: u32 = 16;

pub(super) struct Draw<'a> {
    pub request: &'a Generator,
    /// Some puzzle with the request's rules and disks.
    pub prototype: Puzzle,
    pub rng: SeededRng,
    pub metered: MeteredSolver<'a>,
    /// How many of the smallest disks are scattered again, where that is found by trial.
    pub level: usize,
}

impl Draw<'_> {
    /// Tries once. `turn` counts the tries so far.
    pub fn attempt(&mut self, turn: usize) -> Result<Option<Pair>, Limit> {
        let is_uniform =
            self.request.most.is_none() && (turn < UNIFORM_TRIES || self.rng.one_in(2));
        let pair = if is_uniform {
            self.anywhere(turn)?
        } else {
            self.nearby(turn)?
        };
        match pair {
            Some(pair) if self.accepts(&pair)? => Ok(Some(pair)),
            _ => Ok(None),
        }
    }

    pub fn pair(&mut self, ends: [State; 2]) -> Result<Option<Pair>, Limit> {
        Pair::new(&self.prototype, ends, &mut self.metered)
    }

    pub fn accepts(&mut self, pair: &Pair) -> Result<bool, Limit> {
        let (request, puzzle) = (self.request, &pair.puzzle);
        let moves = |disk| puzzle.start().peg_of(disk) != puzzle.goal().peg_of(disk);
        let fits = request.allows(&pair.cost) && request.moving.is_none_or(moves);
        let ends = || [puzzle.start(), puzzle.goal()].map(State::clone);
        let is_new = request.taken.is_empty() || !request.taken.contains(&ends());
        Ok(fits && is_new && (!request.detour || self.is_detour(pair)?))
    }

    /// Whether the goal can be reached with one move of the largest disk, but only at a higher cost.
    fn is_detour(&mut self, Pair { puzzle, cost }: &Pair) -> Result<bool, Limit> {
        let disk = puzzle.disks();
        let (from, to) = (puzzle.start().peg_of(disk), puzzle.goal().peg_of(disk));
        let with_only_direct_move = || {
            let step = puzzle.graph(disk).cost(from, to)?;
            let only = PegGraph::from_arcs(puzzle.pegs(), [(from, to, step)]).ok()?;
            let rules = puzzle.rules().clone().with_disk_rule(Which::Largest, only);
            Puzzle::new(rules.ok()?, puzzle.start().clone(), puzzle.goal().clone()).ok()
        };
        let Some(direct) = with_only_direct_move() else {
            return Ok(false);
        };
        let once = self.metered.least_cost(&direct)?;
        Ok(once.is_some_and(|once| once > *cost))
    }

    /// The given end, or else a random state.
    fn end(&mut self, end: usize, may_form_tower: bool) -> Option<State> {
        let (prototype, rng) = (&self.prototype, &mut self.rng);
        let (state, disks) = (prototype.start(), prototype.disks());
        let random = || scatter_again(prototype, state, disks, may_form_tower, rng);
        self.request.ends[end].clone().or_else(random)
    }

    fn anywhere(&mut self, turn: usize) -> Result<Option<Pair>, Limit> {
        match [0, 1].map(|end| self.end(end, turn >= UNIFORM_TRIES)) {
            [Some(start), Some(goal)] => self.pair([start, goal]),
            _ => Ok(None),
        }
    }

    /// Draws both ends near a pivot, and shortens the way between them so that the pivot stays on it.
    fn nearby(&mut self, turn: usize) -> Result<Option<Pair>, Limit> {
        let (request, disks) = (self.request, self.prototype.disks());
        let Some((pivot, pivot_disk)) = self.pivot() else {
            return Ok(None);
        };
        let least = &request.least;
        let most = request.most.as_ref().unwrap_or(least);
        let is_searched = !self.prototype.is_decomposable();
        let level = match most.bits() as usize + 2 {
            _ if is_searched && !request.detour => self.level,
            _ if is_searched => disks,
            // On three pegs, moving m disks takes about 2^m moves or more.
            enough if turn.is_multiple_of(2) => enough,
            enough => 1 + self.rng.below(enough),
        };
        // Scattering the pivot's own disk would undo the pivot. One try in four does so, since the
        // farthest pairs are found no other way.
        let level = match pivot_disk {
            Some(disk) if request.detour || turn % 4 != 2 => level.min(disk - 1),
            _ => level,
        };
        let start = self.near(&pivot[0], Side::Backward, level, turn)?;
        let goal = self.near(&pivot[1], Side::Forward, level, turn)?;
        let Some(ends) = start.zip(goal) else {
            return Ok(None);
        };
        let Some(pair) = self.pair(ends.into())? else {
            return Ok(None);
        };
        let highest = if is_searched {
            most.min(&(least + MAX_SEARCHED_SPREAD)).clone()
        } else {
            most.min(&pair.cost).max(least).clone()
        };
        let aim = self.rng.between(least, &highest);
        let Some(excess) = pair.cost.checked_sub(&aim) else {
            // No search reaches so far, and the decomposition takes many disks as easily as few.
            self.level += if least.bits() > 32 {
                self.level.min(disks)
            } else {
                1
            };
            return Ok((level >= disks).then_some(pair));
        };
        if request.most.is_none() || is_searched && pair.cost <= *most {
            return Ok(Some(pair));
        }
        let front = match &request.ends {
            [Some(_), _] => BigUint::ZERO,
            [_, Some(_)] => excess.clone(),
            _ => self.share_of_start(&pair, pivot, &excess)?,
        };
        let Some(pair) = pair.shorten(Side::Forward, &front, &mut self.metered)? else {
            return Ok(None);
        };
        match (&request.ends[1], pair.cost.checked_sub(&aim)) {
            (None, Some(back)) => pair.shorten(Side::Backward, &back, &mut self.metered),
            _ => Ok(Some(pair)),
        }
    }

    /// Two states that the ends are drawn near, and the disk in which they differ, if any.
    fn pivot(&mut self) -> Option<([State; 2], Option<usize>)> {
        let (request, prototype, rng) = (self.request, &self.prototype, &mut self.rng);
        if let Some(given) = request.ends.iter().flatten().next() {
            return Some(([given.clone(), given.clone()], None));
        }
        let is_short = request
            .most
            .as_ref()
            .is_some_and(|most| *most <= MAX_SEARCHED_PIVOT.into());
        let is_affordable = prototype.is_decomposable() || is_short && !request.detour;
        let disk = match rng.below(4) {
            _ if !is_affordable || prototype.disks() == 0 => None,
            _ if request.detour => Some(prototype.disks()),
            0 => Some(prototype.disks()),
            1 | 2 => Some(1 + rng.below(prototype.disks())),
            _ => None,
        };
        let Some(disk) = request.moving.or(disk) else {
            return self
                .end(0, false)
                .map(|state| ([state.clone(), state], None));
        };
        let (from, to, _) = rng.pick(prototype.graph(disk).arcs())?;
        let step = Move::new(disk, from, to);
        let ends = if request.detour {
            // The direct move costs most while the smaller disks are in its way at both ends.
            [
                before(prototype, step, &[to], rng)?,
                before(prototype, step.reversed(), &[from], rng)?,
            ]
        } else {
            let others: Vec<Peg> = Peg::all(prototype.pegs())
                .filter(|p| ![from, to].contains(p))
                .collect();
            let first = before(prototype, step, &others, rng)?;
            let mut second = first.clone();
            second.apply(step, prototype);
            [first, second]
        };
        prototype.compiled().admit(&ends[1]).ok()?;
        Some((ends, Some(disk)))
    }

    /// A start (`Backward`) or a goal near `state`: the given one, or one scattered or walked to.
    fn near(
        &mut self,
        state: &State,
        way: Side,
        level: usize,
        turn: usize,
    ) -> Result<Option<State>, Limit> {
        if let Some(given) = &self.request.ends[usize::from(way == Side::Forward)] {
            return Ok(Some(given.clone()));
        }
        let (prototype, rng) = (&self.prototype, &mut self.rng);
        let rules = prototype.rules();
        // Where the smallest disks may lie anywhere in a stack, scattering them again goes too far.
        let is_local = rules.stacking() != Stacking::Any || level >= prototype.disks();
        // A walk finds what one-way rules and full pegs leave in reach.
        if is_local && (turn < UNIFORM_TRIES || rng.below(4) > 0) {
            let (disks, may_form_tower) = (level.min(prototype.disks()), turn >= 4);
            return Ok(scatter_again(prototype, state, disks, may_form_tower, rng));
        }
        // Where sizes matter, a random walk needs about k² steps to get k moves away.
        let longest = match rules.stacking() {
            Stacking::Any => level.min(1024),
            _ => level.min(32).pow(2),
        };
        let steps = rng.below(2 + longest);
        self.metered.spend(prototype, 4 * steps as u64)?;
        Ok(Some(random_walk(prototype, state.clone(), way, steps, rng)))
    }

    /// How much of the `excess` to cut at the start: if possible, so that neither cut passes the pivot.
    fn share_of_start(
        &mut self,
        pair: &Pair,
        pivot: [State; 2],
        excess: &BigUint,
    ) -> Result<BigUint, Limit> {
        let [first, second] = pivot;
        let head = self.pair([pair.puzzle.start().clone(), first])?;
        let tail = self.pair([second, pair.puzzle.goal().clone()])?;
        let [head, tail] = [head, tail].map(|part| part.map(|part| part.cost).unwrap_or_default());
        let least = excess.checked_sub(&tail).unwrap_or_default();
        Ok(self.rng.between(&least, excess.min(&head).max(&least)))
    }
}
