//! Looks for the states that two layers share, although each is folded by its own symmetry.

use itertools::Itertools;

use super::bits::Bits;
use super::goals::Goals;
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
            let far_image = |unfolding: &Relabelling| {
                let inverse = unfolding.inverse();
                Goals(far_end).relabelled(|peg| inverse.of(peg))
            };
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
        self.collect(near_layer, workers, |page| {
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
            self.unfoldings
                .iter()
                .filter_map(shared_states)
                .flatten()
                .unique()
                .take(self.most)
                .collect()
        })
    }

    /// The goals in a layer.
    pub fn find_goals(
        &self,
        layer: &Layer,
        goals: Goals<'_>,
        shape: &Shape,
        workers: &mut Workers,
    ) -> Result<Vec<Vec<u8>>, Limit> {
        let fold = |&unfolding: &Relabelling| {
            let inverse = unfolding.inverse();
            (unfolding, goals.relabelled(|peg| inverse.of(peg)))
        };
        let folded = self.unfoldings.iter().map(fold).collect_vec();
        self.collect(layer, workers, |page| {
            let states = folded.iter().flat_map(|(unfolding, goals)| {
                Goals(goals)
                    .among(shape, page)
                    .map(|address| unfolding.of_state(&shape.state(address)))
            });
            states.unique().take(self.most).collect()
        })
    }

    /// The states that are found `in_page` for the pages of a layer, on all ranks.
    fn collect(
        &self,
        layer: &Layer,
        workers: &mut Workers,
        in_page: impl Fn(&Page) -> Vec<Vec<u8>> + Sync,
    ) -> Result<Vec<Vec<u8>>, Limit> {
        let mut jobs: Vec<_> = layer.pages.iter().map(|page| (page, Vec::new())).collect();
        let tiles = jobs.len() * self.unfoldings.len() * TILES_PER_LOOKUP;
        workers.run(&mut jobs, tiles, |_, (page, found)| {
            *found = in_page(page);
            let bytes: usize = found
                .iter()
                .map(|state| size_of::<Vec<u8>>() + state.len())
                .sum();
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
