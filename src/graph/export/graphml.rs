//! `GraphML`, for networkx and graph editors.

use std::io::{self, Write};

use super::Picture;

/// `number` is the type of a cost.
fn head(number: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="name" for="graph" attr.name="name" attr.type="string"/>
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="x" for="node" attr.name="x" attr.type="double"/>
  <key id="y" for="node" attr.name="y" attr.type="double"/>
  <key id="passed" for="node" attr.name="on_solution" attr.type="boolean"/>
  <key id="cost" for="edge" attr.name="cost" attr.type="{number}"/>
  <key id="taken" for="edge" attr.name="on_solution" attr.type="boolean"/>
  <graph edgedefault="directed">"#
    )
}

pub(super) fn write(picture: &Picture, out: &mut impl Write) -> io::Result<()> {
    let (states, arcs) = (picture.marked_states(), picture.marked_arcs());
    let head = head(if picture.unit == 1 { "long" } else { "double" });
    writeln!(out, "{head}\n    {}", data("name", &picture.title))?;
    for (state, (label, [x, y])) in picture.labels.iter().zip(&picture.positions).enumerate() {
        let label = data("label", label);
        let passed = data("passed", states.contains(&state));
        let (x, y) = (data("x", format!("{x:.7}")), data("y", format!("{y:.7}")));
        writeln!(
            out,
            r#"    <node id="n{state}">{label}{x}{y}{passed}</node>"#
        )?;
    }
    for &(from, to, cost) in &picture.arcs {
        let cost = data("cost", picture.amount(cost));
        let taken = data("taken", arcs.contains(&(from, to)));
        writeln!(
            out,
            r#"    <edge source="n{from}" target="n{to}">{cost}{taken}</edge>"#
        )?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}

fn data(key: &str, value: impl std::fmt::Display) -> String {
    let text = svg::node::Text::new(value.to_string());
    format!(r#"<data key="{key}">{text}</data>"#)
}
