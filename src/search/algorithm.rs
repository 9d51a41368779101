//! The algorithms by name. Each is a [`Definition`]: its settings of the one loop, and its pseudocode.
//!
//! In the costs, V and E count the states and moves reached, b is the number of moves from a state,
//! and d the length of the solution.

use std::fmt;

use super::GoalTest::{self, Expanded, Generated};
use super::Repeats::{self, Acyclic, Closed, New, Reopen};
use super::Ties::{self, Estimate, Newest, Oldest};

/// A way to search. It is shown as its name on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest exact way that applies.
    #[default]
    Auto,
    /// Breadth-first search expands the oldest state, and so finds the fewest moves. O(E) time and
    /// O(V) memory.
    Bfs,
    /// Search from both ends until they meet, each to about half the depth: O(b^(d/2)) states in a
    /// tree. Breadth-first at unit cost, else cheapest-first.
    Bidirectional,
    /// Dijkstra's algorithm, or uniform-cost search, expands the state with the least cost g so
    /// far. O(E log V) time and O(V) memory.
    Dijkstra,
    /// A* expands the state with the least g + h, where h estimates the cost that remains. With a
    /// consistent h it expands each state at most once, and a better h spares more of them.
    AStar,
    /// IDA* searches depth-first in rounds, under a rising bound on g + h. O(bd) memory, but it
    /// expands a state again for every path to it.
    IdaStar,
    /// Iterative deepening searches depth-first in rounds, under a rising bound on depth, and so
    /// finds the fewest moves. O(b^d) time and O(bd) memory.
    Iddfs,
    /// Depth-first search expands the newest state, and finds some path. O(E) time and memory.
    Dfs,
    /// Greedy best-first search expands the state with the least h, and finds some path. At worst
    /// it costs as much as Dijkstra's algorithm.
    Greedy,
    /// Fringe search works in rounds like IDA*, but each resumes at the frontier of the last. It
    /// has the memory of A* and no priority queue. See Björnsson, Enzenberger, Holte and Schaeffer,
    /// "Fringe search: beating A* at pathfinding on game maps" (2005).
    Fringe,
    /// Depth-limited search is depth-first, and makes at most
    /// [`depth_limit`](super::Search::depth_limit) moves. O(bK) memory for a limit of K.
    Dls,
    /// Beam search is breadth-first, but keeps only the [`beam_width`](super::Search::beam_width)
    /// states with the least h in each layer. It may lose every way to the goal.
    Beam,
    /// Hill climbing goes to the neighbour with the least h, while that is less than the state's
    /// own. It gives up at a local minimum.
    HillClimbing,
}

/// The order of the frontier. States of equal priority are tied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Priority {
    #[serde(rename = "depth")]
    Shallowest,
    Deepest,
    G,
    H,
    F,
    /// Any state whose f is within a rising bound.
    Bound,
}

/// Which states a search prunes, apart from repeated ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cutoff {
    None,
    DepthLimit,
    /// Those past a bound that rises with each round.
    RisingDepth,
    RisingF,
    /// Those that do not fit in the beam.
    BeamWidth,
    /// All neighbours but the best, and that one too unless it lowers h.
    NoImprovement,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Definition {
    name: &'static str,
    pub title: &'static str,
    pub priority: Priority,
    pub cutoff: Cutoff,
    /// The default conventions.
    pub defaults: (Repeats, GoalTest, Ties),
    /// The pseudocode up to the choice of a state. The rest follows from the conventions.
    pub opening: &'static str,
}

const BFS: Definition = Definition {
    name: "bfs",
    title: "Breadth-first search",
    priority: Priority::Shallowest,
    cutoff: Cutoff::None,
    defaults: (New, Generated, Oldest),
    opening: "\
frontier ← {start}
while the frontier is not empty:
  s ← the shallowest waiting state",
};

const BIDIRECTIONAL: Definition = Definition {
    name: "bidirectional",
    title: "From both ends",
    opening: "\
one frontier at the start, one at the goal
while neither is empty:
  take the side with the smaller layer
  for each s in that layer:
    for each new neighbour n of s:
      if the other side knows n: stop
      add n to this side's next layer",
    ..BFS
};

/// `bidirectional` for moves of unequal cost.
pub(super) const BIDIRECTIONAL_DIJKSTRA: Definition = Definition {
    priority: Priority::G,
    defaults: (Reopen, Generated, Oldest),
    opening: "\
one frontier at the start, one at the goal
while their least g's add up to < best:
  for each side in turn:
    s ← its waiting state with least g
    add or lower each neighbour n of s
    if the other side knows n:
      best ← min(best, the way through n)",
    ..BIDIRECTIONAL
};

const DIJKSTRA: Definition = Definition {
    name: "dijkstra",
    title: "Dijkstra",
    priority: Priority::G,
    cutoff: Cutoff::None,
    defaults: (Reopen, Expanded, Oldest),
    opening: "\
frontier ← {start}, with g = 0
while the frontier is not empty:
  s ← the waiting state with least g",
};

const ASTAR: Definition = Definition {
    name: "astar",
    title: "A*",
    priority: Priority::F,
    cutoff: Cutoff::None,
    defaults: (Reopen, Expanded, Estimate),
    opening: "\
frontier ← {start}, with g = 0
while the frontier is not empty:
  s ← the state with least f = g + h",
};

const GREEDY: Definition = Definition {
    name: "greedy",
    title: "Greedy best-first",
    priority: Priority::H,
    cutoff: Cutoff::None,
    defaults: (New, Expanded, Oldest),
    opening: "\
frontier ← {start}
while the frontier is not empty:
  s ← the waiting state with least h",
};

const FRINGE: Definition = Definition {
    name: "fringe",
    title: "Fringe search",
    priority: Priority::Bound,
    cutoff: Cutoff::None,
    defaults: (Reopen, Expanded, Newest),
    opening: "\
frontier ← {start}; bound ← h(start)
while the frontier is not empty:
  if no f ≤ bound: bound ← the least f
  s ← a waiting state with f ≤ bound",
};

const DFS: Definition = Definition {
    name: "dfs",
    title: "Depth-first search",
    priority: Priority::Deepest,
    cutoff: Cutoff::None,
    defaults: (Closed, Expanded, Oldest),
    opening: "\
frontier ← {start}
while the frontier is not empty:
  s ← the deepest waiting state",
};

const DLS: Definition = Definition {
    name: "dls",
    title: "Depth-limited search",
    cutoff: Cutoff::DepthLimit,
    defaults: (Acyclic, Expanded, Oldest),
    ..DFS
};

const IDDFS: Definition = Definition {
    name: "iddfs",
    title: "Iterative deepening",
    cutoff: Cutoff::RisingDepth,
    opening: "\
for bound = 0, 1, 2, …: frontier ← {start}
while the frontier is not empty:
  s ← the deepest waiting state",
    ..DLS
};

const IDASTAR: Definition = Definition {
    name: "idastar",
    title: "IDA*",
    cutoff: Cutoff::RisingF,
    opening: "\
bound ← h(start), later the least f cut off
for each bound: frontier ← {start}
while the frontier is not empty:
  s ← the deepest state with least f",
    ..DLS
};

const BEAM: Definition = Definition {
    name: "beam",
    title: "Beam search",
    cutoff: Cutoff::BeamWidth,
    defaults: (Closed, Generated, Oldest),
    opening: "\
frontier ← {start}
while the frontier is not empty:
  in a new layer, keep the K with least h
  s ← the shallowest waiting state",
    ..BFS
};

const HILL_CLIMBING: Definition = Definition {
    name: "hill-climbing",
    title: "Hill climbing",
    cutoff: Cutoff::NoImprovement,
    opening: "\
frontier ← {start}
while the frontier is not empty:
  drop all but one state with least h
  s ← that state",
    ..GREEDY
};

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Bfs,
        Self::Bidirectional,
        Self::Dijkstra,
        Self::AStar,
        Self::IdaStar,
        Self::Iddfs,
        Self::Dfs,
        Self::Greedy,
        Self::Fringe,
        Self::Dls,
        Self::Beam,
        Self::HillClimbing,
    ];

    /// The algorithms that run on any [`Space`](crate::Space), and never give up on a finite one.
    pub const GENERAL: &[Self] = &[
        Self::Bfs,
        Self::Bidirectional,
        Self::Dijkstra,
        Self::AStar,
        Self::IdaStar,
        Self::Iddfs,
        Self::Dfs,
        Self::Greedy,
        Self::Fringe,
    ];

    /// `Auto` has none, as it stands for another algorithm.
    pub(crate) fn definition(self) -> Option<&'static Definition> {
        Some(match self {
            Self::Auto => return None,
            Self::Bfs => &BFS,
            Self::Bidirectional => &BIDIRECTIONAL,
            Self::Dijkstra => &DIJKSTRA,
            Self::AStar => &ASTAR,
            Self::IdaStar => &IDASTAR,
            Self::Iddfs => &IDDFS,
            Self::Dfs => &DFS,
            Self::Greedy => &GREEDY,
            Self::Fringe => &FRINGE,
            Self::Dls => &DLS,
            Self::Beam => &BEAM,
            Self::HillClimbing => &HILL_CLIMBING,
        })
    }

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        self.definition().map_or("auto", |own| own.name)
    }

    /// The algorithm with exactly this name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|own| own.name() == name)
    }

    /// Whether it needs a heuristic.
    pub fn is_informed(self) -> bool {
        self.definition().is_some_and(|own| {
            matches!(own.priority, Priority::H | Priority::F | Priority::Bound)
                || matches!(own.cutoff, Cutoff::RisingF | Cutoff::BeamWidth)
        })
    }

    pub(crate) fn uses_heuristic(self, ties: Option<Ties>) -> bool {
        self.is_informed() || ties == Some(Ties::Estimate)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
