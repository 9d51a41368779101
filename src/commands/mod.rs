//! Typed requests and their results: what every front end calls.
//!
//! A request holds the settings of one command. Its `run` takes a puzzle and the [`FrontEnd`] that
//! asks, and gives a report or a [`Failure`]. Requests and most reports are `Serialize`, and a report's
//! JSON is the output of the command. So a command, a line of a [`Batch`] and a web page make the
//! same call, and differ only in how they parse and show.
//!
//! This module serves the project's own front ends, and is no part of the released API.

mod analyze;
mod batch;
mod check;
mod compare;
mod distance;
mod failure;
mod generate;
mod grade;
mod graph;
mod layers;
mod map;
mod mark_sheet;
mod play;
mod rules;
mod runs;
mod sequence;
mod solve;
mod state;
mod survey;
mod tile_work;
mod trace;
mod verdict;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use analyze::{AnalyzeReport, AnalyzeRequest, write_distances};
pub use batch::{Batch, BatchAnswer, Counted};
pub use check::{CheckFailure, CheckReport, CheckRequest};
pub use compare::{CompareReport, CompareRequest};
pub use distance::{DistanceReport, DistanceRequest};
pub use failure::{Failure, HaltReport, expect_size};
pub use generate::{GenerateRequest, Generated};
pub use grade::{Answer, Case, Fault, GradeRequest};
pub use graph::{GraphReport, GraphRequest};
pub use layers::{LayersReport, LayersRequest};
pub use map::RouteReport;
pub use mark_sheet::{CaseResult, GradeReport};
pub use play::{Tone, expect_playable, remark};
pub use rules::RulesReport;
pub use runs::Runs;
pub use sequence::{Measure, SequenceReport, SequenceRequest};
pub use solve::{SolveReport, SolveRequest, expect_listing_size, explain};
pub use state::{StateReport, StateRequest};
pub use survey::{SurveyReport, SurveyRequest};
pub use tile_work::TileWork;
pub use trace::{TraceReport, TraceRequest};

pub use crate::hanoi::tiles::{dismiss_followers, follow};
pub use crate::text::Text;
pub use crate::text::message::{Message, Setting};

use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::{Heuristic, Solver};
use crate::maps::Map;
use crate::search::budget::Budget;
use crate::search::{Algorithm, Conventions};

/// What a request needs from whoever makes it. A bare [`Budget`] will do.
pub trait FrontEnd {
    /// The budget for a piece of work that begins now.
    fn budget(&self) -> Budget;

    /// A message in this front end's words, with its own names for the settings.
    fn say(&self, message: &Message) -> String {
        message.to_string()
    }

    /// The time since some fixed moment, if there is a clock.
    fn clock(&self) -> Option<Duration> {
        None
    }
}

impl FrontEnd for Budget {
    fn budget(&self) -> Budget {
        self.clone()
    }
}

/// What is searched, in either domain.
#[derive(Debug)]
pub enum Problem {
    Puzzle(Box<Puzzle>),
    Map(Box<Map>),
}

impl Problem {
    pub fn summary(&self) -> String {
        match self {
            Self::Puzzle(puzzle) => puzzle.summary(),
            Self::Map(map) => map.summary(),
        }
    }

    /// Whether the start is a goal.
    pub fn is_solved(&self) -> bool {
        match self {
            Self::Puzzle(puzzle) => puzzle.is_solved(),
            Self::Map(map) => map.is_solved(),
        }
    }
}

/// How a puzzle is solved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SearchSettings {
    pub algorithm: Text<Algorithm>,
    /// How an informed search estimates the cost that remains.
    pub heuristic: Option<Text<Heuristic>>,
    pub weight: Option<f64>,
    #[serde(flatten)]
    pub conventions: Conventions,
}

impl SearchSettings {
    pub fn names_heuristic(&self) -> bool {
        self.heuristic.is_some() || self.weight.is_some()
    }

    pub fn solver(&self, front: &dyn FrontEnd) -> Solver {
        let mut solver = Solver::default();
        solver.conventions = self.conventions;
        solver
            .algorithm(self.algorithm.0)
            .heuristic(self.heuristic.clone().unwrap_or_default().0)
            .weight(self.weight.unwrap_or(1.0))
            .budget(front.budget())
    }
}
