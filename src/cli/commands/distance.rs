use std::path::PathBuf;

use clap::Args;

use crate::cli::batch;
use crate::cli::failure::Done;
use crate::cli::options::{
    CountOptions, LongOptions, LongSearch, MapOptions, PuzzleOptions, SearchOptions,
};
use crate::cli::output::Output;
use crate::cli::summary::{conclude, conclude_route, count_lines};
use crate::commands::RouteReport;
use crate::maps::Map;

/// Print the least cost
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi distance --rules classic -n 64 --pace 1s
  hanoi distance --rules classic -p 4 -n 4 --solutions")]
#[command(mut_arg("algorithm", SearchOptions::exact_only))]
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
    puzzle: PuzzleOptions,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    counts: CountOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    long: LongOptions,
}

impl DistanceArgs {
    pub fn run(self) -> Done {
        self.long.run(&self.search.limits, |long| self.answer(long))
    }

    fn answer(&self, long: &LongSearch) -> Done {
        if let Some(map) = self.map.read(&self.puzzle)? {
            return self.route(&map);
        }
        let (request, limits) = (self.counts.request(&self.search)?, &self.search.limits);
        if let Some(path) = &self.batch {
            let common = self.keys.batch(&self.puzzle)?;
            return batch::run(path, &common, limits, None, |puzzle, _, front| {
                request.run(puzzle, front)
            });
        }
        let puzzle = self.puzzle.puzzle()?;
        let front = long.front(|trial| request.tile_work(&puzzle, false, trial))?;
        let (report, mut output) = (request.run(&puzzle, &front)?, Output::stdout()?);
        if self.json {
            output.print_json(&report)?;
        } else {
            let cost = report.totals.iter().map(|(cost, _)| cost.to_string());
            for line in cost.chain(count_lines(&report)) {
                output.print(line + "\n")?;
            }
        }
        conclude(&puzzle, report)
    }

    fn route(&self, map: &Map) -> Done {
        let report =
            RouteReport::distance(map, &self.search.run()?, &self.search.limits.for_command())?;
        if self.json {
            Output::stdout()?.print_json(&report)?;
        } else if let Some(cost) = report.cost {
            Output::stdout()?.print(format_args!("{cost}\n"))?;
        }
        conclude_route(map, report)
    }
}
