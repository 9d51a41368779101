//! A whole state graph in memory, for any [`Space`].
//!
//! [`StateGraph`] stores the states that some roots reach, with their moves in a petgraph graph.
//! On it, `statistics` searches from every state, `audit` tests a heuristic against the true costs,
//! and `distance_table` lists all pairs; they share the search in `shortest_paths`. `layout` and
//! `stress` place the states, a `scene` adds the bends and labels, a `figure` draws that as SVG, and
//! `export` writes the [`Picture`].

mod audit;
mod distance_table;
mod export;
pub(crate) mod figure;
pub(crate) mod layout;
pub(crate) mod scene;
mod shortest_paths;
mod statistics;
mod stress;

use indexmap::IndexSet;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxBuildHasher;

pub use audit::{Audit, Inconsistency, Overestimate};
pub(crate) use distance_table::DistanceTable;
pub(crate) use export::Inset;
pub use export::{GraphFormat, Picture};
pub use statistics::Statistics;

use crate::search::budget::{Budget, Progress, check_interval};
use crate::search::outcome::Limit;
use crate::search::space::{Cost, Space};
use crate::text::Amount;
use shortest_paths::{Adjacency, ShortestPaths};

/// A place in a picture, with y downwards.
pub(crate) type Point = [f64; 2];

/// Some states of a space, with everything that they can reach.
///
/// ```
/// use hanoi_search::graph::StateGraph;
/// use hanoi_search::{Budget, NamedRule, Puzzle, Rules};
///
/// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3)?, 3)?;
/// let space = puzzle.space();
/// let graph = StateGraph::explore(&space, [puzzle.start().clone()], &Budget::default())?;
/// let statistics = graph.statistics(&Budget::default())?;
/// assert_eq!((statistics.states, statistics.diameter), (27, Some(7)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct StateGraph<'a, S: Space> {
    space: &'a S,
    /// A state's index here is its node's index in `arcs`.
    states: IndexSet<S::State, FxBuildHasher>,
    arcs: DiGraph<(), Cost>,
}

impl<'a, S: Space> StateGraph<'a, S> {
    /// Approximate bytes per state, for storage and analysis, without its heap data.
    pub(crate) const STATE_BYTES: usize = 2 * size_of::<S::State>() + 96;

    /// Stores `roots` and all states that they can reach.
    ///
    /// # Errors
    /// If that would pass a limit.
    pub fn explore(
        space: &'a S,
        roots: impl IntoIterator<Item = S::State>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut states: IndexSet<_, _> = roots.into_iter().collect();
        let (mut arcs, mut done, mut next_check) = (Vec::new(), 0, 0);
        while let Some(state) = states.get_index(done).cloned() {
            if done >= next_check || states.len() as u64 > budget.state_limit() {
                let heap = space.heap_bytes(&state);
                next_check = done + check_interval(heap as u64) as usize;
                let memory = states.len() * (Self::STATE_BYTES + heap) + arcs.len() * 64;
                budget.check(Progress::search(states.len() as u64, memory as u64))?;
            }
            space.successors(&state, |_, next, cost| {
                arcs.push((done as u32, states.insert_full(next).0 as u32, cost));
            });
            done += 1;
        }
        let mut graph = DiGraph::from_edges(arcs);
        while graph.node_count() < states.len() {
            graph.add_node(());
        }
        Ok(Self {
            space,
            states,
            arcs: graph,
        })
    }

    /// As [`explore`](Self::explore), for a use that takes only `most` states. `what` names that limit.
    pub(crate) fn explore_within(
        space: &'a S,
        roots: impl IntoIterator<Item = S::State>,
        (most, what): (usize, &'static str),
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let few = budget
            .clone()
            .max_states(budget.state_limit().min(most as u64));
        match Self::explore(space, roots.into_iter().take(most + 1), &few) {
            Err(Limit::States(limit)) if limit == most as u64 => {
                Err(Limit::Size { most: limit, what })
            }
            graph => graph,
        }
    }

    /// The states: the roots, then the others in the order of a breadth-first search.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S::State> {
        self.states.iter()
    }

    /// The least cost from `from` to each of [`states`](Self::states), or `None` where there is no
    /// way.
    pub fn distances(&self, from: &S::State) -> Vec<Option<u64>> {
        let adjacency = Adjacency::new(&self.arcs);
        let mut paths = ShortestPaths::new(&adjacency);
        paths.run(self.index_of(from));
        paths.costs().collect()
    }

    /// Every pair's distance, under these names for the states.
    pub(crate) fn distance_table(&self, labels: Vec<String>) -> DistanceTable {
        DistanceTable {
            labels,
            unit: self.space.cost_unit(),
            adjacency: Adjacency::new(&self.arcs),
        }
    }

    /// The graph for use with petgraph 0.8, its nodes in the order of [`states`](Self::states).
    pub fn to_petgraph(&self) -> DiGraph<S::State, Cost> {
        let state = |node: NodeIndex, (): &()| self.states[node.index()].clone();
        self.arcs.map(state, |_, &cost| cost)
    }

    /// A cost as it is shown.
    pub(crate) fn amount<T>(&self, cost: T) -> Amount<T> {
        Amount::new(cost, self.space.cost_unit())
    }

    pub(crate) fn index_of(&self, state: &S::State) -> Option<usize> {
        self.states.get_index_of(state)
    }

    /// Each arc as the indices of its two states, and its cost.
    pub(crate) fn arcs(&self) -> impl Iterator<Item = (usize, usize, Cost)> {
        let arcs = self.arcs.edge_references();
        arcs.map(|arc| (arc.source().index(), arc.target().index(), *arc.weight()))
    }

    /// The name of each of the [`arcs`](Self::arcs), if any has one.
    pub(crate) fn move_names(&self) -> Option<Vec<Option<String>>> {
        let (mut names, mut arcs) = (Vec::new(), 0);
        for state in self.states() {
            self.space.successors(state, |step, _, _| {
                // A space without names should take no memory for them.
                if let Some(name) = self.space.move_label(&step) {
                    names.resize(arcs, None);
                    names.push(Some(name));
                }
                arcs += 1;
            });
        }
        (!names.is_empty()).then(|| {
            names.resize(arcs, None);
            names
        })
    }

    /// A state's label, or its number if the space has none.
    pub(crate) fn label(&self, state: &S::State) -> String {
        let number = || format!("#{}", self.index_of(state).unwrap_or_default());
        self.space.label(state).unwrap_or_else(number)
    }

    pub(crate) fn labels(&self) -> Vec<String> {
        self.states().map(|state| self.label(state)).collect()
    }
}

impl<S: Space> std::fmt::Debug for StateGraph<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("StateGraph")
            .field("states", &self.states.len())
            .field("arcs", &self.arcs.edge_count())
            .finish_non_exhaustive()
    }
}
