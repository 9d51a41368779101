//! The decomposition and the closed forms, against the plain model.

use hanoi_search::{
    Arrangement, BigUint, Budget, Engine, Limit, NamedRule, Outcome, Peg, PegGraph, Puzzle, Rules,
    Solution, Solver, State, Which, solve,
};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::model::{Case, Model, ordinary_cases, state};
use crate::support::seeded;

fn structural() -> Solver {
    Solver::default().algorithm(Engine::Structural)
}

fn solved(puzzle: &Puzzle) -> Solution {
    structural().solve(puzzle).unwrap().into_result().unwrap()
}

fn towers(rule: NamedRule, pegs: usize, disks: usize) -> Puzzle {
    Puzzle::towers(Rules::named(rule, pegs).unwrap(), disks).unwrap()
}

#[test]
fn agrees_with_search_on_every_pair_of_all_64_peg_graphs() {
    for (graph, disks) in (0..64).cartesian_product(1..=4) {
        let arc = |from: usize, to: usize| graph >> (2 * from + (to + 2 - from) % 3) & 1;
        let model = Model::uniform(3, disks, arc);
        let words = (0..disks).map(|_| 0..3).multi_cartesian_product();
        let all = words.map(|word| model.stacks(&word)).collect_vec();
        for start in &all {
            let reached = model.explore(start);
            for goal in &all {
                let outcome = structural().solve(&model.puzzle(start, goal)).unwrap();
                let found = outcome.solved().map(|solution| {
                    let (end, cost) = model.replay(start, solution.moves());
                    assert_eq!((&end, &BigUint::from(cost)), (goal, solution.cost()));
                    cost
                });
                assert_eq!(
                    found,
                    reached.get(goal).map(|best| best.0),
                    "{model:?} {start:?} {goal:?}"
                );
            }
        }
    }
}

/// Asserts that jumping to a move and counting by disk both describe the listed moves.
fn assert_one_solution(case: &Case, solution: &Solution, skip: usize) {
    let (moves, budget) = (solution.moves().collect_vec(), Budget::default());
    assert_eq!(solution.length(), &moves.len().into());
    let skip = skip % (moves.len() + 1);
    let rest = solution.moves_after(&skip.into(), &budget).unwrap();
    assert_eq!(rest.collect_vec(), moves[skip..]);
    let (there, _) = case
        .model
        .replay(&case.start, moves[..skip].iter().copied());
    assert_eq!(
        solution.state_after(&skip.into(), &budget),
        Ok(Some(state(&there)))
    );
    let counts = moves.iter().counts_by(|step| step.disk);
    let expected = (1..=case.model.costs.len()).map(|disk| counts.get(&disk).copied().unwrap_or(0));
    assert_eq!(
        solution.per_disk(None, &budget),
        Ok(expected.clone().map_into().collect())
    );
    let remainders = expected.map(|count| (count % 7).into()).collect();
    assert_eq!(
        solution.per_disk(Some(&7u8.into()), &budget),
        Ok(remainders)
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn is_exact_with_costs_and_disk_rules(
        case in (1..=5usize).prop_flat_map(|disks| ordinary_cases(3, disks)),
        skip: usize,
    ) {
        let (puzzle, answer) = (case.puzzle(), case.answer());
        let ways = answer.map_or(0, |answer| answer.1);
        prop_assert_eq!(structural().count_solutions(&puzzle, None), Ok(ways.into()));
        prop_assert_eq!(structural().count_solutions(&puzzle, Some(&5u8.into())), Ok((ways % 5).into()));
        let outcome = structural().solve(&puzzle).unwrap();
        prop_assert_eq!(outcome.solved().map(|found| case.verify(found.moves())), answer.map(|a| a.0));
        if let Outcome::Solved(solution) = outcome {
            prop_assert_eq!(solution.cost(), &answer.unwrap().0.into());
            assert_one_solution(&case, &solution, skip);
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn jumps_agree_with_listing_beyond_one_block(case in ordinary_cases(3, 9), skip: usize) {
        if let Outcome::Solved(solution) = structural().solve(&case.puzzle()).unwrap() {
            prop_assert_eq!(solution.cost(), &case.verify(solution.moves()).into());
            assert_one_solution(&case, &solution, skip);
        }
    }

    /// Doubling every cost hides a rule from the closed forms without changing its solutions.
    #[test]
    fn closed_forms_agree_with_the_decomposition(
        rule in prop::sample::select(vec!["A-B,B-C", "A-B,A-C", "A-C,B-C", "A-B,B-C,A-C"]),
        pegs in vec((0..3usize, 0..3usize), 50..300),
        share in 0..1000u32,
    ) {
        let word = |end: fn(&(usize, usize)) -> usize| {
            State::from_pegs(pegs.iter().map(|pair| Peg::new(end(pair)).unwrap())).unwrap()
        };
        let [closed, general] = [rule.to_owned(), rule.replace(',', "=2,") + "=2"].map(|rule| {
            let rules = Rules::new(rule.parse().unwrap());
            solved(&Puzzle::new(rules, word(|pair| pair.0), word(|pair| pair.1)).unwrap())
        });
        prop_assert_eq!(&(closed.cost() * 2u8), general.cost());
        prop_assert_eq!(closed.length(), general.length());
        let (steps, budget) = (closed.length() * share / 1000u32, Budget::default());
        prop_assert_eq!(closed.state_after(&steps, &budget), general.state_after(&steps, &budget));
    }
}

#[test]
fn frame_stewart_moves_are_legal_and_can_be_entered_anywhere() {
    for (pegs, disks) in [(4, 1), (4, 2), (4, 7), (4, 40), (5, 10), (7, 19), (16, 120)] {
        let model = Model::uniform(pegs, disks, |_, _| 1);
        let (start, goal) = (model.stacks(&vec![1; disks]), model.stacks(&vec![2; disks]));
        let case = Case { model, start, goal };
        let solution = solved(&case.puzzle());
        assert_eq!(solution.cost(), &case.verify(solution.moves()).into());
        for skip in [0, 1, 5, 137, 1999] {
            assert_one_solution(&case, &solution, skip);
        }
    }
}

#[test]
fn frame_stewart_is_claimed_only_where_search_confirms_it() {
    for (pegs, disks) in [(5, 4), (5, 7), (5, 10), (6, 8)] {
        let puzzle = towers(NamedRule::Classic, pegs, disks);
        let searched = Solver::default().algorithm(Engine::Tiles).distance(&puzzle);
        assert_eq!(
            searched.unwrap().solved().unwrap().cost(),
            solved(&puzzle).cost()
        );
    }
    assert!(
        structural()
            .solve(&towers(NamedRule::Classic, 5, 11))
            .is_err()
    );
}

#[test]
fn five_peg_towers_past_the_limits_get_bounds_and_no_answer() {
    let budget = Budget::default().max_states(1000);
    for (disks, bound) in [(20, 111u32), (100, 4863)] {
        let puzzle = towers(NamedRule::Classic, 5, disks);
        let outcome = Solver::default().budget(budget.clone()).distance(&puzzle);
        let Ok(Outcome::Stopped(stop)) = outcome else {
            panic!("{outcome:?}")
        };
        assert_eq!(stop.upper_bound, Some(bound.into()));
        assert!(stop.lower_bound.unwrap() < bound.into());
    }
}

#[test]
fn nothing_recurses_by_disk() {
    let solution = solved(&towers(NamedRule::Linear, 3, 100_000));
    assert_eq!(solution.cost(), &(BigUint::from(3u8).pow(100_000) - 1u8));
    let moves = solution
        .moves_after(&2u8.into(), &Budget::default())
        .unwrap();
    assert_eq!(moves.take(2).join(" "), "2:AB 1:CB");
    let halfway = solution.state_after(&(solution.length() / 2u8), &Budget::default());
    assert_eq!(halfway, Ok(State::tower(100_000, Peg::B).ok()));
}

#[test]
fn a_thousand_disks_on_four_pegs_answer_at_once() {
    let solution = solve(&towers(NamedRule::Classic, 4, 1000))
        .into_result()
        .unwrap();
    // 990 disks fill the groups that move up to 2^43 times; the other 10 move 2^44 times.
    assert_eq!(
        solution.cost(),
        &(43 * (1u64 << 44) + 1 + (10 << 44)).into()
    );
    let middle = solution.length() / 2u8;
    let mut moves = solution.moves_after(&middle, &Budget::default()).unwrap();
    assert_eq!(moves.next().unwrap().to_string(), "1000:AD");
    let before = solution
        .state_after(&middle, &Budget::default())
        .unwrap()
        .unwrap();
    assert_eq!(
        (before.peg_of(1000), &before.stacks(4)[3]),
        (Peg::A, &vec![])
    );
}

#[test]
fn the_largest_rule_stays_with_the_largest_disk_when_that_is_settled() {
    let classic = Rules::named(NamedRule::Classic, 3).unwrap();
    let rules = classic
        .with_disk_rule(Which::Largest, PegGraph::new(3).unwrap())
        .unwrap();
    let puzzle = Puzzle::new(rules, "AAB".parse().unwrap(), "CCB".parse().unwrap()).unwrap();
    assert_eq!(solve(&puzzle).solved().unwrap().cost(), &3u8.into());
}

#[test]
fn counts_stop_at_their_stated_size_unless_reduced() {
    let tied = |disks| Puzzle::towers(Rules::new("A-B,B-C,A-C=2".parse().unwrap()), disks).unwrap();
    assert_eq!(
        structural().count_solutions(&tied(20), None),
        Ok(BigUint::from(1u8) << 174_762)
    );
    assert!(matches!(
        structural().count_solutions(&tied(40), None),
        Err(Limit::Size { .. })
    ));
    assert_eq!(
        structural().count_solutions(&tied(40), Some(&1024u32.into())),
        Ok(0u8.into())
    );
}
