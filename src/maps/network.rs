//! A graph of named nodes. A file's reader fills in a [`Draft`], which is then frozen in petgraph.

use indexmap::IndexSet;
use itertools::Itertools;
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::{Map, MapSettings, Node, Terrain};
use crate::display::quoted;
use crate::format::ReadError;
use crate::format::field::{Document, Field};
use crate::format::names::nearest;
use crate::space::Cost;

/// The finest unit of cost, which a file gets unless its costs would then overflow.
pub const FINEST_UNIT: u32 = 100_000_000;
const MAX_COST: f64 = 1e9;

#[derive(Default)]
pub struct Draft {
    ids: IndexSet<String>,
    pub nodes: Vec<NodeData>,
    pub edges: Vec<Edge>,
    pub is_directed: bool,
    /// The start and the goal, if the file names them.
    pub ends: [Option<String>; 2],
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct NodeData {
    pub label: Option<String>,
    pub h: Option<f64>,
    /// With y downwards.
    pub position: Option<[f64; 2]>,
}

pub struct Edge {
    pub ends: [Node; 2],
    pub cost: f64,
    pub name: Option<Box<str>>,
}

#[derive(Debug)]
pub struct Network {
    ids: IndexSet<String>,
    /// Each arc has its cost, and the index of its edge's name.
    graph: DiGraph<NodeData, (Cost, u32)>,
    names: Vec<Option<Box<str>>>,
    pub unit: u32,
    pub has_unit_costs: bool,
}

/// The cost that this text gives, or else why it is none.
pub fn cost(text: &str) -> Result<f64, String> {
    match text.trim().parse::<f64>() {
        Ok(cost) if cost > 0.0 && cost <= MAX_COST => Ok(cost),
        Ok(cost) if cost <= 0.0 => Err(format!("the cost {} is not positive", quoted(text))),
        Ok(cost) if cost > MAX_COST => Err(format!("the cost {} is over {MAX_COST}", quoted(text))),
        _ => Err(format!("the cost {} is not a number", quoted(text))),
    }
}

pub const COST_FIX: &str =
    "give a number above 0, such as 2.5; search cannot rank free or negative moves";

impl Draft {
    /// The node with this id, which is added as `default` if it is new.
    pub fn node(&mut self, id: &str, default: &NodeData) -> Node {
        let index = self.ids.get_index_of(id).unwrap_or_else(|| {
            self.nodes.push(default.clone());
            self.ids.insert_full(id.into()).0
        });
        index as Node
    }

    pub fn id(&self, node: Node) -> &str {
        &self.ids[node as usize]
    }

    /// A name that is typed in two ways is two nodes, which changes the answer without a sign.
    fn likely_slip(&self) -> Option<String> {
        let mut first_spellings = FxHashMap::default();
        self.ids.iter().find_map(|id| {
            let other = first_spellings.insert(id.trim_end_matches('.').to_lowercase(), id)?;
            let (other, id) = (quoted(other), quoted(id));
            Some(format!("{other} and {id} are two nodes"))
        })
    }

    pub fn into_map(mut self, file: &Document, settings: &MapSettings) -> Result<Map, ReadError> {
        self.notes.extend(self.likely_slip());
        let costs = || self.edges.iter().map(|edge| edge.cost);
        let (least, most) = costs().minmax().into_option().unwrap_or((1.0, 1.0));
        let mut units = std::iter::successors(Some(FINEST_UNIT), |unit| Some(unit / 10));
        let fits = |&unit: &u32| most * f64::from(unit) <= f64::from(Cost::MAX);
        let unit = units.find(fits).unwrap_or(1);
        let (parts, decimals) = (|cost: f64| cost * f64::from(unit), unit.ilog10());
        if self.nodes.is_empty() {
            return Err(file.refusal("the graph has no nodes", "add some edges"));
        } else if parts(least) < 0.5 {
            let cause = format!("beside a cost of {most}, one of {least} is too small to count");
            return Err(file.refusal(cause, "keep all costs within nine digits of each other"));
        } else if costs().any(|cost| (parts(cost) - parts(cost).round()).abs() > 1e-5) {
            self.notes
                .push(format!("the costs were rounded to {decimals} decimals"));
        }
        let has_unit_costs = costs().all(|cost| parts(cost).round() as u32 == unit);
        let mut graph = DiGraph::new();
        for node in self.nodes {
            graph.add_node(node);
        }
        // Petgraph lists a node's newest arc first, and ties should go by the order of the file.
        for (index, Edge { ends, cost, .. }) in self.edges.iter().enumerate().rev() {
            let [from, to] = ends.map(NodeIndex::from);
            let arc = (parts(*cost).round() as Cost, index as u32);
            graph.add_edge(from, to, arc);
            if !self.is_directed && from != to {
                graph.add_edge(to, from, arc);
            }
        }
        let names = self.edges.into_iter().map(|edge| edge.name).collect();
        let network = Network {
            ids: self.ids,
            graph,
            names,
            unit,
            has_unit_costs,
        };
        let end = |what: &str, name: Option<String>, is_replaced: bool| match name {
            Some(name) if !is_replaced => network.find(&Field::option(what, &name)).map(Some),
            _ => Ok(None),
        };
        let [start, goal] = self.ends;
        Ok(Map {
            start: end("the graph's start", start, settings.from.is_some())?,
            goals: Vec::from_iter(end("the graph's goal", goal, !settings.to.is_empty())?),
            terrain: Terrain::Network(network),
            notes: self.notes,
        })
    }
}

impl Network {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn data(&self, node: Node) -> &NodeData {
        &self.graph[NodeIndex::from(node)]
    }

    /// Whether some node has an `h`.
    pub fn has_estimates(&self) -> bool {
        self.graph.node_weights().any(|node| node.h.is_some())
    }

    pub fn name(&self, node: Node) -> &str {
        self.data(node)
            .label
            .as_ref()
            .unwrap_or(&self.ids[node as usize])
    }

    /// The node with this id, or else the only one with this label.
    pub fn find(&self, field: &Field) -> Result<Node, ReadError> {
        let name = field.text();
        if let Some(index) = self.ids.get_index_of(name) {
            return Ok(index as Node);
        }
        let labels = (0..self.len() as Node).map(|node| self.name(node));
        let refuse = |cause, fix| Err(field.error(format!("{cause} {}", quoted(name)), fix));
        match labels.clone().positions(|own| own == name).collect_vec()[..] {
            [] => {}
            [only] => return Ok(only as Node),
            [first, ..] => {
                let fix = format!("give an id, such as {}", quoted(&self.ids[first]));
                return refuse("several nodes have the label", fix);
            }
        }
        let first = labels.clone().take(5).map(quoted).join(", ");
        let fix = match nearest(name, labels.chain(self.ids.iter().map(String::as_str)), 3) {
            Some(near) => format!("did you mean {}?", quoted(near)),
            None => format!("the nodes begin with {first}"),
        };
        refuse("there is no node", fix)
    }

    /// The arcs out of a node or into it, each with its name, its other end and its cost.
    pub fn arcs(
        &self,
        node: Node,
        way: Direction,
    ) -> impl Iterator<Item = (Option<&str>, Node, Cost)> {
        self.graph.edges_directed(node.into(), way).map(move |arc| {
            let other = [arc.target(), arc.source()][way.index()];
            let &(cost, edge) = arc.weight();
            let name = self.names[edge as usize].as_deref();
            (name, other.index() as Node, cost)
        })
    }
}
