//! One memory limit for tasks that run side by side.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use crate::cli::monitor;
use crate::cli::options::LimitOptions;
use crate::search::budget::Budget;
use crate::search::outcome::Limit;

/// The least share of a worker. It leaves room for what no budget counts: the worker's line and
/// answer, a million disks, and the freed pages that the C library keeps for each thread.
const LEAST_SHARE: u64 = 256 << 20;

/// Gives each task an equal share, and the whole to one that needs more. So the tasks stay within
/// the limit together, and no answer depends on how many of them there are.
pub(super) struct SharedMemory<'a> {
    limits: &'a LimitOptions,
    pub workers: usize,
    share: u64,
    turn: RwLock<()>,
}

impl<'a> SharedMemory<'a> {
    pub fn new(limits: &'a LimitOptions) -> Self {
        let whole = monitor::memory_limit();
        let workers = (whole / LEAST_SHARE).clamp(1, limits.threads() as u64);
        Self {
            limits,
            workers: workers as usize,
            share: whole / workers,
            turn: RwLock::new(()),
        }
    }

    /// Runs `task` beside the others if it can, and else alone. It may take `uncounted` bytes
    /// without asking its budget.
    pub fn run<T>(&self, uncounted: u64, task: impl Fn(Budget) -> T) -> T {
        if self.workers > 1
            && uncounted <= self.share
            && let Some(result) = self.within_share(&task)
        {
            return result;
        }
        let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
        task(self.limits.quiet_budget())
    }

    /// `None` if the task outgrows its share.
    fn within_share<T>(&self, task: impl Fn(Budget) -> T) -> Option<T> {
        let _beside = self.turn.read().unwrap_or_else(PoisonError::into_inner);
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
        (!outgrew.load(Ordering::Relaxed)).then_some(result)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::search::budget::Progress;

    #[test]
    fn a_task_runs_alone_if_it_needs_more_than_its_share() {
        let memory = SharedMemory {
            limits: &LimitOptions::default(),
            workers: 2,
            share: 100,
            turn: RwLock::new(()),
        };
        for (uncounted, counted, runs, is_alone) in
            [(100, 100, 1, false), (0, 101, 2, true), (101, 0, 1, true)]
        {
            let begun = Cell::new(0);
            let result = memory.run(uncounted, |budget| {
                begun.set(begun.get() + 1);
                let checked = budget.check(Progress::search(0, counted));
                checked.map(|()| memory.turn.try_read().is_err())
            });
            assert_eq!((result, begun.get()), (Ok(is_alone), runs));
        }
    }
}
