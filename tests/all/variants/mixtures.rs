//! Random mixtures of all the parts of a rule, against the plain model.

use std::collections::BTreeSet;

use hanoi_search::check::{Attempt, Verdict};
use hanoi_search::generate::Generator;
use hanoi_search::graph::StateGraph;
use hanoi_search::search::{Algorithm, Heuristic, Search};
use hanoi_search::{Budget, Engine, Goal, Outcome, Peg, Puzzle, Solver, Space, Stacking};
use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::model::{Case, Formula, Model, Stacks, cases, ordinary_cases, stacks, state};
use crate::support::seeded;

/// The first three read only the disk and its pegs.
const CONDITIONS: &[Formula<bool>] = &[
    ("(disk + from + to) % 4 != 0", |m| {
        (m.disk.number + m.from + m.to) % 4 != 0
    }),
    ("colour == 0 || to != B", |m| {
        m.disk.colour == 0 || m.to != 1
    }),
    ("size > 1 || from < to", |m| {
        m.disk.size > 1 || m.from < m.to
    }),
    ("top == 0 || colour != top_colour", |m| {
        m.height == 0 || m.disk.colour != m.top.colour
    }),
    ("top == 0 || size < top_size", |m| {
        m.height == 0 || m.disk.size < m.top.size
    }),
    ("height < 2 || to == A", |m| m.height < 2 || m.to == 0),
    ("to != A || face_up", |m| m.to != 0 || m.disk.face_up),
    ("!top_face_up || top % disk == 0", |m| {
        !m.top.face_up || m.top.number % m.disk.number == 0
    }),
    ("top == 0 || 6 / (top - disk) > 2", |m| {
        m.height == 0 || (m.disk.number..m.disk.number + 3).contains(&m.top.number)
    }),
];

const COSTS: &[Formula<usize>] = &[
    ("size + 1", |m| m.disk.size + 1),
    ("1 + (from + 2 * to + disk) % 3", |m| {
        1 + (m.from + 2 * m.to + m.disk.number) % 3
    }),
    ("1", |_| 1),
    ("height + 1", |m| m.height + 1),
    ("5 - top", |m| 5 - m.top.number),
    ("1 + (top - disk) * (top - disk)", |m| {
        1 + m.top.number.abs_diff(m.disk.number).pow(2)
    }),
];

#[derive(Clone, Debug)]
enum Wanted {
    Stacks(Stacks),
    Pegs(Vec<Option<usize>>),
}

#[derive(Clone, Debug)]
struct Mixture {
    model: Model,
    start: Stacks,
    goals: Vec<Wanted>,
}

impl Mixture {
    fn puzzle(&self) -> Puzzle {
        let goal = |wanted: &Wanted| match wanted {
            Wanted::Stacks(stacks) => state(stacks).into(),
            Wanted::Pegs(pegs) => {
                Goal::from_pegs(pegs.iter().map(|peg| peg.and_then(Peg::new))).unwrap()
            }
        };
        Puzzle::with_goals(
            self.model.rules(),
            state(&self.start),
            self.goals.iter().map(goal),
        )
        .unwrap()
    }

    fn is_goal(&self, stacks: &Stacks) -> bool {
        let kind = |disk| {
            let own = self.model.disk(disk);
            (own.size, own.colour)
        };
        let seen = |stacks: &Stacks, faces_count: bool| {
            let seen = |&disk: &(usize, bool)| (kind(disk), disk.1 && faces_count);
            stacks
                .iter()
                .map(|stack| stack.iter().map(seen).collect_vec())
                .collect_vec()
        };
        self.goals.iter().any(|wanted| match wanted {
            Wanted::Stacks(goal) => {
                let faces_count = self.model.flips || goal.concat().iter().any(|disk| disk.1);
                seen(goal, faces_count) == seen(stacks, faces_count)
            }
            Wanted::Pegs(pegs) => {
                let mut unused = stacks.clone();
                let mut fixed = (1..)
                    .zip(pegs)
                    .filter_map(|(disk, peg)| Some((disk, (*peg)?)));
                fixed.all(|(disk, peg)| {
                    let found = unused[peg]
                        .iter()
                        .position(|&own| kind(own) == kind((disk, false)));
                    found.map(|place| unused[peg].remove(place)).is_some()
                })
            }
        })
    }

    /// The least cost from some stacks, and the number of ways at that cost.
    fn answer(&self, from: &Stacks) -> Option<(u64, u128)> {
        let reached = self.model.explore(from).into_iter();
        let ends = reached
            .filter(|(end, _)| self.is_goal(end))
            .map(|end| end.1)
            .min_set_by_key(|end| end.0);
        Some((ends.first()?.0, ends.iter().map(|end| end.1).sum()))
    }

    /// Every legal state, built disk by disk in any order.
    fn all_states(&self) -> BTreeSet<Stacks> {
        let (model, disks) = (&self.model, self.model.costs.len());
        let has_faces = model.flips || model.stacking == Stacking::Magnetic;
        let larger = |stacks: Stacks| {
            let choices = iproduct!(1..=disks, [false, has_faces], 0..model.pegs);
            choices.filter_map(move |(disk, down, peg)| {
                let is_new = stacks.iter().flatten().all(|own| own.0 != disk);
                (is_new && model.may_lie_on((disk, down), &stacks[peg], peg)).then(|| {
                    let mut next = stacks.clone();
                    next[peg].push((disk, down));
                    next
                })
            })
        };
        let empty = BTreeSet::from([vec![Vec::new(); model.pegs]]);
        (0..disks).fold(empty, |states, _| {
            states.into_iter().flat_map(larger).collect()
        })
    }
}

/// Gives a case's goal some free disks or other goals beside it.
fn with_goals(mut case: Case) -> impl Strategy<Value = Mixture> {
    let (pegs, disks) = (case.model.pegs, case.model.costs.len());
    // A condition may read only what the disks have.
    let model = &mut case.model;
    let text = model.condition.map_or("", |own| own.0);
    if text.contains("colour") {
        model
            .colours
            .get_or_insert((0..disks).map(|disk| disk % 2).collect());
    }
    if text.contains("face_up") && !model.flips && model.stacking != Stacking::Magnetic {
        model.condition = None;
    }
    let goal = (
        vec(0..pegs, disks),
        weighted(0.4, vec(any::<bool>(), disks)),
        any::<bool>(),
    );
    vec(goal, 1..=3).prop_map(move |goals| {
        let wanted = |(word, free, down): (Vec<usize>, Option<Vec<bool>>, bool)| {
            // Capacities were made for the case's own goal.
            let mut stacks = if case.model.capacity.is_some() {
                case.goal.clone()
            } else {
                case.model.stacks(&word)
            };
            let peg_of = |disk| {
                stacks
                    .iter()
                    .position(|stack| stack.contains(&(disk, false)))
            };
            if let Some(free) = free {
                return Wanted::Pegs(
                    (1..)
                        .zip(free)
                        .map(|(disk, free)| peg_of(disk).filter(|_| !free))
                        .collect(),
                );
            }
            for disk in &mut stacks[0] {
                disk.1 = down
                    && (case.model.stacking == Stacking::Magnetic
                        || case.model.flips && disk.0 % 2 == 1);
            }
            Wanted::Stacks(stacks)
        };
        Mixture {
            model: case.model.clone(),
            start: case.start.clone(),
            goals: goals.into_iter().map(wanted).collect(),
        }
    })
}

fn mixtures() -> impl Strategy<Value = Mixture> {
    let parts = (
        weighted(0.4, vec(0..3usize, 4)),
        weighted(0.5, vec(0..2usize, 4)),
        prop::bool::weighted(0.25),
        weighted(0.5, select(CONDITIONS)),
        weighted(0.4, select(COSTS)),
    );
    (cases(), parts).prop_flat_map(|(mut case, (steps, colours, flips, condition, cost))| {
        let (model, disks) = (&mut case.model, case.start.concat().len());
        model.sizes =
            steps.map(|steps| (1..=disks).map(|disk| steps[..disk].iter().sum()).collect());
        model.colours = colours.map(|colours| colours[..disks].to_vec());
        (model.flips, model.condition, model.cost) =
            (flips && model.pegs * disks <= 12, condition, cost);
        with_goals(case)
    })
}

/// Puzzles that the decomposition or the tiles must take.
fn fast_mixtures() -> impl Strategy<Value = (Mixture, Engine)> {
    let parts = (
        select(&CONDITIONS[..3]),
        select(&COSTS[..2]),
        any::<[bool; 2]>(),
    );
    let sizes = prop_oneof![ordinary_cases(3, 7), ordinary_cases(4, 6)];
    (sizes, parts).prop_flat_map(|(mut case, (condition, cost, [has_condition, has_cost]))| {
        let (model, is_tiled) = (&mut case.model, case.start.len() == 4);
        model.condition = has_condition.then_some(condition);
        model.cost = if is_tiled {
            Some(COSTS[2])
        } else {
            has_cost.then_some(cost)
        };
        with_goals(case).prop_map(move |mut mixture| {
            if is_tiled {
                for goal in &mut mixture.goals {
                    if let Wanted::Pegs(pegs) = goal {
                        *goal = Wanted::Stacks(
                            mixture
                                .model
                                .stacks(&pegs.iter().map(|peg| peg.unwrap_or(1)).collect_vec()),
                        );
                    }
                }
            }
            (
                mixture,
                if is_tiled {
                    Engine::Tiles
                } else {
                    Engine::Structural
                },
            )
        })
    })
}

fn assert_solves(mixture: &Mixture, solver: &Solver, least: Option<u64>) {
    let puzzle = mixture.puzzle();
    match solver.solve(&puzzle) {
        Ok(Outcome::Solved(solution)) => {
            let (end, cost) = mixture.model.replay(&mixture.start, solution.moves());
            assert!(
                mixture.is_goal(&end) && *solution.cost() == cost.into(),
                "{solver:?}"
            );
            assert!(
                !solution.is_proved_optimal() || Some(cost) == least,
                "{solver:?} found {cost}"
            );
        }
        Ok(Outcome::Unreachable) => assert_eq!(least, None, "{solver:?}"),
        Ok(Outcome::Stopped(stop)) => {
            let bounds = stop.lower_bound.zip(least);
            assert!(
                bounds.is_none_or(|(bound, least)| bound <= least.into()),
                "{solver:?}"
            );
        }
        Err(reason) => assert!(reason.to_string().contains("does not apply"), "{reason}"),
    }
}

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
