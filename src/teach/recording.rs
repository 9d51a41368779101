//! One search as data.
//!
//! Each node knows the steps between which it waited, so the frontier after any step is a filter.
//! No format has to replay the search.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::derivation::Derivation;
use super::method::{Method, Order};
use crate::display::Amount;
use crate::display::human::abridged;
use crate::outcome::{Limit, Outcome, Unsupported};
use crate::search::recorder::{self, Fate, States};
use crate::search::{Algorithm, Entry, Search, Side, Work};
use crate::space::{Estimate, Space};

/// A page of some tens of megabytes, which a browser still opens.
const MAX_GENERATED: usize = 500_000;
/// The most that was measured for a generated state and for a distinct one, until it is written.
const GENERATED_BYTES: usize = 250;
const DISTINCT_BYTES: usize = 600;

/// A state with the cost of one way to it. States are numbered across all runs of a trace.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reached {
    pub state: usize,
    pub g: u64,
    /// The estimate, weight included, if the algorithm uses one.
    pub h: Option<u64>,
}

/// One stay of a state in the frontier.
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
    /// Whether it left because its turn came, rather than for another way to its state.
    pub taken: bool,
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
}

impl Recording {
    pub fn without_steps(algorithm: Algorithm, outcome: Outcome<BigUint>) -> Self {
        Self {
            method: Method::of(algorithm, true),
            summary: Entry {
                work: (algorithm != Algorithm::Structural).then(Work::default),
                ..Entry::new(algorithm, outcome, true)
            },
            nodes: Vec::new(),
            steps: Vec::new(),
            path: Vec::new(),
            explanation: None,
            note: None,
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
        let algorithm = search.algorithm();
        let method = Method::of(algorithm, space.has_unit_costs());
        let is_informed = algorithm.is_informed();
        let mut reach = |state: &S::State, g| {
            let estimate = is_informed.then(|| search.estimate(space, state));
            Reached {
                state: states.insert_full(state.clone()).0,
                g,
                h: estimate.flatten().map(Estimate::cost),
            }
        };

        let mut log = Log::default();
        log.join(reach(start, 0), Side::Forward, None, 0);
        if algorithm == Algorithm::Bidirectional {
            for goal in space.goals().into_iter().flatten() {
                log.join(reach(&goal, 0), Side::Backward, None, 0);
            }
        }
        let run = search.record(space, start, |step, seen| {
            let [generated, distinct] = &*counts;
            generated.fetch_add(step.neighbours.len(), Ordering::Relaxed);
            distinct.store(seen.len(), Ordering::Relaxed);
            log.note(step, |state, g| reach(&seen[state], g));
        })?;

        let mut path = Vec::new();
        if let Some(found) = run.outcome.solved() {
            path.extend(found.states().iter().map(|state| reach(state, 0).state));
            if method.takes_goal {
                log.take_goal(path[path.len() - 1]);
            }
        }
        Ok(Self {
            method,
            summary: Entry::of(algorithm, run, space.cost_unit()),
            nodes: log.nodes,
            steps: log.steps,
            path,
            explanation: None,
            note: None,
        })
    }

    /// The value that an informed search goes by: g + h, or h alone for a greedy one.
    pub fn f(&self, Reached { g, h, .. }: Reached) -> Option<u64> {
        let g = if self.method.order == Order::H { 0 } else { g };
        h.map(|h| (g + h).min(Estimate::INFINITE))
    }

    /// Nodes of lower rank go first, and those of equal rank are tied.
    pub fn rank(&self, node: &Node) -> i64 {
        match self.method.order {
            Order::Depth => node.depth as i64,
            Order::G => node.reached.g as i64,
            Order::H | Order::F | Order::Bound => self.f(node.reached).unwrap_or(0) as i64,
            Order::Newest => -(node.joined as i64),
        }
    }

    /// Sorts nodes best first, and tied ones as the search went on to take them.
    pub fn precedence(&self, index: usize) -> (i64, usize, usize) {
        let node = &self.nodes[index];
        let turn = node.left.filter(|_| node.taken).unwrap_or(usize::MAX);
        (self.rank(node), turn, index)
    }

    /// A cost or an estimate as it is shown, unless it is infinite.
    pub fn amount(&self, cost: u64) -> Option<Amount> {
        (cost < Estimate::INFINITE).then(|| Amount::new(cost, self.summary.unit))
    }

    /// A round's bound as it is shown. That of iterative deepening is a depth.
    pub fn bound(&self, bound: u64) -> Option<Amount> {
        match self.summary.algorithm {
            Algorithm::Iddfs => Some(Amount::new(bound, 1)),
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

    /// How the search ended, as a sentence.
    pub fn verdict(&self) -> String {
        let ending = match &self.summary.outcome {
            Outcome::Solved(cost) if self.summary.proved_optimal => {
                format!("Solved at cost {}, the least possible.", self.total(cost))
            }
            Outcome::Solved(cost) => format!(
                "Solved at cost {}, not proved to be the least.",
                self.total(cost)
            ),
            Outcome::Unreachable => "The goal cannot be reached.".into(),
            Outcome::Stopped(stop) => format!("No answer: {stop}."),
        };
        match &self.note {
            Some(note) => format!("{ending} Note that {note}."),
            None => ending,
        }
    }
}

/// The search with a limit on what is kept, and the counts of generated and of distinct states
/// that enforce it.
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

/// Turns the recorder's steps into nodes.
#[derive(Default)]
struct Log {
    nodes: Vec<Node>,
    steps: Vec<Step>,
    /// Each state's nodes in the frontier. Only iterative deepening has several at once.
    waiting: FxHashMap<(usize, Side), Vec<usize>>,
}

impl Log {
    fn note(&mut self, step: &recorder::Observation, mut reach: impl FnMut(usize, u64) -> Reached) {
        let (now, side) = (self.steps.len() + 1, step.side);
        let expanded = reach(step.state, step.g);
        let node = self.leave(expanded.state, side, Some(step.g), now);
        let node = node.unwrap_or_else(|| {
            // A new round begins at the start, which has not been waiting.
            self.nodes.push(Node {
                joined: now,
                left: Some(now),
                ..self.nodes[0].clone()
            });
            self.nodes.len() - 1
        });
        self.nodes[node].taken = true;

        let mut neighbours = Vec::with_capacity(step.neighbours.len());
        for neighbour in &step.neighbours {
            let reached = reach(neighbour.state, neighbour.g);
            if neighbour.fate == Fate::Updated {
                self.leave(reached.state, side, None, now);
            }
            if matches!(neighbour.fate, Fate::Added | Fate::Updated | Fate::Reopened) {
                self.join(reached, side, Some(node), now);
            }
            neighbours.push((reached, neighbour.fate));
        }
        let round = |bound| match self.steps.last().and_then(|last| last.round) {
            Some((number, last)) => (number + usize::from(bound != last), bound),
            None => (1, bound),
        };
        self.steps.push(Step {
            node,
            round: step.bound.map(round),
            neighbours,
            frontier: step.frontier,
        });
    }

    fn join(&mut self, reached: Reached, side: Side, parent: Option<usize>, now: usize) {
        let waiting = self.waiting.entry((reached.state, side)).or_default();
        waiting.push(self.nodes.len());
        let parent = parent.map(|parent| &self.nodes[parent]);
        self.nodes.push(Node {
            reached,
            side,
            parent: parent.map(|parent| parent.reached.state),
            depth: parent.map_or(0, |parent| parent.depth + 1),
            joined: now,
            left: None,
            taken: false,
        });
    }

    /// Takes a state's newest node out of the frontier, of those with cost `g` if that is given.
    fn leave(&mut self, state: usize, side: Side, g: Option<u64>, now: usize) -> Option<usize> {
        let waiting = self.waiting.get_mut(&(state, side))?;
        let matches = |&node: &usize| g.is_none_or(|g| self.nodes[node].reached.g == g);
        let node = waiting.remove(waiting.iter().rposition(matches)?);
        self.nodes[node].left = Some(now);
        Some(node)
    }

    fn take_goal(&mut self, goal: usize) {
        if let Some(node) = self.leave(goal, Side::Forward, None, self.steps.len() + 1) {
            self.nodes[node].taken = true;
        }
    }
}
