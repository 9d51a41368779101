//! Looks for the states that two layers share, although each is folded by its own symmetry.

use itertools::Itertools;

use super::bits::Bits;
use super::layer_search::LayerSearch;
use super::page::{Layer, PackedTile, Page};
use super::relabelling::{Relabelling, TileRelabelling};
use super::shape::{Address, Shape};
use super::symmetry::Symmetry;
use super::workers::{Usage, Workers};
use crate::search::outcome::Limit;

/// Looking a page up costs about as much as expanding this many tiles.
const TILES_PER_LOOKUP: usize = 4;

/// How to compare the layers of a near search with those of a far one.
pub(super) struct Overlap {
    /// Unfold a stored near page into every position that the far search can tell apart.
    pub unfoldings: Vec<Relabelling>,
    /// Turns a state into the far search's name for it.
    mirror: Relabelling,
    /// How many of the shared states are wanted.
    most: usize,
}

impl Overlap {
    pub fn new(near: &Symmetry, far_end: &[u8], mirror: Relabelling, wants_all: bool) -> Self {
        let mut unfoldings = near.group().to_vec();
        if !wants_all {
            // Two unfoldings that agree on the far end differ by a symmetry of the far search.
            let far_image = |unfolding: &Relabelling| unfolding.inverse().of_state(far_end);
            unfoldings = unfoldings.into_iter().unique_by(far_image).collect();
        }
        let most = if wants_all { usize::MAX } else { 1 };
        Self {
            unfoldings,
            mirror,
            most,
        }
    }

    /// The states in both of two layers. Threads and ranks do not affect which come first.
    pub fn find(
        &self,
        [near_layer, far_layer]: [&Layer; 2],
        far: &LayerSearch,
        workers: &mut Workers,
    ) -> Result<Vec<Vec<u8>>, Limit> {
        let shape = &far.moves.shape;
        let mut jobs: Vec<_> = near_layer
            .pages
            .iter()
            .map(|page| (page, Vec::new()))
            .collect();
        let tiles = jobs.len() * self.unfoldings.len() * TILES_PER_LOOKUP;
        workers.run(&mut jobs, tiles, |_, (page, found)| {
            let shared_states = |&unfolding: &Relabelling| {
                let folded = far
                    .symmetry
                    .fold_relabelled(page.id, unfolding.then(self.mirror));
                let addresses = shared(
                    shape,
                    page,
                    folded.relabelling,
                    far_layer.page(folded.page)?,
                );
                let unfold = folded.relabelling.inverse().then(unfolding);
                Some(addresses.map(move |address| unfold.of_state(&shape.state(address))))
            };
            let states = self.unfoldings.iter().filter_map(shared_states).flatten();
            *found = states.unique().take(self.most).collect();
            let bytes = found.len() * (size_of::<Vec<u8>>() + shape.disks);
            Usage {
                states: 0,
                bytes: 2 * bytes as isize,
            }
        })?;
        let own = jobs
            .into_iter()
            .flat_map(|(page, found)| found.into_iter().map(|state| (page.id, state)));
        let all = workers.ranks().gather(own.take(self.most).collect_vec());
        let in_order = all.into_iter().flatten().sorted_by_key(|&(page, _)| page);
        Ok(in_order.map(|(_, state)| state).take(self.most).collect())
    }
}

/// The states of `far` that `near` also holds once it is relabelled.
fn shared<'a>(
    shape: &Shape,
    near: &'a Page,
    relabelling: Relabelling,
    far: &'a Page,
) -> impl Iterator<Item = Address> + use<'a> {
    let relabelling = TileRelabelling::new(shape, relabelling);
    let in_tile = move |&tile: &PackedTile| {
        let number = relabelling
            .as_ref()
            .map_or(tile.number(), |it| it.of_tile(tile.number()));
        let far_states = far.states_of(far.tile(number)?);
        let states = near.states_of(tile);
        let states = far_states
            & relabelling
                .as_ref()
                .map_or(states, |it| it.of_states(&states));
        (states != Bits::EMPTY).then(|| far.addresses(number, &states))
    };
    near.tiles.iter().filter_map(in_tile).flatten()
}
