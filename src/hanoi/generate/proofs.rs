//! Reasons why no puzzle can meet a request, found without search.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::Generator;
use crate::hanoi::decomposition::worst_case;
use crate::hanoi::puzzle::{Arrangement, Peg, PegGraph, Puzzle};
use crate::search::space::Cost;

/// Why the request is impossible, if that is plain. `prototype` has its rules and its disks.
pub(super) fn why_impossible(request: &Generator, prototype: &Puzzle) -> Option<String> {
    let (least, most) = (&request.least, request.most.as_ref());
    // Costs that depend on the state are not all in the graphs.
    let known = costs(prototype).chain(prototype.compiled().reads_state.then_some(1));
    let unit = BigUint::from(known.fold(0, |unit, cost| cost.gcd(&unit)).max(1));
    if most.is_some_and(|most| most < least) {
        Some("the range of distances is empty".into())
    } else if most.is_some_and(|most| *most < least.next_multiple_of(&unit)) {
        Some(format!("every distance is a multiple of {unit}"))
    } else if let Some(bound) = farthest(request, prototype).filter(|bound| bound < least) {
        Some(format!("no distance is over {bound}"))
    } else if request.detour {
        no_detour(request, prototype)
    } else {
        None
    }
}

fn costs(puzzle: &Puzzle) -> impl Iterator<Item = Cost> {
    puzzle.graphs().flat_map(PegGraph::arcs).map(|arc| arc.2)
}

fn no_detour(request: &Generator, prototype: &Puzzle) -> Option<String> {
    let disks = prototype.disks();
    if disks == 0 {
        return Some("there is no largest disk".into());
    }
    // Under other stackings the largest disk may have to step aside and come back.
    if !prototype.is_ordinary() {
        return None;
    }
    let graph = prototype.graph(disks);
    let has_way_round = |(from, to, _): (Peg, Peg, _)| {
        let others = |&peg: &Peg| {
            let is_other = move |&next: &Peg| graph.allows(peg, next) && (peg, next) != (from, to);
            Peg::all(prototype.pegs()).filter(is_other)
        };
        pegs_of(request, prototype, 0, disks).contains(&from)
            && pegs_of(request, prototype, 1, disks).contains(&to)
            && pathfinding::prelude::bfs_reach(from, others).any(|peg| peg == to)
    };
    if !graph.arcs().any(has_way_round) {
        return Some("the largest disk has no direct move with another way round it, as it has under the classic rule".into());
    }
    // Between its two moves, the tower of all smaller disks changes pegs.
    let shortest = (BigUint::one() << (disks - 1)) + 1u8;
    let is_too_short = request.most.as_ref().is_some_and(|most| *most < shortest);
    (prototype.is_decomposable() && is_too_short)
        .then(|| format!("a detour takes at least 2^{} + 1 moves", disks - 1))
}

/// The pegs on which a disk may stand in the start (0) or the goal (1).
fn pegs_of(request: &Generator, prototype: &Puzzle, end: usize, disk: usize) -> Vec<Peg> {
    match &request.ends[end] {
        Some(state) => vec![state.peg_of(disk)],
        None => Peg::all(prototype.pegs()).collect(),
    }
}

/// An upper bound on all distances. It is worked out only if the request could be above it.
fn farthest(request: &Generator, prototype: &Puzzle) -> Option<BigUint> {
    let (disks, pegs) = (prototype.disks(), prototype.pegs());
    if disks == 0 {
        return Some(BigUint::ZERO);
    }
    let compiled = prototype.compiled();
    if !compiled.handling.needs_only_pegs()
        || compiled.reads_state
        || request.least.bits() < disks as u64
    {
        return None;
    }
    // A cheapest way passes no state twice.
    let dearest = costs(prototype).max();
    let by_count = (BigUint::from(pegs).pow(disks as u32) - 1u8) * dearest.unwrap_or(0);
    let choices = |disk| [0, 1].map(|end| pegs_of(request, prototype, end, disk));
    let by_routes = prototype
        .is_decomposable()
        .then(|| worst_case(prototype, choices, &request.budget));
    by_routes.flatten().into_iter().chain([by_count]).min()
}
