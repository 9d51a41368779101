//! Lower bounds on the cost that remains in a Hanoi puzzle.
//!
//! Each is the exact cost in an easier puzzle, so each is admissible and consistent under one-way
//! rules and costs.

use std::fmt;

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::patterns::Patterns;
use crate::outcome::{Budget, Limit, Outcome, Unsupported};
use crate::puzzle::{Arrangement, Key, MAX_PEGS, Peg, PegGraph, Puzzle, PuzzleSpace};
use crate::space::Estimate;
use crate::structural;

/// A built-in heuristic for Hanoi puzzles. It is shown as on the command line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// Always 0.
    None,
    /// The number of disks that are not on their goal peg.
    Misplaced,
    /// The sum of each disk's distance to its goal peg in the peg graph.
    #[default]
    Pegs,
    /// Additive pattern databases for groups of these sizes, largest disks first. With no sizes,
    /// the groups are chosen to be quick to build.
    Pdb(Vec<usize>),
    /// The true remaining cost.
    Exact,
}

/// Why a heuristic could not be prepared.
#[derive(Debug)]
pub(crate) enum Unguided {
    Unsupported(Unsupported),
    Limit(Limit),
}

impl From<Limit> for Unguided {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl Heuristic {
    /// Builds this heuristic's tables, and gives it to the space.
    pub(crate) fn guide<'a, K: Key>(
        &self,
        space: PuzzleSpace<'a, K>,
        budget: &Budget,
    ) -> Result<PuzzleSpace<'a, K>, Unguided> {
        fn by<'a, K: Key>(
            space: PuzzleSpace<'a, K>,
            bound: impl Fn(&K) -> u64 + Send + Sync + 'a,
        ) -> PuzzleSpace<'a, K> {
            space.with_heuristic(move |state| Estimate::AtLeast(bound(state)))
        }
        let puzzle = space.puzzle();
        Ok(match self {
            Self::None => by(space, |_| 0),
            Self::Misplaced => by(space, |state| misplaced(puzzle, state)),
            Self::Pegs => {
                let distances = PegDistances::new(puzzle);
                by(space, move |state| distances.sum(state))
            }
            Self::Pdb(sizes) => {
                let patterns = Patterns::new(puzzle, sizes, budget)?;
                by(space, move |state| patterns.sum(state))
            }
            Self::Exact if puzzle.pegs() == 3 && puzzle.is_ordinary() => {
                by(space, |state| decomposed(puzzle, state))
            }
            Self::Exact => {
                let mut costs = FxHashMap::default();
                super::costs_to_goal(&space, budget, |state, cost| {
                    let least = costs.entry(state.clone()).or_insert(cost);
                    *least = cost.min(*least);
                })?;
                by(space, move |state| {
                    *costs.get(state).unwrap_or(&Estimate::INFINITE)
                })
            }
        })
    }

    /// What the `pegs` heuristic proves about the whole puzzle.
    pub(crate) fn bound_for(puzzle: &Puzzle) -> u64 {
        PegDistances::new(puzzle).sum(puzzle.start())
    }
}

fn misplaced(puzzle: &Puzzle, state: &impl Arrangement) -> u64 {
    let astray = |&disk: &usize| state.peg_of(disk) != puzzle.goal().peg_of(disk);
    (1..=puzzle.disks()).filter(astray).count() as u64
}

fn decomposed(puzzle: &Puzzle, state: &impl Key) -> u64 {
    let rest = puzzle.between(state.unpack(), puzzle.goal().clone());
    match structural::solve(&rest, &Budget::default()) {
        Outcome::Solved(planned) => {
            let cost = planned.cost.to_u64().unwrap_or(u64::MAX);
            cost.min(Estimate::INFINITE - 1)
        }
        _ => Estimate::INFINITE,
    }
}

/// For each disk, the cost from each peg to its goal peg if it were alone.
struct PegDistances {
    tables: Vec<[u64; MAX_PEGS]>,
    table_of: Vec<u16>,
}

impl PegDistances {
    fn new(puzzle: &Puzzle) -> Self {
        let (mut tables, mut known) = (Vec::new(), FxHashMap::default());
        let table_of = (1..=puzzle.disks()).map(|disk| {
            let (graph, goal) = (puzzle.graph(disk), puzzle.goal().peg_of(disk));
            let key = (std::ptr::from_ref::<PegGraph>(graph), goal);
            *known.entry(key).or_insert_with(|| {
                let distance = |peg| graph.distance(Peg::at(peg), goal);
                tables.push(std::array::from_fn(|peg| {
                    distance(peg).unwrap_or(Estimate::INFINITE)
                }));
                tables.len() as u16 - 1
            })
        });
        let table_of = table_of.collect();
        Self { tables, table_of }
    }

    fn sum(&self, state: &impl Arrangement) -> u64 {
        let costs = (1..)
            .zip(&self.table_of)
            .map(|(disk, &table)| self.tables[usize::from(table)][state.peg_of(disk).index()]);
        sum_to_infinity(costs)
    }
}

pub(super) fn sum_to_infinity(costs: impl Iterator<Item = u64>) -> u64 {
    costs.fold(0, |sum, cost| (sum + cost).min(Estimate::INFINITE))
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Misplaced => f.write_str("misplaced"),
            Self::Pegs => f.write_str("pegs"),
            Self::Exact => f.write_str("exact"),
            Self::Pdb(sizes) if sizes.is_empty() => f.write_str("pdb"),
            Self::Pdb(sizes) => {
                let sizes: Vec<_> = sizes.iter().map(usize::to_string).collect();
                write!(f, "pdb:{}", sizes.join("+"))
            }
        }
    }
}
