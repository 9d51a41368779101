//! A solution's moves for a report, unless they are too many.

use std::io::Write;

use num_traits::ToPrimitive;
use serde_json::value::{RawValue, to_raw_value};

use crate::hanoi::format::Listing;
use crate::hanoi::puzzle::Move;
use crate::hanoi::solve::Solution;
use crate::problem::{MoveList, expect_size};
use crate::search::budget::{Budget, Progress};
use crate::search::error::Error;
use crate::text::{Text, human};

const ALTERNATIVES: &str =
    "ask `hanoi distance` for the count, list a part with `hanoi solve --take 1000`";

pub struct ListedMoves {
    pub listing: Listing,
    pub solution: Solution,
}

impl MoveList for ListedMoves {
    fn json(&self, max_bytes: u64, budget: &Budget) -> Result<Box<RawValue>, Error> {
        let count = self.listing.moves(&self.solution);
        let what = || format!("the list of {}", human::counted(count.clone(), "move"));
        expect_size(
            what,
            &(&count * r#""1:AB","#.len()),
            Some(max_bytes),
            ALTERNATIVES,
        )?;
        let moves = self.solution.moves_after(self.listing.skipped(), budget)?;
        let count = count.to_usize().unwrap_or(usize::MAX);
        // Each move is in a list that grows by doubling, and then in the output.
        let budget = budget
            .clone()
            .holding((count as u64).saturating_mul(3 * size_of::<Move>() as u64));
        let mut listed = Vec::new();
        for (done, step) in moves.take(count).enumerate() {
            if done.is_multiple_of(1 << 16) {
                budget.check(Progress::step(done, count))?;
            }
            listed.push(Text(step));
        }
        Ok(to_raw_value(&listed).expect("any text can be JSON"))
    }

    fn write(
        &self,
        out: &mut dyn Write,
        max_bytes: Option<u64>,
        budget: &Budget,
    ) -> Result<(), Error> {
        let Self { listing, solution } = self;
        let what = || {
            format!(
                "the listing of {}",
                human::counted(listing.moves(solution), "move")
            )
        };
        expect_size(what, &listing.estimate(solution)?, max_bytes, ALTERNATIVES)?;
        listing.write(solution, out, budget)
    }
}
