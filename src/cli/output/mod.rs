//! Where results go: standard output, or a file that appears whole or not at all.

mod replacement;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use super::input;
use super::monitor::unfinished::IS_WRITING;
use super::monitor::{self, progress};
use crate::commands::solve::SCREEN_LIMIT;
use crate::commands::to_json;
use crate::problem::MoveList;
use crate::search::budget::Budget;
use crate::search::error::Error;
use replacement::Replacement;

/// The most that goes into a file, unless raised.
const FILE_LIMIT: u64 = 4_000_000_000;

static HAS_WRITTEN: AtomicBool = AtomicBool::new(false);

/// Standard output or a file, unbuffered. Dropped before [`finish`](Self::finish), it leaves an
/// old file as it was.
pub(super) struct Output {
    name: String,
    file: File,
    replacement: Option<Replacement>,
    /// Windows shows a console's text rightly only through the standard handle.
    is_console: bool,
}

impl Output {
    /// The file at `path`, or standard output if there is none or it is `-`.
    pub fn to(path: Option<&Path>) -> Result<Self, Error> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Self::stdout();
        };
        let name = path.display().to_string();
        if path.is_file() && input::was_read(path) {
            let cause = format!("the output {name} is also an input");
            return Err(Error::input(cause, "write to another file"));
        }
        match replacement::open(path) {
            Ok((file, replacement)) => Ok(Self {
                name,
                file,
                replacement,
                is_console: false,
            }),
            Err(error) => Err(Error::Io(format!("write {name}"), error)),
        }
    }

    pub fn stdout() -> Result<Self, Error> {
        // The standard handle would search every write for its last newline.
        #[cfg(unix)]
        let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
        #[cfg(windows)]
        let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
        let name = "standard output".to_owned();
        let file = handle
            .map_err(|error| Error::Io(format!("write {name}"), error))?
            .into();
        Ok(Self {
            name,
            file,
            replacement: None,
            is_console: io::stdout().is_terminal(),
        })
    }

    /// The default size limit for this output. A pipe or a device has none.
    pub fn limit(&self) -> Option<u64> {
        let is_file = self.file.metadata().is_ok_and(|about| about.is_file());
        if self.file.is_terminal() {
            Some(SCREEN_LIMIT)
        } else {
            is_file.then_some(FILE_LIMIT)
        }
    }

    /// Gets ready for a long stream of text.
    pub fn expect_stream(&self) {
        if self.file.is_terminal() {
            progress::mute();
        }
        // A larger pipe buffer lets the reader run alongside us; more than this would not fit the
        // cache. The call fails harmlessly on other outputs.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&self.file, 1 << 18);
    }

    /// Writes some text now, clear of the progress bar.
    pub fn print(&mut self, text: impl std::fmt::Display) -> Result<(), Error> {
        let text = text.to_string();
        let written = if self.is_console {
            progress::pausing(|| self.write_all(text.as_bytes()))
        } else {
            self.write_all(text.as_bytes())
        };
        written.map_err(|error| self.failure(error))
    }

    /// Writes a report as one line of JSON.
    pub fn print_json(&mut self, report: &impl Serialize) -> Result<(), Error> {
        self.print(to_json(report) + "\n")
    }

    /// Has `write` fill the output with a long result, and then completes it.
    pub fn stream<E: Into<Error>>(
        mut self,
        write: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), Error> {
        self.expect_stream();
        write(&mut self).map_err(|error| self.failure(error))?;
        self.finish()
    }

    /// Writes a solution's moves, unless they are too many for where they go.
    pub fn list(
        self,
        moves: &dyn MoveList,
        max_output: Option<u64>,
        budget: &Budget,
    ) -> Result<(), Error> {
        let max_bytes = max_output.or(self.limit());
        self.stream(|output| moves.write(output, max_bytes, budget))
    }

    pub fn failure(&self, error: impl Into<Error>) -> Error {
        match error.into() {
            Error::Io(_, error) => Error::Io(format!("write {}", self.name), error),
            other => other,
        }
    }

    /// Puts the finished file in its place.
    pub fn finish(mut self) -> Result<(), Error> {
        let Some(replacement) = self.replacement.take() else {
            return Ok(());
        };
        let completed = replacement.complete(&self.file);
        completed.map_err(|error| self.failure(error))?;
        monitor::uninterrupted()?;
        replacement.rename().map_err(|error| self.failure(error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        HAS_WRITTEN.store(true, Ordering::Relaxed);
        if self.is_console {
            let mut console = io::stdout().lock();
            console.write_all(bytes)?;
            return console.flush().map(|()| bytes.len());
        }
        IS_WRITING.store(true, Ordering::Relaxed);
        let written = self.file.write(bytes);
        IS_WRITING.store(false, Ordering::Relaxed);
        let written = written?;
        if let Some(replacement) = &mut self.replacement {
            replacement.wrote(written, &self.file)?;
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Writes a whole result to a file, or to standard output.
pub(super) fn put(path: Option<&Path>, text: impl std::fmt::Display) -> Result<(), Error> {
    let mut output = Output::to(path)?;
    output.print(text)?;
    output.finish()
}

/// Writes a report to standard output.
pub(super) fn put_json(report: &impl Serialize) -> Result<(), Error> {
    Output::stdout()?.print_json(report)
}

/// Whether any result has begun to go out.
pub(super) fn has_written() -> bool {
    HAS_WRITTEN.load(Ordering::Relaxed)
}

/// The extension of the output's name in lower case, or nothing.
pub fn extension(path: Option<&Path>) -> String {
    let extension = path.and_then(Path::extension).unwrap_or_default();
    extension.to_string_lossy().to_ascii_lowercase()
}

/// Refuses a name that promises a known format, unless that is among the command's `own`.
pub fn expect_format<T>(path: Option<&Path>, own: &[(&str, T)], fix: &str) -> Result<(), Error> {
    const KNOWN: &str = "png jpg jpeg gif webp bmp tif tiff pdf eps ps md tex csv json jsonl doc docx xlsx html dot graphml";
    let ending = extension(path);
    if KNOWN.split(' ').any(|known| known == ending) && own.iter().all(|format| format.0 != ending)
    {
        return Err(Error::input(
            format!("this cannot be written as {ending}"),
            fix,
        ));
    }
    Ok(())
}
