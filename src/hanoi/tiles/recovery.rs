//! The moves of a cheapest path, from searches that split it in halves until single moves remain.
//!
//! Each takes the first shared state in storage order, so threads and vector width do not affect the moves.

use itertools::Itertools;

use super::goals::Goals;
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

/// A move of this cost from a state to the end, if there is one.
fn single_move(rule: &Rule, [before, end]: [&[u8]; 2], cost: u64) -> Option<Move> {
    let pegs = 0..rule.pegs() as u8;
    pegs.array_combinations().find_map(|[a, b]| {
        let (disk, from, to) = PegPair::new(a, b).mover(0, before.iter().copied())?;
        let mut after = before.to_vec();
        after[disk] = to;
        let has_room = memchr::memchr_iter(to, &after).count() <= rule.capacity(to);
        let is_legal = cost > 0 && rule.cost(disk, from, to) as u64 == cost && has_room;
        (is_legal && Goals(end).contains(&after))
            .then(|| Move::new(disk + 1, Peg::at(from.into()), Peg::at(to.into())))
    })
}
