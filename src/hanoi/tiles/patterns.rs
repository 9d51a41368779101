//! Pattern databases for clearing two pegs under the classic rule, and the tiles that they rule out.
//!
//! A move moves one disk, so the costs of clearing two disjoint groups of disks add up to a lower
//! bound (Korf and Felner 2007). A whole tile is kept or dropped, so a table has one entry for each
//! tile: the least of its states'. That also makes it over a hundred times smaller. Two splits are
//! tried, with the largest disks and with the smallest as the larger group.

use rustc_hash::FxHashMap;

use super::layer_search::LayerSearch;
use super::moves::MoveTables;
use super::origin::Origin;
use super::page::Page;
use super::relabelling::TileRelabelling;
use super::rule::Rule;
use super::shape::{PageId, Shape};
use super::symmetry::Symmetry;
use super::workers::Workers;
use super::{Tiles, Tuning};
use crate::hanoi::long_search::LongSearch;
use crate::search::budget::Budget;
use crate::search::outcome::Limit;

const UNREACHED: u8 = u8::MAX;

/// For some number of disks, the moves that it takes to clear peg 0 and any other peg.
struct Pattern {
    shape: Shape,
    symmetry: Symmetry,
    pages: FxHashMap<PageId, PatternPage>,
    /// For each state, if they all fit in one page.
    exact: Vec<u8>,
}

struct PatternPage {
    least: u8,
    tiles: Vec<u8>,
}

impl Pattern {
    /// One search back from all the cleared states.
    fn new(rule: Rule, tuning: Tuning, budget: &Budget) -> Result<Self, Limit> {
        let shape = Shape::new(rule.pegs(), rule.disks(), tuning.page_tiles);
        let moves = MoveTables::new(shape, rule);
        // Each rank builds the whole table for itself, and it is not saved.
        let long = &LongSearch::default();
        let mut workers = Workers::new(
            shape,
            Tiles {
                tuning,
                budget,
                long,
            },
        );
        let mut search = LayerSearch::new(&moves, Origin::Cleared, &mut workers)?;
        let states = if shape.has_many_pages() {
            0
        } else {
            shape.states(shape.disks)
        };
        let (mut pages, mut exact) = (FxHashMap::default(), vec![UNREACHED; states]);
        while search.frontier_tiles() > 0 {
            let depth = search.depth.min(u8::MAX.into()) as u8;
            for page in &search.layer().pages {
                let new_page = || PatternPage {
                    least: depth,
                    tiles: vec![UNREACHED; shape.page_tiles],
                };
                let costs = &mut pages.entry(page.id).or_insert_with(new_page).tiles;
                for tile in &page.tiles {
                    costs[tile.number()] = costs[tile.number()].min(depth);
                }
                if !exact.is_empty() {
                    numbers_in(&shape, page).for_each(|state| exact[state] = depth);
                }
            }
            workers.report(
                search.depth,
                search.bytes() + pages.len() * shape.page_tiles,
            );
            search.advance(&mut workers)?;
        }
        Ok(Self {
            shape,
            symmetry: search.symmetry,
            pages,
            exact,
        })
    }

    /// The entries for a page of this pattern's shape, and how to number a tile among them.
    fn page(&self, id: PageId) -> (&PatternPage, Option<TileRelabelling>) {
        let folded = self.symmetry.fold(id);
        (
            &self.pages[&folded.page],
            TileRelabelling::new(&self.shape, folded.relabelling),
        )
    }

    /// The estimate for the largest disks of a state, given the pegs of all its disks above a page.
    /// If the pattern has more disks than those, the others must all be within its tiles.
    fn of_largest(&self, pegs: &[u8]) -> u8 {
        let (shape, disks) = (&self.shape, self.shape.disks);
        if !self.exact.is_empty() && disks <= pegs.len() {
            return self.exact[shape.number(pegs[pegs.len() - disks..].iter().copied())];
        }
        let own = &pegs[pegs.len() + shape.tile_disks - disks..];
        let (in_page, above) = own.split_at(shape.page_disks - shape.tile_disks);
        let folded = self.symmetry.fold(shape.page_with(above));
        let tile = shape.number(in_page.iter().map(|&peg| folded.relabelling.of(peg)));
        self.pages[&folded.page].tiles[tile]
    }

    fn bytes(&self) -> usize {
        self.pages.len() * (self.shape.page_tiles + 4 * size_of::<PatternPage>()) + self.exact.len()
    }
}

/// The states of the only page, each as the number whose digits are its pegs.
fn numbers_in<'a>(shape: &'a Shape, page: &'a Page) -> impl Iterator<Item = usize> + 'a {
    let addresses = page
        .tiles
        .iter()
        .flat_map(|&tile| page.addresses(tile.number(), &page.states_of(tile)));
    addresses
        .map(|at| (at.tile * shape.tile_words + at.word) * shape.states(shape.word_disks) + at.bit)
}

/// Drops the tiles from which two pegs cannot be cleared within `bound` moves of the origin.
pub(super) struct Pruning {
    shape: Shape,
    bound: u64,
    /// Together they have all the disks. Either may take the smallest, and the other the rest.
    patterns: [Pattern; 2],
}

impl Pruning {
    /// How many disks the larger pattern may have. The estimate for the largest disks must follow
    /// from a page's id.
    pub fn sizes(shape: &Shape) -> std::ops::RangeInclusive<usize> {
        let least_rest = shape.tile_disks.max(shape.page_disks - shape.tile_disks);
        shape.disks.div_ceil(2)..=shape.disks.saturating_sub(least_rest)
    }

    pub fn new(
        moves: &MoveTables,
        disks: usize,
        bound: u64,
        tuning: Tuning,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let pattern = |disks| Pattern::new(moves.rule.for_smallest(disks), tuning, budget);
        let patterns = [pattern(disks)?, pattern(moves.shape.disks - disks)?];
        Ok(Self {
            shape: moves.shape,
            bound,
            patterns,
        })
    }

    pub fn bytes(&self) -> usize {
        self.patterns.iter().map(Pattern::bytes).sum()
    }

    /// The tiles of a page that are worth keeping at this depth, if there may be any.
    pub fn in_page(&self, page: PageId, depth: u64) -> Option<Promising<'_>> {
        let pegs: smallvec::SmallVec<[u8; 32]> = self.shape.page_pegs(page).collect();
        let split = |small: &'_ usize| {
            let (small, large) = (&self.patterns[*small], &self.patterns[1 - small]);
            let left = self
                .bound
                .checked_sub(depth + u64::from(large.of_largest(&pegs)))?;
            let above_page = small.shape.disks.saturating_sub(small.shape.page_disks);
            let (costs, relabelling) = small.page(small.shape.page_with(&pegs[..above_page]));
            (u64::from(costs.least) <= left).then(|| Split {
                costs: &costs.tiles,
                relabelling,
                left,
            })
        };
        Some(Promising([split(&0)?, split(&1)?]))
    }
}

/// The test for the tiles of one page.
pub(super) struct Promising<'a>([Split<'a>; 2]);

struct Split<'a> {
    /// The pattern of the smallest disks, for this page.
    costs: &'a [u8],
    relabelling: Option<TileRelabelling>,
    /// The moves that are left for those disks.
    left: u64,
}

impl Promising<'_> {
    #[inline(always)]
    pub fn has(&self, tile: usize) -> bool {
        self.0.iter().rev().all(
            |Split {
                 costs,
                 relabelling,
                 left,
             }| {
                let tile = relabelling.as_ref().map_or(tile, |it| it.of_tile(tile));
                u64::from(costs[(tile as u32 % costs.len() as u32) as usize]) <= *left
            },
        )
    }
}
