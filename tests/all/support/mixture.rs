//! Random mixtures of all the parts of a rule, and their answers by the plain model.

use std::collections::BTreeSet;

use hanoi_search::{Engine, Goal, Outcome, Peg, Puzzle, Solver, Stacking};
use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::model::{Case, Formula, Model, Stacks, cases, ordinary_cases, state};

pub const MOST_DISKS: usize = 6;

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
    ("7 - top", |m| 7 - m.top.number),
    ("1 + (top - disk) * (top - disk)", |m| {
        1 + m.top.number.abs_diff(m.disk.number).pow(2)
    }),
];

#[derive(Clone, Debug)]
pub enum Wanted {
    Stacks(Stacks),
    Pegs(Vec<Option<usize>>),
}

#[derive(Clone, Debug)]
pub struct Mixture {
    pub model: Model,
    pub start: Stacks,
    pub goals: Vec<Wanted>,
}

impl Mixture {
    pub fn puzzle(&self) -> Puzzle {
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

    pub fn is_goal(&self, stacks: &Stacks) -> bool {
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
    pub fn answer(&self, from: &Stacks) -> Option<(u64, u128)> {
        let reached = self.model.explore(from).into_iter();
        let ends = reached
            .filter(|(end, _)| self.is_goal(end))
            .map(|end| end.1)
            .min_set_by_key(|end| end.0);
        Some((ends.first()?.0, ends.iter().map(|end| end.1).sum()))
    }

    /// Every legal state, built disk by disk in any order.
    pub fn all_states(&self) -> BTreeSet<Stacks> {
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

pub fn mixtures() -> impl Strategy<Value = Mixture> {
    mixed(cases(), 12)
}

/// Adds the other parts of a rule. Disks turn over only where pegs times disks is at most `flipping`.
pub fn mixed(
    cases: impl Strategy<Value = Case>,
    flipping: usize,
) -> impl Strategy<Value = Mixture> {
    let parts = (
        weighted(0.4, vec(0..3usize, MOST_DISKS)),
        weighted(0.5, vec(0..2usize, MOST_DISKS)),
        prop::bool::weighted(0.25),
        weighted(0.5, select(CONDITIONS)),
        weighted(0.4, select(COSTS)),
    );
    (cases, parts).prop_flat_map(
        move |(mut case, (steps, colours, flips, condition, cost))| {
            let (model, disks) = (&mut case.model, case.start.concat().len());
            model.sizes =
                steps.map(|steps| (1..=disks).map(|disk| steps[..disk].iter().sum()).collect());
            model.colours = colours.map(|colours| colours[..disks].to_vec());
            (model.flips, model.condition, model.cost) =
                (flips && model.pegs * disks <= flipping, condition, cost);
            with_goals(case)
        },
    )
}

/// Puzzles that the decomposition or the tiles must take.
pub fn fast_mixtures() -> impl Strategy<Value = (Mixture, Engine)> {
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
        let route = if is_tiled {
            Engine::Tiles
        } else {
            Engine::Structural
        };
        (with_goals(case), Just(route))
    })
}

pub fn assert_solves(mixture: &Mixture, solver: &Solver, least: Option<u64>) {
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
