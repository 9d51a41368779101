//! A file that appears whole or not at all: written under a temporary name, then renamed.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::Builder;

use crate::cli::monitor::{self, unfinished::UNFINISHED};
use crate::search::parallel::lock;

/// A sync cannot be interrupted, so a long file is synced in pieces of this size.
const SYNC_EVERY: u64 = 32 << 20;
/// Write-back starts after each piece of this size, so that a sync has little left to do.
const WRITE_BACK_EVERY: u64 = 512 << 10;

pub(super) struct Replacement {
    temporary: PathBuf,
    target: PathBuf,
    /// The file whose owner and permissions the new one gets.
    model: Metadata,
    written: u64,
}

/// Opens `path` for writing, through a replacement unless it is a device, a pipe or a descriptor.
pub(super) fn open(path: &Path) -> io::Result<(File, Option<Replacement>)> {
    let old = fs::metadata(path).ok();
    let target = follow_links(path)?;
    // Renaming would replace a device or a pipe, or miss the open file behind `/dev/stdout`.
    let (Some(target), true) = (target, old.as_ref().is_none_or(Metadata::is_file)) else {
        return Ok((OpenOptions::new().append(true).open(path)?, None));
    };
    if old.is_some() {
        // Renaming ignores the old file's permissions, so check them here.
        OpenOptions::new().write(true).open(&target)?;
    }
    monitor::catch_termination();
    let (mut unfinished, mut builder) = (lock(&UNFINISHED), Builder::new());
    let (builder, folder) = (builder.prefix(".hanoi-"), target.with_file_name(""));
    // An empty file shows the default owner and permissions here.
    let new = || {
        builder
            .make_in(&folder, |path| File::create_new(path))?
            .as_file()
            .metadata()
    };
    let model = old.map_or_else(new, Ok)?;
    let (file, temporary) = builder.make_in(&folder, create_private)?.into_parts();
    let replacement = Replacement {
        temporary: temporary.to_path_buf(),
        target,
        model,
        written: 0,
    };
    unfinished.push(temporary);
    Ok((file, Some(replacement)))
}

fn create_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

impl Replacement {
    /// Notes that this many more bytes were written to `file`.
    pub fn wrote(&mut self, bytes: usize, file: &File) -> io::Result<()> {
        let before = self.written;
        self.written += bytes as u64;
        let passed = |step| self.written / step > before / step;
        if passed(SYNC_EVERY) {
            sync(file)?;
        } else if passed(WRITE_BACK_EVERY) {
            start_write_back(file, before - before % WRITE_BACK_EVERY);
        }
        Ok(())
    }

    /// Makes `file` ready to take its place, so that a crash after the rename cannot empty it.
    pub fn complete(&self, file: &File) -> io::Result<()> {
        // Only some users may change an owner, and some file systems have no permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(file, None, Some(self.model.gid()));
            _ = fchown(file, Some(self.model.uid()), None);
        }
        _ = file.set_permissions(self.model.permissions());
        sync(file)
    }

    pub fn rename(self) -> io::Result<()> {
        let mut unfinished = lock(&UNFINISHED);
        let own = unfinished
            .extract_if(.., |path| **path == self.temporary)
            .next();
        Ok(own
            .expect("it is listed until it is dropped")
            .persist(&self.target)?)
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        lock(&UNFINISHED).retain(|path| **path != self.temporary);
    }
}

fn sync(file: &File) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, Unsupported};
    match file.sync_all() {
        // Some file systems cannot sync.
        Err(error) if matches!(error.kind(), InvalidInput | Unsupported) => Ok(()),
        synced => synced,
    }
}

/// Asks the system to start writing the file from `offset` on, and does not wait.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn start_write_back(file: &File, offset: u64) {
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fadvise(file, offset, None, rustix::fs::Advice::DontNeed);
}

/// The path that `path` leads to, which need not exist; `None` if it names an open descriptor.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = path.with_file_name("").join(next),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("it is a loop of links"))
}
