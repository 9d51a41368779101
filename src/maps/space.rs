//! A map as a [`Space`], with a heuristic that has been audited.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use petgraph::Direction::{Incoming, Outgoing};

use super::grid::{DIAGONAL, STRAIGHT};
use super::{Map, Node, Terrain};
use crate::graph::StateGraph;
use crate::search::budget::Budget;
use crate::search::outcome::Limit;
use crate::search::space::{Cost, Estimate, Space};
use crate::text::field::Field;
use crate::text::names::look_up;
use crate::text::{Amount, ReadError, Setting, message, printable};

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

impl MapHeuristic {
    pub const NAMES: &[(&str, Self)] = &[
        ("none", Self::None),
        ("given", Self::Given),
        ("manhattan", Self::Manhattan),
        ("euclid", Self::Euclid),
        ("octile", Self::Octile),
    ];
}

impl FromStr for MapHeuristic {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let what = "heuristic for a graph or grid called";
        look_up(&Field::option("", text), what, Self::NAMES)
    }
}

impl fmt::Display for MapHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = Self::NAMES.iter().find(|(_, known)| known == self);
        f.pad(named.expect("every heuristic has a name").0)
    }
}

#[derive(Clone, Debug)]
pub struct MapSpace<'a> {
    map: &'a Map,
    pub heuristic: MapHeuristic,
    /// The corners of the rectangles that distances are measured to.
    targets: Vec<[[f64; 2]; 2]>,
    /// Whether the heuristic is known never to overestimate.
    pub is_admissible: bool,
    /// What the audit found wrong with it.
    pub flaw: Option<String>,
}

impl Map {
    /// The space without a heuristic.
    pub fn space(&self) -> MapSpace<'_> {
        MapSpace {
            map: self,
            heuristic: MapHeuristic::None,
            targets: Vec::new(),
            is_admissible: true,
            flaw: None,
        }
    }

    /// The heuristic that was asked for, or else the map's usual one.
    pub fn heuristic(&self, asked: Option<MapHeuristic>) -> MapHeuristic {
        asked.unwrap_or(match &self.terrain {
            Terrain::Network(network) if network.has_estimates() => MapHeuristic::Given,
            Terrain::Network(_) => MapHeuristic::None,
            Terrain::Grid(grid) if grid.has_diagonals => MapHeuristic::Octile,
            Terrain::Grid(_) => MapHeuristic::Manhattan,
        })
    }

    /// The refusal of a search that needs `h`, if a number in the file may have been meant as one.
    pub fn unread_estimate(&self) -> Option<&ReadError> {
        match &self.terrain {
            Terrain::Network(network) => network.unread_estimate.as_ref(),
            Terrain::Grid(_) => None,
        }
    }

    /// The space with a heuristic, which is yet to be audited.
    pub fn guided(&self, asked: Option<MapHeuristic>) -> Result<MapSpace<'_>, ReadError> {
        use MapHeuristic::{Euclid, Given, Manhattan, Octile};
        let mut space = self.space();
        space.heuristic = self.heuristic(asked);
        if let (None | Some(Given), Some(doubt)) = (asked, self.unread_estimate()) {
            return Err(doubt.clone());
        }
        let fix = message!["add it, or choose another ", Setting::Heuristic];
        let unplaced = || self.nodes().find(|node| space.position(node).is_none());
        space.is_admissible = match (space.heuristic, &self.terrain) {
            (MapHeuristic::None, _) => return Ok(space),
            (Given, _) if self.heuristic(None) != Given => {
                return Err(ReadError::new("no node has an `h`", fix));
            }
            (Manhattan | Euclid | Octile, Terrain::Network(_)) if let Some(node) = unplaced() => {
                let name = crate::text::quoted(&self.name(node));
                let cause = format!("the node {name} has no `pos` to measure from");
                return Err(ReadError::new(cause, fix));
            }
            (_, Terrain::Network(_)) => false,
            // No move on a grid costs less than its length.
            (heuristic, Terrain::Grid(grid)) => heuristic != Manhattan || !grid.has_diagonals,
        };
        let places = self.goals.iter().filter_map(|goal| space.position(goal));
        let mut targets = places.map(|place| [place; 2]).collect_vec();
        if targets.len() > MAX_TARGETS {
            let corner = |pick: fn(f64, f64) -> f64| {
                let places = targets.iter().map(|&[place, _]| place);
                places.fold(targets[0][0], |a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
            };
            targets = vec![[corner(f64::min), corner(f64::max)]];
        }
        Ok(MapSpace { targets, ..space })
    }
}

impl MapSpace<'_> {
    /// Holds the heuristic against the true costs.
    pub fn audit(&mut self, budget: &Budget) -> Result<(), Limit> {
        if self.is_admissible {
            return Ok(());
        }
        let graph = StateGraph::explore(&*self, self.map.nodes(), budget)?;
        let audit = graph.audit(|&node| Estimate::Guess(self.estimate(node)));
        self.is_admissible = audit.overestimate.is_none();
        let amount = |parts| Amount::new(parts, self.cost_unit());
        let h = |(node, estimate)| {
            let name = printable(&self.map.name(node));
            format!("h({name}) = {}", amount(estimate))
        };
        let heuristic = self.heuristic;
        self.flaw = match (audit.overestimate, audit.inconsistency) {
            (Some(case), _) => Some(format!(
                "the heuristic `{heuristic}` overestimates: {}, but the goal costs {} from there",
                h((case.state, case.estimate)),
                amount(case.cost)
            )),
            (_, Some(case)) => Some(format!(
                "the heuristic `{heuristic}` is admissible but not consistent, so A* may reopen a state: {}, but a move of cost {} leads to {}",
                h(case.from),
                amount(case.cost),
                h(case.to)
            )),
            _ => None,
        };
        Ok(())
    }

    pub fn estimate(&self, node: Node) -> u64 {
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

    /// The length of a step across and down, in parts of the unit.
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
            // A cost may be a straight line that was rounded down, so this must shrink as much.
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
