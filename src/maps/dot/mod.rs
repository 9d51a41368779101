//! Graphviz's DOT language.
//!
//! The `grammar` gives statements, which `structure` turns into nodes and edges as Graphviz does.
//! `nodes` and `edges` then read their `attributes` as names, estimates and costs. `marks` finds the
//! ends as a slide shows them, and `unquoted` a name that a space has split.

mod attributes;
mod edges;
mod grammar;
mod marks;
mod nodes;
mod structure;
#[cfg(test)]
mod tests;
mod unquoted;

use std::cell::{Cell, RefCell};

use itertools::chain;
use peg::error::ParseError;
use peg::str::LineCol;

use super::draft::Draft;
use super::{MapSettings, Node};
use crate::text::ReadError;
use crate::text::field::{Document, Field};
use crate::text::quoted;
use attributes::Keys;
use grammar::dot;
use structure::{MAX_EDGES, RawEdge, Structure};

pub fn begins(text: &str) -> bool {
    dot::header(text).is_ok() && text.contains('{')
}

pub fn read(file: &Document, settings: &MapSettings) -> Result<Draft, ReadError> {
    let text = file.text();
    if text.trim().is_empty() {
        return Err(file.refusal(
            "the file is empty",
            "write a graph such as `graph { a -- b }`",
        ));
    }
    let [cost, estimate] =
        [&settings.cost, &settings.estimate].map(|own| own.as_ref().map(Field::text));
    let keys = Keys {
        cost: cost.unwrap_or("cost"),
        estimate: estimate.unwrap_or("h"),
    };
    let structure = RefCell::new(Structure::new(text, keys));
    // After a syntax error, peg parses the text again to locate it.
    let reached = Cell::new(0);
    let parsed = dot::graph(text, &|header, statement, end| {
        if end > reached.get() {
            reached.set(end);
            structure.borrow_mut().add(header, statement);
        }
    });
    parsed.map_err(|error| mistake(file, &error))?;
    let Structure {
        mut draft,
        nodes,
        mut edges,
        ends,
        bare_names,
        edges_written,
        ..
    } = structure.into_inner();
    if edges_written > MAX_EDGES {
        return Err(file.refusal(
            format!("a graph has at most {MAX_EDGES} edges"),
            "use fewer",
        ));
    }
    if let Some(span) = bare_names.split_name(&draft) {
        let words = &text[span.clone()];
        let fix = format!(
            "quote a name with a space, as in \"{words}\", or put `;` between two statements"
        );
        return Err(file.error(span, format!("{} is read as two names", quoted(words)), fix));
    }
    nodes::read(file, &ends, &nodes, settings.estimate.as_ref(), &mut draft)?;
    let is_directed = dot::header(text).is_ok_and(|header| header.is_directed);
    if let Some(arrow) = marks::start_arrow(&nodes, &edges, text).filter(|_| is_directed) {
        take_start_arrow(file, settings, arrow, &mut edges, &mut draft);
    }
    edges::read(file, edges, cost, is_directed, &mut draft)?;
    Ok(draft)
}

/// Makes the arrow's head the start, and removes its tail, unless that is named as an end
/// or the file has another start.
fn take_start_arrow(
    file: &Document,
    settings: &MapSettings,
    arrow: usize,
    edges: &mut Vec<RawEdge>,
    draft: &mut Draft,
) {
    let [tail, head] = edges[arrow].ends;
    let mut named = chain!(&draft.start, &draft.goals, &settings.from, &settings.to);
    let has_other_start = draft
        .start
        .as_ref()
        .is_some_and(|own| own.text() != draft.id(head));
    if has_other_start || named.any(|end| end.text() == draft.id(tail)) {
        return;
    }
    let start = file.field(edges[arrow].span()).decoded_as(draft.id(head));
    draft.start.get_or_insert(start);
    edges.remove(arrow);
    draft.ids.shift_remove_index(tail as usize);
    draft.nodes.remove(tail as usize);
    for end in edges.iter_mut().flat_map(|edge| &mut edge.ends) {
        *end -= Node::from(*end > tail);
    }
}

fn mistake(file: &Document, error: &ParseError<LineCol>) -> ReadError {
    let at = error.location.offset;
    let (rest, expects) = (&file.text()[at..], |own| {
        error.expected.tokens().any(|token| token == own)
    });
    let (cause, fix) = if expects(grammar::TOO_DEEP) {
        (
            format!("this is nested over {} deep", grammar::MAX_DEPTH),
            "nest it less",
        )
    } else if rest.starts_with("->") || rest.starts_with("--") || rest.starts_with('>') {
        (
            "this is the wrong kind of edge".into(),
            "write `--` in a `graph`, and `->` in a `digraph`",
        )
    } else if expects("EOF") {
        (
            "the graph has ended before this".into(),
            "keep one graph in the file, and check its braces",
        )
    } else {
        let fix = "close every quote and bracket, and quote names and values with spaces or signs: \
                   `graph { a -- \"b c\" [cost=2] }`";
        ("this is not DOT as far as it can be read".into(), fix)
    };
    file.error(at..at + 1, cause, fix)
}
