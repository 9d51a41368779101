//! `layers`: the number of states at each distance from the start.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;
use serde::Serialize;

use crate::hanoi::long_search::checkpoint::Job;
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::{Engine, Plan, Question, Solver};
use crate::search::Algorithm;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::{Limit, ReportStatus};
use crate::text::values;

const ALGORITHMS: &[(&str, Engine)] = &[
    ("auto", Engine::Auto),
    ("tiles", Engine::Tiles),
    ("bfs", Engine::Search(Algorithm::Bfs)),
    ("dijkstra", Engine::Search(Algorithm::Dijkstra)),
];

#[derive(Args)]
pub struct LayersSettings {
    /// The engine; bfs and dijkstra both mean the general search, which follows costs
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = values::one_of(ALGORITHMS))]
    pub algorithm: Engine,
}

/// What a stopped search has counted is no total, so it has no `states`, `radius` or `width`.
#[derive(Debug, Serialize)]
pub struct LayersReport {
    status: ReportStatus,
    pub algorithm: &'static str,
    pub states: Option<u64>,
    radius: Option<u64>,
    pub width: Option<u64>,
    layers: Vec<u64>,
    pub depths: Vec<u64>,
    #[serde(skip)]
    pub limit: Option<Limit>,
}

/// The tile search that it takes; see [`Plan::stage`].
pub fn job(puzzle: &Puzzle, solver: &Solver, trial: Option<&Budget>) -> Result<Job, Error> {
    let stage = Plan::new(solver, puzzle, Question::Layers)?.stage(trial)?;
    Ok(Job {
        title: format!("the layers for {}", puzzle.summary()),
        stages: Vec::from_iter(stage),
    })
}

/// Tells `on_layer` each depth and count as soon as they are known. Its failure ends the search.
pub fn run(
    puzzle: &Puzzle,
    solver: &Solver,
    mut on_layer: impl FnMut(u64, u64) -> Result<(), Error>,
) -> Result<LayersReport, Error> {
    let has_failed = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&has_failed);
    let budget = solver.limits().and_watch(move |_| {
        if flag.load(Ordering::Relaxed) {
            Err(Limit::Interrupted)
        } else {
            Ok(())
        }
    });
    let solver = solver.clone().budget(budget);
    let plan = Plan::new(&solver, puzzle, Question::Layers)?;
    let (mut depths, mut layers, mut told) = (Vec::new(), Vec::new(), Ok(()));
    let searched = plan.layers(&mut |depth, states| {
        depths.push(depth);
        layers.push(states);
        if told.is_ok() {
            told = on_layer(depth, states);
            has_failed.store(told.is_err(), Ordering::Relaxed);
        }
    });
    told?;
    let total = |value: Option<u64>| value.filter(|_| searched.is_ok());
    Ok(LayersReport {
        status: searched.map_or(ReportStatus::Limit, |()| ReportStatus::Complete),
        algorithm: plan.engine().name(),
        states: total(Some(layers.iter().sum())),
        radius: total(depths.last().copied()),
        width: total(layers.iter().max().copied()),
        layers,
        depths,
        limit: searched.err(),
    })
}
