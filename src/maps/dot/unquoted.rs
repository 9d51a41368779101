//! Names with a space and no quotes. DOT reads `a -- Long Bridge` as an edge to `Long`, and a node
//! `Bridge`. But `a -> b b -> c` and `{a b}` are meant as they are read.

use std::ops::Range;

use super::grammar::{Id, Quoting};
use crate::maps::Node;
use crate::maps::draft::Draft;

#[derive(Clone)]
struct Mention {
    node: Node,
    is_in_edge: bool,
    span: Range<u32>,
}

/// Finds the bare names that have only spaces between them.
pub struct BareNames<'a> {
    text: &'a str,
    /// The last bare name, and whether it is in one of the `pairs`.
    last: Option<(Mention, bool)>,
    pairs: Vec<[Mention; 2]>,
    /// For each node, how often it is named outside such a pair.
    mentions_alone: Vec<u32>,
}

impl<'a> BareNames<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            last: None,
            pairs: Vec::new(),
            mentions_alone: Vec::new(),
        }
    }

    /// Takes each name of a node, in the order of the text.
    pub fn see(&mut self, id: &Id, node: Node, is_in_edge: bool) {
        let span = id.span.start as u32..id.span.end as u32;
        let own = Mention {
            node,
            is_in_edge,
            span,
        };
        let known = self.mentions_alone.len();
        self.mentions_alone.resize(known.max(node as usize + 1), 0);
        let is_bare = id.quoting == Quoting::Bare;
        let before = self.last.take().filter(|(last, _)| {
            let mut gap = self.text[last.span.end as usize..id.span.start].bytes();
            is_bare && gap.all(|byte| byte == b' ')
        });
        if let Some((last, was_paired)) = &before {
            self.mentions_alone[last.node as usize] -= u32::from(!was_paired);
            self.pairs.push([last.clone(), own.clone()]);
        } else {
            self.mentions_alone[node as usize] += 1;
        }
        self.last = is_bare.then_some((own, before.is_some()));
    }

    /// Where two words are probably one name.
    pub fn split_name(&self, draft: &Draft) -> Option<Range<usize>> {
        let span =
            |[first, second]: &[Mention; 2]| first.span.start as usize..second.span.end as usize;
        let is_word = |own: &Mention| {
            let id = draft.id(own.node);
            id.chars().count() > 1 && id.chars().all(char::is_alphabetic)
        };
        let is_never_alone = |own: &Mention| self.mentions_alone[own.node as usize] == 0;
        let is_one_name = |pair: &&[Mention; 2]| match pair.each_ref().map(|own| own.is_in_edge) {
            _ if draft.ids.contains(&self.text[span(pair)]) => true,
            _ if pair[0].node == pair[1].node => false,
            [false, false] => false,
            [true, true] => pair.iter().any(is_word) && pair.iter().all(is_never_alone),
            _ => pair.iter().any(is_word) && pair.iter().any(is_never_alone),
        };
        self.pairs.iter().find(is_one_name).map(span)
    }
}
