//! Why a checkpoint cannot be used or saved.

use std::io;
use std::path::Path;

use borsh::{BorshDeserialize, BorshSerialize};

/// Plain data, so that any rank can send it to the leader.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum CheckpointError {
    InUse,
    /// With that job's title.
    OtherJob(String),
    /// With the version of the format.
    TooNew(u32),
    /// With the file and what is wrong with it.
    Damaged(String),
    Io {
        action: String,
        /// The system's number for the cause, if it has one.
        code: Option<i32>,
        cause: String,
    },
}

impl CheckpointError {
    pub(super) fn io(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Self + use<> {
        let action = format!("{verb} {}", path.display());
        move |error| Self::Io {
            action,
            code: error.raw_os_error(),
            cause: error.to_string(),
        }
    }

    pub(super) fn damaged(path: &Path, fault: &str) -> Self {
        Self::Damaged(format!("{} {fault}", path.display()))
    }
}
