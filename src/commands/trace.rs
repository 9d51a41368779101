//! `trace`: searches recorded step by step.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::map::MapSearches;
use super::runs::RunSettings;
use super::{Failure, FrontEnd, Problem, Runs};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::Heuristic;
use crate::maps::{Map, MapHeuristic};
use crate::search::Algorithm;
use crate::search::budget::Budget;
use crate::teach::{Diagram, Recording, States, Trace};
use crate::text::{Setting, message};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TraceRequest {
    #[serde(flatten)]
    pub runs: Runs,
    /// The heading; by default, the problem's summary.
    pub title: Option<String>,
}

#[derive(Debug)]
pub struct TraceReport {
    pub trace: Trace,
    pub notes: Vec<String>,
}

impl TraceRequest {
    /// Gives each algorithm a budget of its own.
    pub fn run(&self, problem: &Problem, front: &dyn FrontEnd) -> Result<TraceReport, Failure> {
        let (trace, heuristic) = match problem {
            Problem::Puzzle(puzzle) => self.on_puzzle(puzzle, front)?,
            Problem::Map(map) => self.on_map(map, front)?,
        };
        let (mut parts, runs) = (vec![problem.summary()], &trace.runs);
        if runs
            .iter()
            .any(|run| self.runs.is_informed(run.summary.algorithm))
        {
            parts.extend(self.runs.shared(&heuristic));
        }
        let notes = runs.iter().filter_map(|run| run.note.clone()).unique();
        let notes = notes.chain(problem.is_solved().then(|| Puzzle::ALREADY_SOLVED.into()));
        Ok(TraceReport {
            notes: notes.collect(),
            trace: trace.titled(self.title.clone().unwrap_or(parts.join(", "))),
        })
    }

    /// How many searches it records, if its settings are valid.
    pub fn count(&self) -> usize {
        let variants = self.runs.heuristics.len().max(1) * self.runs.weights.len().max(1);
        let each = |algorithm: Algorithm| {
            if self.runs.is_informed(algorithm) {
                variants
            } else {
                1
            }
        };
        self.runs
            .algorithms
            .iter()
            .map(|asked| each(asked.0))
            .sum::<usize>()
            .max(1)
    }

    /// The trace, and the name of its first heuristic.
    fn on_puzzle(&self, puzzle: &Puzzle, front: &dyn FrontEnd) -> Result<(Trace, String), Failure> {
        let runs = few(self.runs.each::<Heuristic>(&[Algorithm::AStar])?)?;
        // A refusal should come before the first search, not after a wait.
        for run in &runs {
            let (disks, most) = (puzzle.disks(), Trace::MAX_DISKS);
            if Trace::route(&run.solver(Budget::default()), puzzle)? != Algorithm::Structural
                && disks > most
            {
                let cause = format!("a traced search has at most {most} disks, not {disks}");
                let fix = message![
                    "use fewer disks, or ",
                    Setting::Algorithm,
                    " structural, which takes any number"
                ];
                return Err(Failure::too_large(cause, fix));
            }
        }
        let mut trace =
            Trace::of_puzzle(puzzle, runs.iter().map(|run| run.solver(front.budget())))?;
        for (recording, run) in trace.runs.iter_mut().zip(&runs) {
            recording.summary.variant.clone_from(&run.variant);
        }
        Ok((
            trace,
            runs[0].heuristic.clone().unwrap_or_default().to_string(),
        ))
    }

    fn on_map(&self, map: &Map, front: &dyn FrontEnd) -> Result<(Trace, String), Failure> {
        let runs = few(self.runs.each::<MapHeuristic>(&[Algorithm::AStar])?)?;
        let (start, mut searches) = (map.start()?, MapSearches::new(map));
        let (mut states, mut recordings) = (States::default(), Vec::new());
        for run in &runs {
            let (search, space) = searches.prepare(run, front)?;
            let mut recording =
                Recording::of_search(&search, &space, &start, &mut states, runs.len())?;
            (recording.summary.variant, recording.note) = (run.variant.clone(), space.flaw);
            recordings.push(recording);
        }
        let others = map.nodes().take(Diagram::MAX_WHOLE + 1).collect();
        let trace = Trace::new(Diagram::new(&map.space(), &states, others), recordings);
        Ok((trace, map.heuristic(runs[0].heuristic).to_string()))
    }
}

fn few<H>(runs: Vec<RunSettings<H>>) -> Result<Vec<RunSettings<H>>, Failure> {
    let (asked, most) = (runs.len(), Trace::MAX_RUNS);
    if asked <= most {
        return Ok(runs);
    }
    let (what, list) = if runs.iter().any(|run| run.variant.is_some()) {
        let lists = "the lists, as each heuristic and weight is a search";
        ("searches", message![lists])
    } else {
        ("algorithms", message![Setting::Algorithm])
    };
    let cause = format!("a trace shows at most {most} {what}, not {asked}");
    let fix = message![
        "shorten ",
        list,
        ", or tabulate any number with `hanoi compare`"
    ];
    Err(Failure::usage(cause, fix))
}
