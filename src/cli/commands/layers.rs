use clap::Args;

use crate::cli::failure::{Done, Status, note};
use crate::cli::options::{LimitOptions, LongOptions, LongSearch, PuzzleOptions, values};
use crate::cli::output::Output;
use crate::cli::summary::tell_terminal;
use crate::commands::{LayersRequest, Text};
use crate::search::Algorithm;

const ALGORITHMS: &[(&str, Algorithm)] = &[
    ("auto", Algorithm::Auto),
    ("tiles", Algorithm::Tiles),
    ("bfs", Algorithm::Bfs),
    ("dijkstra", Algorithm::Dijkstra),
];

/// Count the states at each distance from the start, as depth,states lines
#[derive(Args)]
#[command(mut_arg("to", |arg| arg.hide(true)), after_help = "\
Example:
  hanoi layers --rules classic -p 4 -n 15")]
pub(in crate::cli) struct LayersArgs {
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    /// The engine; bfs and dijkstra both mean the general search, which follows costs
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = values::one_of(ALGORITHMS))]
    algorithm: Algorithm,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    long: LongOptions,
}

impl LayersArgs {
    pub fn run(self) -> Done {
        self.long.run(&self.limits, |long| self.answer(long))
    }

    fn answer(&self, long: &LongSearch) -> Done {
        let puzzle = self.puzzle.outline()?.puzzle_from_start()?;
        let request = LayersRequest {
            algorithm: Text(self.algorithm),
        };
        let front = long.front(|trial| request.tile_work(&puzzle, trial))?;
        let mut output = Output::stdout()?;
        let report = request.run(&puzzle, &front, |depth, states| {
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
