//! Single-source shortest paths, with reusable buffers.
//!
//! It is breadth-first search at equal costs, in O(E) time, and else Dijkstra's algorithm, in
//! O(E log V). All-pairs statistics run it once for each state. Petgraph's `dijkstra`, which has the
//! same contract, fills a new hash map each time and does not notice ties.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use petgraph::algo::dominators;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::search::space::{Cost, Estimate};

const UNREACHED: u64 = u64::MAX;

/// Adjacency lists, stored contiguously.
pub(super) struct Adjacency {
    starts: Vec<usize>,
    /// Apart from the costs, since breadth-first search reads only these.
    heads: Vec<u32>,
    costs: Vec<Cost>,
    has_equal_costs: bool,
    has_zero_cost_arcs: bool,
}

impl Adjacency {
    pub fn new(graph: &DiGraph<(), Cost>) -> Self {
        let (mut starts, mut heads, mut costs) = (vec![0], Vec::new(), Vec::new());
        for node in graph.node_indices() {
            for arc in graph.edges(node) {
                heads.push(arc.target().index() as u32);
                costs.push(Estimate::INFINITE.min(*arc.weight()));
            }
            starts.push(heads.len());
        }
        Self {
            has_equal_costs: costs.iter().all_equal(),
            has_zero_cost_arcs: costs.contains(&0),
            starts,
            heads,
            costs,
        }
    }

    #[inline]
    fn neighbours(&self, state: usize) -> &[u32] {
        &self.heads[self.starts[state]..self.starts[state + 1]]
    }

    #[inline]
    pub fn arcs_from(&self, state: usize) -> impl Iterator<Item = (u32, Cost)> {
        let costs = self.costs[self.starts[state]..].iter().copied();
        self.neighbours(state).iter().copied().zip(costs)
    }
}

pub(super) struct ShortestPaths<'a> {
    graph: &'a Adjacency,
    costs: Vec<u64>,
    /// Whether a state has several cheapest paths.
    tied: Vec<bool>,
    /// The states reached, cheapest first.
    order: Vec<u32>,
}

impl<'a> ShortestPaths<'a> {
    pub fn new(graph: &'a Adjacency) -> Self {
        let states = graph.starts.len() - 1;
        Self {
            graph,
            costs: vec![UNREACHED; states],
            tied: vec![false; states],
            order: Vec::with_capacity(states),
        }
    }

    pub fn run(&mut self, sources: impl IntoIterator<Item = usize>) {
        // There may be one run per state, so resetting after a short run must be quick.
        if self.order.len() < self.costs.len() / 16 {
            for &state in &self.order {
                self.costs[state as usize] = UNREACHED;
            }
        } else {
            self.costs.fill(UNREACHED);
        }
        self.order.clear();
        for source in sources {
            (self.costs[source], self.tied[source]) = (0, false);
            self.order.push(source as u32);
        }
        // At equal costs, states are found in the order of their cost, so no heap is needed.
        if self.graph.has_equal_costs {
            return self.breadth_first();
        }
        let mut heap: BinaryHeap<_> = self.order.drain(..).map(|s| Reverse((0, s))).collect();
        while let Some(Reverse((cost, state))) = heap.pop() {
            if cost == self.costs[state as usize] {
                self.order.push(state);
                self.relax(state as usize, &mut heap);
            }
        }
    }

    fn breadth_first(&mut self) {
        let Self {
            graph,
            costs,
            tied,
            order,
        } = self;
        let (costs, tied) = (&mut costs[..], &mut tied[..]);
        let (step, mut done) = (graph.costs.first().copied().unwrap_or(0), 0);
        while let Some(&state) = order.get(done) {
            let state = state as usize;
            let (onward, is_tied) = ((costs[state] + step).min(Estimate::INFINITE), tied[state]);
            for &next in graph.neighbours(state) {
                let index = next as usize;
                if costs[index] == UNREACHED {
                    (costs[index], tied[index]) = (onward, is_tied);
                    order.push(next);
                } else if costs[index] == onward {
                    tied[index] = true;
                }
            }
            done += 1;
        }
    }

    #[inline]
    fn relax(&mut self, state: usize, heap: &mut BinaryHeap<Reverse<(u64, u32)>>) {
        let (cost, tied) = (self.costs[state], self.tied[state]);
        for (next, step) in self.graph.arcs_from(state) {
            // Neither part is over `INFINITE`, so the sum fits.
            let (index, onward) = (next as usize, cost + step);
            if onward < self.costs[index] {
                let onward = onward.min(Estimate::INFINITE);
                (self.costs[index], self.tied[index]) = (onward, tied);
                heap.push(Reverse((onward, next)));
            } else if onward == self.costs[index] {
                self.tied[index] = true;
            }
        }
    }

    /// Corrects the ties of a run from `source`. A zero-cost cycle gives a second walk but no second
    /// path, so an arc counts only if its tail can be reached without passing its head.
    pub fn ignore_zero_cost_cycles(&mut self, source: usize) {
        if !self.graph.has_zero_cost_arcs {
            return;
        }
        let (graph, costs) = (self.graph, &self.costs);
        let cheapest_moves = self.order.iter().flat_map(|&from| {
            let is_cheapest = move |arc: &(u32, Cost)| {
                costs[from as usize].saturating_add(arc.1) == costs[arc.0 as usize]
            };
            graph
                .arcs_from(from as usize)
                .filter(is_cheapest)
                .map(move |arc| (from, arc.0))
        });
        let mut cheapest = DiGraph::<(), ()>::from_edges(cheapest_moves);
        while cheapest.node_count() < costs.len() {
            cheapest.add_node(());
        }
        let dominators = dominators::simple_fast(&cheapest, NodeIndex::new(source));
        for state in self.order.iter().map(|&state| NodeIndex::from(state)) {
            let avoids_state = |&tail: &NodeIndex| {
                let unavoidable = dominators.dominators(tail).into_iter().flatten();
                !unavoidable
                    .take_while(|own| costs[own.index()] == costs[state.index()])
                    .contains(&state)
            };
            let tails = cheapest.neighbors_directed(state, petgraph::Incoming);
            self.tied[state.index()] = match tails.filter(avoids_state).at_most_one() {
                Ok(tail) => tail.is_some_and(|tail| self.tied[tail.index()]),
                Err(_) => true,
            };
        }
    }

    /// Each state's cost, if it was reached.
    pub fn costs(&self) -> impl Iterator<Item = Option<u64>> {
        self.costs
            .iter()
            .map(|&cost| Some(cost).filter(|&cost| cost != UNREACHED))
    }

    /// The states reached, cheapest first, each with its cost and whether that is tied.
    pub fn reached(
        &self,
    ) -> impl DoubleEndedIterator<Item = (usize, u64, bool)> + ExactSizeIterator {
        let states = self.order.iter().map(|&state| state as usize);
        states.map(|state| (state, self.costs[state], self.tied[state]))
    }
}
