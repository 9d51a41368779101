//! The file that says what a checkpoint holds: a signature, a version, the body and a checksum.
//!
//! The body is in borsh, as are the parts. Changing any type in either makes a new version.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use borsh::{BorshDeserialize, BorshSerialize};
use twox_hash::XxHash3_128;

use super::parts::{self, PartSummary};
use super::{CheckpointError, Fingerprint, create};
use crate::hanoi::long_search::ranks::encode;

const NAME: &str = "hanoi.checkpoint";
const UNFINISHED: &str = "hanoi.checkpoint.new";
const SIGNATURE: [u8; 16] = *b"hanoi checkpoint";
const VERSION: u32 = 1;

/// What a checkpoint is for.
#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Job {
    /// For the error when another job opens the checkpoint.
    pub title: String,
    /// Such as a sequence's terms. Two jobs match if one's stages are a prefix of the other's.
    pub stages: Vec<Fingerprint>,
}

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub(super) struct Manifest {
    pub job: Job,
    pub answers: BTreeMap<Fingerprint, Vec<u8>>,
    /// Counts the snapshots, so that a new one's files never have the old one's names.
    pub generation: u64,
    pub snapshot: Option<Snapshot>,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(super) struct Snapshot {
    pub task: Fingerprint,
    pub generation: u64,
    /// One for each rank that wrote it.
    pub parts: Vec<PartSummary>,
}

impl Manifest {
    /// The folder's manifest, or an empty one if it has none.
    pub fn read(folder: &Path) -> Result<Self, CheckpointError> {
        let path = folder.join(NAME);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return match parts::all(folder).next() {
                    Some(_) => Err(CheckpointError::damaged(&path, "is missing")),
                    None => Ok(Self::default()),
                };
            }
            read => read.map_err(CheckpointError::io("read", &path))?,
        };
        let is_intact = |(content, checksum): &(&[u8], &[u8; 16])| {
            XxHash3_128::oneshot(content).to_le_bytes() == **checksum
        };
        if !bytes.starts_with(&SIGNATURE) {
            let fault = "does not begin as a checkpoint does";
            return Err(CheckpointError::damaged(&path, fault));
        }
        let damaged = || CheckpointError::damaged(&path, "does not match its checksum");
        let (content, _) = bytes
            .split_last_chunk()
            .filter(is_intact)
            .ok_or_else(damaged)?;
        let mut body = &content[SIGNATURE.len().min(content.len())..];
        match u32::deserialize(&mut body).map_err(|_| damaged())? {
            VERSION => borsh::from_slice(body).map_err(|_| damaged()),
            version => Err(CheckpointError::TooNew(version)),
        }
    }

    /// Puts this manifest in the old one's place, and removes the parts that only that one needed.
    pub fn write(&self, folder: &Path) -> Result<(), CheckpointError> {
        let (path, unfinished) = (folder.join(NAME), folder.join(UNFINISHED));
        let mut bytes = encode(&(SIGNATURE, VERSION, self));
        bytes.extend(XxHash3_128::oneshot(&bytes).to_le_bytes());
        let replace = || {
            let mut file = create(&unfinished)?;
            file.write_all(&bytes)?;
            file.sync_all()?;
            fs::rename(&unfinished, &path)
        };
        if let Err(error) = replace() {
            _ = fs::remove_file(&unfinished);
            return Err(CheckpointError::io("write", &path)(error));
        }
        // Until the folder is synced, a power cut could bring the old manifest back.
        if sync_folder(folder) {
            parts::remove_all_but(folder, self.snapshot.as_ref());
        }
        Ok(())
    }
}

/// Syncs the folder. If that is unsupported, it counts as synced.
fn sync_folder(folder: &Path) -> bool {
    use io::ErrorKind::{InvalidInput, Unsupported};
    match File::open(folder).and_then(|own| own.sync_all()) {
        Ok(()) => true,
        Err(error) => cfg!(not(unix)) || matches!(error.kind(), InvalidInput | Unsupported),
    }
}
