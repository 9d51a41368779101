//! Opening what the user named: a file, or `-` for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::Handle;

use crate::search::error::Error;
use crate::search::parallel::lock;
use crate::text::field::Document;
use crate::text::lines;

/// Every input that was opened, so that no output replaces one and none is read twice.
static OPENED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call this input.
pub(super) fn name(path: &Path) -> String {
    if is_stdin(path) {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

pub(super) fn open(path: &Path) -> Result<Box<dyn Read + Send>, Error> {
    let mut opened = lock(&OPENED);
    if is_stdin(path) && opened.iter().any(|other| is_stdin(other)) {
        let fix = "give one of the inputs as a file";
        return Err(Error::input(
            "two inputs cannot both be standard input",
            fix,
        ));
    }
    opened.push(path.to_owned());
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(|error| Error::reading(&name(path), error))?;
    Ok(Box::new(file))
}

/// A whole input.
pub(super) fn document(path: &Path) -> Result<Document, Error> {
    let name = name(path);
    let (mut file, mut bytes) = (open(path)?.take(lines::MAX_BYTES as u64 + 1), Vec::new());
    file.read_to_end(&mut bytes)
        .map_err(|error| Error::reading(&name, error))?;
    let text = lines::decode(&bytes).map_err(|error| error.named(&name))?;
    Ok(Document::file(&name, text))
}

/// Whether `path` is a file that this run has read, under any name.
pub(super) fn was_read(path: &Path) -> bool {
    let is_same = |input: &PathBuf| {
        let input = if is_stdin(input) {
            Handle::stdin()
        } else if input.is_file() {
            Handle::from_path(input)
        } else {
            // Opening a named pipe a second time could wait for ever.
            return false;
        };
        input.is_ok_and(|input| Handle::from_path(path).is_ok_and(|own| own == input))
    };
    lock(&OPENED).iter().any(is_same)
}
