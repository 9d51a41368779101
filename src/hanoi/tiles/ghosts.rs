//! Moves between ranks. A page that has a parcel for another rank's page sends it a *ghost*: a
//! copy of only the tiles that the parcel needs. The receiver reads a ghost as it reads any page.

use itertools::Itertools;

use super::exchange::Exchange;
use super::page::{Exit, Layer, PackedTile, Page};
use super::partition::Partition;
use super::shape::PageId;
use super::tile::HALVES;
use super::workers::{Usage, Workers};
use crate::search::outcome::Limit;

/// A large layer's ghosts go in several rounds, so that the copies on their way stay small.
const TILES_PER_ROUND: usize = 1 << 15;
const MAX_ROUNDS: usize = 16;
/// A ghost on its way is held as a page, as the bytes sent and as the bytes received.
const COPIES: isize = 3;

/// Sends the ghosts of `layer` for the moves of one cost, and returns those from the other ranks.
pub(super) fn swap(
    layer: &Layer,
    cost: usize,
    exchange: Exchange,
    partition: &Partition,
    workers: &mut Workers,
) -> Result<Layer, Limit> {
    let ranks = workers.ranks();
    if ranks.count() == 1 {
        return Ok(Layer::default());
    }
    let rounds = (layer.tiles / ranks.count() / TILES_PER_ROUND).clamp(1, MAX_ROUNDS);
    let mut shares = layer
        .pages
        .chunks(layer.pages.len().div_ceil(rounds).max(1));
    let mut received = Vec::new();
    for _ in 0..rounds {
        let pages = shares.next().unwrap_or_default();
        let mut jobs: Vec<_> = pages.iter().map(|page| (page, Vec::new())).collect();
        workers.run(&mut jobs, layer.tiles / rounds, |_, (page, ghosts)| {
            *ghosts = of_page(page, cost, exchange, partition, ranks.count());
            let bytes = COPIES * bytes(ghosts.iter().map(|(_, ghost)| ghost));
            Usage { states: 0, bytes }
        })?;
        let mut outboxes: Vec<_> = (0..ranks.count()).map(|_| Vec::new()).collect();
        for (rank, ghost) in jobs.into_iter().flat_map(|(_, ghosts)| ghosts) {
            outboxes[rank].push(ghost);
        }
        let sent = bytes(outboxes.iter().flatten());
        let inboxes = ranks.all_to_all(outboxes);
        workers.hold(bytes(inboxes.iter().flatten()) - COPIES * sent);
        received.extend(inboxes.into_iter().flatten());
    }
    received.sort_by_key(|ghost| ghost.id);
    Ok(Layer::new(received.into_iter()))
}

fn bytes<'a>(ghosts: impl Iterator<Item = &'a Page>) -> isize {
    ghosts.map(Page::bytes).sum::<usize>() as isize
}

/// One ghost for each other rank that the page's exits lead to, with that rank.
pub(super) fn of_page(
    page: &Page,
    cost: usize,
    exchange: Exchange,
    partition: &Partition,
    ranks: usize,
) -> Vec<(usize, Page)> {
    let home = partition.owner(page.id, ranks);
    let routes = exchange.routes(page, |own| own == cost);
    let routes = routes.map(|route| (partition.owner(route.1, ranks), route));
    let by_rank = routes.filter(|&(rank, _)| rank != home).into_group_map();
    let ghosts = by_rank
        .into_iter()
        .map(|(rank, routes)| (rank, ghost(page, &routes)));
    ghosts.collect()
}

/// The part of a page that leaves by these pairs of pegs, for these pages.
fn ghost(page: &Page, routes: &[(usize, PageId)]) -> Page {
    let exits = routes.iter().flat_map(|&(pair, _)| page.exits_by(pair));
    let positions: Vec<_> = exits
        .clone()
        .map(|exit| exit.position)
        .sorted_unstable()
        .dedup()
        .collect();
    let renumbered = |&Exit { pair, position }| Exit {
        pair,
        position: positions.partition_point(|&own| own < position) as u16,
    };
    let mut ghost = Page {
        id: page.id,
        exits: exits.map(renumbered).collect(),
        destinations: routes.iter().map(|&(_, destination)| destination).collect(),
        states: page.states,
        ..Page::default()
    };
    for tile in positions
        .iter()
        .map(|&position| page.tiles[usize::from(position)])
    {
        let halves = &page.halves[tile.start()..][..tile.mask.count_ones() as usize];
        ghost.tiles.push(PackedTile::new(
            tile.number() as u16,
            ghost.halves.len(),
            tile.mask,
        ));
        ghost.halves.extend(halves);
    }
    ghost.halves.extend([0; HALVES]);
    ghost
}
