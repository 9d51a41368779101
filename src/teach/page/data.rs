//! A trace as `data.js` reads it. Edges, nodes and steps are rows, as names would make the page
//! four times larger.

use itertools::Itertools;
use serde::Serialize;

use crate::search::Fate;
use crate::search::outcome::Outcome;
use crate::search::space::Cost;
use crate::teach::Trace;
use crate::teach::derivation::Derivation;
use crate::teach::diagram::Diagram;
use crate::teach::method::Method;
use crate::teach::recording::{Exit, Reached, Recording};

#[derive(Serialize)]
struct Data<'a, Run> {
    title: &'a str,
    pegs: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    disks: Option<&'a [(usize, Option<usize>)]>,
    map: &'a Diagram,
    positions: Vec<[f64; 2]>,
    edges: Vec<EdgeRow>,
    moves: Vec<(usize, usize, &'a str)>,
    runs: Vec<Run>,
}

pub fn of(trace: &Trace) -> impl Serialize {
    Data {
        title: &trace.title,
        pegs: trace.pegs.as_deref(),
        disks: trace.disks.as_deref(),
        map: &trace.diagram,
        positions: trace.diagram.positions(),
        edges: edges(&trace.diagram),
        moves: named_moves(&trace.diagram),
        runs: trace.runs.iter().map(rows).collect(),
    }
}

/// An edge's ends, then its costs and whether it is one-way, unless it is two-way at cost 1.
#[derive(Serialize)]
#[serde(untagged)]
enum EdgeRow {
    Plain(usize, usize),
    Full(usize, usize, Vec<Cost>, bool),
}

/// Two opposite arcs of equal cost are one edge. Parallel arcs are one edge with several costs.
fn edges(diagram: &Diagram) -> Vec<EdgeRow> {
    // A grid shows its moves by its cells.
    let arcs = diagram.arcs.iter().filter(|_| diagram.grid.is_none());
    let arcs = arcs.copied().sorted_unstable().dedup().collect_vec();
    let edge = |parallel: &[(usize, usize, Cost)]| {
        let (from, to, _) = parallel[0];
        let costs = || parallel.iter().map(|arc| arc.2);
        let later = &arcs[arcs.partition_point(|arc| (arc.0, arc.1) < (to, from))..];
        let opposite = later.iter().take_while(|arc| (arc.0, arc.1) == (to, from));
        let is_one_way = !opposite.map(|arc| arc.2).eq(costs());
        if !is_one_way && from >= to {
            None
        } else if !is_one_way && costs().eq([diagram.unit]) {
            Some(EdgeRow::Plain(from, to))
        } else {
            Some(EdgeRow::Full(from, to, costs().collect(), is_one_way))
        }
    };
    let by_ends = arcs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
    by_ends.filter_map(edge).collect()
}

fn named_moves(diagram: &Diagram) -> Vec<(usize, usize, &str)> {
    let named = |&(from, to, _): &_| Some((from, to, diagram.move_name(from, to)?));
    diagram.arcs.iter().filter_map(named).collect()
}

/// A state and its fate. One that is cut off never becomes a node, so its f is kept here.
#[derive(Serialize)]
#[serde(untagged)]
enum NeighbourRow {
    Plain(usize, u8),
    CutOff(usize, u8, u64),
}

fn rows(run: &Recording) -> impl Serialize {
    let costs = |reached: Reached| (reached.state, reached.g, reached.h, run.f(reached));
    let nodes = run.nodes.iter().map(|node| {
        let origin = (node.side as u8, node.parent, node.depth);
        let is_dropped = u8::from(node.exit == Exit::Dropped);
        let stay = (
            node.joined,
            node.left,
            run.rank(node),
            node.place,
            is_dropped,
        );
        (costs(node.reached), origin, stay)
    });
    let steps = run.steps.iter().map(|step| {
        // Most neighbours are known already, and the page only counts those.
        let affected = step.neighbours.iter().filter(|each| each.1 != Fate::Known);
        let affected = affected.map(|&(reached, fate)| match (fate, run.f(reached)) {
            (Fate::CutOff, Some(f)) => NeighbourRow::CutOff(reached.state, fate as u8, f),
            _ => NeighbourRow::Plain(reached.state, fate as u8),
        });
        let sizes = (step.frontier, step.neighbours.len());
        (step.node, step.round, sizes, affected.collect_vec())
    });
    (about(run), nodes.collect_vec(), steps.collect_vec())
}

#[derive(Serialize)]
struct About<'a> {
    algorithm: &'a str,
    name: String,
    variant: Option<&'a str>,
    method: &'a Method,
    verdict: String,
    result: String,
    solved: bool,
    path: &'a [usize],
    explanation: Option<&'a Derivation>,
}

fn about(run: &Recording) -> About<'_> {
    let result = match &run.summary.outcome {
        Outcome::Solved(cost) if run.summary.proved_optimal => format!("cost {}", run.total(cost)),
        Outcome::Solved(cost) => format!("cost {}, unproved", run.total(cost)),
        Outcome::Unreachable => "unreachable".into(),
        Outcome::Stopped(stop) if stop.limit.is_giving_up() => "gave up".into(),
        Outcome::Stopped(_) => "stopped at a limit".into(),
    };
    About {
        algorithm: run.summary.algorithm,
        name: run.summary.name(),
        variant: run.summary.variant.as_deref(),
        method: &run.method,
        verdict: run.verdict(),
        result,
        solved: run.summary.outcome.solved().is_some(),
        path: &run.path,
        explanation: run.explanation.as_ref(),
    }
}
