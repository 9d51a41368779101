//! `compare`: the work of several algorithms on one problem.

use std::time::Instant;

use serde::Serialize;

use super::search::SearchSettings;
use crate::problem::Problem;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::Limit;
use crate::search::{Algorithm, Comparison, Entry, EntryReport};

#[derive(Debug, Serialize)]
pub struct CompareReport {
    pub runs: Vec<TimedEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip)]
    pub comparison: Comparison,
}

#[derive(Debug, Serialize)]
pub struct TimedEntry {
    #[serde(flatten)]
    pub entry: EntryReport,
    seconds: Option<f64>,
}

/// Runs the algorithms that are named, or else all that apply. Each has a new budget, and an
/// interrupt ends them all.
pub fn run(
    problem: &dyn Problem,
    search: &SearchSettings,
    new_budget: &dyn Fn() -> Budget,
) -> Result<CompareReport, Error> {
    let mut usual = problem.algorithms();
    usual.extend(search.depth_limit.map(|_| Algorithm::Dls.name()));
    usual.extend(search.beam_width.map(|_| Algorithm::Beam.name()));
    let runs = search.runs(&usual)?;
    let prepared = problem.prepare(&runs, &new_budget())?;
    let notes = problem.notes(prepared.iter().filter_map(|own| own.note.clone()).collect());

    let mut entries = Vec::new();
    for (ready, run) in prepared.into_iter().zip(runs) {
        let began = Instant::now();
        let entry = (ready.measure)(new_budget())?;
        let limit = entry.outcome.stop().map(|stop| stop.limit);
        entries.push(Entry {
            time: Some(began.elapsed()),
            variant: run.variant,
            ..entry
        });
        if limit == Some(Limit::Interrupted) {
            break;
        }
    }
    let timed = |entry: &Entry| TimedEntry {
        entry: entry.report(|stop| Error::Stopped(stop.clone()).to_string()),
        seconds: entry.time.map(|time| time.as_secs_f64()),
    };
    Ok(CompareReport {
        runs: entries.iter().map(timed).collect(),
        notes,
        comparison: Comparison { entries },
    })
}
