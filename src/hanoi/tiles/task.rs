//! A task is one search, which goes a step at a time. Between steps its place is a value, so it can be
//! saved, and all ranks can take the same step.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use borsh::{BorshDeserialize, BorshSerialize};

use super::layer_search::LayerSearch;
use super::meeting::Wanted;
use super::rule::Rule;
use super::workers::Workers;
use crate::search::checkpoint::{Reader, Writer, fingerprint};
use crate::search::outcome::Limit;
use crate::search::ranks::Portable;

/// All that decides a search's answer.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(super) struct Task {
    pub rule: Rule,
    pub page_tiles: usize,
    pub question: Question,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(super) enum Question {
    Layers {
        start: Vec<u8>,
    },
    Meeting {
        ends: [Vec<u8>; 2],
        wanted: Wanted,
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
    type Place: Portable;

    /// Adds about one layer. After a limit it can be called again, and goes on from there.
    fn step(&mut self, workers: &mut Workers) -> Result<ControlFlow<Self::Answer>, Limit>;

    /// All that a checkpoint must hold.
    fn state(&mut self) -> (&mut Self::Place, &mut [LayerSearch<'a>]);
}

impl Task {
    /// The answer, from the checkpoint or else from the search that `begin` makes.
    pub fn run<'a, S: Resumable<'a>>(
        self,
        workers: &mut Workers,
        begin: impl FnOnce(&mut Workers) -> Result<S, Limit>,
    ) -> Result<S::Answer, Limit> {
        // Recovering moves takes thousands of tasks, mostly tiny, and none is worth a write of its own.
        let is_minor = matches!(
            self.question,
            Question::Meeting {
                wanted: Wanted::Halfway(_),
                ..
            }
        );
        let checkpoint = workers
            .budget
            .checkpoint()
            .map(|own| (own, fingerprint(&self)));
        if let Some(answer) = checkpoint.and_then(|(checkpoint, task)| checkpoint.answer(task)) {
            return Ok(answer);
        }
        if workers.ranks().is_leader() {
            workers.ranks().broadcast(Some(self));
        }
        let mut search = begin(workers)?;
        if let Some((checkpoint, task)) = checkpoint
            && !checkpoint.restore(task, |parts| restore(&mut search, parts))
        {
            return Err(Limit::Interrupted);
        }
        let states_before = workers.states();
        let ended = loop {
            match search.step(workers) {
                Ok(Continue(())) => {}
                Ok(Break(answer)) => break Ok(answer),
                Err(limit) => break Err(limit),
            }
            if let Some((checkpoint, task)) = checkpoint {
                checkpoint.save_if_due(task, |part| save(&mut search, part));
            }
        };
        match (&ended, checkpoint) {
            (Ok(answer), Some((checkpoint, task))) => checkpoint.remember(task, answer, !is_minor),
            // A run that has found nothing new need not write the same snapshot again.
            (Err(_), Some((checkpoint, task))) if workers.states() > states_before => {
                checkpoint.save_at_stop(task, |part| save(&mut search, part));
            }
            _ => {}
        }
        ended
    }
}

fn save<'a>(search: &mut impl Resumable<'a>, part: &mut Writer) -> io::Result<()> {
    let (place, searches) = search.state();
    part.put(place)?;
    searches.iter().try_for_each(|search| search.save(part))
}

fn restore<'a>(search: &mut impl Resumable<'a>, parts: &mut Reader) -> io::Result<()> {
    let (place, searches) = search.state();
    *place = parts.common()?;
    searches
        .iter_mut()
        .try_for_each(|search| search.restore(parts))
}
