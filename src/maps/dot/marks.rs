//! How a slide marks the ends: an arrow from nowhere into the start, and a double ring round a goal.

use itertools::Itertools;

use super::attributes::{
    Attributes, DIRECTION, LABEL, NODE_STYLE, NUMBER, PERIPHERIES, SHAPE, STYLE, UNREAD, WEIGHT,
};
use super::structure::RawEdge;
use crate::maps::Node;

pub fn has_double_ring(node: Attributes, text: &str) -> bool {
    let value = |slot| node.get(slot, text).map(|own| own.attribute.value.text);
    value(SHAPE).is_some_and(|shape| shape.starts_with("double"))
        || value(PERIPHERIES).is_some_and(|rings| rings == "2")
}

/// Whether Graphviz draws the node as a point at most.
fn is_hidden(node: Attributes, text: &str) -> bool {
    let value = |slot| node.get(slot, text).map(|own| own.attribute.shown());
    let has_no_label = || node.has(LABEL) && value(LABEL).is_none_or(|label| label.is_empty());
    value(NODE_STYLE).is_some_and(|style| style.contains("invis"))
        || value(SHAPE).is_some_and(|shape| {
            shape == "point" || ["none", "plain", "plaintext"].contains(&&*shape) && has_no_label()
        })
}

/// The index of the only plain arrow that leads from a hidden node, which has no other edge, to one
/// that is shown.
pub fn start_arrow(nodes: &[Attributes], edges: &[RawEdge], text: &str) -> Option<usize> {
    let is_hidden = nodes
        .iter()
        .map(|&node| is_hidden(node, text))
        .collect_vec();
    let is_marker = |edge: &RawEdge| {
        let [tail, head] = edge.ends.map(|end| is_hidden[end as usize]);
        let value = |slot| {
            edge.attributes
                .get(slot, text)
                .map(|own| own.attribute.shown())
        };
        tail && !head
            && [NUMBER, WEIGHT, UNREAD, DIRECTION]
                .into_iter()
                .all(|slot| value(slot).is_none())
            && value(LABEL).is_none_or(|label| label.eq_ignore_ascii_case("start"))
            && value(STYLE).is_none_or(|style| !style.contains("invis"))
    };
    let arrow = edges.iter().positions(is_marker).exactly_one().ok()?;
    let tail: Node = edges[arrow].ends[0];
    let own = edges.iter().filter(|edge| edge.ends.contains(&tail));
    (own.count() == 1).then_some(arrow)
}
