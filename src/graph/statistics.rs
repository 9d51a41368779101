//! Statistics over all pairs of states.

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use petgraph::algo::kosaraju_scc;
use rustc_hash::FxHashMap;

use super::StateGraph;
use super::shortest_paths::{Adjacency, ShortestPaths};
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;
use crate::search::parallel;
use crate::search::space::{Estimate, Space};

/// Statistics of a whole graph. Pairs are ordered, and include (s, s).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics<State> {
    /// The number of states.
    pub states: usize,
    /// The number of moves between them; a two-way move counts twice.
    pub arcs: usize,
    /// The number of strongly connected components.
    pub components: usize,
    /// The greatest distance, or `None` if some state cannot reach another.
    pub diameter: Option<u64>,
    /// The least cost within which one state reaches all, or `None` if none does.
    pub radius: Option<u64>,
    /// The pairs whose second state can be reached from the first.
    pub reachable_pairs: u64,
    /// The sum of their distances.
    pub distance_sum: BigUint,
    /// The pairs with several cheapest solutions.
    pub tied_pairs: u64,
    /// Each distance that occurs, in rising order, with its number of pairs.
    pub histogram: Vec<(u64, u64)>,
    /// A reachable pair at the greatest distance, with that distance.
    pub farthest: Option<(State, State, u64)>,
}

impl<State> Statistics<State> {
    /// The mean distance over the reachable pairs.
    pub fn mean_distance(&self) -> f64 {
        self.distance_sum.to_f64().unwrap_or(f64::NAN) / self.reachable_pairs as f64
    }
}

/// One thread's totals over its share of the sources.
#[derive(Default)]
struct Tally {
    histogram: FxHashMap<u64, u64>,
    tied_pairs: u64,
    radius: Option<u64>,
    /// Among equals the first source wins, so that threads cannot change the result.
    farthest: Option<(u64, Reverse<usize>, usize)>,
}

impl Tally {
    fn add(&mut self, source: usize, paths: &ShortestPaths<'_>, states: usize) {
        let (mut distance, mut pairs) = (0, 0);
        for (_, cost, tied) in paths.reached() {
            if cost != distance {
                *self.histogram.entry(distance).or_default() += std::mem::take(&mut pairs);
            }
            (distance, pairs) = (cost, pairs + 1);
            self.tied_pairs += u64::from(tied);
        }
        *self.histogram.entry(distance).or_default() += pairs;
        if paths.reached().len() == states {
            self.radius = self.radius.into_iter().chain([distance]).min();
        }
        let last = paths.reached().next_back();
        self.farthest = self
            .farthest
            .max(last.map(|(to, cost, _)| (cost, Reverse(source), to)));
    }

    fn join(mut self, other: Self) -> Self {
        for (distance, pairs) in other.histogram {
            *self.histogram.entry(distance).or_default() += pairs;
        }
        self.tied_pairs += other.tied_pairs;
        self.radius = self.radius.into_iter().chain(other.radius).min();
        self.farthest = self.farthest.max(other.farthest);
        self
    }
}

impl<S: Space> StateGraph<'_, S> {
    /// Searches from every state, on all threads. That takes time in states × arcs.
    ///
    /// # Errors
    /// If a limit is reached.
    pub fn statistics(&self, budget: &Budget) -> Result<Statistics<S::State>, Limit> {
        let states = self.states.len();
        let tally = tally(&Adjacency::new(&self.arcs), states, budget)?;
        if tally.histogram.contains_key(&Estimate::INFINITE) {
            return Err(Limit::PATH_COST);
        }
        let histogram: Vec<_> = tally.histogram.into_iter().sorted_unstable().collect();
        // Tarjan's algorithm in petgraph recurses, and overflows the stack on a long path.
        let components = kosaraju_scc(&self.arcs).len();
        let state = |index: usize| self.states[index].clone();
        let weight = |&(distance, pairs): &(u64, u64)| u128::from(distance) * u128::from(pairs);
        let farthest = tally.farthest;
        Ok(Statistics {
            states,
            arcs: self.arcs.edge_count(),
            components,
            diameter: farthest.filter(|_| components == 1).map(|pair| pair.0),
            radius: tally.radius,
            reachable_pairs: histogram.iter().map(|&(_, pairs)| pairs).sum(),
            distance_sum: histogram.iter().map(weight).sum::<u128>().into(),
            tied_pairs: tally.tied_pairs,
            farthest: farthest.map(|(cost, from, to)| (state(from.0), state(to), cost)),
            histogram,
        })
    }
}

fn tally(graph: &Adjacency, states: usize, budget: &Budget) -> Result<Tally, Limit> {
    let threads = budget.threads().min(states).max(1);
    let worker = |_| (Tally::default(), ShortestPaths::new(graph));
    let mut workers = (0..threads).map(worker).collect_vec();
    parallel::for_each(&mut workers, 0..states, |(tally, paths), source| {
        let memory = (threads * (48 * tally.histogram.len() + 16 * states)) as u64;
        budget.check(Progress::step(source, states).using(memory))?;
        paths.run([source]);
        paths.ignore_zero_cost_cycles(source);
        tally.add(source, paths, states);
        Ok(())
    })?;
    let tallies = workers.into_iter().map(|(tally, _)| tally);
    Ok(tallies.fold(Tally::default(), Tally::join))
}
