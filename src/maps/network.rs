//! A graph of named nodes, in petgraph.

use itertools::Itertools;
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::Node;
use super::draft::Names;
use crate::search::space::Cost;
use crate::text::field::Field;
use crate::text::names::nearest;
use crate::text::{ReadError, quoted};

#[derive(Clone, Debug, Default)]
pub struct NodeData {
    pub label: Option<Box<str>>,
    pub h: Option<f64>,
    pub has_double_ring: bool,
    /// With y downwards.
    pub position: Option<[f64; 2]>,
}

#[derive(Debug)]
pub struct Network {
    pub ids: Names,
    /// Each arc has its cost, and an index into `move_names`.
    pub graph: DiGraph<NodeData, (Cost, u32)>,
    pub move_names: Names,
    /// Each node's `h` in fixed point, or 0.
    pub estimates: Vec<Cost>,
    pub unread_estimate: Option<ReadError>,
    pub unit: Cost,
    pub has_unit_costs: bool,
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
        if let Some(index) = self
            .ids
            .get_index_of(field.untrimmed())
            .or(self.ids.get_index_of(name))
        {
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
        let fix = match nearest(name, labels.chain(self.ids.iter().map(|id| &**id)), 3) {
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
            let &(cost, name) = arc.weight();
            let name = Some(&*self.move_names[name as usize]).filter(|name| !name.is_empty());
            (name, other.index() as Node, cost)
        })
    }
}
