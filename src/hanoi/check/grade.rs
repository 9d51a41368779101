//! What grading finds: a [`Grade`] has the [`Verdict`], the costs behind it, and the first
//! [`Illegal`] move.

use std::fmt;

use num_bigint::BigUint;

use crate::hanoi::puzzle::{IllegalMove, Peg, State};
use crate::search::outcome::{Limit, Outcome};

/// How good an attempt is. It is shown as a word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It reaches the goal at the least cost.
    Optimal,
    /// It reaches the goal, but costs more than it must.
    Longer,
    /// It reaches the goal, and the least cost is past the solver's limits.
    Valid,
    /// Its moves are legal, but do not end at the goal.
    Unfinished,
    /// One of its moves breaks the rules.
    Illegal,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Longer => "longer",
            Self::Valid => "valid",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The first move that breaks the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illegal {
    pub(super) step: u64,
    pub(super) reason: String,
    /// The broken rule; `None` if the move names an unknown peg.
    pub(super) cause: Option<IllegalMove>,
}

impl Illegal {
    /// Which move it is, counting from 1.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// Whether the classic rule, which joins every two pegs, would allow it.
    pub fn is_classic(&self) -> bool {
        matches!(self.cause, Some(IllegalMove::NoArc(_)))
    }

    /// What is wrong with it in plain words, with each peg called by its `name`.
    pub fn reason(&self, name: impl Fn(Peg) -> String) -> String {
        match self.cause {
            None | Some(IllegalMove::Condition(_)) => self.reason.clone(),
            Some(cause) => cause.naming_pegs(name),
        }
    }
}

/// The verdict on an [`Attempt`](super::Attempt), and the figures behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    pub(super) verdict: Verdict,
    pub(super) moves: u64,
    pub(super) cost: BigUint,
    pub(super) state: State,
    pub(super) illegal: Option<Illegal>,
    pub(super) optimum: Outcome<BigUint>,
    pub(super) remaining: Outcome<BigUint>,
    pub(super) first_wasted: Result<Option<u64>, Limit>,
}

impl Grade {
    /// How good the attempt is.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The number of moves, legal or not.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The cost of the moves before the first illegal one.
    pub fn cost(&self) -> &BigUint {
        &self.cost
    }

    /// Where those moves leave the disks.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The first move that breaks the rules.
    pub fn first_illegal(&self) -> Option<&Illegal> {
        self.illegal.as_ref()
    }

    /// The puzzle's least cost.
    pub fn optimal_cost(&self) -> &Outcome<BigUint> {
        &self.optimum
    }

    /// The least cost from [`state`](Self::state) to the goal.
    pub fn remaining_cost(&self) -> &Outcome<BigUint> {
        &self.remaining
    }

    /// The first move, counting from 1, after which the least cost can no longer be met.
    ///
    /// `None` if there is no such move, or finding it is past the limits.
    pub fn first_wasted(&self) -> Option<u64> {
        self.first_wasted.unwrap_or_default()
    }

    /// The limit that stopped the search for the first wasted move, if the least cost is known.
    pub(crate) fn waste_limit(&self) -> Option<Limit> {
        self.first_wasted.err()
    }
}
