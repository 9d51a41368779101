//! DOT, for Graphviz. `neato -n` keeps our layout.

use std::io::{self, Write};

use super::Picture;

const MARK: &str = r##", color="#d55e00", penwidth=3"##;

// Petgraph's `Dot` neither escapes attributes nor takes one for the whole graph.
pub(super) fn write(picture: &Picture, out: &mut impl Write) -> io::Result<()> {
    let (states, arcs) = (picture.marked_states(), picture.marked_arcs());
    let points = 90.0 / picture.spacing();
    // No id may be another state's name, or the file could not be read back.
    let is_taken = |prefix: &String| {
        let number = |label: &str| label.strip_prefix(prefix)?.parse::<usize>().ok();
        let mut labels = picture.labels.iter().enumerate();
        labels.any(|(state, label)| {
            number(label).is_some_and(|own| own != state && own < picture.labels.len())
        })
    };
    let prefix = (0..=picture.labels.len())
        .map(|length| "n".repeat(length))
        .find(|own| !is_taken(own));
    let prefix = prefix.expect("a label rules out one prefix at most");
    writeln!(out, "digraph states {{")?;
    writeln!(out, "    label={};", quoted(&picture.title))?;
    for (state, (label, [x, y])) in picture.labels.iter().zip(&picture.positions).enumerate() {
        let (label, x, y) = (quoted(label), x * points, -y * points);
        let mark = if states.contains(&state) { MARK } else { "" };
        let end = |own: Option<&usize>, text| if own == Some(&state) { text } else { "" };
        let start = end(picture.path.first(), ", start=true");
        let goal = end(picture.path.last(), ", goal=true");
        writeln!(
            out,
            "    {prefix}{state} [label={label}, pos=\"{x:.1},{y:.1}\"{start}{goal}{mark}];"
        )?;
    }
    for (index, &(from, to, cost)) in picture.arcs.iter().enumerate() {
        let (is_plain, cost) = (cost == picture.unit, picture.amount(cost));
        let label = match picture.moves.get(index).and_then(Option::as_deref) {
            Some(name) if is_plain => format!(", label={}", quoted(name)),
            Some(name) => format!(", label={}, xlabel={cost:#}", quoted(name)),
            None if is_plain => String::new(),
            None => format!(", label={cost:#}"),
        };
        let mark = if arcs.contains(&(from, to)) { MARK } else { "" };
        writeln!(
            out,
            "    {prefix}{from} -> {prefix}{to} [cost={cost}{label}{mark}];"
        )?;
    }
    writeln!(out, "}}")
}

fn quoted(text: &str) -> String {
    let text = text.replace('\\', r"\\").replace('&', "&amp;");
    format!("\"{}\"", text.replace('"', "&quot;"))
}
