//! The states that wait to be expanded, and the rule for repeats.
//!
//! A [`GraphFrontier`] keeps every node, and finds a state's node through a `table`. A
//! [`PathFrontier`] is for depth-first searches that remember only their path. Both leave the order
//! of the waiting states to `queue`.

mod graph;
mod path;
mod queue;
mod table;

pub(super) use graph::GraphFrontier;
pub(super) use path::PathFrontier;

use super::events::Fate;
use super::searcher::Searcher;
use crate::search::space::{Cost, Space};

pub(super) trait Frontier<S: Space> {
    /// Takes a root with its h and its id.
    fn add_root(&mut self, root: &S::State, ranked: (Cost, u32), searcher: &Searcher<'_, S>);

    /// Removes the next node to expand.
    fn pop(&mut self, searcher: &mut Searcher<'_, S>) -> Option<Node<S::State>>;

    /// Decides the fate of each neighbour of the node that was taken last.
    fn add(
        &mut self,
        parent: &Node<S::State>,
        neighbours: &mut [Neighbour<S::State>],
        searcher: &mut Searcher<'_, S>,
    );

    /// The states from the root to the node that was taken last.
    fn path_to(&self, node: &Node<S::State>) -> Vec<S::State>;

    /// The number of stored states, and their approximate bytes without heap data.
    fn size(&self) -> (u64, u64);
}

/// A state with one path to it.
#[derive(Clone, Debug)]
pub(crate) struct Node<State> {
    pub state: State,
    pub g: Cost,
    pub depth: u32,
    /// Counts the nodes that joined the frontier before it.
    pub id: u32,
    /// Its index in the frontier's storage, or its hash in a [`PathFrontier`].
    place: u32,
}

#[derive(Debug)]
pub(crate) struct Neighbour<State> {
    pub state: State,
    /// The move's cost.
    pub cost: Cost,
    pub fate: Fate,
    hash: u32,
}

impl<State> Neighbour<State> {
    #[inline]
    pub fn new(state: State, cost: Cost) -> Self {
        Self {
            state,
            cost,
            fate: Fate::Known,
            hash: 0,
        }
    }
}
