use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::cli::batch;
use crate::cli::failure::{Done, Status, end_with, note};
use crate::cli::listing::list;
use crate::cli::options::{
    CountOptions, LongOptions, LongSearch, MapOptions, PuzzleOptions, SearchOptions, values,
};
use crate::cli::output::Output;
use crate::cli::summary::{
    conclude, conclude_route, count_lines, note_if_solved, warn_if_unproved,
};
use crate::commands::{Failure, FrontEnd, RouteReport, SolveRequest, Text, explain};
use crate::hanoi::format::{Format, Listing};
use crate::maps::Map;
use crate::search::Algorithm;
use crate::text::human;

/// List a cheapest solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi solve --from BAA --to ABB
  hanoi solve --rules classic -n 64 --skip 1000000000000 --take 5
  hanoi solve roads.dot --from Arad --to Bucharest")]
pub(in crate::cli) struct SolveArgs {
    /// How to write the moves [default: text]
    #[arg(long, value_parser = values::one_of(Format::NAMES), conflicts_with_all = ["json", "batch"])]
    format: Option<Format>,
    /// Write each move as this text, filling in {step} {disk} {from} {to} {from0} {to0} {FROM} {TO}
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["format", "json", "batch"])]
    template: Option<String>,
    /// Jump over the first K moves
    #[arg(long, value_name = "K", value_parser = values::big_number)]
    skip: Option<BigUint>,
    /// List at most M moves
    #[arg(long, value_name = "M", value_parser = values::big_number)]
    take: Option<BigUint>,
    /// Write to this file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Refuse a longer listing than this [default: 4G to a file, 10M to a terminal or as JSON]
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    max_output: Option<u64>,
    /// Tell how the decomposition by largest disk finds the answer, instead of listing the moves
    #[arg(long, conflicts_with_all = ["format", "template", "skip", "take", "json", "batch", "LongOptions"])]
    explain: bool,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    /// Solve one puzzle for each line of this JSON Lines file, or - for standard input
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

impl SolveArgs {
    pub fn run(self) -> Done {
        self.long.run(&self.search.limits, |long| self.answer(long))
    }

    fn answer(&self, long: &LongSearch) -> Done {
        if let Some(map) = self.map.read(&self.puzzle)? {
            return self.route(&map);
        }
        let request = SolveRequest {
            distance: self.counts.request(&self.search)?,
            skip: Text(self.skip.clone().unwrap_or_default()),
            // More moves than a `u64` can count will never all be written anyway.
            take: self.take.as_ref().and_then(BigUint::to_u64),
            max_output: self.max_output,
        };
        let (limits, path) = (&self.search.limits, self.output.as_deref());
        if let Some(lines) = &self.batch {
            let common = self.keys.batch(&self.puzzle)?;
            return batch::run(lines, &common, limits, path, |puzzle, _, front| {
                request.run(puzzle, front)
            });
        }
        if self.explain {
            return self.explain(&limits.for_command());
        }
        let listing = request.window(self.listing()?);
        let outline = self.puzzle.outline()?;
        let puzzle = outline.puzzle()?;
        if !self.json && listing.counts_from_zero() {
            self.puzzle.expect_numbering_from_zero(&outline)?;
        }
        let front = long.front(|trial| request.distance.tile_work(&puzzle, true, trial))?;
        let mut output = Output::to(path)?;
        let report;
        if self.json {
            report = request.run(&puzzle, &front)?;
            if report.solution.is_some() && report.moves.is_none() {
                return end_with(report.distance.failure);
            }
            output.print_json(&report)?;
            // A file takes the old one's place only if it holds a solution.
            if report.solution.is_some() {
                output.finish()?;
            }
        } else {
            report = request.run_without_moves(&puzzle, &front)?;
            if let Some(solution) = &report.solution {
                list(&listing, solution, output, self.max_output, &front.budget())?;
                count_lines(&report.distance).for_each(|line| note(&line));
            }
        }
        if let Some(solution) = &report.solution {
            warn_if_unproved(solution);
            if request.skip.0 > *solution.length() {
                let moves = human::counted(solution.length().clone(), "move");
                note(&format!(
                    "note: --skip is past the end of the solution's {moves}"
                ));
            }
        }
        conclude(&puzzle, report.distance)
    }

    fn route(&self, map: &Map) -> Done {
        let mut output = Output::to(self.output.as_deref())?;
        let report =
            RouteReport::solve(map, &self.search.run()?, &self.search.limits.for_command())?;
        if self.json {
            output.print_json(&report)?;
        } else if let Some(listing) = &report.listing
            && let Some(moves) = &listing.solution
        {
            output.print(moves.iter().map(|line| format!("{line}\n")).join(""))?;
        }
        if report.failure.is_none() {
            output.finish()?;
        }
        conclude_route(map, report)
    }

    fn listing(&self) -> Result<Listing, Failure> {
        let listing = match &self.template {
            Some(text) => Listing::template(text).map_err(|error| error.named("--template"))?,
            None => Listing::new(self.format.unwrap_or_default()),
        };
        Ok(match self.puzzle.first_peg {
            Some(first) => listing.pegs_from_zero(first == 0),
            None => listing,
        })
    }

    fn explain(&self, front: &dyn FrontEnd) -> Done {
        if ![Algorithm::Auto, Algorithm::Structural].contains(&self.search.algorithm) {
            let cause = "--explain tells the decomposition, not a search";
            let fix = "leave out --algorithm, or watch a search with `hanoi trace`";
            return Err(Failure::usage(cause, fix));
        }
        let puzzle = self.puzzle.puzzle()?;
        let mut output = Output::to(self.output.as_deref())?;
        let explanation = explain(&puzzle, self.puzzle.first_peg(), front)?;
        output.print(format_args!("{}\n\n{explanation}", puzzle.summary()))?;
        output.finish()?;
        note_if_solved(&puzzle);
        explanation.cost().ok_or(Failure::Unreachable)?;
        Ok(Status::Done)
    }
}
