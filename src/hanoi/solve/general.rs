//! Running the framework's searches on a puzzle: over the smallest key that fits its states, and
//! with the solver's heuristic.

use super::{Solution, Solver, Unguided, route};
use crate::hanoi::puzzle::{Key, Move, PackedWord, Puzzle, PuzzleSpace};
use crate::search::budget::Progress;
use crate::search::outcome::{Outcome, Stop, Unsupported};
use crate::search::{Algorithm, Entry, Run, Search, Work, by_pathfinding};

type FoundMoves = (Vec<Move>, Option<&'static str>);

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
pub(super) use with_space;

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
        let algorithm = self.route(puzzle)?;
        if algorithm.is_search() {
            return with_space!(puzzle, |space| {
                let run = self.run(algorithm, space, |search, space| {
                    search.run(space, space.start())
                })?;
                Ok(Entry::of(algorithm, run, 1))
            });
        }
        let is_exact = self.expect_exact(puzzle).is_ok();
        let outcome = if is_exact {
            self.distance(puzzle)?
        } else {
            self.solve(puzzle)?.map(Solution::into_distance)
        };
        let outcome = outcome.map(|found| found.cost().clone());
        Ok(Entry::new(algorithm, outcome, is_exact))
    }

    /// The search that these settings describe, and the space with the heuristic that it needs.
    pub(crate) fn prepare<'a, K: Key>(
        &self,
        algorithm: Algorithm,
        mut space: PuzzleSpace<'a, K>,
    ) -> Result<(Search, PuzzleSpace<'a, K>), Unguided> {
        let mut search = Search::new(algorithm).weight(self.weight);
        if self.algorithm == Algorithm::Auto {
            // The other conventions could make `auto` inexact.
            search.conventions.ties = self.conventions.ties;
        } else {
            search.conventions = self.conventions;
        }
        if search.strategy(&space)?.uses_heuristic() {
            space = self.heuristic.attach(space, &self.budget)?;
        }
        Ok((
            search.budget(self.budget.clone().holding(space.held())),
            space,
        ))
    }

    /// Whether `auto` leaves a puzzle to the `pathfinding` crate, whose searches cannot be stopped.
    pub(crate) fn uses_pathfinding(&self, puzzle: &Puzzle) -> bool {
        // The two sides of a search may each expand every state.
        let has_room = self.budget.state_limit() >= 2 * route::SMALL_SPACE as u64;
        self.algorithm == Algorithm::Auto
            && route::is_small(puzzle)
            && puzzle.has_plain_stacks()
            && self.conventions.ties.is_none()
            && has_room
    }

    /// The moves that a general algorithm finds, and why they may not be cheapest.
    pub(super) fn search_moves(
        &self,
        algorithm: Algorithm,
        puzzle: &Puzzle,
    ) -> Result<Outcome<FoundMoves>, Unsupported> {
        if self.uses_pathfinding(puzzle) {
            let space = puzzle
                .keyed_space::<PackedWord>()
                .expect("so few disks fit a word");
            let search = |()| by_pathfinding(algorithm, &space, space.start());
            let path = Outcome::from(self.budget.check(Progress::default()).map(search));
            return Ok(path.map(|path| (path.moves().to_vec(), None)));
        }
        with_space!(puzzle, |space| {
            let run = self.run(algorithm, space, |search, space| {
                search.run(space, space.start())
            })?;
            Ok(run.outcome.map(|path| (path.moves().to_vec(), path.caveat)))
        })
    }

    /// Gives the space its heuristic, and runs the search. A limit that is met while the heuristic
    /// is built is the run's outcome.
    fn run<K: Key>(
        &self,
        algorithm: Algorithm,
        space: PuzzleSpace<'_, K>,
        run: impl FnOnce(Search, &PuzzleSpace<'_, K>) -> Result<Run<K, Move>, Unsupported>,
    ) -> Result<Run<K, Move>, Unsupported> {
        match self.prepare(algorithm, space) {
            Ok((search, space)) => run(search, &space),
            Err(Unguided::Unsupported(reason)) => Err(reason),
            Err(Unguided::Limit(limit)) => Ok(Run {
                outcome: Outcome::Stopped(Stop::new(limit)),
                work: Work::default(),
            }),
        }
    }
}
