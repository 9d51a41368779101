//! What `solve` and `distance` report of a puzzle besides its cost.

use std::time::Duration;

use clap::Args;
use num_bigint::BigUint;

use crate::hanoi::decomposition;
use crate::hanoi::long_search::checkpoint::{Job, fingerprint};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::{Plan, Question, Solution, Solver};
use crate::problem::Answer;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::Limit;
use crate::text::values;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Counts")]
pub struct Counts {
    /// Count the cheapest solutions too
    #[arg(long)]
    pub solutions: bool,
    /// Count each disk's moves too
    #[arg(long)]
    pub per_disk: bool,
    /// Give the cost and all counts modulo M
    #[arg(long = "mod", value_name = "M", value_parser = values::modulus)]
    pub modulus: Option<BigUint>,
    /// Say how long the moves take at this time a move, such as 1s
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub pace: Option<Duration>,
}

impl Counts {
    /// Refuses at once what is sure to have too many digits.
    pub(super) fn expect_size(&self, puzzle: &Puzzle) -> Result<(), Error> {
        if self.per_disk && self.modulus.is_none() {
            decomposition::expect_per_disk(puzzle).map_err(explain)?;
        }
        Ok(())
    }

    pub(super) fn add_to(
        &self,
        answer: &mut Answer,
        solver: &Solver,
        puzzle: &Puzzle,
        solution: Option<&Solution>,
    ) -> Result<(), Error> {
        let modulus = self.modulus.as_ref();
        if let Some(solution) = solution.filter(|_| self.per_disk) {
            answer.moves_by_piece = Some(
                solution
                    .per_disk(modulus, solver.limits())
                    .map_err(explain)?,
            );
        }
        if self.solutions {
            answer.solutions = Some(solver.count_solutions(puzzle, modulus).map_err(explain)?);
        }
        Ok(())
    }

    /// The tile searches that an answer takes; see [`Plan::stage`]. The moves and the count are stages
    /// of their own, so that neither's snapshot replaces the other's.
    pub(super) fn job(
        &self,
        solver: &Solver,
        puzzle: &Puzzle,
        lists_moves: bool,
        trial: Option<&Budget>,
    ) -> Result<Job, Error> {
        let stage = |question| Plan::new(solver, puzzle, question)?.stage(trial);
        let distance = stage(Question::Cost)?;
        let moves = distance
            .filter(|_| lists_moves || self.per_disk)
            .map(|own| fingerprint(&(own, "moves")));
        let mut count = None;
        if self.solutions {
            let modulus = self.modulus.as_ref().map(BigUint::to_u32_digits);
            count = stage(Question::Count)?.map(|own| fingerprint(&(own, modulus)));
        }
        let what = match (moves, count) {
            (None, None) => "the distance",
            (Some(_), None) => "the moves",
            (None, Some(_)) => "the count of solutions",
            (Some(_), Some(_)) => "the moves and the count of solutions",
        };
        Ok(Job {
            title: format!("{what} for {}", puzzle.summary()),
            stages: [distance, moves, count].into_iter().flatten().collect(),
        })
    }
}

fn explain(limit: Limit) -> Error {
    match limit {
        Limit::Size { .. } => {
            Error::too_large(limit.to_string(), "ask for the remainders with --mod")
        }
        _ => limit.into(),
    }
}
