//! `analyze`: statistics of the whole state graph, and the audit of a heuristic.

use std::io::{self, Write};

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Failure, FrontEnd, Runs, SearchSettings};
use crate::graph::StateGraph;
use crate::hanoi::format::WriteError;
use crate::hanoi::puzzle::{Puzzle, PuzzleSpace};
use crate::maps::{Map, MapHeuristic, MapSpace};
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;
use crate::search::space::{Estimate, Space};
use crate::search::{Algorithm, Search};
use crate::text::{Amount, Text};

/// All pairs of this many states take several minutes.
const MAX_STATES: usize = 1 << 18;

type PuzzleGraph<'a> = StateGraph<'a, PuzzleSpace<'a>>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AnalyzeRequest {
    /// The heuristic to audit, if one is given.
    #[serde(flatten)]
    pub search: SearchSettings,
}

/// [`Statistics`](crate::graph::Statistics), with states by name.
#[derive(Debug, Serialize)]
pub struct AnalyzeReport {
    pub states: usize,
    pub arcs: usize,
    pub components: usize,
    pub diameter: Option<Amount>,
    pub radius: Option<Amount>,
    pub reachable_pairs: u64,
    pub distance_sum: Text<Amount<BigUint>>,
    pub tied_pairs: u64,
    pub mean_distance: f64,
    pub farthest: Option<FarthestPair>,
    pub histogram: Vec<Bar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heuristic: Option<AuditReport>,
}

#[derive(Debug, Serialize)]
pub struct FarthestPair {
    pub from: String,
    pub to: String,
    pub cost: Text<Amount>,
}

#[derive(Debug, Serialize)]
pub struct Bar {
    pub distance: Amount,
    pub pairs: u64,
}

#[derive(Debug, Serialize)]
pub struct AuditReport {
    admissible: bool,
    consistent: bool,
    pub overestimate: Option<OverestimatedState>,
    pub inconsistency: Option<InconsistentMove>,
}

#[derive(Debug, Serialize)]
pub struct OverestimatedState {
    pub state: String,
    pub estimate: Text<Amount>,
    pub cost: Text<Amount>,
}

#[derive(Debug, Serialize)]
pub struct InconsistentMove {
    pub from: String,
    pub from_estimate: Text<Amount>,
    pub to: String,
    pub to_estimate: Text<Amount>,
    pub cost: Text<Amount>,
}

impl AnalyzeRequest {
    /// `on_graph` gets the graph before the long search from every state begins.
    pub fn run(
        &self,
        puzzle: &Puzzle,
        front: &dyn FrontEnd,
        on_graph: impl FnOnce(&PuzzleGraph<'_>) -> Result<(), Failure>,
    ) -> Result<AnalyzeReport, Failure> {
        let (space, budget) = (puzzle.space(), front.budget());
        let graph = whole_graph(&space, &budget)?;
        let mut audit = None;
        if self.search.names_heuristic() {
            let solver = self.search.solver(&budget);
            let (search, space) = solver.prepare(Algorithm::AStar, puzzle.space())?;
            audit = Some(audit_of(&graph, &search, &space));
        }
        on_graph(&graph)?;
        AnalyzeReport::new(&graph, audit, &budget)
    }
}

impl AnalyzeReport {
    /// The same for a map, with the heuristic that `runs` names or the file gives.
    pub fn of_map(
        map: &Map,
        runs: &Runs,
        front: &dyn FrontEnd,
        on_graph: impl FnOnce(&StateGraph<'_, MapSpace<'_>>) -> Result<(), Failure>,
    ) -> Result<Self, Failure> {
        if map.nodes().count() > MAX_STATES {
            let (most, what) = (MAX_STATES as u64, "nodes for `analyze`");
            return Err(Limit::Size { most, what }.into());
        }
        let run = runs.each(&[Algorithm::AStar])?.remove(0);
        let is_asked = !runs.heuristics.is_empty() || !runs.weights.is_empty();
        let space = match map.unread_estimate() {
            Some(_) if !is_asked => map.space(),
            _ => map.guided(run.heuristic)?,
        };
        let budget = front.budget();
        if is_asked {
            map.expect_goal()?;
        }
        let graph = StateGraph::explore(&space, map.nodes(), &budget)?;
        let is_audited =
            is_asked || space.heuristic == MapHeuristic::Given && map.expect_goal().is_ok();
        let search = Search::new(Algorithm::AStar).weight(run.weight);
        let audit = is_audited.then(|| audit_of(&graph, &search, &space));
        on_graph(&graph)?;
        Self::new(&graph, audit, &budget)
    }

    fn new<S: Space>(
        graph: &StateGraph<'_, S>,
        heuristic: Option<AuditReport>,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let (all, amount) = (graph.statistics(budget)?, |cost| graph.amount(cost));
        let bar = |(cost, pairs)| Bar {
            distance: amount(cost),
            pairs,
        };
        Ok(Self {
            mean_distance: all.mean_distance() / amount(0).unit as f64,
            states: all.states,
            arcs: all.arcs,
            components: all.components,
            diameter: all.diameter.map(amount),
            radius: all.radius.map(amount),
            reachable_pairs: all.reachable_pairs,
            distance_sum: Text(graph.amount(all.distance_sum)),
            tied_pairs: all.tied_pairs,
            farthest: all.farthest.map(|(from, to, cost)| FarthestPair {
                from: graph.label(&from),
                to: graph.label(&to),
                cost: Text(amount(cost)),
            }),
            histogram: all.histogram.into_iter().map(bar).collect(),
            heuristic,
        })
    }
}

pub(super) fn whole_graph<'a>(
    space: &'a PuzzleSpace<'a>,
    budget: &Budget,
) -> Result<PuzzleGraph<'a>, Limit> {
    let what = "states for `analyze`; `layers` takes more";
    StateGraph::whole_within(space, MAX_STATES, what, budget)
}

/// Audits the heuristic of `space` as `search` would use it.
fn audit_of<S: Space>(graph: &StateGraph<'_, S>, search: &Search, space: &S) -> AuditReport {
    let audit = graph.audit(|state| {
        search
            .estimate(space, state)
            .unwrap_or(Estimate::AtLeast(0))
    });
    let amount = |cost| Text(graph.amount(cost));
    AuditReport {
        admissible: audit.overestimate.is_none(),
        consistent: audit.inconsistency.is_none(),
        overestimate: audit.overestimate.map(|case| OverestimatedState {
            state: graph.label(&case.state),
            estimate: amount(case.estimate),
            cost: amount(case.cost),
        }),
        inconsistency: audit.inconsistency.map(|case| InconsistentMove {
            from: graph.label(&case.from.0),
            from_estimate: amount(case.from.1),
            to: graph.label(&case.to.0),
            to_estimate: amount(case.to.1),
            cost: amount(case.cost),
        }),
    }
}

/// Writes the distance of every ordered pair as CSV, with the states under these labels.
pub fn write_distances<S: Space>(
    graph: &StateGraph<'_, S>,
    labels: &[String],
    out: impl Write,
    budget: &Budget,
) -> Result<(), WriteError> {
    let mut table = csv::Writer::from_writer(out);
    table
        .write_record(["from", "to", "cost"])
        .map_err(io_error)?;
    graph.each_pair(|from, to, cost| {
        if to == 0 {
            budget.check(Progress::step(from, labels.len()))?;
        }
        let row = (
            &labels[from],
            &labels[to],
            cost.map(|cost| Text(graph.amount(cost))),
        );
        table.serialize(row).map_err(io_error)
    })?;
    Ok(table.flush()?)
}

/// The error under a CSV writer's, so that a closed pipe is still known as one.
fn io_error(error: csv::Error) -> WriteError {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        other => io::Error::other(format!("{other:?}")).into(),
    }
}
