//! Searches that are shared among ranks, stopped and resumed, each held against one unbroken process.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use fearless_simd::Level;
use tempfile::TempDir;

use super::random::{TestRng, towers};
use super::{named, small_pages, threads, tiles};
use crate::hanoi::long_search::checkpoint::Checkpoint;
use crate::hanoi::long_search::{LongSearch, ranks};
use crate::hanoi::puzzle::{NamedRule, PackedWord, Puzzle, Rules};
use crate::hanoi::tiles::{Tiles, Tuning, dismiss_followers};
use crate::search::budget::Budget;
use crate::search::outcome::{Limit, Outcome};

/// Does the `work` on so many ranks, as the command line does.
fn shared<T: Send>(
    count: usize,
    tuning: Tuning,
    folder: Option<&Path>,
    budget: &Budget,
    work: impl Fn(Tiles<'_>) -> T + Sync,
) -> T {
    let as_rank = |ranks| {
        let open = |folder| {
            Checkpoint::open(folder, &ranks, Some(Duration::MAX), |error| {
                panic!("{error:?}")
            })
        };
        let checkpoint = folder.map(|folder| Arc::new(open(folder).unwrap()));
        let long = &LongSearch {
            ranks: ranks.clone(),
            checkpoint: checkpoint.clone(),
        };
        if !ranks.is_leader() {
            let budget = &budget.clone().max_states(u64::MAX);
            Tiles {
                tuning,
                budget,
                long,
            }
            .follow();
            return None;
        }
        let result = work(Tiles {
            tuning,
            budget,
            long,
        });
        checkpoint.inspect(|own| own.finish().unwrap());
        dismiss_followers(&ranks);
        Some(result)
    };
    ranks::threads::run(count, as_rank).unwrap()
}

/// Holds the `work` on three ranks against one, and then in runs of `states` on changing ranks.
/// Returns how often it was resumed. A run that began again would never finish.
fn check<T: PartialEq + Debug + Send>(
    tuning: Tuning,
    states: u64,
    work: impl Fn(Tiles<'_>) -> Outcome<T> + Sync,
) -> usize {
    let (expected, folder) = (work(tiles(tuning, &threads(1))), TempDir::new().unwrap());
    assert_eq!(shared(3, tuning, None, &threads(1), &work), expected);
    for (run, ranks) in [1, 3, 2, 4, 1].into_iter().cycle().enumerate().take(200) {
        let budget = threads(1 + run % 2).max_states(states);
        let outcome = shared(ranks, tuning, Some(folder.path()), &budget, &work);
        if outcome.stop().is_none() {
            assert_eq!(outcome, expected, "after {run} runs");
            let again = shared(
                1,
                tuning,
                Some(folder.path()),
                &threads(1).max_states(0),
                &work,
            );
            assert_eq!(again, expected);
            return run;
        }
    }
    panic!("the runs make no progress");
}

fn sizes(tiles: Tiles<'_>, puzzle: &Puzzle) -> (Vec<(u64, u64)>, Result<(), Limit>) {
    let mut sizes = Vec::new();
    let ended = tiles.layers(puzzle, &mut |cost, states| {
        sizes.push((cost, states));
    });
    (sizes, ended)
}

fn check_all(puzzle: &Puzzle) -> usize {
    let (tuning, space) = (
        small_pages(Level::new(), 1),
        puzzle.keyed_space::<PackedWord>().unwrap(),
    );
    let states = puzzle.pegs().pow(puzzle.disks() as u32) as u64 / 4;
    let layers = |tiles: Tiles<'_>| {
        let (sizes, ended) = sizes(tiles, puzzle);
        ended.map(|()| Some(sizes)).into()
    };
    check(tuning, states, layers)
        + check(tuning, states / 8, |tiles| tiles.shortest(puzzle))
        + check(tuning, states, |tiles| tiles.count(&space, None))
}

#[test]
fn random_rules() {
    let mut rng = TestRng::new(17);
    let sizes = [(4, 7), (5, 5), (4, 7), (6, 5)]
        .into_iter()
        .cycle()
        .take(12);
    let resumed: usize = sizes
        .map(|(pegs, disks)| check_all(&rng.puzzle(pegs, disks)))
        .sum();
    assert!(resumed > 40, "{resumed}");
}

#[test]
fn towers_with_symmetries_and_mirrors() {
    for (rule, to) in NamedRule::ALL.iter().zip([3, 3, 2, 1].into_iter().cycle()) {
        assert!(check_all(&towers(Rules::named(*rule, 4).unwrap(), 7, 0, to)) > 2);
    }
    check_all(&towers(Rules::named(NamedRule::Star, 5).unwrap(), 6, 1, 2));
    check_all(&towers(
        Rules::new("A-B,B-C=2,C-D".parse().unwrap()),
        7,
        0,
        3,
    ));
}

#[test]
fn a_pruned_proof_and_its_refutation() {
    let (tuning, others) = (
        small_pages(Level::new(), 5),
        named(NamedRule::Classic, 5, "AAAAAAAAAA", "BBBBBBBBBB"),
    );
    // The limit must leave room for the patterns, which are built again in each run.
    let tuning = Tuning {
        pattern_effort: 0.5,
        ..tuning
    };
    for known in [39, 41] {
        let prove = |tiles: Tiles<'_>| tiles.between_towers(&others, known);
        assert_eq!(prove(tiles(tuning, &threads(1))), Outcome::Solved(39));
        assert!(check(tuning, 100_000, prove) > 0);
    }
}

#[test]
fn ranks_stop_at_the_same_layer_as_one_process() {
    let (tuning, puzzle) = (
        small_pages(Level::new(), 1),
        named(NamedRule::Linear, 4, "ABCDABCD", "DDDDDDDD"),
    );
    for most in [0, 100, 5000] {
        let budget = threads(1).max_states(most);
        let work = |tiles: Tiles<'_>| (sizes(tiles, &puzzle), tiles.distance(&puzzle));
        assert_eq!(work(tiles(tuning, &budget)).0.1, Err(Limit::States(most)));
        assert_eq!(
            shared(3, tuning, None, &budget, work),
            work(tiles(tuning, &budget))
        );
    }
}
