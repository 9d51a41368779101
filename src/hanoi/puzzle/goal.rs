//! Where the disks must end: one or more goals, each of which may stand for many states.

use itertools::Itertools;
use smallvec::SmallVec;

use super::compiled::CompiledRules;
use super::{Arrangement, Key, MAX_PEGS, Peg, PuzzleError, Rules, State};

/// A state to reach, or pegs for only some of the disks.
///
/// ```
/// use hanoi_search::{Goal, NamedRule, Peg, Puzzle, Rules, State, solve};
///
/// let largest_to_c = Goal::from_pegs([None, None, Some(Peg::C)])?;
/// let (rules, start) = (Rules::named(NamedRule::Classic, 3)?, State::tower(3, Peg::A)?);
/// let puzzle = Puzzle::with_goals(rules, start, [largest_to_c])?;
/// assert_eq!(solve(&puzzle).into_result()?.cost().to_string(), "4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    /// One state that meets it.
    pub(super) state: State,
    /// For each disk, whether any peg will do. `None` if order and faces count.
    free: Option<Vec<bool>>,
}

impl From<State> for Goal {
    fn from(state: State) -> Self {
        Self { state, free: None }
    }
}

impl Goal {
    /// A peg for each disk, smallest first, or `None` for any peg. It fixes neither faces nor order.
    ///
    /// # Errors
    /// If there are more than a million disks.
    pub fn from_pegs(pegs: impl IntoIterator<Item = Option<Peg>>) -> Result<Self, PuzzleError> {
        let mut free = Vec::new();
        let pegs = pegs.into_iter().inspect(|peg| free.push(peg.is_none()));
        let state = State::from_pegs(pegs.map(|peg| peg.unwrap_or(Peg::A)))?;
        let free = Some(free);
        Ok(Self { state, free })
    }

    /// The goal as we write it in a puzzle with this many pegs: a state, or a word such as `__C`.
    pub fn notation(&self, pegs: usize) -> String {
        let letter = |disk| self.peg_of(disk).map_or('_', Peg::letter);
        match self.free {
            Some(_) if self.disks() > 0 => (1..=self.disks()).map(letter).collect(),
            _ => self.state.notation(pegs),
        }
    }

    pub(crate) fn disks(&self) -> usize {
        self.state.disks()
    }

    /// The peg that a disk must reach, unless any will do.
    pub(crate) fn peg_of(&self, disk: usize) -> Option<Peg> {
        let is_free = self.free.as_ref().is_some_and(|free| free[disk - 1]);
        (!is_free).then(|| self.state.peg_of(disk))
    }

    /// Its state, if it was given as one.
    pub(crate) fn exact(&self) -> Option<&State> {
        self.free.is_none().then_some(&self.state)
    }

    /// Magnetic disks flip, but may end either way up unless the goal marks a face.
    pub(crate) fn ignores_faces(&self, rules: &Rules) -> bool {
        rules.stacking().flips() && !rules.flips_disks() && !self.state.has_faces()
    }

    /// One state that meets it.
    pub(crate) fn example(&self) -> &State {
        &self.state
    }

    /// The goal under these rules, with its free disks where there is room.
    pub(crate) fn fitted(mut self, compiled: &CompiledRules) -> Result<Self, PuzzleError> {
        let rules = &compiled.rules;
        if self.free.is_some() {
            let fixed = (1..=self.disks()).map(|disk| self.peg_of(disk));
            let taken = fixed.clone().flatten().counts();
            let room = |peg| {
                let room = rules
                    .capacity_of(peg)
                    .saturating_sub(*taken.get(&peg).unwrap_or(&0));
                std::iter::repeat_n(peg, room)
            };
            let mut spare = Peg::all(rules.pegs()).flat_map(room);
            let word = fixed.map(|peg| peg.or_else(|| spare.next()).unwrap_or(Peg::A));
            self.state = State::from_word(word.collect());
        }
        compiled.admit(&self.state)?;
        Ok(self)
    }

    /// The goal for some of the disks, whose part of its state is given.
    pub(super) fn only(&self, disks: std::ops::RangeInclusive<usize>, state: State) -> Self {
        let free = self
            .free
            .as_ref()
            .map(|free| disks.map(|disk| free[disk - 1]).collect());
        Self { state, free }
    }

    /// For each disk, a bit for each peg on which it may end, given that another of its kind may
    /// take its place.
    pub(crate) fn target_pegs(&self, compiled: &CompiledRules) -> Vec<u16> {
        let mut of_kind = vec![0; self.disks() + 1];
        for disk in 1..=self.disks() {
            of_kind[compiled.kind(disk)] |=
                self.peg_of(disk).map_or(u16::MAX, |peg| 1 << peg.index());
        }
        (1..=self.disks())
            .map(|disk| of_kind[compiled.kind(disk)])
            .collect()
    }
}

/// A goal in the form that is quickest to hold a state against.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum GoalTest {
    /// The kind and the face of each disk, stack by stack. Without a face, either will do.
    Stacks(Vec<Vec<(usize, Option<bool>)>>),
    /// The disks of one kind, a peg, and how many of them must be on it.
    Counts(Vec<(SmallVec<[u32; 2]>, Peg, usize)>),
}

impl GoalTest {
    pub fn new(goal: &Goal, compiled: &CompiledRules) -> Self {
        if let Some(state) = goal.exact() {
            let faces_count = !goal.ignores_faces(&compiled.rules);
            let place = |(disk, down)| (compiled.kind(disk), faces_count.then_some(down));
            let places = |stack: Vec<_>| stack.into_iter().map(place).collect();
            let stacks = state.faced_stacks(MAX_PEGS).into_iter();
            return Self::Stacks(stacks.map(places).collect());
        }
        // The largest disks come first, as they are the last to arrive.
        let by_kind = (1..=goal.disks())
            .sorted_unstable_by_key(|&disk| (std::cmp::Reverse(compiled.kind(disk)), disk));
        let mut counts = Vec::new();
        for (_, alike) in &by_kind.chunk_by(|&disk| compiled.kind(disk)) {
            let alike: SmallVec<_> = alike.map(|disk| disk as u32).collect();
            let pegs = alike.iter().filter_map(|&disk| goal.peg_of(disk as usize));
            for (count, peg) in pegs.sorted_unstable().dedup_with_count() {
                counts.push((alike.clone(), peg, count));
            }
        }
        Self::Counts(counts)
    }

    pub fn is_met(&self, state: &impl Key, compiled: &CompiledRules) -> bool {
        match self {
            Self::Stacks(stacks) => {
                let mut heights = [0; MAX_PEGS];
                state.disks_upward().all(|(disk, peg, down)| {
                    let place = stacks[peg.index()].get(heights[peg.index()]);
                    heights[peg.index()] += 1;
                    place.is_some_and(|&(kind, face)| {
                        kind == compiled.kind(disk) && face != Some(!down)
                    })
                })
            }
            Self::Counts(counts) => counts.iter().all(|(alike, peg, count)| {
                let is_there = |&&disk: &&u32| state.peg_of(disk as usize) == *peg;
                alike.iter().filter(is_there).count() >= *count
            }),
        }
    }
}
