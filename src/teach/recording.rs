//! One search as data.
//!
//! Each node records when it joined and left the frontier, so a filter gives the frontier after
//! any step. No format has to replay the search.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexSet;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::derivation::Derivation;
use super::diagram::Diagram;
use super::method::Method;
use crate::search::outcome::{Limit, Unsupported};
use crate::search::space::{Estimate, Space};
use crate::search::{
    Algorithm, Entry, Event, Expansion, Fate, NameOrder, Priority, Search, Side, Strategy, Ties,
};
use crate::text::Amount;
use crate::text::human::abridged;

/// A page of some tens of megabytes, which a browser still opens.
const MAX_GENERATED: usize = 500_000;
/// Measured peak bytes per generated state and per distinct state, writing included.
const GENERATED_BYTES: usize = 250;
const DISTINCT_BYTES: usize = 600;

/// The states seen so far. A state's index here is its number in every step.
pub(crate) type States<State> = IndexSet<State, FxBuildHasher>;

/// A state with the cost of one path to it. States are numbered across all runs of a trace.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reached {
    pub state: usize,
    pub g: u64,
    /// The estimate, weight included, if the algorithm uses one.
    pub h: Option<u64>,
}

/// A state from when it joins the frontier until it leaves. A state may join several times.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub reached: Reached,
    pub side: Side,
    /// The state that it was reached from.
    pub parent: Option<usize>,
    pub depth: u64,
    /// The step that added it; steps count from 1, and 0 is the beginning.
    pub joined: usize,
    /// The step that took it out, if one did. Taking the goal is the step after the last.
    pub left: Option<usize>,
    pub exit: Exit,
    /// Its place among all nodes, best first.
    pub place: usize,
}

/// Why a node left the frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// It was popped.
    Taken,
    /// It is a repeat, or has no room in a beam. That happens just before the step.
    Dropped,
    /// Another path to its state replaced it, or it never left.
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// The index of the node that is expanded.
    pub node: usize,
    /// The round, from 1, and its bound.
    pub round: Option<(usize, u64)>,
    pub neighbours: Vec<(Reached, Fate)>,
    /// The size of the frontier afterwards.
    pub frontier: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub method: Method,
    pub summary: Entry,
    /// In the order in which they joined.
    pub nodes: Vec<Node>,
    pub steps: Vec<Step>,
    /// The solution's states, unless there is none or it is too long to show.
    pub path: Vec<usize>,
    pub explanation: Option<Derivation>,
    /// What is wrong with its heuristic.
    pub note: Option<String>,
    /// Why its solution is not proved cheapest.
    pub caveat: Option<&'static str>,
    /// The h of the first states, if the algorithm uses one.
    pub estimates: Vec<Option<u64>>,
}

impl Recording {
    pub fn without_steps(title: &'static str, summary: Entry) -> Self {
        Self {
            method: Method::without_steps(title),
            summary,
            nodes: Vec::new(),
            steps: Vec::new(),
            path: Vec::new(),
            explanation: None,
            note: None,
            caveat: None,
            estimates: Vec::new(),
        }
    }

    /// Runs the search, and adds the states that it sees to `states`. All of a trace's `runs` are
    /// kept together, so they share the memory.
    pub fn of_search<S: Space>(
        search: &Search,
        space: &S,
        start: &S::State,
        states: &mut States<S::State>,
        runs: usize,
    ) -> Result<Self, Unsupported> {
        let (search, counts) = capped(&search.resolved(space, start), runs);
        let strategy = search.strategy(space)?;
        let estimate = |state: &S::State| {
            strategy
                .uses_heuristic()
                .then(|| search.estimate(space, state))?
                .map(Estimate::cost)
        };
        let mut reach = |state: &S::State, g| {
            let h = estimate(state);
            let (state, is_new) = states.insert_full(state.clone());
            counts[1].fetch_add(is_new.into(), Ordering::Relaxed);
            Reached { state, g, h }
        };
        let mut log = Log::default();
        let mut observer = |event: Event<'_, S::State>| match event {
            Event::Root(side, root) => log.begin(reach(root, 0), side),
            Event::Replace(id) => log.replaced.push(id as usize),
            Event::Drop(id) => log.leave(id as usize, Exit::Dropped),
            Event::Expand(expansion) => {
                counts[0].fetch_add(expansion.neighbours.len(), Ordering::Relaxed);
                log.expand(expansion, &mut reach);
            }
        };
        let run = search.drive(space, start, Some(&mut observer))?;
        let path = run.outcome.solved().map_or(&[][..], |found| found.states());
        let mut recording = Self {
            method: Method::of(&strategy),
            path: path.iter().map(|state| reach(state, 0).state).collect(),
            caveat: run.outcome.solved().and_then(|found| found.caveat),
            estimates: states
                .iter()
                .take(if strategy.uses_heuristic() {
                    Diagram::MAX_WHOLE
                } else {
                    0
                })
                .map(estimate)
                .collect(),
            summary: Entry::of(search.algorithm(), run, space.cost_unit()),
            nodes: log.nodes,
            steps: log.steps,
            explanation: None,
            note: None,
        };
        recording.sort(&strategy, |state| NameOrder::of(space, &states[state]));
        Ok(recording)
    }

    /// Orders the nodes, and marks the goal as taken if the search ended by popping it.
    fn sort(&mut self, strategy: &Strategy, name: impl Fn(usize) -> NameOrder) {
        let key = |&index: &usize| {
            let (node, age) = (&self.nodes[index], index as i64);
            let f = self
                .f(node.reached)
                .filter(|_| strategy.algorithm == Algorithm::IdaStar);
            let turn = node
                .left
                .filter(|_| node.exit == Exit::Taken)
                .unwrap_or(usize::MAX);
            let tie = match strategy.ties {
                _ if strategy.keeps_list => (turn as u64, age),
                Ties::Oldest | Ties::Name => (0, age),
                Ties::Newest => (0, -age),
                Ties::Estimate => (node.reached.h.unwrap_or(0), -age),
            };
            let name = strategy.compares_names().then(|| name(node.reached.state));
            (self.rank(node), f, name, tie)
        };
        let order = (0..self.nodes.len()).sorted_by_cached_key(key);
        let mut goal = self.path.last().filter(|_| self.method.takes_goal);
        for (place, index) in order.enumerate() {
            let node = &mut self.nodes[index];
            node.place = place;
            if goal
                .take_if(|goal| node.left.is_none() && node.reached.state == **goal)
                .is_some()
            {
                (node.left, node.exit) = (Some(self.steps.len() + 1), Exit::Taken);
            }
        }
    }

    /// The value that an informed search goes by: g + h, or h alone for a greedy one.
    pub fn f(&self, Reached { g, h, .. }: Reached) -> Option<u64> {
        let g = if self.method.order == Priority::H {
            0
        } else {
            g
        };
        h.map(|h| (g + h).min(Estimate::INFINITE))
    }

    /// Nodes of lower rank go first, and those of equal rank are tied.
    pub fn rank(&self, node: &Node) -> i64 {
        match self.method.order {
            Priority::Shallowest => node.depth as i64,
            Priority::G => node.reached.g as i64,
            Priority::H | Priority::F | Priority::Bound => self.f(node.reached).unwrap_or(0) as i64,
            Priority::Deepest => -(node.depth as i64),
        }
    }

    /// The nodes that are dropped just before each step.
    pub fn dropped(&self) -> HashMap<usize, Vec<&Node>> {
        let dropped = self.nodes.iter().filter(|node| node.exit == Exit::Dropped);
        dropped
            .sorted_unstable_by_key(|node| node.place)
            .into_group_map_by(|node| node.left.unwrap_or(0))
    }

    /// A cost or an estimate as it is shown, unless it is infinite.
    pub fn amount(&self, cost: u64) -> Option<Amount> {
        (cost < Estimate::INFINITE).then(|| Amount::new(cost, self.summary.unit))
    }

    /// A round's bound as it is shown. That of iterative deepening is a depth.
    pub fn bound(&self, bound: u64) -> Option<Amount> {
        match self.method.algorithm {
            Some(Algorithm::Iddfs) => Some(Amount::new(bound, 1)),
            _ => self.amount(bound),
        }
    }

    /// The cost of a solution, short enough for a sentence.
    pub fn total(&self, cost: &BigUint) -> String {
        match self.summary.unit {
            1 => abridged(cost),
            unit => format!("{:#}", Amount::new(cost.clone(), unit)),
        }
    }
}

/// The search with a cap on the recording's size, and the two counters that the cap reads:
/// generated and distinct states.
fn capped(search: &Search, runs: usize) -> (Search, Arc<[AtomicUsize; 2]>) {
    let counts = Arc::<[AtomicUsize; 2]>::default();
    let (counted, outer) = (Arc::clone(&counts), search.budget.clone());
    let budget = search.budget.clone().watch(move |&progress| {
        let [generated, distinct] = counted.each_ref().map(|n| n.load(Ordering::Relaxed));
        let kept = runs * (generated * GENERATED_BYTES + distinct * DISTINCT_BYTES);
        outer.check(progress.using(progress.memory.max(kept as u64)))?;
        if generated > MAX_GENERATED {
            return Err(Limit::Size {
                most: MAX_GENERATED as u64,
                what: "generated states in a trace",
            });
        }
        Ok(())
    });
    (search.clone().budget(budget), counts)
}

/// Turns a search's events into nodes and steps. A node's index is its id.
#[derive(Default)]
struct Log {
    nodes: Vec<Node>,
    steps: Vec<Step>,
    /// The nodes that the coming step replaces, some of which it may add itself.
    replaced: Vec<usize>,
}

impl Log {
    /// Adds a root. In later rounds it joins at the step that expands it.
    fn begin(&mut self, root: Reached, side: Side) {
        let now = self.steps.len() + usize::from(!self.steps.is_empty());
        self.join(root, side, None, now);
    }

    fn expand<State>(
        &mut self,
        expansion: &Expansion<'_, State>,
        mut reach: impl FnMut(&State, u64) -> Reached,
    ) {
        let (now, node) = (self.steps.len() + 1, expansion.node.id as usize);
        self.leave(node, Exit::Taken);
        let mut neighbours = Vec::with_capacity(expansion.neighbours.len());
        for next in expansion.neighbours {
            let g = expansion.node.g.saturating_add(next.cost);
            let reached = reach(&next.state, g.min(Estimate::INFINITE));
            if next.fate.joins() {
                self.join(reached, expansion.side, Some(node), now);
            }
            neighbours.push((reached, next.fate));
        }
        while let Some(replaced) = self.replaced.pop() {
            self.leave(replaced, Exit::Other);
        }
        let round = |bound| match self.steps.last().and_then(|last| last.round) {
            Some((number, last)) => (number + usize::from(bound != last), bound),
            None => (1, bound),
        };
        self.steps.push(Step {
            node,
            round: expansion.bound.map(round),
            neighbours,
            frontier: expansion.frontier,
        });
    }

    fn join(&mut self, reached: Reached, side: Side, parent: Option<usize>, now: usize) {
        let parent = parent.map(|parent| &self.nodes[parent]);
        self.nodes.push(Node {
            reached,
            side,
            parent: parent.map(|parent| parent.reached.state),
            depth: parent.map_or(0, |parent| parent.depth + 1),
            joined: now,
            left: None,
            exit: Exit::Other,
            place: 0,
        });
    }

    fn leave(&mut self, node: usize, exit: Exit) {
        let node = &mut self.nodes[node];
        (node.left, node.exit) = (Some(self.steps.len() + 1), exit);
    }
}
