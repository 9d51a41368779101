//! Ending the process: in the usual way, or at once from any thread.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use std::{panic, process, thread};

use super::{progress, signals, unfinished};
use crate::cli::exit::{Done, Status, print_failure};
use crate::search::error::Error;
use crate::search::parallel::lock;

/// How long a halt waits for its message, as standard error may be blocked too.
const MESSAGE_WAIT: Duration = Duration::from_millis(100);
/// The status with which Rust ends a panic.
const PANICKED: i32 = 101;

type LastAction = Box<dyn FnOnce(&Error) + Send>;

static ACTIONS: Mutex<Vec<LastAction>> = Mutex::new(Vec::new());
/// Freed for the last message when the system has no more memory.
static RESERVE: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static HALTING: AtomicBool = AtomicBool::new(false);
/// Whether some thread has begun to say how the command ended.
static CONCLUDED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_HALTING_THREAD: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn prepare() {
    *lock(&RESERVE) = Vec::with_capacity(2 << 20);
    // Other threads might wait for ever for the one that panicked.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        unfinished::discard();
        process::exit(PANICKED);
    }));
}

/// Registers an action to run before a halt, since no destructor will run.
pub(in crate::cli) fn before_halt(action: impl FnOnce(&Error) + Send + 'static) {
    let action = Box::new(action);
    lock(&ACTIONS).push(action);
}

/// Reports a finished command's result, and returns its exit status.
pub(in crate::cli) fn final_status(done: Done) -> Status {
    if CONCLUDED.swap(true, Ordering::Relaxed) {
        wait_for_the_end();
    }
    progress::hide();
    let status = done.unwrap_or_else(|failure| print_failure(&failure));
    signals::resume_fatal();
    status
}

/// Ends the process now with status 3, and leaves no temporary file.
pub(super) fn halt(failure: impl FnOnce() -> Error) -> ! {
    if !IS_HALTING_THREAD.replace(true) {
        if HALTING.swap(true, Ordering::Relaxed) {
            wait_for_the_end();
        }
        super::allocator::skip_freeing(false);
        if let Ok(mut reserve) = RESERVE.try_lock() {
            *reserve = Vec::new();
        }
        unfinished::discard();
        if !CONCLUDED.swap(true, Ordering::Relaxed) {
            print_unless_blocked(failure());
        }
    }
    signals::resume_fatal();
    process::exit(Status::Limit as i32)
}

fn print_unless_blocked(failure: Error) {
    let failure = Arc::new(failure);
    let (finished, waiting) = mpsc::channel();
    let say = move || {
        IS_HALTING_THREAD.set(true);
        progress::mute();
        for action in std::mem::take(&mut *lock(&ACTIONS)) {
            action(&failure);
        }
        print_failure(&failure);
        _ = finished.send(());
    };
    match thread::Builder::new()
        .stack_size(1 << 18)
        .spawn(say.clone())
    {
        Ok(_) => _ = waiting.recv_timeout(MESSAGE_WAIT),
        Err(_) => say(),
    }
}

/// The limits no longer apply to the threads that carry out a halt.
pub(super) fn is_halting_thread() -> bool {
    IS_HALTING_THREAD.get()
}

fn wait_for_the_end() -> ! {
    loop {
        thread::sleep(MESSAGE_WAIT);
    }
}
