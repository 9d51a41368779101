//! The system's allocator, with the memory limit checked before the memory is taken.
//!
//! Estimates miss what a command holds beside its search, by as much as ten times, and a failed
//! allocation aborts. Only an allocator sees both in time, and Rust's trait for one is `unsafe`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::halt::{self, halt};
use super::memory;
use crate::search::error::Error;

/// What the system's allocator adds to each block.
const OVERHEAD: usize = 16;
const LEAST_INTERVAL: usize = 1 << 16;

/// How many bytes a thread may ask for between two measurements: a small part of the room left.
static INTERVAL: AtomicUsize = AtomicUsize::new(LEAST_INTERVAL);
static SKIPS_FREEING: AtomicBool = AtomicBool::new(false);

thread_local! {
    static UNMEASURED: Cell<usize> = const { Cell::new(0) };
}

/// The global allocator of the `hanoi` binary.
#[derive(Debug)]
pub struct Allocator;

// SAFETY: every block comes from `System` and goes back to it with the caller's own arguments, or
// is leaked. Nothing here unwinds: `halt` ends the process, also on a panic.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(layout.size(), || unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let growth = size.saturating_sub(layout.size());
        checked(growth, || unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !SKIPS_FREEING.load(Ordering::Relaxed) {
            unsafe { System.dealloc(block, layout) }
        }
    }
}

#[inline]
fn checked(bytes: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let unmeasured = UNMEASURED.get().saturating_add(bytes + OVERHEAD);
    UNMEASURED.set(unmeasured);
    if unmeasured > INTERVAL.load(Ordering::Relaxed) {
        measure(bytes);
    }
    let block = allocate();
    if block.is_null() {
        refused();
    }
    block
}

#[cold]
fn measure(request: usize) {
    // Measuring allocates a little itself, which must not lead here again.
    UNMEASURED.set(0);
    if halt::is_halting_thread() {
        return;
    }
    match memory::room_after(request as u64) {
        Ok(room) => {
            let interval = usize::try_from(room / 32).unwrap_or(usize::MAX);
            INTERVAL.store(interval.max(LEAST_INTERVAL), Ordering::Relaxed);
        }
        Err(limit) => halt(|| limit.into()),
    }
}

#[cold]
fn refused() -> ! {
    halt(|| {
        let fix = "give the process more, as with `ulimit -v`, or ask for less work";
        Error::too_large("stopped because the system has no more memory for us", fix)
    })
}

/// Freeing a large search takes seconds, so a run that is about to exit skips it.
pub(super) fn skip_freeing(skips: bool) {
    SKIPS_FREEING.store(skips, Ordering::Relaxed);
}
