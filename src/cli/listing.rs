//! Writing a long result, such as a solution's moves, to where the user wants it.

use super::output::Output;
use crate::problem::MoveList;
use crate::search::budget::Budget;
use crate::search::error::Error;

/// Writes a solution's moves, unless they are too many for where they go.
pub(super) fn list(
    moves: &dyn MoveList,
    output: Output,
    max_output: Option<u64>,
    budget: &Budget,
) -> Result<(), Error> {
    let max_bytes = max_output.or(output.limit());
    stream(output, |output| moves.write(output, max_bytes, budget))
}

/// Has `write` fill the output, and then completes that.
pub(super) fn stream<E: Into<Error>>(
    mut output: Output,
    write: impl FnOnce(&mut Output) -> Result<(), E>,
) -> Result<(), Error> {
    output.expect_stream();
    write(&mut output).map_err(|error| output.failure(error))?;
    output.finish()
}
