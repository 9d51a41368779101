use std::path::Path;

use clap::Args;

use crate::cli::exit::{Done, Status, note_on_failure};
use crate::cli::options::{LimitOptions, RuleOptions, search};
use crate::cli::output::Output;
use crate::cli::summary::conclude_solution;
use crate::cli::{help, input};
use crate::commands::search::SearchSettings;
use crate::hanoi::format::{Format, InputFormat, Listing};
use crate::hanoi::problem::ListedMoves;
use crate::text::values;

/// Solve the exam: read input.txt and write output.txt, in the current folder
#[derive(Args)]
#[command(after_help = "\
input.txt holds n, then three lists for the start and three for the goal: each peg's disks from
bottom to top, closed by 0.

Example:
  echo 3  3 2 0  1 0  0  1 0  3 2 0  0 > input.txt && hanoi exam && cat output.txt")]
#[command(mut_args(help::hide_if_rare))]
pub(in crate::cli) struct ExamArgs {
    #[command(flatten)]
    rules: RuleOptions,
    /// Refuse a longer listing than this [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    max_output: Option<u64>,
    #[command(flatten)]
    search: SearchSettings,
    #[command(flatten)]
    limits: LimitOptions,
}

impl ExamArgs {
    pub fn run(self) -> Done {
        if Path::new("output.txt").is_file() {
            note_on_failure("note: nothing was written, so the old output.txt is still there");
        }
        let solver = search::solver(&self.search, self.limits.budget())?;
        let file = InputFormat::Exam.read(&input::document(Path::new("input.txt"))?)?;
        let puzzle = self.rules.spec()?.or(&file).build(1)?;
        let output = Output::to(Some(Path::new("output.txt")))?;

        let solution = solver.solve(&puzzle)?.into_result()?;
        let moves = ListedMoves {
            listing: Listing::new(Format::Exam),
            solution,
        };
        output.list(&moves, self.max_output, solver.limits())?;
        conclude_solution(&puzzle, &moves.solution);
        Ok(Status::Done)
    }
}
