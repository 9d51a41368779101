//! One file a command: its settings, its work and its report.
//!
//! A front end fills in a command's settings, which are its options, and shows the report. A report's
//! JSON is the command's output. So the command line, a line of a [`batch`] and the playground make
//! the same call. `solve`, `distance`, `compare`, `trace`, `analyze` and `graph` take any
//! [`Problem`](crate::problem::Problem), and the others a Hanoi puzzle. `search` has the settings that
//! most of them share.

pub mod analyze;
pub mod batch;
pub mod check;
pub mod compare;
pub mod distance;
pub mod generate;
pub mod grade;
pub mod graph;
pub mod layers;
pub mod mark_sheet;
pub mod play;
pub mod rules;
pub mod scope;
pub mod search;
pub mod sequence;
pub mod solve;
pub mod state;
pub mod status;
pub mod survey;
pub mod trace;
mod verdict;

use crate::problem::Reader;

/// The domains besides Hanoi. A file's extension tells which one reads it.
pub const DOMAINS: &[Reader] = &[crate::maps::READER];

/// The reader for files of this kind, unless they hold Hanoi puzzles.
pub fn reader_for(kind: &str) -> Option<&'static Reader> {
    DOMAINS.iter().find(|reader| reader.kinds.contains(&kind))
}

/// A report as one line of JSON.
pub fn to_json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).expect("a report has only text for keys")
}
