//! What is known about a puzzle's cost without a search.

use super::Heuristic;
use super::plan::{core, is_small, prunable};
use crate::hanoi::decomposition::{self, frame_stewart};
use crate::hanoi::puzzle::Puzzle;
use crate::search::outcome::{Limit, Outcome, Stop};
use crate::search::space::Estimate;

/// The outcome, if it is known without a search.
pub(super) fn known_outcome<T>(core: &Puzzle) -> Option<Outcome<T>> {
    if is_small(core) {
        return None;
    }
    if Heuristic::bound_for(core) == Estimate::INFINITE {
        return Some(Outcome::Unreachable);
    }
    // Towers with more disks than the tiles can index are out of reach for any search.
    let is_feasible =
        |puzzle: &Puzzle| decomposition::applies(puzzle) || prunable(puzzle).is_some();
    (frame_stewart::towers(core).is_some() && !is_feasible(core)).then(|| {
        let feasible = (1..).take_while(|&disks| is_feasible(&core.only(1..=disks)));
        Outcome::Stopped(Stop::new(Limit::Size {
            most: feasible.count() as u64,
            what: "disks for a proof between classic towers on this many pegs",
        }))
    })
}

/// Gives a stop the bounds that are known.
pub(super) fn with_bounds<T>(outcome: Outcome<T>, puzzle: &Puzzle) -> Outcome<T> {
    let mut stop = match outcome {
        Outcome::Stopped(stop) if !stop.limit.is_giving_up() => stop,
        ended => return ended,
    };
    let core = &*core(puzzle);
    if frame_stewart::towers(core).is_some() {
        let (disks, pegs) = (core.disks(), core.pegs());
        stop.upper_bound = Some(frame_stewart::length(disks, pegs));
        stop.upper_bound_fix =
            Some("list the upper bound's moves with `hanoi solve --algorithm frame-stewart`");
        stop = stop.at_least(frame_stewart::lower_bound(disks, pegs));
    }
    Outcome::Stopped(match Heuristic::bound_for(core) {
        Estimate::INFINITE => stop,
        bound => stop.at_least(bound),
    })
}
