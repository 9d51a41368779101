//! Listing states: every legal one, whether the start can reach it or not, and every goal.

use itertools::Itertools;

use super::{Goal, Peg, Puzzle, PuzzleSpace, State};
use crate::graph::StateGraph;
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;

/// Only capacities could keep the states of more disks few.
const MAX_LISTED_DISKS: usize = 64;
/// The most goal states, and the most disks in them all. They are listed before any limit is
/// looked at.
const MAX_GOALS: u64 = 1 << 16;
const MAX_GOAL_DISKS: u64 = 1 << 24;

impl<'a> StateGraph<'a, PuzzleSpace<'a>> {
    /// The most states in the graph of a whole puzzle.
    pub const MAX_STATES: usize = 1 << 20;

    /// Stores every legal state of a Hanoi puzzle, whether its start can reach it or not.
    ///
    /// # Errors
    /// If that would pass a limit, or [`MAX_STATES`](Self::MAX_STATES).
    pub fn whole(space: &'a PuzzleSpace<'a>, budget: &Budget) -> Result<Self, Limit> {
        Self::whole_within(space, Self::MAX_STATES, "states in a whole graph", budget)
    }

    /// As [`whole`](Self::whole), for a use that can take only `most` states.
    pub(crate) fn whole_within(
        space: &'a PuzzleSpace<'a>,
        most: usize,
        what: &'static str,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let puzzle = space.puzzle();
        if let Some(states) = puzzle.least_states().filter(|&states| states <= most) {
            let memory = states as u64 * Self::STATE_BYTES as u64;
            budget.check(Progress::search(states as u64, memory))?;
        }
        Self::explore(space, puzzle.all_states(most, what)?, budget)
    }
}

impl Puzzle {
    /// All legal states, unless there are more than `most`; `what` names that limit.
    pub(crate) fn all_states(&self, most: usize, what: &'static str) -> Result<Vec<State>, Limit> {
        let too_many = Limit::Size {
            most: most as u64,
            what,
        };
        match self.least_states() {
            Some(states) if states > most => Err(too_many),
            None if self.disks() > MAX_LISTED_DISKS => Err(Limit::Size {
                most: MAX_LISTED_DISKS as u64,
                what: "disks in a whole graph",
            }),
            _ => self.up_to(most).ok_or(too_many),
        }
    }

    /// Without capacities, every word of pegs is a state.
    fn least_states(&self) -> Option<usize> {
        let words = self.pegs().saturating_pow(self.disks() as u32);
        self.rules().capacity().is_none().then_some(words)
    }

    fn up_to(&self, most: usize) -> Option<Vec<State>> {
        if self.has_ordinary_rules() && self.least_states().is_some_and(|states| states <= most) {
            let words = (0..self.disks())
                .map(|_| Peg::all(self.pegs()))
                .multi_cartesian_product();
            return Some(words.map(State::from_word).collect());
        }
        let mut states = vec![State::from_word(Vec::new())];
        // Each legal state extends a legal one with a disk fewer, and each of those has an
        // extension, so the count never falls and can be refused early.
        for disk in 1..=self.disks() {
            let larger = states.iter().flat_map(|state| self.with_disk(state, disk));
            states = larger.take(most + 1).collect();
            if states.len() > most {
                return None;
            }
        }
        let faced = states
            .into_iter()
            .flat_map(|state| self.with_any_faces(state));
        Some(faced.take(most + 1).collect()).filter(|states: &Vec<_>| states.len() <= most)
    }

    /// The legal ways to slip the next larger disk into the stacks.
    fn with_disk(&self, state: &State, disk: usize) -> Vec<State> {
        let mut stacks = state.stacks(self.pegs());
        let mut found = Vec::new();
        for peg in 0..self.pegs() {
            for height in 0..=stacks[peg].len() {
                stacks[peg].insert(height, disk);
                let larger = State::from_stacks(&stacks).expect("every disk is there once");
                stacks[peg].remove(height);
                if self.compiled.admit(&larger).is_err() {
                    break;
                }
                found.push(larger);
            }
        }
        found
    }

    /// Whether the states that meet a goal can be listed.
    pub(crate) fn has_few_goals(&self) -> bool {
        let states = self.goals.iter().map(|goal| self.most_states_of(goal));
        let states = states.fold(0, u64::saturating_add);
        states == 1 || states <= MAX_GOALS && states * self.disks() as u64 <= MAX_GOAL_DISKS
    }

    /// How many states [`goal_states`](Self::goal_states) goes through for this goal, at most.
    fn most_states_of(&self, goal: &Goal) -> u64 {
        let (pegs, disks, handling) = (self.pegs() as u64, self.disks(), self.compiled.handling);
        let factors: Vec<u64> = match goal.exact() {
            Some(_) if self.has_one_goal() && !goal.ignores_faces(self.rules()) => return 1,
            Some(state) => {
                let alike = (1..=disks).map(|disk| self.compiled.kind(disk)).counts();
                let orders = alike.into_values().flat_map(|count| 1..=count as u64);
                let faces = if goal.ignores_faces(self.rules()) {
                    2
                } else {
                    1
                };
                orders.chain(state.word().unique().map(|_| faces)).collect()
            }
            None if handling.needs_only_pegs() => {
                let free = (1..=disks).filter(|&disk| goal.peg_of(disk).is_none());
                free.map(|_| pegs).collect()
            }
            None => {
                let faces = if handling.flips { 2 } else { 1 };
                let places = |below| pegs + if handling.keeps_order { 0 } else { below };
                (0..disks as u64).map(|disk| faces * places(disk)).collect()
            }
        };
        factors.into_iter().fold(1, u64::saturating_mul)
    }

    /// Every state that meets a goal, if there are few.
    pub(super) fn goal_states(&self) -> Option<Vec<State>> {
        let states = |goal: &Goal| match goal.exact() {
            Some(state) if goal.ignores_faces(self.rules()) => {
                let states = self.with_any_of_a_kind(state).into_iter();
                states.flat_map(|own| self.with_any_faces(own)).collect()
            }
            Some(state) => self.with_any_of_a_kind(state),
            None if self.compiled.handling.needs_only_pegs() => {
                let pegs = |disk| match goal.peg_of(disk) {
                    Some(peg) => vec![peg],
                    None => Peg::all(self.pegs()).collect(),
                };
                let words = (1..=self.disks()).map(pegs).multi_cartesian_product();
                words
                    .map(State::from_word)
                    .filter(|state| self.compiled.admit(state).is_ok())
                    .collect()
            }
            None => {
                let mut states = self.up_to(MAX_GOALS as usize).unwrap_or_default();
                states.retain(|state| self.is_goal(state));
                states
            }
        };
        self.has_few_goals()
            .then(|| self.goals.iter().flat_map(states).unique().collect())
    }

    /// A state, and those in which interchangeable disks have changed places.
    fn with_any_of_a_kind(&self, state: &State) -> Vec<State> {
        if !self.compiled.has_interchangeable_disks() {
            return vec![state.clone()];
        }
        let by_kind = (1..=self.disks())
            .sorted_unstable_by_key(|&disk| (self.compiled.kind(disk), disk))
            .collect_vec();
        let kinds = by_kind.chunk_by(|&a, &b| self.compiled.kind(a) == self.compiled.kind(b));
        let orders = kinds.map(|alike| alike.iter().permutations(alike.len()));
        let exchange = |order: Vec<Vec<&usize>>| {
            let mut other = vec![0; self.disks() + 1];
            for (&disk, &own) in by_kind.iter().zip(order.concat()) {
                other[disk] = own;
            }
            let mut stacks = state.faced_stacks(self.pegs());
            for (disk, _) in stacks.iter_mut().flatten() {
                *disk = other[*disk];
            }
            State::from_faced_stacks(&stacks).expect("every disk is there once")
        };
        orders.multi_cartesian_product().map(exchange).collect()
    }

    /// A face-up state, and its variants if the disks have faces. Magnetic ones turn by the stack.
    fn with_any_faces(&self, state: State) -> impl Iterator<Item = State> {
        let used = state.word().sorted_unstable().dedup().collect_vec();
        let by_stack = self.rules().stacking().flips();
        let choices = match self.compiled.handling.flips {
            true if by_stack => used.len(),
            true => self.disks(),
            false => 0,
        };
        (0..1u128 << choices).map(move |faces| {
            let bit = |disk: usize, peg| {
                if by_stack {
                    used.partition_point(|&p| p < peg)
                } else {
                    disk - 1
                }
            };
            state
                .clone()
                .with_faces(|disk, peg, _| faces >> bit(disk, peg) & 1 == 1)
        })
    }
}
