//! Keeps a second run out of a checkpoint's folder.
//!
//! The system lifts a file lock when the process ends, however it ends. Where the file system has no
//! locks, as Lustre may not, the holder keeps rewriting the lock file instead, and a file that has
//! stopped changing is free.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::CheckpointError;

pub(super) const NAME: &str = "hanoi.lock";
/// A run that was killed keeps the lock until the system has freed its memory.
const LOCK_WAIT: Duration = Duration::from_secs(2);
const HEARTBEAT: Duration = Duration::from_millis(250);
/// The holder is taken to be dead after this many missed heartbeats.
const MISSED_BEATS: u32 = 20;

#[expect(dead_code, reason = "each is held only to be dropped")]
pub(super) enum FolderLock {
    System(File),
    Lease(Lease),
}

impl FolderLock {
    /// Makes the folder if need be.
    pub fn take(folder: &Path) -> Result<Self, CheckpointError> {
        fs::create_dir_all(folder).map_err(CheckpointError::io("make the folder", folder))?;
        let path = folder.join(NAME);
        let file = File::options().append(true).create(true).open(&path);
        let file = file.map_err(CheckpointError::io("write", &path))?;
        let began = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Self::System(file)),
                // File systems refuse with ENOSYS, ENOLCK or EOPNOTSUPP.
                Err(TryLockError::Error(_)) => {
                    let lease = Lease::take(&path, HEARTBEAT);
                    let lease = lease.map_err(CheckpointError::io("lock", &path))?;
                    return lease.map(Self::Lease).ok_or(CheckpointError::InUse);
                }
                Err(_) if began.elapsed() > LOCK_WAIT => return Err(CheckpointError::InUse),
                Err(_) => thread::sleep(LOCK_WAIT / 100),
            }
        }
    }
}

/// A thread that rewrites the lock file, and empties it at the end. No two clocks are compared.
pub(super) struct Lease {
    stop: Sender<()>,
    heartbeat: Option<JoinHandle<()>>,
}

impl Lease {
    /// `None` if another run holds it.
    fn take(path: &Path, beat: Duration) -> io::Result<Option<Self>> {
        if fs::symlink_metadata(path)?.is_symlink() {
            return Err(io::Error::other("it is a link"));
        }
        let stays_for = |beats: u32, seen: &[u8]| -> io::Result<bool> {
            for _ in 0..beats {
                thread::sleep(beat);
                if fs::read(path)? != seen {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let seen = fs::read(path)?;
        if !seen.is_empty() && !stays_for(MISSED_BEATS, &seen)? {
            return Ok(None);
        }
        // If two runs race here, the later write wins.
        let mut mark = RandomState::new().hash_one(std::process::id());
        write_mark(path, mark)?;
        if !stays_for(1, &mark.to_le_bytes())? {
            return Ok(None);
        }
        let ((stop, stopped), path) = (mpsc::channel(), path.to_owned());
        let heartbeat = thread::Builder::new().spawn(move || {
            while stopped.recv_timeout(beat) == Err(RecvTimeoutError::Timeout) {
                mark = mark.wrapping_add(1);
                _ = write_mark(&path, mark);
            }
            _ = fs::write(&path, "");
        })?;
        let heartbeat = Some(heartbeat);
        Ok(Some(Self { stop, heartbeat }))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        _ = self.stop.send(());
        _ = self.heartbeat.take().map(JoinHandle::join);
    }
}

/// Never truncates, since an empty file means unlocked. Closing shows other machines the change.
fn write_mark(path: &Path, mark: u64) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(&mark.to_le_bytes())?;
    file.set_len(size_of_val(&mark) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lease_is_refused_only_while_its_holder_lives() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(NAME);
        let take = || Lease::take(&path, Duration::from_millis(50)).unwrap();
        fs::write(&path, "left by a kill").unwrap();
        let after_a_kill = take();
        assert!(after_a_kill.is_some());
        assert!(take().is_none());
        drop(after_a_kill);
        assert_eq!(fs::read(&path).unwrap(), b"");
        assert!(take().is_some());
    }
}
