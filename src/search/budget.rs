//! What a piece of work may use, and how it reports what it has used.
//!
//! Work calls [`Budget::check`] with its [`Progress`] many times a second, and ends with the
//! [`Limit`] that it gets back. The library reads no clock and catches no signal: a front end does
//! that in the budget's watcher.

use std::fmt;
use std::num::NonZero;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::search::outcome::Limit;

/// How far a piece of work has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// States visited so far.
    pub states: u64,
    /// Estimated bytes in use.
    pub memory: u64,
    /// The depth reached, for a search that goes layer by layer.
    pub depth: Option<u64>,
    /// Steps done and steps in all, for work of a known length.
    pub steps: Option<(u64, u64)>,
    /// Like `steps`, but weighted by time, for steps of unequal length.
    pub(crate) effort: Option<(u64, u64)>,
    /// For work that visits no states, how much is done. A unit is in the order of a nanosecond.
    pub(crate) work: u64,
}

impl Progress {
    pub(crate) fn search(states: u64, memory: u64) -> Self {
        Self {
            states,
            memory,
            ..Self::default()
        }
    }

    pub(crate) fn step(done: usize, total: usize) -> Self {
        Self {
            steps: Some((done as u64, total as u64)),
            ..Self::default()
        }
    }

    pub(crate) fn using(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    pub(crate) fn at_depth(mut self, depth: u64) -> Self {
        self.depth = Some(depth);
        self
    }
}

/// How many states to expand between two checks of the budget, if each owns `heap_bytes`.
/// A large state takes long to expand, and a few of them fill the memory.
pub(crate) fn check_interval(heap_bytes: u64) -> u64 {
    (1024 / (1 + heap_bytes / 4)).max(1)
}

type Watcher = dyn Fn(&Progress) -> Result<(), Limit> + Send + Sync;

/// What a piece of work may use. The default has no limits and takes every core.
///
/// The library reads no clock, so a timeout is a watcher:
///
/// ```
/// use hanoi_search::{Budget, Limit};
/// use std::time::{Duration, Instant};
///
/// let deadline = Instant::now() + Duration::from_secs(30);
/// let budget = Budget::default()
///     .max_memory(1 << 30)
///     .watch(move |_| if Instant::now() < deadline { Ok(()) } else { Err(Limit::Time) });
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Budget {
    max_states: Option<u64>,
    max_memory: Option<u64>,
    threads: Option<NonZero<usize>>,
    watcher: Option<Arc<Watcher>>,
    /// Bytes in use outside this work.
    held: u64,
}

impl Budget {
    /// Stops a search that has visited more than this many states.
    pub fn max_states(mut self, states: u64) -> Self {
        self.max_states = Some(states);
        self
    }

    /// Stops work that would need more than this many bytes.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = Some(bytes);
        self
    }

    /// Uses at most this many threads; 0 means one for each core. Results do not depend on it.
    pub fn max_threads(mut self, threads: usize) -> Self {
        self.threads = NonZero::new(threads);
        self
    }

    /// Calls `watcher` many times a second, from any thread. An error from it stops the work.
    pub fn watch(
        mut self,
        watcher: impl Fn(&Progress) -> Result<(), Limit> + Send + Sync + 'static,
    ) -> Self {
        self.watcher = Some(Arc::new(watcher));
        self
    }

    /// The number of threads that work may use.
    pub fn threads(&self) -> usize {
        // Asking the system reads several files, which a small search would notice.
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.threads
            .map_or_else(|| *CORES.get_or_init(cores), NonZero::get)
    }

    /// The budget for one of the tasks that run in parallel: one thread, its share of the memory,
    /// and `whole` as the progress that the watcher sees.
    pub(crate) fn for_part(&self, whole: Progress) -> Self {
        let (outer, parts) = (self.clone(), self.threads() as u64);
        self.clone().max_threads(1).watch(move |part| {
            let memory = part.memory.saturating_mul(parts);
            outer.check(whole.using(memory))
        })
    }

    /// The budget for a step of some work that has come so far. The step reports only its own memory.
    pub(crate) fn within(&self, whole: Progress) -> Self {
        let outer = self.clone();
        Self::default().watch(move |step| outer.check(whole.using(whole.memory + step.memory)))
    }

    /// The budget for one pass, whose progress is scaled to this `percent` range of the whole.
    pub(crate) fn for_pass(&self, percent: Range<u64>) -> Self {
        let (outer, share) = (self.clone(), percent.end - percent.start);
        Self::default().watch(move |&pass| {
            let of_whole = |(done, total)| (percent.start * total + share * done, 100 * total);
            let effort = pass.effort.map(of_whole);
            outer.check(Progress { effort, ..pass })
        })
    }

    /// The same budget with one more watcher, which is asked last.
    pub(crate) fn and_watch(
        &self,
        watcher: impl Fn(&Progress) -> Result<(), Limit> + Send + Sync + 'static,
    ) -> Self {
        let first = self.watcher.clone();
        self.clone().watch(move |progress| {
            if let Some(first) = &first {
                first(progress)?;
            }
            watcher(progress)
        })
    }

    /// The budget that is left for other work while `bytes` stay in use.
    pub(crate) fn holding(mut self, bytes: u64) -> Self {
        self.held = self.held.saturating_add(bytes);
        self
    }

    pub(crate) fn state_limit(&self) -> u64 {
        self.max_states.unwrap_or(u64::MAX)
    }

    /// Reports progress, and says whether the work may go on.
    pub(crate) fn check(&self, mut progress: Progress) -> Result<(), Limit> {
        progress.memory = progress.memory.saturating_add(self.held);
        if let Some(most) = self.max_states.filter(|&most| progress.states > most) {
            return Err(Limit::States(most));
        }
        if let Some(most) = self.max_memory.filter(|&most| progress.memory > most) {
            return Err(Limit::Memory(most));
        }
        match &self.watcher {
            Some(watch) => watch(&progress),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("max_states", &self.max_states)
            .field("max_memory", &self.max_memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
