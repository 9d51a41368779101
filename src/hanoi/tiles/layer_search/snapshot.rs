//! A search's layers in a checkpoint. Each rank saves its own pages, and takes back those that it owns
//! then, so the number of ranks may change.

use std::io;

use itertools::Itertools;

use super::{LayerSearch, PageJob};
use crate::hanoi::long_search::checkpoint::{Reader, Writer};
use crate::hanoi::tiles::page::{Layer, Page, Seen};
use crate::hanoi::tiles::shape::PageId;

impl LayerSearch<'_> {
    pub fn save(&self, part: &mut Writer) -> io::Result<()> {
        part.put(&(self.depth, self.layers.len(), self.unfinished.is_some()))?;
        for layer in &self.layers {
            part.put(&(layer.states, layer.tiles, &layer.pages))?;
        }
        part.put(&self.seen.iter().collect_vec())?;
        self.unfinished.iter().try_for_each(|jobs| part.put(jobs))
    }

    pub fn restore(&mut self, parts: &mut Reader) -> io::Result<()> {
        let partition = self.partition;
        let (depth, layers, is_unfinished): (u64, usize, bool) = parts.common()?;
        let read_layer = |_| {
            let (states, tiles) = parts.common()?;
            let pages = parts.list(|page: &Page| partition.is_own(page.id))?;
            let own = Layer::new(pages.into_iter().sorted_unstable_by_key(|page| page.id));
            Ok(Layer {
                states,
                tiles,
                ..own
            })
        };
        self.depth = depth;
        self.layers = (0..layers).map(read_layer).collect::<io::Result<_>>()?;
        self.layer_bytes = self.layers.iter().map(|layer| layer.bytes).sum();
        let seen = parts.list(|&(id, _): &(PageId, Seen)| partition.is_own(id))?;
        self.seen = seen.into_iter().collect();
        self.seen_bytes = self.seen.values().map(Seen::bytes).sum();
        if is_unfinished {
            let mut jobs = parts.list(|job: &PageJob| partition.is_own(job.id))?;
            jobs.sort_unstable_by_key(|job| job.id);
            self.unfinished = Some(jobs);
        }
        Ok(())
    }
}
