//! Shares the pages of a layer among threads, and keeps all ranks within their budgets.

use std::sync::Mutex;

use super::scratch::Scratch;
use super::shape::Shape;
use super::{Tiles, Tuning};
use crate::hanoi::long_search::LongSearch;
use crate::hanoi::long_search::ranks::Ranks;
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;
use crate::search::parallel::{self, lock};

/// The most jobs between budget checks: a few milliseconds of work.
const MAX_BATCH: usize = 8;

/// The states that some work has reached, and the change in the memory that is held.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub states: u64,
    pub bytes: isize,
}

impl Usage {
    fn add(&mut self, other: Self) {
        self.states += other.states;
        self.bytes += other.bytes;
    }
}

/// The threads' working space and the running totals of one puzzle's searches.
pub(super) struct Workers<'a> {
    pub tuning: Tuning,
    pub budget: &'a Budget,
    pub long: &'a LongSearch,
    /// No solution of the whole puzzle costs less than this.
    pub lower_bound: u64,
    shape: Shape,
    scratches: Vec<Scratch>,
    usage: Usage,
    depth: u64,
}

impl<'a> Workers<'a> {
    pub fn new(
        shape: Shape,
        Tiles {
            tuning,
            budget,
            long,
        }: Tiles<'a>,
    ) -> Self {
        Self {
            tuning,
            budget,
            long,
            lower_bound: 0,
            shape,
            scratches: Vec::new(),
            usage: Usage::default(),
            depth: 0,
        }
    }

    pub fn ranks(&self) -> &'a Ranks {
        &self.long.ranks
    }

    /// The states that all ranks have reached so far.
    pub fn states(&self) -> u64 {
        self.usage.states
    }

    /// Records the depth that is complete and the memory that the searches now hold.
    pub fn report(&mut self, depth: u64, bytes: usize) {
        self.depth = depth;
        self.usage.bytes = bytes as isize;
    }

    /// Records a change in the memory that is held.
    pub fn hold(&mut self, bytes: isize) {
        self.usage.bytes += bytes;
    }

    /// Does every job, on as many threads as a layer of so many `tiles` can keep busy. All ranks
    /// call this, and a limit on one stops them all.
    pub fn run<J: Send>(
        &mut self,
        jobs: &mut [J],
        tiles: usize,
        work: impl Fn(&mut Scratch, &mut J) -> Usage + Sync,
    ) -> Result<(), Limit> {
        let useful = (tiles / self.ranks().count() / self.tuning.tiles_per_thread).min(jobs.len());
        let threads = useful.min(self.budget.threads()).max(1);
        while self.scratches.len() < threads {
            self.scratches.push(Scratch::new(&self.shape));
        }
        let overhead = self.scratches.iter().map(Scratch::bytes).sum::<usize>() as u64;
        let (budget, depth) = (self.budget, self.depth);
        let check = |usage: Usage| {
            let bytes = overhead.saturating_add_signed(usage.bytes as i64);
            budget.check(Progress::search(usage.states, bytes).at_depth(depth))
        };

        let (before, may_begin) = (self.usage.states, check(self.usage));
        let batch = (jobs.len() / (16 * threads)).clamp(1, MAX_BATCH);
        let total = Mutex::new(&mut self.usage);
        let scratches = &mut self.scratches[..threads];
        let done = may_begin.and_then(|()| {
            parallel::for_each(scratches, jobs.chunks_mut(batch), |scratch, batch| {
                let mut done = Usage::default();
                for job in batch {
                    done.add(work(scratch, job));
                }
                let mut total = lock(&total);
                total.add(done);
                check(**total)
            })
        });
        let (ranks, own) = (self.ranks(), self.usage.states);
        self.usage.states = before + ranks.sum(own - before);
        // Together the ranks may have passed a limit that none has passed alone.
        let has_grown = self.usage.states > own;
        ranks.agree_on_limit(done.and_then(|()| if has_grown { check(self.usage) } else { Ok(()) }))
    }
}
