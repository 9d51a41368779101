//! Search from one origin, a layer at a time. Layer g takes the moves of cost c from layer g - c.
//!
//! Under a two-way rule, an old state that a move leads to is at most one round trip behind the new layer,
//! so only those layers are kept. On a bipartite graph such as `linear`, only every second one can hold
//! such a state. A one-way rule also keeps a bitmap for each page that it has entered, until that is full.

mod build;
#[cfg(feature = "commands")]
mod snapshot;

use std::collections::VecDeque;

#[cfg(feature = "commands")]
use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::dispatch;
use rustc_hash::FxHashMap;

use super::exchange::Exchange;
use super::ghosts;
use super::moves::{MoveTables, MovesOfCost};
use super::origin::Origin;
use super::page::{Layer, Page, Seen};
use super::partition::Partition;
use super::patterns::Pruning;
use super::shape::PageId;
use super::symmetry::Symmetry;
use super::workers::{Usage, Workers};
use crate::search::outcome::Limit;
use build::Source;

/// A search that has found every state up to a cost of `depth` from its origin.
pub(super) struct LayerSearch<'a> {
    pub moves: &'a MoveTables,
    pub symmetry: Symmetry,
    pub partition: Partition,
    pub depth: u64,
    /// The newest first: the rule's window of them, or else all.
    layers: VecDeque<Layer>,
    pub keeps_all_layers: bool,
    layer_bytes: usize,
    /// Under a one-way rule a move may lead to any old state, so all are remembered.
    seen: FxHashMap<PageId, Seen>,
    seen_bytes: usize,
    /// The jobs of a layer that a limit has cut short. They hold what is left of the oldest layer.
    unfinished: Option<Vec<PageJob>>,
    pub pruning: Option<Pruning>,
}

/// One page to build, with the history that only its builder needs.
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
struct PageJob {
    id: PageId,
    /// This page in the layer that is dropped, until the same page in the next layer replaces it.
    page: Page,
    seen: Option<Seen>,
    is_built: bool,
}

impl PageJob {
    fn bytes(&self) -> isize {
        (self.page.bytes() + self.seen.as_ref().map_or(0, Seen::bytes)) as isize
    }
}

impl<'a> LayerSearch<'a> {
    /// The search whose only layer is `origin`.
    pub fn new(
        moves: &'a MoveTables,
        origin: Origin,
        workers: &mut Workers,
    ) -> Result<Self, Limit> {
        let partition = Partition::new(moves.shape, [], workers.ranks());
        Self::with(moves, origin, origin.symmetry(moves), partition, workers)
    }

    pub fn with(
        moves: &'a MoveTables,
        origin: Origin,
        symmetry: Symmetry,
        partition: Partition,
        workers: &mut Workers,
    ) -> Result<Self, Limit> {
        let mut search = Self {
            moves,
            symmetry,
            partition,
            depth: 0,
            layers: VecDeque::new(),
            keeps_all_layers: false,
            layer_bytes: 0,
            seen: FxHashMap::default(),
            seen_bytes: 0,
            unfinished: None,
            pruning: None,
        };
        let jobs = search.jobs(origin.pages(&moves.shape, &search.symmetry));
        search.build_layer(jobs, Source::Origin(origin), workers)?;
        Ok(search)
    }

    /// The newest layer.
    pub fn layer(&self) -> &Layer {
        &self.layers[0]
    }

    pub fn layer_at(&self, depth: u64) -> &Layer {
        &self.layers[(self.depth - depth) as usize]
    }

    /// The layers from which a move may still lead to a new state.
    fn frontier(&self) -> impl Iterator<Item = &Layer> {
        self.layers.iter().take(self.moves.most_cost)
    }

    /// The moves of each cost, and the layer from which they lead to the next.
    fn senders(&self) -> impl Iterator<Item = (&MovesOfCost, &Layer)> {
        let by_cost = self.moves.by_cost.iter();
        by_cost.map_while(|moves| Some((moves, self.layers.get(moves.cost - 1)?)))
    }

    /// The search has ended when this is 0.
    pub fn frontier_tiles(&self) -> usize {
        self.frontier().map(|layer| layer.tiles).sum()
    }

    /// Whether a layer that is still held has this state.
    pub fn holds(&self, state: &[u8], depth: u64) -> bool {
        let shape = &self.moves.shape;
        let folded = self.symmetry.fold(shape.address(state).page);
        let address = shape.address(&folded.relabelling.of_state(state));
        let page = self.layer_at(depth).page(address.page);
        let states = page.and_then(|page| Some(page.states_of(page.tile(address.tile)?)));
        states.is_some_and(|states| states.0[address.word] >> address.bit & 1 == 1)
    }

    /// Finds the next layer. After a limit, another call goes on with it.
    pub fn advance(&mut self, workers: &mut Workers) -> Result<(), Limit> {
        let swap = |(moves, layer): (&MovesOfCost, _)| {
            ghosts::swap(layer, moves.cost, self.exchange(), &self.partition, workers)
        };
        let ghosts: Vec<_> = self.senders().map(swap).collect::<Result<_, _>>()?;
        let jobs = match self.unfinished.take() {
            Some(jobs) => jobs,
            None => self.jobs(self.next_ids(&ghosts)),
        };
        self.build_layer(jobs, Source::Ghosts(&ghosts), workers)?;
        self.depth += 1;
        Ok(())
    }

    /// The pages that the next layer may have, in order.
    fn next_ids(&self, ghosts: &[Layer]) -> Vec<PageId> {
        let window = self.layers.iter().take(self.moves.window);
        let mut ids: Vec<_> = window.flat_map(|layer| &layer.ids).copied().collect();
        let senders = self.frontier().chain(ghosts).flat_map(|layer| &layer.pages);
        ids.extend(senders.flat_map(|page| &page.destinations));
        #[expect(clippy::stable_sort_primitive, reason = "it merges the sorted runs")]
        ids.sort();
        ids.dedup();
        ids
    }

    pub fn bytes(&self) -> usize {
        // The table may have to double, and holds both halves while it does.
        let table = 3 * self.seen.capacity() * size_of::<(PageId, Seen)>();
        let unfinished: isize = self.unfinished.iter().flatten().map(PageJob::bytes).sum();
        let pruning = self.pruning.as_ref().map_or(0, Pruning::bytes);
        self.layer_bytes + self.seen_bytes + table + unfinished as usize + pruning
    }

    fn build_layer(
        &mut self,
        mut jobs: Vec<PageJob>,
        source: Source,
        workers: &mut Workers,
    ) -> Result<(), Limit> {
        let level = workers.tuning.level;
        let built = workers.run(&mut jobs, self.frontier_tiles(), |scratch, job| {
            if std::mem::replace(&mut job.is_built, true) {
                return Usage::default();
            }
            let before = job.bytes();
            if self.moves.shape.tile_words > 8 {
                dispatch!(level, simd => self.build_page::<_, 2>(simd, scratch, job, source));
            } else {
                dispatch!(level, simd => self.build_page::<_, 1>(simd, scratch, job, source));
            }
            Usage {
                states: job.page.states,
                bytes: job.bytes() - before,
            }
        });
        if built.is_err() {
            self.unfinished = Some(jobs);
            return built;
        }
        let mut next = Layer::new(jobs.into_iter().map(|job| {
            if let Some(seen) = job.seen {
                self.seen_bytes += seen.bytes();
                self.seen.insert(job.id, seen);
            }
            job.page
        }));
        next.states = workers.ranks().sum(next.states);
        next.tiles = workers.ranks().sum(next.tiles as u64) as usize;
        self.layer_bytes += next.bytes;
        self.layers.push_front(next);
        Ok(())
    }

    /// Hands each page's history to its job, so that no lock is needed and the oldest layer is
    /// freed as fast as the next one grows.
    fn jobs(&mut self, ids: Vec<PageId>) -> Vec<PageJob> {
        let is_full = self.layers.len() == self.moves.window && !self.keeps_all_layers;
        let oldest = self.layers.pop_back_if(|_| is_full).unwrap_or_default();
        self.layer_bytes -= oldest.bytes;
        let (mut oldest, partition) = (oldest.pages.into_iter().peekable(), self.partition);
        let job = |id| {
            let page = oldest.next_if(|page| page.id == id).unwrap_or_default();
            let seen = (!self.moves.is_two_way).then(|| self.seen.remove(&id).unwrap_or_default());
            self.seen_bytes -= seen.as_ref().map_or(0, Seen::bytes);
            PageJob {
                id,
                page,
                seen,
                is_built: false,
            }
        };
        ids.into_iter()
            .filter(|&id| partition.is_own(id))
            .map(job)
            .collect()
    }

    pub fn exchange(&self) -> Exchange<'_> {
        Exchange {
            moves: self.moves,
            symmetry: &self.symmetry,
        }
    }
}
