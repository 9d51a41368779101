//! The order in which waiting items are taken.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::search::Ties;
use crate::search::algorithm::{Cutoff, Priority};
use crate::search::names::NameOrder;
use crate::search::space::{Cost, Estimate};
use crate::search::strategy::Strategy;

/// The priority in the upper half and a tie-breaker in the lower; the least key goes first, then
/// age decides. One integer compares without branches, unlike a pair.
pub type Key = u128;

fn priority_of(key: Key) -> u64 {
    (key >> 64) as u64
}

#[inline]
pub fn key(strategy: &Strategy, depth: u32, (g, h): (Cost, Cost), bound: u64) -> Key {
    let f = (g + h).min(Estimate::INFINITE);
    let priority = match strategy.priority {
        Priority::Shallowest => depth.into(),
        // A stack compares only siblings.
        Priority::Deepest if strategy.cutoff != Cutoff::RisingF => 0,
        Priority::G => g,
        Priority::H => h,
        Priority::Deepest | Priority::F => f,
        Priority::Bound => f.max(bound),
    };
    let tie = if strategy.ties == Ties::Estimate {
        h
    } else {
        0
    };
    Key::from(priority) << 64 | Key::from(tie)
}

fn takes_newest(strategy: &Strategy) -> bool {
    matches!(strategy.ties, Ties::Newest | Ties::Estimate)
}

pub enum Queue<T> {
    Fifo(VecDeque<T>),
    Buckets(Buckets<Key, T>),
    Named(Buckets<(u64, NameOrder), T>),
    Stack(Stack<T>),
    Fringe(Fringe<T>),
}

impl<T> Queue<T> {
    pub fn new(strategy: &Strategy) -> Self {
        match strategy.priority {
            Priority::Deepest => Self::Stack(Stack::new(strategy)),
            Priority::Shallowest if !takes_newest(strategy) => Self::Fifo(VecDeque::new()),
            Priority::Bound if strategy.keeps_list => Self::Fringe(Fringe {
                now: VecDeque::new(),
                later: VecDeque::new(),
            }),
            _ if strategy.compares_names() => Self::Named(Buckets::new(strategy)),
            _ => Self::Buckets(Buckets::new(strategy)),
        }
    }

    #[inline]
    pub fn push(&mut self, item: T, key: Key, name: impl FnOnce() -> NameOrder) {
        match self {
            Self::Fifo(items) => items.push_back(item),
            Self::Buckets(buckets) => buckets.push(item, key),
            Self::Named(buckets) => buckets.push(item, (priority_of(key), name())),
            Self::Stack(stack) => stack.push(item, key),
            Self::Fringe(fringe) => fringe.now.push_front((priority_of(key), item)),
        }
    }

    /// The next item, with its priority. `bound` is for fringe search.
    #[inline]
    pub fn pop(&mut self, bound: u64) -> Option<(u64, T)> {
        match self {
            Self::Fifo(items) => Some((0, items.pop_front()?)),
            Self::Buckets(buckets) => buckets.pop(|&key| priority_of(key)),
            Self::Named(buckets) => buckets.pop(|key| key.0),
            Self::Stack(stack) => Some((0, stack.pop()?)),
            Self::Fringe(fringe) => fringe.pop(bound),
        }
    }
}

/// A bucket queue: one deque for each key, since many items share a key.
pub struct Buckets<K, T> {
    deques: Vec<VecDeque<T>>,
    /// The buckets in use, by key and in key order.
    index: FxHashMap<K, usize>,
    order: BinaryHeap<Reverse<(K, usize)>>,
    free: Vec<usize>,
    takes_newest: bool,
}

impl<K: Clone + Ord + Hash, T> Buckets<K, T> {
    fn new(strategy: &Strategy) -> Self {
        Self {
            deques: Vec::new(),
            index: FxHashMap::default(),
            order: BinaryHeap::new(),
            free: Vec::new(),
            takes_newest: takes_newest(strategy),
        }
    }

    #[inline]
    fn push(&mut self, item: T, key: K) {
        let bucket = *self.index.entry(key).or_insert_with_key(|key| {
            let bucket = self.free.pop().unwrap_or_else(|| {
                self.deques.push(VecDeque::new());
                self.deques.len() - 1
            });
            self.order.push(Reverse((key.clone(), bucket)));
            bucket
        });
        self.deques[bucket].push_back(item);
    }

    #[inline]
    fn pop(&mut self, priority: impl Fn(&K) -> u64) -> Option<(u64, T)> {
        let Reverse((key, first)) = self.order.peek()?;
        let (priority, bucket) = (priority(key), &mut self.deques[*first]);
        let item = if self.takes_newest {
            bucket.pop_back()
        } else {
            bucket.pop_front()
        };
        if bucket.is_empty() {
            bucket.shrink_to(64);
            self.index.remove(key);
            self.free.push(*first);
            self.order.pop();
        }
        Some((priority, item?))
    }
}

/// A stack that sorts siblings (the items pushed since the last `pop`) by key.
pub struct Stack<T> {
    items: Vec<T>,
    siblings: Vec<(Key, T)>,
    takes_newest: bool,
}

impl<T> Stack<T> {
    pub fn new(strategy: &Strategy) -> Self {
        Self {
            items: Vec::new(),
            siblings: Vec::new(),
            takes_newest: takes_newest(strategy),
        }
    }

    #[inline]
    pub fn push(&mut self, item: T, key: Key) {
        self.siblings.push((key, item));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        if self.siblings.len() > 1 {
            if !self.takes_newest {
                self.siblings.reverse();
            }
            self.siblings.sort_by_key(|&(key, _)| Reverse(key));
            self.items
                .extend(self.siblings.drain(..).map(|(_, item)| item));
        }
        self.siblings
            .pop()
            .map(|(_, item)| item)
            .or_else(|| self.items.pop())
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }
}

/// The two lists of fringe search, with each item's f.
pub struct Fringe<T> {
    now: VecDeque<(u64, T)>,
    later: VecDeque<(u64, T)>,
}

impl<T> Fringe<T> {
    fn pop(&mut self, mut bound: u64) -> Option<(u64, T)> {
        loop {
            match self.now.pop_front() {
                Some((f, item)) if f <= bound => return Some((bound, item)),
                Some(beyond) => self.later.push_back(beyond),
                None => {
                    bound = self.later.iter().map(|&(f, _)| f).min()?;
                    std::mem::swap(&mut self.now, &mut self.later);
                }
            }
        }
    }
}
