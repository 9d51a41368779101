//! A graph as a file's reader fills it in, and the checks that make it a [`Network`].

use indexmap::IndexSet;
use itertools::Itertools;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::network::{Network, NodeData};
use super::number::Decimal;
use super::{Map, MapSettings, Node, Terrain};
use crate::search::space::Estimate;
use crate::text::field::{Document, Field};
use crate::text::lines::{SAVE_AS_UTF8, is_garbled};
use crate::text::{ReadError, quoted};

/// Every cost keeps at least this many significant digits.
const DIGITS: u32 = 12;
/// Even whole costs get these decimal places, for the sake of weights and distances in the plane.
const USUAL_PLACES: i32 = 8;
const MAX_PLACES: i32 = 18;

pub type Names = IndexSet<Box<str>, FxBuildHasher>;

#[derive(Default)]
pub struct Draft {
    pub ids: Names,
    pub nodes: Vec<NodeData>,
    pub edges: Vec<Edge>,
    move_names: Names,
    /// As named in the file; the nodes may not exist.
    pub start: Option<Field>,
    pub goals: Vec<Field>,
    /// The error for a search that needs `h`, if an unread number may be the estimate.
    pub unread_estimate: Option<ReadError>,
}

pub struct Edge {
    pub ends: [Node; 2],
    pub cost: f64,
    /// From [`Draft::move_name`].
    pub name: u32,
    pub is_two_way: bool,
}

impl Draft {
    /// The node with this id, which is added if it is new.
    pub fn node(&mut self, id: &str) -> Node {
        let index = index_in(&mut self.ids, id);
        self.nodes.resize_with(self.ids.len(), NodeData::default);
        index
    }

    /// The number of a move's name, which may be empty.
    pub fn move_name(&mut self, name: &str) -> u32 {
        index_in(&mut self.move_names, name)
    }

    pub fn id(&self, node: Node) -> &str {
        &self.ids[node as usize]
    }

    pub fn into_map(mut self, file: &Document, settings: &MapSettings) -> Result<Map, ReadError> {
        if self.nodes.is_empty() {
            return Err(file.refusal("the graph has no nodes", "add some edges"));
        }
        if let Some(name) = self.ids.iter().find(|name| is_garbled(name)) {
            return Err(file.refusal(
                format!("the name {} cannot be read", quoted(name)),
                SAVE_AS_UTF8,
            ));
        }
        match self.confusable_names() {
            Some((cause, fix)) if !settings.exact_names => {
                let fix = format!("{fix}, or give --exact-names to take each id as it is");
                return Err(file.refusal(cause, fix));
            }
            _ if self.misleading_label().is_some() => {
                self.nodes.iter_mut().for_each(|node| node.label = None);
            }
            _ => {}
        }
        let places = self.places(file)?;
        let (unit, parts) = (10_u64.pow(places as u32), |cost| {
            Decimal::of(cost).parts(places)
        });
        let arcs = self
            .edges
            .iter()
            .map(|edge| 1 + usize::from(edge.is_two_way))
            .sum();
        let mut graph = DiGraph::with_capacity(self.nodes.len(), arcs);
        let estimate = |h: f64| {
            if h.is_finite() {
                parts(h)
            } else {
                Estimate::INFINITE
            }
        };
        let estimates = self
            .nodes
            .iter()
            .map(|node| node.h.map_or(0, estimate))
            .collect();
        for node in self.nodes {
            graph.add_node(node);
        }
        // Petgraph lists a node's newest arc first, and ties should go by the order of the file.
        for edge in self.edges.into_iter().rev() {
            let ([from, to], arc) = (
                edge.ends.map(NodeIndex::from),
                (parts(edge.cost), edge.name),
            );
            graph.add_edge(from, to, arc);
            if edge.is_two_way && from != to {
                graph.add_edge(to, from, arc);
            }
        }
        let network = Network {
            has_unit_costs: graph.edge_weights().all(|&(cost, _)| cost == unit),
            ids: self.ids,
            graph,
            move_names: self.move_names,
            estimates,
            unread_estimate: self.unread_estimate,
            unit,
        };
        let start = self.start.filter(|_| settings.from.is_none());
        let goals = self.goals.iter().filter(|_| settings.to.is_empty());
        Ok(Map {
            start: start.map(|name| network.find(&name)).transpose()?,
            goals: goals.map(|name| network.find(name)).try_collect()?,
            has_food: false,
            terrain: Terrain::Network(Box::new(network)),
        })
    }

    /// The cause and the fix, if a name could be mistaken for another node's.
    fn confusable_names(&self) -> Option<(String, &'static str)> {
        if let Some((id, label)) = self.misleading_label() {
            let (id, label) = (quoted(id), quoted(label));
            let cause = format!("the node {id} has the label {label}, which is another node's id");
            return Some((cause, "change the labels or the ids"));
        }
        let mut first_spellings = FxHashMap::default();
        self.ids.iter().find_map(|id| {
            let letters = id.trim_end_matches('.').split_whitespace().join("");
            // Chinese and Japanese keyboards also type ASCII's letters at full width.
            let narrow = |c: char| match c {
                '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
                _ => c,
            };
            let letters: String = letters.chars().map(narrow).collect();
            let other = first_spellings.insert(letters.to_lowercase(), id)?;
            let cause = format!(
                "{} and {} may be one node or two",
                quoted(other),
                quoted(id)
            );
            Some((cause, "spell them alike"))
        })
    }

    /// A node's id and its label, if that is the id of another.
    fn misleading_label(&self) -> Option<(&str, &str)> {
        self.ids.iter().zip(&self.nodes).find_map(|(id, node)| {
            let label = node.label.as_ref()?;
            (label != id && self.ids.contains(label)).then_some((&**id, &**label))
        })
    }

    /// The decimal places of the fixed-point costs: as many as were written, fewer if a path's cost
    /// could overflow, but always enough for [`DIGITS`].
    fn places(&self, file: &Document) -> Result<i32, ReadError> {
        let (mut written, mut finest) = (USUAL_PLACES, (0, 0.0));
        let mut dearest_exit = vec![0.0_f64; self.nodes.len()];
        for edge in &self.edges {
            let cost = Decimal::of(edge.cost);
            written = written.max(cost.places(u32::MAX));
            if cost.places(DIGITS) > finest.0 {
                finest = (cost.places(DIGITS), edge.cost);
            }
            for &node in &edge.ends[..=usize::from(edge.is_two_way)] {
                dearest_exit[node as usize] = edge.cost.max(dearest_exit[node as usize]);
            }
        }
        let estimates = self
            .nodes
            .iter()
            .filter_map(|node| node.h)
            .filter(|h| h.is_finite());
        let written = estimates
            .map(|h| Decimal::of(h).places(DIGITS))
            .fold(written, i32::max);
        let fitting = |total: f64| {
            let room = Estimate::INFINITE as f64 / 2.0 / total;
            (room.log10().floor() as i32).min(MAX_PLACES)
        };
        let dearest = dearest_exit.iter().copied().fold(0.0, f64::max);
        if fitting(dearest) < 0 {
            let cause = format!("the cost {dearest:e} is too large to count");
            return Err(file.refusal(cause, "give the costs in a larger unit"));
        }
        if fitting(dearest) < finest.0 {
            let cause = format!(
                "the costs {:?} and {dearest:?} cannot be added exactly",
                finest.1
            );
            let fix = format!(
                "round the costs to {} decimals, or leave out the largest",
                fitting(dearest)
            );
            return Err(file.refusal(cause, fix));
        }
        // If a path's cost still overflows, its search stops at a limit.
        Ok(written
            .min(fitting(dearest_exit.iter().sum()))
            .max(finest.0))
    }
}

fn index_in(names: &mut Names, name: &str) -> u32 {
    let known = names.get_index_of(name);
    known.unwrap_or_else(|| names.insert_full(name.into()).0) as u32
}
