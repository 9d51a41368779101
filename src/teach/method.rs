//! What a student is told about a search.

use itertools::Itertools;
use serde::Serialize;

use crate::search::{Algorithm, Cutoff, GoalTest, Priority, Repeats, Strategy};

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[expect(
    clippy::struct_excessive_bools,
    reason = "each is a flag of the page's data"
)]
pub(crate) struct Method {
    /// The search, unless no state is expanded.
    #[serde(skip)]
    pub algorithm: Option<Algorithm>,
    #[serde(skip)]
    pub repeats: Option<Repeats>,
    pub title: &'static str,
    pub order: Priority,
    /// The tied state that goes first.
    pub ties: &'static str,
    /// Whether each round forgets all states and begins at the start again.
    pub restarts: bool,
    /// Whether it cuts neighbours off, and whether it does so by their depth.
    pub cuts: bool,
    pub cuts_by_depth: bool,
    /// Why a state may leave the frontier without an expansion.
    pub drops: &'static str,
    /// Whether the goal is tested when popped from the frontier, not when generated.
    pub takes_goal: bool,
    pub pseudocode: String,
    pub lines: Lines,
}

/// The lines of the pseudocode that a step runs, counting from 0.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Lines {
    /// The loop's condition.
    test: usize,
    take: usize,
    neighbours: usize,
    add: usize,
    /// Where it ends with a solution.
    stop: usize,
}

impl Lines {
    fn of(pseudocode: &str) -> Self {
        let last = |marks: &[&str]| {
            pseudocode
                .lines()
                .positions(|line| marks.iter().any(|mark| line.contains(mark)))
                .last()
        };
        let test = last(&["while "]).unwrap_or(0);
        let neighbours = last(&["neighbour n", "for each n "]).unwrap_or(test);
        Self {
            test,
            take: last(&["s ←", "for each s "]).unwrap_or(test),
            neighbours,
            add: last(&["add n"]).unwrap_or(neighbours),
            stop: last(&[": stop"]).unwrap_or(test),
        }
    }
}

impl Method {
    pub fn of(strategy: &Strategy) -> Self {
        let pseudocode = strategy.pseudocode();
        Self {
            algorithm: Some(strategy.algorithm),
            repeats: Some(strategy.repeats),
            lines: Lines::of(&pseudocode),
            title: strategy.title(),
            order: strategy.priority,
            ties: strategy.tie_rule(),
            restarts: strategy.restarts(),
            cuts: !matches!(strategy.cutoff, Cutoff::None | Cutoff::BeamWidth),
            cuts_by_depth: matches!(strategy.cutoff, Cutoff::DepthLimit | Cutoff::RisingDepth),
            drops: match strategy.cutoff {
                Cutoff::BeamWidth => "no room in the beam",
                Cutoff::NoImprovement => "not the best neighbour",
                _ => "expanded before",
            },
            takes_goal: strategy.goal_test == GoalTest::Expanded,
            pseudocode,
        }
    }

    /// For a run without expansions, or one stopped before its first.
    pub fn without_steps(title: &'static str) -> Self {
        Self {
            algorithm: None,
            repeats: None,
            lines: Lines::default(),
            title,
            order: Priority::G,
            ties: "",
            restarts: false,
            cuts: false,
            cuts_by_depth: false,
            drops: "",
            takes_goal: false,
            pseudocode: String::new(),
        }
    }
}
