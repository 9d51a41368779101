use clap::Args;

use crate::cli::exit::{Done, Status};
use crate::cli::options::{LimitOptions, PuzzleOptions, search};
use crate::cli::output;
use crate::cli::summary::conclude_solution;
use crate::commands::search::SearchSettings;
use crate::commands::state::StateSettings;

/// Print the state after K moves of the solution
#[derive(Args)]
#[command(after_help = "\
Example:
  hanoi state --rules classic -n 64 --after 10000000000000000000")]
pub(in crate::cli) struct StateArgs {
    #[command(flatten)]
    settings: StateSettings,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    search: SearchSettings,
    #[command(flatten)]
    limits: LimitOptions,
}

impl StateArgs {
    pub fn run(self) -> Done {
        let solver = search::solver(&self.search, self.limits.budget())?;
        let puzzle = self.puzzle.puzzle()?;
        let report = self.settings.run(&puzzle, &solver)?;
        if self.json {
            output::put_json(&report)?;
        } else {
            output::put(None, format_args!("{}\n", report.state))?;
        }
        conclude_solution(&puzzle, &report.solution);
        Ok(Status::Done)
    }
}
