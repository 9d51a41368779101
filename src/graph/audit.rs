//! Testing a heuristic against the true costs of a whole graph.

use super::StateGraph;
use super::shortest_paths::{Adjacency, ShortestPaths};
use crate::search::space::{Cost, Estimate, Space};

/// Whether a heuristic is admissible and consistent, with a counterexample where it is not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit<State> {
    /// The overestimated state nearest to a goal; `None` if the heuristic is admissible.
    pub overestimate: Option<Overestimate<State>>,
    /// A move over which the estimate falls by more than its cost; `None` if it is consistent.
    pub inconsistency: Option<Inconsistency<State>>,
}

/// A state whose estimate is more than its true cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overestimate<State> {
    /// The state.
    pub state: State,
    /// The heuristic's value there.
    pub estimate: u64,
    /// The least cost from there to a goal.
    pub cost: u64,
}

/// A move over which the estimate falls by more than the move's cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inconsistency<State> {
    /// The state before the move, with its estimate.
    pub from: (State, u64),
    /// The state after it, with its estimate.
    pub to: (State, u64),
    /// The move's cost.
    pub cost: Cost,
}

impl<S: Space> StateGraph<'_, S> {
    /// Checks `heuristic` on every state and every move.
    pub fn audit(&self, heuristic: impl Fn(&S::State) -> Estimate) -> Audit<S::State> {
        let estimates: Vec<u64> = self.states().map(|state| heuristic(state).cost()).collect();
        let valued = |index: usize| (self.states[index].clone(), estimates[index]);
        let mut reversed = self.arcs.clone();
        reversed.reverse();
        let adjacency = Adjacency::new(&reversed);
        let mut paths = ShortestPaths::new(&adjacency);
        paths.run((0..estimates.len()).filter(|&index| self.space.is_goal(&self.states[index])));

        let is_too_high = |&(index, cost, _): &(usize, u64, bool)| estimates[index] > cost;
        let falls = |&(from, to, cost): &(usize, usize, Cost)| {
            estimates[from] > estimates[to].saturating_add(cost)
        };
        let (too_high, too_steep) = (paths.reached().find(is_too_high), self.arcs().find(falls));
        Audit {
            overestimate: too_high.map(|(index, cost, _)| Overestimate {
                state: self.states[index].clone(),
                estimate: estimates[index],
                cost,
            }),
            inconsistency: too_steep.map(|(from, to, cost)| Inconsistency {
                from: valued(from),
                to: valued(to),
                cost,
            }),
        }
    }
}
