//! DOT, for Graphviz. `neato -n` keeps our layout.

use std::io::{self, Write};

use super::Picture;

const MARK: &str = r##", color="#d55e00", penwidth=3"##;

// Petgraph's `Dot` neither escapes attributes nor takes one for the whole graph.
pub(super) fn write(picture: &Picture, out: &mut impl Write) -> io::Result<()> {
    let (states, arcs) = (picture.marked_states(), picture.marked_arcs());
    let points = 90.0 / picture.spacing();
    writeln!(out, "digraph states {{")?;
    writeln!(out, "    label={};", quoted(&picture.title))?;
    for (state, (label, [x, y])) in picture.labels.iter().zip(&picture.positions).enumerate() {
        let (label, x, y) = (quoted(label), x * points, -y * points);
        let mark = if states.contains(&state) { MARK } else { "" };
        writeln!(
            out,
            "    {state} [label={label}, pos=\"{x:.1},{y:.1}\"{mark}];"
        )?;
    }
    for &(from, to, cost) in &picture.arcs {
        let (is_plain, cost) = (cost == picture.unit, picture.amount(cost));
        let label = if is_plain {
            String::new()
        } else {
            format!(", label={cost}")
        };
        let mark = if arcs.contains(&(from, to)) { MARK } else { "" };
        writeln!(out, "    {from} -> {to} [cost={cost}{label}{mark}];")?;
    }
    writeln!(out, "}}")
}

fn quoted(text: &str) -> String {
    let text = text.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", text.replace('&', "&amp;"))
}
