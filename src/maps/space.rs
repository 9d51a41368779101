//! A map as a [`Space`] with a heuristic.

use itertools::Itertools;
use petgraph::Direction::{Incoming, Outgoing};

use super::grid::{DIAGONAL, STRAIGHT};
use super::{Map, Node, Terrain};
use crate::problem::Domain;
use crate::search::space::{Cost, Estimate, Space};
use crate::text::ReadError;

/// Past this many goals, a distance is measured to the rectangle around them all.
const MAX_TARGETS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapHeuristic {
    None,
    /// The file's `h`, and 0 where a node has none.
    Given,
    Manhattan,
    Euclid,
    /// The distance in eight directions.
    Octile,
}

#[derive(Clone, Debug)]
pub struct MapSpace<'a> {
    map: &'a Map,
    heuristic: MapHeuristic,
    /// The corners of the rectangles that distances are measured to.
    targets: Vec<[[f64; 2]; 2]>,
    /// Whether the heuristic is known never to overestimate.
    is_admissible: bool,
}

impl<'a> MapSpace<'a> {
    pub fn new(map: &'a Map, heuristic: MapHeuristic) -> Result<Self, ReadError> {
        use MapHeuristic::{Euclid, Given, Manhattan, Octile};
        let mut space = Self {
            map,
            heuristic,
            targets: Vec::new(),
            is_admissible: true,
        };
        let fix = "add it, or choose another --heuristic";
        let unplaced = || map.nodes().find(|node| space.position(node).is_none());
        space.is_admissible = match (heuristic, &map.terrain) {
            (MapHeuristic::None, _) => return Ok(space),
            (Given, _) if map.usual_heuristic()? != "given" => {
                let fix = format!(
                    "in DOT, write `A [h=3]`; in a table, {}",
                    super::ADD_ESTIMATES
                );
                return Err(ReadError::new("no node has an `h`", fix));
            }
            (Manhattan | Euclid | Octile, Terrain::Network(_)) if let Some(node) = unplaced() => {
                let name = crate::text::quoted(&map.name(node));
                let cause = format!("the node {name} has no `pos` to measure from");
                return Err(ReadError::new(cause, fix));
            }
            (_, Terrain::Network(_)) => false,
            // No move on a grid costs less than its length.
            (_, Terrain::Grid(grid)) => heuristic != Manhattan || !grid.has_diagonals,
        };
        let places = map.goals.iter().filter_map(|goal| space.position(goal));
        let mut targets = places.map(|place| [place; 2]).collect_vec();
        if targets.len() > MAX_TARGETS {
            let corner = |pick: fn(f64, f64) -> f64| {
                let places = targets.iter().map(|&[place, _]| place);
                places.fold(targets[0][0], |a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
            };
            targets = vec![[corner(f64::min), corner(f64::max)]];
        }
        Ok(Self { targets, ..space })
    }

    fn estimate(&self, node: Node) -> u64 {
        match (self.heuristic, &self.map.terrain) {
            (MapHeuristic::None, _) => 0,
            (MapHeuristic::Given, Terrain::Network(network)) => network.estimates[node as usize],
            _ => {
                let place = self.position(&node).unwrap_or_default();
                let to = |[low, high]: &[[f64; 2]; 2]| {
                    self.length(
                        [0, 1].map(|a| (low[a] - place[a]).max(place[a] - high[a]).max(0.0)),
                    )
                };
                self.targets.iter().map(to).min().unwrap_or(0)
            }
        }
    }

    /// The length of the vector `[dx, dy]`, in fixed point.
    fn length(&self, [dx, dy]: [f64; 2]) -> u64 {
        let unit = self.cost_unit() as f64;
        // On a grid these are whole numbers, which a float could not hold after the multiplication.
        let times = |length: f64, parts: u64| match self.map.terrain {
            Terrain::Grid(_) => (length as u64).saturating_mul(parts),
            Terrain::Network(_) => {
                (length * (parts as f64 / STRAIGHT as f64) * unit).round() as u64
            }
        };
        match self.heuristic {
            MapHeuristic::Manhattan => times(dx + dy, STRAIGHT),
            // A cost may be a distance rounded down, so shrink the estimate to stay admissible.
            MapHeuristic::Euclid => (dx.hypot(dy) * (1.0 - 1e-8) * unit).round() as u64,
            _ => times((dx - dy).abs(), STRAIGHT).saturating_add(times(dx.min(dy), DIAGONAL)),
        }
    }
}

impl<'a> Space for MapSpace<'a> {
    type State = Node;
    /// The move's name, if it has one.
    type Move = Option<&'a str>;

    fn successors(&self, &node: &Node, mut visit: impl FnMut(Self::Move, Node, Cost)) {
        match &self.map.terrain {
            Terrain::Network(network) => network
                .arcs(node, Outgoing)
                .for_each(|(name, next, cost)| visit(name, next, cost)),
            Terrain::Grid(grid) => grid
                .neighbours(node)
                .for_each(|(name, next, step)| visit(Some(name), next, step * grid.toll(next))),
        }
    }

    fn predecessors(&self, &node: &Node, mut visit: impl FnMut(Node, Cost)) -> bool {
        match &self.map.terrain {
            Terrain::Network(network) => network
                .arcs(node, Incoming)
                .for_each(|(_, before, cost)| visit(before, cost)),
            Terrain::Grid(grid) => grid
                .neighbours(node)
                .for_each(|(_, before, step)| visit(before, step * grid.toll(node))),
        }
        true
    }

    fn is_goal(&self, node: &Node) -> bool {
        self.map.goals.binary_search(node).is_ok()
    }

    fn goals(&self) -> Option<Vec<Node>> {
        Some(self.map.goals.clone())
    }

    fn heuristic(&self, &node: &Node) -> Option<Estimate> {
        let kind = if self.is_admissible {
            Estimate::AtLeast
        } else {
            Estimate::Guess
        };
        Some(kind(self.estimate(node)))
    }

    fn has_unit_costs(&self) -> bool {
        match &self.map.terrain {
            Terrain::Network(network) => network.has_unit_costs,
            Terrain::Grid(grid) => grid.has_unit_costs,
        }
    }

    fn cost_unit(&self) -> Cost {
        match &self.map.terrain {
            Terrain::Network(network) => network.unit,
            Terrain::Grid(_) => STRAIGHT,
        }
    }

    fn label(&self, &node: &Node) -> Option<String> {
        Some(self.map.name(node))
    }

    fn move_label(&self, name: &Self::Move) -> Option<String> {
        name.map(String::from)
    }

    fn position(&self, &node: &Node) -> Option<[f64; 2]> {
        match &self.map.terrain {
            Terrain::Network(network) => network.data(node).position,
            Terrain::Grid(grid) => Some(grid.place(node).map(|x| x as f64)),
        }
    }

    fn grid(&self) -> Option<Vec<String>> {
        match &self.map.terrain {
            Terrain::Network(_) => None,
            Terrain::Grid(grid) => Some(grid.rows()),
        }
    }
}
