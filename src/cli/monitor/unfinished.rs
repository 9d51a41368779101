//! The output that is under way, which a halt must know about.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tempfile::TempPath;

/// The temporary files. Each is removed when it is dropped from here.
pub static UNFINISHED: Mutex<Vec<TempPath>> = Mutex::new(Vec::new());
/// Whether a write has begun, which may be waiting for its reader.
pub static IS_WRITING: AtomicBool = AtomicBool::new(false);

/// Removes the temporary files of a process that is about to end, and lets no more be made.
pub fn discard() {
    // The thread that holds the lock may be this one, so it is not waited for long.
    for _ in 0..100 {
        if let Ok(mut unfinished) = UNFINISHED.try_lock() {
            unfinished.clear();
            return std::mem::forget(unfinished);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}
