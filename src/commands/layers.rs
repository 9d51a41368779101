//! `layers`: the number of states at each distance from the start.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::{Failure, FrontEnd};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::Solver;
use crate::search::Algorithm;
use crate::search::outcome::{Limit, ReportStatus};
use crate::text::Text;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LayersRequest {
    pub algorithm: Text<Algorithm>,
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

impl LayersRequest {
    /// Tells `on_layer` each depth and count as soon as they are known. Its failure ends the search.
    pub fn run(
        &self,
        puzzle: &Puzzle,
        front: &dyn FrontEnd,
        mut on_layer: impl FnMut(u64, u64) -> Result<(), Failure>,
    ) -> Result<LayersReport, Failure> {
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_failed);
        let budget = front.budget().and_watch(move |_| {
            if flag.load(Ordering::Relaxed) {
                Err(Limit::Interrupted)
            } else {
                Ok(())
            }
        });
        let solver = Solver::default().algorithm(self.algorithm.0).budget(budget);
        let algorithm = solver.layer_route(puzzle)?.name();
        let (mut depths, mut layers, mut told) = (Vec::new(), Vec::new(), Ok(()));
        let searched = solver.layers(puzzle, |depth, states| {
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
            algorithm,
            states: total(Some(layers.iter().sum())),
            radius: total(depths.last().copied()),
            width: total(layers.iter().max().copied()),
            layers,
            depths,
            limit: searched.err(),
        })
    }
}
