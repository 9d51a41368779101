//! Any set of goal states, as masks that leave some disks free.

use itertools::Itertools;

use super::bits::Bits;
use super::page::Page;
use super::shape::{Address, PageId, Shape};
use crate::hanoi::puzzle::{Goal, Puzzle};

/// In a mask, a disk that may be on any peg.
const ANY: u8 = u8::MAX;

/// With more tiles of goals, a search from the start alone is quicker than one that begins with them all.
/// The unit tests have small puzzles on both sides of it.
const MAX_TILES: usize = if cfg!(test) { 4 } else { 1 << 12 };

/// The masks end to end, each with a peg or [`ANY`] for each disk. One state is its own mask.
#[derive(Clone, Copy)]
pub(super) struct Goals<'a>(pub &'a [u8]);

pub(super) fn masks(puzzle: &Puzzle) -> Vec<u8> {
    let pegs = |goal: &Goal| {
        (1..=puzzle.disks())
            .map(|disk| goal.peg_of(disk).map_or(ANY, |peg| peg.index() as u8))
            .collect_vec()
    };
    puzzle.goals().iter().flat_map(pegs).collect()
}

fn fits(pegs: impl IntoIterator<Item = u8>, mask: &[u8]) -> bool {
    pegs.into_iter()
        .zip(mask)
        .all(|(peg, &wanted)| wanted == ANY || peg == wanted)
}

impl<'a> Goals<'a> {
    pub fn is_one_state(self, shape: &Shape) -> bool {
        self.0.len() == shape.disks && !self.0.contains(&ANY)
    }

    fn masks(self, disks: usize) -> impl Iterator<Item = &'a [u8]> {
        self.0.chunks(disks.max(1))
    }

    pub fn contains(self, state: &[u8]) -> bool {
        state.is_empty()
            || self
                .masks(state.len())
                .any(|mask| fits(state.iter().copied(), mask))
    }

    /// Whether a search can begin with them.
    pub fn are_few(self, shape: &Shape) -> bool {
        let free = |mask: &[u8]| {
            mask.iter()
                .skip(shape.tile_disks)
                .filter(|&&peg| peg == ANY)
                .count()
        };
        self.masks(shape.disks)
            .all(|mask| shape.pegs.saturating_pow(free(mask) as u32) <= MAX_TILES)
    }

    /// The pages that have one of them, in order.
    pub fn pages(self, shape: &Shape) -> Vec<PageId> {
        let pages = |mask: &'a [u8]| {
            words(shape, part(mask, shape.page_disks, usize::MAX))
                .map(|pegs| shape.page_with(&pegs))
        };
        self.masks(shape.disks)
            .flat_map(pages)
            .sorted_unstable()
            .dedup()
            .collect()
    }

    fn masks_in(self, shape: &Shape, page: PageId) -> impl Iterator<Item = &'a [u8]> {
        self.masks(shape.disks).filter(move |mask| {
            fits(
                shape.page_pegs(page),
                part(mask, shape.page_disks, usize::MAX),
            )
        })
    }

    /// Those in one page, by tile. A tile may come more than once.
    pub fn tiles(self, shape: &Shape, page: PageId) -> Vec<(usize, Bits)> {
        let mut tiles = Vec::new();
        for mask in self.masks_in(shape, page) {
            let states = in_tile(shape, mask);
            let words = words(shape, part(mask, shape.tile_disks, shape.page_disks));
            tiles.extend(words.map(|pegs| (shape.number(pegs.into_iter()), states)));
        }
        tiles
    }

    /// Those among a page's states. One may come more than once.
    pub fn among(self, shape: &'a Shape, page: &'a Page) -> impl Iterator<Item = Address> {
        self.masks_in(shape, page.id).flat_map(move |mask| {
            let (states, middle) = (
                in_tile(shape, mask),
                part(mask, shape.tile_disks, shape.page_disks),
            );
            let tiles = page
                .tiles
                .iter()
                .filter(move |tile| fits(shape.tile_pegs(tile.number()), middle));
            tiles.flat_map(move |&tile| {
                page.addresses(tile.number(), &(page.states_of(tile) & states))
            })
        })
    }

    /// The masks with each peg renamed.
    pub fn relabelled(self, name: impl Fn(u8) -> u8) -> Vec<u8> {
        self.0
            .iter()
            .map(|&peg| if peg == ANY { ANY } else { name(peg) })
            .collect()
    }
}

/// A mask's part for these disks, as far as the puzzle has them.
fn part(mask: &[u8], first: usize, end: usize) -> &[u8] {
    &mask[first.min(mask.len())..end.min(mask.len())]
}

/// Every way to give the free disks a peg.
fn words(shape: &Shape, mask: &[u8]) -> impl Iterator<Item = Vec<u8>> + use<> {
    let pegs = |&peg: &u8| {
        if peg == ANY {
            0..shape.pegs as u8
        } else {
            peg..peg + 1
        }
    };
    mask.iter()
        .map(pegs)
        .collect_vec()
        .into_iter()
        .multi_cartesian_product()
}

/// The states of a tile whose smallest disks fit the mask.
fn in_tile(shape: &Shape, mask: &[u8]) -> Bits {
    let mut states = Bits::EMPTY;
    for pegs in words(shape, part(mask, 0, shape.tile_disks)) {
        let address = shape.address(&pegs);
        states.0[address.word] |= 1 << address.bit;
    }
    states
}
