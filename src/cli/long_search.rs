//! Saving a long search, and spreading it over several processes.

use std::cell::Cell;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::options::{LimitOptions, LongOptions};
use crate::cli::exit::{Done, Status, note, note_on_failure, print_failure};
use crate::cli::{cluster, monitor};
use crate::hanoi::long_search::LongSearch;
use crate::hanoi::long_search::checkpoint::{Checkpoint, CheckpointError, Job};
use crate::hanoi::tiles::{Tiles, dismiss_followers};
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::Limit;
use crate::text::printable;

/// A search that cannot be saved may run beside a checkpoint only if it ends within this time.
const AT_ONCE: Duration = Duration::from_secs(1);

/// The checkpoint of a running command, and its budget.
pub(in crate::cli) struct Saving<'a> {
    options: &'a LongOptions,
    pub budget: Budget,
    checkpoint: Option<Arc<Checkpoint>>,
    is_in_use: Cell<bool>,
}

impl LongOptions {
    /// Runs the command on the leader, and has the other ranks follow it.
    pub fn run(&self, limits: &LimitOptions, command: impl FnOnce(&Saving) -> Done) -> Done {
        if self.mpi && cfg!(not(feature = "mpi")) {
            let fix = "install an MPI library, and build with `cargo install --locked --features mpi --path .`";
            return Err(Error::input("this build has no MPI", fix));
        }
        if self.mpi {
            cluster::expect_all_ranks()?;
        }
        let budget = limits.budget();
        let (ranks, folder) = (cluster::ranks(), self.checkpoint.as_deref());
        let open = |folder| Checkpoint::open(folder, &ranks, self.checkpoint_every, warn);
        let checkpoint = match folder.map(open).transpose() {
            Ok(checkpoint) => checkpoint.map(Arc::new),
            Err(_) if !ranks.is_leader() => return Ok(Status::Done),
            Err(error) => return Err(self.failure(error)),
        };
        if !ranks.is_leader() {
            self.prepare_to_stop();
            // Only the leader knows how many states the whole command has visited.
            let budget = limits.quiet_budget().max_states(u64::MAX);
            Tiles::new(&budget, &LongSearch { ranks, checkpoint }).follow();
            return Ok(Status::Done);
        }
        let saving = Saving {
            options: self,
            budget,
            checkpoint,
            is_in_use: Cell::new(false),
        };
        let done = saving.finish(command(&saving));
        dismiss_followers(&ranks);
        done
    }

    /// Ranks and checkpoints need time to stop in good order, also when a scheduler sends a signal.
    fn prepare_to_stop(&self) {
        monitor::allow_time_to_save();
        if self.checkpoint.is_some() {
            monitor::catch_scheduler_signals();
        }
    }

    fn folder(&self) -> String {
        let folder = self.checkpoint.clone().unwrap_or_default();
        printable(&folder.to_string_lossy())
    }

    fn failure(&self, error: CheckpointError) -> Error {
        let (fault, fix) = match error {
            CheckpointError::InUse => (
                "is in use by another run".into(),
                "wait for that run to end, or choose another folder",
            ),
            CheckpointError::OtherJob(title) => (
                format!("is for another puzzle or search: {title}"),
                "give the command that made it, or choose another folder",
            ),
            CheckpointError::TooNew(version) => (
                format!("has version {version}, which this release does not know"),
                "use the release that made it, or a later one",
            ),
            CheckpointError::Damaged(damage) => (
                format!("is damaged: {}", printable(&damage)),
                "restore the folder from a copy, or start again in another",
            ),
            CheckpointError::Io {
                action,
                code,
                cause,
            } => {
                let error =
                    code.map_or_else(|| io::Error::other(cause), io::Error::from_raw_os_error);
                return Error::Io(action, error);
            }
        };
        Error::input(format!("the checkpoint in {} {fault}", self.folder()), fix)
    }
}

fn warn(error: &CheckpointError) {
    if let CheckpointError::Io { action, cause, .. } = error {
        let cause = printable(&format!("cannot {action}: {cause}"));
        note(&format!(
            "warning: {cause}; the previous checkpoint is kept"
        ));
    }
}

/// The note for a run that has added nothing to its checkpoint, so that the same one never would.
fn why_no_gain(checkpoint: &Checkpoint, failure: &Error, folder: &str) -> Option<String> {
    let Error::Stopped(stop) = failure else {
        return None;
    };
    let option = match stop.limit {
        _ if checkpoint.has_gained() => return None,
        Limit::States(_) => "--max-states",
        Limit::Memory(_) => "--max-memory",
        Limit::Time => "--timeout",
        _ => {
            return Some(format!(
                "note: this run added nothing to what is saved in {folder}"
            ));
        }
    };
    Some(format!(
        "note: {option} is too low for the search in {folder} to advance; the same command would stop here again"
    ))
}

impl Saving<'_> {
    /// Takes the checkpoint and the ranks for a command's `job`, which gets the budget for a trial.
    pub fn claim(
        &self,
        job: impl FnOnce(Option<&Budget>) -> Result<Job, Error>,
    ) -> Result<LongSearch, Error> {
        let options = self.options;
        if self.checkpoint.is_none() && !options.mpi {
            return Ok(LongSearch::default());
        }
        let began = Instant::now();
        let trial = self.budget.and_watch(move |_| {
            if began.elapsed() < AT_ONCE {
                Ok(())
            } else {
                Err(Limit::Time)
            }
        });
        let job = job(self.checkpoint.as_ref().map(|_| &trial))?;
        if job.stages.is_empty() {
            if options.mpi {
                note("note: one rank does all the work, as only a tile search can be spread");
            }
            return Ok(LongSearch::default());
        }
        if let Some(checkpoint) = &self.checkpoint {
            checkpoint
                .claim(job)
                .map_err(|error| options.failure(error))?;
            self.is_in_use.set(true);
            let (checkpoint, folder) = (Arc::downgrade(checkpoint), options.folder());
            monitor::before_halt(move |failure| {
                let kept = format!("note: what was last saved in {folder} is still there");
                let why = checkpoint
                    .upgrade()
                    .and_then(|own| why_no_gain(&own, failure, &folder));
                note_on_failure(why.unwrap_or(kept));
            });
        }
        options.prepare_to_stop();
        Ok(LongSearch {
            ranks: cluster::ranks(),
            checkpoint: self.checkpoint.clone(),
        })
    }

    /// Saves what is not yet saved, and tells a run that was stopped how to go on.
    fn finish(&self, done: Done) -> Done {
        let Some(checkpoint) = self.checkpoint.as_ref().filter(|_| self.is_in_use.get()) else {
            return done;
        };
        match (checkpoint.finish(), done) {
            (Ok(()), Err(stop @ Error::Stopped(_))) => {
                let folder = self.options.folder();
                let saved = format!(
                    "note: the search is saved in {folder}; the same command resumes it, with any limits"
                );
                note_on_failure(why_no_gain(checkpoint, &stop, &folder).unwrap_or(saved));
                Err(stop)
            }
            (Err(error), Err(stop @ Error::Stopped(_))) => {
                print_failure(&stop);
                note_on_failure("note: the previous checkpoint, if there is one, is still good");
                Err(self.options.failure(error))
            }
            (Err(error), done) => {
                warn(&error);
                done
            }
            (Ok(()), done) => done,
        }
    }
}
