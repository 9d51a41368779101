//! A trace as events, one JSON object a line. The types here are the stored format.

use std::io::{self, Write};

use num_bigint::BigUint;
use serde::Serialize;

use super::derivation::{PartNode, RouteNode};
use super::recording::{Node, Reached, Recording, Step};
use super::{Diagram, Trace};
use crate::search::{EntryReport, Fate, Side};
use crate::text::{Amount, Text};

/// Raise it when a field is removed or changes meaning, but not for new fields or events.
const VERSION: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum TraceEvent<'a> {
    Trace {
        version: u32,
        title: &'a str,
    },
    Start {
        run: usize,
        algorithm: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        roots: Vec<NodeFields<'a>>,
    },
    Expand {
        run: usize,
        step: usize,
        #[serde(flatten)]
        node: NodeFields<'a>,
        round: Option<usize>,
        bound: Option<String>,
        neighbours: Vec<StateFields<'a>>,
        frontier: u64,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        dropped: Vec<NodeFields<'a>>,
    },
    Route {
        run: usize,
        times: u8,
        text: &'a str,
        cost: Option<Text<&'a BigUint>>,
        chosen: bool,
        parts: Vec<PartFields<'a>>,
    },
    End {
        run: usize,
        #[serde(flatten)]
        summary: EntryReport,
        path: Option<Vec<&'a str>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        moves: Option<Vec<Option<&'a str>>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<&'a str>,
    },
}

#[derive(Serialize)]
struct StateFields<'a> {
    state: &'a str,
    g: String,
    h: Option<String>,
    f: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fate: Option<Fate>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    step: Option<&'a str>,
}

#[derive(Serialize)]
struct NodeFields<'a> {
    #[serde(flatten)]
    state: StateFields<'a>,
    side: &'a str,
    parent: Option<&'a str>,
    depth: u64,
}

#[derive(Serialize)]
struct PartFields<'a> {
    text: &'a str,
    cost: Option<Text<&'a BigUint>>,
}

pub(super) fn write(trace: &Trace, out: &mut impl Write) -> io::Result<()> {
    let mut emit = |event: TraceEvent<'_>| {
        serde_json::to_writer(&mut *out, &event)?;
        writeln!(out)
    };
    let (version, title, diagram) = (VERSION, &trace.title, &trace.diagram);
    emit(TraceEvent::Trace { version, title })?;
    for (run, recording) in (1..).zip(&trace.runs) {
        let events = RunEvents {
            run,
            recording,
            diagram,
        };
        emit(events.start())?;
        let mut dropped = recording.dropped();
        for (number, step) in (1..).zip(&recording.steps) {
            emit(events.expand(number, step, &dropped.remove(&number).unwrap_or_default()))?;
        }
        if let Some(explanation) = &recording.explanation {
            for route in &explanation.tasks[0].routes {
                emit(events.route(route))?;
            }
        }
        emit(events.end())?;
    }
    Ok(())
}

pub(super) fn side_name(side: Side) -> &'static str {
    match side {
        Side::Forward => "forward",
        Side::Backward => "backward",
    }
}

struct RunEvents<'a> {
    run: usize,
    recording: &'a Recording,
    diagram: &'a Diagram,
}

impl<'a> RunEvents<'a> {
    fn start(&self) -> TraceEvent<'_> {
        let Recording { nodes, summary, .. } = self.recording;
        let roots = nodes.iter().take_while(|node| node.joined == 0);
        TraceEvent::Start {
            run: self.run,
            algorithm: summary.algorithm,
            name: summary.variant.is_some().then(|| summary.name()),
            roots: roots.map(|node| self.node(node)).collect(),
        }
    }

    fn expand(&self, number: usize, step: &Step, dropped: &[&Node]) -> TraceEvent<'_> {
        let node = &self.recording.nodes[step.node];
        let neighbour = |&(reached, fate): &(Reached, Fate)| StateFields {
            fate: Some(fate),
            ..self.state(reached, Some(node.reached.state), node.side)
        };
        let (round, bound) = step.round.unzip();
        TraceEvent::Expand {
            run: self.run,
            step: number,
            node: self.node(node),
            round,
            bound: bound.map(|bound| decimal(self.recording.bound(bound))),
            neighbours: step.neighbours.iter().map(neighbour).collect(),
            frontier: step.frontier,
            dropped: dropped.iter().map(|node| self.node(node)).collect(),
        }
    }

    fn route(&self, route: &'a RouteNode) -> TraceEvent<'a> {
        let part = |part: &'a PartNode| PartFields {
            text: &part.text,
            cost: part.cost.as_ref().map(Text),
        };
        TraceEvent::Route {
            run: self.run,
            times: route.moves,
            text: &route.text,
            cost: route.cost.as_ref().map(Text),
            chosen: route.chosen,
            parts: route.parts.iter().map(part).collect(),
        }
    }

    fn end(&self) -> TraceEvent<'_> {
        let (path, diagram) = (&self.recording.path, self.diagram);
        let moves = path.windows(2).map(|two| diagram.move_name(two[0], two[1]));
        let path = path.iter().map(|&state| &*diagram.labels[state]);
        TraceEvent::End {
            run: self.run,
            summary: self.recording.summary.report(ToString::to_string),
            moves: (path.len() > 0 && diagram.names_moves()).then(|| moves.collect()),
            note: self.recording.note.as_deref(),
            path: (path.len() > 0).then(|| path.collect()),
        }
    }

    fn node(&self, node: &Node) -> NodeFields<'_> {
        NodeFields {
            state: self.state(node.reached, node.parent, node.side),
            side: side_name(node.side),
            parent: node.parent.map(|state| &*self.diagram.labels[state]),
            depth: node.depth,
        }
    }

    fn state(&self, reached: Reached, parent: Option<usize>, side: Side) -> StateFields<'_> {
        let cost = |cost| decimal(self.recording.amount(cost));
        StateFields {
            state: &self.diagram.labels[reached.state],
            g: cost(reached.g),
            h: reached.h.map(cost),
            f: self.recording.f(reached).map(cost),
            fate: None,
            step: parent.and_then(|parent| self.diagram.link_name(parent, reached.state, side)),
        }
    }
}

fn decimal(amount: Option<Amount>) -> String {
    amount.map_or("Infinity".into(), |amount| amount.to_string())
}
