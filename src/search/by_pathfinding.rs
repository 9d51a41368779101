//! Searches from the `pathfinding` crate, for spaces too small to reach a limit.

use pathfinding::prelude::{bfs, bfs_bidirectional, dijkstra, dijkstra_bidirectional};
use smallvec::SmallVec;

use super::{Algorithm, Path, Side};
use crate::search::space::Space;

/// A cheapest path by `bfs`, `dijkstra` or `bidirectional`, if there is one.
pub(crate) fn by_pathfinding<S: Space>(
    algorithm: Algorithm,
    space: &S,
    start: &S::State,
) -> Option<Path<S::State, S::Move>> {
    let arcs = |side: Side| {
        move |state: &S::State| {
            let mut arcs = SmallVec::<[_; 8]>::new();
            side.neighbours(space, state, |next, cost| arcs.push((next, cost)));
            arcs
        }
    };
    let states = |side| move |state: &S::State| arcs(side)(state).into_iter().map(|(next, _)| next);
    let is_goal = |state: &S::State| space.is_goal(state);
    let (ahead, behind) = (Side::Forward, Side::Backward);
    let goals = || space.goals().unwrap_or_default();
    let path = match algorithm {
        Algorithm::Bfs => bfs(start, states(ahead), is_goal)?,
        Algorithm::Bidirectional if space.has_unit_costs() => {
            let goals = goals();
            let goals: pathfinding::NodeRefs<'_, _> = goals.iter().collect();
            bfs_bidirectional(start, goals, states(ahead), states(behind))?
        }
        Algorithm::Bidirectional => {
            // It takes one goal at a time.
            let to = |goal| dijkstra_bidirectional(start, &goal, arcs(ahead), arcs(behind));
            goals()
                .into_iter()
                .filter_map(to)
                .min_by_key(|&(_, cost)| cost)?
                .0
        }
        _ => dijkstra(start, arcs(ahead), is_goal)?.0,
    };
    Path::along(space, path, None)
}
