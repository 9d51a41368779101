//! The memory limit, checked against the resident size that the system reports.
//!
//! On Linux the program's own code does not count. The kernel maps it in pieces whose size depends
//! on its page cache, so the same work would fit in one run and not in the next.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::search::outcome::Limit;

/// An allowance for the stacks and buffers that any run takes after its start.
const ALLOWANCE: u64 = 2 << 20;

struct Bounds {
    limit: u64,
    /// The resident size at which work is asked to stop, and that at which it is halted.
    soft: u64,
    hard: u64,
}

static BOUNDS: OnceLock<Bounds> = OnceLock::new();
/// The resident size when it was last measured.
static RESIDENT: AtomicU64 = AtomicU64::new(0);

pub(super) fn set_limit(limit: u64) {
    let soft = limit.max(ALLOWANCE).saturating_add(measure() + ALLOWANCE);
    let hard = soft.saturating_add(ALLOWANCE.max(limit / 8));
    _ = BOUNDS.set(Bounds { limit, soft, hard });
}

pub(in crate::cli) fn limit() -> u64 {
    BOUNDS.get().map_or(u64::MAX, |bounds| bounds.limit)
}

/// Fails if work should stop. It is quick, as it trusts a recent measurement below the limit.
pub(super) fn within_limit() -> Result<(), Limit> {
    match BOUNDS.get() {
        Some(bounds) if RESIDENT.load(Ordering::Relaxed) > bounds.soft => {
            room_below(bounds.soft, 0).map(drop)
        }
        _ => Ok(()),
    }
}

/// The room that is left after `request` more bytes. If there is none, work must be halted.
pub(super) fn room_after(request: u64) -> Result<u64, Limit> {
    match BOUNDS.get() {
        Some(bounds) => room_below(bounds.hard, request),
        None => Ok(0),
    }
}

fn room_below(bound: u64, request: u64) -> Result<u64, Limit> {
    let room = || bound.checked_sub(measure().saturating_add(request));
    let second_try = || {
        return_free_pages();
        room()
    };
    room().or_else(second_try).ok_or(Limit::Memory(limit()))
}

fn measure() -> u64 {
    let resident = resident_size().unwrap_or(0);
    RESIDENT.store(resident, Ordering::Relaxed);
    resident
}

/// Without the pages of mapped files, which `memory_stats` does not tell apart.
#[cfg(target_os = "linux")]
fn resident_size() -> Option<u64> {
    let statm = std::fs::read_to_string("/proc/self/statm").ok()?;
    let pages = |field| statm.split(' ').nth(field)?.parse::<u64>().ok();
    let (resident, of_files) = (pages(1)?, pages(2)?);
    Some(resident.saturating_sub(of_files) * rustix::param::page_size() as u64)
}

#[cfg(not(target_os = "linux"))]
fn resident_size() -> Option<u64> {
    Some(memory_stats::memory_stats()?.physical_mem as u64)
}

/// The C library keeps freed pages, which would count against the next search or line.
fn return_free_pages() {
    // SAFETY: the call has no preconditions.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}
