//! The searches that work from the start alone. Each is one call of pathfinding.
//!
//! [`Algorithm`] gives each one's idea, cost and reference.

use pathfinding::prelude::{astar, bfs, dfs, dijkstra, fringe, idastar, iddfs};
use smallvec::smallvec;

use super::adapter::{Adapter, Observer};
use super::node::{AtDepth, Stored};
use super::ties::{Names, Ranked};
use super::{Algorithm, Side};
use crate::outcome::Outcome;
use crate::space::{Estimate, Space};

/// Runs pathfinding's version of `algorithm`, and returns the states of its path.
pub(super) fn search<S: Space>(
    adapter: &Adapter<'_, S, impl Observer<S::State>>,
    algorithm: Algorithm,
    start: &S::State,
) -> Outcome<Vec<S::State>> {
    type Node<S> = Stored<<S as Space>::State>;
    // After a limit a state leads only to itself and passes as a goal, which ends the search.
    let neighbours = |node: &Node<S>| {
        let found = adapter.expand(node.get(), Side::Forward);
        found
            .unwrap_or_else(|| smallvec![(node.clone(), 1)])
            .into_iter()
    };
    let end =
        |node: &Node<S>| adapter.space.is_goal(node.get()) || adapter.within_limits().is_err();
    let unweighted = |node: &Node<S>| neighbours(node).map(|(next, _)| next);
    let weighted = |node: &Node<S>| neighbours(node);
    let free = |node: &Node<S>| neighbours(node).map(|(next, _)| (next, 0));
    let estimate = |node: &Node<S>| adapter.estimate(node.get());

    let hopeless = Some(Estimate::AtLeast(Estimate::INFINITE));
    if algorithm.is_informed() && adapter.space.heuristic(start) == hopeless {
        return Outcome::Unreachable;
    }
    let start = Stored::new(start.clone());
    let path = match algorithm {
        Algorithm::Bfs => return breadth_first(adapter, start),
        Algorithm::Dfs => dfs(start, unweighted, end),
        Algorithm::Iddfs => iddfs(start, unweighted, end),
        Algorithm::Dijkstra | Algorithm::AStar | Algorithm::Greedy
            if adapter.search.ties_by_name =>
        {
            // All three are A*: Dijkstra's algorithm has no estimate, and greedy search free moves.
            let (counts_g, counts_h) = (algorithm != Algorithm::Greedy, algorithm.is_informed());
            let names = Names::default();
            let g = |(next, cost)| (next, Ranked::from(if counts_g { cost } else { 0 }));
            let h = |node: &Node<S>| {
                let cost = if counts_h { estimate(node) } else { 0 };
                names.rank(cost, adapter.space, node.get())
            };
            astar(&start, |node| weighted(node).map(g), h, end).map(|found| found.0)
        }
        Algorithm::Dijkstra => dijkstra(&start, weighted, end).map(|found| found.0),
        Algorithm::AStar => astar(&start, weighted, estimate, end).map(|found| found.0),
        // With free moves, A* orders states by their estimate alone.
        Algorithm::Greedy => astar(&start, free, estimate, end).map(|found| found.0),
        Algorithm::IdaStar => idastar(&start, weighted, estimate, end).map(|found| found.0),
        Algorithm::Fringe => fringe(&start, weighted, estimate, end).map(|found| found.0),
        _ => unreachable!("{algorithm} does not work from the start alone"),
    };
    let states = |path: Vec<Node<S>>| path.iter().map(|node| node.get().clone()).collect();
    adapter.outcome(path, None).map(states)
}

/// After a limit, states have no successors. If pathfinding then finds no path, every solution
/// leaves a state that was not expanded, and so is longer than the least depth of those.
fn breadth_first<S: Space>(
    adapter: &Adapter<'_, S, impl Observer<S::State>>,
    start: Stored<S::State>,
) -> Outcome<Vec<S::State>> {
    type Node<S> = AtDepth<Stored<<S as Space>::State>>;
    let mut bound = None;
    let successors = |from: &Node<S>| {
        let found = adapter.expand(from.node.get(), Side::Forward);
        if found.is_none() {
            bound.get_or_insert(from.depth + 1);
        }
        let deeper = from.deeper();
        found
            .unwrap_or_default()
            .into_iter()
            .map(move |(next, _)| deeper(next))
    };
    let is_goal = |at: &Node<S>| adapter.space.is_goal(at.node.get());
    let path = bfs(&AtDepth::root(start), successors, is_goal);
    let states = |path: Vec<Node<S>>| path.iter().map(|at| at.node.get().clone()).collect();
    adapter.outcome(path, bound).map(states)
}
