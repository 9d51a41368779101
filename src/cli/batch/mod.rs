//! Batches: one puzzle a line in, one JSON object a line out, in order and on all cores.
//!
//! Workers take lines as they arrive and answer each through the library's [`Batch`]. [`Answers`]
//! puts the results back in order, and [`SharedMemory`] keeps the workers within one memory limit.

mod answers;
mod counts;
mod shared_memory;

use std::borrow::Cow;
use std::path::Path;

use clap::Args;
use itertools::Itertools;

use super::exit::Done;
use super::options::{LimitOptions, PuzzleOptions};
use super::output::Output;
use super::{input, monitor};
use crate::commands::batch::{Batch, Counted, Line};
use crate::hanoi::puzzle::Puzzle;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::parallel;
use crate::text::field::{Document, KeyValue};
use crate::text::lines::{Lines, is_blank};
use answers::Answers;
use shared_memory::SharedMemory;

#[derive(Args)]
pub(super) struct KeyOptions {
    /// Copy this key from each line of a batch to its answer; may be repeated
    #[arg(long, value_name = "KEY", requires = "batch")]
    keep: Vec<String>,
    /// Pass over all unknown keys of a batch, even those that seem to describe the puzzle
    #[arg(long, requires = "batch")]
    ignore_other_keys: bool,
}

impl KeyOptions {
    /// What the lines have in common. The puzzle options are their defaults.
    pub fn batch(&self, puzzle: &PuzzleOptions) -> Result<Batch, Error> {
        Ok(Batch {
            defaults: puzzle.spec()?,
            first_peg: puzzle.first_peg.map(usize::from),
            keep: self.keep.clone(),
            answer_key: "answer".into(),
            ignores_other_keys: self.ignore_other_keys,
        })
    }
}

/// Answers each line of `path`.
pub(super) fn run<R: Counted>(
    path: &Path,
    batch: &Batch,
    limits: &LimitOptions,
    output: Option<&Path>,
    respond: impl Fn(Puzzle, &[KeyValue], &Budget) -> Result<R, Error> + Sync,
) -> Done {
    monitor::lift_deadline();
    let (name, text) = (input::name(path), input::open(path)?);
    let answers = Answers::new(Output::to(output)?);
    let mut lines = Lines::new(text);
    let lines = std::iter::from_fn(|| {
        let line = next_line(&name, &mut lines).transpose()?;
        Some((line, !lines.has_buffered_line()))
    });
    // A failed read has no answer, so a later line would wait for its turn in vain.
    let lines = lines.take_while_inclusive(|(line, _)| line.is_ok());
    let memory = SharedMemory::new(limits);
    let workers = &mut vec![(); memory.workers];
    let ended = answers.flushing(|| {
        parallel::for_each(
            workers,
            lines.enumerate(),
            |(), (turn, (line, is_awaited))| {
                let line = line?;
                let answer = memory.run(line.bytes_to_parse(), |budget| {
                    batch.answer(&line, &budget, &respond)
                });
                answers.deliver(turn, answer, is_awaited)?;
                Ok(monitor::uninterrupted()?)
            },
        )
    });
    answers.finish(ended)
}

/// The next line that is not blank. An overlong line fails alone, not the batch.
fn next_line(name: &str, lines: &mut Lines<'_>) -> Result<Option<Line>, Error> {
    loop {
        return match lines
            .next_line()
            .map_err(|error| Error::reading(name, error))
        {
            Ok(Some((_, text))) if is_blank(&text) => continue,
            Ok(line) => Ok(line.map(|(number, text)| Line {
                number,
                has_lost_bytes: matches!(text, Cow::Owned(_)),
                text: Ok(Document::lines(name, text, number)),
            })),
            Err(Error::Input(error)) => Ok(Some(Line {
                number: error.line().unwrap_or(0),
                has_lost_bytes: false,
                text: Err(error),
            })),
            Err(error) => Err(error),
        };
    }
}
