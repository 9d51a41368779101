//! `compare`: the work of several algorithms on one problem.

use serde::{Deserialize, Serialize};

use super::map::MapSearches;
use super::runs::RunSettings;
use super::{Failure, FrontEnd, Problem, Runs};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::Solver;
use crate::maps::Map;
use crate::search::budget::Budget;
use crate::search::outcome::Limit;
use crate::search::{Algorithm, Comparison, Entry, EntryReport, compare};

/// Without algorithms, it runs all that apply.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CompareRequest {
    #[serde(flatten)]
    pub runs: Runs,
}

#[derive(Debug, Serialize)]
pub struct CompareReport {
    runs: Vec<TimedEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip)]
    pub comparison: Comparison,
}

#[derive(Debug, Serialize)]
struct TimedEntry {
    #[serde(flatten)]
    entry: EntryReport,
    seconds: Option<f64>,
}

impl CompareRequest {
    /// Gives each algorithm a budget of its own. An interrupt ends the comparison.
    pub fn run(&self, problem: &Problem, front: &dyn FrontEnd) -> Result<CompareReport, Failure> {
        let (entries, mut notes) = match problem {
            Problem::Puzzle(puzzle) => (self.on_puzzle(puzzle, front)?, Vec::new()),
            Problem::Map(map) => self.on_map(map, front)?,
        };
        notes.extend(problem.is_solved().then(|| Puzzle::ALREADY_SOLVED.into()));
        let timed = |entry: &Entry| TimedEntry {
            entry: entry.report(|stop| front.say(&Failure::Stopped(stop.clone()).message())),
            seconds: entry.time.map(|time| time.as_secs_f64()),
        };
        Ok(CompareReport {
            runs: entries.iter().map(timed).collect(),
            notes,
            comparison: Comparison { entries },
        })
    }

    fn on_puzzle(&self, puzzle: &Puzzle, front: &dyn FrontEnd) -> Result<Vec<Entry>, Failure> {
        let mut usual = [
            &[Algorithm::Structural, Algorithm::Tiles],
            Algorithm::GENERAL,
        ]
        .concat();
        usual.retain(|&known| Solver::default().algorithm(known).route(puzzle) == Ok(known));
        let runs = self.runs.each(&self.runs.with_numbered(&usual))?;
        // A refusal should come before the first search, not after a wait.
        for run in &runs {
            run.solver(Budget::default()).route(puzzle)?;
        }
        time_each(&runs, front, |run| {
            Ok(run.solver(front.budget()).measure(puzzle)?)
        })
    }

    fn on_map(
        &self,
        map: &Map,
        front: &dyn FrontEnd,
    ) -> Result<(Vec<Entry>, Vec<String>), Failure> {
        let (start, mut searches) = (map.start()?, MapSearches::new(map));
        let runs = self
            .runs
            .each(&self.runs.with_numbered(Algorithm::GENERAL))?;
        // The audits come first, so that no search is charged for one.
        for run in &runs {
            _ = searches.prepare(run, front)?;
        }
        let entries = time_each(&runs, front, |run| {
            let (search, space) = searches.prepare(run, front)?;
            Ok(compare(&space, &start, &[search])?.entries.remove(0))
        })?;
        Ok((entries, searches.flaws()))
    }
}

fn time_each<H>(
    runs: &[RunSettings<H>],
    front: &dyn FrontEnd,
    mut measure: impl FnMut(&RunSettings<H>) -> Result<Entry, Failure>,
) -> Result<Vec<Entry>, Failure> {
    let mut entries = Vec::new();
    for run in runs {
        let began = front.clock();
        let mut entry = measure(run)?;
        entry.time = front
            .clock()
            .zip(began)
            .map(|(now, began)| now.saturating_sub(began));
        entry.variant.clone_from(&run.variant);
        let limit = entry.outcome.stop().map(|stop| stop.limit);
        entries.push(entry);
        if limit == Some(Limit::Interrupted) {
            break;
        }
    }
    Ok(entries)
}
