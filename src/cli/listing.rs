//! Writing a long result, such as a solution's moves, to where the user wants it.

use super::output::Output;
use crate::commands::{Failure, expect_listing_size};
use crate::hanoi::format::{Listing, WriteError};
use crate::hanoi::solve::Solution;
use crate::search::budget::Budget;

/// Writes a listing, unless it is too long for where it goes.
pub(super) fn list(
    listing: &Listing,
    solution: &Solution,
    output: Output,
    max_output: Option<u64>,
    budget: &Budget,
) -> Result<(), Failure> {
    expect_listing_size(listing, solution, max_output.or(output.limit()))?;
    stream(output, |output| listing.write(solution, output, budget))
}

/// Has `write` fill the output, and then completes that.
pub(super) fn stream<E: Into<WriteError>>(
    mut output: Output,
    write: impl FnOnce(&mut Output) -> Result<(), E>,
) -> Result<(), Failure> {
    output.expect_stream();
    write(&mut output).map_err(|error| output.failure(error))?;
    output.finish()
}
