//! What a node's attributes say: its name, its estimate, its place, and whether it is an end.

use super::attributes::{Attributes, GOAL, LABEL, NUMBER, POSITION, START, UNREAD, Value};
use super::grammar::Attribute;
use super::marks;
use crate::maps::draft::Draft;
use crate::maps::number::{self, NumberReader};
use crate::maps::{Node, is_none};
use crate::text::field::{Document, Field};
use crate::text::{ReadError, quoted};

/// `estimate` is the attribute that the user has named.
pub fn read(
    file: &Document,
    ends: &[Attribute],
    nodes: &[Attributes],
    estimate: Option<&Field>,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    read_ends(file, ends, draft)?;
    let mut reader = NodeReader {
        file,
        estimate: estimate.map(Field::text),
        numbers: NumberReader::new(file, "--estimate", estimate.is_some()),
    };
    for (node, &attributes) in (0..).zip(nodes) {
        reader.add(node, attributes, draft)?;
    }
    match estimate {
        Some(name) if !is_none(name.text()) && draft.nodes.iter().all(|node| node.h.is_none()) => {
            let cause = format!("no node has a number in {}", quoted(name.text()));
            Err(name.error(cause, "check the name"))
        }
        _ => reader.numbers.finish(),
    }
}

/// Takes the graph's own `start` and `goal`.
fn read_ends(file: &Document, ends: &[Attribute], draft: &mut Draft) -> Result<(), ReadError> {
    for attribute in ends {
        let name = &*attribute.value.text;
        let field = file.field(attribute.value.span.clone()).decoded_as(name);
        // Graphviz has a `start` of its own, which seeds a layout.
        let is_seed = ["", "random", "regular", "self"]
            .contains(&name.trim_end_matches(|c: char| c.is_ascii_digit()));
        if attribute.is("goal") {
            if draft.goals.iter().any(|other| other.text() != field.text()) {
                let fix = "mark each of several goals as `G [goal=true]`";
                return Err(field.error(
                    "this is a second `goal`, which would replace the first",
                    fix,
                ));
            }
            draft.goals = vec![field];
        } else if !is_seed || draft.ids.contains(name) {
            set_start(draft, field)?;
        }
    }
    Ok(())
}

fn set_start(draft: &mut Draft, name: Field) -> Result<(), ReadError> {
    if draft
        .start
        .as_ref()
        .is_some_and(|other| other.text() != name.text())
    {
        return Err(name.error("this is a second start", "keep one"));
    }
    draft.start = Some(name);
    Ok(())
}

struct NodeReader<'a> {
    file: &'a Document,
    estimate: Option<&'a str>,
    numbers: NumberReader<'a>,
}

impl NodeReader<'_> {
    fn add(
        &mut self,
        node: Node,
        attributes: Attributes,
        draft: &mut Draft,
    ) -> Result<(), ReadError> {
        let file = self.file;
        let get = |slot| attributes.get(slot, file.text());
        for (slot, is_goal) in [(START, false), (GOAL, true)] {
            let Some(value) = get(slot) else { continue };
            let name = file.field(value.span.clone()).decoded_as(draft.id(node));
            match value.attribute.shown().to_lowercase().as_str() {
                "true" | "yes" | "1" if is_goal => draft.goals.push(name),
                "true" | "yes" | "1" => set_start(draft, name)?,
                "false" | "no" | "0" => {}
                _ => {
                    return Err(file.error(
                        value.span,
                        "this is neither true nor false",
                        "write `true`",
                    ));
                }
            }
        }
        let label = get(LABEL).filter(|label| {
            !label
                .attribute
                .value
                .text
                .replace(r"\\", "")
                .contains(r"\N")
        });
        let is_in_label = self
            .estimate
            .is_some_and(|key| key.eq_ignore_ascii_case("label"));
        let shown = label.as_ref().map(|own| own.attribute.shown());
        let labelled = shown.as_deref().and_then(name_and_h);
        let data = &mut draft.nodes[node as usize];
        data.label = match labelled {
            Some((name, _)) => Some(name),
            None => shown.as_deref().filter(|_| !is_in_label),
        }
        .filter(|name| !name.is_empty())
        .map(Into::into);
        data.has_double_ring = marks::has_double_ring(attributes, file.text());
        data.position = get(POSITION)
            .map(|value| position(file, &value))
            .transpose()?;
        let in_label = labelled.map(|(_, h)| h.to_owned()).zip(label);
        let written = get(NUMBER).map(|value| (value.attribute.shown(), value));
        let written = match in_label {
            Some(own) if is_in_label || self.estimate.is_none() && written.is_none() => Some(own),
            _ => written,
        };
        match written {
            Some((text, _)) if number::is_infinite(&text) => {
                data.h = Some(f64::INFINITY);
            }
            // A label may be only a name.
            Some((text, _)) if is_in_label && number::spans(&text).next().is_none() => {}
            Some((text, value)) => {
                data.h = Some(
                    self.numbers
                        .read(&text, &value.attribute.key.text, value.span)?,
                );
            }
            None if self.estimate.is_some() || draft.unread_estimate.is_some() => {}
            None => {
                let doubtful =
                    get(LABEL).filter(|label| has_number_beside_name(label, draft.id(node)));
                let doubtful = get(UNREAD).or(doubtful);
                draft.unread_estimate = doubtful.map(|value| value.ambiguity(file, "--estimate"));
            }
        }
        Ok(())
    }
}

/// The two parts of a label such as `A h=3`, `A (h: 3)` or `h(A) = 3`.
fn name_and_h(label: &str) -> Option<(&str, &str)> {
    const SEPARATORS: [char; 6] = [' ', ',', ';', '|', '(', '['];
    let (before, h) = label.rsplit_once(['=', ':'])?;
    let (before, h) = (before.trim_end(), h.trim().trim_end_matches([')', ']']));
    let function = before
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('));
    let name = function.map_or(before, |own| own.0).strip_suffix('h')?;
    let is_apart =
        (name.is_empty() || name.ends_with(SEPARATORS)) && !name.contains(['=', '+', '/']);
    let is_number = number::plain(h).is_some() || number::is_infinite(h);
    (is_apart && is_number).then(|| (name.trim_end_matches(SEPARATORS), h))
}

/// Whether a label is like `A (3)`, `est=3` or, on the node A, `A 3`; and not like `Room 3`.
fn has_number_beside_name(label: &Value, id: &str) -> bool {
    let text = label
        .attribute
        .value
        .text
        .replace(r"\n", "\n")
        .replace("<br", "\n<");
    let is_set_apart = |span: std::ops::Range<usize>| {
        let before = text[..span.start].trim_end_matches(' ');
        before == id || before.ends_with(['=', '(', '[', ':', '|', '/', ',', '>', '\n'])
    };
    number::spans(&text).any(is_set_apart)
}

fn position(file: &Document, value: &Value) -> Result<[f64; 2], ReadError> {
    // Networkx writes a tuple or an array, and Graphviz may pin a node with `!`.
    let words = value
        .attribute
        .value
        .text
        .split([',', ' ', '(', ')', '[', ']', '!']);
    let mut words = words.filter(|word| !word.is_empty());
    let mut number = || words.next()?.parse().ok().filter(|x: &f64| x.abs() < 1e15);
    let wrong = || {
        file.error(
            value.span.clone(),
            "this is no position",
            "write `pos=\"3,4\"`",
        )
    };
    let (x, y) = number().zip(number()).ok_or_else(wrong)?;
    Ok([x, -y])
}
