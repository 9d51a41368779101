//! A second domain: a user's own graph or grid, searched through the public [`Space`] trait alone.
//!
//! A [`Map`] is a `network` of named nodes or a `grid` of cells, with a start and some goals. `dot`
//! and `table` read a network's `draft`, with exact `number`s, and `maze` and `moving_ai` read a grid.
//! `space` adds a heuristic, and `domain` offers it all to the commands.
//!
//! An ambiguous file is refused, and the error names the setting that resolves it.
//!
//! [`Space`]: crate::Space

mod domain;
mod dot;
mod draft;
mod grid;
mod maze;
mod moving_ai;
mod network;
mod number;
mod settings;
mod space;
mod table;

use itertools::Itertools;

use crate::text::ReadError;
use crate::text::field::{Document, Field};
use crate::text::key::Values;
use grid::Grid;
use network::Network;
use settings::MapSettings;

pub use domain::READER;

/// A node's index in a network, or a cell's in a grid.
pub type Node = u32;

/// The kinds of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    Dot,
    Table,
    MovingAi,
    Maze,
    Pacman,
}

impl MapFormat {
    /// The format that a file's content suggests, for advice when its name does not help.
    pub fn guess(file: &Document) -> Option<&'static str> {
        if dot::begins(file.text()) {
            Some("dot")
        } else if moving_ai::read(file, Some(true)).is_ok() {
            Some("map")
        } else if maze::resembles(file) {
            Some("maze")
        } else {
            table::resembles(file).then_some("csv")
        }
    }
}

const ADD_ESTIMATES: &str =
    "put the line `# estimates` below the edges, and then a row for each node and its h";

/// Whether a column or attribute was given as `none`.
fn is_none(name: &str) -> bool {
    name.eq_ignore_ascii_case("none")
}

#[derive(Debug)]
pub struct Map {
    terrain: Terrain,
    start: Option<Node>,
    /// In rising order.
    goals: Vec<Node>,
    /// Whether the goals are Pacman's dots, which are all to be eaten. That is another problem.
    has_food: bool,
}

#[derive(Debug)]
enum Terrain {
    Network(Box<Network>),
    Grid(Grid),
}

impl Map {
    /// Reads a file of one of the [`READER`]'s kinds.
    pub fn read(kind: &str, file: &Document, values: &Values) -> Result<Self, ReadError> {
        let format = match kind {
            "dot" | "gv" => MapFormat::Dot,
            "csv" | "tsv" => MapFormat::Table,
            "map" => MapFormat::MovingAi,
            "lay" => MapFormat::Pacman,
            _ => MapFormat::Maze,
        };
        let settings = &MapSettings::new(format, values)?;
        let diagonals = settings.diagonals.unwrap_or(false);
        let mut map = match format {
            MapFormat::Dot => dot::read(file, settings)?.into_map(file, settings)?,
            MapFormat::Table => table::read(file, settings)?.into_map(file, settings)?,
            MapFormat::MovingAi => moving_ai::read(file, settings.diagonals)?,
            MapFormat::Maze => maze::read(file, false, diagonals)?,
            MapFormat::Pacman => maze::read(file, true, diagonals)?,
        };
        if let Some(name) = &settings.from {
            map.start = Some(map.find(name)?);
        }
        if !settings.to.is_empty() {
            let goals = settings.to.iter().map(|name| map.find(name));
            (map.goals, map.has_food) = (goals.try_collect()?, false);
        }
        if map.goals.is_empty()
            && let Terrain::Network(network) = &map.terrain
        {
            let is_ringed = |&node: &Node| network.data(node).has_double_ring;
            // If the start has a ring too, rings do not identify the goals.
            if !map.start.as_ref().is_some_and(is_ringed) {
                map.goals = map.nodes().filter(is_ringed).collect();
            }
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

    /// A grid as a maze in our own signs.
    pub fn as_maze(&self) -> Option<String> {
        let Terrain::Grid(grid) = &self.terrain else {
            return None;
        };
        let text = grid.rows().join("\n");
        Some(if self.has_food {
            text.replace('G', ".")
        } else {
            text
        })
    }
}
