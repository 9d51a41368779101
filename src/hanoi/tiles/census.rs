//! A complete search from one state, which counts the states in each layer.

use std::ops::ControlFlow::{self, Break, Continue};
use std::slice;

use super::layer_search::LayerSearch;
use super::moves::MoveTables;
use super::origin::Origin;
use super::task::Resumable;
use super::workers::Workers;
use crate::search::outcome::Limit;

/// A callback that gets the cost and size of every layer so far.
type Tell<'a> = &'a mut dyn FnMut(&[(u64, u64)]);

pub(super) struct Census<'a> {
    search: LayerSearch<'a>,
    sizes: Vec<(u64, u64)>,
    tell: Tell<'a>,
}

impl<'a> Census<'a> {
    pub fn new(
        moves: &'a MoveTables,
        start: &[u8],
        tell: Tell<'a>,
        workers: &mut Workers,
    ) -> Result<Self, Limit> {
        let search = LayerSearch::new(moves, Origin::State(start), workers)?;
        let sizes = vec![(0, search.layer().states)];
        Ok(Self {
            search,
            sizes,
            tell,
        })
    }
}

impl<'a> Resumable<'a> for Census<'a> {
    type Answer = Vec<(u64, u64)>;
    type Position = Vec<(u64, u64)>;

    fn step(&mut self, workers: &mut Workers) -> Result<ControlFlow<Self::Answer>, Limit> {
        let (unit, search) = (self.search.moves.rule.unit, &mut self.search);
        (self.tell)(&self.sizes);
        workers.report(search.depth * unit, search.bytes());
        search.advance(workers)?;
        if search.layer().states > 0 {
            self.sizes
                .push((search.depth * unit, search.layer().states));
        }
        if search.frontier_tiles() > 0 {
            return Ok(Continue(()));
        }
        Ok(Break(self.sizes.clone()))
    }

    fn state(&mut self) -> (&mut Self::Position, &mut [LayerSearch<'a>]) {
        (&mut self.sizes, slice::from_mut(&mut self.search))
    }
}
