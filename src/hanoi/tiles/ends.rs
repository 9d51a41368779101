//! The two searches from the ends of a puzzle. With a mirror, one search serves as both.
//! With very many goals there is only the forward one, and its layers are held against the goals.

use super::goals::Goals;
use super::layer_search::LayerSearch;
use super::mirror::Mirror;
use super::moves::MoveTables;
use super::origin::Origin;
use super::overlap::Overlap;
use super::partition::Partition;
use super::relabelling::Relabelling;
use super::symmetry::Symmetry;
use super::workers::Workers;
use crate::hanoi::long_search::ranks::Ranks;
use crate::search::Side;
use crate::search::outcome::Limit;

pub(super) const FORWARD: usize = Side::Forward as usize;
pub(super) const BACKWARD: usize = Side::Backward as usize;

pub(super) struct Ends<'a> {
    pub searches: Vec<LayerSearch<'a>>,
    mirror: Option<Mirror>,
    /// The goals, if no search begins with them.
    many_goals: Option<Vec<u8>>,
    /// The side whose pages are looked up in the other's.
    near: usize,
    overlap: Overlap,
}

impl<'a> Ends<'a> {
    /// With `wants_all`, every layer is kept and every shared state is found.
    pub fn new(
        moves: [&'a MoveTables; 2],
        ends: [&[u8]; 2],
        wants_all: bool,
        workers: &mut Workers,
    ) -> Result<Self, Limit> {
        let ([forward, backward], [start, goal]) = (moves, ends);
        let shape = &forward.shape;
        let mirror = Goals(goal)
            .is_one_state(shape)
            .then(|| Mirror::find(forward, &backward.rule, start, goal))
            .flatten();
        let many_goals = (!Goals(goal).are_few(shape)).then(|| goal.to_vec());
        let to_far = mirror.map_or(Relabelling::IDENTITY, |mirror| mirror.relabelling);
        let sides = 0..if mirror.is_some() || many_goals.is_some() {
            1
        } else {
            2
        };
        let symmetries: Vec<_> = sides
            .map(|side| Origin::at(ends[side], shape).symmetry(moves[side]))
            .collect();
        // The pages that are compared must be on one rank.
        let relabellings = symmetries.iter().flat_map(Symmetry::group).chain([&to_far]);
        let partition = Partition::new(forward.shape, relabellings.copied(), workers.ranks());
        let mut searches = Vec::new();
        for (side, symmetry) in symmetries.into_iter().enumerate() {
            let origin = Origin::at(ends[side], shape);
            let mut search = LayerSearch::with(moves[side], origin, symmetry, partition, workers)?;
            search.keeps_all_layers = wants_all;
            searches.push(search);
        }
        // Unfolding the side with less symmetry takes fewer look-ups.
        let order = |&side: &usize| searches[side].symmetry.group().len();
        let near = (0..searches.len()).min_by_key(order).unwrap_or(FORWARD);
        Ok(Self {
            overlap: Overlap::new(&searches[near].symmetry, ends[1 - near], to_far, wants_all),
            searches,
            mirror,
            many_goals,
            near,
        })
    }

    fn search(&self, side: usize) -> &LayerSearch<'a> {
        &self.searches[side % self.searches.len()]
    }

    pub fn bytes(&self) -> usize {
        self.searches.iter().map(LayerSearch::bytes).sum()
    }

    /// Adds a layer to the side that is less deep, or else to the one with less to do. Returns that
    /// side, unless it has run out of states.
    pub fn advance(
        &mut self,
        depths: &mut [u64; 2],
        evenly: bool,
        workers: &mut Workers,
    ) -> Result<Option<usize>, Limit> {
        let tiles = |side| self.search(side).frontier_tiles();
        let side = if self.many_goals.is_some() {
            FORWARD
        } else if evenly || self.mirror.is_some() {
            usize::from(depths[BACKWARD] < depths[FORWARD])
        } else {
            usize::from(tiles(BACKWARD) < tiles(FORWARD))
        };
        if let Some(search) = self.searches.get_mut(side) {
            search.advance(workers)?;
        }
        depths[side] += 1;
        Ok((self.search(side).frontier_tiles() > 0).then_some(side))
    }

    /// The states at these costs from the start and to the goal.
    pub fn shared(&self, costs: [u64; 2], workers: &mut Workers) -> Result<Vec<Vec<u8>>, Limit> {
        if let Some(goals) = &self.many_goals {
            let search = self.search(FORWARD);
            return self.overlap.find_goals(
                search.layer_at(costs[FORWARD]),
                Goals(goals),
                &search.moves.shape,
                workers,
            );
        }
        let layers = [self.near, 1 - self.near].map(|side| self.search(side).layer_at(costs[side]));
        self.overlap
            .find(layers, self.search(1 - self.near), workers)
    }

    /// A state of the newest forward layer that is one move from the newest backward layer.
    pub fn crossing(&self, depths: [u64; 2], ranks: &Ranks) -> Option<Vec<u8>> {
        let mirror = self
            .mirror
            .filter(|_| depths[FORWARD] == depths[BACKWARD])?;
        mirror.crossing(self.search(FORWARD), &self.overlap.unfoldings, ranks)
    }

    /// Whether this rank has a state at this cost from one side's end.
    pub fn holds(&self, side: usize, state: &[u8], cost: u64) -> bool {
        if let (Some(goals), BACKWARD) = (&self.many_goals, side) {
            return cost == 0 && Goals(goals).contains(state);
        }
        match self.mirror.filter(|_| side == BACKWARD) {
            Some(mirror) => self
                .search(side)
                .holds(&mirror.relabelling.of_state(state), cost),
            None => self.search(side).holds(state, cost),
        }
    }
}
