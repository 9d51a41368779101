//! Rebuilds the frontier and the costs from the expansions of a search.
//!
//! Pathfinding keeps both private. The recorder only follows the search; it never steers it.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::adapter::Observer;
use super::{Algorithm, Expansion, Search, Side};
use crate::space::{Cost, Estimate, Space};

/// The states seen so far. A state's index here is its number in every step; the start is 0.
pub(crate) type States<State> = IndexSet<State, FxBuildHasher>;

/// What an expansion did with a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fate {
    /// It joined the frontier.
    Added,
    /// It was waiting already, and now waits with this parent and cost.
    Updated,
    /// It had been expanded, and joined the frontier again at a lower cost.
    Reopened,
    /// It was known, or is on the current path, and nothing changed.
    Known,
    /// It lies past this round's bound.
    CutOff,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub state: usize,
    /// The cost of reaching it through the expanded state.
    pub g: u64,
    pub fate: Fate,
}

/// One expansion with its effect on the frontier.
#[derive(Clone, Debug)]
pub(crate) struct Observation {
    pub side: Side,
    pub state: usize,
    /// The cost from this side's root.
    pub g: u64,
    /// For a search in rounds, this round's bound on depth or on g + h. Each round's is higher.
    pub bound: Option<u64>,
    pub neighbours: Vec<Neighbour>,
    /// The size of the frontier afterwards, both sides together.
    pub frontier: u64,
}

#[derive(Clone, Copy, Default)]
enum Mark {
    #[default]
    Unseen,
    Waiting(u64),
    Expanded(u64),
}

/// A state on the current path of an iterative-deepening search.
struct Frame {
    state: usize,
    /// Its children that are within the bound and not yet expanded, with their costs.
    waiting: Vec<(usize, u64)>,
}

pub(super) struct Recorder<'a, S: Space, L> {
    search: &'a Search,
    space: &'a S,
    listener: L,
    states: States<S::State>,
    /// For searches that remember states: what each side knows of each.
    marks: Vec<[Mark; 2]>,
    /// For iterative deepening: the current path, and the least value cut off in this round.
    path: Vec<Frame>,
    next_bound: u64,
    keeps_cheapest: bool,
    step: Observation,
    peak: u64,
}

impl<'a, S: Space, L> Recorder<'a, S, L> {
    pub fn new(search: &'a Search, space: &'a S, start: &S::State, listener: L) -> Self {
        let keeps_cheapest = match search.algorithm {
            Algorithm::Bidirectional => !space.has_unit_costs(),
            Algorithm::Dijkstra | Algorithm::AStar | Algorithm::Fringe => true,
            _ => false,
        };
        let mut recorder = Self {
            search,
            space,
            listener,
            states: States::default(),
            marks: Vec::new(),
            path: Vec::new(),
            next_bound: 0,
            keeps_cheapest,
            step: Observation {
                side: Side::Forward,
                state: 0,
                g: 0,
                bound: None,
                neighbours: Vec::new(),
                frontier: 0,
            },
            peak: 0,
        };
        recorder.reach(start, Side::Forward, 0);
        if search.algorithm == Algorithm::Bidirectional {
            for goal in space.goals().into_iter().flatten() {
                recorder.reach(&goal, Side::Backward, 0);
            }
        }
        recorder.next_bound = recorder.bounded_value(start, 0, 0);
        recorder.peak = recorder.step.frontier;
        recorder
    }

    pub fn peak_frontier(&self) -> u64 {
        self.peak
    }

    fn number(&mut self, state: &S::State) -> usize {
        self.states.get_index_of(state).unwrap_or_else(|| {
            self.marks.push(Default::default());
            self.states.insert_full(state.clone()).0
        })
    }

    /// Notes that a search that remembers states has reached one at cost `g`.
    fn reach(&mut self, state: &S::State, side: Side, g: u64) -> Neighbour {
        let state = self.number(state);
        let mark = &mut self.marks[state][side as usize];
        let fate = match *mark {
            Mark::Unseen => Fate::Added,
            Mark::Waiting(old) if self.keeps_cheapest && g < old => Fate::Updated,
            Mark::Waiting(_) if self.search.algorithm == Algorithm::Dfs => Fate::Updated,
            Mark::Expanded(old) if self.keeps_cheapest && g < old => Fate::Reopened,
            _ => Fate::Known,
        };
        if fate != Fate::Known {
            *mark = Mark::Waiting(g);
        }
        self.step.frontier += u64::from(matches!(fate, Fate::Added | Fate::Reopened));
        Neighbour { state, g, fate }
    }

    fn follow_graph_search(&mut self, expansion: &Expansion<'_, S::State>) {
        let side = expansion.side();
        let mark = &mut self.marks[self.step.state][side as usize];
        if let Mark::Waiting(g) = *mark {
            *mark = Mark::Expanded(g);
            self.step.g = g;
            self.step.frontier -= 1;
        }
        if self.search.algorithm == Algorithm::Fringe {
            // Each round begins with a state that lies right on its bound.
            let value = self.bounded_value(expansion.state(), self.step.g, 0);
            self.step.bound = self.step.bound.max(Some(value));
        }
        for (next, cost) in expansion.neighbours() {
            let neighbour = self.reach(next, side, self.step.g + cost);
            self.step.neighbours.push(neighbour);
        }
    }

    /// What a search in rounds holds against its bound.
    fn bounded_value(&self, state: &S::State, g: u64, depth: usize) -> u64 {
        match self.search.algorithm {
            Algorithm::IdaStar | Algorithm::Fringe => {
                let estimate = self.search.estimate(self.space, state);
                g + estimate.map_or(0, Estimate::cost)
            }
            _ => depth as u64,
        }
    }

    fn follow_deepening(&mut self, expansion: &Expansion<'_, S::State>) {
        self.backtrack();
        let (state, bound) = (self.step.state, self.step.bound.unwrap_or(0));
        let mut waiting = Vec::new();
        for (next, cost) in expansion.neighbours() {
            let neighbour = self.child(next, cost, bound);
            if neighbour.fate == Fate::Added {
                waiting.push((neighbour.state, neighbour.g));
            }
            self.step.neighbours.push(neighbour);
        }
        if self.search.algorithm == Algorithm::IdaStar {
            // Of several moves to one state, IDA* tries the cheapest first.
            waiting.sort_by_key(|&(_, g)| g);
        }
        self.step.frontier += waiting.len() as u64;
        self.marks[state][1] = Mark::Expanded(self.step.g);
        self.path.push(Frame { state, waiting });
    }

    /// Leaves the states that are done with, down to the parent of the one now expanded.
    fn backtrack(&mut self) {
        // The second mark, which a one-way search does not need, says "on the current path".
        while let Some(frame) = self.path.last_mut() {
            if let Some(index) = frame.waiting.iter().position(|w| w.0 == self.step.state) {
                self.step.g = frame.waiting.remove(index).1;
                self.step.frontier -= 1;
                return;
            }
            self.marks[frame.state][1] = Mark::Unseen;
            self.path.pop();
        }
        (self.step.g, self.step.frontier) = (0, 0);
        self.step.bound = Some(std::mem::replace(&mut self.next_bound, u64::MAX));
    }

    fn child(&mut self, next: &S::State, cost: Cost, bound: u64) -> Neighbour {
        let (state, g) = (self.number(next), self.step.g + cost);
        let value = self.bounded_value(next, g, self.path.len() + 1);
        let on_path = matches!(self.marks[state][1], Mark::Expanded(_)) || state == self.step.state;
        let fate = if on_path {
            Fate::Known
        } else if value > bound {
            self.next_bound = self.next_bound.min(value);
            Fate::CutOff
        } else {
            Fate::Added
        };
        Neighbour { state, g, fate }
    }
}

impl<S: Space, L: FnMut(&Observation, &States<S::State>)> Observer<S::State>
    for Recorder<'_, S, L>
{
    fn see(&mut self, expansion: &Expansion<'_, S::State>) {
        self.step.side = expansion.side();
        self.step.state = self.number(expansion.state());
        self.step.neighbours.clear();
        match self.search.algorithm {
            Algorithm::IdaStar | Algorithm::Iddfs => self.follow_deepening(expansion),
            _ => self.follow_graph_search(expansion),
        }
        self.peak = self.peak.max(self.step.frontier);
        (self.listener)(&self.step, &self.states);
    }

    fn states_kept(&self) -> u64 {
        self.states.len() as u64
    }
}
