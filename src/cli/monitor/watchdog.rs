//! The thread that halts a command which does not stop by itself.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use super::halt::halt;
use super::unfinished::IS_WRITING;
use super::{allocator, memory, signals};
use crate::search::outcome::Limit;
use crate::search::parallel::lock;

const TICK: Duration = Duration::from_millis(10);
/// How long work has to stop by itself and give its bounds.
pub(in crate::cli) const GRACE: Duration = Duration::from_millis(350);
/// GNU `timeout` sends its signal twice. Nobody presses a key twice within this time.
const SAME_REQUEST: Duration = Duration::from_millis(50);
/// The most that memory may grow while nothing is freed.
const MAX_LEAK: u64 = 8 << 20;

static TIMEOUT: OnceLock<Duration> = OnceLock::new();
static DEADLINE: Mutex<Option<Instant>> = Mutex::new(None);
static MAY_TAKE_TIME_TO_SAVE: AtomicBool = AtomicBool::new(false);

pub(super) fn start(timeout: Option<Duration>) {
    if let Some(timeout) = timeout {
        _ = TIMEOUT.set(timeout);
        set_deadline(1);
    }
    // If the system refuses a thread, the watchers and the allocator still hold the limits.
    _ = thread::Builder::new().stack_size(1 << 18).spawn(watch);
}

/// Gives the rest of the command this many timeouts from now.
pub(in crate::cli) fn set_deadline(timeouts: usize) {
    let time = TIMEOUT.get().and_then(|t| t.checked_mul(timeouts as u32));
    *lock(&DEADLINE) = time.and_then(|time| Instant::now().checked_add(time));
}

/// For a command whose timeout is for each of its parts, and not for the whole.
pub(in crate::cli) fn lift_deadline() {
    *lock(&DEADLINE) = None;
}

/// Lets work take as long as it needs to stop, unless it is blocked on a write.
pub(in crate::cli) fn allow_time_to_save() {
    MAY_TAKE_TIME_TO_SAVE.store(true, Ordering::Relaxed);
}

fn in_time() -> Result<(), Limit> {
    match *lock(&DEADLINE) {
        Some(deadline) if Instant::now() >= deadline => Err(Limit::Time),
        _ => Ok(()),
    }
}

fn watch() {
    let (mut stopping, mut first_ctrl_c) = (None, None);
    loop {
        thread::sleep(TICK);
        // Memory also grows without a new allocation, when reserved pages are first written.
        let room = memory::room_after(0).unwrap_or_else(|limit| halt(|| limit.into()));
        if signals::take_ctrl_c()
            && first_ctrl_c.get_or_insert_with(Instant::now).elapsed() > SAME_REQUEST
        {
            signals::make_ctrl_c_fatal();
            halt(|| Limit::Interrupted.into());
        }
        let is_spared =
            MAY_TAKE_TIME_TO_SAVE.load(Ordering::Relaxed) && !IS_WRITING.load(Ordering::Relaxed);
        let reached = signals::uninterrupted().and_then(|()| in_time()).err();
        let Some(limit) = reached.filter(|_| !is_spared) else {
            stopping = None;
            allocator::skip_freeing(false);
            continue;
        };
        let (since, room_then) = *stopping.get_or_insert_with(|| (Instant::now(), room));
        if since.elapsed() >= GRACE {
            halt(|| limit.into());
        }
        allocator::skip_freeing(room_then.saturating_sub(room) < MAX_LEAK);
    }
}
