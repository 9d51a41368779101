//! The attributes that matter to a search. Each is kept as its place in the file, which is small.

use std::ops::Range;

use super::grammar::{Attribute, Quoting, dot};
use crate::maps::number;
use crate::text::field::Document;
use crate::text::{ReadError, quoted};

/// An attribute's role. Nodes and edges use the same slots for different things.
#[derive(Clone, Copy)]
pub struct Slot(usize);

/// An edge's cost, or a node's `h`.
pub const NUMBER: Slot = Slot(0);
pub const LABEL: Slot = Slot(1);
/// A numeric attribute that neither Graphviz nor we read.
pub const UNREAD: Slot = Slot(2);
pub const WEIGHT: Slot = Slot(3);
pub const DIRECTION: Slot = Slot(4);
pub const STYLE: Slot = Slot(5);
pub const POSITION: Slot = Slot(3);
pub const START: Slot = Slot(4);
pub const GOAL: Slot = Slot(5);
pub const SHAPE: Slot = Slot(6);
pub const NODE_STYLE: Slot = Slot(7);
pub const PERIPHERIES: Slot = Slot(8);

/// Graphviz's attributes of nodes and edges, without those that hold a label or a length. See
/// <https://graphviz.org/doc/info/attrs.html>. Graphviz ignores those of graphs and clusters there.
const DRAWING: &str = "area arrowhead arrowsize arrowtail bgcolor class color colorscheme comment \
    constraint decorate dir distortion edgehref edgetarget edgeurl fillcolor fixedsize fontcolor \
    fontname fontsize gradientangle group head_lp headclip headhref headport headtarget headurl \
    height href id image imagepos imagescale key labelangle labeldistance labelfloat labelfontcolor \
    labelfontname labelfontsize labelhref labeljust labelloc labeltarget labelurl layer lhead lp ltail \
    margin minlen nodesep nojustify ordering orientation pencolor penwidth peripheries pin pos radius \
    ranksep rects regular root samehead sametail samplepoints shape shapefile showboxes sides skew \
    sortv style tail_lp tailclip tailhref tailport tailtarget tailurl target url vertices width xlp z";

/// For each slot, where its attribute begins in the file, or 0.
#[derive(Clone, Copy, Default)]
pub struct Attributes([u32; 9]);

impl Attributes {
    pub fn set(&mut self, later: Self) {
        for (own, later) in self.0.iter_mut().zip(later.0) {
            if later != 0 {
                *own = later;
            }
        }
    }

    /// Whether the slot was given a value, even an empty one.
    pub fn has(self, Slot(slot): Slot) -> bool {
        self.0[slot] != 0
    }

    /// Graphviz writes an empty value where there is none.
    pub fn get(self, Slot(slot): Slot, text: &str) -> Option<Value<'_>> {
        let start = Some(self.0[slot] as usize).filter(|&start| start != 0)?;
        let attribute = dot::attribute(&text[start..]).expect("it was read before");
        let span = start..start + attribute.value.span.end;
        (!attribute.value.text.is_empty()).then_some(Value { attribute, span })
    }
}

pub struct Value<'a> {
    pub attribute: Attribute<'a>,
    pub span: Range<usize>,
}

impl Value<'_> {
    /// The error for a number that might be meant for this option.
    pub fn ambiguity(self, file: &Document, option: &'static str) -> ReadError {
        let written = quoted(&file.text()[self.span.clone()]);
        let cause = format!("{written} may hold the {}", option.trim_start_matches('-'));
        file.error(
            self.span,
            cause,
            number::choice(option, &self.attribute.key.text),
        )
    }
}

impl Attribute<'_> {
    pub fn is(&self, key: &str) -> bool {
        self.key.text.eq_ignore_ascii_case(key)
    }

    /// The value as Graphviz shows it, on one line.
    pub fn shown(&self) -> String {
        let mut text = &*self.value.text;
        // Petgraph prints a string with its quotes.
        if let Some(inner) = text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
        {
            text = inner;
        }
        let mut plain = String::new();
        if self.value.quoting == Quoting::Html {
            let outside_tags = text
                .split('<')
                .map(|piece| piece.rsplit('>').next().unwrap_or(piece));
            let words: Vec<_> = outside_tags.flat_map(str::split_whitespace).collect();
            plain = words.join(" ");
        } else {
            let mut letters = text.chars();
            while let Some(letter) = letters.next() {
                match (letter, (letter == '\\').then(|| letters.next()).flatten()) {
                    ('\n', _) | (_, Some('n' | 'l' | 'r')) => plain.push(' '),
                    (_, None | Some('\\')) => plain.push(letter),
                    (_, Some(other)) => plain.extend(['\\', other]),
                }
            }
        }
        html_escape::decode_html_entities(plain.trim()).into()
    }
}

/// The names of the attributes that hold costs and estimates.
#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub cost: &'a str,
    pub estimate: &'a str,
}

impl Keys<'_> {
    pub fn of_edge(self, all: &[Attribute]) -> Attributes {
        let named = [
            (self.cost, NUMBER),
            ("label", LABEL),
            ("weight", WEIGHT),
            ("dir", DIRECTION),
            ("style", STYLE),
        ];
        sorted(all, &named)
    }

    pub fn of_node(self, all: &[Attribute]) -> Attributes {
        let named = [
            (self.estimate, NUMBER),
            ("label", LABEL),
            ("pos", POSITION),
            ("start", START),
            ("goal", GOAL),
            ("shape", SHAPE),
            ("peripheries", PERIPHERIES),
            ("style", NODE_STYLE),
        ];
        sorted(all, &named)
    }
}

fn sorted(all: &[Attribute], named: &[(&str, Slot)]) -> Attributes {
    let mut slots = Attributes::default();
    for attribute in all {
        let (place, mut is_read) = (attribute.key.span.start as u32, false);
        for (_, Slot(slot)) in named.iter().filter(|(key, _)| attribute.is(key)) {
            (slots.0[*slot], is_read) = (place, true);
        }
        if !is_read
            && number::spans(&attribute.value.text).next().is_some()
            && !DRAWING.split(' ').any(|key| attribute.is(key))
        {
            slots.0[UNREAD.0] = place;
        }
    }
    slots
}
