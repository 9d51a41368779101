//! `rules`: the named rules.

use serde::Serialize;

use crate::hanoi::puzzle::{NamedRule, PegGraph};

#[derive(Debug, Serialize)]
pub struct RulesReport {
    pub rules: Vec<RuleEntry>,
}

#[derive(Debug, Serialize)]
pub struct RuleEntry {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub moves: &'static str,
    three_pegs: Option<String>,
    four_pegs: Option<String>,
    /// The lines of a drawing on four pegs.
    #[serde(skip)]
    pub diagram: &'static [&'static str],
}

impl Default for RulesReport {
    fn default() -> Self {
        let entry = |&rule: &NamedRule| {
            let arcs = |pegs| Some(PegGraph::named(rule, pegs).ok()?.arc_list());
            let (moves, diagram) = describe(rule);
            RuleEntry {
                name: rule.names()[0],
                aliases: &rule.names()[1..],
                moves,
                three_pegs: arcs(3),
                four_pegs: arcs(4),
                diagram,
            }
        };
        let rules = NamedRule::ALL.iter().map(entry).collect();
        Self { rules }
    }
}

fn describe(rule: NamedRule) -> (&'static str, &'static [&'static str]) {
    match rule {
        NamedRule::Linear => (
            "between neighbouring pegs in a row; the default",
            &["A --- B --- C --- D"],
        ),
        NamedRule::Classic => ("between any two pegs", &["A --- B", "|  X  |", "D --- C"]),
        NamedRule::Cyclic => (
            "to the next peg only, last to first",
            &["A --> B", "^     v", "D <-- C"],
        ),
        NamedRule::Ring => (
            "to either neighbour on a circle",
            &["A --- B", "|     |", "D --- C"],
        ),
        NamedRule::Star => (
            "to and from peg A only",
            &["B --- A --- C", "      |", "      D"],
        ),
    }
}
