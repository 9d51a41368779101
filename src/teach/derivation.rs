//! An answer that is worked out rather than searched for, as an AND/OR tree to show.
//!
//! A task is done by any one of its routes, and a route by all of its parts. A part is a move or a
//! smaller task.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use crate::text::human::abridged;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Derivation {
    pub opening: Vec<String>,
    /// The whole problem first.
    pub tasks: Vec<TaskNode>,
    pub closing: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct TaskNode {
    pub text: String,
    pub routes: Vec<RouteNode>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct RouteNode {
    pub text: String,
    /// How many of its parts are moves.
    #[serde(skip)]
    pub moves: u8,
    #[serde(serialize_with = "serialize_cost")]
    pub cost: Option<BigUint>,
    /// Of two equally cheap routes, the decomposition takes the first.
    pub chosen: bool,
    pub parts: Vec<PartNode>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct PartNode {
    pub text: String,
    #[serde(serialize_with = "serialize_cost")]
    pub cost: Option<BigUint>,
    /// Its index among the tasks, unless it is a single move.
    pub task: Option<usize>,
}

fn shown(cost: Option<&BigUint>) -> String {
    cost.map_or("impossible".into(), abridged)
}

#[expect(clippy::ref_option, reason = "serde passes the field by reference")]
fn serialize_cost<S: serde::Serializer>(cost: &Option<BigUint>, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&shown(cost.as_ref()))
}

impl fmt::Display for Derivation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.opening.join("\n"))?;
        for route in &self.tasks[0].routes {
            let mark = if route.chosen { "  <- chosen" } else { "" };
            writeln!(f, "{}: {}{mark}", route.text, shown(route.cost.as_ref()))?;
            let width = route.parts.iter().map(|part| part.text.len()).max();
            let width = width.unwrap_or(0);
            for part in &route.parts {
                writeln!(f, "  {:width$}  {}", part.text, shown(part.cost.as_ref()))?;
            }
            writeln!(f)?;
        }
        writeln!(f, "{}", self.closing.join("\n"))
    }
}
