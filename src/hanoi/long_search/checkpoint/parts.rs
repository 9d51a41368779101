//! The files of a snapshot. Values stream to and from them, so memory never holds a second copy.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use borsh::{BorshDeserialize, BorshSerialize};
use twox_hash::XxHash3_128;

use super::manifest::Snapshot;
use super::{CheckpointError, create};

const BUFFER: usize = 1 << 18;

/// What the manifest knows of one file.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub(super) struct PartSummary {
    bytes: u64,
    checksum: u128,
}

pub(super) fn path(folder: &Path, generation: u64, index: usize) -> PathBuf {
    folder.join(format!("hanoi-{generation}-{index}.layers"))
}

/// The generation of the part at this path, if it is one.
fn generation(folder: &Path, file: &Path) -> Option<u64> {
    let numbers = file
        .file_stem()?
        .to_str()?
        .strip_prefix("hanoi-")?
        .split_once('-')?;
    let (generation, index) = (numbers.0.parse().ok()?, numbers.1.parse().ok()?);
    (file == path(folder, generation, index)).then_some(generation)
}

/// Every part in the folder, with its generation.
pub(super) fn all(folder: &Path) -> impl Iterator<Item = (u64, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((generation(folder, &entry.path())?, entry.path())))
}

pub(super) fn remove_all_but(folder: &Path, kept: Option<&Snapshot>) {
    for (generation, path) in all(folder) {
        if kept.is_none_or(|snapshot| snapshot.generation != generation) {
            _ = fs::remove_file(path);
        }
    }
}

/// Checks one file, so that whatever is read from it later is what was written.
pub(super) fn verify(
    folder: &Path,
    snapshot: &Snapshot,
    index: usize,
) -> Result<(), CheckpointError> {
    let path = path(folder, snapshot.generation, index);
    let expected = snapshot.parts[index];
    let mut read = Summing::new(io::sink());
    let copy = |file| io::copy(&mut BufReader::with_capacity(BUFFER, file), &mut read);
    let fault = match File::open(&path).and_then(copy) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => "is missing".into(),
        Err(error) => return Err(CheckpointError::io("read", &path)(error)),
        Ok(bytes) if bytes != expected.bytes => {
            format!("has {bytes} bytes, not {}", expected.bytes)
        }
        Ok(_) if read.summary().checksum != expected.checksum => {
            "does not match its checksum".into()
        }
        Ok(_) => return Ok(()),
    };
    Err(CheckpointError::damaged(&path, &fault))
}

/// Writes one rank's part.
pub(crate) struct Writer(BufWriter<Summing<File>>);

impl Writer {
    pub(super) fn write(
        path: &Path,
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<PartSummary> {
        let summing = Summing::new(create(path)?);
        let mut writer = Self(BufWriter::with_capacity(BUFFER, summing));
        fill(&mut writer)?;
        let written = writer.0.into_inner()?;
        written.inner.sync_all()?;
        Ok(written.summary())
    }

    pub fn put(&mut self, value: &impl BorshSerialize) -> io::Result<()> {
        value.serialize(&mut self.0)
    }
}

/// Reads, side by side, the parts in which one rank's share may be.
pub(crate) struct Reader(Vec<BufReader<File>>);

impl Reader {
    pub(super) fn open(
        folder: &Path,
        snapshot: &Snapshot,
        parts: Range<usize>,
    ) -> io::Result<Self> {
        let open = |index| {
            let file = File::open(path(folder, snapshot.generation, index))?;
            Ok(BufReader::with_capacity(BUFFER, file))
        };
        parts.map(open).collect::<io::Result<_>>().map(Self)
    }

    /// The next value, which is the same in every part.
    pub fn common<T: BorshDeserialize>(&mut self) -> io::Result<T> {
        let last = self
            .0
            .iter_mut()
            .map(T::deserialize_reader)
            .reduce(Result::and);
        last.expect("there is a part")
    }

    /// The items to `keep` from the next list of every part.
    pub fn list<T: BorshDeserialize>(&mut self, keep: impl Fn(&T) -> bool) -> io::Result<Vec<T>> {
        let mut kept = Vec::new();
        for part in &mut self.0 {
            for _ in 0..u32::deserialize_reader(part)? {
                kept.extend(Some(T::deserialize_reader(part)?).filter(&keep));
            }
        }
        Ok(kept)
    }
}

/// Passes bytes on, and keeps their number and their checksum.
struct Summing<W> {
    inner: W,
    bytes: u64,
    hasher: XxHash3_128,
}

impl<W> Summing<W> {
    fn new(inner: W) -> Self {
        Self {
            inner,
            bytes: 0,
            hasher: XxHash3_128::new(),
        }
    }

    fn summary(&self) -> PartSummary {
        PartSummary {
            bytes: self.bytes,
            checksum: self.hasher.finish_128(),
        }
    }
}

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(bytes)?;
        self.hasher.write(&bytes[..written]);
        self.bytes += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
