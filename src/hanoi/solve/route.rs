//! Which route suits a puzzle, and what is known about it without searching.

use std::borrow::Cow;

use super::Heuristic;
use crate::hanoi::decomposition::{self, frame_stewart};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::tiles;
use crate::search::Algorithm;
use crate::search::outcome::{Limit, Outcome, Stop, Unsupported};
use crate::search::space::Estimate;

/// Up to this many states, a plain search is as quick as anything.
pub(super) const SMALL_SPACE: usize = 1024;

/// Why the states that meet a goal cannot be listed.
pub(super) fn too_many_goals(puzzle: &Puzzle) -> &'static str {
    if puzzle.has_one_goal() {
        "the goal's stacks can face in too many ways"
    } else {
        "too many states meet the goal to search back from them"
    }
}

/// The puzzle without its largest disks that never have to move.
pub(super) fn core(puzzle: &Puzzle) -> Cow<'_, Puzzle> {
    match puzzle.unsettled_disks() {
        disks if disks == puzzle.disks() => Cow::Borrowed(puzzle),
        disks => Cow::Owned(puzzle.only(1..=disks)),
    }
}

pub(super) fn is_small(puzzle: &Puzzle) -> bool {
    has_few_states(puzzle.pegs(), puzzle.unsettled_disks())
}

pub(super) fn has_few_states(pegs: usize, disks: usize) -> bool {
    pegs.saturating_pow(disks as u32) <= SMALL_SPACE
}

pub(super) fn suits_tiles(puzzle: &Puzzle) -> bool {
    tiles::pays(puzzle, SMALL_SPACE)
}

/// A core without its largest disk, if it is classic towers that the pruned tile search can prove.
pub(super) fn prunable(core: &Puzzle) -> Option<Puzzle> {
    frame_stewart::towers(core).filter(|_| !frame_stewart::is_optimal(core))?;
    Some(core.only(1..=core.disks() - 1)).filter(|others| tiles::applies(others).is_ok())
}

pub(super) fn choose(asked: Algorithm, puzzle: &Puzzle) -> Result<Algorithm, Unsupported> {
    // The fast routes take one goal at a time, and only on three pegs one with free disks.
    let for_each_goal = |applies: fn(&Puzzle) -> Result<(), String>| {
        if puzzle.has_one_goal() || !puzzle.has_plain_stacks() {
            return applies(puzzle);
        }
        puzzle.goals().iter().try_for_each(|goal| {
            if goal.exact().is_none() && puzzle.pegs() != 3 {
                return Err("it needs a peg for each disk in the goal".into());
            }
            applies(&puzzle.between(puzzle.start().clone(), goal.example().clone()))
        })
    };
    let applies = |algorithm| match algorithm {
        Algorithm::Structural => for_each_goal(decomposition::applies),
        Algorithm::Tiles if asked == Algorithm::Auto && prunable(&core(puzzle)).is_some() => Ok(()),
        Algorithm::Tiles if asked == Algorithm::Auto => for_each_goal(|puzzle| {
            if suits_tiles(&core(puzzle)) {
                Ok(())
            } else {
                Err("a search of single states is faster".into())
            }
        }),
        Algorithm::Tiles => for_each_goal(|puzzle| tiles::applies(&core(puzzle))),
        Algorithm::FrameStewart if frame_stewart::towers(puzzle).is_none() => {
            Err("it needs the classic rule, and a tower that goes to another peg".into())
        }
        Algorithm::Bidirectional if !puzzle.has_few_goals() => Err(too_many_goals(puzzle).into()),
        _ => Ok(()),
    };
    if asked != Algorithm::Auto {
        let refuse = |reason| Unsupported(format!("{asked} does not apply: {reason}"));
        return applies(asked).map(|()| asked).map_err(refuse);
    }
    let fast = [Algorithm::Structural, Algorithm::Tiles].into_iter();
    let mut fast = fast.filter(|&algorithm| !is_small(puzzle) && applies(algorithm).is_ok());
    Ok(fast.next().unwrap_or_else(|| general(puzzle)))
}

/// The general search that suits a puzzle.
pub(super) fn general(puzzle: &Puzzle) -> Algorithm {
    if puzzle.has_few_goals() {
        Algorithm::Bidirectional
    } else if puzzle.has_unit_costs() && !puzzle.has_one_goal() {
        Algorithm::Bfs
    } else {
        Algorithm::Dijkstra
    }
}

/// Runs a search, on the puzzle's core unless a general algorithm was asked for by name.
///
/// `auto` spares a search whose result is known, and a stop gains the bounds that are known.
pub(super) fn search<T>(
    asked: Algorithm,
    puzzle: &Puzzle,
    run: impl FnOnce(&Puzzle) -> Result<Outcome<T>, Unsupported>,
) -> Result<Outcome<T>, Unsupported> {
    let core = core(puzzle);
    let outcome = match asked {
        Algorithm::Auto => known_outcome(&core).map_or_else(|| run(&core), Ok)?,
        Algorithm::Tiles => run(&core)?,
        _ => run(puzzle)?,
    };
    Ok(match outcome {
        Outcome::Stopped(stop) if !stop.limit.is_giving_up() => {
            Outcome::Stopped(with_bounds(stop, &core))
        }
        ended => ended,
    })
}

fn known_outcome<T>(core: &Puzzle) -> Option<Outcome<T>> {
    if is_small(core) {
        return None;
    }
    if Heuristic::bound_for(core) == Estimate::INFINITE {
        return Some(Outcome::Unreachable);
    }
    // No machine could search between towers that are too high even for the tiles to number.
    let is_feasible =
        |puzzle: &Puzzle| decomposition::applies(puzzle).is_ok() || prunable(puzzle).is_some();
    (frame_stewart::towers(core).is_some() && !is_feasible(core)).then(|| {
        let feasible = (1..).take_while(|&disks| is_feasible(&core.only(1..=disks)));
        Outcome::Stopped(Stop::new(Limit::Size {
            most: feasible.count() as u64,
            what: "disks for a proof between classic towers on this many pegs",
        }))
    })
}

fn with_bounds(mut stop: Stop, core: &Puzzle) -> Stop {
    if frame_stewart::towers(core).is_some() {
        let (disks, pegs) = (core.disks(), core.pegs());
        stop.upper_bound = Some(frame_stewart::length(disks, pegs));
        stop = stop.at_least(frame_stewart::lower_bound(disks, pegs));
    }
    match Heuristic::bound_for(core) {
        Estimate::INFINITE => stop,
        bound => stop.at_least(bound),
    }
}
