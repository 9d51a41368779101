//! Search from both ends.
//!
//! Each new layer is compared with the other side's last C, where C is the highest cost of a move.
//! Once the depths add up to d + C - 1, every path of cost d has a state that both sides have reached.
//! The first such state is in a compared layer, or else both would have reached its neighbour on the
//! path earlier. So the depths give a lower bound, and the cheapest meeting is the distance as soon as
//! that bound reaches it. If a side runs out without a meeting, the goal is unreachable.

use std::ops::ControlFlow::{self, Break, Continue};

#[cfg(feature = "commands")]
use borsh::{BorshDeserialize, BorshSerialize};

use super::ends::{BACKWARD, Ends, FORWARD};
use super::layer_search::LayerSearch;
use super::moves::MoveTables;
use super::task::Resumable;
use super::workers::Workers;
use crate::search::outcome::Limit;

/// Which of the states on cheapest paths a search is to find.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
pub(super) enum MeetingPoints {
    One,
    /// One near the middle, and neither end, given the distance.
    Halfway(u64),
    /// At least one on each path.
    OnEveryPath,
}

#[derive(Clone)]
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
pub(super) struct Meeting {
    pub distance: u64,
    /// Each with its cost from the start.
    pub states: Vec<(Vec<u8>, u64)>,
}

#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
pub(super) struct Position {
    /// How far each side has come. A mirrored backward side is at most one layer behind.
    depths: [u64; 2],
    /// The cheapest so far. It has no states until the sides have met.
    best: Meeting,
    next: Next,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
enum Next {
    /// Look at this side's new layer.
    Compare(usize),
    Advance,
    Answer,
}

pub(super) struct Bidirectional<'a> {
    moves: &'a MoveTables,
    points: MeetingPoints,
    pub ends: Ends<'a>,
    place: Position,
}

impl<'a> Bidirectional<'a> {
    pub fn new(
        moves: [&'a MoveTables; 2],
        ends: [&[u8]; 2],
        points: MeetingPoints,
        workers: &mut Workers,
    ) -> Result<Self, Limit> {
        workers.report(workers.lower_bound, 0);
        Ok(Self {
            moves: moves[FORWARD],
            points,
            ends: Ends::new(moves, ends, points == MeetingPoints::OnEveryPath, workers)?,
            place: Position {
                depths: [0, 0],
                best: Meeting {
                    distance: u64::MAX,
                    states: Vec::new(),
                },
                next: Next::Compare(FORWARD),
            },
        })
    }

    /// A path that no comparison so far would have shown costs at least this.
    fn least_unseen(&self) -> u64 {
        let uncompared = u64::from(matches!(self.place.next, Next::Compare(_)));
        let reach = self.place.depths.iter().sum::<u64>() + 2;
        reach.saturating_sub(self.moves.most_cost as u64 + uncompared)
    }

    fn compare(&mut self, side: usize, workers: &mut Workers) -> Result<(), Limit> {
        let (mut costs, best) = (self.place.depths, &mut self.place.best);
        let other = costs[1 - side];
        for depth in other.saturating_sub(self.moves.most_cost as u64 - 1)..=other {
            costs[1 - side] = depth;
            let total = costs[FORWARD] + costs[BACKWARD];
            let is_wanted = match self.points {
                MeetingPoints::One => total < best.distance,
                MeetingPoints::Halfway(known) => total == known && !costs.contains(&0),
                MeetingPoints::OnEveryPath => total <= best.distance,
            };
            if !is_wanted {
                continue;
            }
            for state in self.ends.shared(costs, workers)? {
                if std::mem::replace(&mut best.distance, total) > total {
                    best.states.clear();
                }
                best.states.push((state, costs[FORWARD]));
            }
        }
        Ok(())
    }

    /// Whether the comparisons so far, or a crossing, give what is wanted.
    fn is_done(&mut self, workers: &Workers) -> bool {
        let (least_unseen, Position { depths, best, .. }) = (self.least_unseen(), &mut self.place);
        let is_done = match self.points {
            MeetingPoints::One => best.distance <= least_unseen,
            MeetingPoints::Halfway(_) => !best.states.is_empty(),
            MeetingPoints::OnEveryPath => return best.distance < least_unseen,
        };
        if !is_done && let Some(state) = self.ends.crossing(*depths, workers.ranks()) {
            (best.distance, best.states) = (least_unseen, vec![(state, depths[FORWARD])]);
            return true;
        }
        is_done
    }
}

impl<'a> Resumable<'a> for Bidirectional<'a> {
    /// `None` if there is no path.
    type Answer = Option<Meeting>;
    type Position = Position;

    fn step(&mut self, workers: &mut Workers) -> Result<ControlFlow<Self::Answer>, Limit> {
        let is_halfway = matches!(self.points, MeetingPoints::Halfway(_));
        if !is_halfway {
            let least = self.least_unseen().min(self.place.best.distance);
            workers.lower_bound = least * self.moves.rule.unit;
        }
        workers.report(workers.lower_bound, self.ends.bytes());
        match self.place.next {
            Next::Compare(side) => {
                self.compare(side, workers)?;
                self.place.next = Next::Advance;
                if self.is_done(workers) {
                    self.place.next = Next::Answer;
                }
            }
            Next::Advance => {
                let side = self
                    .ends
                    .advance(&mut self.place.depths, is_halfway, workers)?;
                self.place.next = side.map_or(Next::Answer, Next::Compare);
            }
            Next::Answer => {
                let best = &self.place.best;
                return Ok(Break((!best.states.is_empty()).then(|| best.clone())));
            }
        }
        match self.place.next {
            Next::Answer => self.step(workers),
            _ => Ok(Continue(())),
        }
    }

    fn state(&mut self) -> (&mut Position, &mut [LayerSearch<'a>]) {
        (&mut self.place, &mut self.ends.searches)
    }
}
