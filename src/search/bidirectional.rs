//! Search from both ends: breadth-first at unit cost, and else cheapest-first.
//!
//! Pathfinding takes one goal, so several are joined to a virtual end by free moves.

use std::cell::{Cell, RefCell};

use num_traits::Zero;
use pathfinding::prelude::{bfs_bidirectional, dijkstra_bidirectional};
use smallvec::{SmallVec, smallvec};

use super::adapter::{Adapter, Observer};
use super::node::{self, AtDepth, Stored};
use super::ties::Names;
use super::{Algorithm, Side, exhaust, one_way};
use crate::budget::Budget;
use crate::outcome::{Outcome, Stop, Unsupported};
use crate::space::Space;

/// A state, or `None` for the virtual end in which several goals meet.
type Vertex<S> = Option<Stored<<S as Space>::State>>;

/// The states that the backward side begins with, if the space can be searched backwards.
pub(super) fn goals<S: Space>(space: &S, start: &S::State) -> Result<Vec<S::State>, Unsupported> {
    let goals = space.goals();
    goals
        .filter(|_| space.predecessors(start, |_, _| {}))
        .ok_or_else(|| Unsupported("bidirectional needs predecessors and a list of goals".into()))
}

/// The states of a cheapest path from `start` to one of the `goals`.
pub(super) fn search<S: Space>(
    adapter: &Adapter<'_, S, impl Observer<S::State>>,
    start: &S::State,
    goals: &[S::State],
    budget: &Budget,
) -> Outcome<Vec<S::State>> {
    if adapter.space.is_goal(start) {
        return Outcome::Solved(vec![start.clone()]);
    }
    let both = BothEnds {
        adapter,
        start,
        goals,
    };
    let last = match goals {
        [] => return Outcome::Unreachable,
        [goal] => Some(Stored::new(goal.clone())),
        _ => None,
    };
    let roots = [Some(Stored::new(start.clone())), last];
    if adapter.space.has_unit_costs() {
        both.breadth_first(roots, budget)
    } else if adapter.search.ties_by_name {
        let names = Names::default();
        both.cheapest_first(&roots, |to, cost| match to {
            Some(to) => names.rank(cost, adapter.space, to.get()),
            None => cost.into(),
        })
    } else {
        both.cheapest_first(&roots, |_, cost| cost)
    }
}

type Arcs<S> = SmallVec<[(Vertex<S>, u64); 8]>;

struct BothEnds<'a, 'b, S: Space, O> {
    adapter: &'a Adapter<'b, S, O>,
    start: &'a S::State,
    goals: &'a [S::State],
}

impl<S: Space, O: Observer<S::State>> BothEnds<'_, '_, S, O> {
    /// The free moves out of `from`, if it is the virtual end or leads there.
    fn virtual_arcs(&self, from: Option<&Stored<S::State>>, side: Side) -> Option<Arcs<S>> {
        let to_goal = |goal: &S::State| (Some(Stored::new(goal.clone())), 0);
        match (from, side) {
            (None, Side::Backward) => Some(self.goals.iter().map(to_goal).collect()),
            (None, Side::Forward) => Some(smallvec![]),
            (Some(from), Side::Forward) if self.goals.len() > 1 => self
                .adapter
                .space
                .is_goal(from.get())
                .then(|| smallvec![(None, 0)]),
            _ => None,
        }
    }

    /// The moves of a real state, or `None` after a limit.
    fn arcs(&self, from: Option<&Stored<S::State>>, side: Side) -> Option<Arcs<S>> {
        let found = self.adapter.expand(from?.get(), side)?.into_iter();
        Some(found.map(|(to, cost)| (Some(to), cost)).collect())
    }

    /// `rank` turns the cost of a move to a vertex into what the queues are ordered by.
    fn cheapest_first<C: Zero + Ord + Copy>(
        &self,
        roots: &[Vertex<S>; 2],
        rank: impl Fn(&Vertex<S>, u64) -> C + Copy,
    ) -> Outcome<Vec<S::State>> {
        let towards = |side| {
            move |from: &Vertex<S>| {
                let from = from.as_ref();
                let arcs = self
                    .virtual_arcs(from, side)
                    .or_else(|| self.arcs(from, side));
                // After a limit, a leap to the other side's root ends the search at once.
                let arcs =
                    arcs.unwrap_or_else(|| smallvec![(roots[side.opposite() as usize].clone(), 0)]);
                arcs.into_iter().map(move |(to, cost)| {
                    let ranked = rank(&to, cost);
                    (to, ranked)
                })
            }
        };
        let [forward, backward] = [Side::Forward, Side::Backward].map(towards);
        let found = dijkstra_bidirectional(&roots[0], &roots[1], forward, backward);
        self.adapter
            .outcome(found.map(|(path, _)| states(path)), None)
    }

    /// After a limit, states have no neighbours. If pathfinding then finds no path, the two sides
    /// have no state in common, so the distance is more than the sum of their complete depths.
    fn breadth_first(&self, roots: [Vertex<S>; 2], budget: &Budget) -> Outcome<Vec<S::State>> {
        let frontiers = RefCell::new(FrontierSizes::new(self.goals.len()));
        // For each side, the depth up to its first state that was not expanded.
        let (depths, cut): ([Cell<u64>; 2], [Cell<bool>; 2]) = Default::default();
        let neighbours = |from: &AtDepth<Vertex<S>>, side: Side| {
            let mut frontiers = frontiers.borrow_mut();
            frontiers.count_new_states();
            if let Some(arcs) = self.virtual_arcs(from.node.as_ref(), side) {
                return (arcs, from.depth);
            }
            let may_expand = frontiers.take(side, self.adapter.within_limits().is_ok());
            let arcs = may_expand
                .then(|| self.arcs(from.node.as_ref(), side))
                .flatten();
            if !cut[side as usize].get() {
                depths[side as usize].set(from.depth);
                cut[side as usize].set(arcs.is_none());
            }
            (arcs.unwrap_or_default(), from.depth + 1)
        };
        let towards = |side| {
            move |from: &AtDepth<Vertex<S>>| {
                let (arcs, depth) = neighbours(from, side);
                arcs.into_iter()
                    .map(move |(node, _)| AtDepth { node, depth })
            }
        };
        let [first, last] = roots.map(AtDepth::root);
        let path = bfs_bidirectional(
            &first,
            &last,
            towards(Side::Forward),
            towards(Side::Backward),
        );
        if let Some(side) = frontiers.into_inner().empty {
            return self.confirm_unreachable(side, budget);
        }
        let path = path.map(|path| states(path.into_iter().map(|at| at.node)));
        self.adapter
            .outcome(path, Some(depths[0].get() + depths[1].get() + 1))
    }

    /// Goes through a side that seems to have run out, to prove that the other end is not in it.
    fn confirm_unreachable(&self, side: Side, budget: &Budget) -> Outcome<Vec<S::State>> {
        let (space, mut met) = (self.adapter.space, false);
        let roots = match side {
            Side::Forward => std::slice::from_ref(self.start),
            Side::Backward => self.goals,
        };
        for root in roots {
            let searched = exhaust::by_depth(space, root, side, budget, |state, _| {
                met |= match side {
                    Side::Forward => space.is_goal(state),
                    Side::Backward => state == self.start,
                };
            });
            if let Err(limit) = searched {
                return Outcome::Stopped(Stop::new(limit));
            }
        }
        if met {
            one_way::search(self.adapter, Algorithm::Bfs, self.start)
        } else {
            Outcome::Unreachable
        }
    }
}

fn states<State: Clone>(path: impl IntoIterator<Item = Option<Stored<State>>>) -> Vec<State> {
    path.into_iter()
        .flatten()
        .map(|node| node.get().clone())
        .collect()
}

/// A guess at the sizes of the two frontiers, from the number of stored states.
///
/// Pathfinding goes on with one side when the other has run out, which can take for ever. The
/// guess only says when to look whether that has happened.
struct FrontierSizes {
    sizes: [u64; 2],
    /// The side of the last expansion, and the states stored when it began.
    last: Option<(Side, u64)>,
    empty: Option<Side>,
}

impl FrontierSizes {
    fn new(goals: usize) -> Self {
        Self {
            sizes: [1, goals as u64],
            last: None,
            empty: None,
        }
    }

    fn count_new_states(&mut self) {
        if let Some((side, before)) = self.last.take() {
            self.sizes[side as usize] += node::alive().saturating_sub(before);
        }
    }

    /// Takes a state from one side, and says whether the other side still has any.
    fn take(&mut self, side: Side, is_running: bool) -> bool {
        let other = side.opposite();
        if is_running && self.sizes[other as usize] == 0 {
            self.empty.get_or_insert(other);
        }
        self.sizes[side as usize] = self.sizes[side as usize].saturating_sub(1);
        self.last = Some((side, node::alive()));
        self.empty.is_none()
    }
}
