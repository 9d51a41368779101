//! Random mixtures of all the parts of a rule, against the plain model.

use hanoi_search::check::{Attempt, Verdict};
use hanoi_search::generate::Generator;
use hanoi_search::graph::StateGraph;
use hanoi_search::search::{Algorithm, Heuristic, Search};
use hanoi_search::{Budget, Engine, Peg, Solver, Space};
use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::mixture::{Mixture, Wanted, assert_solves, fast_mixtures, mixtures};
use crate::support::model::{stacks, state};
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_algorithm_and_heuristic_is_right(mixture in mixtures(), states in 0..30u64) {
        let (puzzle, answer) = (mixture.puzzle(), mixture.answer(&mixture.start));
        let least = answer.map(|answer| answer.0);
        let found = Solver::default().distance(&puzzle).unwrap();
        prop_assert_eq!(found.solved().map(|found| found.cost().clone()), least.map(Into::into));
        prop_assert_eq!(Solver::default().count_solutions(&puzzle, None), Ok(answer.map_or(0, |a| a.1).into()));
        let searches = Algorithm::ALL.iter().map(|&own| Solver::from(Search::new(own).depth_limit(4).beam_width(3)));
        let own = [Engine::Structural, Engine::Tiles, Engine::FrameStewart].map(|own| Solver::default().algorithm(own));
        for (solver, states) in iproduct!(searches.chain(own), [states, 3000]) {
            let solver = solver.budget(Budget::default().max_states(states));
            assert_solves(&mixture, &solver, least);
        }
    }

    #[test]
    fn the_whole_graph_is_the_models(mixture in mixtures()) {
        let (puzzle, budget, all) = (mixture.puzzle(), Budget::default(), mixture.all_states());
        let space = puzzle.space();
        let graph = StateGraph::whole(&space, &budget).unwrap();
        prop_assert_eq!(graph.states().len(), all.len());
        let (mut forward, mut backward) = (Vec::new(), Vec::new());
        for stacks in &all {
            let (here, mut found) = (state(stacks), Vec::new());
            space.successors(&here, |_, next, cost| found.push((next, cost)));
            let pegs = 0..mixture.model.pegs;
            let legal = iproduct!(pegs.clone(), pegs).filter_map(|(from, to)| mixture.model.play(stacks, from, to));
            prop_assert_eq!(&found, &legal.map(|(next, cost)| (state(&next), cost)).collect_vec());
            forward.extend(found.into_iter().map(|(next, cost)| (here.clone(), next, cost)));
            space.predecessors(&here, |before, cost| backward.push((before, here.clone(), cost)));
            prop_assert_eq!(space.is_goal(&here), mixture.is_goal(stacks));
        }
        prop_assert_eq!(forward.iter().counts(), backward.iter().counts());
        let goals = all.iter().filter(|stacks| mixture.is_goal(stacks)).map(state);
        prop_assert_eq!(space.goals().unwrap().into_iter().counts(), goals.counts());

        for name in ["misplaced", "pegs", "pdb", "exact"] {
            if let Ok(guided) = name.parse::<Heuristic>().unwrap().space(&puzzle, &budget) {
                let audit = graph.audit(|state| guided.heuristic(state).unwrap());
                prop_assert!(audit.overestimate.is_none() && audit.inconsistency.is_none(), "{}", name);
            }
        }
        if all.len() <= 100 {
            let sum: u64 = all.iter().flat_map(|from| mixture.model.explore(from).into_values()).map(|best| best.0).sum();
            prop_assert_eq!(graph.statistics(&budget).unwrap().distance_sum, sum.into());
        }
        let mut layers = Vec::new();
        Solver::default().layers(&puzzle, |depth, states| layers.push((depth, states as usize))).unwrap();
        let costs = mixture.model.explore(&mixture.start).into_values().counts_by(|best| best.0);
        prop_assert_eq!(layers, costs.into_iter().sorted().collect_vec());
    }

    #[test]
    fn any_moves_get_the_models_verdict(mixture in mixtures(), picks in vec(0..60usize, 0..6)) {
        let (puzzle, solver, pegs) = (mixture.puzzle(), Solver::default(), mixture.model.pegs);
        let mut attempt = Attempt::new(&puzzle, &solver).unwrap();
        let (mut stacks, mut cost, mut is_legal) = (mixture.start.clone(), 0, true);
        for pick in picks {
            // Most picks take a legal move, so that attempts get somewhere.
            let all = iproduct!(0..pegs, 0..pegs).collect_vec();
            let legal = all.iter().filter(|&&(from, to)| mixture.model.play(&stacks, from, to).is_some()).collect_vec();
            let &(from, to) = if pick < 50 && !legal.is_empty() { legal[pick % legal.len()] } else { &all[(pick * 7) % all.len()] };
            attempt.play_top(Peg::new(from).unwrap(), Peg::new(to).unwrap());
            let Some((next, step)) = mixture.model.play(&stacks, from, to) else {
                is_legal = false;
                break;
            };
            (stacks, cost) = (next, cost + step);
        }
        let (grade, least) = (attempt.grade().unwrap(), mixture.answer(&mixture.start).map(|answer| answer.0));
        let verdict = match (is_legal, mixture.is_goal(&stacks)) {
            (false, _) => Verdict::Illegal,
            (_, false) => Verdict::Unfinished,
            _ if least == Some(cost) => Verdict::Optimal,
            _ => Verdict::Longer,
        };
        prop_assert_eq!((grade.verdict(), grade.cost(), grade.state()), (verdict, &cost.into(), &state(&stacks)));
        let remaining = mixture.answer(&stacks).map(|answer| answer.0.into());
        prop_assert_eq!(grade.remaining_cost().solved(), remaining.as_ref());
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_fast_routes_take_what_they_can((mixture, route) in fast_mixtures()) {
        let least = mixture.answer(&mixture.start).map(|answer| answer.0);
        let asked = Solver::default().algorithm(route);
        prop_assert_eq!(asked.route(&mixture.puzzle()), Ok(route));
        let distance = asked.distance(&mixture.puzzle()).unwrap();
        prop_assert_eq!(distance.solved().map(|found| found.cost().clone()), least.map(Into::into));
        for solver in [asked.clone(), asked.budget(Budget::default().max_states(300)), Solver::default()] {
            assert_solves(&mixture, &solver, least);
        }
    }

    #[test]
    fn a_generated_puzzle_has_its_cost(mixture in mixtures()) {
        let generator = Generator::new(mixture.model.rules(), mixture.model.costs.len());
        let generator = generator.start(state(&mixture.start)).at_least(3u8).at_most(6u8);
        if let Ok((puzzle, cost)) = generator.draw(0) {
            let goal = stacks(puzzle.goal(), puzzle.pegs());
            let drawn = Mixture { goals: vec![Wanted::Stacks(goal)], ..mixture };
            let least = drawn.answer(&drawn.start).unwrap().0;
            prop_assert!((3..=6).contains(&least) && cost == least.into());
        }
    }
}
