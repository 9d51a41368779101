//! The moves of a cheapest path, from searches that split it in halves until single moves remain.

use itertools::Itertools;

use super::meeting::{Meeting, MeetingPoints};
use super::questions::TileSearch;
use super::rule::{PegPair, Rule};
use crate::hanoi::puzzle::{Move, Peg};
use crate::search::outcome::Limit;

impl TileSearch<'_> {
    /// Appends the moves of a cheapest path through the first state of `meeting`.
    pub fn trace(
        &mut self,
        [start, goal]: [&[u8]; 2],
        meeting: &Meeting,
        path: &mut Vec<Move>,
    ) -> Result<(), Limit> {
        let (middle, before) = &meeting.states[0];
        let halves = [
            ([start, middle], *before),
            ([middle, goal], meeting.distance - before),
        ];
        for (ends, distance) in halves {
            if let Some(step) = single_move(&self.forward.rule, ends, distance) {
                path.push(step);
            } else if distance > 0 {
                let halfway = self.meet(ends, MeetingPoints::Halfway(distance))?;
                let halfway = halfway.expect("a part of a cheapest path is a cheapest path");
                self.trace(ends, &halfway, path)?;
            }
        }
        Ok(())
    }
}

/// The move of this cost between two legal states, if there is one.
fn single_move(rule: &Rule, [before, after]: [&[u8]; 2], cost: u64) -> Option<Move> {
    let moved = (0..before.len()).filter(|&disk| before[disk] != after[disk]);
    let disk = moved.exactly_one().ok()?;
    let (from, to) = (before[disk], after[disk]);
    let is_free = PegPair::new(from, to).mover(0, before.iter().copied())?.0 == disk;
    let step = Move::new(disk + 1, Peg::at(from.into()), Peg::at(to.into()));
    (is_free && rule.cost(disk, from, to) as u64 == cost).then_some(step)
}
