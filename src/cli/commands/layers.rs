use clap::Args;

use crate::cli::exit::{Done, Status, note};
use crate::cli::long_search::Saving;
use crate::cli::options::{LimitOptions, LongOptions, PuzzleOptions};
use crate::cli::output::Output;
use crate::cli::summary::tell_terminal;
use crate::commands::layers;
use crate::commands::layers::LayersSettings;
use crate::hanoi::solve::Solver;

/// Count the states at each distance from the start, as depth,states lines
#[derive(Args)]
#[command(mut_arg("to", |arg| arg.hide(true)), after_help = "\
Example:
  hanoi layers --rules classic -p 4 -n 15")]
pub(in crate::cli) struct LayersArgs {
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: LayersSettings,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    long: LongOptions,
}

impl LayersArgs {
    pub fn run(self) -> Done {
        self.long.run(&self.limits, |saving| self.answer(saving))
    }

    fn answer(&self, saving: &Saving) -> Done {
        let puzzle = self.puzzle.partial()?.puzzle_from_start()?;
        let mut solver = Solver::default()
            .algorithm(self.settings.algorithm)
            .budget(saving.budget.clone());
        solver.long = saving.claim(|trial| layers::job(&puzzle, &solver, trial))?;
        let mut output = Output::stdout()?;
        let report = layers::run(&puzzle, &solver, |depth, states| {
            if self.json {
                return Ok(());
            }
            output.print(format_args!("{depth},{states}\n"))
        })?;
        if self.json {
            output.print_json(&report)?;
        }
        let radius = report.depths.last().copied().unwrap_or(0);
        if let Some(limit) = report.limit {
            note(&format!(
                "note: the layers to depth {radius} are complete; lower bound on the radius: {radius}"
            ));
            return Err(limit.into());
        }
        let [states, width] = [report.states, report.width].map(Option::unwrap_or_default);
        let (size, algorithm) = (puzzle.summary(), report.algorithm);
        tell_terminal(&format!(
            "{states} states, radius {radius}, width {width}: {size} ({algorithm})"
        ));
        Ok(Status::Done)
    }
}
