//! Solving a Hanoi puzzle by the best route.
//!
//! A [`Solver`] holds the settings, with an `engine` among them. A `plan` chooses the route: the
//! decomposition, the tile search or a general search. `answers` carries it out, and a [`Solution`] is
//! the result of any route. `bounds` has what is known without a search, and `stage` what a
//! checkpoint needs.
//!
//! `general` runs the framework's searches with Hanoi's `heuristic`s and pattern databases. `nearest`
//! and `far_goals` choose among several goals, and `fallback` turns to a search where a route fails.
//! `explanation` and `trace` show how an answer was found, and `metered` finds many distances within a
//! fixed amount of work.

mod answers;
mod bounds;
mod engine;
mod explanation;
mod fallback;
mod far_goals;
mod general;
mod heuristic;
mod metered;
mod nearest;
mod patterns;
mod plan;
mod solution;
#[cfg(feature = "commands")]
pub(crate) mod stage;
mod trace;

pub use engine::Engine;
pub use explanation::Explanation;
pub use heuristic::Heuristic;
pub(crate) use metered::MeteredSolver;
pub(crate) use plan::{Plan, Question, Route};
pub use solution::{Distance, Moves, Solution};

use num_bigint::BigUint;

use crate::hanoi::decomposition::frame_stewart;
use crate::hanoi::long_search::LongSearch;
use crate::hanoi::puzzle::Puzzle;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::{Limit, Outcome, Unsupported};
use crate::search::{Algorithm, Conventions, Quality, Search, Strategy};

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
    pub(crate) engine: Engine,
    heuristic: Heuristic,
    weight: f64,
    pub(crate) conventions: Conventions,
    budget: Budget,
    pub(crate) long: LongSearch,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            heuristic: Heuristic::Pegs,
            weight: 1.0,
            conventions: Conventions::default(),
            budget: Budget::default(),
            long: LongSearch::default(),
        }
    }
}

/// A solver with the search's algorithm, weight, conventions and budget.
impl From<Search> for Solver {
    fn from(search: Search) -> Self {
        Self {
            engine: search.algorithm().into(),
            weight: search.weight,
            conventions: search.conventions,
            budget: search.budget,
            ..Self::default()
        }
    }
}

impl Solver {
    /// Sets the algorithm; the default is [`Engine::Auto`].
    pub fn algorithm(mut self, algorithm: impl Into<Engine>) -> Self {
        self.engine = algorithm.into();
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
    pub fn route(&self, puzzle: &Puzzle) -> Result<Engine, Unsupported> {
        Ok(Plan::new(self, puzzle, Question::Cost)?.engine())
    }

    /// Finds a solution. It says itself whether it is proved cheapest.
    ///
    /// # Errors
    /// If the algorithm or the heuristic does not apply.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome<Solution>, Unsupported> {
        Plan::new(self, puzzle, Question::Cost)?.solve()
    }

    /// Finds the least cost, without the moves where that is faster.
    ///
    /// # Errors
    /// If the algorithm or the heuristic does not apply, or cannot prove a cost to be the least.
    pub fn distance(&self, puzzle: &Puzzle) -> Result<Outcome<Distance>, Unsupported> {
        self.expect_exact(puzzle)?;
        Plan::new(self, puzzle, Question::Cost)?.distance()
    }

    /// Refuses settings under which a solution's cost is not proved to be the distance.
    pub(crate) fn expect_exact(&self, puzzle: &Puzzle) -> Result<(), Unsupported> {
        let algorithm = self.engine;
        match self.why_unproved(puzzle) {
            Some(caveat) => Err(Unsupported(format!(
                "{algorithm} cannot prove a distance here: {caveat}"
            ))),
            None => Ok(()),
        }
    }

    fn why_unproved(&self, puzzle: &Puzzle) -> Option<&'static str> {
        if self.engine == Engine::FrameStewart {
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
        self.strategy(self.engine.search()?, puzzle)
            .ok()?
            .why_unproved(heuristic)
    }

    fn strategy(&self, algorithm: Algorithm, puzzle: &Puzzle) -> Result<Strategy, Unsupported> {
        Strategy::new(algorithm, self.conventions, puzzle.has_unit_costs())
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
        let plan = Plan::new(self, puzzle, Question::Count).expect("any solver can count");
        plan.count(solution::nonzero(modulus))
    }

    /// Counts the states at each distance from the start, as [`search::layers`](crate::search::layers) does, but by tiles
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
    /// If the algorithm does not apply, or a limit is reached. The layers already told are complete.
    pub fn layers(&self, puzzle: &Puzzle, mut on_layer: impl FnMut(u64, u64)) -> Result<(), Error> {
        Ok(Plan::new(self, puzzle, Question::Layers)?.layers(&mut on_layer)?)
    }
}

/// The least cost by the route of `auto`, or `None` if the goal is unreachable.
pub(crate) fn least_cost(puzzle: &Puzzle, budget: &Budget) -> Result<Option<BigUint>, Limit> {
    let distance = Solver::default().budget(budget.clone()).distance(puzzle);
    let outcome = distance.expect("`auto` applies to every puzzle");
    outcome.map(|found| found.cost().clone()).or_limit()
}
