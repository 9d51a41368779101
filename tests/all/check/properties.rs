//! Grading against the model, and the reader against the writers and against noise.

use hanoi_search::check::{Attempt, Verdict};
use hanoi_search::format::{Grader, Listing};
use hanoi_search::{BigUint, Budget, Error, Outcome, Peg, Solver, solve};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{FORMATS, classic, grade};
use crate::support::model::{cases, sizes, state};
use crate::support::seeded;

const PIECES: &str = "[ [ ] ] ( ) , , : -> - | # ... \n \n \n 0 1 2 3 99999999999999999999 A B z AB \
                      moves = move disk from to peg step =1= --A-- é \u{feff} /* \\ { } \" \
                      <think> </think> <answer> ? left";

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_listing_reads_back_as_optimal(case in cases()) {
        let puzzle = case.puzzle();
        let Outcome::Solved(solution) = solve(&puzzle) else { return Ok(()) };
        for format in FORMATS {
            let mut text = Vec::new();
            Listing::new(format).write(&solution, &mut text, &Budget::default())?;
            for grader in [Grader::default(), Grader::default().demand(format)] {
                let report = grader.grade(&puzzle, text.as_slice(), &Solver::default())?;
                prop_assert_eq!(report.grade().verdict(), Verdict::Optimal, "{:?}", format);
                prop_assert_eq!(&BigUint::from(report.grade().moves()), solution.length());
                prop_assert_eq!(report.notes(), &[] as &[String]);
            }
        }
    }

    /// The attempt walks at random, now and then against the rules, and may then go to the goal.
    #[test]
    fn grades_agree_with_the_model(
        case in cases(),
        walk in vec((any::<Index>(), prop::bool::weighted(0.1)), 0..5),
        finishes: bool,
    ) {
        let (model, puzzle, solver) = (&case.model, case.puzzle(), Solver::default());
        let rest = |stacks: &_| model.solve(stacks, &case.goal).map(|(cost, _)| cost);
        let least = rest(&case.start);
        let mut attempt = Attempt::new(&puzzle, &solver)?;
        let (mut stacks, mut cost, mut wasted, mut illegal) = (case.start.clone(), 0, None, None);
        for step in 1.. {
            let pairs = (0..model.pegs.pow(2)).map(|i| (i / model.pegs, i % model.pegs));
            let mut options = pairs.map(|(from, to)| (from, to, model.play(&stacks, from, to)));
            let choice = if let Some((index, is_wild)) = walk.get(step - 1) {
                let options: Vec<_> = options.filter(|option| *is_wild || option.2.is_some()).collect();
                (!options.is_empty()).then(|| index.get(&options).clone())
            } else {
                let left = rest(&stacks).filter(|_| finishes);
                let gains = |(next, paid): &(_, u64)| rest(next).map(|rest| rest + paid) == left;
                left.and_then(|_| options.rfind(|option| option.2.as_ref().is_some_and(gains)))
            };
            let Some((from, to, played)) = choice else { break };
            attempt.play_top(Peg::new(from).unwrap(), Peg::new(to).unwrap());
            let Some((next, paid)) = played else {
                illegal = Some(step as u64);
                break;
            };
            (stacks, cost) = (next, cost + paid);
            if wasted.is_none() && rest(&stacks).map(|rest| rest + cost) != least {
                wasted = Some(step as u64);
            }
        }
        let verdict = match illegal {
            Some(_) => Verdict::Illegal,
            None if sizes(&stacks) != sizes(&case.goal) => Verdict::Unfinished,
            None if Some(cost) == least => Verdict::Optimal,
            None => Verdict::Longer,
        };
        let grade = attempt.grade()?;
        prop_assert_eq!(grade.verdict(), verdict);
        prop_assert_eq!(grade.first_illegal().map(hanoi_search::check::Illegal::step), illegal);
        prop_assert_eq!(grade.first_wasted(), wasted);
        prop_assert_eq!((grade.cost(), grade.state()), (&cost.into(), &state(&stacks)));
        prop_assert_eq!(grade.optimal_cost().solved().cloned(), least.map(BigUint::from));
        prop_assert_eq!(grade.remaining_cost().solved().cloned(), rest(&stacks).map(BigUint::from));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_gets_a_grade_or_is_unreadable(
        words in vec((select(PIECES.split(' ').collect::<Vec<_>>()), select(vec!["", " "])), 0..30),
        bytes in vec(any::<u8>(), 0..40),
    ) {
        let words: String = words.into_iter().flat_map(<[&str; 2]>::from).collect();
        for text in [words.into_bytes(), bytes] {
            let graded = grade(&classic(2), text);
            prop_assert!(matches!(graded, Ok(_) | Err(Error::Input(_))));
        }
    }
}
