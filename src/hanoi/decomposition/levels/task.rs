//! One task: Dijkstra's algorithm over a level's arrangement and the state of the smaller disks.
//!
//! A node is a state just after a move of this level. An edge from it is a whole task of the smaller
//! disks, which ends in a tower, and then one move past that tower. Each sequence of moves is one path
//! in this graph, so counting paths counts solutions.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::hash::Hash;

use indexmap::IndexMap;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::bases::{Bases, Triple, with_stack};
use super::level::{ARCS, EMPTY, GoalSet, Level};
use super::solution_graph::Step;
use crate::hanoi::decomposition::count::Counter;
use crate::hanoi::puzzle::{CompiledRules, Move, Peg};
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;
use crate::search::space::Cost;

/// Where the disks of a task begin.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Origin {
    Start,
    /// On this peg, in the form with this number.
    Tower(u8, u32),
}

impl Origin {
    /// A tower of the disks that are smaller than the level's. With none, its place makes no difference.
    pub fn tower_below(level: &Level, peg: u8, form: u32) -> Self {
        if *level.disks.start() == 1 {
            Self::Start
        } else {
            Self::Tower(peg, form)
        }
    }
}

/// Where they end. A tower's `Form` is its number, or its level's stack and the form above that.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum End<Form = u32> {
    Tower(u8, Form),
    /// In any state that meets just these goals.
    Goals(GoalSet),
}

/// A task's cheapest way to one of its ends.
#[derive(Clone)]
pub struct Way {
    pub end: End,
    pub cost: BigUint,
    /// The number of moves, unless they all cost 1.
    pub length: Option<BigUint>,
    /// The number of such ways, if they are counted and not too many.
    pub count: Option<BigUint>,
    /// Its number among the level's ways.
    pub number: u32,
}

/// The ways of the smaller disks' task on these bases.
pub type Smaller<'a> = &'a dyn Fn(Triple, Origin) -> &'a [Way];

/// The cheapest known path to a node or to an end.
pub struct Label<'a> {
    pub cost: BigUint,
    pub count: Option<BigUint>,
    last: Option<Edge<'a>>,
}

#[derive(Clone, Copy)]
struct Edge<'a> {
    node: usize,
    way: &'a Way,
    /// The move after the way. An edge to an end has none.
    step: Option<Step>,
}

type Labels<'a, K> = IndexMap<K, Label<'a>, FxBuildHasher>;

/// Solves the tasks of one level, one after another.
pub struct TaskSearch<'a> {
    rules: &'a CompiledRules,
    level: &'a Level,
    bases: &'a Bases,
    counter: Option<Counter<'a>>,
    nodes: Labels<'a, (u32, Origin)>,
    pub ends: Labels<'a, End<(u32, u32)>>,
    frontier: BinaryHeap<Reverse<(BigUint, usize)>>,
    /// Spares an allocation for each edge.
    sum: BigUint,
    pub expanded: u64,
}

impl<'a> TaskSearch<'a> {
    pub fn new(
        rules: &'a CompiledRules,
        level: &'a Level,
        bases: &'a Bases,
        counter: Option<Counter<'a>>,
    ) -> Self {
        Self {
            rules,
            level,
            bases,
            counter,
            nodes: Labels::default(),
            ends: Labels::default(),
            frontier: BinaryHeap::new(),
            sum: BigUint::ZERO,
            expanded: 0,
        }
    }

    /// Finds the [`ends`](Self::ends) from an arrangement of this level and an origin of the smaller disks.
    pub fn run(
        &mut self,
        triple: Triple,
        first: (u32, Origin),
        smaller: Smaller<'a>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        self.nodes.clear();
        self.ends.clear();
        let count = self.counter.map(Counter::one);
        self.nodes.insert(
            first,
            Label {
                cost: BigUint::ZERO,
                count,
                last: None,
            },
        );
        self.frontier.push(Reverse((BigUint::ZERO, 0)));
        while let Some(Reverse((cost, node))) = self.frontier.pop() {
            if cost == self.nodes[node].cost {
                self.expand(triple, node, &cost, smaller);
                self.expanded += 1;
                if self.expanded.is_multiple_of(1024) {
                    budget.check(
                        Progress::default()
                            .using(self.nodes.len() as u64 * (200 + cost.bits() / 4)),
                    )?;
                }
            }
        }
        Ok(())
    }

    fn expand(&mut self, triple: Triple, node: usize, cost: &BigUint, smaller: Smaller<'a>) {
        let (level, (arrangement, origin)) = (
            self.level,
            *self.nodes.get_index(node).expect("it was queued").0,
        );
        let stacks = level.arrangements[arrangement as usize];
        let next_bases = self
            .bases
            .next(level, triple, stacks)
            .expect("legal moves led here");
        for way in smaller(next_bases, origin) {
            let count = self.counter.and_then(|counter| {
                counter.product(self.nodes[node].count.as_ref()?, way.count.as_ref()?)
            });
            let mut edge = Edge {
                node,
                way,
                step: None,
            };
            let end = match way.end {
                End::Goals(met) => Some(met & level.goals_met(stacks))
                    .filter(|&met| met != 0)
                    .map(End::Goals),
                End::Tower(peg, form) => {
                    let is_tower =
                        (0..3).all(|other| other == peg || stacks[usize::from(other)] == EMPTY);
                    is_tower.then(|| End::Tower(peg, (stacks[usize::from(peg)], form)))
                }
            };
            if let Some(end) = end {
                add(&mut self.sum, cost, edge);
                relax(&mut self.ends, end, (&self.sum, &count), edge, self.counter);
            }
            let End::Tower(peg, form) = way.end else {
                continue;
            };
            let origin = Origin::tower_below(level, peg, form);
            for (&(from, to), &after) in ARCS.iter().zip(&level.moves[arrangement as usize]) {
                if from + to + usize::from(peg) == 3
                    && let Some(after) = after
                    && let Some(move_cost) = self.move_cost(triple, stacks, (from, to))
                {
                    edge.step = Some(Step::Move {
                        from: from as u8,
                        to: to as u8,
                        cost: move_cost as u32,
                    });
                    add(&mut self.sum, cost, edge);
                    if let Some(next) = relax(
                        &mut self.nodes,
                        (after, origin),
                        (&self.sum, &count),
                        edge,
                        self.counter,
                    ) {
                        self.frontier.push(Reverse((self.sum.clone(), next)));
                    }
                }
            }
        }
    }

    /// The same check as in a search, on a pile that stands for the real one.
    fn move_cost(
        &self,
        triple: Triple,
        stacks: [u32; 3],
        (from, to): (usize, usize),
    ) -> Option<Cost> {
        let (rules, source) = (self.rules, self.level.pile(stacks[from]));
        let target = with_stack(
            self.bases.pile(triple, to),
            self.level.pile(stacks[to]),
            rules,
        )?;
        let step = Move::new(source.top as usize, Peg::at(from), Peg::at(to));
        rules.may_shift(&source, &target, step.to).ok()?;
        let arc = rules.graph(step.disk).cost(step.from, step.to)?;
        if !rules.reads_state {
            return Some(arc);
        }
        // A task that no solution needs may have a move without a value.
        rules
            .evaluate(
                &rules.values(step, source.face_down != rules.handling.flips, target),
                arc,
            )
            .ok()?
    }

    /// The smaller disks' ways on the path to an end, last first, each with the move after it.
    pub fn path(&self, end: &Label<'a>) -> impl Iterator<Item = (&'a Way, Option<Step>)> {
        let edges = std::iter::successors(end.last, |edge| self.nodes[edge.node].last);
        edges.map(|edge| (edge.way, edge.step))
    }
}

/// Sets `sum` to a node's cost and that of an edge from it.
fn add(sum: &mut BigUint, cost: &BigUint, edge: Edge<'_>) {
    sum.clone_from(cost);
    *sum += &edge.way.cost;
    if let Some(Step::Move { cost, .. }) = edge.step {
        *sum += cost;
    }
}

/// Offers so many paths of this cost to a label. Gives its index if they are cheaper than any before.
fn relax<'a, K: Hash + Eq>(
    labels: &mut Labels<'a, K>,
    key: K,
    (cost, count): (&BigUint, &Option<BigUint>),
    edge: Edge<'a>,
    counter: Option<Counter<'_>>,
) -> Option<usize> {
    let entry = labels.entry(key);
    let (index, unreached) = (
        entry.index(),
        Label {
            cost: BigUint::ZERO,
            count: None,
            last: None,
        },
    );
    let is_new = matches!(entry, indexmap::map::Entry::Vacant(_));
    let label = entry.or_insert(unreached);
    match if is_new {
        Ordering::Less
    } else {
        cost.cmp(&label.cost)
    } {
        Ordering::Less => {
            label.cost.clone_from(cost);
            (label.count, label.last) = (count.clone(), Some(edge));
            return Some(index);
        }
        Ordering::Equal => {
            label.count =
                counter.and_then(|counter| Some(counter.sum(label.count.take()?, count.as_ref()?)));
        }
        Ordering::Greater => {}
    }
    None
}
