//! Reconstructs cheapest paths from the stored layers of a bidirectional search.
//!
//! A state at cost g from an end has a neighbour in layer g - c for a move of cost c. Stepping to
//! those from the states where the sides met visits the cheapest paths and nothing else, which is
//! usually a tiny part of the graph.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::{Side, Within, count_cheapest};
use crate::search::budget::{Budget, Progress, check_interval};
use crate::search::outcome::Limit;
use crate::search::space::Space;

/// Whether a state is at this cost from a side's end.
type IsAt<'a, State> = dyn Fn(Side, &State, u64) -> bool + 'a;

/// Where two searches met.
pub(crate) struct Meetings<'a, State> {
    pub distance: u64,
    /// States on cheapest paths, each with its cost from the start.
    pub states: Vec<(State, u64)>,
    pub is_at: &'a IsAt<'a, State>,
    /// The memory that the layers take.
    pub bytes: u64,
}

impl<State: Clone + Eq + std::hash::Hash> Meetings<'_, State> {
    /// The states of one cheapest path, from the start to a goal.
    pub fn path(
        &self,
        space: &impl Space<State = State>,
        budget: &Budget,
    ) -> Result<Vec<State>, Limit> {
        let mut path = vec![self.states[0].0.clone()];
        let heap = space.heap_bytes(&path[0]);
        for side in [Side::Forward, Side::Backward] {
            let mut at = self.seen_from(side, &self.states[0]);
            while at.1 > 0 {
                self.check(path.len(), size_of::<State>(), heap, budget)?;
                let mut first = None;
                self.nearer(space, side, &at, |next| _ = first.get_or_insert(next));
                at = first.expect("a state is reached from an earlier layer");
                path.push(at.0.clone());
            }
            if side == Side::Forward {
                path.reverse();
            }
        }
        Ok(path)
    }

    /// The number of cheapest paths. Each must pass through one of the states.
    pub fn count<S: Space<State = State>>(
        &self,
        space: &S,
        start: &State,
        modulus: Option<&BigUint>,
        budget: &Budget,
    ) -> Result<BigUint, Limit> {
        let (mut on_paths, heap) = (FxHashSet::default(), space.heap_bytes(start));
        for side in [Side::Forward, Side::Backward] {
            let met = self.states.iter();
            let mut open: Vec<_> = met.map(|met| self.seen_from(side, met)).collect();
            let mut reached: FxHashSet<_> = open.iter().map(|(state, _)| state.clone()).collect();
            let mut visited = 0;
            while let Some(at) = open.pop() {
                visited += 1;
                self.check(visited, 8 * size_of::<State>(), heap, budget)?;
                self.nearer(space, side, &at, |next| {
                    if reached.insert(next.0.clone()) {
                        open.push(next);
                    }
                });
            }
            on_paths.extend(reached);
        }
        let budget = budget.clone().holding(self.bytes);
        let keeps = |state: &State| on_paths.contains(state);
        count_cheapest(&Within { space, keeps }, start, modulus, &budget)
    }

    fn seen_from(&self, side: Side, (state, before): &(State, u64)) -> (State, u64) {
        match side {
            Side::Forward => (state.clone(), *before),
            Side::Backward => (state.clone(), self.distance - before),
        }
    }

    /// Visits the neighbours of a state that lie on its cheapest paths to a side's end.
    fn nearer(
        &self,
        space: &impl Space<State = State>,
        side: Side,
        (state, cost): &(State, u64),
        mut visit: impl FnMut((State, u64)),
    ) {
        side.opposite().neighbours(space, state, |next, step| {
            if let Some(cost) = cost.checked_sub(step)
                && (self.is_at)(side, &next, cost)
            {
                visit((next, cost));
            }
        });
    }

    /// Each of the states takes `bytes_each` in lists and tables, and owns `heap` more.
    fn check(
        &self,
        states: usize,
        bytes_each: usize,
        heap: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        if !(states as u64).is_multiple_of(check_interval(heap as u64)) {
            return Ok(());
        }
        let bytes = self.bytes + (2 * states * (bytes_each + heap)) as u64;
        budget.check(Progress::search(states as u64, bytes))
    }
}
