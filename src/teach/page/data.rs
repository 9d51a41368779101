//! A trace as `data.js` reads it. Edges, nodes and steps are rows, as names would make the page
//! four times larger.

use itertools::Itertools;
use serde::Serialize;

use crate::graph::scene::Scene;
use crate::search::Fate;
use crate::teach::Trace;
use crate::teach::derivation::Derivation;
use crate::teach::diagram::Diagram;
use crate::teach::method::Method;
use crate::teach::recording::{Exit, Reached, Recording};
use crate::teach::tree::Tree;

#[derive(Serialize)]
struct Data<'a, Run> {
    title: &'a str,
    pegs: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    disks: Option<&'a [(usize, Option<usize>)]>,
    map: &'a Diagram,
    scene: Scene,
    moves: Vec<(usize, usize, &'a str)>,
    runs: Vec<Run>,
}

pub fn of(trace: &Trace) -> impl Serialize {
    Data {
        title: &trace.title,
        pegs: trace.pegs.as_deref(),
        disks: trace.disks.as_deref(),
        map: &trace.diagram,
        scene: trace.diagram.scene(&trace.runs),
        moves: named_moves(&trace.diagram),
        runs: trace
            .runs
            .iter()
            .map(|run| rows(run, &trace.diagram))
            .collect(),
    }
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

fn rows(run: &Recording, diagram: &Diagram) -> impl Serialize {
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
    (
        about(run, diagram),
        nodes.collect_vec(),
        steps.collect_vec(),
    )
}

#[derive(Serialize)]
struct About<'a> {
    algorithm: &'a str,
    name: String,
    variant: Option<&'a str>,
    method: &'a Method,
    verdict: String,
    estimates: &'a [Option<u64>],
    tree: Option<Tree>,
    result: String,
    solved: bool,
    path: &'a [usize],
    explanation: Option<&'a Derivation>,
}

fn about<'a>(run: &'a Recording, diagram: &Diagram) -> About<'a> {
    About {
        algorithm: run.summary.algorithm,
        name: run.summary.name(),
        variant: run.summary.variant.as_deref(),
        method: &run.method,
        verdict: run.verdict_with_reason(),
        estimates: &run.estimates,
        tree: Tree::of(run, diagram),
        result: run.result(),
        solved: run.summary.outcome.solved().is_some(),
        path: &run.path,
        explanation: run.explanation.as_ref(),
    }
}
