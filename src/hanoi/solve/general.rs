//! Running the framework's searches on a puzzle: over the smallest key that fits its states, and
//! with the solver's heuristic.

use super::{Solution, Solver};
use crate::hanoi::puzzle::{Key, Move, Puzzle, PuzzleSpace};
use crate::hanoi::solve::{Engine, Heuristic};
use crate::search::error::Error;
use crate::search::outcome::{Outcome, Unsupported};
use crate::search::space::Cost;
use crate::search::{Algorithm, Entry, Run, Search, Work};

/// What a search found, whatever its keys were.
pub(crate) struct Found {
    pub moves: Vec<Move>,
    cost: Cost,
    /// Why it may not be cheapest.
    pub caveat: Option<&'static str>,
}

/// Evaluates `$body` with `$space` bound to the puzzle's space over the smallest key that fits.
macro_rules! with_space {
    ($puzzle:expr, |$space:ident| $body:expr) => {
        if let Some($space) = $puzzle.keyed_space::<$crate::hanoi::puzzle::PackedWord>() {
            $body
        } else if let Some($space) = $puzzle.keyed_space::<$crate::hanoi::puzzle::FacedWord>() {
            $body
        } else if let Some($space) = $puzzle.keyed_space::<$crate::hanoi::puzzle::StackWord>() {
            $body
        } else if let Some($space) = $puzzle.keyed_space::<$crate::hanoi::puzzle::PackedStacks>() {
            $body
        } else {
            let $space = $puzzle.space();
            $body
        }
    };
}
/// The same for work that is seldom large. Each key is another copy of the code, so it has only two.
macro_rules! with_simple_space {
    ($puzzle:expr, |$space:ident| $body:expr) => {
        if let Some($space) = $puzzle.keyed_space::<$crate::hanoi::puzzle::PackedWord>() {
            $body
        } else {
            let $space = $puzzle.space();
            $body
        }
    };
}
pub(super) use {with_simple_space, with_space};

impl Solver {
    /// Solves the puzzle and reports the work, as one line of a comparison.
    ///
    /// ```
    /// use hanoi_search::search::Algorithm;
    /// use hanoi_search::{NamedRule, Puzzle, Rules, Solver};
    ///
    /// let puzzle = Puzzle::towers(Rules::named(NamedRule::Linear, 3)?, 4)?;
    /// let entry = Solver::default().algorithm(Algorithm::Bfs).measure(&puzzle)?;
    /// assert_eq!(entry.work.map(|work| work.expanded), Some(80));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the algorithm or the heuristic does not apply.
    pub fn measure(&self, puzzle: &Puzzle) -> Result<Entry, Unsupported> {
        let engine = self.route(puzzle)?;
        if let Engine::Search(algorithm) = engine {
            let (outcome, work) = self.search(algorithm, puzzle)?;
            let is_exact = outcome.solved().is_some_and(|found| found.caveat.is_none());
            let entry = Entry::new(
                algorithm.name(),
                outcome.map(|found| found.cost.into()),
                is_exact,
            );
            return Ok(Entry {
                work: Some(work),
                ..entry
            });
        }
        let is_exact = self.expect_exact(puzzle).is_ok();
        let outcome = if is_exact {
            self.distance(puzzle)?
        } else {
            self.solve(puzzle)?.map(Solution::into_distance)
        };
        let outcome = outcome.map(|found| found.cost().clone());
        Ok(Entry::new(engine.name(), outcome, is_exact))
    }

    /// The search that these settings describe, and the space with the heuristic that it needs.
    pub(crate) fn prepare<'a, K: Key>(
        &self,
        algorithm: Algorithm,
        mut space: PuzzleSpace<'a, K>,
    ) -> Result<(Search, PuzzleSpace<'a, K>), Error> {
        let (mut search, mut heuristic) = (Search::new(algorithm), &self.heuristic);
        if self.engine == Engine::Auto {
            // A weight and the other conventions could make `auto` inexact.
            search.conventions.ties = self.conventions.ties;
            if algorithm.is_informed() {
                heuristic = &Heuristic::Pegs;
            }
        } else {
            (search.conventions, search.weight) = (self.conventions, self.weight);
        }
        if search.strategy(&space)?.uses_heuristic() {
            space = heuristic.attach(space, &self.budget)?;
        }
        Ok((
            search.budget(self.budget.clone().holding(space.held())),
            space,
        ))
    }

    /// Runs a general search. A limit that is met while its heuristic is built is its outcome.
    pub(crate) fn search(
        &self,
        algorithm: Algorithm,
        puzzle: &Puzzle,
    ) -> Result<(Outcome<Found>, Work), Unsupported> {
        with_space!(puzzle, |space| match self.prepare(algorithm, space) {
            Ok((search, space)) => {
                let Run { outcome, work } = search.run(&space, space.start())?;
                let found = outcome.map(|path| Found {
                    moves: path.moves().to_vec(),
                    cost: path.cost(),
                    caveat: path.caveat,
                });
                Ok((found, work))
            }
            Err(error) => Ok((stopped(error)?, Work::default())),
        })
    }
}

/// The outcome of a search whose heuristic could not be built.
pub(super) fn stopped<T>(error: Error) -> Result<Outcome<T>, Unsupported> {
    match error {
        Error::Stopped(stop) => Ok(Outcome::Stopped(stop)),
        other => Err(Unsupported(other.cause())),
    }
}
