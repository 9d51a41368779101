//! A second domain: a user's own graph or grid, searched through the public [`Space`] trait alone.
//!
//! A [`Map`] is a `network` of named nodes, read by `dot` or `edge_list`, or else a `grid` of cells,
//! with a start and some goals. A [`MapSpace`] adds a [`MapHeuristic`], which is audited before a
//! search may trust it.
//!
//! [`Space`]: crate::Space

mod dot;
mod edge_list;
mod grid;
mod network;
mod plain_dot;
mod space;

use itertools::Itertools;

pub use space::{MapHeuristic, MapSpace};

use crate::format::field::{Document, Field};
use crate::format::{ReadError, Setting, message};
use grid::Grid;
use network::Network;

/// A node's index in a network, or a cell's in a grid.
pub type Node = u32;

/// The kinds of file, each named by its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    Dot,
    EdgeList,
    MovingAi,
    Maze,
}

impl MapFormat {
    pub const NAMES: &[(&str, Self)] = &[
        ("dot", Self::Dot),
        ("gv", Self::Dot),
        ("csv", Self::EdgeList),
        ("map", Self::MovingAi),
        ("maze", Self::Maze),
    ];
}

/// What a file may leave open.
#[derive(Clone, Debug, Default)]
pub struct MapSettings {
    pub from: Option<Field>,
    pub to: Vec<Field>,
    /// Whether the edges of a list go one way.
    pub directed: bool,
    /// Whether a grid has diagonal moves, if not as its format has it.
    pub diagonals: Option<bool>,
}

#[derive(Debug)]
pub struct Map {
    terrain: Terrain,
    start: Option<Node>,
    /// In rising order.
    goals: Vec<Node>,
    /// What was ignored or rounded in the file.
    pub notes: Vec<String>,
}

#[derive(Debug)]
enum Terrain {
    Network(Network),
    Grid(Grid),
}

impl Map {
    pub fn read(
        format: MapFormat,
        file: &Document,
        settings: &MapSettings,
    ) -> Result<Self, ReadError> {
        let is_grid = matches!(format, MapFormat::MovingAi | MapFormat::Maze);
        if settings.directed && format != MapFormat::EdgeList {
            let fix = message!["leave out ", Setting::Directed];
            let cause = "only an edge list leaves its direction open";
            return Err(ReadError::new(cause, fix));
        }
        if settings.diagonals.is_some() && !is_grid {
            let cause = "only a grid has diagonals";
            return Err(ReadError::new(cause, "leave the option out"));
        }
        let mut map = match format {
            MapFormat::Dot => dot::read(file)?.into_map(file, settings)?,
            MapFormat::EdgeList => {
                edge_list::read(file, settings.directed)?.into_map(file, settings)?
            }
            MapFormat::MovingAi => grid::moving_ai(file, settings.diagonals.unwrap_or(true))?,
            MapFormat::Maze => grid::maze(file, settings.diagonals.unwrap_or(false))?,
        };
        if let Some(name) = &settings.from {
            map.start = Some(map.find(name)?);
        }
        if !settings.to.is_empty() {
            let goals = settings.to.iter().map(|name| map.find(name));
            map.goals = goals.try_collect()?;
        }
        map.goals.sort_unstable();
        map.goals.dedup();
        Ok(map)
    }

    fn find(&self, name: &Field) -> Result<Node, ReadError> {
        match &self.terrain {
            Terrain::Network(network) => network.find(name),
            Terrain::Grid(grid) => grid.find(name),
        }
    }

    /// The start, if there is a goal too.
    pub fn start(&self) -> Result<Node, ReadError> {
        let start = self
            .start
            .ok_or_else(|| self.lacks("start", Setting::From))?;
        self.expect_goal().map(|()| start)
    }

    pub fn is_solved(&self) -> bool {
        self.start.is_some_and(|start| self.goals.contains(&start))
    }

    pub fn expect_goal(&self) -> Result<(), ReadError> {
        if self.goals.is_empty() {
            return Err(self.lacks("goal", Setting::To));
        }
        Ok(())
    }

    fn lacks(&self, end: &str, setting: Setting) -> ReadError {
        let example = self.nodes().next().map(|node| self.name(node));
        let example = crate::display::quoted(&example.unwrap_or_default());
        let fix = message!["name one with ", setting, ", such as ", example];
        ReadError::new(format!("the file names no {end}"), fix)
    }

    /// Every node, or every cell that is no wall.
    pub fn nodes(&self) -> impl Iterator<Item = Node> + Clone {
        let (count, grid) = match &self.terrain {
            Terrain::Network(network) => (network.len(), None),
            Terrain::Grid(grid) => (grid.len(), Some(grid)),
        };
        (0..count as Node).filter(move |&node| grid.is_none_or(|grid| grid.is_open(node)))
    }

    pub fn name(&self, node: Node) -> String {
        match &self.terrain {
            Terrain::Network(network) => network.name(node).into(),
            Terrain::Grid(grid) => grid.place(node).iter().join(","),
        }
    }

    /// Its size, and its ends if it has them.
    pub fn summary(&self) -> String {
        let size = match &self.terrain {
            Terrain::Network(network) => format!("A graph of {} nodes", network.len()),
            Terrain::Grid(grid) => format!("A grid of {} by {}", grid.width, grid.height()),
        };
        let goals = self.goals.iter().take(3).map(|&goal| self.name(goal));
        let goals = goals
            .chain((self.goals.len() > 3).then(|| "others".into()))
            .join(" or ");
        match self.start() {
            Ok(start) => format!("{size}, from {} to {goals}", self.name(start)),
            Err(_) => size,
        }
    }
}
