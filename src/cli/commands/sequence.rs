use clap::Args;

use crate::cli::exit::{Done, end_with};
use crate::cli::long_search::Saving;
use crate::cli::options::{LimitOptions, LongOptions, PuzzleOptions, search};
use crate::cli::output::Output;
use crate::cli::summary::{note_solved, tell_terminal};
use crate::commands::search::SearchSettings;
use crate::commands::sequence::SequenceSettings;

/// The cost or another measure for 1 to N disks, as an OEIS b-file, and a recurrence if one fits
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
#[command(mut_arg("algorithm", search::exact_only))]
pub(in crate::cli) struct SequenceArgs {
    #[command(flatten)]
    settings: SequenceSettings,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    search: SearchSettings,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    long: LongOptions,
}

impl SequenceArgs {
    pub fn run(self) -> Done {
        self.long.run(&self.limits, |saving| self.answer(saving))
    }

    fn answer(&self, saving: &Saving) -> Done {
        let partial = self.puzzle.partial()?;
        let summary = format!("{} pegs, rule {}", partial.rules.pegs(), partial.rules);
        let mut solver = search::solver(&self.search, saving.budget.clone())?;
        solver.long = saving.claim(|trial| self.settings.job(&partial, &solver, trial))?;
        let mut output = Output::stdout()?;
        let report = self.settings.run(&partial, &solver, |disks, cost| {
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
                let (disks, reason) = (report.values.len() + 1, failure);
                output.print(format_args!("# n = {disks}: {reason}\n"))?;
            }
        }
        if report.is_trivial {
            note_solved();
        }
        tell_terminal(&summary);
        if report.conjecture.is_none() && report.failure.is_none() {
            tell_terminal("no linear recurrence was found to hold; a larger -n may show one");
        }
        end_with(report.failure)
    }
}
