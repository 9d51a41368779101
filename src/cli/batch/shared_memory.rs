//! One memory limit for tasks that run side by side.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use crate::cli::monitor;
use crate::cli::options::LimitOptions;
use crate::search::budget::Budget;
use crate::search::outcome::Limit;

/// Gives each task an equal share, and the whole to one that needs more. So the tasks stay within
/// the limit together, and no answer depends on how many of them there are.
pub(super) struct SharedMemory<'a> {
    limits: &'a LimitOptions,
    share: u64,
    turn: RwLock<()>,
}

impl<'a> SharedMemory<'a> {
    pub fn new(limits: &'a LimitOptions) -> Self {
        Self {
            limits,
            share: monitor::memory_limit() / limits.threads() as u64,
            turn: RwLock::new(()),
        }
    }

    /// Runs `task` beside the others, and again alone if it outgrows its share.
    pub fn run<T>(&self, task: impl Fn(Budget) -> T) -> T {
        let beside = self.turn.read().unwrap_or_else(PoisonError::into_inner);
        let share = self.share;
        let outgrew = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&outgrew);
        let whole = self.limits.quiet_budget();
        let result = task(whole.clone().watch(move |&progress| {
            let checked = whole.check(progress);
            // Other tasks may also have pushed the process past its limit.
            if progress.memory > share || matches!(checked, Err(Limit::Memory(_))) {
                flag.store(true, Ordering::Relaxed);
                return Err(Limit::Memory(share));
            }
            checked
        }));
        drop(beside);
        if !outgrew.load(Ordering::Relaxed) {
            return result;
        }
        let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
        task(self.limits.quiet_budget())
    }
}
