//! Frontier search: Dijkstra's algorithm, forgetting the states that no move can lead back to.
//!
//! If each move into a state can be taken back, all its neighbours are expanded soon after it, and
//! it is never met again (Korf and Felner 2007). So the table holds only the last layers, and stays
//! in the cache if they are thin. A state that a one-way move enters is remembered for good.
//!
//! A distance or a list of layers needs no more. A solution, a count or a distance with costs also
//! keeps a plain list of the expanded states, to retrace the path.
//!
//! This is the fast route for large puzzles.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, VecDeque};
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Meetings, Side};
use crate::search::budget::{Budget, Progress, check_interval};
use crate::search::outcome::{Limit, Outcome, Stop};
use crate::search::space::Space;

/// How many neighbours are looked up together, so that their cache misses overlap.
const BATCH: usize = 256;

/// A frontier search's space and limits. The space must have predecessors.
pub(crate) struct FrontierSearch<'a, S> {
    pub space: &'a S,
    /// Whether every move is known to have a move back, which saves looking for it.
    pub is_two_way: bool,
    pub budget: &'a Budget,
}

/// Which paths a bidirectional search must find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Paths {
    /// Only the distance, so no layer is kept.
    None,
    One,
    All,
}

impl<S: Space> FrontierSearch<'_, S> {
    /// As [`layers`](super::layers).
    pub fn layers(
        &self,
        start: &S::State,
        mut on_layer: impl FnMut(u64, u64),
    ) -> Result<(), Limit> {
        let mut frontier = OneSide::new(Side::Forward, vec![start.clone()], false);
        while let Some(cost) = frontier.next_cost() {
            let layer = frontier.take_layer();
            if !layer.is_empty() {
                on_layer(cost, layer.len() as u64);
            }
            frontier.expand(self, cost, layer, None)?;
        }
        Ok(())
    }

    /// Searches from the start and the goals, and makes the `answer` from where they meet.
    pub fn meet<T>(
        &self,
        start: &S::State,
        paths: Paths,
        answer: impl FnOnce(Meetings<'_, S::State>) -> Result<T, Limit>,
    ) -> Outcome<T> {
        let goals = self
            .space
            .goals()
            .expect("the caller knows that they can be listed");
        let mut sides = [
            (Side::Forward, vec![start.clone()]),
            (Side::Backward, goals),
        ]
        .map(|(side, roots)| OneSide::new(side, roots, paths != Paths::None));
        let (mut distance, mut states) = (u64::MAX, Vec::new());
        let stopped = |limit, bound| Outcome::Stopped(Stop::new(limit).at_least(bound));
        while let [Some(forward), Some(backward)] = sides.each_ref().map(OneSide::next_cost) {
            // On a path that costs less, both sides have expanded states that are neighbours, and
            // the later one was in the other side's table. So every such path has been found.
            let bound = forward + backward;
            let is_done = |distance| bound > distance || bound == distance && paths != Paths::All;
            if is_done(distance) {
                break;
            }
            let [own, other] = &mut sides;
            let (own, other, cost) = if own.expanded <= other.expanded {
                (own, &*other, forward)
            } else {
                (other, &*own, backward)
            };
            let layer = own.take_layer();
            for state in &layer {
                if let Some(&rest) = other.costs.get(state)
                    && cost + rest <= distance
                {
                    if std::mem::replace(&mut distance, cost + rest) > cost + rest {
                        states.clear();
                    }
                    states.push((
                        state.clone(),
                        if own.side == Side::Forward {
                            cost
                        } else {
                            rest
                        },
                    ));
                }
            }
            if is_done(distance) {
                break;
            }
            if let Err(limit) = own.expand(self, cost, layer, Some(other)) {
                return stopped(limit, bound);
            }
        }
        if states.is_empty() {
            return Outcome::Unreachable;
        }
        let meetings = Meetings {
            distance,
            states,
            is_at: &|side, state, cost| sides[side as usize].holds(state, cost),
            bytes: sides
                .iter()
                .map(|side| side.bytes(self.space.heap_bytes(start)))
                .sum(),
        };
        answer(meetings).map_or_else(|limit| stopped(limit, distance), Outcome::Solved)
    }
}

/// The search from one end.
struct OneSide<State> {
    side: Side,
    /// The least cost so far of each state that is remembered.
    costs: FxHashMap<State, u64>,
    open: BTreeMap<u64, Vec<State>>,
    /// Closed states, oldest first, each with the cost after which it can be forgotten.
    closed: VecDeque<(u64, State)>,
    kept: Option<KeptLayers<State>>,
    expanded: u64,
    /// The value of `expanded` at which the budget is checked again.
    next_check: u64,
    has_lowered_a_cost: bool,
    /// The neighbours of a batch of states, with their costs.
    reached: Vec<(State, u64)>,
    /// An empty list, which saves an allocation for each thin layer.
    spare: Vec<State>,
}

/// Every expanded state, layer after layer, and within a layer in the order of their hashes.
struct KeptLayers<State> {
    states: Vec<State>,
    /// Each layer's cost, and where it begins.
    starts: Vec<(u64, usize)>,
}

impl<State: Clone + Eq + std::hash::Hash> OneSide<State> {
    fn new(side: Side, roots: Vec<State>, keeps_layers: bool) -> Self {
        Self {
            side,
            costs: roots.iter().map(|root| (root.clone(), 0)).collect(),
            open: [(0, roots)].into(),
            closed: VecDeque::new(),
            kept: keeps_layers.then(|| KeptLayers {
                states: Vec::new(),
                starts: Vec::new(),
            }),
            expanded: 0,
            next_check: 1,
            has_lowered_a_cost: false,
            reached: Vec::new(),
            spare: Vec::new(),
        }
    }

    fn next_cost(&self) -> Option<u64> {
        self.open.first_key_value().map(|(&cost, _)| cost)
    }

    /// The cheapest open states, without those that have been reached more cheaply since.
    fn take_layer(&mut self) -> Vec<State> {
        let (cost, mut layer) = self.open.pop_first().expect("there is a next cost");
        if self.has_lowered_a_cost {
            layer.retain(|state| self.costs.get(state) == Some(&cost));
        }
        while let Some((_, state)) = self.closed.pop_front_if(|(last, _)| *last < cost) {
            self.costs.remove(&state);
        }
        layer
    }

    fn expand<S: Space<State = State>>(
        &mut self,
        search: &FrontierSearch<'_, S>,
        cost: u64,
        mut layer: Vec<State>,
        other: Option<&Self>,
    ) -> Result<(), Limit> {
        if let Some(kept) = &mut self.kept {
            layer.sort_unstable_by_key(|state| FxBuildHasher.hash_one(state));
            kept.starts.push((cost, kept.states.len()));
            kept.states.extend_from_slice(&layer);
        }
        for state in layer.drain(..) {
            self.expanded += 1;
            let states = self.expanded + other.map_or(0, |other| other.expanded);
            if self.expanded >= self.next_check || states > search.budget.state_limit() {
                let heap = search.space.heap_bytes(&state);
                self.next_check = self.expanded + check_interval(heap as u64);
                let bytes = self.bytes(heap) + other.map_or(0, |other| other.bytes(heap));
                search
                    .budget
                    .check(Progress::search(states, bytes).at_depth(cost))?;
            }
            let first = self.reached.len();
            self.side.neighbours(search.space, &state, |next, step| {
                self.reached.push((next, cost + step));
            });
            let (neighbours, mut is_two_way) = (&self.reached[first..], true);
            if !search.is_two_way {
                self.side
                    .opposite()
                    .neighbours(search.space, &state, |before, _| {
                        is_two_way &= neighbours.iter().any(|(next, _)| *next == before);
                    });
            }
            if is_two_way {
                let last = neighbours.iter().map(|&(_, cost)| cost).max();
                self.closed.push_back((last.unwrap_or(cost), state));
            }
            if self.reached.len() >= BATCH {
                self.open_reached();
            }
        }
        self.spare = layer;
        self.open_reached();
        Ok(())
    }

    /// Opens the neighbours that are new, or cheaper than before.
    fn open_reached(&mut self) {
        self.reached
            .retain(|(state, cost)| match self.costs.entry(state.clone()) {
                Entry::Occupied(known) if known.get() <= cost => false,
                entry => {
                    self.has_lowered_a_cost |= matches!(entry, Entry::Occupied(_));
                    entry.insert_entry(*cost);
                    true
                }
            });
        for run in self.reached.chunk_by(|a, b| a.1 == b.1) {
            let layer = self
                .open
                .entry(run[0].1)
                .or_insert_with(|| std::mem::take(&mut self.spare));
            layer.extend(run.iter().map(|(state, _)| state.clone()));
        }
        self.reached.clear();
    }

    fn holds(&self, state: &State, cost: u64) -> bool {
        let KeptLayers { states, starts } = self.kept.as_ref().expect("paths need the layers");
        let Ok(index) = starts.binary_search_by_key(&cost, |start| start.0) else {
            return false;
        };
        let layer =
            &states[starts[index].1..starts.get(index + 1).map_or(states.len(), |next| next.1)];
        let (hash_of, hash) = (
            |own: &State| FxBuildHasher.hash_one(own),
            FxBuildHasher.hash_one(state),
        );
        let alike = layer[layer.partition_point(|own| hash_of(own) < hash)..].iter();
        alike
            .take_while(|own| hash_of(own) == hash)
            .any(|own| own == state)
    }

    /// Estimated memory, if each state owns `heap` bytes. A growing table holds two arrays at once.
    fn bytes(&self, heap: usize) -> u64 {
        let entry = size_of::<(State, u64)>();
        let kept = self.kept.as_ref().map_or(0, |kept| {
            kept.states.len() * (size_of::<State>() + heap) + size_of_val(&*kept.starts)
        });
        let table = 3 * self.costs.capacity() as u64 * (entry as u64 + 1);
        table + (self.costs.len() * 2 * heap + self.closed.capacity() * entry + kept) as u64
    }
}

#[cfg(test)]
mod tests;
