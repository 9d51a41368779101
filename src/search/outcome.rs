//! How a piece of work ends: solved, proved unreachable, or stopped at a limit.
//!
//! A [`Stop`] carries the bounds that were proved by then, so a search that was cut short is never
//! taken for an answer.

use num_bigint::BigUint;
use serde::Serialize;

use crate::text::Amount;

/// How an attempt to solve a puzzle ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T> {
    /// A solution was found.
    Solved(T),
    /// It is proved that there is no solution.
    Unreachable,
    /// A limit was reached first, so nothing is known beyond the stop's bounds.
    Stopped(Stop),
}

impl<T> Outcome<T> {
    /// Converts the answer, if there is one.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Solved(answer) => Outcome::Solved(convert(answer)),
            Self::Unreachable => Outcome::Unreachable,
            Self::Stopped(stop) => Outcome::Stopped(stop),
        }
    }

    /// The answer, if there is one.
    pub fn solved(&self) -> Option<&T> {
        match self {
            Self::Solved(answer) => Some(answer),
            _ => None,
        }
    }

    pub(crate) fn stop(&self) -> Option<&Stop> {
        match self {
            Self::Stopped(stop) => Some(stop),
            _ => None,
        }
    }

    pub(crate) fn status(&self) -> ReportStatus {
        match self {
            Self::Solved(_) => ReportStatus::Solved,
            Self::Unreachable => ReportStatus::Unreachable,
            Self::Stopped(_) => ReportStatus::Limit,
        }
    }

    /// The answer or `None`, unless a limit was reached.
    pub(crate) fn or_stop(self) -> Result<Option<T>, Stop> {
        match self {
            Self::Solved(answer) => Ok(Some(answer)),
            Self::Unreachable => Ok(None),
            Self::Stopped(stop) => Err(stop),
        }
    }

    /// The same without the stop's bounds.
    pub(crate) fn or_limit(self) -> Result<Option<T>, Limit> {
        self.or_stop().map_err(|stop| stop.limit)
    }

    /// The answer, for use with `?`.
    ///
    /// # Errors
    /// If the goal is unreachable or a limit was reached.
    pub fn into_result(self) -> Result<T, Unsolved> {
        match self {
            Self::Solved(answer) => Ok(answer),
            Self::Unreachable => Err(Unsolved::Unreachable),
            Self::Stopped(stop) => Err(Unsolved::Stopped(stop)),
        }
    }
}

impl<T> From<Result<Option<T>, Limit>> for Outcome<T> {
    fn from(result: Result<Option<T>, Limit>) -> Self {
        match result {
            Ok(Some(answer)) => Self::Solved(answer),
            Ok(None) => Self::Unreachable,
            Err(limit) => Self::Stopped(Stop::new(limit)),
        }
    }
}

/// How work ended, in the one word that a report begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ReportStatus {
    Solved,
    /// Work that seeks no goal has ended.
    Complete,
    Unreachable,
    Limit,
    Error,
}

impl ReportStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Complete => "complete",
            Self::Unreachable => "unreachable",
            Self::Limit => "limit",
            Self::Error => "error",
        }
    }
}

/// An [`Outcome`] without an answer, as an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    /// It is proved that there is no solution.
    #[error("the goal cannot be reached from the start")]
    Unreachable,
    /// A limit was reached first.
    #[error(transparent)]
    Stopped(Stop),
}

/// The limit that ended a piece of work, and what had been proved by then.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{limit}")]
#[non_exhaustive]
pub struct Stop {
    /// The limit that was reached.
    pub limit: Limit,
    /// No solution costs less.
    pub lower_bound: Option<BigUint>,
    /// Some solution costs this much.
    pub upper_bound: Option<BigUint>,
    /// The algorithm whose solution costs the upper bound.
    pub(crate) upper_bound_fix: Option<&'static str>,
    /// The cost that is shown as 1.
    pub(crate) unit: u64,
}

impl Stop {
    pub(crate) fn new(limit: Limit) -> Self {
        Self {
            limit,
            lower_bound: None,
            upper_bound: None,
            upper_bound_fix: None,
            unit: 1,
        }
    }

    pub(crate) fn in_parts_of(self, unit: u64) -> Self {
        Self { unit, ..self }
    }

    pub(crate) fn shown_lower_bound(&self) -> Option<Amount<BigUint>> {
        Some(Amount::new(self.lower_bound.clone()?, self.unit))
    }

    /// Raises the lower bound.
    pub(crate) fn at_least(mut self, bound: impl Into<BigUint>) -> Self {
        self.lower_bound = self.lower_bound.max(Some(bound.into()));
        self
    }
}

/// What can end a piece of work early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// [`Budget::max_states`](crate::Budget::max_states).
    #[error("stopped at the limit of {0} states")]
    States(u64),
    /// [`Budget::max_memory`](crate::Budget::max_memory).
    #[error("stopped at the limit of {0} bytes of memory")]
    Memory(u64),
    /// A timeout, reported by the watcher.
    #[error("stopped at the time limit")]
    Time,
    /// An interrupt, reported by the watcher.
    #[error("interrupted")]
    Interrupted,
    /// The limit on the states of a search with [`Repeats::Tree`](crate::search::Repeats::Tree).
    #[error("stopped at the limit of {0} states, as a tree search may go round a cycle for ever")]
    Tree(u64),
    /// A depth-limited search has cut off states, and found no goal.
    #[error("gave up at the depth limit of {0}")]
    Depth(u32),
    /// A beam search has dropped states, and found no goal.
    #[error("gave up, as a beam of width {0} lost every way to the goal")]
    Beam(u32),
    /// Hill climbing has come to a state that is no goal, and has no better neighbour.
    #[error("gave up at a local minimum, where no neighbour has a lower h")]
    LocalMinimum,
    /// A fixed size that no budget raises.
    #[error("past the limit of {most} {what}")]
    #[non_exhaustive]
    Size {
        /// The most that is allowed.
        most: u64,
        /// What is counted, in the plural.
        what: &'static str,
    },
}

/// An algorithm or heuristic that does not apply to a puzzle, with the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unsupported(pub(crate) String);

impl Limit {
    /// Whether the algorithm itself has given up, so that no budget would help.
    pub(crate) fn is_giving_up(self) -> bool {
        matches!(self, Self::Depth(_) | Self::Beam(_) | Self::LocalMinimum)
    }

    /// A path's cost would overflow.
    pub(crate) const PATH_COST: Self = Self::Size {
        most: 18,
        what: "digits, with the decimals, in a path's cost",
    };
}
