//! Counts cheapest paths. The search keeps all its layers and finds all shared states. The leader steps
//! back from those, and asks all ranks about each state. So it visits only states on cheapest paths, which
//! are few.

use std::ops::ControlFlow::{self, Break, Continue};

use num_bigint::BigUint;

use super::layer_search::LayerSearch;
use super::meeting::{Bidirectional, Meeting, Position};
use super::task::Resumable;
use super::workers::Workers;
use crate::search::Side;
use crate::search::outcome::Limit;

/// Whether a state is at this cost from a side's end.
pub(super) type IsAt<'a> = &'a dyn Fn(Side, Vec<u8>, u64) -> bool;
/// Counts the paths through a meeting, given also the memory that the layers take.
pub(super) type Counter<'a> = &'a dyn Fn(Meeting, IsAt, u64) -> Result<BigUint, Limit>;

/// A side, a state and a cost. `None` says that the leader has asked all that it will.
type Query = Option<(usize, Vec<u8>, u64)>;

pub(super) struct Counting<'a> {
    pub search: Bidirectional<'a>,
    /// Only the leader has one.
    pub count: Option<Counter<'a>>,
}

impl<'a> Resumable<'a> for Counting<'a> {
    /// In base 2^32, or `None` if there is no path.
    type Answer = Option<Vec<u32>>;
    type Position = Position;

    fn step(&mut self, workers: &mut Workers) -> Result<ControlFlow<Self::Answer>, Limit> {
        let meeting = match self.search.step(workers)? {
            Continue(()) => return Ok(Continue(())),
            Break(None) => return Ok(Break(None)),
            Break(Some(meeting)) => meeting,
        };
        let (ranks, ends) = (workers.ranks(), &self.search.ends);
        let ask = |query: Query| {
            let (side, state, cost) = ranks.broadcast(query)?;
            Some(ranks.any(ends.holds(side, &state, cost)))
        };
        let is_at = |side, state, cost| ask(Some((side as usize, state, cost))) == Some(true);
        let counted = self
            .count
            .map(|count| count(meeting, &is_at, ends.bytes() as u64));
        while ask(None).is_some() {}
        let count = ranks.agree_on_limit(counted.transpose())?;
        Ok(Break(count.map(|count| count.to_u32_digits())))
    }

    fn state(&mut self) -> (&mut Position, &mut [LayerSearch<'a>]) {
        self.search.state()
    }
}
