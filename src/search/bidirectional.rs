//! Search from both ends.

use pathfinding::prelude::{bfs_bidirectional, dijkstra_bidirectional};
use smallvec::{SmallVec, smallvec};

use super::Side;
use super::adapter::{Adapter, Observer};
use super::stored::Stored;
use crate::outcome::Unsupported;
use crate::space::Space;

/// A state, or `None` for the virtual end in which several goals meet.
type Node<S> = Option<Stored<<S as Space>::State>>;

/// The states that the backward side begins with, if the space can be searched backwards.
pub(super) fn goals<S: Space>(space: &S, start: &S::State) -> Result<Vec<S::State>, Unsupported> {
    let goals = space.goals();
    goals
        .filter(|_| space.predecessors(start, |_, _| {}))
        .ok_or_else(|| Unsupported("bidirectional needs predecessors and a list of goals".into()))
}

/// Searches breadth-first at unit cost and else cheapest-first, and returns the path's states.
pub(super) fn search<S: Space>(
    adapter: &Adapter<'_, S, impl Observer<S::State>>,
    start: &S::State,
    goals: &[S::State],
) -> Option<Vec<S::State>> {
    if adapter.space.is_goal(start) {
        return Some(vec![start.clone()]);
    }
    let node = |state: &S::State| Some(Stored::new(state.clone()));
    let first: Node<S> = node(start);
    let last: Node<S> = match goals {
        [] => return None,
        [goal] => node(goal),
        _ => None,
    };
    let neighbours = |from: &Node<S>, side| -> SmallVec<[(Node<S>, u64); 8]> {
        let Some(from) = from else {
            adapter.skip_virtual_expansion();
            let goals = goals.iter().filter(|_| side == Side::Backward);
            return goals.map(|goal| (node(goal), 0)).collect();
        };
        if side == Side::Forward && last.is_none() && adapter.space.is_goal(from.get()) {
            adapter.skip_virtual_expansion();
            return smallvec![(None, 0)];
        }
        match adapter.expand(from.get(), side) {
            Some(found) => found
                .into_iter()
                .map(|(n, cost)| (Some(n), cost.into()))
                .collect(),
            // Once cut off, a leap to the other side's root makes the two meet at once.
            None if side == Side::Forward => smallvec![(last.clone(), 0)],
            None => smallvec![(first.clone(), 0)],
        }
    };
    let path = if adapter.space.has_unit_costs() {
        adapter.seed(Side::Forward, 1);
        adapter.seed(Side::Backward, goals.len());
        let towards =
            |side| move |from: &Node<S>| neighbours(from, side).into_iter().map(without_cost);
        bfs_bidirectional(
            &first,
            &last,
            towards(Side::Forward),
            towards(Side::Backward),
        )?
    } else {
        let towards = |side| move |from: &Node<S>| neighbours(from, side);
        dijkstra_bidirectional(
            &first,
            &last,
            towards(Side::Forward),
            towards(Side::Backward),
        )?
        .0
    };
    Some(
        path.iter()
            .flatten()
            .map(|node| node.get().clone())
            .collect(),
    )
}

fn without_cost<N>((node, _): (N, u64)) -> N {
    node
}
