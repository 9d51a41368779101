//! Doing a task with a checkpoint.

use std::io;
use std::ops::ControlFlow::{Break, Continue};

use super::ends;
use super::meeting::MeetingPoints;
use super::rule::Rule;
use super::task::{Question, Resumable, Task};
use super::workers::Workers;
use crate::hanoi::long_search::checkpoint::{self, Checkpoint, Fingerprint, Reader, Writer};
use crate::hanoi::puzzle::Puzzle;
use crate::search::outcome::Limit;

/// Tells apart the puzzles of a checkpoint, and the `kind` of work that is done on each.
pub(crate) fn fingerprint(puzzle: &Puzzle, kind: &str) -> Fingerprint {
    checkpoint::fingerprint(&(kind, Rule::of(puzzle), ends(puzzle)))
}

impl Task {
    /// The answer from the checkpoint, or else from a search that goes on where that has it.
    pub(super) fn run_saved<'a, S: Resumable<'a>>(
        self,
        checkpoint: &Checkpoint,
        workers: &mut Workers,
        begin: impl FnOnce(&mut Workers) -> Result<S, Limit>,
    ) -> Result<S::Answer, Limit> {
        // Recovering moves takes thousands of tasks, mostly tiny, and none is worth a write of its own.
        let is_minor = matches!(
            self.question,
            Question::Meeting {
                points: MeetingPoints::Halfway(_),
                ..
            }
        );
        let task = checkpoint::fingerprint(&self);
        if let Some(answer) = checkpoint.answer(task) {
            return Ok(answer);
        }
        self.announce(workers);
        let mut search = begin(workers)?;
        if !checkpoint.restore(task, |parts| restore(&mut search, parts)) {
            return Err(Limit::Interrupted);
        }
        let states_before = workers.states();
        loop {
            match search.step(workers) {
                Ok(Continue(())) => checkpoint.save_if_due(task, |part| save(&mut search, part)),
                Ok(Break(answer)) => {
                    checkpoint.remember(task, &answer, !is_minor);
                    return Ok(answer);
                }
                Err(limit) => {
                    // A run that has found nothing new need not write the same snapshot again.
                    if workers.states() > states_before {
                        checkpoint.save_at_stop(task, |part| save(&mut search, part));
                    }
                    return Err(limit);
                }
            }
        }
    }
}

fn save<'a>(search: &mut impl Resumable<'a>, part: &mut Writer) -> io::Result<()> {
    let (place, searches) = search.state();
    part.put(place)?;
    searches.iter().try_for_each(|search| search.save(part))
}

fn restore<'a>(search: &mut impl Resumable<'a>, parts: &mut Reader) -> io::Result<()> {
    let (place, searches) = search.state();
    *place = parts.common()?;
    searches
        .iter_mut()
        .try_for_each(|search| search.restore(parts))
}
