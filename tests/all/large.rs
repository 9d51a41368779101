//! The routes that `auto` takes past the smallest puzzles, against the plain model.

use std::collections::BTreeMap;

use hanoi_search::{Engine, Outcome, Solver, Stacking};
use proptest::prelude::*;

use crate::support::model::{Case, ordinary_cases};
use crate::support::{hanoi, seeded};

fn check(case: &Case, algorithm: Engine) {
    let (puzzle, answer) = (case.puzzle(), case.answer());
    let solver = Solver::default().algorithm(algorithm);
    let solution = solver.solve(&puzzle).unwrap();
    assert_eq!(
        solution.solved().map(|found| case.verify(found.moves())),
        answer.map(|own| own.0)
    );
    match (solver.distance(&puzzle).unwrap(), answer) {
        (Outcome::Solved(found), Some((cost, _))) => assert_eq!(*found.cost(), cost.into()),
        (outcome, answer) => assert!(outcome == Outcome::Unreachable && answer.is_none()),
    }
    let count = solver.count_solutions(&puzzle, None).unwrap();
    assert_eq!(count, answer.map_or(0, |own| own.1).into());
    let (mut ours, mut theirs) = (BTreeMap::new(), BTreeMap::new());
    solver
        .layers(&puzzle, |cost, states| _ = ours.insert(cost, states))
        .unwrap();
    for (cost, _) in case.model.explore(&case.start).into_values() {
        *theirs.entry(cost).or_default() += 1;
    }
    assert_eq!(ours, theirs);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn costs_and_capacities(mut case in ordinary_cases(4, 6), slack in prop::option::of(0..2_usize)) {
        let needed = |peg: usize| case.start[peg].len().max(case.goal[peg].len());
        case.model.capacity = slack.map(|slack| (0..4).map(|peg| needed(peg) + slack).collect());
        check(&case, Engine::Auto);
        check(&case, Engine::Tiles);
    }

    #[test]
    fn other_stackings(mut case in ordinary_cases(3, 7), is_magnetic in any::<bool>()) {
        case.model.stacking = if is_magnetic { Stacking::Magnetic } else { Stacking::Within(2) };
        check(&case, Engine::Auto);
    }
}

#[test]
fn conditions_and_faces_agree_with_dijkstra() {
    for rule in [
        "--disk-colour disk%3 --allow-if top==0||colour!=top_colour",
        "--allow-if height!=2||disk%2==1",
        "--move-cost height+1",
        "--flip-disks",
        "--stacking magnetic --allow-if (to!=A||face_up)&&(to!=C||!face_up)",
        "--disk-size (disk+1)/2 --to B/C",
    ] {
        let ask = |command: &str, algorithm: &str| {
            hanoi(&format!(
                "{command} --rules classic -n 7 {rule} --algorithm {algorithm}"
            ))
            .out
        };
        assert_eq!(
            ask("distance --solutions", "auto"),
            ask("distance --solutions", "dijkstra"),
            "{rule}"
        );
        assert!(
            ask("distance --solutions", "auto").contains("solutions"),
            "{rule}"
        );
    }
}

/// The last term of OEIS A143807, and the first size on five pegs at which pruning drops much.
#[test]
fn published_counts_and_proofs() {
    let counted = hanoi("distance --rules classic -p 4 -n 11 --solutions --json").json();
    assert_eq!(counted["solutions"], "74056628");
    let proved = hanoi("solve --rules classic -p 5 -n 17 --json").json();
    assert_eq!(
        (&proved["cost"], &proved["proved_optimal"]),
        (&"87".into(), &true.into())
    );
}

#[test]
fn a_trace_by_auto_takes_a_search_that_has_steps() {
    let ran = hanoi("trace --rules A-B,B-C=2,C-D -n 6 --algorithm auto --format text");
    assert!(ran.text().contains("bidirectional"));
}
