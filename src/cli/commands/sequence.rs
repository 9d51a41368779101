use clap::Args;

use crate::cli::failure::{Done, end_with};
use crate::cli::front_end::say;
use crate::cli::options::{LongOptions, LongSearch, PuzzleOptions, SearchOptions, values};
use crate::cli::output::Output;
use crate::cli::summary::{note_solved, tell_terminal};
use crate::commands::{Measure, SequenceRequest};

/// The cost or another measure for 1 to N disks, as the `n value` lines of an OEIS b-file
#[derive(Args)]
#[command(mut_arg("disks", |arg| arg.help("The most disks [default: 12]")),
          mut_arg("from", |arg| arg.value_name("STATE").help("A tower's peg, or a word that repeats, such as AB... [default: A]")),
          mut_arg("to", |arg| arg.value_name("STATE").help("The same for the goal [default: the last peg]")),
          after_help = "\
Examples:
  hanoi sequence --rules cyclic --to B
  hanoi sequence --rules star -p 4 --to B -n 16
  hanoi sequence --rules classic --disk-size '(disk + 1) / 2' --from AB... --to A
  hanoi sequence --rules classic -p 4 --of radius")]
#[command(mut_arg("algorithm", SearchOptions::exact_only))]
pub(in crate::cli) struct SequenceArgs {
    /// What to count: as in `distance`, as in `layers` from the start, or as in `analyze`
    #[arg(long, value_name = "WHAT", default_value = "cost", value_parser = values::one_of(Measure::NAMES))]
    of: Measure,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    long: LongOptions,
}

impl SequenceArgs {
    pub fn run(self) -> Done {
        self.long.run(&self.search.limits, |long| self.answer(long))
    }

    fn answer(&self, long: &LongSearch) -> Done {
        let outline = self.puzzle.outline()?;
        let summary = format!("{} pegs, rule {}", outline.rules.pegs(), outline.rules);
        let request = SequenceRequest {
            search: self.search.settings()?,
            of: self.of,
        };
        let front = long.front(|trial| request.tile_work(&outline, trial))?;
        let mut output = Output::stdout()?;
        let report = request.run(&outline, &front, |disks, cost| {
            if self.json {
                return Ok(());
            }
            output.print(format_args!("{disks} {cost}\n"))
        })?;
        if self.json {
            output.print_json(&report)?;
        } else {
            if let Some(found) = &report.conjecture {
                output.print(format_args!(
                    "# conjecture: {}; growth rate {:.4} (fits with {} terms to spare)\n",
                    found.recurrence, found.growth, found.spare_terms
                ))?;
            }
            if let Some(failure) = &report.failure {
                let (disks, reason) = (report.values.len() + 1, say(&failure.message()));
                output.print(format_args!("# n = {disks}: {reason}\n"))?;
            }
        }
        if report.is_trivial {
            note_solved();
        }
        tell_terminal(&summary);
        end_with(report.failure)
    }
}
