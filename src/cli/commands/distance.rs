use std::path::PathBuf;

use clap::Args;
use serde_json::Value;

use crate::cli::answer::{Answer, CountOptions};
use crate::cli::failure::{Done, Failure};
use crate::cli::options::{PuzzleOptions, SearchOptions};
use crate::cli::{batch, output};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// Print the least cost
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi distance --rules classic -n 64 --pace 1s
  hanoi distance --rules classic -p 4 -n 4 --solutions")]
#[command(mut_arg("algorithm", SearchOptions::exact_only))]
pub(in crate::cli) struct Distance {
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    /// Answer one puzzle for each line of this JSON Lines file, or - for standard input
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    counts: CountOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Distance {
    pub fn run(self) -> Done {
        if let Some(path) = &self.batch {
            return batch::run(path, &self.puzzle, &self.search.limits, None, |line| {
                let solver = self.search.solver_within(line.budget.clone());
                Ok(self.answer(&solver, line.puzzle)?.record())
            });
        }
        let puzzle = self.puzzle.puzzle()?;
        let answer = self.answer(&self.search.solver(), &puzzle)?;
        if self.json {
            output::put(
                None,
                format_args!("{}\n", Value::from(answer.record().fields)),
            )?;
        } else {
            output::put(None, answer.cost_line() + &answer.count_lines())?;
        }
        answer.conclude(&puzzle)
    }

    fn answer(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Answer<'_>, Failure> {
        solver.expect_exact(puzzle).map_err(|reason| {
            Failure::usage(
                reason.to_string(),
                "choose an exact algorithm, or use `hanoi solve`",
            )
        })?;
        let mut solution = None;
        let outcome = if self.counts.needs_solution() {
            solver
                .solve(puzzle)?
                .map(|found| solution.insert(found).summary().clone())
        } else {
            solver.distance(puzzle)?
        };
        Answer::new(&self.counts, solver, puzzle, outcome, solution.as_ref())
    }
}
