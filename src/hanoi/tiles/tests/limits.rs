//! What the engine refuses, and how it stops.

use std::sync::{Arc, Mutex};
use std::thread;

use fearless_simd::Level;

use super::{layer_sizes, named, replay, small_pages, threads, usual};
use crate::hanoi::puzzle::NamedRule::{Classic, Cyclic};
use crate::hanoi::puzzle::{PegGraph, Puzzle, Rules, Stacking};
use crate::hanoi::tiles::{Tuning, applies};
use crate::search::budget::Budget;
use crate::search::outcome::{Limit, Outcome, Stop};

fn stop<T: std::fmt::Debug>(outcome: Outcome<T>) -> Stop {
    match outcome {
        Outcome::Stopped(stop) => stop,
        other => panic!("{other:?} is not a stop"),
    }
}

#[test]
fn refusals_give_the_reason() {
    let classic = |pegs| Rules::named(Classic, pegs).unwrap();
    let dear = "A-B,B-C=65,C-D".parse::<PegGraph>();
    for (rules, disks, reason) in [
        (classic(3), 5, "4 to 8 pegs, not 3"),
        (classic(9), 5, "4 to 8 pegs, not 9"),
        (Rules::new(dear.unwrap()), 5, "costs of at most 64"),
        (classic(4).with_stacking(Stacking::Any), 5, "stacking"),
        (classic(4), 44, "at most 43 disks on 4 pegs"),
        (classic(8), 1000, "at most 28 disks on 8 pegs"),
    ] {
        let refusal = applies(&Puzzle::towers(rules, disks).unwrap()).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn near_states_with_the_most_disks_are_cheap() {
    for (pegs, rule) in [
        (4, Classic),
        (4, Cyclic),
        (5, Classic),
        (8, Classic),
        (8, Cyclic),
    ] {
        let puzzle = |disks: usize| {
            let pile = "D".repeat(disks - 2);
            named(rule, pegs, &format!("C{pile}A"), &format!("D{pile}B"))
        };
        let puzzles = (3..).map(puzzle).take_while(|it| applies(it).is_ok());
        let puzzle = puzzles.last().unwrap();
        let moves = usual(&threads(2).max_memory(10 << 20)).shortest(&puzzle);
        assert_eq!(
            moves.map(|moves| replay(&puzzle, &moves)),
            Outcome::Solved(2)
        );
    }
}

#[test]
fn a_stop_carries_a_true_lower_bound() {
    let puzzle = named(Classic, 4, "ACCADDBCDBBA", "DDDDDDDDDDDD");
    let optimum = usual(&threads(1)).distance(&puzzle).into_result().unwrap();
    let bounds = [10, 1000, 50_000].map(|most| {
        let stop = stop(usual(&threads(2).max_states(most)).shortest(&puzzle));
        assert_eq!(stop.limit, Limit::States(most));
        stop.lower_bound.unwrap()
    });
    assert!(bounds[0] < bounds[1] && bounds[1] < bounds[2] && bounds[2] <= optimum.into());
}

#[test]
fn a_memory_limit_stops_a_search_that_could_not_finish() {
    for rule in [Classic, Cyclic] {
        let puzzle = named(rule, 5, &"A".repeat(25), &"C".repeat(25));
        let stop = stop(usual(&threads(2).max_memory(1 << 20)).distance(&puzzle));
        assert_eq!(stop.limit, Limit::Memory(1 << 20));
    }
}

#[test]
fn the_layers_before_a_stop_are_whole() {
    let puzzle = named(Classic, 4, "ABCDABCDABC", "ABCDABCDABC");
    let all = layer_sizes(Tuning::default(), &puzzle, &threads(1));
    let budget = threads(2).watch(|progress| match progress.states {
        ..1_000_000 => Ok(()),
        _ => Err(Limit::Interrupted),
    });
    let mut sizes = Vec::new();
    let ended = usual(&budget).layers(&puzzle, &mut |_, size| sizes.push(size));
    assert_eq!(ended, Err(Limit::Interrupted));
    assert!(sizes.len() > 10 && sizes.len() < all.len() && all.starts_with(&sizes));
}

#[test]
fn one_thread_spawns_none_and_several_do() {
    let is_alone = |budget: Budget| {
        let (caller, is_alone) = (thread::current().id(), Arc::new(Mutex::new(true)));
        let flag = Arc::clone(&is_alone);
        let budget = budget.watch(move |_| {
            *flag.lock().unwrap() &= thread::current().id() == caller;
            Ok(())
        });
        let puzzle = named(Classic, 4, "ABCDABCD", "ABCDABCD");
        layer_sizes(small_pages(Level::new(), 1), &puzzle, &budget);
        *is_alone.lock().unwrap()
    };
    assert!(is_alone(threads(1)));
    // On a busy machine the caller may finish before a second thread gets a turn.
    assert!((0..1000).any(|_| !is_alone(threads(2))));
}
