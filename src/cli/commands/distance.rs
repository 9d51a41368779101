use std::path::PathBuf;

use clap::Args;

use crate::cli::batch;
use crate::cli::exit::Done;
use crate::cli::long_search::Saving;
use crate::cli::options::{LimitOptions, LongOptions, ProblemOptions, search};
use crate::cli::output::Output;
use crate::cli::summary::conclude;
use crate::commands::distance;
use crate::commands::search::SearchSettings;
use crate::hanoi::problem::{Counts, PuzzleProblem};
use crate::search::budget::Budget;

/// Print the least cost
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi distance --rules classic -n 64 --pace 1s
  hanoi distance --rules classic -p 4 -n 4 --solutions")]
#[command(mut_arg("algorithm", search::exact_only))]
pub(in crate::cli) struct DistanceArgs {
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    /// Answer one puzzle for each line of this JSON Lines file, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "LongOptions")]
    batch: Option<PathBuf>,
    #[command(flatten)]
    keys: batch::KeyOptions,
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    counts: Counts,
    #[command(flatten)]
    search: SearchSettings,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    long: LongOptions,
}

impl DistanceArgs {
    pub fn run(self) -> Done {
        self.long.run(&self.limits, |saving| self.answer(saving))
    }

    fn answer(&self, saving: &Saving) -> Done {
        if let Some(path) = &self.batch {
            let common = self.keys.batch(self.problem.only_hanoi()?)?;
            search::solver(&self.search, Budget::default()).map(drop)?;
            let run = self.search.one_run()?;
            return batch::run(path, &common, &self.limits, None, |puzzle, _, budget| {
                distance::run(
                    &PuzzleProblem::new(puzzle).counting(&self.counts),
                    &run,
                    &self.counts,
                    budget,
                )
            });
        }
        let problem = self.problem.resolve(|given| {
            let mut problem = PuzzleProblem::new(given.puzzle()?).counting(&self.counts);
            problem.long =
                saving.claim(|trial| problem.job(&self.search.one_run()?, false, trial))?;
            Ok(problem)
        })?;
        let run = search::run(&self.search, &*problem)?;
        let (report, mut output) = (
            distance::run(&*problem, &run, &self.counts, &saving.budget)?,
            Output::stdout()?,
        );
        if self.json {
            output.print_json(&report)?;
        } else {
            let cost = report.totals.iter().map(|(cost, _)| cost.to_string());
            for line in cost.chain(report.count_lines()) {
                output.print(line + "\n")?;
            }
        }
        conclude(&*problem, report.answer)
    }
}
