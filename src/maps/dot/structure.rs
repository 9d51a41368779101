//! The nodes and edges that DOT's statements make, each with the attributes that reach it.

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::attributes::{Attributes, Keys};
use super::grammar::{Attribute, Group, Header, Id, Statement};
use super::unquoted::BareNames;
use crate::maps::Node;
use crate::maps::draft::Draft;

/// `{a b} -> {c d}` is four edges, so a small file could have very many.
pub const MAX_EDGES: usize = 4_000_000;

/// The graph or a subgraph. One with a name may be opened again.
#[derive(Default)]
struct Scope {
    /// What its own `node [...]` and `edge [...]` have set.
    node: Attributes,
    edge: Attributes,
    members: BTreeSet<Node>,
}

pub struct RawEdge {
    pub ends: [Node; 2],
    pub attributes: Attributes,
    /// Where its statement names a node, for messages.
    pub place: u32,
}

pub struct Structure<'a> {
    keys: Keys<'a>,
    pub draft: Draft,
    pub nodes: Vec<Attributes>,
    pub edges: Vec<RawEdge>,
    /// The graph's `start` and `goal` attributes.
    pub ends: Vec<Attribute<'a>>,
    pub bare_names: BareNames<'a>,
    /// Past [`MAX_EDGES`] they are only counted.
    pub edges_written: usize,
    scopes: Vec<Scope>,
    /// The subgraphs that are open, outermost first. The graph itself is scope 0.
    open: Vec<usize>,
    named_scopes: FxHashMap<(usize, String), usize>,
    /// Edges that a later statement may name again: by their ends if the graph is strict, and else
    /// by their ends and the number of their `key`.
    named_edges: FxHashMap<([Node; 2], u32), u32>,
    place: u32,
}

enum Members {
    Listed(SmallVec<[Node; 1]>),
    Scope(usize),
}

impl<'a> Structure<'a> {
    pub fn new(text: &'a str, keys: Keys<'a>) -> Self {
        Self {
            keys,
            draft: Draft::default(),
            nodes: Vec::new(),
            edges: Vec::new(),
            ends: Vec::new(),
            bare_names: BareNames::new(text),
            edges_written: 0,
            scopes: vec![Scope::default()],
            open: Vec::new(),
            named_scopes: FxHashMap::default(),
            named_edges: FxHashMap::default(),
            place: 0,
        }
    }

    pub fn add(&mut self, header: &Header, statement: Statement<'a>) {
        let scope = self.scope();
        match statement {
            Statement::Graph(all) => {
                let is_end = |own: &Attribute| own.is("start") || own.is("goal");
                self.ends.extend(all.into_iter().filter(is_end));
            }
            Statement::NodeDefaults(all) => self.scopes[scope].node.set(self.keys.of_node(&all)),
            Statement::EdgeDefaults(all) => self.scopes[scope].edge.set(self.keys.of_edge(&all)),
            Statement::Chain(groups, all) => self.add_chain(header, groups, &all),
        }
    }

    fn add_chain(&mut self, header: &Header, groups: Vec<Group<'a>>, all: &[Attribute]) {
        let is_edge = groups.len() > 1;
        let members = |group| match group {
            Group::Nodes(ids) => {
                Members::Listed(ids.iter().map(|id| self.node(id, is_edge)).collect())
            }
            Group::Subgraph(name, statements) => {
                Members::Scope(self.subgraph(header, name, statements))
            }
        };
        let groups = groups.into_iter().map(members).collect_vec();
        if let [Members::Listed(nodes)] = &groups[..] {
            for &node in nodes {
                self.nodes[node as usize].set(self.keys.of_node(all));
            }
        }
        let key = all.iter().rfind(|own| own.key.text == "key");
        let key = match key {
            _ if header.is_strict => Some(0),
            key => key.map(|key| self.draft.move_name(&key.value.text)),
        };
        let (own, inherited) = (self.keys.of_edge(all), self.inherited(|scope| scope.edge));
        for (tails, heads) in groups.iter().tuple_windows() {
            let count = self.count(tails).saturating_mul(self.count(heads));
            self.edges_written = self.edges_written.saturating_add(count);
            if count == 0 || self.edges_written > MAX_EDGES {
                continue;
            }
            for (tail, head) in iproduct!(self.listed(tails), self.listed(heads)) {
                let edge = self.edge(header, [tail, head], key, inherited);
                self.edges[edge].attributes.set(own);
            }
        }
    }

    /// The index of an edge, which is new unless its `key` is known.
    fn edge(
        &mut self,
        header: &Header,
        ends: [Node; 2],
        key: Option<u32>,
        attributes: Attributes,
    ) -> usize {
        let new = self.edges.len() as u32;
        let named = if header.is_directed || ends[0] < ends[1] {
            ends
        } else {
            [ends[1], ends[0]]
        };
        let index = key.map_or(new, |key| {
            *self.named_edges.entry((named, key)).or_insert(new)
        });
        if index == new {
            let place = self.place;
            self.edges.push(RawEdge {
                ends,
                attributes,
                place,
            });
        }
        index as usize
    }

    fn node(&mut self, id: &Id, is_in_edge: bool) -> Node {
        let node = self.draft.node(&id.text);
        if node as usize == self.nodes.len() {
            self.nodes.push(self.inherited(|scope| scope.node));
        }
        for &scope in &self.open {
            self.scopes[scope].members.insert(node);
        }
        self.bare_names.see(id, node, is_in_edge);
        self.place = id.span.start as u32;
        node
    }

    fn subgraph(
        &mut self,
        header: &Header,
        name: Option<Id>,
        statements: Vec<Statement<'a>>,
    ) -> usize {
        let (parent, new) = (self.scope(), self.scopes.len());
        let named = |name: Id| {
            *self
                .named_scopes
                .entry((parent, name.text.into()))
                .or_insert(new)
        };
        let scope = name.map_or(new, named);
        self.scopes.resize_with(new.max(scope + 1), Scope::default);
        self.open.push(scope);
        for statement in statements {
            self.add(header, statement);
        }
        self.open.pop();
        scope
    }

    fn scope(&self) -> usize {
        self.open.last().copied().unwrap_or(0)
    }

    /// The default attributes in force. Inner scopes override outer ones.
    fn inherited(&self, defaults: fn(&Scope) -> Attributes) -> Attributes {
        let mut all = defaults(&self.scopes[0]);
        for &scope in &self.open {
            all.set(defaults(&self.scopes[scope]));
        }
        all
    }

    fn count(&self, members: &Members) -> usize {
        match members {
            Members::Listed(nodes) => nodes.len(),
            Members::Scope(scope) => self.scopes[*scope].members.len(),
        }
    }

    fn listed(&self, members: &Members) -> SmallVec<[Node; 1]> {
        match members {
            Members::Listed(nodes) => nodes.clone(),
            Members::Scope(scope) => self.scopes[*scope].members.iter().copied().collect(),
        }
    }
}

impl RawEdge {
    pub fn span(&self) -> Range<usize> {
        self.place as usize..self.place as usize + 1
    }
}
