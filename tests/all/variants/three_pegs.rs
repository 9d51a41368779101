//! The decomposition for any three-peg rule, against the plain model and published terms.

use hanoi_search::search::Heuristic;
use hanoi_search::{BigUint, Budget, Engine, Estimate, Outcome, Solver, Space, Stacking};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::mixture::{MOST_DISKS, Mixture, mixed};
use crate::support::model::{Model, ordinary_cases, state};
use crate::support::{Shell, hanoi, seeded};

const MAGNETIC: &str = "--rules classic --stacking magnetic";
const RAINBOW: &str = "--rules classic --disk-colour disk%3 --allow-if top==0||colour!=top_colour";
const PAIRS: &str = "--rules classic --disk-size (disk+1)/2";

fn three_peg_mixtures() -> impl Strategy<Value = Mixture> {
    let cases = (2..=MOST_DISKS).prop_flat_map(|disks| ordinary_cases(3, disks));
    let parts = (cases, any::<[bool; 2]>(), weighted(0.25, vec(0..3usize, 3)));
    let cases = parts.prop_map(|(mut case, [is_classic, is_magnetic], slack)| {
        // Random peg graphs leave most rich puzzles without a solution.
        if is_classic {
            case.model = Model::uniform(3, case.model.costs.len(), |_, _| 1);
        }
        if is_magnetic && case.model.costs.len() < MOST_DISKS {
            case.model.stacking = Stacking::Magnetic;
        }
        let needed = |peg: usize| case.start[peg].len().max(case.goal[peg].len());
        case.model.capacity =
            slack.map(|slack| (0..3).map(|peg| needed(peg) + slack[peg]).collect());
        case
    });
    mixed(cases, 12)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_answer_is_the_models(mixture in three_peg_mixtures(), modulus in 1..5u8) {
        let (puzzle, budget) = (mixture.puzzle(), Budget::default());
        let solver = Solver::default().algorithm(Engine::Structural);
        let answer = mixture.answer(&mixture.start);
        let distance = solver.distance(&puzzle).unwrap();
        prop_assume!(!matches!(distance, Outcome::Stopped(_)), "it gave up");
        prop_assert_eq!(distance.clone().solved().map(|own| own.cost().clone()), answer.map(|own| own.0.into()));
        let count = BigUint::from(answer.map_or(0, |own| own.1));
        prop_assert_eq!(solver.count_solutions(&puzzle, Some(&modulus.into())), Ok(&count % modulus));
        prop_assert_eq!(solver.count_solutions(&puzzle, None), Ok(count));

        let Outcome::Solved(solution) = solver.solve(&puzzle).unwrap() else {
            prop_assert!(answer.is_none());
            return Ok(());
        };
        let moves = solution.moves().collect_vec();
        let (end, cost) = mixture.model.replay(&mixture.start, moves.iter().copied());
        prop_assert!(mixture.is_goal(&end) && Some(cost) == answer.map(|own| own.0));
        prop_assert_eq!(solution.length(), &moves.len().into());
        for done in (0..=moves.len()).step_by(1 + moves.len() / 12) {
            let rest = solution.moves_after(&done.into(), &budget).unwrap().collect_vec();
            prop_assert_eq!(&rest, &moves[done..]);
            let reached = mixture.model.replay(&mixture.start, moves[..done].iter().copied()).0;
            prop_assert_eq!(solution.state_after(&done.into(), &budget), Ok(Some(state(&reached))));
        }
        let counts = (1..=puzzle.disks()).map(|disk| moves.iter().filter(|step| step.disk == disk).count().into());
        prop_assert_eq!(solution.per_disk(None, &budget), Ok(counts.collect_vec()));
    }
}

fn distance(options: &str) -> String {
    let found = hanoi(&format!("distance --json {options}")).exits(0).json();
    assert_eq!(found["algorithm"], "structural", "{options}");
    found["cost"].as_str().unwrap().into()
}

#[test]
fn published_terms_and_closed_forms() {
    let posts = format!("{MAGNETIC} --allow-if (to!=A||face_up)&&(to!=C||!face_up)");
    // OEIS A183118, A183114 and A055622.
    assert_eq!(distance(&format!("{MAGNETIC} -n 20")), "1056607454");
    assert_eq!(distance(&format!("{posts} -n 29")), "24956500987925");
    assert_eq!(distance(&format!("{RAINBOW} -n 29")), "23550975203");
    // k pairs take 2^(k+1) - 2 moves.
    let pairs = (BigUint::from(1u8) << 151u8) - 2u8;
    assert_eq!(distance(&format!("{PAIRS} -n 300")), pairs.to_string());
    // A size with m disks and j larger sizes moves m * 2^j times.
    let sizes = "--rules classic --disk-size (disk-1)*11/n -n 330";
    assert_eq!(distance(sizes), (30 * 2047).to_string());
    assert_eq!(
        distance("--rules classic --disk-size 1 -n 30 --algorithm structural"),
        "30"
    );
}

#[test]
fn the_rainbow_rule_has_a_recurrence_of_order_ten() {
    let found = hanoi(&format!("sequence {RAINBOW} -n 30 --json"))
        .exits(0)
        .json();
    // Nine earlier terms and a constant make order 10.
    assert_eq!(
        found["conjecture"]["recurrence"],
        "a(n) = 2*a(n-2) + 9*a(n-3) + 4*a(n-4) - 4*a(n-5) - 18*a(n-6) - 16*a(n-7) \
         - 12*a(n-8) - 8*a(n-9) - 32 for n >= 10"
    );
}

#[test]
fn a_long_solution_is_entered_and_graded_anywhere() {
    for rule in [MAGNETIC, RAINBOW, PAIRS] {
        let (puzzle, skip) = (format!("{rule} -n 90"), "1000000000000");
        let there = hanoi(&format!("state {puzzle} --after {skip}")).text();
        let shell = Shell::new();
        let with_start = |command: &str, input: &str| {
            let words = format!("{command} {rule} --to C");
            let mut args = words.split(' ').collect_vec();
            args.extend(["--from", there.trim()]);
            shell.call(&args, input)
        };
        let whole: BigUint = distance(&puzzle).parse().unwrap();
        let rest: BigUint = with_start("distance", "").text().trim().parse().unwrap();
        assert_eq!(rest + 10u64.pow(12), whole, "{rule}");

        let moves = hanoi(&format!("solve {puzzle} --skip {skip} --take 50")).text();
        let grade = with_start("check --json --moves -", &moves).json();
        let left = whole - 10u64.pow(12) - 50u8;
        assert_eq!(
            [&grade["verdict"], &grade["remaining_cost"]],
            [&json!("unfinished"), &json!(left.to_string())]
        );
    }
}

#[test]
fn a_puzzle_is_generated_at_any_distance() {
    for (rule, cost) in [
        (MAGNETIC, "100"),
        (MAGNETIC, "100000000000"),
        (RAINBOW, "5000"),
        (PAIRS, "123456789"),
    ] {
        let line = hanoi(&format!("generate {rule} -n 120 --distance {cost} ")).text();
        let found: Value = Shell::new().feed("distance --batch -", line).json();
        assert_eq!(found["cost"], cost, "{rule}");
    }
}

#[test]
fn the_exact_heuristic_is_the_cost_from_each_state() {
    let mut model = Model::uniform(3, 7, |_, _| 1);
    model.stacking = Stacking::Magnetic;
    let [start, goal] = [0, 2].map(|peg| model.stacks(&[peg; 7]));
    let puzzle = model.puzzle(&start, &goal);
    let space = "exact"
        .parse::<Heuristic>()
        .unwrap()
        .space(&puzzle, &Budget::default())
        .unwrap();
    for stacks in model.explore(&start).into_keys().step_by(401) {
        let least = model.solve(&stacks, &goal).unwrap().0;
        assert_eq!(
            space.heuristic(&state(&stacks)),
            Some(Estimate::AtLeast(least))
        );
    }
}

#[test]
fn a_rule_with_too_many_forms_goes_to_search() {
    let pancakes = "distance --rules classic --flip-disks -n 8";
    hanoi(&format!("{pancakes} --algorithm structural"))
        .exits(3)
        .says(&["forms of one tower"]);
    // n pancakes take 2^(n+1) - 2 moves.
    assert_eq!(hanoi(pancakes).text(), "510\n");
}
