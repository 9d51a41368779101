//! `solve`: a solution's moves, and why it is cheapest.

use clap::Args;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::Serialize;
use serde_json::value::RawValue;

use super::batch::Counted;
use super::distance::DistanceReport;
use crate::hanoi::format::{Format, Listing};
use crate::hanoi::problem::Counts;
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::Explanation;
use crate::problem::Answer;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::text::{ReadError, values};

/// The most bytes that go onto a screen or into one JSON object, unless that is raised.
pub const SCREEN_LIMIT: u64 = 10_000_000;

#[derive(Args, Debug, Default)]
pub struct SolveSettings {
    /// How to write the moves [default: text, or by an output named .csv, .jsonl or .json]
    #[arg(long, value_parser = values::one_of(Format::NAMES))]
    pub format: Option<Format>,
    /// Write each move as this text, filling in {step} {disk} {from} {to} {from0} {to0} {FROM} {TO}
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        conflicts_with = "format"
    )]
    pub template: Option<String>,
    /// Jump over the first K moves
    #[arg(long, value_name = "K", value_parser = values::big_number)]
    pub skip: Option<BigUint>,
    /// List at most M moves
    #[arg(long, value_name = "M", value_parser = values::big_number)]
    pub take: Option<BigUint>,
    /// Refuse a longer listing than this [default: 4G to a file, 10M to a terminal or as JSON]
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    pub max_output: Option<u64>,
}

#[derive(Serialize)]
pub struct SolveReport {
    #[serde(flatten)]
    pub distance: DistanceReport,
    proved_optimal: bool,
    pub solution: Option<Box<RawValue>>,
}

impl SolveSettings {
    pub fn listing(&self, first_peg: Option<usize>) -> Result<Listing, ReadError> {
        let mut listing = match &self.template {
            Some(text) => Listing::template(text).map_err(|error| error.named("--template"))?,
            None => Listing::new(self.format.unwrap_or_default()),
        };
        if let Some(first) = first_peg {
            listing = listing.pegs_from_zero(first == 0);
        }
        // More moves than a `u64` can count will never all be written anyway.
        if let Some(moves) = self.take.as_ref().and_then(BigUint::to_u64) {
            listing = listing.take(moves);
        }
        Ok(listing.skip(self.skip.clone().unwrap_or_default()))
    }

    /// The answer with its moves as a list.
    pub fn report(&self, mut answer: Answer, counts: &Counts, budget: &Budget) -> SolveReport {
        let max_bytes = self.max_output.unwrap_or(SCREEN_LIMIT);
        let listed = answer
            .moves
            .as_ref()
            .map(|moves| moves.json(max_bytes, budget))
            .transpose();
        let solution = listed.unwrap_or_else(|error| {
            answer.error = Some(error);
            None
        });
        SolveReport {
            proved_optimal: answer
                .totals
                .as_ref()
                .is_some_and(|own| own.is_proved_optimal),
            distance: DistanceReport::new(answer, counts),
            solution,
        }
    }
}

impl Counted for SolveReport {
    const KEYS: &str = "cost moves algorithm engine limit lower_bound upper_bound solutions per_disk \
                        mod time proved_optimal solution";

    fn kind(&self) -> &'static str {
        self.distance.kind()
    }

    fn met_limit(&self) -> bool {
        self.distance.met_limit()
    }
}

/// Tells the decomposition by largest disk, with the pegs numbered from `first_peg`.
pub fn explain(puzzle: &Puzzle, first_peg: usize, budget: &Budget) -> Result<Explanation, Error> {
    let fix = "leave out --explain, or watch a search with `hanoi trace`";
    let explained = Explanation::within(puzzle, Some(first_peg), budget);
    Ok(explained.map_err(|reason| Error::input(reason.to_string(), fix))??)
}
