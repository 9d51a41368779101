use clap::Args;
use num_bigint::BigUint;

use crate::cli::failure::{Done, Status};
use crate::cli::options::{PuzzleOptions, SearchOptions, values};
use crate::cli::output;
use crate::cli::summary::{summarise, warn_if_unproved};
use crate::commands::{StateRequest, Text};

/// Print the state after K moves of the solution
#[derive(Args)]
#[command(after_help = "\
Example:
  hanoi state --rules classic -n 64 --after 10000000000000000000")]
pub(in crate::cli) struct StateArgs {
    /// How many moves have been made; any size
    #[arg(long, value_name = "K", value_parser = values::big_number)]
    after: BigUint,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl StateArgs {
    pub fn run(self) -> Done {
        let front = self.search.limits.for_command();
        let puzzle = self.puzzle.puzzle()?;
        let (search, after) = (self.search.settings()?, Text(self.after));
        let report = StateRequest { search, after }.run(&puzzle, &front)?;
        if self.json {
            output::put_json(&report)?;
        } else {
            output::put(None, format_args!("{}\n", report.state))?;
        }
        warn_if_unproved(&report.solution);
        summarise(&puzzle, report.solution.summary());
        Ok(Status::Done)
    }
}
