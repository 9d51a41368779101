//! The processes that share one search, and what they say to each other.
//!
//! Every call here is *collective*: all ranks make it, in the same order. A process that works alone
//! makes the same calls, and gets its own value back at no cost. Rank 0 is the *leader*, which runs
//! the command and prints.

#[cfg(feature = "mpi")]
pub mod mpi;
mod portable;
#[cfg(test)]
pub(crate) mod threads;

pub(crate) use portable::{Portable, decode, encode};

use std::ops::Range;
use std::sync::Arc;

#[cfg(feature = "commands")]
use borsh::{BorshDeserialize, BorshSerialize};

use crate::search::outcome::Limit;

/// Carries bytes between the ranks.
pub trait Transport: Send + Sync {
    /// This process's number, from 0.
    fn rank(&self) -> usize;
    /// How many ranks there are.
    fn count(&self) -> usize;
    /// Sends one message to each rank, itself included, and returns the one from each.
    fn all_to_all(&self, messages: Vec<Vec<u8>>) -> Vec<Vec<u8>>;
}

/// This process's view of all the ranks. By default it is alone.
#[derive(Clone, Default)]
pub struct Ranks(Option<Arc<dyn Transport>>);

impl Ranks {
    /// The ranks that this transport joins.
    #[cfg(any(test, feature = "mpi"))]
    pub fn new(transport: impl Transport + 'static) -> Self {
        Self((transport.count() > 1).then(|| Arc::new(transport) as _))
    }

    /// Whether this is the rank that runs the command.
    pub fn is_leader(&self) -> bool {
        self.rank() == 0
    }

    pub(crate) fn rank(&self) -> usize {
        self.0.as_ref().map_or(0, |transport| transport.rank())
    }

    pub(crate) fn count(&self) -> usize {
        self.0.as_ref().map_or(1, |transport| transport.count())
    }

    /// Which of `ranks` owns the item with this hash. Each has one range of the hashes.
    pub(crate) fn owner(hash: u64, ranks: usize) -> usize {
        ((u128::from(hash) * ranks as u128) >> u64::BITS) as usize
    }

    /// Those of `others` ranks whose ranges of hashes overlap this one's.
    pub(crate) fn overlapping(&self, others: usize) -> Range<usize> {
        let (rank, count) = (self.rank(), self.count());
        rank * others / count..((rank + 1) * others).div_ceil(count)
    }

    /// Sends one value to each rank, and returns the one from each.
    pub(crate) fn all_to_all<T: Portable>(&self, values: Vec<T>) -> Vec<T> {
        let Some(transport) = &self.0 else {
            return values;
        };
        let messages = values.into_iter().map(|value| encode(&value)).collect();
        let received = transport.all_to_all(messages).into_iter();
        received.map(|message| decode(&message)).collect()
    }

    /// Every rank's value, in the order of the ranks.
    pub(crate) fn gather<T: Portable + Clone>(&self, value: T) -> Vec<T> {
        self.all_to_all(vec![value; self.count()])
    }

    pub(crate) fn sum(&self, value: u64) -> u64 {
        self.gather(value).into_iter().sum()
    }

    pub(crate) fn any(&self, value: bool) -> bool {
        self.gather(value).contains(&true)
    }

    /// The leader's value.
    pub(crate) fn broadcast<T: Portable + Clone>(&self, value: T) -> T {
        self.gather(value).swap_remove(0)
    }

    /// Fails on every rank if it has failed on one.
    pub(crate) fn agree<T, E: Portable + Clone>(&self, own: Result<T, E>) -> Result<T, E> {
        let errors = self.gather(own.as_ref().err().cloned());
        match errors.into_iter().flatten().next() {
            Some(error) => Err(error),
            None => own,
        }
    }

    /// Stops every rank if one has reached a limit.
    pub(crate) fn agree_on_limit<T>(&self, own: Result<T, Limit>) -> Result<T, Limit> {
        let sent = match own {
            Ok(_) => Ok(()),
            Err(Limit::States(most)) => Err(SharedLimit::States(most)),
            Err(Limit::Memory(most)) => Err(SharedLimit::Memory(most)),
            Err(Limit::Time) => Err(SharedLimit::Time),
            Err(_) => Err(SharedLimit::Interrupted),
        };
        let agreed = self.agree(sent);
        let value = own?;
        agreed.map(|()| value).map_err(|limit| match limit {
            SharedLimit::States(most) => Limit::States(most),
            SharedLimit::Memory(most) => Limit::Memory(most),
            SharedLimit::Time => Limit::Time,
            SharedLimit::Interrupted => Limit::Interrupted,
        })
    }
}

/// A [`Limit`] as another rank learns of it.
#[derive(Clone)]
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
enum SharedLimit {
    States(u64),
    Memory(u64),
    Time,
    Interrupted,
}
