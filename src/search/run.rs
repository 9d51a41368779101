//! A search with its settings, and how it is run.

use super::best_first::{Found, best_first, in_rounds};
use super::events::Observer;
use super::frontier::{GraphFrontier, PathFrontier};
use super::searcher::Searcher;
use super::{
    Algorithm, Conventions, Event, Expansion, GoalTest, Path, Priority, Quality, Repeats, Strategy,
    Ties, Work, backward_roots, bidirectional,
};
use crate::search::budget::Budget;
use crate::search::outcome::{Outcome, Unsupported};
use crate::search::space::{Estimate, Space};

/// One algorithm with its settings, ready to run on any space. See [`Space`] for an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    pub(super) algorithm: Algorithm,
    pub(crate) weight: f64,
    pub(crate) conventions: Conventions,
    /// The strongest assumption allowed about the heuristic.
    pub(crate) quality: Quality,
    pub(crate) guesses: Guesses,
    pub(crate) budget: Budget,
}

/// How a search treats an [`Estimate::Guess`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Guesses {
    /// They are used, so the path is not proved cheapest.
    Doubted,
    /// They count as 0.
    Ignored,
    /// An audit has found that none is too high.
    Trusted,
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
    /// A search without limits. [`Algorithm::Auto`] takes A* if the space calls its heuristic
    /// admissible, and else the best exact search that the space supports.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            weight: 1.0,
            conventions: Conventions::default(),
            quality: Quality::Consistent,
            guesses: Guesses::Doubted,
            budget: Budget::default(),
        }
    }

    /// Multiplies the heuristic, rounding down. Above 1, the path is not proved cheapest.
    pub fn weight(mut self, weight: f64) -> Self {
        self.weight = weight;
        self
    }

    /// Sets when a neighbour joins the frontier. It has no effect on a search from both ends.
    ///
    /// ```
    /// use hanoi_search::search::{Algorithm, GoalTest, Repeats, Search, Ties};
    /// use hanoi_search::{NamedRule, Puzzle, Rules};
    ///
    /// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3)?, 3)?;
    /// let bfs = Search::new(Algorithm::Bfs).goal_test(GoalTest::Expanded).ties(Ties::Name);
    /// let graph = bfs.clone().repeats(Repeats::Closed).run(&puzzle.space(), puzzle.start())?;
    /// let tree = bfs.repeats(Repeats::Tree).run(&puzzle.space(), puzzle.start())?;
    /// assert!(graph.work.expanded < 27 && tree.work.expanded > 1000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn repeats(mut self, repeats: Repeats) -> Self {
        self.conventions.repeats = Some(repeats);
        self
    }

    /// Sets when a state is tested. It has no effect on a search from both ends.
    pub fn goal_test(mut self, goal_test: GoalTest) -> Self {
        self.conventions.goal_test = Some(goal_test);
        self
    }

    /// Sets which of the tied states goes first.
    pub fn ties(mut self, ties: Ties) -> Self {
        self.conventions.ties = Some(ties);
        self
    }

    /// Sets the most moves that [`Algorithm::Dls`] makes.
    pub fn depth_limit(mut self, moves: u32) -> Self {
        self.conventions.depth_limit = Some(moves);
        self
    }

    /// Sets how many states [`Algorithm::Beam`] keeps in each layer.
    pub fn beam_width(mut self, states: u32) -> Self {
        self.conventions.beam_width = Some(states);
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
        self.drive(space, start, None)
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
        self.drive(
            space,
            start,
            Some(&mut |event| {
                if let Event::Expand(expansion) = event {
                    observer(expansion);
                }
            }),
        )
    }

    /// The same search with `Auto` replaced by its choice.
    pub(crate) fn resolved<S: Space>(&self, space: &S, start: &S::State) -> Self {
        if self.algorithm != Algorithm::Auto {
            return self.clone();
        }
        let Conventions {
            repeats, goal_test, ..
        } = self.conventions;
        let may_meet = repeats.is_none() && goal_test.is_none();
        let algorithm = match space.heuristic(start) {
            Some(Estimate::AtLeast(_)) => Algorithm::AStar,
            _ if may_meet && backward_roots(space, start).is_ok() => Algorithm::Bidirectional,
            _ if space.has_unit_costs() => Algorithm::Bfs,
            _ => Algorithm::Dijkstra,
        };
        Self {
            algorithm,
            weight: 1.0,
            guesses: Guesses::Ignored,
            ..self.clone()
        }
    }

    pub(crate) fn strategy(&self, space: &impl Space) -> Result<Strategy, Unsupported> {
        Strategy::new(self.algorithm, self.conventions, space.has_unit_costs())
    }

    /// The heuristic as the algorithm uses it, weight included.
    #[inline]
    pub(crate) fn estimate<S: Space>(&self, space: &S, state: &S::State) -> Option<Estimate> {
        let estimate = match space.heuristic(state)? {
            Estimate::Guess(cost) => match self.guesses {
                Guesses::Doubted => Estimate::Guess(cost),
                Guesses::Ignored => Estimate::AtLeast(0),
                Guesses::Trusted => Estimate::AtLeast(cost),
            },
            estimate => estimate,
        };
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

    /// Searches, and tells the observer every event.
    pub(crate) fn drive<S: Space>(
        &self,
        space: &S,
        start: &S::State,
        observer: Option<Observer<'_, S::State>>,
    ) -> Ran<S> {
        let search = self.resolved(space, start);
        let (algorithm, strategy) = (search.algorithm, search.strategy(space)?);
        let estimate = algorithm
            .is_informed()
            .then(|| search.estimate(space, start));
        let observer = observer.map(|observer| observer as Observer<'_, _>);
        let mut searcher = Searcher::new(&search, strategy, space, observer);
        let found = match estimate {
            Some(None) => return Err(Unsupported(format!("{algorithm} needs a heuristic"))),
            Some(Some(Estimate::AtLeast(Estimate::INFINITE..))) => {
                searcher.begin(start, &mut PathFrontier::new(&strategy));
                Ok(None)
            }
            _ if algorithm == Algorithm::Bidirectional => {
                bidirectional::search(&mut searcher, start, &backward_roots(space, start)?)
            }
            _ if strategy.restarts() => in_rounds(&mut searcher, |round| one_way(round, start)),
            _ => one_way(&mut searcher, start),
        };
        let outcome = match found {
            Ok(Some(states)) => {
                let path = Path::along(space, states, strategy.why_unproved(searcher.quality));
                let reason = "the space's predecessors do not mirror its successors";
                Outcome::Solved(path.ok_or_else(|| Unsupported(reason.into()))?)
            }
            Ok(None) => searcher.exhausted(),
            Err(stop) => Outcome::Stopped(stop),
        };
        let work = searcher.work();
        Ok(Run { outcome, work })
    }
}

/// Runs the loop from the start, on the frontier that needs the least memory.
fn one_way<S: Space>(searcher: &mut Searcher<'_, S>, start: &S::State) -> Found<S> {
    let strategy = searcher.strategy;
    if strategy.priority == Priority::Deepest
        && matches!(strategy.repeats, Repeats::Acyclic | Repeats::Tree)
    {
        let mut frontier = PathFrontier::new(&strategy);
        searcher.begin(start, &mut frontier);
        best_first(searcher, frontier)
    } else {
        let mut frontier = GraphFrontier::new(&strategy);
        searcher.begin(start, &mut frontier);
        best_first(searcher, frontier)
    }
}
