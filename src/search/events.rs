//! What a search tells an observer, and the work that it counts.

use serde::Serialize;

use super::frontier::{Neighbour, Node};
use crate::search::space::{Cost, Space};

/// The end that a search works from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// From the start, along moves.
    Forward,
    /// From the goal, against them.
    Backward,
}

impl Side {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }

    /// Visits the states that this side's search reaches from `state`.
    #[inline]
    pub(crate) fn neighbours<S: Space>(
        self,
        space: &S,
        state: &S::State,
        mut visit: impl FnMut(S::State, Cost),
    ) {
        match self {
            Self::Forward => space.successors(state, |_, next, cost| visit(next, cost)),
            Self::Backward => _ = space.predecessors(state, visit),
        }
    }
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// How often a state's neighbours were listed. A state expanded again counts again.
    pub expanded: u64,
    /// The neighbours so listed, whether new or not.
    pub generated: u64,
    /// The largest size of the frontier, if the search has begun.
    pub peak_frontier: Option<u64>,
}

/// What an expansion did with a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fate {
    /// It joined the frontier.
    Added,
    /// It was already in the frontier, and got this parent and cost.
    Updated,
    /// It had been expanded, and joined the frontier again at a lower cost.
    Reopened,
    /// It is a repeat, and nothing changed.
    Known,
    /// It lies past the search's bound.
    CutOff,
}

impl Fate {
    #[inline]
    pub fn joins(self) -> bool {
        matches!(self, Self::Added | Self::Updated | Self::Reopened)
    }
}

/// One expansion, as an observer sees it.
#[derive(Debug)]
pub struct Expansion<'a, State> {
    pub(crate) side: Side,
    pub(crate) node: &'a Node<State>,
    pub(crate) neighbours: &'a [Neighbour<State>],
    /// For a search in rounds, this round's bound on depth or on g + h.
    pub(crate) bound: Option<u64>,
    /// The size of the frontier afterwards, both sides together.
    pub(crate) frontier: u64,
}

impl<'a, State> Expansion<'a, State> {
    /// The end that this expansion works from.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The state that is expanded.
    pub fn state(&self) -> &'a State {
        &self.node.state
    }

    /// Its successors, or predecessors on the backward side, each with the move's cost.
    pub fn neighbours(&self) -> impl ExactSizeIterator<Item = (&'a State, Cost)> + use<'a, State> {
        self.neighbours.iter().map(|next| (&next.state, next.cost))
    }
}

/// A state gets an id each time that it joins the frontier, as a root or as a neighbour. Ids count
/// up from 0.
pub(crate) enum Event<'a, State> {
    Root(Side, &'a State),
    Expand(&'a Expansion<'a, State>),
    /// The next expansion replaces this frontier node with another path to its state.
    Replace(u32),
    /// It leaves the frontier without an expansion.
    Drop(u32),
}

pub(super) type Observer<'a, State> = &'a mut dyn FnMut(Event<'_, State>);
