//! A trace as events, one JSON object a line.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::Trace;
use super::explanation::{ToldPart, ToldRoute};
use super::recording::{Node, Reached, Recording, Step};
use crate::search::Side;
use crate::search::recorder::Fate;
use crate::space::Estimate;

/// Rises when a field goes or changes its meaning. New fields and events leave it as it is.
const VERSION: u32 = 1;

pub(super) fn write(trace: &Trace, out: &mut impl Write) -> io::Result<()> {
    let header = json!({"event": "trace", "version": VERSION, "title": trace.title});
    writeln!(out, "{header}")?;
    for (index, run) in trace.runs.iter().enumerate() {
        let labels = &trace.map.labels;
        let events = Events { run, labels };
        let mut emit = |event: &str, fields| {
            let head = json!({"event": event, "run": index + 1});
            writeln!(out, "{}", joined(head, fields))
        };
        emit("start", events.start())?;
        for (number, step) in (1..).zip(&run.steps) {
            emit("expand", events.expand(number, step))?;
        }
        for told in run.explanation.iter().flat_map(|e| &e.tasks[0].routes) {
            emit("route", route(told))?;
        }
        emit("end", events.end())?;
    }
    Ok(())
}

pub(super) fn side_name(side: Side) -> &'static str {
    match side {
        Side::Forward => "forward",
        Side::Backward => "backward",
    }
}

fn fate_name(fate: Fate) -> &'static str {
    match fate {
        Fate::Added => "added",
        Fate::Updated => "updated",
        Fate::Reopened => "reopened",
        Fate::Known => "known",
        Fate::CutOff => "cut_off",
    }
}

struct Events<'a> {
    run: &'a Recording,
    labels: &'a [String],
}

impl Events<'_> {
    fn start(&self) -> Value {
        let roots = self.run.nodes.iter().take_while(|node| node.joined == 0);
        json!({
            "algorithm": self.run.summary.algorithm.name(),
            "roots": roots.map(|node| self.node(node)).collect::<Value>(),
        })
    }

    fn expand(&self, number: usize, step: &Step) -> Value {
        let neighbour = |&(reached, fate): &(Reached, Fate)| {
            joined(self.reached(reached), json!({"fate": fate_name(fate)}))
        };
        let effect = json!({
            "round": step.round.map(|(round, _)| round),
            "bound": step.round.map(|(_, bound)| decimal(bound)),
            "neighbours": step.neighbours.iter().map(neighbour).collect::<Value>(),
            "frontier": step.frontier,
        });
        let node = self.node(&self.run.nodes[step.node]);
        joined(joined(json!({"step": number}), node), effect)
    }

    fn end(&self) -> Value {
        let path = self.run.path.iter().map(|&state| &*self.labels[state]);
        let mut fields = self.run.summary.json(ToString::to_string);
        fields["path"] = (path.len() > 0).then(|| path.collect::<Value>()).into();
        fields
    }

    fn node(&self, node: &Node) -> Value {
        let origin = json!({
            "side": side_name(node.side),
            "parent": node.parent.map(|state| &self.labels[state]),
            "depth": node.depth,
        });
        joined(self.reached(node.reached), origin)
    }

    fn reached(&self, reached: Reached) -> Value {
        json!({
            "state": self.labels[reached.state],
            "g": decimal(reached.g),
            "h": reached.h.map(decimal),
            "f": self.run.f(reached).map(decimal),
        })
    }
}

fn route(route: &ToldRoute) -> Value {
    let part = |part: &ToldPart| {
        let cost = part.cost.as_ref().map(ToString::to_string);
        json!({"text": part.text, "cost": cost})
    };
    json!({
        "times": route.moves,
        "text": route.text,
        "cost": route.cost.as_ref().map(ToString::to_string),
        "chosen": route.chosen,
        "parts": route.parts.iter().map(part).collect::<Value>(),
    })
}

/// Costs are strings in all of our JSON, since many readers round large numbers.
fn decimal(cost: u64) -> String {
    match cost {
        Estimate::INFINITE.. => "Infinity".into(),
        _ => cost.to_string(),
    }
}

/// One object with the fields of two.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut first, second) {
        fields.extend(more);
    }
    first
}
