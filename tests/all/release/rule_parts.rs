//! The public items for richer rules and for drawing a space, used as a program would use them.

use hanoi_search::check::{GradeError, Grader, Report};
use hanoi_search::search::{Algorithm, Search};
use hanoi_search::*;

type Tested = Result<(), Box<dyn std::error::Error>>;

fn classic(pegs: usize) -> Rules {
    Rules::named(NamedRule::Classic, pegs).unwrap()
}

#[test]
fn expressions() -> Tested {
    let mut rules = classic(3);
    for (part, text) in [
        (RulePart::DiskSize, "disk"),
        (RulePart::DiskColour, "disk % 2"),
        (RulePart::AllowIf, "top == 0 || colour != top_colour"),
        (RulePart::MoveCost, "disk"),
    ] {
        rules = rules.with_expression(part, text.parse()?)?;
        assert_eq!(
            rules.expression(part).map(Expression::to_string),
            Some(text.into())
        );
    }
    let puzzle = Puzzle::new(rules, "ABC".parse()?, "CCC".parse()?)?;
    let step = Move::new(1, Peg::A, Peg::C);
    assert_eq!(
        Board::new(&puzzle).play(step),
        Err(IllegalMove::Condition(step))
    );

    let refused = classic(3).with_expression(RulePart::AllowIf, "disk".parse()?);
    let Err(PuzzleError::Expression {
        part,
        span,
        cause,
        fix,
        ..
    }) = refused
    else {
        panic!("{refused:?}");
    };
    assert!(part == RulePart::AllowIf && span == (0..4) && !cause.is_empty() && !fix.is_empty());
    Ok(())
}

#[test]
fn goals_and_faces() -> Tested {
    let free = Goal::from_pegs([None, Some(Peg::C)])?;
    assert_eq!((free.notation(3), &free), ("_C".into(), &"_C".parse()?));
    let start: State = "AA".parse()?;
    let puzzle = Puzzle::with_goals(
        classic(3),
        start.clone(),
        [free, Goal::from("BB".parse::<State>()?)],
    )?;
    assert!(puzzle.goals().len() == 2 && puzzle.is_goal(&"BC".parse()?));
    let none = Puzzle::with_goals(classic(3), start.clone(), Vec::<Goal>::new());
    assert_eq!(none, Err(PuzzleError::NoGoal));

    let mixed = start.with_disk_face_down(1, true);
    assert!(mixed.is_disk_face_down(1) && classic(3).with_flipping().flips_disks());
    let magnetic = Puzzle::new(
        classic(3).with_stacking(Stacking::Magnetic),
        mixed,
        "CC".parse()?,
    );
    assert_eq!(magnetic, Err(PuzzleError::MixedFaces(Peg::A)));
    Ok(())
}

#[test]
fn solvers_and_graders() -> Tested {
    let puzzle = Puzzle::towers(classic(5), 4)?;
    for algorithm in [Algorithm::FrameStewart, Algorithm::AStar] {
        let solver = Solver::default()
            .algorithm(algorithm)
            .ties(hanoi_search::search::Ties::Name);
        assert_eq!(solver.solve(&puzzle)?.into_result()?.moves().count(), 7);
    }
    let graded: Result<Report, GradeError> =
        Grader::default().grade(&puzzle, &b"A->B"[..], &Solver::default());
    assert_eq!(graded?.grade().moves(), 1);
    Ok(())
}

/// Three cells in a row, half a unit apart.
struct Corridor;

impl Space for Corridor {
    type State = u8;
    type Move = ();

    fn successors(&self, &cell: &u8, mut visit: impl FnMut((), u8, Cost)) {
        visit((), 2.min(cell + 1), 5);
    }

    fn is_goal(&self, &cell: &u8) -> bool {
        cell == 2
    }

    fn cost_unit(&self) -> Cost {
        10
    }

    fn move_label(&self, (): &()) -> Option<String> {
        Some("east".into())
    }

    fn grid(&self) -> Option<Vec<String>> {
        Some(vec!["...".into()])
    }
}

#[test]
fn a_space_with_units_and_a_grid() -> Tested {
    let run = Search::new(Algorithm::Dijkstra)
        .ties(hanoi_search::search::Ties::Name)
        .run(&Corridor, &0)?;
    assert_eq!(run.outcome.into_result()?.cost(), 10);
    Ok(())
}
