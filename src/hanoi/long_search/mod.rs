//! Support for tile searches that take hours: several processes, and a checkpoint.

#[cfg(feature = "commands")]
pub mod checkpoint;
pub mod ranks;

use std::fmt;
use std::sync::Arc;

use ranks::Ranks;

/// By default, one process that saves nothing.
#[derive(Clone, Default)]
pub struct LongSearch {
    pub ranks: Ranks,
    #[cfg(feature = "commands")]
    pub checkpoint: Option<Arc<checkpoint::Checkpoint>>,
}

impl fmt::Debug for LongSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LongSearch").finish_non_exhaustive()
    }
}
