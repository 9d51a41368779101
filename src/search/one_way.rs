//! The searches that work from the start alone.

use pathfinding::prelude::{astar, bfs, dfs, dijkstra, fringe, idastar, iddfs};
use smallvec::smallvec;

use super::adapter::{Adapter, Observer};
use super::stored::Stored;
use super::{Algorithm, Side};
use crate::space::{Estimate, Space};

/// Runs pathfinding's version of `algorithm`, and returns the states of its path.
pub(super) fn search<S: Space>(
    adapter: &Adapter<'_, S, impl Observer<S::State>>,
    algorithm: Algorithm,
    start: &S::State,
) -> Option<Vec<S::State>> {
    type Node<S> = Stored<<S as Space>::State>;
    // Once cut off, a state leads only to itself, so that the next goal test ends the search.
    let neighbours = |node: &Node<S>| {
        let found = adapter.expand(node.get(), Side::Forward);
        found
            .unwrap_or_else(|| smallvec![(node.clone(), 1)])
            .into_iter()
    };
    let unweighted = |node: &Node<S>| neighbours(node).map(|(next, _)| next);
    let weighted = |node: &Node<S>| neighbours(node).map(|(next, cost)| (next, u64::from(cost)));
    let free = |node: &Node<S>| neighbours(node).map(|(next, _)| (next, 0));
    let estimate = |node: &Node<S>| adapter.estimate(node.get());
    let end = |node: &Node<S>| adapter.should_end(node.get());

    let hopeless = Some(Estimate::AtLeast(Estimate::INFINITE));
    if algorithm.is_informed() && adapter.space.heuristic(start) == hopeless {
        return None;
    }
    let start = Stored::new(start.clone());
    let path = match algorithm {
        Algorithm::Bfs => {
            adapter.seed(Side::Forward, 1);
            bfs(&start, unweighted, end)
        }
        Algorithm::Dfs => dfs(start, unweighted, end),
        Algorithm::Iddfs => iddfs(start, unweighted, end),
        Algorithm::Dijkstra => dijkstra(&start, weighted, end).map(|found| found.0),
        Algorithm::AStar => astar(&start, weighted, estimate, end).map(|found| found.0),
        // With free moves, A* orders states by their estimate alone.
        Algorithm::Greedy => astar(&start, free, estimate, end).map(|found| found.0),
        Algorithm::IdaStar => idastar(&start, weighted, estimate, end).map(|found| found.0),
        Algorithm::Fringe => fringe(&start, weighted, estimate, end).map(|found| found.0),
        _ => unreachable!("{algorithm} does not work from the start alone"),
    };
    Some(path?.iter().map(|node| node.get().clone()).collect())
}
