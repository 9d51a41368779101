//! Builds one page of the next layer.

use std::mem;

use fearless_simd::Simd;

use super::{LayerSearch, PageJob};
use crate::hanoi::tiles::bits::Bits;
use crate::hanoi::tiles::moves::MoveTables;
use crate::hanoi::tiles::origin::Origin;
use crate::hanoi::tiles::page::Layer;
use crate::hanoi::tiles::relabelling::TileRelabelling;
use crate::hanoi::tiles::scratch::{PageBuilder, Scratch};
use crate::hanoi::tiles::shape::PageId;

/// Where a new layer's states come from, beside this rank's own layers.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Origin(Origin<'a>),
    /// For each cost, the ghosts of the layer that is so far back.
    Ghosts(&'a [Layer]),
}

impl LayerSearch<'_> {
    #[inline(always)]
    pub(super) fn build_page<S: Simd, const V: usize>(
        &self,
        simd: S,
        scratch: &mut Scratch,
        job: &mut PageJob,
        source: Source,
    ) {
        let (shape, id, oldest) = (&self.moves.shape, job.id, mem::take(&mut job.page));
        let promising = match &self.pruning {
            Some(pruning) => match pruning.in_page(id, self.depth + 1) {
                None => return,
                some => some,
            },
            None => None,
        };
        if job.seen.as_ref().is_some_and(|seen| seen.is_full(shape)) {
            return;
        }
        let mut builder = scratch.builder::<S, V>(simd, self.moves);
        match source {
            Source::Origin(origin) => {
                for (tile, states) in origin.tiles(self.moves, id) {
                    builder.add(tile, builder.mask(&states));
                }
            }
            Source::Ghosts(ghosts) => {
                for ((moves, layer), ghosts) in self.senders().zip(ghosts) {
                    self.add_parcels(&mut builder, [layer, ghosts], id, moves.cost);
                    if let Some(page) = layer.page(id) {
                        builder.add_successors(page, moves);
                    }
                }
            }
        }
        if job.seen.is_none() {
            builder.remove(&oldest);
            for (back, layer) in (1..=self.moves.window).zip(&self.layers) {
                if !(self.moves.keeps_parity && back % 2 == 1)
                    && let Some(page) = layer.page(id)
                {
                    builder.remove(page);
                }
            }
        }
        builder.list_tiles();
        for peg in &self.moves.capacities.0 {
            builder.keep(peg.legal_in(shape, id));
        }
        if let Some(promising) = promising {
            builder.keep(|tile| {
                if promising.has(tile) {
                    &Bits::FULL
                } else {
                    &Bits::EMPTY
                }
            });
        }
        if let Some(seen) = &mut job.seen {
            builder.keep_unseen(seen);
        }

        let mut page = builder.finish(oldest);
        if let Some(seen) = &mut job.seen {
            seen.states += page.states as usize;
            if seen.is_full(shape) {
                seen.lines = Vec::new();
            }
        }
        page.id = id;
        page.states *= self.symmetry.fold(id).copies;
        // The pages of the layer before this one get their jobs anyway.
        let is_new = |&id: &PageId| {
            self.layers
                .front()
                .is_none_or(|last| last.page(id).is_none())
        };
        page.destinations = self
            .exchange()
            .routes(&page, |_| true)
            .map(|(_, id)| id)
            .filter(is_new)
            .collect();
        job.page = page;
    }

    #[inline(always)]
    fn add_parcels<S: Simd, const V: usize>(
        &self,
        builder: &mut PageBuilder<S, V>,
        layers: [&Layer; 2],
        id: PageId,
        cost: usize,
    ) {
        let MoveTables { shape, clear, .. } = self.moves;
        for parcel in self.exchange().parcels(layers, id, cost) {
            let relabelling = TileRelabelling::new(shape, parcel.relabelling);
            for exit in parcel.exits {
                let (sender, clear) = (parcel.sender, &clear[usize::from(exit.pair)]);
                let tile = sender.tiles[usize::from(exit.position)];
                if let Some(relabelling) = &relabelling {
                    let states = relabelling.of_states(&(sender.states_of(tile) & *clear));
                    builder.add(relabelling.of_tile(tile.number()), builder.mask(&states));
                } else {
                    let states = builder.read(sender, tile).and(builder.mask(clear));
                    builder.add(tile.number(), states);
                }
            }
        }
    }
}
