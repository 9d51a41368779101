//! What an edge's attributes say: its cost, its direction and its name.
//!
//! A number in another attribute may be the cost, so it is refused. That is not so beside a `cost`, and
//! beside a `weight` only for a measure that differs from it, such as `distance`.

use super::attributes::{DIRECTION, LABEL, NUMBER, STYLE, UNREAD, Value, WEIGHT};
use super::structure::RawEdge;
use crate::maps::draft::{Draft, Edge};
use crate::maps::is_none;
use crate::maps::number::{self, NumberReader};
use crate::text::field::Document;
use crate::text::{ReadError, quoted};

/// `cost` is the attribute that the user has named.
pub fn read(
    file: &Document,
    edges: Vec<RawEdge>,
    cost: Option<&str>,
    is_directed: bool,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    let numbers = NumberReader::new(file, "--cost", cost.is_some());
    let mut reader = EdgeReader {
        file,
        cost,
        is_directed,
        numbers,
    };
    draft.edges.reserve_exact(edges.len());
    for edge in edges {
        reader.add(&edge, draft)?;
    }
    reader.numbers.finish()
}

struct EdgeReader<'a> {
    file: &'a Document,
    cost: Option<&'a str>,
    is_directed: bool,
    numbers: NumberReader<'a>,
}

impl<'a> EdgeReader<'a> {
    fn add(&mut self, edge: &RawEdge, draft: &mut Draft) -> Result<(), ReadError> {
        let file = self.file;
        let get = |slot| edge.attributes.get(slot, file.text());
        // An invisible edge only arranges the picture.
        if get(STYLE).is_some_and(|style| style.attribute.value.text.contains("invis"))
            && get(NUMBER).is_none()
        {
            return Ok(());
        }
        let mut name = get(LABEL)
            .map(|label| label.attribute.shown())
            .unwrap_or_default();
        let cost = match self.cost_attribute(edge, &name)? {
            Some(value) => {
                if value.attribute.is("label") || number::plain(&name).is_some() {
                    name.clear();
                }
                self.numbers.read(
                    &value.attribute.shown(),
                    &value.attribute.key.text,
                    value.span,
                )?
            }
            None => 1.0,
        };
        let [tail, head] = edge.ends;
        let (ends, is_two_way) = match get(DIRECTION) {
            None => (edge.ends, !self.is_directed),
            Some(value) => match value.attribute.shown().to_lowercase().as_str() {
                "forward" => (edge.ends, false),
                "back" => ([head, tail], false),
                "both" | "none" => (edge.ends, true),
                _ => {
                    return Err(file.error(
                        value.span,
                        "this is no direction",
                        "write forward, back, both or none",
                    ));
                }
            },
        };
        let name = draft.move_name(&name);
        draft.edges.push(Edge {
            ends,
            cost,
            name,
            is_two_way,
        });
        Ok(())
    }

    /// The attribute that holds the cost, or `None` if the edge costs 1.
    fn cost_attribute(&self, edge: &RawEdge, label: &str) -> Result<Option<Value<'a>>, ReadError> {
        let file = self.file;
        let get = |slot| edge.attributes.get(slot, file.text());
        match (self.cost, get(NUMBER)) {
            (Some(key), _) if is_none(key) => return Ok(None),
            (Some(key), None) => {
                let cause = format!("this edge has no {}", quoted(key));
                return Err(file.error(edge.span(), cause, "give it one, or check the name"));
            }
            (_, Some(cost)) => return Ok(Some(cost)),
            (None, None) => {}
        }
        if let Some(weight) = get(WEIGHT) {
            // `Route 66` is a name, but `7 km` and `w=7` are quantities.
            let is_quantity = !label.starts_with(char::is_alphabetic) || label.contains('=');
            let labelled = number::only(label).filter(|_| is_quantity);
            if labelled.is_some() && labelled != number::only(&weight.attribute.shown()) {
                let cause = format!(
                    "this edge's weight and its label {} disagree",
                    quoted(label)
                );
                let fix = "give --cost label or --cost weight";
                return Err(file.error(edge.span(), cause, fix));
            }
            // Graphviz's `weight` may only guide the layout.
            let names = || {
                number::MEASURES
                    .split(' ')
                    .chain(["len", "xlabel", "headlabel", "taillabel"])
            };
            let rival = get(UNREAD).filter(|own| {
                names().any(|name| own.attribute.is(name))
                    && number::only(&own.attribute.shown())
                        != number::only(&weight.attribute.shown())
            });
            return rival.map_or(Ok(Some(weight)), |own| Err(own.ambiguity(file, "--cost")));
        }
        if number::is_infinite(label) {
            return Err(file.error(
                edge.span(),
                "this edge's cost is infinite",
                "remove the edge",
            ));
        }
        if number::plain(label).is_some() {
            return Ok(get(LABEL));
        }
        match get(UNREAD).or(get(LABEL).filter(|_| number::spans(label).next().is_some())) {
            Some(value) => Err(value.ambiguity(file, "--cost")),
            None => Ok(None),
        }
    }
}
