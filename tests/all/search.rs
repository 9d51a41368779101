//! The general searches, against the plain model.

use hanoi_search::search::{Algorithm, Heuristic, Search, Side, compare};
use hanoi_search::{
    Budget, Cost, Estimate, Limit, NamedRule, Outcome, Puzzle, Rules, Solver, Space, Stacking,
    Unsolved,
};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::model::{cases, state};
use crate::support::seeded;

fn towers(rule: NamedRule, pegs: usize, disks: usize) -> Puzzle {
    Puzzle::towers(Rules::named(rule, pegs).unwrap(), disks).unwrap()
}

fn heuristics() -> impl Strategy<Value = Heuristic> {
    let all = ["none", "misplaced", "pegs", "pdb", "exact"];
    prop::sample::select(all.map(|name| name.parse::<Heuristic>().unwrap()).to_vec())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_algorithm_keeps_its_promise(case in cases(), heuristic in heuristics()) {
        let (puzzle, least) = (case.puzzle(), case.answer().map(|answer| answer.0));
        let budget = Budget::default().max_states(5000);
        for &algorithm in Algorithm::ALL {
            let solver = Solver::default().algorithm(algorithm).heuristic(heuristic.clone());
            match solver.budget(budget.clone()).solve(&puzzle) {
                Ok(Outcome::Solved(solution)) => {
                    let cost = case.verify(solution.moves());
                    prop_assert_eq!(solution.cost(), &cost.into());
                    let inexact = matches!(algorithm, Algorithm::Dfs | Algorithm::Greedy | Algorithm::HillClimbing)
                        || matches!(algorithm, Algorithm::Bfs | Algorithm::Iddfs) && !puzzle.has_unit_costs();
                    prop_assert_eq!(solution.is_proved_optimal(), !inexact || cost == 0);
                    prop_assert!(inexact || Some(cost) == least, "{} found {}", algorithm, cost);
                }
                Ok(Outcome::Unreachable) => prop_assert_eq!(least, None, "{}", algorithm),
                Ok(Outcome::Stopped(_)) => {
                    prop_assert!(matches!(algorithm, Algorithm::Iddfs | Algorithm::IdaStar | Algorithm::HillClimbing));
                }
                Err(reason) => prop_assert!(["does not apply", "needs a"].iter().any(|words| reason.to_string().contains(words))),
            }
        }
    }

    #[test]
    fn a_search_that_is_cut_off_claims_only_a_true_bound(case in cases(), states in 0..40u64) {
        let (puzzle, least) = (case.puzzle(), case.answer().map(|answer| answer.0));
        for algorithm in [Algorithm::Bidirectional, Algorithm::Bfs, Algorithm::Dijkstra, Algorithm::AStar] {
            let solver = Solver::default().algorithm(algorithm).budget(Budget::default().max_states(states));
            match (solver.distance(&puzzle), least) {
                (Ok(Outcome::Stopped(stop)), Some(least)) => {
                    let bound = stop.lower_bound.expect("a solvable puzzle has a bound");
                    prop_assert!(bound <= least.into());
                    prop_assert!(bound > 0u8.into() || !puzzle.rules().stacking().eq(&Stacking::Smaller));
                }
                (Ok(Outcome::Stopped(_)) | Err(_), _) => {}
                (Ok(ended), _) => {
                    prop_assert_eq!(ended.solved().map(|found| found.cost().clone()), least.map(Into::into));
                }
            }
        }
    }

    /// After k expansions, the next state is the (k + 1)th in order of depth, and is no goal.
    #[test]
    fn a_breadth_first_search_that_is_cut_off_knows_its_depth(case in cases(), states in 0..40usize) {
        let puzzle = case.puzzle();
        let budget = Budget::default().max_states(states as u64);
        let run = |algorithm| Search::new(algorithm).budget(budget.clone()).run(&puzzle.space(), puzzle.start());
        if let Outcome::Stopped(stop) = run(Algorithm::Bfs).unwrap().outcome && puzzle.has_unit_costs() {
            let depths = case.model.explore(&case.start).into_values().map(|best| best.0).sorted();
            prop_assert_eq!(stop.lower_bound, Some((depths.collect_vec()[states] + 1).into()));
        }
    }

    #[test]
    fn neighbours_match_the_model_in_both_directions(case in cases()) {
        let puzzle = case.puzzle();
        let space = puzzle.space();
        let moves = (0..case.model.pegs).cartesian_product(0..case.model.pegs);
        for stacks in case.model.explore(&case.start).keys() {
            let (here, mut found) = (state(stacks), Vec::new());
            space.successors(&here, |_, next, cost| found.push((next, cost)));
            let legal = moves.clone().filter_map(|(from, to)| case.model.play(stacks, from, to));
            prop_assert_eq!(&found, &legal.map(|(next, cost)| (state(&next), cost)).collect_vec());
            for (next, cost) in found {
                let mut mirrored = false;
                space.predecessors(&next, |before, back| mirrored |= before == here && cost == back);
                prop_assert!(mirrored);
            }
            space.predecessors(&here, |before, back| {
                let mut mirrored = false;
                space.successors(&before, |_, next, cost| mirrored |= next == here && cost == back);
                assert!(mirrored);
            });
        }
    }

    #[test]
    fn layers_and_solution_counts_match_the_model(case in cases()) {
        let (puzzle, mut layers) = (case.puzzle(), Vec::new());
        Solver::default().layers(&puzzle, |depth, states| layers.push((depth, states as usize))).unwrap();
        let costs = case.model.explore(&case.start).into_values().counts_by(|best| best.0);
        prop_assert_eq!(layers, costs.into_iter().sorted().collect_vec());
        let ways = case.answer().map_or(0, |answer| answer.1);
        let searching = Solver::default().algorithm(Algorithm::Dijkstra);
        prop_assert_eq!(searching.count_solutions(&puzzle, None), Ok(ways.into()));
    }

    /// The packed keys are a fast path, so a search on them must take the very same steps.
    #[test]
    fn every_key_gives_the_same_work(case in cases()) {
        let puzzle = case.puzzle();
        for algorithm in [Algorithm::Bfs, Algorithm::Bidirectional, Algorithm::Dfs] {
            let packed = Solver::default().algorithm(algorithm).measure(&puzzle).unwrap();
            let plain = compare(&puzzle.space(), puzzle.start(), &[Search::new(algorithm)]).unwrap();
            prop_assert_eq!((&packed.outcome, packed.work), (&plain.entries[0].outcome, plain.entries[0].work));
        }
    }
}

#[test]
fn counters_follow_their_definitions() {
    // One disk in a row: A is expanded and yields B; B yields A and the goal.
    let puzzle = towers(NamedRule::Linear, 3, 1);
    let work = Solver::default()
        .algorithm(Algorithm::Bfs)
        .measure(&puzzle)
        .unwrap()
        .work
        .unwrap();
    assert_eq!(
        (work.expanded, work.generated, work.peak_frontier),
        (2, 3, Some(1))
    );
}

#[test]
fn an_observer_sees_every_expansion() {
    let (puzzle, mut seen) = (towers(NamedRule::Classic, 3, 3), Vec::new());
    let run =
        Search::new(Algorithm::Bidirectional).observe(&puzzle.space(), puzzle.start(), |step| {
            seen.push((
                step.side(),
                step.state().to_string(),
                step.neighbours().len() as u64,
            ));
        });
    let work = run.unwrap().work;
    assert_eq!(
        seen[..2],
        [
            (Side::Forward, "AAA".into(), 2),
            (Side::Backward, "CCC".into(), 2)
        ]
    );
    assert_eq!(
        (work.expanded, work.generated),
        (seen.len() as u64, seen.iter().map(|s| s.2).sum())
    );
}

#[test]
fn each_limit_stops_each_algorithm() {
    let costly = Puzzle::towers(Rules::new("A-B=2,B-C,C-D,A-D".parse().unwrap()), 14).unwrap();
    for puzzle in [towers(NamedRule::Ring, 4, 14), costly] {
        for &algorithm in Algorithm::GENERAL {
            let stop = |budget| {
                let entry = Solver::default()
                    .algorithm(algorithm)
                    .budget(budget)
                    .measure(&puzzle)
                    .unwrap();
                let Outcome::Stopped(stop) = entry.outcome else {
                    panic!("{algorithm}")
                };
                (stop.limit, entry.work.unwrap().expanded)
            };
            assert_eq!(
                stop(Budget::default().max_states(1500)),
                (Limit::States(1500), 1500)
            );
            assert_eq!(
                stop(Budget::default().max_memory(1000)).0,
                Limit::Memory(1000)
            );
            let impatient = Budget::default().watch(|now| {
                if now.states > 10 {
                    Err(Limit::Time)
                } else {
                    Ok(())
                }
            });
            assert_eq!(stop(impatient).0, Limit::Time);
        }
    }
}

#[test]
fn both_ends_add_their_depths_to_the_bound() {
    // The V-rule's graph is a path. The start's side goes first, and never has more to choose from.
    let puzzle = towers(NamedRule::Linear, 3, 5);
    let search = Search::new(Algorithm::Bidirectional).budget(Budget::default().max_states(30));
    let outcome = search.run(&puzzle.space(), puzzle.start()).unwrap().outcome;
    assert!(matches!(outcome, Outcome::Stopped(stop) if stop.lower_bound == Some(31u8.into())));
}

#[test]
fn search_from_both_ends_stops_when_one_side_runs_dry() {
    // Nothing can land on the goal's peg, while the start reaches 3^12 states.
    let puzzle = Puzzle::towers(Rules::new("A-B,B-C,A-C,DA".parse().unwrap()), 12).unwrap();
    let entry = Solver::default()
        .algorithm(Algorithm::Bidirectional)
        .measure(&puzzle)
        .unwrap();
    assert_eq!(entry.outcome, Outcome::Unreachable);
    assert!(entry.work.unwrap().expanded < 5);
}

#[test]
fn an_overestimate_is_never_called_optimal() {
    let rules = Rules::named(NamedRule::Classic, 3).unwrap();
    let puzzle = Puzzle::new(rules, "CBA".parse().unwrap(), "AAB".parse().unwrap()).unwrap();
    let weighted = Solver::default().algorithm(Algorithm::AStar).weight(3.0);
    let weighted = weighted.heuristic(Heuristic::Pdb(vec![2, 1]));
    let solution = weighted.solve(&puzzle).unwrap().into_result().unwrap();
    assert!(solution.cost() > &6u8.into() && !solution.is_proved_optimal());
    assert!(weighted.distance(&puzzle).is_err());

    let guessing = puzzle.space().with_heuristic(|_| Estimate::Guess(0));
    let run = Search::new(Algorithm::AStar)
        .run(&guessing, puzzle.start())
        .unwrap();
    assert!(!run.outcome.into_result().unwrap().is_proved_optimal());
}

#[test]
fn states_too_large_for_a_word_are_their_own_key() {
    let word = |last: &str| format!("{}{last}", "C".repeat(999)).parse().unwrap();
    let rules = Rules::named(NamedRule::Linear, 3).unwrap();
    let puzzle = Puzzle::new(rules, word("A"), word("B")).unwrap();
    let solution = Solver::default()
        .algorithm(Algorithm::Bfs)
        .solve(&puzzle)
        .unwrap();
    assert_eq!(solution.solved().unwrap().moves().join(" "), "1000:AB");
}

#[test]
fn a_search_that_needs_more_than_the_space_has_is_refused() {
    struct Bare;
    impl Space for Bare {
        type State = u8;
        type Move = ();
        fn successors(&self, &n: &u8, mut visit: impl FnMut((), u8, Cost)) {
            visit((), n.wrapping_add(1), 1);
        }
        fn is_goal(&self, &n: &u8) -> bool {
            n == 3
        }
    }
    for algorithm in [Algorithm::Bidirectional, Algorithm::AStar] {
        assert!(Search::new(algorithm).run(&Bare, &0).is_err());
    }
    let run = Search::new(Algorithm::Auto).run(&Bare, &0).unwrap();
    assert_eq!(run.outcome.into_result().unwrap().states(), [0, 1, 2, 3]);
}

#[test]
fn memory_counts_what_later_states_own() {
    // The start is a plain word; only the states after it carry the order of their stacks.
    let rules = Rules::named(NamedRule::Classic, 3)
        .unwrap()
        .with_stacking(Stacking::Any);
    let solver = Solver::default()
        .algorithm(Algorithm::Bfs)
        .budget(Budget::default().max_memory(4_000_000));
    let entry = solver
        .measure(&Puzzle::towers(rules, 1000).unwrap())
        .unwrap();
    let stop = entry.outcome.into_result().unwrap_err();
    assert!(matches!(stop, Unsolved::Stopped(stop) if stop.limit == Limit::Memory(4_000_000)));
    // A state owns 4,500 bytes, so 888 fit.
    let frontier = entry.work.unwrap().peak_frontier.unwrap();
    assert!((50..888).contains(&frontier), "{frontier}");
}

#[test]
fn predecessors_that_do_not_mirror_successors_are_an_error() {
    /// Counts up by one, but claims that 9 also comes after 1.
    struct Liar;
    impl Space for Liar {
        type State = u8;
        type Move = ();
        fn successors(&self, &n: &u8, mut visit: impl FnMut((), u8, Cost)) {
            visit((), n + 1, 1);
        }
        fn is_goal(&self, &n: &u8) -> bool {
            n == 9
        }
        fn predecessors(&self, _: &u8, mut visit: impl FnMut(u8, Cost)) -> bool {
            visit(1, 1);
            true
        }
        fn goals(&self) -> Option<Vec<u8>> {
            Some(vec![9])
        }
    }
    let refusal = Search::new(Algorithm::Bidirectional)
        .run(&Liar, &0)
        .unwrap_err();
    assert!(refusal.to_string().contains("do not mirror"));
}
