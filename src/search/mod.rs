//! Graph search on any [`Space`], with the `pathfinding` crate as the engine.
//!
//! A [`Search`] is an [`Algorithm`] with its settings, and a [`Run`] is what it found: a [`Path`]
//! and the [`Work`] that it took. `one_way` and `bidirectional` call pathfinding, and `exhaust`
//! visits every state in order of cost. They all expand states through one `adapter`, which counts
//! the work, enforces the [`Budget`] and shows each [`Expansion`] to an observer. The `recorder` is
//! the observer that rebuilds the frontier, for [`compare()`] and for traces. `ties` orders equal
//! states by name. Beside pathfinding, `frontier` is a search that forgets old layers, and `meetings`
//! finds and counts paths in layers that were kept, `within` the few states that lie on them.

mod adapter;
mod algorithm;
mod bidirectional;
mod compare;
mod exhaust;
mod frontier;
mod meetings;
mod node;
mod one_way;
mod path;
pub(crate) mod recorder;
mod ties;
mod within;

pub use adapter::{Expansion, Side, Work};
pub use algorithm::Algorithm;
pub(crate) use compare::EntryReport;
pub use compare::{Comparison, Entry, compare};
pub use exhaust::layers;
pub(crate) use exhaust::{costs_to_goal, count_cheapest, reduce};
pub(crate) use frontier::{FrontierSearch, Paths};
pub(crate) use meetings::Meetings;
pub use path::Path;
pub(crate) use within::Within;

// Released under this path.
pub use crate::solve::{Heuristic, Unguided};

use crate::budget::Budget;
use crate::outcome::{Outcome, Unsupported};
use crate::space::{Estimate, Space};
use adapter::{Adapter, Observer};
use recorder::{Observation, Recorder};

/// One algorithm with its settings, ready to run on any space. See [`Space`] for an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    algorithm: Algorithm,
    weight: f64,
    ties_by_name: bool,
    pub(crate) budget: Budget,
}

/// What a search found, and the work that it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run<State, Move> {
    /// The path, or why there is none.
    pub outcome: Outcome<Path<State, Move>>,
    /// The counters.
    pub work: Work,
}

type Ran<S> = Result<Run<<S as Space>::State, <S as Space>::Move>, Unsupported>;

impl Search {
    /// A search without limits. [`Algorithm::Auto`] takes the best one that the space supports.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            weight: 1.0,
            ties_by_name: false,
            budget: Budget::default(),
        }
    }

    /// Multiplies the heuristic, rounding down. Above 1, the path is not proved cheapest.
    pub fn weight(mut self, weight: f64) -> Self {
        self.weight = weight;
        self
    }

    /// Breaks ties as one does by hand: neighbours come in the order of their
    /// [`label`](Space::label)s, and a priority queue gives the first by label among equals.
    pub fn ties_by_name(mut self, by_name: bool) -> Self {
        self.ties_by_name = by_name;
        self
    }

    /// Sets the limits.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// The algorithm that was asked for.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// Searches from `start`.
    ///
    /// # Errors
    /// If the algorithm needs something that the space does not provide.
    pub fn run<S: Space>(&self, space: &S, start: &S::State) -> Ran<S> {
        self.observe(space, start, |_| {})
    }

    /// Searches from `start`, and shows `observer` each expansion as it happens.
    ///
    /// # Errors
    /// If the algorithm needs something that the space does not provide.
    pub fn observe<S: Space>(
        &self,
        space: &S,
        start: &S::State,
        mut observer: impl FnMut(&Expansion<'_, S::State>),
    ) -> Ran<S> {
        self.drive(space, start, &mut observer)
    }

    /// Searches with the recorder on, which measures the frontier and tells `listener` each step.
    pub(crate) fn record<S: Space>(
        &self,
        space: &S,
        start: &S::State,
        listener: impl FnMut(&Observation, &recorder::States<S::State>),
    ) -> Ran<S> {
        let search = self.resolved(space, start);
        let mut recorder = Recorder::new(&search, space, start, listener);
        let mut run = search.drive(space, start, &mut recorder)?;
        run.work.peak_frontier = Some(recorder.peak_frontier());
        Ok(run)
    }

    /// The same search with `Auto` replaced by its choice.
    pub(crate) fn resolved<S: Space>(&self, space: &S, start: &S::State) -> Self {
        let algorithm = match self.algorithm {
            Algorithm::Auto if bidirectional::goals(space, start).is_ok() => {
                Algorithm::Bidirectional
            }
            Algorithm::Auto if space.has_unit_costs() => Algorithm::Bfs,
            Algorithm::Auto => Algorithm::Dijkstra,
            chosen => chosen,
        };
        Self {
            algorithm,
            ..self.clone()
        }
    }

    /// The heuristic as the algorithm uses it, weight included.
    pub(crate) fn estimate<S: Space>(&self, space: &S, state: &S::State) -> Option<Estimate> {
        let estimate = space.heuristic(state)?;
        let cost = estimate.cost();
        if (self.weight - 1.0).abs() < f64::EPSILON || cost == Estimate::INFINITE {
            return Some(estimate);
        }
        // The nudge keeps a product such as 1.15 * 20 from rounding down to 22.
        let weighted = (cost as f64 * self.weight + 1e-9) as u64;
        let weighted = weighted.min(Estimate::INFINITE - 1);
        Some(match estimate {
            Estimate::AtLeast(_) if self.weight < 1.0 => Estimate::AtLeast(weighted.min(cost)),
            _ => Estimate::Guess(weighted),
        })
    }

    fn drive<S: Space>(
        &self,
        space: &S,
        start: &S::State,
        observer: &mut impl Observer<S::State>,
    ) -> Ran<S> {
        let search = self.resolved(space, start);
        let algorithm = search.algorithm;
        if algorithm.is_informed() && space.heuristic(start).is_none() {
            return Err(Unsupported(format!("{algorithm} needs a heuristic")));
        }
        let adapter = Adapter::new(&search, space, observer);
        let states = match algorithm {
            Algorithm::Structural | Algorithm::Tiles | Algorithm::FrameStewart => {
                let reason = format!("{algorithm} is not a search over a space");
                return Err(Unsupported(reason));
            }
            Algorithm::Bidirectional => {
                let goals = bidirectional::goals(space, start)?;
                bidirectional::search(&adapter, start, &goals, &self.budget)
            }
            _ => one_way::search(&adapter, algorithm, start),
        };
        let caveat = algorithm.why_unproved(space.has_unit_costs(), adapter.guessed.get());
        let outcome = match states.map(|states| Path::along(space, states, caveat)) {
            Outcome::Solved(None) => {
                let reason = "the space's predecessors do not mirror its successors";
                return Err(Unsupported(reason.into()));
            }
            Outcome::Solved(Some(path)) => Outcome::Solved(path),
            Outcome::Unreachable => Outcome::Unreachable,
            Outcome::Stopped(stop) => Outcome::Stopped(stop),
        };
        let work = adapter.work.get();
        Ok(Run { outcome, work })
    }
}
