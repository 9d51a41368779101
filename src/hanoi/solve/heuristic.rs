//! Lower bounds on the cost that remains in a Hanoi puzzle.
//!
//! Each is the exact cost in an easier puzzle, so each is admissible and consistent under one-way
//! rules and costs. The easier puzzle has the puzzle's relaxed peg graphs, ignores faces, and takes
//! the nearest of the goals and of the interchangeable disks.

use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::patterns::{self, Patterns};
use super::plan::too_many_goals;
use crate::hanoi::decomposition;
use crate::hanoi::decomposition::levels::{self, Keep, Table};
use crate::hanoi::puzzle::{Arrangement, Goal, Key, MAX_PEGS, Peg, PegGraph, Puzzle, PuzzleSpace};
use crate::search::budget::Budget;
use crate::search::costs_to_goal;
use crate::search::error::Error;
use crate::search::outcome::{Limit, Outcome, Unsupported};
use crate::search::space::Estimate;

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

impl Heuristic {
    /// The puzzle's space with this heuristic, for whatever takes any [`Space`](crate::Space).
    ///
    /// ```
    /// use hanoi_search::search::{Algorithm, Heuristic, Search};
    /// use hanoi_search::{Budget, NamedRule, Puzzle, Rules};
    ///
    /// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 4)?, 5)?;
    /// let space = Heuristic::Exact.space(&puzzle, &Budget::default())?;
    /// let run = Search::new(Algorithm::AStar).run(&space, puzzle.start())?;
    /// assert_eq!(run.work.expanded, 13);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the heuristic does not apply, or building its tables reaches a limit.
    pub fn space<'a>(&self, puzzle: &'a Puzzle, budget: &Budget) -> Result<PuzzleSpace<'a>, Error> {
        self.attach(puzzle.space(), budget)
    }

    /// Refuses what is known not to apply, before any table is built.
    pub(crate) fn applies(&self, puzzle: &Puzzle) -> Result<(), Unsupported> {
        match self {
            Self::Pdb(sizes) => patterns::group_sizes(puzzle, sizes).map(drop),
            Self::Exact if !puzzle.has_few_goals() && !levels::applies(puzzle) => {
                Err(no_exact(puzzle))
            }
            _ => Ok(()),
        }
    }

    /// Builds this heuristic's tables, and gives it to the space.
    pub(crate) fn attach<'a, K: Key>(
        &self,
        space: PuzzleSpace<'a, K>,
        budget: &Budget,
    ) -> Result<PuzzleSpace<'a, K>, Error> {
        fn by<'a, K: Key>(
            space: PuzzleSpace<'a, K>,
            bound: impl Fn(&K) -> u64 + Send + Sync + 'a,
        ) -> PuzzleSpace<'a, K> {
            space.with_heuristic(move |state| Estimate::AtLeast(bound(state)))
        }
        // A limit on states is meant for the search.
        let (puzzle, budget) = (space.puzzle(), &budget.clone().max_states(u64::MAX));
        self.applies(puzzle)?;
        Ok(match self {
            Self::None => by(space, |_| 0),
            Self::Misplaced => {
                let distances = PegDistances::new(puzzle, |_, from, to| Some((from != to).into()));
                by(space, move |state| distances.sum(state))
            }
            Self::Pegs => {
                let distances = PegDistances::new(puzzle, PegGraph::distance);
                by(space, move |state| distances.sum(state))
            }
            Self::Pdb(sizes) => {
                let sizes = patterns::group_sizes(puzzle, sizes)?;
                let patterns = Patterns::new(puzzle, &sizes, budget)?;
                by(space.holding(patterns.bytes), move |state| {
                    patterns.sum(state)
                })
            }
            Self::Exact if puzzle.is_decomposable() => {
                let budget = budget.clone();
                by(space, move |state| {
                    cost_by_decomposition(puzzle, state, &budget)
                })
            }
            Self::Exact if let Some(table) = table_for(puzzle, budget)? => {
                let budget = budget.clone();
                by(space.holding(table.bytes), move |state| {
                    cost_by_table(&table, &puzzle.starting_at(state.unpack()), &budget)
                })
            }
            Self::Exact if !puzzle.has_few_goals() => return Err(no_exact(puzzle).into()),
            Self::Exact => {
                let mut costs = FxHashMap::default();
                costs_to_goal(&space, budget, |state, cost| {
                    costs.insert(state.clone(), cost);
                })?;
                let entry = size_of::<(K, u64)>() + 1 + space.start().heap_bytes();
                let bytes = (costs.capacity() * entry) as u64;
                let cost = move |state: &K| *costs.get(state).unwrap_or(&Estimate::INFINITE);
                by(space.holding(bytes), cost)
            }
        })
    }

    /// What the `pegs` heuristic proves about the whole puzzle.
    pub(crate) fn bound_for(puzzle: &Puzzle) -> u64 {
        PegDistances::new(puzzle, PegGraph::distance).sum(puzzle.start())
    }
}

fn cost_by_decomposition(puzzle: &Puzzle, state: &impl Key, budget: &Budget) -> u64 {
    let rest = puzzle.starting_at(state.unpack());
    match decomposition::solve(&rest, budget) {
        Outcome::Solved(found) => as_estimate(&found.cost),
        Outcome::Unreachable => Estimate::INFINITE,
        // Still a lower bound, and the search is about to meet the same limit.
        Outcome::Stopped(_) => 0,
    }
}

fn as_estimate(cost: &BigUint) -> u64 {
    cost.to_u64()
        .unwrap_or(u64::MAX)
        .min(Estimate::INFINITE - 1)
}

fn no_exact(puzzle: &Puzzle) -> Unsupported {
    Unsupported(format!("exact does not apply: {}", too_many_goals(puzzle)))
}

/// The table of the decomposition for richer rules, unless that does not apply or gives up.
fn table_for(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Table>, Limit> {
    match levels::applies(puzzle)
        .then(|| Table::new(puzzle, Keep::Rows, budget))
        .transpose()
    {
        Err(limit) if levels::has_given_up(limit) => Ok(None),
        table => table,
    }
}

fn cost_by_table(table: &Table, rest: &Puzzle, budget: &Budget) -> u64 {
    // A state that the start cannot reach may need a table of its own.
    let own =
        || Table::new(rest, Keep::Nothing, budget).map(|own| own.totals().map(|(cost, _)| cost));
    let cost = table.cost_of(rest).map_or_else(own, Ok);
    cost.map_or(0, |cost| {
        cost.as_ref().map_or(Estimate::INFINITE, as_estimate)
    })
}

/// For each goal and disk, the cost from each peg to where the disk may end, if it were alone.
struct PegDistances {
    tables: Vec<[u64; MAX_PEGS]>,
    table_of: Vec<Vec<u32>>,
}

impl PegDistances {
    fn new(puzzle: &Puzzle, distance: impl Fn(&PegGraph, Peg, Peg) -> Option<u64>) -> Self {
        let table = |graph: &PegGraph, targets: u16| {
            let ends = Peg::all(puzzle.pegs()).filter(|peg| targets >> peg.index() & 1 == 1);
            std::array::from_fn(|peg| {
                let to = |end| distance(graph, Peg::at(peg), end);
                let least = ends.clone().filter_map(to).min();
                least.unwrap_or(Estimate::INFINITE)
            })
        };
        let (mut tables, mut known) = (Vec::new(), FxHashMap::default());
        let mut index_of = |(disk, targets): (usize, u16)| {
            let graph = puzzle.graph(disk);
            let entry = known.entry((std::ptr::from_ref(graph), targets));
            *entry.or_insert_with(|| {
                tables.push(table(graph, targets));
                tables.len() as u32 - 1
            })
        };
        let of_goal = |goal: &Goal| {
            let targets = goal.target_pegs(puzzle.compiled());
            (1..).zip(targets).map(&mut index_of).collect()
        };
        let table_of = puzzle.goals().iter().map(of_goal).collect();
        Self { tables, table_of }
    }

    fn sum(&self, state: &impl Arrangement) -> u64 {
        let cost =
            |(disk, &table): (usize, &u32)| self.tables[table as usize][state.peg_of(disk).index()];
        let sums = self
            .table_of
            .iter()
            .map(|tables| Estimate::sum((1..).zip(tables).map(cost)));
        sums.min().unwrap_or(0)
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Misplaced => f.write_str("misplaced"),
            Self::Pegs => f.write_str("pegs"),
            Self::Exact => f.write_str("exact"),
            Self::Pdb(sizes) if sizes.is_empty() => f.write_str("pdb"),
            Self::Pdb(sizes) => write!(f, "pdb:{}", sizes.iter().join("+")),
        }
    }
}
