//! Each released public item, used as a program would use it.

use std::time::Duration;

use hanoi_search::check::{Attempt, Grade, Illegal, Verdict};
use hanoi_search::format::{
    Format, GradeError, Grader, InputFormat, Listing, ReadError, Report, WriteError, read_puzzle,
};
use hanoi_search::generate::{GenerateError, Generator, exam_suite};
use hanoi_search::graph::{
    Audit, GraphFormat, Inconsistency, Overestimate, Picture, StateGraph, Statistics,
};
use hanoi_search::search::{
    self, Algorithm, Comparison, Entry, Expansion, Heuristic, Path, Run, Search, Side, Unguided,
    Work,
};
use hanoi_search::teach::{Explanation, Trace, TraceFormat};
use hanoi_search::*;

type Tested = Result<(), Box<dyn std::error::Error>>;

fn big(number: u32) -> BigUint {
    number.into()
}

fn classic(disks: usize) -> Puzzle {
    Puzzle::towers(Rules::named(NamedRule::Classic, 3).unwrap(), disks).unwrap()
}

fn written(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes);
    String::from_utf8(bytes).unwrap()
}

#[test]
fn pegs_and_rules() -> Tested {
    let (a, b, c) = (Peg::A, Peg::B, Peg::C);
    assert_eq!(
        (MAX_PEGS, MAX_DISKS, PegGraph::MAX_COST),
        (16usize, 1_000_000usize, 1_000_000_000u64)
    );
    assert_eq!(
        (
            Peg::new(3),
            Peg::all(4).next_back(),
            Peg::D.index(),
            Peg::D.letter()
        ),
        (Some(Peg::D), Some(Peg::D), 3, 'D')
    );
    let Move { disk, from, to, .. } = Move::new(2, a, b).reversed();
    assert_eq!((disk, from, to), (2usize, b, a));
    let named = [
        NamedRule::Linear,
        NamedRule::Classic,
        NamedRule::Cyclic,
        NamedRule::Ring,
        NamedRule::Star,
    ];
    assert!(named.iter().all(|rule| NamedRule::ALL.contains(rule)));
    assert!(
        NamedRule::Linear
            .names()
            .starts_with(&["linear", "v", "adjacent"])
    );

    let graph = PegGraph::new(3)?.with_arc(a, b, 4)?;
    assert_eq!(
        (graph.pegs(), graph.cost(a, b), graph.allows(b, a)),
        (3, Some(4), false)
    );
    assert_eq!(
        (graph.arcs().collect(), graph.arc_list()),
        (vec![(a, b, 4)], "AB=4".to_owned())
    );
    assert_eq!(
        "A-B,B-C".parse::<PegGraph>()?,
        PegGraph::named(NamedRule::Linear, 3)?
    );
    let groups = [Which::Odd, Which::Even, Which::Largest, Which::Range(1, 4)];
    assert_eq!(
        groups.map(|which| which.to_string()),
        ["odd", "even", "largest", "1..4"]
    );
    let stackings = [
        Stacking::Smaller,
        Stacking::Within(2),
        Stacking::Any,
        Stacking::Magnetic,
    ];
    assert_eq!(
        ["smaller", "within:2", "any", "magnetic"].map(|name| name.parse::<Stacking>().unwrap()),
        stackings
    );
    let rules = Rules::new(graph.clone()).with_disk_rule(Which::Odd, graph.clone())?;
    let rules = rules
        .with_stacking(Stacking::Any)
        .with_capacity(vec![3, 2, 1])?;
    assert_eq!(
        (rules.pegs(), rules.graph(), rules.stacking()),
        (3, &graph, Stacking::Any)
    );
    assert_eq!(
        (rules.disk_rules().len(), rules.disk_rules().next()),
        (1, Some((Which::Odd, &graph)))
    );
    assert_eq!(rules.capacity(), Some(&[3, 2, 1][..]));

    let mut state = State::from_pegs([b, a, a])?;
    assert_eq!(state, State::from_stacks(&[vec![3, 2], vec![1]])?);
    Arrangement::apply(&mut state, Move::new(1, b, a), Stacking::Smaller);
    assert_eq!(
        (&state, state.disks(), state.peg_of(1)),
        (&State::tower(3, a)?, 3, a)
    );
    let turned = state.clone().with_face_down(a, true);
    assert!(
        turned.is_face_down(a)
            && turned.notation(3) == "3- 2- 1-||"
            && turned.stacks(3)[0] == [3, 2, 1]
    );
    let puzzle = Puzzle::new(rules.clone(), state.clone(), "BBA".parse()?)?;
    assert_eq!(
        (puzzle.rules(), puzzle.start(), puzzle.goal().peg_of(1)),
        (&rules, &state, b)
    );
    assert_eq!(
        (puzzle.pegs(), puzzle.disks(), puzzle.graph(1)),
        (3, 3, &graph)
    );
    assert!(!puzzle.is_solved() && !puzzle.has_unit_costs());

    let puzzle = classic(1);
    let mut board = Board::new(&puzzle);
    let cost: Cost = board.play(board.top_move(a, c)?)?;
    assert!(cost == 1u64 && board.is_solved() && board.state() == *puzzle.goal());
    Ok(())
}

#[test]
fn errors_can_be_matched() {
    use {IllegalMove as I, PuzzleError as P};
    let number = |error| match error {
        P::PegCount(n) | P::DiskRepeated(n) | P::DiskMissing(n) => n,
        P::NoSuchPeg { peg, pegs: n, .. }
        | P::OverCapacity {
            peg, capacity: n, ..
        } => peg.index() + n,
        P::PegsDiffer {
            given: a, pegs: b, ..
        }
        | P::SizesDiffer {
            start: a, goal: b, ..
        } => a + b,
        P::Stacked {
            disk, below, peg, ..
        } => disk + below + peg.index(),
        P::Loop(peg) => peg.index(),
        P::TooManyDisks | P::Cost | P::TooManyDiskRules | P::DiskZero | P::Faces => 0,
        _ => unreachable!(),
    };
    assert_eq!(PegGraph::new(17).map_err(number), Err(17));
    let number = |error| match error {
        I::NoSuchPeg(peg)
        | I::SamePeg(peg)
        | I::EmptyPeg(peg)
        | I::Full(peg)
        | I::Repelled(peg) => peg.index(),
        I::NoSuchDisk(disk) | I::NoArc(Move { disk, .. }) => disk,
        I::Elsewhere {
            attempt, actual, ..
        } => attempt.disk + actual.index(),
        I::Covered {
            disk, top: other, ..
        }
        | I::TooLarge {
            disk, below: other, ..
        } => disk + other,
        _ => unreachable!(),
    };
    let covered = Board::new(&classic(2)).play(Move::new(2, Peg::A, Peg::B));
    assert_eq!(covered.map_err(number), Err(3));
    let error: ReadError = read_puzzle(b"{\n\"disks\": x}", InputFormat::Json).unwrap_err();
    assert!(
        error.cause().contains("JSON") && error.fix().contains("object") && error.line() == Some(2)
    );
    assert!(matches!(
        WriteError::from(Limit::Time),
        WriteError::Limit(_) | WriteError::Io(_)
    ));
    assert!(matches!(
        Unguided::from(Limit::Time),
        Unguided::Limit(_) | Unguided::Unsupported(_)
    ));
    assert!(matches!(
        GradeError::from(error),
        GradeError::Unreadable(_)
            | GradeError::Io(_)
            | GradeError::Unsupported(_)
            | GradeError::Limit(_)
    ));
}

#[test]
fn solving_within_a_budget() -> Tested {
    let (puzzle, budget) = (
        classic(3),
        Budget::default().max_memory(1 << 30).max_threads(1),
    );
    assert_eq!(budget.threads(), 1);
    let solver = Solver::default()
        .algorithm(Algorithm::AStar)
        .heuristic(Heuristic::Pegs);
    let solver = solver.weight(1.0).budget(budget.clone());
    let solution: Solution = solver.solve(&puzzle)?.into_result()?;
    assert_eq!(
        (solution.puzzle(), solution.cost(), solution.length()),
        (&puzzle, &big(7), &big(7))
    );
    assert!(solution.is_proved_optimal() && solution.algorithm() == solver.route(&puzzle)?);
    let rest: Moves<'_> = solution.moves_after(&big(5), &budget)?;
    assert!(rest.eq(solution.moves().skip(5)));
    assert_eq!(
        solution.state_after(&big(4), &budget)?,
        Some("BBC".parse()?)
    );
    assert_eq!(
        solution.per_disk(Some(&big(3)), &budget)?,
        [1, 2, 1].map(big)
    );
    let distance: Distance = solver.distance(&puzzle)?.into_result()?;
    assert_eq!(
        (distance.cost(), distance.length(), distance.algorithm()),
        (&big(7), &big(7), Algorithm::AStar)
    );
    assert_eq!(solver.count_solutions(&puzzle, None)?, big(1));
    let mut states = 0;
    solver.layers(&puzzle, |_depth: u64, count: u64| states += count)?;
    assert_eq!(
        (states, solver.measure(&puzzle)?.proved_optimal),
        (27, true)
    );
    assert_eq!(
        solve(&puzzle).map(|found| found.moves().count()).solved(),
        Some(&7)
    );

    let watched = budget.max_states(9).watch(
        |&Progress {
             states,
             memory,
             depth,
             steps,
             ..
         }| {
            let _: (u64, Option<u64>, Option<(u64, u64)>) = (memory, depth, steps);
            if states > 0 {
                Err(Limit::Interrupted)
            } else {
                Ok(())
            }
        },
    );
    let stop: Stop = match solver.budget(watched).distance(&puzzle)? {
        Outcome::Stopped(stop) => stop,
        Outcome::Solved(_) | Outcome::Unreachable => panic!("the watcher stops it"),
    };
    assert!(stop.lower_bound <= Some(big(7)) && stop.upper_bound == Some(big(7)));
    match stop.limit {
        Limit::States(most) | Limit::Memory(most) => panic!("{most}"),
        Limit::Size { most, what, .. } => panic!("{most} {what}"),
        other => assert_eq!(other, Limit::Interrupted),
    }
    assert!(matches!(
        Outcome::<()>::Unreachable.into_result(),
        Err(Unsolved::Unreachable | Unsolved::Stopped(_))
    ));
    Ok(())
}

/// The numbers 0 to 3 in a row, with the methods that `rule_parts.rs` leaves out.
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
    fn predecessors(&self, &n: &u8, mut visit: impl FnMut(u8, Cost)) -> bool {
        (0..n).rev().take(1).for_each(|before| visit(before, 1));
        true
    }
    fn goals(&self) -> Option<Vec<u8>> {
        Some(vec![3])
    }
    fn heuristic(&self, &n: &u8) -> Option<Estimate> {
        Some(Estimate::AtLeast(u64::from(3 - n)))
    }
    fn has_unit_costs(&self) -> bool {
        true
    }
    fn label(&self, n: &u8) -> Option<String> {
        Some(format!("n{n}"))
    }
    fn position(&self, &n: &u8) -> Option<[f64; 2]> {
        Some([n.into(), 0.0])
    }
    fn heap_bytes(&self, _: &u8) -> usize {
        0
    }
}

#[test]
fn searching_any_space() -> Tested {
    use Algorithm as A;
    for algorithm in [
        A::Bfs,
        A::Bidirectional,
        A::Dijkstra,
        A::AStar,
        A::IdaStar,
        A::Iddfs,
        A::Dfs,
        A::Greedy,
        A::Fringe,
    ] {
        assert!(A::GENERAL.contains(&algorithm) && algorithm.name().parse() == Ok(algorithm));
        let search = Search::new(algorithm).weight(1.0).budget(Budget::default());
        let Run { outcome, work, .. } = search.run(&Row, &0)?;
        let (
            path,
            Work {
                expanded,
                generated,
                peak_frontier,
                ..
            },
        ): (Path<u8, ()>, _) = (outcome.into_result()?, work);
        assert_eq!(
            (path.states(), path.moves().len(), path.cost()),
            (&[0, 1, 2, 3][..], 3, 3u64)
        );
        assert!(expanded >= 3u64 && generated >= 3u64 && peak_frontier.is_some());
        assert_eq!(
            path.is_proved_optimal(),
            ![A::Dfs, A::Greedy].contains(&search.algorithm())
        );
    }
    assert!(
        [A::Auto, A::Structural, A::Tiles]
            .iter()
            .all(|a| A::ALL.contains(a) && !a.is_informed())
    );
    let _: Unsupported = Search::new(A::Tiles).run(&Row, &0).unwrap_err();
    Search::new(A::Bfs).observe(&Row, &2, |seen: &Expansion<'_, u8>| {
        let (Side::Forward | Side::Backward) = seen.side();
        assert_eq!(
            (
                seen.state(),
                seen.neighbours().len(),
                seen.neighbours().next()
            ),
            (&2, 1, Some((&3, 1)))
        );
    })?;
    let Comparison { mut entries, .. } = search::compare(&Row, &0, &[Search::new(A::Bfs)])?;
    entries[0].time = Some(Duration::ZERO);
    let Entry {
        algorithm,
        outcome,
        proved_optimal,
        work,
        ..
    } = entries.remove(0);
    assert!(
        algorithm == A::Bfs
            && outcome == Outcome::Solved(big(3))
            && proved_optimal
            && work.is_some()
    );
    search::layers(&Row, &0, &Budget::default(), |_, count| {
        assert_eq!(count, 1);
    })?;

    let puzzle = classic(2);
    for heuristic in [
        Heuristic::None,
        Heuristic::Misplaced,
        Heuristic::Pdb(vec![1, 1]),
        Heuristic::Exact,
    ] {
        assert_eq!(heuristic.to_string().parse(), Ok(heuristic.clone()));
        let space: PuzzleSpace<'_> = heuristic.space(&puzzle, &Budget::default())?;
        assert!(space.heuristic(space.start()).unwrap().cost() <= 3);
    }
    let space = puzzle
        .space()
        .with_heuristic(|_: &State| Estimate::Guess(u64::MAX));
    assert_eq!(
        space.heuristic(space.start()).map(Estimate::cost),
        Some(Estimate::INFINITE)
    );
    Ok(())
}

#[test]
fn graphs_and_traces() -> Tested {
    let budget = Budget::default();
    let graph = StateGraph::explore(&Row, [0], &budget)?;
    assert_eq!(
        (graph.states().len(), graph.distances(&2)),
        (4, vec![None, None, Some(0), Some(1)])
    );
    let _: petgraph::graph::DiGraph<u8, Cost> = graph.to_petgraph();
    let all: Statistics<u8> = graph.statistics(&budget)?;
    assert_eq!(
        (
            all.states,
            all.arcs,
            all.components,
            all.diameter,
            all.radius
        ),
        (4usize, 3usize, 4usize, None, Some(3u64))
    );
    assert_eq!(
        (all.reachable_pairs, all.tied_pairs, &all.distance_sum),
        (10u64, 0u64, &big(10))
    );
    assert_eq!(
        (
            all.histogram[0],
            all.farthest,
            all.mean_distance().to_string()
        ),
        ((0, 4), Some((0, 3, 3)), "1".into())
    );
    let Audit {
        overestimate,
        inconsistency,
        ..
    } = graph.audit(|&n| Estimate::Guess(if n == 2 { 9 } else { 0 }));
    assert!(matches!(
        overestimate,
        Some(Overestimate {
            state: 2,
            estimate: 9,
            cost: 1,
            ..
        })
    ));
    assert!(matches!(
        inconsistency,
        Some(Inconsistency {
            from: (2, 9),
            to: (3, 0),
            cost: 1,
            ..
        })
    ));
    let picture: Picture = graph.picture("A row", &[0, 1]);
    for format in [GraphFormat::Dot, GraphFormat::GraphMl, GraphFormat::Svg] {
        assert!(written(|out| picture.write(format, out).unwrap()).contains("A row"));
    }
    let puzzle = classic(2);
    assert!(StateGraph::whole(&puzzle.space(), &budget)?.states().len() < StateGraph::MAX_STATES);

    let trace = Trace::record(&Row, &0, &[Search::new(Algorithm::Bfs)])?.titled("A row");
    for format in [TraceFormat::Html, TraceFormat::Text, TraceFormat::Jsonl] {
        assert!(written(|out| trace.write(format, out).unwrap()).contains("n3"));
    }
    assert_eq!(
        Trace::of_puzzle(&puzzle, [Solver::default()])?
            .comparison()
            .entries
            .len(),
        1
    );
    assert_eq!(Explanation::new(&puzzle)?.cost(), Some(&big(3)));
    Ok(())
}

#[test]
fn listing_grading_and_generating() -> Tested {
    use Format as F;
    let (puzzle, solver, budget) = (classic(2), Solver::default(), Budget::default());
    let solution = solve(&puzzle).into_result()?;
    let list = |listing: Listing| written(|out| listing.write(&solution, out, &budget).unwrap());
    for format in [
        F::Text,
        F::Exam,
        F::Short,
        F::Homework,
        F::States,
        F::Towers,
        F::Csv,
        F::Jsonl,
        F::Triples,
    ] {
        let text = list(Listing::new(format).pegs_from_zero(true));
        for grader in [
            Grader::default().prefer(format),
            Grader::default().demand(format),
        ] {
            let report: Report =
                grader
                    .pegs_from_zero(true)
                    .grade(&puzzle, text.as_bytes(), &solver)?;
            assert_eq!(report.grade().verdict(), Verdict::Optimal);
        }
    }
    assert_eq!(
        list(Listing::template("{FROM}{TO}")?.skip(big(1)).take(1)),
        "AC\n"
    );
    let report =
        Grader::default().grade(&puzzle, &b"Move disk 2 from peg 1 to peg 3"[..], &solver)?;
    assert_eq!(
        (report.lines(), report.illegal_line(), report.first_peg()),
        (Some(1..=1), Some(1), Some(1))
    );
    let _: &[String] = report.notes();

    let mut attempt = Attempt::new(&puzzle, &solver)?;
    attempt.play(Move::new(1, Peg::A, Peg::C));
    attempt.play_top(Peg::A, Peg::C);
    let grade: Grade = attempt.grade()?;
    assert_eq!(
        (grade.verdict(), grade.moves(), grade.cost(), grade.state()),
        (Verdict::Illegal, 2u64, &big(1), &"CA".parse()?)
    );
    assert_eq!(
        (
            grade.optimal_cost().solved(),
            grade.remaining_cost().solved(),
            grade.first_wasted()
        ),
        (Some(&big(3)), Some(&big(3)), Some(1))
    );
    let illegal: &Illegal = grade.first_illegal().unwrap();
    assert!(illegal.step() == 2 && illegal.reason().contains("smaller") && !illegal.is_classic());
    assert_eq!(
        [Verdict::Longer, Verdict::Valid, Verdict::Unfinished].map(|v| v.to_string()),
        ["longer", "valid", "unfinished"]
    );

    let generator = Generator::new(puzzle.rules().clone(), 3)
        .seed(1)
        .budget(budget.clone());
    let (_, cost) = generator
        .clone()
        .at_least(5u8)
        .at_most(5u8)
        .detour()
        .draw(0)?;
    assert_eq!((cost, exam_suite(0)?.len()), (big(5), 20));
    let error = generator
        .start("AAA".parse()?)
        .goal("AAA".parse()?)
        .draw(0)
        .unwrap_err();
    assert!(matches!(
        error,
        GenerateError::Impossible(_) | GenerateError::Limit(_) | GenerateError::Puzzle(_)
    ));
    assert_eq!(
        read_puzzle(b"2 2 1 0 0 0 0 0 2 1 0", InputFormat::Exam)?.goal(),
        puzzle.goal()
    );
    assert_eq!(
        read_puzzle(b"rules = 'classic'\ndisks = 2", InputFormat::Toml)?,
        puzzle
    );
    Ok(())
}
