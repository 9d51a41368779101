//! A solution: its exact cost, and its moves on demand.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::hanoi::decomposition::levels::{self, Measure, SolutionGraph};
use crate::hanoi::decomposition::{Decomposed, MoveRun, Policy, Unroller};
use crate::hanoi::puzzle::{Arrangement, Board, Move, Puzzle, State};
use crate::hanoi::solve::Engine;
use crate::search::budget::Budget;
use crate::search::outcome::Limit;
use crate::search::reduce;
use crate::text::{Amount, human};

/// The least cost of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distance {
    cost: BigUint,
    length: BigUint,
    algorithm: Engine,
}

impl Distance {
    pub(super) fn new(cost: BigUint, length: BigUint, algorithm: Engine) -> Self {
        Self {
            cost,
            length,
            algorithm,
        }
    }

    /// The least cost.
    pub fn cost(&self) -> &BigUint {
        &self.cost
    }

    /// The number of moves in the solution that has this cost.
    pub fn length(&self) -> &BigUint {
        &self.length
    }

    /// The algorithm that found it.
    pub fn algorithm(&self) -> Engine {
        self.algorithm
    }

    /// The length, and the cost if that differs: `3 moves costing 7`.
    pub(crate) fn in_words(&self) -> String {
        human::moves_and_cost(&self.length, &Amount::new(self.cost.clone(), 1))
    }
}

/// A way from a puzzle's start to its goal. It may have more moves than could ever be listed.
///
/// ```
/// use hanoi_search::{BigUint, Budget, NamedRule, Puzzle, Rules, solve};
///
/// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3)?, 100)?;
/// let solution = solve(&puzzle).into_result()?;
/// let before_the_middle = (BigUint::from(1u8) << 99) - 1u8;
/// let mut moves = solution.moves_after(&before_the_middle, &Budget::default())?;
/// assert_eq!(moves.next().unwrap().to_string(), "100:AC");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    puzzle: Puzzle,
    summary: Distance,
    /// Why it may not be cheapest, if that is not proved.
    caveat: Option<&'static str>,
    body: Body,
}

#[derive(Clone, Debug)]
enum Body {
    Listed(Vec<Move>),
    Decomposed(Policy),
    ByLevels(SolutionGraph),
}

impl Solution {
    pub(super) fn decomposed(
        puzzle: &Puzzle,
        by: Engine,
        decomposed: Decomposed,
        caveat: Option<&'static str>,
    ) -> Self {
        Self {
            puzzle: puzzle.clone(),
            summary: Distance::new(decomposed.cost, decomposed.length, by),
            caveat,
            body: Body::Decomposed(decomposed.policy),
        }
    }

    pub(super) fn by_levels(
        puzzle: &Puzzle,
        (cost, length): (BigUint, BigUint),
        graph: SolutionGraph,
    ) -> Self {
        Self {
            puzzle: puzzle.clone(),
            summary: Distance::new(cost, length, Engine::Structural),
            caveat: None,
            body: Body::ByLevels(graph),
        }
    }

    /// The last state within this cost, if the solution is from the decomposition for richer rules.
    pub(crate) fn state_within(
        &self,
        cost: &BigUint,
        budget: &Budget,
    ) -> Result<Option<State>, Limit> {
        match &self.body {
            Body::ByLevels(graph) => graph.state_after(cost, Measure::Cost, budget).map(Some),
            _ => Ok(None),
        }
    }

    pub(crate) fn listed(
        puzzle: &Puzzle,
        by: Engine,
        moves: Vec<Move>,
        caveat: Option<&'static str>,
    ) -> Self {
        let mut board = Board::new(puzzle);
        let play = |&step: &Move| board.play(step).expect("a solution's moves are legal");
        let cost: u64 = moves.iter().map(play).sum();
        Self {
            puzzle: puzzle.clone(),
            summary: Distance::new(cost.into(), moves.len().into(), by),
            caveat,
            body: Body::Listed(moves),
        }
    }

    pub(crate) fn summary(&self) -> &Distance {
        &self.summary
    }

    pub(super) fn into_distance(self) -> Distance {
        self.summary
    }

    /// The puzzle that this solves. Of several goals, it may have only the one that is reached.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> &BigUint {
        self.summary.cost()
    }

    /// The number of moves.
    pub fn length(&self) -> &BigUint {
        self.summary.length()
    }

    /// The algorithm that found it.
    pub fn algorithm(&self) -> Engine {
        self.summary.algorithm()
    }

    /// Whether it is proved that no solution costs less.
    pub fn is_proved_optimal(&self) -> bool {
        self.caveat.is_none()
    }

    /// What a reader must be told if this is not proved cheapest.
    pub(crate) fn warning(&self) -> Option<String> {
        let (algorithm, cost, caveat) = (self.algorithm(), self.cost(), self.caveat?);
        Some(format!(
            "not proved optimal: {algorithm} found cost {cost}, but {caveat}"
        ))
    }

    /// The moves, made as they are asked for.
    pub fn moves(&self) -> Moves<'_> {
        let moves = self.moves_after(&BigUint::ZERO, &Budget::default());
        moves.expect("the default budget has no limits")
    }

    /// The states passed, from the start to the goal.
    pub(crate) fn states(&self) -> impl Iterator<Item = State> {
        self.states_along(self.puzzle.start().clone(), self.moves())
    }

    /// A state of the solution, and those that the `moves` after it lead to.
    pub(crate) fn states_along(
        &self,
        first: State,
        mut moves: impl Iterator<Item = Move>,
    ) -> impl Iterator<Item = State> {
        std::iter::successors(Some(first), move |state| {
            let (step, mut next) = (moves.next()?, state.clone());
            next.apply(step, &self.puzzle);
            Some(next)
        })
    }

    /// The moves after the first `skip`, without going through those.
    ///
    /// # Errors
    /// If the budget's watcher stops the jump.
    pub fn moves_after(&self, skip: &BigUint, budget: &Budget) -> Result<Moves<'_>, Limit> {
        Ok(Moves {
            runs: self.runs_after(skip, budget)?,
            pending: Vec::new(),
        })
    }

    /// The state after `steps` moves, or `None` if there are fewer.
    ///
    /// ```
    /// use hanoi_search::{Budget, NamedRule, Puzzle, Rules, solve};
    ///
    /// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3)?, 3)?;
    /// let solution = solve(&puzzle).into_result()?;
    /// let middle = solution.state_after(&4u8.into(), &Budget::default())?;
    /// assert_eq!(middle, Some("BBC".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget's watcher stops the jump.
    pub fn state_after(&self, steps: &BigUint, budget: &Budget) -> Result<Option<State>, Limit> {
        Ok(Some(match &self.body {
            _ if steps > self.length() => return Ok(None),
            Body::Decomposed(_) if steps == self.length() => self.puzzle.goal().clone(),
            Body::Decomposed(policy) => policy.state_after(&self.puzzle, steps, budget)?,
            Body::ByLevels(graph) => graph.state_after(steps, Measure::Moves, budget)?,
            Body::Listed(moves) => {
                let mut board = Board::new(&self.puzzle);
                for &step in &moves[..steps.to_usize().unwrap_or(moves.len())] {
                    board.play(step).expect("a solution's moves are legal");
                }
                board.state()
            }
        }))
    }

    /// How often each disk moves, smallest first, or the remainders. A modulus of 0 is no modulus.
    ///
    /// ```
    /// use hanoi_search::{Budget, NamedRule, Puzzle, Rules, solve};
    ///
    /// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3)?, 3)?;
    /// let solution = solve(&puzzle).into_result()?;
    /// assert_eq!(solution.per_disk(None, &Budget::default())?, [4u8, 2, 1].map(Into::into));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget's watcher stops the count, or the numbers have over 100 million digits in all.
    pub fn per_disk(
        &self,
        modulus: Option<&BigUint>,
        budget: &Budget,
    ) -> Result<Vec<BigUint>, Limit> {
        let modulus = nonzero(modulus);
        match &self.body {
            Body::Decomposed(policy) => policy.per_disk(&self.puzzle, modulus, budget),
            Body::ByLevels(graph) => graph.per_disk(modulus, budget),
            Body::Listed(moves) => {
                let mut counts = vec![0u64; self.puzzle.disks()];
                for step in moves {
                    counts[step.disk - 1] += 1;
                }
                Ok(counts.iter().map(|&n| reduce(n.into(), modulus)).collect())
            }
        }
    }

    pub(crate) fn runs_after(&self, skip: &BigUint, budget: &Budget) -> Result<Runs<'_>, Limit> {
        Ok(match &self.body {
            _ if skip >= self.length() => Runs::Listed(&[]),
            Body::Decomposed(policy) => {
                Runs::Decomposed(Unroller::new(&self.puzzle, policy, skip, budget)?)
            }
            Body::ByLevels(graph) => Runs::ByLevels(levels::Unroller::new(graph, skip, budget)?),
            Body::Listed(moves) => Runs::Listed(&moves[skip.to_usize().unwrap_or(moves.len())..]),
        })
    }
}

pub(super) fn nonzero(modulus: Option<&BigUint>) -> Option<&BigUint> {
    modulus.filter(|modulus| !modulus.is_zero())
}

/// A solution's moves, some at a time.
#[derive(Debug)]
pub(crate) enum Runs<'a> {
    Listed(&'a [Move]),
    Decomposed(Unroller<'a>),
    ByLevels(levels::Unroller<'a>),
}

impl Runs<'_> {
    pub fn next_run(&mut self) -> Option<MoveRun<'_>> {
        match self {
            Self::Decomposed(unroller) => unroller.next_run(),
            Self::ByLevels(unroller) => {
                let moves = unroller.next_moves();
                (!moves.is_empty()).then_some(MoveRun { moves, memo: None })
            }
            Self::Listed(rest) => {
                let moves = rest.split_off(..rest.len().min(1024))?;
                (!moves.is_empty()).then_some(MoveRun { moves, memo: None })
            }
        }
    }
}

/// The moves of a [`Solution`], in order.
#[derive(Debug)]
pub struct Moves<'a> {
    runs: Runs<'a>,
    /// The rest of the current run, last move first.
    pending: Vec<Move>,
}

impl Iterator for Moves<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        while self.pending.is_empty() {
            self.pending
                .extend(self.runs.next_run()?.moves.iter().rev());
        }
        self.pending.pop()
    }
}
