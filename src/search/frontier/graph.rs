//! The frontier of a search that keeps every node that it has made.

use std::collections::VecDeque;
use std::hash::Hash;
use std::iter::successors;

use itertools::Itertools;

use super::queue::{Queue, key};
use super::table::{Table, hash};
use super::{Frontier, Neighbour, Node};
use crate::search::algorithm::{Cutoff, Priority};
use crate::search::events::{Event, Fate};
use crate::search::names::NameOrder;
use crate::search::searcher::Searcher;
use crate::search::space::{Cost, Space};
use crate::search::strategy::Strategy;
use crate::search::{Repeats, Ties};

const NO_PARENT: u32 = u32::MAX;
/// These replace a node's id once it has left the frontier.
const EXPANDED: u32 = u32::MAX;
const DROPPED: u32 = u32::MAX - 1;

pub(in crate::search) struct GraphFrontier<State> {
    nodes: Vec<Stored<State>>,
    table: Table,
    listed: Listed,
    queue: Queue<Entry>,
    queued: u64,
    /// What a beam has kept of the current layer.
    layer: VecDeque<Entry>,
}

struct Stored<State> {
    state: State,
    g: Cost,
    parent: u32,
    id: u32,
}

/// A queue entry. It is stale if its node's `id` has changed.
#[derive(Clone, Copy)]
struct Entry {
    place: u32,
    id: u32,
    depth: u32,
}

/// The nodes that the table holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Listed {
    /// One node per state, updated in place.
    All,
    Expanded,
    None,
}

impl<State: Clone + Eq + Hash> GraphFrontier<State> {
    pub fn new(strategy: &Strategy) -> Self {
        Self {
            nodes: Vec::new(),
            table: Table::with_room_for(0),
            listed: match strategy.repeats {
                Repeats::Closed if !strategy.waits_once => Listed::Expanded,
                Repeats::Acyclic | Repeats::Tree => Listed::None,
                _ => Listed::All,
            },
            queue: Queue::new(strategy),
            queued: 0,
            layer: VecDeque::new(),
        }
    }

    /// The cost of the best known path to a reached state.
    #[inline]
    pub fn cost_of(&self, next: &Neighbour<State>) -> Option<Cost> {
        Some(self.nodes[self.find(&next.state, next.hash).ok()?].g)
    }

    /// The path from a reached state back to the root.
    pub fn way_back(&self, state: &State) -> Vec<State> {
        let place = self
            .find(state, hash(state))
            .expect("the state was reached");
        self.ancestors(place as u32).cloned().collect()
    }

    #[inline]
    fn find(&self, state: &State, hash: u32) -> Result<usize, usize> {
        self.table
            .find(hash, |place| self.nodes[place].state == *state)
    }

    fn ancestors(&self, place: u32) -> impl Iterator<Item = &State> {
        let at = |place: u32| self.nodes.get(place as usize);
        successors(at(place), move |node| at(node.parent)).map(|node| &node.state)
    }

    #[inline]
    fn reserve(&mut self, more: usize) {
        if self.listed != Listed::None && !self.table.has_room_for(self.nodes.len() + more) {
            self.rebuild_table(self.nodes.len() + more);
        }
    }

    #[cold]
    fn rebuild_table(&mut self, count: usize) {
        self.table = Table::with_room_for(count);
        for (place, node) in self.nodes.iter().enumerate() {
            let hash = hash(&node.state);
            if self.listed == Listed::All || node.id == EXPANDED {
                self.table.fill(self.table.empty_slot(hash), hash, place);
            }
        }
    }

    #[inline]
    fn enqueue<S: Space<State = State>>(
        &mut self,
        entry: Entry,
        h: Cost,
        searcher: &Searcher<'_, S>,
    ) {
        let (node, strategy) = (&self.nodes[entry.place as usize], &searcher.strategy);
        let key = key(strategy, entry.depth, (node.g, h), searcher.bound);
        self.queue
            .push(entry, key, || NameOrder::of(searcher.space, &node.state));
        self.queued += 1;
    }

    /// Pops the next entry that is not stale.
    #[inline]
    fn dequeue<S: Space<State = State>>(
        &mut self,
        searcher: &mut Searcher<'_, S>,
    ) -> Option<Entry> {
        loop {
            let (priority, entry) = self.queue.pop(searcher.bound)?;
            self.queued -= 1;
            if searcher.strategy.priority == Priority::Bound {
                searcher.bound = priority;
            }
            if self.nodes[entry.place as usize].id == entry.id {
                return Some(entry);
            }
        }
    }

    /// The next entry in beam search.
    #[inline(never)]
    fn next_in_beam<S: Space<State = State>>(
        &mut self,
        searcher: &mut Searcher<'_, S>,
    ) -> Option<Entry> {
        while self.layer.is_empty() {
            let all = std::iter::from_fn(|| self.dequeue(searcher)).collect_vec();
            if all.is_empty() {
                return None;
            }
            let (space, strategy) = (searcher.space, searcher.strategy);
            let rank = |entry: &Entry| {
                let state = &self.nodes[entry.place as usize].state;
                let name = (strategy.ties == Ties::Name).then(|| NameOrder::of(space, state));
                (searcher.estimate(state), name)
            };
            let ranks = all.iter().map(rank).collect_vec();
            let mut order = (0..all.len())
                .sorted_unstable_by_key(|&index| (&ranks[index], index))
                .collect_vec();
            for index in order.split_off(order.len().min(strategy.limit as usize)) {
                self.nodes[all[index].place as usize].id = DROPPED;
                searcher.drop_waiting(all[index].id);
                searcher.has_pruned = true;
            }
            self.layer = order
                .into_iter()
                .sorted_unstable()
                .map(|index| all[index])
                .collect();
        }
        self.layer.pop_front()
    }

    /// Applies the rule for repeats to a new path to a state in the table.
    #[inline]
    fn repeat<S: Space<State = State>>(
        &self,
        place: usize,
        parent: &Node<State>,
        cost: Cost,
        searcher: &mut Searcher<'_, S>,
    ) -> Fate {
        let (old, strategy) = (&self.nodes[place], &searcher.strategy);
        let is_cheaper = parent.g.saturating_add(cost) < old.g;
        match (strategy.repeats, old.id) {
            (Repeats::Reopen, _) if !is_cheaper => Fate::Known,
            (Repeats::Reopen, EXPANDED) => Fate::Reopened,
            (Repeats::Reopen | Repeats::Closed, DROPPED) => Fate::Added,
            (Repeats::Reopen, _) => Fate::Updated,
            (Repeats::Closed, EXPANDED) if is_cheaper => {
                searcher.mark_inconsistent();
                Fate::Known
            }
            (Repeats::Closed, ..DROPPED)
                if strategy.priority == Priority::Deepest && old.parent != parent.place =>
            {
                Fate::Updated
            }
            _ => Fate::Known,
        }
    }

    #[inline]
    fn offer<S: Space<State = State>>(
        &mut self,
        parent: &Node<State>,
        next: &Neighbour<State>,
        searcher: &mut Searcher<'_, S>,
    ) -> Fate {
        let found = match self.listed {
            Listed::None => Err(0),
            _ => self.find(&next.state, next.hash),
        };
        let is_cycle = || self.ancestors(parent.place).contains(&next.state);
        let fate = match found {
            Ok(_) if searcher.strategy.repeats == Repeats::New => Fate::Known,
            Ok(place) => self.repeat(place, parent, next.cost, searcher),
            Err(_) if searcher.strategy.repeats == Repeats::Acyclic && is_cycle() => Fate::Known,
            Err(_) => Fate::Added,
        };
        if fate == Fate::Known {
            return fate;
        }
        let Some((g, h)) = searcher.admit(parent, next) else {
            return Fate::CutOff;
        };
        let (id, depth) = (searcher.join(fate), parent.depth + 1);
        let node = Stored {
            state: next.state.clone(),
            g,
            parent: parent.place,
            id,
        };
        let place = match found {
            Ok(place) => {
                let old = std::mem::replace(&mut self.nodes[place], node);
                if fate == Fate::Updated {
                    searcher.tell(Event::Replace(old.id));
                }
                place
            }
            Err(empty) => self.store(node, empty, next.hash),
        };
        self.enqueue(
            Entry {
                place: place as u32,
                id,
                depth,
            },
            h,
            searcher,
        );
        fate
    }

    #[inline]
    fn store(&mut self, node: Stored<State>, empty: usize, hash: u32) -> usize {
        let place = self.nodes.len();
        if self.listed == Listed::All {
            self.table.fill(empty, hash, place);
        }
        self.nodes.push(node);
        place
    }

    /// Adds a node to the closed set. If its state is already there, returns that node.
    fn close(&mut self, place: usize) -> Option<usize> {
        let state = &self.nodes[place].state;
        let hash = hash(state);
        let found = self.find(state, hash);
        found
            .map_err(|empty| self.table.fill(empty, hash, place))
            .ok()
    }
}

impl<S: Space> Frontier<S> for GraphFrontier<S::State> {
    fn add_root(&mut self, root: &S::State, (h, id): (Cost, u32), searcher: &Searcher<'_, S>) {
        self.reserve(1);
        let node = Stored {
            state: root.clone(),
            g: 0,
            parent: NO_PARENT,
            id,
        };
        let hash = hash(root);
        let place = self.store(node, self.table.empty_slot(hash), hash) as u32;
        self.enqueue(
            Entry {
                place,
                id,
                depth: 0,
            },
            h,
            searcher,
        );
    }

    #[inline]
    fn pop(&mut self, searcher: &mut Searcher<'_, S>) -> Option<Node<S::State>> {
        loop {
            let Entry { place, id, depth } = match searcher.strategy.cutoff {
                Cutoff::BeamWidth | Cutoff::NoImprovement => self.next_in_beam(searcher)?,
                _ => self.dequeue(searcher)?,
            };
            if self.nodes[place as usize].id != id {
                continue;
            }
            if self.listed == Listed::Expanded
                && let Some(first) = self.close(place as usize)
            {
                if self.nodes[place as usize].g < self.nodes[first].g {
                    searcher.mark_inconsistent();
                }
                searcher.drop_waiting(id);
                continue;
            }
            let node = &mut self.nodes[place as usize];
            node.id = EXPANDED;
            return Some(Node {
                state: node.state.clone(),
                g: node.g,
                depth,
                id,
                place,
            });
        }
    }

    #[inline]
    fn add(
        &mut self,
        parent: &Node<S::State>,
        neighbours: &mut [Neighbour<S::State>],
        searcher: &mut Searcher<'_, S>,
    ) {
        self.reserve(neighbours.len());
        for next in &mut *neighbours {
            next.hash = hash(&next.state);
            self.table.prefetch(next.hash);
        }
        for next in neighbours {
            next.fate = self.offer(parent, next, searcher);
        }
    }

    fn path_to(&self, node: &Node<S::State>) -> Vec<S::State> {
        let mut path = self.ancestors(node.place).cloned().collect_vec();
        path.reverse();
        path
    }

    fn size(&self) -> (u64, u64) {
        // The list has room to grow, and the table takes up to ten bytes for each node.
        let each = size_of::<Stored<S::State>>() as u64 * 5 / 4 + 10;
        let nodes = self.nodes.len() as u64;
        (
            nodes,
            nodes * each + self.queued * 2 * size_of::<Entry>() as u64,
        )
    }
}
