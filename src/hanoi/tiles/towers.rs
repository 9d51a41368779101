//! Proves that no solution between classic towers is shorter than a known one.
//!
//! Before the largest disk first moves, the others must clear its peg and one more, and after its
//! last move they must do the same in reverse. Let a be the fewest moves in which their tower clears two
//! pegs. Every solution has at least 2a + 1 moves, and clearing, moving the largest disk and undoing the
//! clearing has just so many. So F moves are the least exactly if no state within B = (F - 1) / 2 - 1
//! moves of the tower has two such pegs clear.
//!
//! The search drops a tile at depth g if its `patterns` need more than B - g moves. No state on a
//! clearing of at most B moves is dropped, so that clearing would be found. This holds for any patterns,
//! so the search begins with none. The tests raise B by one, and then require a clearing.

use std::ops::ControlFlow::{self, Break, Continue};
use std::slice;

use super::layer_search::LayerSearch;
use super::moves::MoveTables;
use super::origin::{Origin, cleared_pairs};
use super::patterns::Pruning;
use super::shape::Shape;
use super::task::Resumable;
use super::workers::Workers;
use crate::search::outcome::Limit;

/// A pattern's search takes about 40 bytes for each tile, so this is a few gigabytes.
const MAX_PATTERN_TILES: f64 = 1e8;

pub(super) struct Clearing<'a> {
    search: LayerSearch<'a>,
    bound: u64,
    /// The disks in the larger pattern, once there is one.
    pattern_disks: Option<usize>,
}

impl<'a> Clearing<'a> {
    pub fn new(moves: &'a MoveTables, bound: u64, workers: &mut Workers) -> Result<Self, Limit> {
        let search = LayerSearch::new(moves, Origin::State(&vec![0; moves.shape.disks]), workers)?;
        Ok(Self {
            search,
            bound,
            pattern_disks: None,
        })
    }

    /// Builds larger patterns as the layers grow, so that an easy proof pays for none.
    fn update_patterns(&mut self, workers: &Workers) -> Result<(), Limit> {
        let (search, tuning) = (&mut self.search, workers.tuning);
        let (moves, tiles) = (search.moves, search.frontier_tiles() as f64);
        let worth = (tiles * tuning.pattern_effort).min(MAX_PATTERN_TILES);
        let pays = |&disks: &usize| stored_tiles(&moves.shape, disks) <= worth;
        let largest = Pruning::sizes(&moves.shape).take_while(pays).last();
        if largest > self.pattern_disks {
            (self.pattern_disks, search.pruning) = (largest, None);
        }
        if let (Some(disks), None) = (self.pattern_disks, &search.pruning) {
            // Any page may need any entry, so each rank builds its own, and none is saved. A
            // resumed run builds them again, so their states must not use up its limit.
            let alone = workers.budget.clone().max_states(u64::MAX);
            let beside = alone.holding(search.bytes() as u64);
            let pruning = Pruning::new(moves, disks, self.bound, tuning, &beside);
            search.pruning = Some(workers.ranks().agree_on_limit(pruning)?);
        }
        Ok(())
    }
}

impl<'a> Resumable<'a> for Clearing<'a> {
    type Answer = Option<u64>;
    type Position = Option<usize>;

    fn step(&mut self, workers: &mut Workers) -> Result<ControlFlow<Self::Answer>, Limit> {
        let depth = self.search.depth;
        if workers.ranks().any(is_cleared(&self.search)) {
            return Ok(Break(Some(depth)));
        }
        if depth == self.bound || self.search.frontier_tiles() == 0 {
            return Ok(Break(None));
        }
        workers.lower_bound = 2 * (depth + 1) + 1;
        self.update_patterns(workers)?;
        workers.report(workers.lower_bound, self.search.bytes());
        self.search.advance(workers)?;
        Ok(Continue(()))
    }

    fn state(&mut self) -> (&mut Self::Position, &mut [LayerSearch<'a>]) {
        (&mut self.pattern_disks, slice::from_mut(&mut self.search))
    }
}

fn is_cleared(search: &LayerSearch) -> bool {
    let mut pages = search.layer().pages.iter();
    pages.any(|page| {
        cleared_pairs(search.moves, page.id).any(|pair| !page.exits_by(pair).is_empty())
    })
}

/// About how many tiles the states of so many disks fill, once they are folded.
fn stored_tiles(shape: &Shape, disks: usize) -> f64 {
    let symmetries: usize = (1..shape.pegs).product();
    (shape.pegs as f64).powi((disks - shape.tile_disks) as i32) / symmetries as f64
}
