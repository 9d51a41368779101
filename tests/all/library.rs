//! What only a program that calls the library can see.

use hanoi_search::check::{Attempt, Verdict};
use hanoi_search::format::{InputFormat, read_puzzle};
use hanoi_search::generate::Generator;
use hanoi_search::graph::{Inconsistency, Overestimate, StateGraph};
use hanoi_search::search::{Algorithm, Search};
use hanoi_search::*;

type Tested = Result<(), Box<dyn std::error::Error>>;

fn classic() -> Rules {
    Rules::named(NamedRule::Classic, 3).unwrap()
}

/// The numbers 0 to 3 in a row.
struct Row;

impl Space for Row {
    type State = u8;
    type Move = ();

    fn successors(&self, &n: &u8, mut visit: impl FnMut((), u8, Cost)) {
        (n + 1..4).take(1).for_each(|next| visit((), next, 1));
    }

    fn is_goal(&self, &n: &u8) -> bool {
        n == 3
    }
}

#[test]
fn puzzles_and_solvers_can_be_shared_between_threads() {
    fn is_shared<T: Clone + Send + Sync>(value: &T) -> T {
        std::thread::scope(|scope| scope.spawn(|| value.clone()).join().unwrap())
    }
    let puzzle = is_shared(&Puzzle::towers(classic(), 3).unwrap());
    let solution = is_shared(&Solver::default()).solve(&puzzle).unwrap();
    assert_eq!(
        is_shared(&solution.into_result().unwrap()).moves().count(),
        7
    );
}

#[test]
fn an_error_has_a_kind_a_cause_and_a_fix() -> Tested {
    let bad = read_puzzle(b"{\n\"disks\": x}", InputFormat::Json).unwrap_err();
    assert!(bad.cause().contains("JSON") && bad.fix().contains("object") && bad.line() == Some(2));

    let same = Generator::new(classic(), 3)
        .start("AAA".parse()?)
        .goals(vec!["AAA".parse()?]);
    let error = same.draw(0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.cause().starts_with("there is no such puzzle") && error.fix().is_some());

    let solver = Solver::default().budget(Budget::default().max_states(3));
    let error = solver
        .layers(&Puzzle::towers(classic(), 3)?, |_, _| {})
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_eq!(
        error.to_string(),
        "stopped at the limit of 3 states; raise --max-states"
    );
    Ok(())
}

#[test]
fn a_watcher_stops_a_solver_with_the_bounds_that_are_known() -> Tested {
    let watched = Budget::default().watch(|progress| {
        if progress.states > 0 {
            Err(Limit::Interrupted)
        } else {
            Ok(())
        }
    });
    let solver = Solver::from(Search::new(Algorithm::AStar).budget(watched));
    let Outcome::Stopped(stop) = solver.distance(&Puzzle::towers(classic(), 3)?)? else {
        panic!("the watcher stops it");
    };
    assert_eq!(
        (stop.limit, stop.upper_bound),
        (Limit::Interrupted, Some(7u8.into()))
    );
    assert!(stop.lower_bound <= Some(7u8.into()));
    Ok(())
}

#[test]
fn parts_that_do_not_fit_are_refused() -> Tested {
    assert_eq!(PegGraph::new(17), Err(PuzzleError::PegCount(17)));
    assert_eq!(
        Puzzle::with_goals(classic(), "AA".parse()?, []),
        Err(PuzzleError::NoGoal)
    );
    let mixed = Puzzle::new(
        classic().with_stacking(Stacking::Magnetic),
        "2 1-||".parse()?,
        "CC".parse()?,
    );
    assert_eq!(mixed, Err(PuzzleError::MixedFaces(Peg::A)));
    let number = classic().with_expression(RulePart::AllowIf, "disk".parse()?);
    assert!(
        matches!(number, Err(PuzzleError::Expression { part: RulePart::AllowIf, span, .. }) if span == (0..4))
    );
    Ok(())
}

#[test]
fn a_move_turns_a_magnetic_disk_over() -> Tested {
    let puzzle = Puzzle::towers(classic().with_stacking(Stacking::Magnetic), 2)?;
    let mut state = puzzle.start().clone();
    state.apply(Move::new(1, Peg::A, Peg::B), &puzzle);
    assert_eq!(state.to_string(), "2|1-|");
    Ok(())
}

#[test]
fn an_illegal_attempt_keeps_the_figures_before_its_mistake() -> Tested {
    let (puzzle, solver) = (Puzzle::towers(classic(), 2)?, Solver::default());
    let mut attempt = Attempt::new(&puzzle, &solver)?;
    attempt.play(Move::new(1, Peg::A, Peg::C));
    attempt.play_top(Peg::A, Peg::C);
    let grade = attempt.grade()?;
    assert_eq!(
        (grade.verdict(), grade.moves(), grade.state()),
        (Verdict::Illegal, 2, &"CA".parse()?)
    );
    assert_eq!(
        (grade.remaining_cost().solved(), grade.first_wasted()),
        (Some(&3u8.into()), Some(1))
    );
    let illegal = grade.first_illegal().unwrap();
    assert_eq!(
        illegal.reason(|peg| peg.to_string()),
        "disk 2 cannot go above the smaller disk 1"
    );
    Ok(())
}

#[test]
fn a_one_way_graph_has_distances_statistics_and_an_audit() -> Tested {
    let graph = StateGraph::explore(&Row, [0], &Budget::default())?;
    assert_eq!(graph.distances(&2), [None, None, Some(0), Some(1)]);
    assert_eq!(graph.to_petgraph().edge_count(), 3);
    let all = graph.statistics(&Budget::default())?;
    assert_eq!(
        (all.components, all.diameter, all.radius),
        (4, None, Some(3))
    );
    assert_eq!((all.reachable_pairs, all.farthest), (10, Some((0, 3, 3))));
    let audit = graph.audit(|&n| Estimate::Guess(if n == 2 { 9 } else { 0 }));
    assert!(matches!(
        audit.overestimate,
        Some(Overestimate {
            state: 2,
            estimate: 9,
            cost: 1,
            ..
        })
    ));
    assert!(matches!(
        audit.inconsistency,
        Some(Inconsistency {
            from: (2, 9),
            to: (3, 0),
            cost: 1,
            ..
        })
    ));
    Ok(())
}
