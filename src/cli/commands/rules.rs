use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::failure::{Done, Status};
use crate::cli::output;
use crate::puzzle::{NamedRule, PegGraph};

/// List the named rules, with a diagram of each
#[derive(Args)]
#[command(after_help = "Example:\n  hanoi rules")]
pub(in crate::cli) struct Rules {
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

const OWN_RULES: &str = "\
The diagrams show four pegs; every rule works on 2 to 16. For a rule of your own, give an arc list:
AB goes one way, A-B both ways, and A-B=4 costs 4, as in --rules A-B=4,B-C=4,AC=7.
";

impl Rules {
    pub fn run(self) -> Done {
        let rules = NamedRule::ALL.iter().copied();
        if self.json {
            let entry = |rule: NamedRule| {
                let arcs = |pegs| {
                    PegGraph::named(rule, pegs)
                        .ok()
                        .map(|graph| graph.arc_list())
                };
                let (name, aliases) = (rule.names()[0], &rule.names()[1..]);
                json!({"name": name, "aliases": aliases, "moves": describe(rule).0,
                       "three_pegs": arcs(3), "four_pegs": arcs(4)})
            };
            let report = json!({"rules": rules.map(entry).collect::<Value>()});
            output::put(None, format_args!("{report}\n"))?;
        } else {
            output::put(None, rules.map(entry).join("\n") + "\n" + OWN_RULES)?;
        }
        Ok(Status::Done)
    }
}

fn entry(rule: NamedRule) -> String {
    let (meaning, diagram) = describe(rule);
    let heading = match rule.names() {
        [name, others @ ..] if !others.is_empty() => format!("{name} (also {})", others.join(", ")),
        names => names.concat(),
    };
    format!("{heading}: {meaning}\n    {}\n", diagram.join("\n    "))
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
