//! Solving a Hanoi puzzle by the best route.
//!
//! A [`Solver`] holds the settings, `route` chooses among the decomposition, the tile search and
//! general search, and a [`Solution`] is the result of any of them. `general` runs the framework's
//! searches with Hanoi's `heuristic`s and pattern databases, and `large` the faster ones. `nearest`
//! picks one of several goals for the faster routes. `explanation` and `trace` show how an answer
//! was found, and `metered` finds many distances within a fixed amount of work.

mod explanation;
mod general;
mod heuristic;
mod large;
mod metered;
mod nearest;
mod patterns;
mod route;
mod solution;
mod trace;

use num_bigint::BigUint;

pub use explanation::Explanation;
pub use heuristic::{Heuristic, Unguided};
pub(crate) use metered::MeteredSolver;
pub use solution::{Distance, Moves, Solution};

use crate::hanoi::decomposition::{self, frame_stewart};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::tiles;
use crate::search::budget::Budget;
use crate::search::outcome::{Limit, Outcome, Unsupported};
use crate::search::{self, Algorithm, Conventions, GoalTest, Quality, Repeats, Strategy, Ties};
use general::with_space;

/// Finds a cheapest solution by the best route, without limits.
///
/// ```
/// use hanoi_search::{NamedRule, Puzzle, Rules, solve};
///
/// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3)?, 64)?;
/// let solution = solve(&puzzle).into_result()?;
/// assert_eq!(solution.cost().to_string(), "18446744073709551615");
/// assert_eq!(solution.moves().next().unwrap().to_string(), "1:AB");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome<Solution> {
    let outcome = Solver::default().solve(puzzle);
    outcome.expect("`auto` applies to every puzzle")
}

/// Solves puzzles by a chosen algorithm, within a budget.
///
/// ```
/// use hanoi_search::search::{Algorithm, Heuristic};
/// use hanoi_search::{Budget, NamedRule, Puzzle, Rules, Solver};
///
/// let puzzle = Puzzle::towers(Rules::named(NamedRule::Star, 4)?, 5)?;
/// let solver = Solver::default()
///     .algorithm(Algorithm::AStar)
///     .heuristic(Heuristic::Pdb(vec![3, 2]))
///     .budget(Budget::default().max_states(10_000));
/// let solution = solver.solve(&puzzle)?.into_result()?;
/// assert_eq!(solution.cost().to_string(), "23");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    algorithm: Algorithm,
    heuristic: Heuristic,
    weight: f64,
    pub(crate) conventions: Conventions,
    budget: Budget,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            heuristic: Heuristic::Pegs,
            weight: 1.0,
            conventions: Conventions::default(),
            budget: Budget::default(),
        }
    }
}

impl Solver {
    /// Sets the algorithm; the default is [`Algorithm::Auto`].
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self
    }

    /// Sets the heuristic for informed algorithms; the default is [`Heuristic::Pegs`].
    pub fn heuristic(mut self, heuristic: Heuristic) -> Self {
        self.heuristic = heuristic;
        self
    }

    /// Multiplies the heuristic. Above 1, a solution is not proved cheapest.
    pub fn weight(mut self, weight: f64) -> Self {
        self.weight = weight;
        self
    }

    /// For a search that is named; see [`Search::repeats`](crate::search::Search::repeats).
    pub fn repeats(mut self, repeats: Repeats) -> Self {
        self.conventions.repeats = Some(repeats);
        self
    }

    /// For a search that is named; see [`Search::goal_test`](crate::search::Search::goal_test).
    pub fn goal_test(mut self, goal_test: GoalTest) -> Self {
        self.conventions.goal_test = Some(goal_test);
        self
    }

    /// For a search that is named; see [`Search::ties`](crate::search::Search::ties).
    pub fn ties(mut self, ties: Ties) -> Self {
        self.conventions.ties = Some(ties);
        self
    }

    /// For a search that is named; see [`Search::depth_limit`](crate::search::Search::depth_limit).
    pub fn depth_limit(mut self, moves: u32) -> Self {
        self.conventions.depth_limit = Some(moves);
        self
    }

    /// For a search that is named; see [`Search::beam_width`](crate::search::Search::beam_width).
    pub fn beam_width(mut self, states: u32) -> Self {
        self.conventions.beam_width = Some(states);
        self
    }

    /// Sets the limits.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    pub(crate) fn limits(&self) -> &Budget {
        &self.budget
    }

    /// The algorithm that will run for this puzzle: never `Auto`.
    ///
    /// # Errors
    /// If the algorithm that was asked for does not apply, or its heuristic does not.
    pub fn route(&self, puzzle: &Puzzle) -> Result<Algorithm, Unsupported> {
        if self.algorithm.is_search() && self.strategy(puzzle)?.uses_heuristic() {
            self.heuristic.applies(puzzle)?;
        }
        route::choose(self.algorithm, puzzle)
    }

    /// Finds a solution. It says itself whether it is proved cheapest.
    ///
    /// # Errors
    /// If the algorithm or the heuristic does not apply.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome<Solution>, Unsupported> {
        let algorithm = self.route(puzzle)?;
        if needs_nearest_goal(algorithm, puzzle) {
            return match self.nearest_goal(puzzle)? {
                Outcome::Solved((single, _)) => self.solve(&single),
                Outcome::Unreachable => Ok(Outcome::Unreachable),
                Outcome::Stopped(stop) => Ok(Outcome::Stopped(stop)),
            };
        }
        if matches!(algorithm, Algorithm::Structural | Algorithm::FrameStewart) {
            return Ok(self.planned(algorithm, puzzle));
        }
        let found = route::search(self.algorithm, puzzle, |core| {
            if self.is_large(algorithm, core) {
                return Ok(self.large_moves(algorithm, core).map(|moves| (moves, None)));
            }
            self.search_moves(algorithm, core)
        })?;
        Ok(found.map(|(moves, caveat)| Solution::listed(puzzle, algorithm, moves, caveat)))
    }

    /// The solution by a route that needs no search.
    fn planned(&self, route: Algorithm, puzzle: &Puzzle) -> Outcome<Solution> {
        let planned = decomposition::solve(puzzle, &self.budget);
        planned.map(|planned| Solution::planned(puzzle, route, planned, self.why_unproved(puzzle)))
    }

    /// Finds the least cost, without the moves where that is faster.
    ///
    /// # Errors
    /// If the algorithm or the heuristic does not apply, or cannot prove a cost to be the least.
    pub fn distance(&self, puzzle: &Puzzle) -> Result<Outcome<Distance>, Unsupported> {
        self.expect_exact(puzzle)?;
        let algorithm = self.route(puzzle)?;
        if needs_nearest_goal(algorithm, puzzle) {
            return Ok(self.nearest_goal(puzzle)?.map(|(_, distance)| distance));
        }
        // With costs, only the moves themselves tell how many they are.
        if !self.is_large(algorithm, puzzle) || !puzzle.has_unit_costs() {
            return Ok(self.solve(puzzle)?.map(Solution::into_distance));
        }
        let found = route::search(self.algorithm, puzzle, |core| {
            Ok(self.large_distance(algorithm, core))
        })?;
        Ok(found.map(|moves| Distance::new(moves.into(), moves.into(), algorithm)))
    }

    /// Whether this route is one of those in `large`.
    fn is_large(&self, route: Algorithm, puzzle: &Puzzle) -> bool {
        route == Algorithm::Tiles || route == Algorithm::Bidirectional && self.uses_frontier(puzzle)
    }

    /// Refuses settings under which a solution's cost is not proved to be the distance.
    pub(crate) fn expect_exact(&self, puzzle: &Puzzle) -> Result<(), Unsupported> {
        let algorithm = self.algorithm;
        match self.why_unproved(puzzle) {
            Some(caveat) => Err(Unsupported(format!(
                "{algorithm} cannot prove a distance here: {caveat}"
            ))),
            None => Ok(()),
        }
    }

    fn why_unproved(&self, puzzle: &Puzzle) -> Option<&'static str> {
        if self.algorithm == Algorithm::FrameStewart {
            let is_open =
                frame_stewart::towers(puzzle).is_some() && !frame_stewart::is_optimal(puzzle);
            return is_open.then_some(
                "on five or more pegs it is not proved that these moves are the fewest",
            );
        }
        let heuristic = if self.weight > 1.0 {
            Quality::MayOverestimate
        } else {
            Quality::Consistent
        };
        self.strategy(puzzle).ok()?.why_unproved(heuristic)
    }

    fn strategy(&self, puzzle: &Puzzle) -> Result<Strategy, Unsupported> {
        Strategy::new(self.algorithm, self.conventions, puzzle.has_unit_costs())
    }

    /// The number of cheapest solutions, or its remainder. A modulus of 0 is no modulus.
    ///
    /// ```
    /// use hanoi_search::{Puzzle, Rules, Solver};
    ///
    /// let puzzle = Puzzle::towers(Rules::new("A-B,B-C,A-C=2".parse()?), 3)?;
    /// assert_eq!(Solver::default().count_solutions(&puzzle, None)?, 4u8.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit is reached, or the number has over a million digits.
    pub fn count_solutions(
        &self,
        puzzle: &Puzzle,
        modulus: Option<&BigUint>,
    ) -> Result<BigUint, Limit> {
        let (modulus, budget) = (solution::nonzero(modulus), &self.budget);
        let core = route::core(puzzle);
        let searching = self.algorithm.is_search();
        if core.is_decomposable() && !searching {
            return decomposition::count_solutions(&core, modulus, budget);
        }
        if searching || route::is_small(&core) || !core.has_few_goals() {
            return with_space!(core, |space| {
                search::count_cheapest(&space, space.start(), modulus, budget)
            });
        }
        self.large_count(&core, modulus)
    }

    /// The engine that [`layers`](Self::layers) uses.
    pub(crate) fn layer_route(&self, puzzle: &Puzzle) -> Result<Algorithm, Unsupported> {
        let no_goal = puzzle.without_goal();
        match (self.algorithm, tiles::applies(&no_goal)) {
            (Algorithm::Auto, _) if route::suits_tiles(&no_goal) => Ok(Algorithm::Tiles),
            (Algorithm::Tiles, Ok(())) => Ok(Algorithm::Tiles),
            (Algorithm::Tiles, Err(reason)) => Err(Unsupported(reason)),
            _ if puzzle.has_unit_costs() => Ok(Algorithm::Bfs),
            _ => Ok(Algorithm::Dijkstra),
        }
    }

    /// Counts the states at each distance from the start, as [`search::layers`] does, but by tiles
    /// where they apply and no general algorithm was asked for.
    ///
    /// ```
    /// use hanoi_search::{NamedRule, Puzzle, Rules, Solver};
    ///
    /// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 4)?, 10)?;
    /// let mut radius = 0;
    /// Solver::default().layers(&puzzle, |depth, _| radius = depth)?;
    /// assert_eq!(radius, 49);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit is reached. The layers already told are complete.
    pub fn layers(&self, puzzle: &Puzzle, mut on_layer: impl FnMut(u64, u64)) -> Result<(), Limit> {
        let budget = &self.budget;
        if self.layer_route(puzzle) == Ok(Algorithm::Tiles) {
            return tiles::layers(&puzzle.without_goal(), budget, &mut on_layer);
        }
        let is_small = route::has_few_states(puzzle.pegs(), puzzle.disks());
        with_space!(puzzle, |space| {
            if self.algorithm == Algorithm::Auto && !is_small {
                self.frontier(&space).layers(space.start(), on_layer)
            } else {
                search::layers(&space, space.start(), budget, on_layer)
            }
        })
    }
}

fn needs_nearest_goal(algorithm: Algorithm, puzzle: &Puzzle) -> bool {
    matches!(algorithm, Algorithm::Structural | Algorithm::Tiles) && !puzzle.has_one_goal()
}
