//! The frontier of a depth-first search that remembers only its path.

use super::queue::{Stack, key};
use super::table::hash;
use super::{Frontier, Neighbour, Node};
use crate::search::Repeats;
use crate::search::events::Fate;
use crate::search::searcher::Searcher;
use crate::search::space::{Cost, Space};
use crate::search::strategy::Strategy;

const NONE: u32 = u32::MAX;

pub(in crate::search) struct PathFrontier<State> {
    /// A node's `place` is its hash.
    waiting: Stack<Node<State>>,
    path: Vec<Step<State>>,
    /// A chained hash table of the path: the deepest step in each bucket.
    buckets: Vec<u32>,
}

struct Step<State> {
    state: State,
    hash: u32,
    /// The next deepest step in its bucket.
    next: u32,
}

impl<State: Eq> PathFrontier<State> {
    pub fn new(strategy: &Strategy) -> Self {
        Self {
            waiting: Stack::new(strategy),
            path: Vec::new(),
            buckets: vec![NONE; 1024],
        }
    }

    #[inline]
    fn bucket(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline]
    fn is_on_path(&self, state: &State, hash: u32) -> bool {
        let mut at = self.buckets[self.bucket(hash)];
        while let Some(step) = self.path.get(at as usize) {
            if step.state == *state {
                return true;
            }
            at = step.next;
        }
        false
    }

    #[inline]
    fn go_down(&mut self, state: State, hash: u32) {
        let bucket = self.bucket(hash);
        let next = std::mem::replace(&mut self.buckets[bucket], self.path.len() as u32);
        self.path.push(Step { state, hash, next });
    }

    #[inline]
    fn go_up_to(&mut self, depth: u32) {
        while self.path.len() > depth as usize
            && let Some(step) = self.path.pop()
        {
            let bucket = self.bucket(step.hash);
            self.buckets[bucket] = step.next;
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![NONE; 4 * self.buckets.len()];
        for step in std::mem::take(&mut self.path) {
            self.go_down(step.state, step.hash);
        }
    }
}

impl<S: Space> Frontier<S> for PathFrontier<S::State> {
    fn add_root(&mut self, root: &S::State, (_, id): (Cost, u32), _: &Searcher<'_, S>) {
        let node = Node {
            state: root.clone(),
            g: 0,
            depth: 0,
            id,
            place: hash(root),
        };
        self.waiting.push(node, 0);
    }

    #[inline]
    fn pop(&mut self, _: &mut Searcher<'_, S>) -> Option<Node<S::State>> {
        let node = self.waiting.pop()?;
        self.go_up_to(node.depth);
        if self.path.len() > self.buckets.len() / 2 {
            self.grow();
        }
        self.go_down(node.state.clone(), node.place);
        Some(node)
    }

    #[inline]
    fn add(
        &mut self,
        parent: &Node<S::State>,
        neighbours: &mut [Neighbour<S::State>],
        searcher: &mut Searcher<'_, S>,
    ) {
        let (depth, is_acyclic) = (
            parent.depth + 1,
            searcher.strategy.repeats == Repeats::Acyclic,
        );
        // The move back is the usual cycle, and needs no hash.
        let before = self.path.len().checked_sub(2).filter(|_| is_acyclic);
        for next in neighbours {
            if before.is_some_and(|before| self.path[before].state == next.state) {
                continue;
            }
            let place = hash(&next.state);
            if is_acyclic && self.is_on_path(&next.state, place) {
                continue;
            }
            let Some((g, h)) = searcher.admit(parent, next) else {
                next.fate = Fate::CutOff;
                continue;
            };
            next.fate = Fate::Added;
            let node = Node {
                state: next.state.clone(),
                g,
                depth,
                id: searcher.join(Fate::Added),
                place,
            };
            self.waiting
                .push(node, key(&searcher.strategy, depth, (g, h), 0));
        }
    }

    fn path_to(&self, _: &Node<S::State>) -> Vec<S::State> {
        self.path.iter().map(|step| step.state.clone()).collect()
    }

    fn size(&self) -> (u64, u64) {
        let nodes = (self.path.len() + self.waiting.len()) as u64;
        (
            nodes,
            nodes * 2 * size_of::<Node<S::State>>() as u64 + 4 * self.buckets.len() as u64,
        )
    }
}
