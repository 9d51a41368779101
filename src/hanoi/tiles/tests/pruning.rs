//! Pruning is a proof, so it must be able to fail.

use fearless_simd::Level;
use pathfinding::prelude::dijkstra_all;

use super::{levels, named, small_pages, threads, tiles};
use crate::hanoi::decomposition::frame_stewart;
use crate::hanoi::puzzle::NamedRule::Classic;
use crate::hanoi::puzzle::{Puzzle, State};
use crate::hanoi::tiles::patterns::Pruning;
use crate::hanoi::tiles::{Tuning, pegs};
use crate::search::outcome::{Limit, Outcome};
use crate::search::space::Space;

fn towers(pegs: usize, disks: usize) -> Puzzle {
    named(Classic, pegs, &"A".repeat(disks), &"B".repeat(disks))
}

#[test]
fn it_agrees_with_the_unpruned_search_and_refutes_a_longer_solution() {
    let sizes = [
        (4, 8..=14),
        (5, 5..=13),
        (6, 6..=11),
        (7, 7..=11),
        (8, 8..=11),
    ];
    let cases = sizes
        .into_iter()
        .flat_map(|(pegs, disks)| disks.map(move |disks| (pegs, disks)));
    for ((pegs, disks), level) in cases.zip(levels().into_iter().cycle()) {
        let least = tiles(Tuning::default(), &threads(2)).distance(&towers(pegs, disks));
        let least = least.into_result().unwrap();
        assert_eq!(frame_stewart::length(disks, pegs), least.into());
        for (tuning, count) in [
            (small_pages(level, pegs), 3),
            (small_pages(level, pegs * pegs), 1),
        ] {
            // With 2 more, the bound on the clearing is 1 higher, and the search must find it.
            for known in [least, least + 2] {
                let found =
                    tiles(tuning, &threads(count)).between_towers(&towers(pegs, disks - 1), known);
                assert_eq!(
                    found,
                    Outcome::Solved(least),
                    "{pegs} pegs, {disks} disks, {known}"
                );
            }
        }
    }
}

#[test]
fn no_state_is_dropped_that_could_clear_two_pegs_in_time() {
    let puzzle = towers(5, 7);
    let (space, all) = (
        puzzle.space(),
        puzzle.all_states(100_000, "states").unwrap(),
    );
    let is_cleared = |state: &&State| {
        let stacks = state.stacks(5);
        stacks[0].is_empty() && stacks[1..].iter().any(Vec::is_empty)
    };
    // `None` is one move before each cleared state.
    let neighbours = |state: &Option<State>| {
        let mut next = Vec::new();
        match state {
            Some(state) => space.successors(state, |_, own, _| next.push((Some(own), 1_u64))),
            None => next.extend(
                all.iter()
                    .filter(is_cleared)
                    .map(|own| (Some(own.clone()), 1)),
            ),
        }
        next
    };
    let costs = dijkstra_all(&None, neighbours);
    for page_tiles in [1, 5, 25] {
        let tuning = small_pages(Level::new(), page_tiles);
        let moves = tiles(tuning, &threads(1)).search(&puzzle).forward;
        let pruning = Pruning::new(&moves, 4, 100, tuning, &threads(1)).unwrap();
        let mut dropped = 0;
        for (state, (_, cost)) in &costs {
            let address = moves.shape.address(&pegs(state.as_ref().unwrap()));
            let is_kept = |depth| {
                pruning
                    .in_page(address.page, depth)
                    .is_some_and(|it| it.has(address.tile))
            };
            assert!(is_kept(100 - (cost - 1)), "{state:?}");
            dropped += usize::from(!is_kept(100));
        }
        assert!(dropped > costs.len() / 4, "{dropped}");
    }
}

#[test]
fn a_stopped_proof_gives_a_bound_below_the_answer() {
    let stopped = tiles(Tuning::default(), &threads(2).max_states(1_000_000))
        .between_towers(&towers(5, 15), 79);
    let stop = stopped.stop().unwrap();
    assert_eq!(stop.limit, Limit::States(1_000_000));
    assert!((21_u8.into()..79_u8.into()).contains(stop.lower_bound.as_ref().unwrap()));
}
