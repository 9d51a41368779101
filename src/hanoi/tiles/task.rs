//! A task is one search, done a step at a time. After any step it can be saved, and all ranks take
//! each step together.

use std::ops::ControlFlow::{self, Break};

use super::layer_search::LayerSearch;
use super::meeting::MeetingPoints;
use super::rule::Rule;
use super::workers::Workers;
use crate::hanoi::long_search::ranks::Portable;
use crate::search::outcome::Limit;

#[cfg(feature = "commands")]
use borsh::{BorshDeserialize, BorshSerialize};

/// All that decides a search's answer.
#[derive(Clone)]
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
pub(super) struct Task {
    pub rule: Rule,
    pub page_tiles: usize,
    pub question: Question,
}

#[derive(Clone)]
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
pub(super) enum Question {
    Layers {
        start: Vec<u8>,
    },
    Meeting {
        ends: [Vec<u8>; 2],
        points: MeetingPoints,
    },
    /// The modulus is in base 2^32.
    Count {
        ends: [Vec<u8>; 2],
        modulus: Option<Vec<u32>>,
    },
    Clearing {
        bound: u64,
    },
}

/// The search that answers a question.
pub(super) trait Resumable<'a> {
    type Answer: Portable;
    /// How far it has come, apart from its layers. This is the same on every rank.
    type Position: Portable;

    /// Adds about one layer. After a limit it can be called again, and goes on from there.
    fn step(&mut self, workers: &mut Workers) -> Result<ControlFlow<Self::Answer>, Limit>;

    /// All that a checkpoint must hold.
    fn state(&mut self) -> (&mut Self::Position, &mut [LayerSearch<'a>]);
}

impl Task {
    /// The answer of the search that `begin` makes.
    pub fn run<'a, S: Resumable<'a>>(
        self,
        workers: &mut Workers,
        begin: impl FnOnce(&mut Workers) -> Result<S, Limit>,
    ) -> Result<S::Answer, Limit> {
        #[cfg(feature = "commands")]
        if let Some(checkpoint) = &workers.long.checkpoint {
            return self.run_saved(checkpoint, workers, begin);
        }
        self.announce(workers);
        let mut search = begin(workers)?;
        loop {
            if let Break(answer) = search.step(workers)? {
                return Ok(answer);
            }
        }
    }

    /// Has the other ranks join in.
    pub(super) fn announce(self, workers: &Workers) {
        if workers.ranks().is_leader() {
            workers.ranks().broadcast(Some(self));
        }
    }
}
