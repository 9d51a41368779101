//! The dynamic programme: the bases from the largest level down, then the tasks from the smallest up.

use std::ops::Range;

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::bases::{Bases, Triple};
use super::equivalence::Equivalence;
use super::level::{EMPTY, GoalSet, Level, Numbered, sizes, split};
use super::solution_graph::{LevelRoutes, SolutionGraph, Step};
use super::task::{End, Origin, Smaller, TaskSearch, Way};
use super::{ARRANGEMENTS, BASES, FORMS, GOALS, expect_within};
use crate::hanoi::decomposition::count::{Counter, TOO_MANY_SOLUTIONS};
use crate::hanoi::puzzle::{Puzzle, State};
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;

/// What a table is wanted for, besides the least cost.
#[derive(Clone, Copy)]
pub(crate) enum Keep<'a> {
    Nothing,
    Moves,
    /// The number of cheapest solutions, by this modulus.
    Count(Option<&'a BigUint>),
    /// Every row, for the costs from other states.
    Rows,
}

pub(crate) struct Table {
    puzzle: Puzzle,
    /// From the smallest disks up, each with its bases.
    levels: Vec<(Level, Bases)>,
    /// The first is for no disks. All but the last are empty, unless they are kept.
    rows: Vec<Row>,
    routes: Vec<LevelRoutes>,
    pub bytes: u64,
}

/// The answers to one level's tasks.
#[derive(Default)]
struct Row {
    /// Each form of a tower, as this level's stack and the form of the smaller disks on it.
    forms: Numbered<(u32, u32)>,
    tasks: FxHashMap<(Triple, Origin), Range<usize>>,
    ways: Vec<Way>,
    bytes: u64,
}

impl Row {
    /// No disks are a tower on every peg, and meet every goal.
    fn for_no_disks(puzzle: &Puzzle, counter: Option<Counter<'_>>) -> Self {
        let ends = (0..3)
            .map(|peg| End::Tower(peg, 0))
            .chain([End::Goals(GoalSet::MAX)]);
        let length = (!puzzle.has_unit_costs()).then_some(BigUint::ZERO);
        let way = |end| Way {
            end,
            cost: BigUint::ZERO,
            length: length.clone(),
            count: counter.map(Counter::one),
            number: 0,
        };
        Self {
            tasks: FxHashMap::from_iter([(([0; 3], Origin::Start), 0..4)]),
            ways: ends.map(way).collect(),
            ..Self::default()
        }
    }

    fn ways(&self, triple: Triple, origin: Origin) -> &[Way] {
        &self.ways[self.tasks[&(triple, origin)].clone()]
    }
}

impl Table {
    pub fn new(puzzle: &Puzzle, keep: Keep<'_>, budget: &Budget) -> Result<Self, Limit> {
        let counter = match keep {
            Keep::Count(modulus) => Some(Counter(modulus)),
            _ => None,
        };
        let (levels, bytes) = levels(puzzle, budget)?;
        let rows = vec![Row::for_no_disks(puzzle, counter)];
        let mut table = Self {
            puzzle: puzzle.clone(),
            levels,
            rows,
            routes: Vec::new(),
            bytes,
        };
        let starts = table
            .places(puzzle.start())
            .expect("the levels were made from it");
        let mut work = 0;
        for (index, &(triple, _)) in starts.iter().enumerate() {
            let progress = Progress {
                work,
                ..Progress::step(index, starts.len()).using(table.bytes)
            };
            budget.check(progress)?;
            let mut routes = matches!(keep, Keep::Moves).then(LevelRoutes::default);
            let (row, expanded) = table.row(
                index,
                triple,
                counter,
                routes.as_mut(),
                &budget.within(progress),
            )?;
            work += expanded * WORK_PER_NODE;
            table.bytes += row.bytes + routes.as_ref().map_or(0, LevelRoutes::bytes);
            if !matches!(keep, Keep::Rows) {
                table.bytes -= std::mem::take(&mut table.rows[index]).bytes;
            }
            table.rows.push(row);
            table.routes.extend(routes);
        }
        Ok(table)
    }

    /// Solves a level's task from the start, on the start's bases, and then those from each tower that
    /// is reached. Gives also the number of nodes expanded.
    fn row(
        &self,
        index: usize,
        start: Triple,
        counter: Option<Counter<'_>>,
        mut routes: Option<&mut LevelRoutes>,
        budget: &Budget,
    ) -> Result<(Row, u64), Limit> {
        let ((level, bases), below, is_largest) = (
            &self.levels[index],
            &self.rows[index],
            index + 1 == self.levels.len(),
        );
        let smaller: Smaller<'_> = &|triple, origin| below.ways(triple, origin);
        let mut search = TaskSearch::new(self.puzzle.compiled(), level, bases, counter);
        // Larger disks move on the other two pegs, so a tower may go on from any triple with its own base.
        let with_base = [0, 1, 2].map(|peg| {
            bases
                .triples
                .iter()
                .copied()
                .into_group_map_by(|triple| triple[peg])
        });
        let (mut row, mut towers) = (Row::default(), Numbered::default());
        let mut open = vec![(start, Origin::Start, (0, Origin::Start))];
        while let Some((triple, origin, first)) = open.pop() {
            search.run(triple, first, smaller, &budget.clone().holding(row.bytes))?;
            let first_way = row.ways.len();
            for (&end, label) in &search.ends {
                let end = match end {
                    End::Goals(met) => End::Goals(met),
                    End::Tower(..) if is_largest => continue,
                    End::Tower(peg, (stack, above)) => {
                        let (form, base) = (
                            row.forms.insert_full((stack, above)).0 as u32,
                            triple[usize::from(peg)],
                        );
                        expect_within(row.forms.len(), FORMS)?;
                        if towers.insert((peg, base, form)) {
                            let first = tower(level, peg, stack, above);
                            let triples = &with_base[usize::from(peg)][&base];
                            open.extend(
                                triples
                                    .iter()
                                    .map(|&triple| (triple, Origin::Tower(peg, form), first)),
                            );
                        }
                        End::Tower(peg, form)
                    }
                };
                let length = |(way, step): (&Way, Option<Step>)| {
                    Some(way.length.as_ref()? + u8::from(step.is_some()))
                };
                if let Some(routes) = &mut routes {
                    let heights =
                        level.arrangements[first.0 as usize].map(|stack| level.pile(stack).height);
                    routes.add(heights, search.path(label));
                }
                row.bytes +=
                    150 + label.cost.bits() / 4 + label.count.as_ref().map_or(0, BigUint::bits) / 8;
                row.ways.push(Way {
                    end,
                    cost: label.cost.clone(),
                    length: search.path(label).map(length).sum(),
                    count: label.count.clone(),
                    number: row.ways.len() as u32,
                });
            }
            row.tasks
                .insert((triple, origin), first_way..row.ways.len());
            expect_within(row.ways.len(), BASES)?;
        }
        Ok((row, search.expanded))
    }

    /// Each level's bases and arrangement in a state, if the start may lead to that.
    fn places(&self, state: &State) -> Option<Vec<(Triple, u32)>> {
        let sizes = self
            .levels
            .iter()
            .map(|(level, _)| level.disks.clone())
            .collect_vec();
        let (mut triple, mut places) = ([0; 3], Vec::new());
        for ((level, bases), stacks) in self.levels.iter().zip(split(state, &sizes)).rev() {
            let arrangement = level.find(&stacks)?;
            places.push((triple, arrangement));
            triple = bases.next(level, triple, level.arrangements[arrangement as usize])?;
        }
        places.reverse();
        Some(places)
    }

    /// The ways of the whole puzzle that reach a goal at the least cost.
    fn cheapest(&self) -> Vec<&Way> {
        to_nearest_goals(&self.rows[self.levels.len()].ways)
    }

    /// The least cost and the number of moves that has it, unless the goal is unreachable.
    pub fn totals(&self) -> Option<(BigUint, BigUint)> {
        let Way { cost, length, .. } = *self.cheapest().first()?;
        Some((cost.clone(), length.as_ref().unwrap_or(cost).clone()))
    }

    /// For a table that keeps the moves.
    pub fn solution(mut self) -> Option<SolutionGraph> {
        let root = self.cheapest().first()?.number;
        Some(SolutionGraph::new(
            &self.puzzle,
            std::mem::take(&mut self.routes),
            root,
        ))
    }

    /// For a table that keeps the count.
    pub fn count(&self, modulus: Option<&BigUint>) -> Result<BigUint, Limit> {
        let add = |sum, way: &Way| Some(Counter(modulus).sum(sum, way.count.as_ref()?));
        self.cheapest()
            .into_iter()
            .try_fold(BigUint::ZERO, add)
            .ok_or(TOO_MANY_SOLUTIONS)
    }

    /// The least cost of a puzzle that differs only in its start, for a table that keeps its rows. It
    /// takes one task a level. The outer `None` says that the rows do not cover that start.
    #[expect(
        clippy::option_option,
        reason = "not known, or known to be unreachable"
    )]
    pub fn cost_of(&self, puzzle: &Puzzle) -> Option<Option<BigUint>> {
        if puzzle.goals() != self.puzzle.goals()
            || !std::ptr::eq(puzzle.compiled(), self.puzzle.compiled())
        {
            return None;
        }
        let (mut ways, is_covered) = (self.rows[0].ways.clone(), std::cell::Cell::new(true));
        for (index, (triple, arrangement)) in self.places(puzzle.start())?.into_iter().enumerate() {
            let ((level, bases), below) = (&self.levels[index], &self.rows[index]);
            let smaller: Smaller<'_> =
                &|triple, origin| match (origin, below.tasks.contains_key(&(triple, origin))) {
                    (Origin::Start, _) => &ways,
                    (_, true) => below.ways(triple, origin),
                    (_, false) => {
                        is_covered.set(false);
                        &[]
                    }
                };
            let mut search = TaskSearch::new(self.puzzle.compiled(), level, bases, None);
            search
                .run(
                    triple,
                    (arrangement, Origin::Start),
                    smaller,
                    &Budget::default(),
                )
                .ok()?;
            let mut found = Vec::new();
            for (&end, label) in &search.ends {
                let end = match end {
                    End::Goals(met) => End::Goals(met),
                    End::Tower(..) if index + 1 == self.levels.len() => continue,
                    End::Tower(peg, form) => {
                        End::Tower(peg, self.rows[index + 1].forms.get_index_of(&form)? as u32)
                    }
                };
                found.push(Way {
                    end,
                    cost: label.cost.clone(),
                    length: None,
                    count: None,
                    number: 0,
                });
            }
            drop(search);
            ways = found;
        }
        is_covered
            .get()
            .then(|| to_nearest_goals(&ways).first().map(|way| way.cost.clone()))
    }
}

/// Units of `Progress::work`, few enough that `MeteredSolver::brief` can afford 1,000 disks.
const WORK_PER_NODE: u64 = 100;

fn to_nearest_goals(ways: &[Way]) -> Vec<&Way> {
    ways.iter()
        .filter(|way| matches!(way.end, End::Goals(_)))
        .min_set_by_key(|way| &way.cost)
}

/// The first node of a task that begins with a tower.
fn tower(level: &Level, peg: u8, stack: u32, above: u32) -> (u32, Origin) {
    let stacks = [0, 1, 2].map(|own| if own == peg { stack } else { EMPTY });
    let arrangement = level
        .arrangements
        .get_index_of(&stacks)
        .expect("it was reached");
    (arrangement as u32, Origin::tower_below(level, peg, above))
}

/// Every level with its bases, from the smallest disks up, and the bytes that they take.
fn levels(puzzle: &Puzzle, budget: &Budget) -> Result<(Vec<(Level, Bases)>, u64), Limit> {
    expect_within(puzzle.goals().len(), GOALS)?;
    let (sizes, mut equivalence) = (sizes(puzzle), Equivalence::new(puzzle.compiled()));
    let mut goals = puzzle
        .goals()
        .iter()
        .map(|goal| split(goal.example(), &sizes))
        .collect_vec();
    let (mut bases, mut levels) = (Bases::empty_pegs(), Vec::new());
    let (mut bytes, mut triples, mut arrangements) = (0, 0, 0);
    for (disks, start) in sizes.iter().zip(split(puzzle.start(), &sizes)).rev() {
        let progress = Progress::default().using(bytes);
        budget.check(progress)?;
        let goals = goals.iter_mut().filter_map(Vec::pop).collect_vec();
        let twins = equivalence.twins(disks.clone())?;
        let level = Level::new(
            puzzle,
            (disks.clone(), twins),
            &start,
            &goals,
            &budget.within(progress),
        )?;
        let next = bases.after_level(&level, &mut equivalence)?;
        (triples, arrangements) = (
            triples + bases.triples.len(),
            arrangements + level.arrangements.len(),
        );
        expect_within(triples, BASES)?;
        expect_within(arrangements, ARRANGEMENTS)?;
        bytes += level.bytes() + bases.bytes();
        levels.push((level, std::mem::replace(&mut bases, next)));
    }
    levels.reverse();
    Ok((levels, bytes))
}
