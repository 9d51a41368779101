//! Which pegs a disk may move between, and at what cost.

use std::fmt;

use itertools::Itertools;
use pathfinding::prelude::{dijkstra, strongly_connected_components};

use super::{MAX_PEGS, Peg, PuzzleError};
use crate::search::space::Cost;

/// A family of peg graphs, one for each number of pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NamedRule {
    /// Between neighbouring pegs in a row: the V-rule.
    Linear,
    /// Between any two pegs.
    Classic,
    /// To the next peg only, last to first.
    Cyclic,
    /// To either neighbour on a circle.
    Ring,
    /// To and from peg A only.
    Star,
}

impl NamedRule {
    /// Every named rule.
    pub const ALL: &[Self] = &[
        Self::Linear,
        Self::Classic,
        Self::Cyclic,
        Self::Ring,
        Self::Star,
    ];

    /// The rule's name, then its other names.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Linear => &["linear", "v", "adjacent"],
            Self::Classic => &["classic"],
            Self::Cyclic => &["cyclic", "clockwise"],
            Self::Ring => &["ring"],
            Self::Star => &["star"],
        }
    }

    fn allows(self, from: usize, to: usize, pegs: usize) -> bool {
        let next = |peg| (peg + 1) % pegs;
        match self {
            Self::Linear => from.abs_diff(to) == 1,
            Self::Classic => true,
            Self::Cyclic => to == next(from),
            Self::Ring => to == next(from) || from == next(to),
            Self::Star => from == 0 || to == 0,
        }
    }
}

/// The moves allowed between pegs: one-way arcs, each with a cost.
///
/// It is shown as its name, or else as an arc list such as `A-B=4,BC`.
///
/// ```
/// use hanoi_search::{Peg, PegGraph};
///
/// let graph = PegGraph::new(3)?.with_arc(Peg::A, Peg::B, 1)?.with_arc(Peg::B, Peg::C, 4)?;
/// assert_eq!(graph.to_string(), "AB,BC=4");
/// # Ok::<(), hanoi_search::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct PegGraph {
    pegs: usize,
    /// Row by row, with 0 where there is no arc.
    costs: Vec<Cost>,
    name: Option<NamedRule>,
}

impl PegGraph {
    /// The highest cost of one move.
    pub const MAX_COST: Cost = 1_000_000_000;

    /// Pegs with no moves between them yet.
    ///
    /// # Errors
    /// Unless there are 2 to 16 pegs.
    pub fn new(pegs: usize) -> Result<Self, PuzzleError> {
        if !(2..=MAX_PEGS).contains(&pegs) {
            return Err(PuzzleError::PegCount(pegs));
        }
        Ok(Self {
            pegs,
            costs: vec![0; pegs * pegs],
            name: None,
        })
    }

    /// A named rule on this many pegs.
    ///
    /// # Errors
    /// Unless there are 2 to 16 pegs.
    pub fn named(rule: NamedRule, pegs: usize) -> Result<Self, PuzzleError> {
        let mut graph = Self::new(pegs)?;
        for (cell, cost) in graph.costs.iter_mut().enumerate() {
            let (from, to) = (cell / pegs, cell % pegs);
            *cost = Cost::from(from != to && rule.allows(from, to, pegs));
        }
        graph.name = Some(rule);
        Ok(graph)
    }

    /// Allows the move from one peg to another at this cost.
    ///
    /// # Errors
    /// If the pegs are the same or do not exist, or the cost is not from 1 to 10^9.
    pub fn with_arc(mut self, from: Peg, to: Peg, cost: Cost) -> Result<Self, PuzzleError> {
        let (peg, pegs) = (from.max(to), self.pegs);
        if peg.index() >= pegs {
            return Err(PuzzleError::NoSuchPeg { peg, pegs });
        }
        if from == to {
            return Err(PuzzleError::Loop(from));
        }
        if !(1..=Self::MAX_COST).contains(&cost) {
            return Err(PuzzleError::Cost);
        }
        self.costs[from.index() * pegs + to.index()] = cost;
        self.name = None;
        Ok(self)
    }

    pub(crate) fn from_arcs(
        pegs: usize,
        arcs: impl IntoIterator<Item = (Peg, Peg, Cost)>,
    ) -> Result<Self, PuzzleError> {
        let add = |graph: Self, (from, to, cost)| graph.with_arc(from, to, cost);
        arcs.into_iter().try_fold(Self::new(pegs)?, add)
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.pegs
    }

    /// The cost of a move, if it is allowed.
    #[inline]
    pub fn cost(&self, from: Peg, to: Peg) -> Option<Cost> {
        let cell = self.costs.get(from.index() * self.pegs + to.index());
        cell.copied()
            .filter(|&cost| cost != 0 && to.index() < self.pegs)
    }

    /// Whether a move is allowed.
    #[inline]
    pub fn allows(&self, from: Peg, to: Peg) -> bool {
        self.cost(from, to).is_some()
    }

    /// Every allowed move with its cost, in alphabetical order.
    pub fn arcs(&self) -> impl Iterator<Item = (Peg, Peg, Cost)> {
        Peg::all(self.pegs).flat_map(move |from| {
            Peg::all(self.pegs).filter_map(move |to| Some((from, to, self.cost(from, to)?)))
        })
    }

    /// The graph as an arc list, even if it has a name.
    pub fn arc_list(&self) -> String {
        let arc = |(from, to, cost): (Peg, Peg, Cost)| {
            let two_way = self.cost(to, from) == Some(cost);
            let dash = if two_way { "-" } else { "" };
            (!two_way || from < to).then(|| match cost {
                1 => format!("{from}{dash}{to}"),
                _ => format!("{from}{dash}{to}={cost}"),
            })
        };
        self.arcs().filter_map(arc).join(",")
    }

    pub(crate) fn has_unit_costs(&self) -> bool {
        self.costs.iter().all(|&cost| cost <= 1)
    }

    /// Whether this is the classic rule, under any name.
    pub(crate) fn is_classic(&self) -> bool {
        self.has_unit_costs() && self.arcs().count() == self.pegs * (self.pegs - 1)
    }

    /// Whether a disk can get from every peg to every other.
    pub(crate) fn is_strongly_connected(&self) -> bool {
        let onward = |&from: &Peg| Peg::all(self.pegs).filter(move |&to| self.allows(from, to));
        strongly_connected_components(&Peg::all(self.pegs).collect_vec(), onward).len() == 1
    }

    /// The least cost of taking a lone disk from one peg to another.
    pub(crate) fn distance(&self, from: Peg, to: Peg) -> Option<u64> {
        let onward =
            |&peg: &Peg| Peg::all(self.pegs).filter_map(move |to| Some((to, self.cost(peg, to)?)));
        dijkstra(&from, onward, |&peg| peg == to).map(|(_, cost)| cost)
    }
}

/// Graphs are equal if they allow the same moves at the same costs, whatever their names.
impl PartialEq for PegGraph {
    fn eq(&self, other: &Self) -> bool {
        self.costs == other.costs
    }
}

impl Eq for PegGraph {}

impl std::hash::Hash for PegGraph {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.costs.hash(hasher);
    }
}

impl fmt::Display for PegGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(rule) => f.pad(rule.names()[0]),
            None => f.pad(&self.arc_list()),
        }
    }
}

impl fmt::Debug for PegGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} on {} pegs", self.pegs)
    }
}
