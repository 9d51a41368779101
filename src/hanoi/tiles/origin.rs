//! Where a search begins.

use itertools::Itertools;

use super::bits::Bits;
use super::goals::Goals;
use super::moves::MoveTables;
use super::rule::PegPair;
use super::shape::{PageId, Shape};
use super::symmetry::{Symmetry, tower_peg};

#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    State(&'a [u8]),
    Goals(Goals<'a>),
    /// Every state that leaves peg 0 and some other peg clear, under the classic rule.
    Cleared,
}

impl<'a> Origin<'a> {
    /// The origin at one end of a puzzle, which is a state or a set of goals.
    pub fn at(end: &'a [u8], shape: &Shape) -> Self {
        if Goals(end).is_one_state(shape) {
            Self::State(end)
        } else {
            Self::Goals(Goals(end))
        }
    }

    /// The symmetries that a search from here uses.
    pub fn symmetry(self, MoveTables { shape, rule, .. }: &MoveTables) -> Symmetry {
        let fixed_peg = match self {
            Self::State(state) => tower_peg(shape, state),
            Self::Goals(_) => None,
            Self::Cleared => shape.has_many_pages().then_some(0),
        };
        Symmetry::new(shape, rule, fixed_peg)
    }

    /// The stored pages that have one of its states, in order.
    pub fn pages(self, shape: &Shape, symmetry: &Symmetry) -> Vec<PageId> {
        match self {
            Self::State(state) => vec![shape.address(state).page],
            Self::Goals(goals) => goals.pages(shape),
            Self::Cleared => (shape.page_disks..shape.disks)
                .rev()
                .fold(vec![0], |pages, disk| {
                    // Until their turn, the smaller disks stand on peg 0, which no relabelling moves.
                    let placed = pages.into_iter().cartesian_product(1..shape.pegs as u8 - 1);
                    let placed = placed.map(|(page, peg)| shape.page_after(page, disk, 0, peg));
                    placed
                        .filter(|&page| symmetry.fold(page).page == page)
                        .collect()
                }),
        }
    }

    /// Its states in one of those pages. A tile may come more than once.
    pub fn tiles(self, moves: &MoveTables, page: PageId) -> Vec<(usize, Bits)> {
        match self {
            Self::State(state) => {
                let (address, mut states) = (moves.shape.address(state), Bits::EMPTY);
                states.0[address.word] = 1 << address.bit;
                vec![(address.tile, states)]
            }
            Self::Goals(goals) => goals.tiles(&moves.shape, page),
            Self::Cleared => {
                let places =
                    cleared_pairs(moves, page).cartesian_product(0..moves.shape.page_tiles);
                let open = places.filter(|&(pair, tile)| moves.open_pairs[tile] >> pair & 1 == 1);
                open.map(|(pair, tile)| (tile, moves.clear[pair])).collect()
            }
        }
    }
}

/// The pairs of peg 0 and another on which none of the disks that pick `page` stands.
pub(super) fn cleared_pairs(
    moves: &MoveTables,
    page: PageId,
) -> impl Iterator<Item = usize> + Clone {
    let taken = moves
        .shape
        .page_pegs(page)
        .fold(0, |set, peg| set | 1 << peg);
    let pairs = (1..moves.shape.pegs as u8).map(|peg| PegPair::new(0, peg));
    pairs
        .filter(move |pair| pair.pegs() & taken == 0)
        .map(|pair| moves.index_of(pair))
}
