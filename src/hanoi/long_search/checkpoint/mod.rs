//! A long search's progress, kept in a folder so that it outlives the process.
//!
//! The work is a series of *tasks*, which is the same in every run. A checkpoint holds the answers of
//! the tasks that have finished, and a snapshot of the one in progress. So a run resumes by starting
//! again from the top, and nothing needs to remember where it was among the tasks.
//!
//! The leader keeps the `manifest`, and each rank writes one of a snapshot's `parts`. Putting a new
//! manifest in place is the only step that changes what the folder means.

mod error;
mod lock;
mod manifest;
mod parts;

use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use borsh::BorshSerialize;
use twox_hash::XxHash3_128;

pub use error::CheckpointError;
pub use manifest::Job;
pub(crate) use parts::{Reader, Writer};

use crate::hanoi::long_search::ranks::{Portable, Ranks, decode, encode};
use crate::search::parallel::lock;
use lock::FolderLock;
use manifest::{Manifest, Snapshot};

const USUAL_INTERVAL: Duration = Duration::from_mins(10);
/// Unless an interval is given, the search runs this many times as long as its last save took.
const WORK_PER_SAVE: u32 = 25;

/// A hash that stands for a task or a puzzle.
pub type Fingerprint = u128;

pub(crate) fn fingerprint(value: &impl BorshSerialize) -> Fingerprint {
    XxHash3_128::oneshot(&encode(value))
}

/// An open checkpoint. Each rank has one, and no other run can open the folder meanwhile.
pub struct Checkpoint {
    folder: PathBuf,
    ranks: Ranks,
    interval: Option<Duration>,
    warn: fn(&CheckpointError),
    ledger: Mutex<Ledger>,
    /// Outside the ledger, which is locked during a save.
    has_gained: AtomicBool,
    _lock: Option<FolderLock>,
}

/// What has been done so far, and how much of it is in the folder.
struct Ledger {
    /// Empty except on the leader.
    manifest: Manifest,
    /// Whether the folder's manifest says the same.
    is_stored: bool,
    last_save: Range<Instant>,
    failure: Option<CheckpointError>,
}

impl Checkpoint {
    /// Makes the folder if need be, and checks all that it holds. `warn` hears of each failed save
    /// after which the search goes on. All ranks call this.
    ///
    /// # Errors
    /// If the folder is in use, or what it holds is damaged or cannot be read.
    pub fn open(
        folder: &Path,
        ranks: &Ranks,
        interval: Option<Duration>,
        warn: fn(&CheckpointError),
    ) -> Result<Self, CheckpointError> {
        let lead = || Ok((FolderLock::take(folder)?, Manifest::read(folder)?));
        let (lock, manifest) = ranks
            .agree(ranks.is_leader().then(lead).transpose())?
            .unzip();
        let manifest = manifest.unwrap_or_default();
        let is_shared = fs::metadata(folder.join(lock::NAME));
        ranks.agree(is_shared.map_err(CheckpointError::io(
            "reach from every rank the folder",
            folder,
        )))?;
        if let Some(snapshot) = ranks.broadcast(manifest.snapshot.clone()) {
            let mut own = (ranks.rank()..snapshot.parts.len()).step_by(ranks.count());
            ranks.agree(own.try_for_each(|index| parts::verify(folder, &snapshot, index)))?;
        }
        Ok(Self {
            folder: folder.into(),
            ranks: ranks.clone(),
            interval,
            warn,
            ledger: Mutex::new(Ledger {
                manifest,
                is_stored: true,
                last_save: Instant::now()..Instant::now(),
                failure: None,
            }),
            has_gained: AtomicBool::new(false),
            _lock: lock,
        })
    }

    /// Takes the checkpoint for this job.
    ///
    /// # Errors
    /// If it belongs to another, or cannot be written.
    pub fn claim(&self, job: Job) -> Result<(), CheckpointError> {
        let mut ledger = lock(&self.ledger);
        let stored = &ledger.manifest.job;
        if stored.stages.iter().zip(&job.stages).any(|(a, b)| a != b) {
            return Err(CheckpointError::OtherJob(stored.title.clone()));
        }
        if job.stages.len() > stored.stages.len() {
            (ledger.manifest.job, ledger.is_stored) = (job, false);
        }
        ledger.store(&self.folder)
    }

    /// Stores the answers that are not yet in the folder.
    ///
    /// # Errors
    /// If that fails, or if a search could not be restored or not be saved at its stop.
    pub fn finish(&self) -> Result<(), CheckpointError> {
        let mut ledger = lock(&self.ledger);
        let stored = ledger.store(&self.folder);
        match ledger.failure.take() {
            Some(error) => Err(error),
            None => stored,
        }
    }

    /// Whether this run has finished a task or saved a later snapshot.
    pub fn has_gained(&self) -> bool {
        self.has_gained.load(Ordering::Relaxed)
    }

    pub(crate) fn answer<T: Portable>(&self, task: Fingerprint) -> Option<T> {
        let answers = &lock(&self.ledger).manifest.answers;
        answers.get(&task).map(|bytes| decode(bytes))
    }

    /// Notes a finished task. Unless `at_once`, its answer is stored with the next save.
    pub(crate) fn remember(&self, task: Fingerprint, answer: &impl Portable, at_once: bool) {
        if !self.ranks.is_leader() {
            return;
        }
        let mut ledger = lock(&self.ledger);
        ledger.manifest.answers.insert(task, encode(answer));
        ledger.manifest.snapshot.take_if(|own| own.task == task);
        ledger.is_stored = false;
        self.has_gained.store(true, Ordering::Relaxed);
        if at_once && let Err(error) = ledger.store(&self.folder) {
            (self.warn)(&error);
        }
    }

    /// Calls `read` if the snapshot is of this task. Returns false if restoring failed.
    pub(crate) fn restore(
        &self,
        task: Fingerprint,
        read: impl FnOnce(&mut Reader) -> io::Result<()>,
    ) -> bool {
        let snapshot = lock(&self.ledger).manifest.snapshot.clone();
        let Some(snapshot) = self
            .ranks
            .broadcast(snapshot.filter(|own| own.task == task))
        else {
            return true;
        };
        let own = self.ranks.overlapping(snapshot.parts.len());
        let restored =
            Reader::open(&self.folder, &snapshot, own).and_then(|mut parts| read(&mut parts));
        let restored = restored.map_err(CheckpointError::io("read", &self.folder));
        let failure = &mut lock(&self.ledger).failure;
        *failure = self.ranks.agree(restored).err();
        failure.is_none()
    }

    /// Saves the task in progress, if the interval has passed.
    pub(crate) fn save_if_due(
        &self,
        task: Fingerprint,
        write: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) {
        let Range { start, end } = lock(&self.ledger).last_save;
        let usual = USUAL_INTERVAL.max((end - start) * WORK_PER_SAVE);
        let is_due = end.elapsed() >= self.interval.unwrap_or(usual);
        if self.ranks.broadcast(is_due)
            && let Err(error) = self.save(task, write)
            && self.ranks.is_leader()
        {
            (self.warn)(&error);
        }
    }

    /// Saves a task that has reached a limit.
    pub(crate) fn save_at_stop(
        &self,
        task: Fingerprint,
        write: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) {
        let saved = self.save(task, write);
        lock(&self.ledger).failure = saved.err();
    }

    fn save(
        &self,
        task: Fingerprint,
        write: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) -> Result<(), CheckpointError> {
        let (began, mut ledger) = (Instant::now(), lock(&self.ledger));
        let generation = self.ranks.broadcast(ledger.manifest.generation + 1);
        let path = parts::path(&self.folder, generation, self.ranks.rank());
        let written = Writer::write(&path, write).map_err(CheckpointError::io("write", &path));
        let parts: Result<_, _> = self.ranks.gather(written).into_iter().collect();
        let saved = self.ranks.agree(parts.and_then(|parts| {
            if self.ranks.is_leader() {
                let snapshot = Some(Snapshot {
                    task,
                    generation,
                    parts,
                });
                let manifest = Manifest {
                    generation,
                    snapshot,
                    ..ledger.manifest.clone()
                };
                manifest.write(&self.folder)?;
                (ledger.manifest, ledger.is_stored) = (manifest, true);
            }
            Ok(())
        }));
        if saved.is_err() {
            _ = fs::remove_file(path);
        }
        self.has_gained.fetch_or(saved.is_ok(), Ordering::Relaxed);
        ledger.last_save = began..Instant::now();
        saved
    }
}

impl Ledger {
    fn store(&mut self, folder: &Path) -> Result<(), CheckpointError> {
        if !self.is_stored {
            self.manifest.write(folder)?;
        }
        self.is_stored = true;
        Ok(())
    }
}

/// Replaces what a killed run has left under this name, and never writes through a link.
fn create(path: &Path) -> io::Result<File> {
    _ = fs::remove_file(path);
    File::create_new(path)
}
