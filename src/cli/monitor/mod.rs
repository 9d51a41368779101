//! Enforces every command's time and memory limits, and handles signals.
//!
//! Work is stopped in two stages. First the [`watcher`] of its budget fails, so that it can say
//! what it has proved. Work that does not ask its watcher in time, such as a blocked read, is then
//! ended from outside by `halt`: the `watchdog` thread calls that for the clock and the `signals`,
//! and the `allocator` for `memory`. `machine` and `cgroup` give the default memory limit, and
//! `progress` draws the bar. `unfinished` knows the output that a halt would cut short.

mod allocator;
mod cgroup;
mod halt;
mod machine;
mod memory;
pub(super) mod progress;
mod signals;
pub(super) mod unfinished;
mod watchdog;

use std::time::{Duration, Instant};

pub use allocator::Allocator;
pub(super) use halt::{before_halt, final_status};
pub(super) use memory::limit as memory_limit;
pub(super) use signals::{catch_scheduler_signals, catch_termination, uninterrupted};
pub(super) use watchdog::{GRACE, allow_time_to_save, lift_deadline, set_deadline};

use crate::search::budget::Progress;
use crate::search::outcome::Limit;

/// Applies the limits to the whole process from now on.
pub(super) fn start(timeout: Option<Duration>, max_memory: Option<u64>) {
    signals::catch_interrupt();
    machine::save_address_space();
    halt::prepare();
    let own_share = || machine::spare_memory() / super::cluster::ranks_on_this_machine() as u64;
    memory::set_limit(max_memory.unwrap_or_else(own_share));
    watchdog::start(timeout);
}

/// A watcher that stops on an interrupt, at the memory limit or after `timeout` from now.
pub(super) fn watcher(
    timeout: Option<Duration>,
    shows_progress: bool,
) -> impl Fn(&Progress) -> Result<(), Limit> {
    let began = Instant::now();
    move |progress| {
        uninterrupted()?;
        memory::within_limit()?;
        let elapsed = began.elapsed();
        if timeout.is_some_and(|timeout| elapsed >= timeout) {
            return Err(Limit::Time);
        }
        if shows_progress {
            progress::show(progress, elapsed);
        }
        Ok(())
    }
}
