//! What solving a problem gives.

use std::io::Write;

use num_bigint::BigUint;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::text::{Amount, human};

#[derive(Default)]
pub struct Answer {
    pub algorithm: &'static str,
    pub totals: Option<Totals>,
    pub moves: Option<Box<dyn MoveList>>,
    /// The number of cheapest solutions, and of each piece's moves, if they were counted.
    pub solutions: Option<BigUint>,
    pub moves_by_piece: Option<Vec<BigUint>>,
    /// The keys of a report that only this domain has.
    pub own_keys: Map<String, Value>,
    pub notes: Vec<String>,
    /// Why there are no totals, or why a count is missing.
    pub error: Option<Error>,
}

pub struct Totals {
    pub cost: Amount<BigUint>,
    pub moves: BigUint,
    pub is_proved_optimal: bool,
}

impl Answer {
    /// The refusal of a search that cannot prove its cost to be the least.
    pub fn inexact(cause: String) -> Error {
        Error::input(cause, "choose an exact algorithm, or use `hanoi solve`")
    }

    /// The number of moves and their cost.
    pub fn in_words(&self) -> String {
        let Some(totals) = &self.totals else {
            return "the goal is unreachable".into();
        };
        let caveat = if totals.is_proved_optimal {
            ""
        } else {
            ", not proved optimal"
        };
        human::moves_and_cost(&totals.moves, &totals.cost) + caveat
    }
}

/// A solution's moves. They may be too many to list, so a list of more than `max_bytes` is refused.
pub trait MoveList {
    /// A JSON list of the moves in words.
    fn json(&self, max_bytes: u64, budget: &Budget) -> Result<Box<RawValue>, Error>;

    fn write(
        &self,
        out: &mut dyn Write,
        max_bytes: Option<u64>,
        budget: &Budget,
    ) -> Result<(), Error>;
}

/// Moves that a search has found are in memory already, so no limit applies.
impl MoveList for Vec<String> {
    fn json(&self, _: u64, _: &Budget) -> Result<Box<RawValue>, Error> {
        Ok(to_raw_value(self).expect("any text can be JSON"))
    }

    fn write(&self, out: &mut dyn Write, _: Option<u64>, _: &Budget) -> Result<(), Error> {
        let lines: String = self.iter().flat_map(|line| [line, "\n"]).collect();
        Ok(out.write_all(lines.as_bytes())?)
    }
}

/// Refuses output of more than `max_bytes`. `others` are the alternatives besides a higher limit.
pub fn expect_size(
    what: impl Fn() -> String,
    bytes: &BigUint,
    max_bytes: Option<u64>,
    others: &str,
) -> Result<(), Error> {
    let Some(limit) = max_bytes.map(BigUint::from).filter(|limit| bytes > limit) else {
        return Ok(());
    };
    let (bytes, limit) = (human::bytes(bytes), human::bytes(&limit));
    Err(Error::too_large(
        format!(
            "{} would take about {bytes}, over the limit of {limit}",
            what()
        ),
        format!("{others}, or raise the limit, as in --max-output 20G"),
    ))
}
