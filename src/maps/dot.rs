//! Graphviz's DOT language, parsed by graphviz-rust.

use graphviz_rust::dot_structures::{Attribute, EdgeTy, Graph, GraphAttributes, Id, Stmt, Vertex};
use indexmap::IndexMap;
use itertools::{Itertools, iproduct};

use super::network::{COST_FIX, Draft, Edge, NodeData, cost};
use super::{Node, plain_dot};
use crate::display::quoted;
use crate::format::ReadError;
use crate::format::field::Document;
use crate::format::names::nearest;

/// `{a b} -> {c d}` is four edges, so a small file could have very many.
const MAX_EDGES: usize = 4_000_000;

/// What `node [...]` and `edge [...]` have set so far.
#[derive(Clone, Default)]
struct Defaults<'a> {
    node: NodeData,
    edge: EdgeData<'a>,
}

/// An edge's `cost`, `weight` and `label`, and any other attribute that may be meant as its cost.
type EdgeData<'a> = [Option<&'a Id>; 4];

struct DotReader<'a> {
    file: &'a Document,
    draft: Draft,
    is_strict: bool,
    /// By their ends and a number, which in a strict graph is 0, so that repeats merge.
    edges: IndexMap<([Node; 2], usize), EdgeData<'a>>,
}

pub fn read(file: &Document) -> Result<Draft, ReadError> {
    if file.text().trim().is_empty() {
        let fix = "write a graph such as `graph { a -- b }`";
        return Err(file.refusal("the file is empty", fix));
    }
    let graph =
        graphviz_rust::parse(&plain_dot::rewrite(file)?).map_err(|why| mistake(file, &why))?;
    let (Graph::Graph { strict, stmts, .. } | Graph::DiGraph { strict, stmts, .. }) = &graph;
    let mut reader = DotReader {
        file,
        draft: Draft::default(),
        is_strict: *strict,
        edges: IndexMap::new(),
    };
    reader.draft.is_directed = matches!(graph, Graph::DiGraph { .. });
    reader.statements(stmts, Defaults::default())?;
    let mut draft = reader.draft;
    let mut unread_cost = None;
    for ((ends, _), data) in reader.edges {
        let [own, weight, label, other] =
            data.map(|id| id.map(text).filter(|text| !text.is_empty()));
        let is_number = |label: &String| {
            label.contains(|c: char| c.is_ascii_digit()) && label.parse::<f64>().is_ok()
        };
        let written = own.or(weight).or(label.clone().filter(is_number));
        let mut unread = label.iter().chain(&other);
        if written.is_none() && unread.any(|own| own.starts_with(|c: char| c.is_ascii_digit())) {
            unread_cost.get_or_insert(ends);
        }
        let cost = written.map_or(Ok(1.0), |written| cost(&written));
        let refuse = |cause| file.refusal(format!("on {}, {cause}", edge(&draft, ends)), COST_FIX);
        let cost = cost.map_err(refuse)?;
        let name = label.filter(|label| !is_number(label)).map(Box::from);
        draft.edges.push(Edge { ends, cost, name });
    }
    if let Some(ends) = unread_cost {
        let edge = edge(&draft, ends);
        let note = format!("{edge} costs 1; for another cost, write one such as `cost=2.5`");
        draft.notes.push(note);
    }
    Ok(draft)
}

/// An edge as a message names it.
fn edge(draft: &Draft, ends: [Node; 2]) -> String {
    let [from, to] = ends.map(|node| quoted(draft.id(node)));
    format!("the edge from {from} to {to}")
}

/// The parser's message begins with ` --> line:column`.
fn mistake(file: &Document, message: &str) -> ReadError {
    let words = message.split(|c: char| !c.is_ascii_digit());
    let number = words.flat_map(str::parse::<usize>).next().unwrap_or(1);
    let line = file.text().lines().nth(number.saturating_sub(1));
    let end = file.text().len();
    let span = line.map_or(end..end, |line| file.span_of(line.trim()));
    let fix = "close every quote and bracket, and quote names with spaces: \
               `graph { a -- \"b c\" [cost=2] }`";
    file.error(span, "this is not DOT as far as it can be read", fix)
}

/// An id as Graphviz shows it, on one line.
fn text(id: &Id) -> String {
    let (Id::Html(text) | Id::Escaped(text) | Id::Plain(text) | Id::Anonymous(text)) = id;
    let inner = text
        .strip_prefix('"')
        .and_then(|text| text.strip_suffix('"'));
    let (mut letters, mut plain) = (inner.unwrap_or(text).chars(), String::new());
    while let Some(letter) = letters.next() {
        match (letter == '\\').then(|| letters.next()).flatten() {
            None => plain.push(letter),
            Some('\n') => {}
            Some('n' | 'l' | 'r') => plain.push(' '),
            Some(escaped @ ('"' | '\\')) => plain.push(escaped),
            Some(other) => plain.extend(['\\', other]),
        }
    }
    let plain = html_escape::decode_html_entities(&plain);
    plain.split_whitespace().join(" ")
}

impl<'a> DotReader<'a> {
    /// Takes the statements of a graph or a subgraph, and returns the nodes that they name.
    fn statements(
        &mut self,
        all: &'a [Stmt],
        mut defaults: Defaults<'a>,
    ) -> Result<Vec<Node>, ReadError> {
        let mut named = Vec::new();
        for statement in all {
            match statement {
                Stmt::Attribute(one) => self.graph_attributes(std::slice::from_ref(one)),
                Stmt::GAttribute(GraphAttributes::Graph(all)) => self.graph_attributes(all),
                Stmt::GAttribute(GraphAttributes::Node(all)) => {
                    node_attributes(&mut defaults.node, all)
                        .map_err(|cause| self.refuse("node", &cause))?;
                }
                Stmt::GAttribute(GraphAttributes::Edge(all)) => {
                    self.edge_attributes(&mut defaults.edge, all);
                }
                Stmt::Subgraph(inner) => {
                    named.extend(self.statements(&inner.stmts, defaults.clone())?);
                }
                Stmt::Node(node) => {
                    let id = text(&node.id.0);
                    let index = self.draft.node(&id, &defaults.node);
                    let set =
                        node_attributes(&mut self.draft.nodes[index as usize], &node.attributes);
                    set.map_err(|cause| self.refuse(&id, &cause))?;
                    named.push(index);
                }
                Stmt::Edge(edge) => {
                    let vertices = match &edge.ty {
                        EdgeTy::Pair(from, to) => vec![from, to],
                        EdgeTy::Chain(all) => all.iter().collect(),
                    };
                    let groups: Vec<_> = vertices
                        .into_iter()
                        .map(|vertex| self.vertex(vertex, &defaults))
                        .try_collect()?;
                    self.add_edges(&groups, &edge.attributes, defaults.edge)?;
                    named.extend(groups.concat());
                }
            }
        }
        Ok(named)
    }

    fn vertex(
        &mut self,
        vertex: &'a Vertex,
        defaults: &Defaults<'a>,
    ) -> Result<Vec<Node>, ReadError> {
        let nodes = match vertex {
            Vertex::N(node) => return Ok(vec![self.draft.node(&text(&node.0), &defaults.node)]),
            Vertex::S(inner) => self.statements(&inner.stmts, defaults.clone())?,
        };
        Ok(nodes.into_iter().unique().collect())
    }

    fn add_edges(
        &mut self,
        groups: &[Vec<Node>],
        attributes: &'a [Attribute],
        default: EdgeData<'a>,
    ) -> Result<(), ReadError> {
        let links = groups.iter().tuple_windows();
        for (&from, &to) in links.flat_map(|(from, to)| iproduct!(from, to)) {
            if self.edges.len() == MAX_EDGES {
                let cause = format!("a graph has at most {MAX_EDGES} edges");
                return Err(self.file.refusal(cause, "use fewer"));
            }
            let is_turned = self.is_strict && !self.draft.is_directed && from > to;
            let ends = if is_turned { [to, from] } else { [from, to] };
            let key = (ends, if self.is_strict { 0 } else { self.edges.len() });
            let mut data = self.edges.get(&key).copied().unwrap_or(default);
            self.edge_attributes(&mut data, attributes);
            self.edges.insert(key, data);
        }
        Ok(())
    }

    fn edge_attributes(&mut self, data: &mut EdgeData<'a>, all: &'a [Attribute]) {
        for Attribute(key, value) in all {
            match text(key).as_str() {
                "cost" => data[0] = Some(value),
                "weight" => data[1] = Some(value),
                "label" => data[2] = Some(value),
                "len" | "length" | "distance" | "xlabel" => data[3] = Some(value),
                "dir" if self.draft.notes.is_empty() => {
                    let note = "`dir` only draws arrowheads: the edges of a `digraph` go one way, and those of a `graph` both";
                    self.draft.notes.push(note.into());
                }
                other if nearest(other, ["cost", "weight", "label"], 1).is_some() => {
                    data[3] = Some(value);
                }
                _ => {}
            }
        }
    }

    fn graph_attributes(&mut self, all: &[Attribute]) {
        for Attribute(key, value) in all {
            if let Some(end) = ["start", "goal"].iter().position(|&end| end == text(key)) {
                self.draft.ends[end] = Some(text(value));
            }
        }
    }

    fn refuse(&self, id: &str, cause: &str) -> ReadError {
        let fix = "write `h=2.5`, which is 0 or more, and `pos=\"3,4\"`";
        self.file
            .refusal(format!("at {}, {cause}", quoted(id)), fix)
    }
}

fn node_attributes(data: &mut NodeData, all: &[Attribute]) -> Result<(), String> {
    for Attribute(key, value) in all {
        let (key, value) = (text(key), text(value));
        let wrong = || format!("`{key}` cannot be {}", quoted(&value));
        match key.as_str() {
            // `\N` stands for the node's id.
            "label" => data.label = (!value.is_empty() && !value.contains("\\N")).then_some(value),
            // Graphviz writes an empty value where a node has none.
            "h" | "pos" if value.is_empty() => {}
            "h" => data.h = Some(value.parse().ok().filter(|&h| h >= 0.0).ok_or_else(wrong)?),
            "pos" => {
                // Networkx writes a tuple or an array, and Graphviz may pin a node with `!`.
                let words = value.split([',', ' ', '(', ')', '[', ']', '!']);
                let mut words = words.filter(|word| !word.is_empty());
                let mut number = || words.next()?.parse().ok().filter(|x: &f64| x.abs() < 1e15);
                let (x, y) = number().zip(number()).ok_or_else(wrong)?;
                data.position = Some([x, -y]);
            }
            _ => {}
        }
    }
    Ok(())
}
