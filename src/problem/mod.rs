//! What every command works on, whatever its domain.
//!
//! A request is resolved once into a [`Problem`], which then solves, compares, traces, analyzes and
//! draws. A `run` is one search as it was asked for, and an `answer` or an `analysis` is the result.
//! A new domain implements [`Domain`], and `searched` makes a `Problem` of it, with a `heuristic`
//! that is audited before it is trusted. Hanoi has faster routes, and so implements `Problem` itself.

mod analysis;
mod answer;
mod domain;
mod heuristic;
mod run;
mod searched;

pub use analysis::{Analysis, AuditReport, MAX_ANALYZED, OnTable};
pub use answer::{Answer, MoveList, Totals, expect_size};
pub use domain::{Domain, Reader};
pub use run::Run;
#[cfg(feature = "python")]
pub use searched::search_for;

use itertools::Itertools;

use crate::graph::Picture;
use crate::search::Entry;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::teach::Trace;

pub const ALREADY_SOLVED: &str = "the start already is the goal";

pub trait Problem {
    /// Its size and its ends, for a heading.
    fn summary(&self) -> String;

    /// Whether the start is a goal.
    fn is_solved(&self) -> bool;

    /// The notes on several runs, given what is wrong with their heuristics.
    fn notes(&self, flaws: Vec<String>) -> Vec<String> {
        let solved = self.is_solved().then(|| ALREADY_SOLVED.into());
        flaws.into_iter().unique().chain(solved).collect()
    }

    /// The names of the algorithms that apply, and never give up.
    fn algorithms(&self) -> Vec<&'static str>;

    /// Whether `auto` is always a search, which follows a heuristic and a course's conventions.
    fn auto_is_search(&self) -> bool {
        true
    }

    /// The name of the heuristic that a run has if it names none.
    fn default_heuristic(&self) -> String;

    /// The least cost. A run that cannot prove it is refused.
    fn distance(&self, run: &Run, budget: &Budget) -> Result<Answer, Error>;

    /// A solution with its moves, which need not be proved cheapest.
    fn solve(&self, run: &Run, budget: &Budget) -> Result<Answer, Error>;

    /// Makes runs ready to be compared, so that a refusal comes before the first search.
    fn prepare(&self, runs: &[Run], budget: &Budget) -> Result<Vec<PreparedRun<'_>>, Error>;

    /// Records runs step by step, each within a new budget.
    fn trace(&self, runs: &[Run], new_budget: &dyn Fn() -> Budget) -> Result<Trace, Error>;

    /// Statistics of the whole graph, and an audit of the run's heuristic.
    fn analyze(
        &self,
        run: &Run,
        scope: Scope,
        on_table: OnTable<'_>,
        budget: &Budget,
    ) -> Result<Analysis, Error>;

    /// The whole graph with a solution marked, unless it has more states than `most` allows.
    fn draw(
        &self,
        run: &Run,
        scope: Scope,
        most: Option<MaxStates>,
        budget: &Budget,
    ) -> Result<Drawing, Error>;
}

/// A run that is ready to be measured.
pub struct PreparedRun<'a> {
    pub measure: Box<dyn FnOnce(Budget) -> Result<Entry, Error> + 'a>,
    /// What is wrong with its heuristic.
    pub note: Option<String>,
}

pub struct Drawing {
    pub picture: Picture,
    /// There is none without a start and a goal.
    pub answer: Option<Answer>,
}

/// The most states in a whole graph, and what a message calls them.
pub type MaxStates = (usize, &'static str);

/// Which states a graph has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Whole,
    /// Those that the start reaches.
    Reachable,
}
