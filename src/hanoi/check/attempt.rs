//! Replaying moves against the rules and the least cost.

use std::fmt::Display;

use num_bigint::BigUint;

use super::grade::{Grade, Illegal, Verdict};
use super::waste::WasteFinder;
use crate::hanoi::puzzle::{Board, IllegalMove, Move, Peg, Puzzle};
use crate::hanoi::solve::{MeteredSolver, Solver};
use crate::search::outcome::{Outcome, Unsupported};

/// Someone's moves, taken one at a time in bounded memory.
///
/// ```
/// use hanoi_search::check::{Attempt, Verdict};
/// use hanoi_search::{Move, NamedRule, Peg, Puzzle, Rules, Solver};
///
/// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3)?, 1)?;
/// let solver = Solver::default();
/// let mut attempt = Attempt::new(&puzzle, &solver)?;
/// attempt.play(Move::new(1, Peg::A, Peg::B));
/// attempt.play_top(Peg::B, Peg::C);
/// let grade = attempt.grade()?;
/// assert_eq!(grade.verdict(), Verdict::Longer);
/// assert_eq!(grade.first_wasted(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Attempt<'a> {
    pub(super) puzzle: &'a Puzzle,
    solver: &'a Solver,
    pub(super) board: Board<'a>,
    pub(super) moves: u64,
    pub(super) cost: u128,
    illegal: Option<Illegal>,
    waste: WasteFinder<'a>,
}

impl<'a> Attempt<'a> {
    /// An attempt without moves yet. `solver` finds the least costs to compare it with.
    ///
    /// # Errors
    /// If the solver cannot prove a cost to be the least.
    pub fn new(puzzle: &'a Puzzle, solver: &'a Solver) -> Result<Self, Unsupported> {
        solver.expect_exact(puzzle)?;
        solver.route(puzzle)?;
        Ok(Self {
            puzzle,
            solver,
            board: Board::new(puzzle),
            moves: 0,
            cost: 0,
            illegal: None,
            waste: WasteFinder::new(puzzle),
        })
    }

    /// Takes the next move. Those after an illegal one are only counted.
    #[inline]
    pub fn play(&mut self, step: Move) {
        if self.illegal.is_some() {
            self.moves += 1;
            return;
        }
        match self.board.play(step) {
            Ok(cost) => {
                self.moves += 1;
                self.cost += u128::from(cost);
                self.waste.push(step, self.solver);
            }
            Err(cause @ IllegalMove::Condition(_)) => {
                let broken = self.board.broken_condition(step).unwrap_or_default();
                self.refuse(&format_args!("{cause}: {broken}"), Some(cause));
            }
            Err(reason) => self.refuse(&reason, Some(reason)),
        }
    }

    /// Moves the top disk of `from`.
    #[inline]
    pub fn play_top(&mut self, from: Peg, to: Peg) {
        match self.board.top_move(from, to) {
            Ok(step) => self.play(step),
            Err(reason) => self.refuse(&reason, Some(reason)),
        }
    }

    /// Takes a move to or from a peg that the puzzle does not have.
    pub(super) fn refuse_peg(&mut self, label: impl Display) {
        self.refuse(&format_args!("there is no peg {label}"), None);
    }

    #[cold]
    fn refuse(&mut self, reason: &dyn Display, cause: Option<IllegalMove>) {
        self.moves += 1;
        self.illegal.get_or_insert_with(|| Illegal {
            step: self.moves,
            reason: reason.to_string(),
            cause,
        });
    }

    pub(super) fn is_legal(&self) -> bool {
        self.illegal.is_none()
    }

    /// The number of moves before the first illegal one.
    pub(super) fn legal_moves(&self) -> u64 {
        let illegal = self.illegal.as_ref();
        illegal.map_or(self.moves, |illegal| illegal.step - 1)
    }

    pub(super) fn is_solution(&self) -> bool {
        self.is_legal() && self.board.is_solved()
    }

    /// Judges the moves so far.
    ///
    /// Only the verdict on a solution waits for the solver. Every other figure gets a fixed amount
    /// of work, and is left out if that is not enough.
    ///
    /// # Errors
    /// If the solver's heuristic does not apply.
    pub fn grade(self) -> Result<Grade, Unsupported> {
        let is_solution = self.is_solution();
        let mut grade = Grade {
            verdict: match &self.illegal {
                Some(_) => Verdict::Illegal,
                None if is_solution => Verdict::Valid,
                None => Verdict::Unfinished,
            },
            moves: self.moves,
            cost: self.cost.into(),
            state: self.board.state(),
            illegal: self.illegal.clone(),
            optimum: Outcome::Unreachable,
            remaining: Outcome::Solved(BigUint::ZERO),
            first_wasted: Ok(None),
        };
        let mut metered;
        if is_solution {
            metered = MeteredSolver::long(self.solver);
            grade.optimum = self.optimum(&grade.cost)?;
            grade.verdict = match grade.optimum.solved() {
                Some(least) if *least == grade.cost => Verdict::Optimal,
                Some(_) => Verdict::Longer,
                None => Verdict::Valid,
            };
        } else {
            metered = MeteredSolver::brief(self.solver);
            grade.optimum = metered.distance(self.puzzle);
            let rest = self.puzzle.starting_at(grade.state.clone());
            grade.remaining = MeteredSolver::brief(self.solver).distance(&rest);
        }
        let total = grade.remaining.solved().map(|rest| rest + self.cost);
        if let Some(least) = grade.optimum.solved()
            && total.as_ref() != Some(least)
        {
            grade.first_wasted = self.waste.first_wasted(least, &mut metered);
        }
        Ok(grade)
    }

    /// The least cost. A solution that meets a lower bound proves it where the solver cannot.
    fn optimum(&self, cost: &BigUint) -> Result<Outcome<BigUint>, Unsupported> {
        Ok(match self.solver.distance(self.puzzle)? {
            Outcome::Stopped(stop) if stop.lower_bound.as_ref() == Some(cost) => {
                Outcome::Solved(cost.clone())
            }
            outcome => outcome.map(|found| found.cost().clone()),
        })
    }
}
