//! A second domain: a user's own graph or grid, searched through the public [`Space`] trait alone.
//!
//! A [`Map`] is a `network` of named nodes or a `grid` of cells, with a start and some goals. `dot`
//! and `table` read a network's `draft`, with exact `number`s, and `maze` and `moving_ai` read a grid.
//! A [`MapSpace`] adds a [`MapHeuristic`], which is audited before a search may trust it.
//!
//! A file is read as its author meant it, or refused with the setting that would settle the doubt.
//!
//! [`Space`]: crate::Space

mod dot;
mod draft;
mod grid;
mod maze;
mod moving_ai;
mod network;
mod number;
mod space;
mod table;

use itertools::Itertools;

pub use space::{MapHeuristic, MapSpace};

use crate::text::field::{Document, Field};
use crate::text::{ReadError, Setting, message, quoted};
use grid::Grid;
use network::Network;

/// A node's index in a network, or a cell's in a grid.
pub type Node = u32;

/// The kinds of file, each named by its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    Dot,
    Table,
    MovingAi,
    Maze,
    Pacman,
}

impl MapFormat {
    pub const NAMES: &[(&str, Self)] = &[
        ("dot", Self::Dot),
        ("gv", Self::Dot),
        ("csv", Self::Table),
        ("tsv", Self::Table),
        ("map", Self::MovingAi),
        ("maze", Self::Maze),
        ("lay", Self::Pacman),
    ];

    /// The name of the format that a file seems to have, for advice where its own name says nothing.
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

/// What a file may leave open.
#[derive(Clone, Debug, Default)]
pub struct MapSettings {
    pub from: Option<Field>,
    pub to: Vec<Field>,
    /// Whether the edges of a list go one way.
    pub directed: bool,
    /// Whether a grid has diagonal moves, if not as its format has it.
    pub diagonals: Option<bool>,
    /// The column or the attribute that holds the costs, or `none`; and the same for `h`.
    pub cost: Option<Field>,
    pub estimate: Option<Field>,
    /// Whether names that differ only in case or spacing are different nodes.
    pub exact_names: bool,
}

impl MapSettings {
    fn expect_use_in(&self, format: MapFormat) -> Result<(), ReadError> {
        let is_graph = matches!(format, MapFormat::Dot | MapFormat::Table);
        let misplaced = [
            (
                self.directed && format != MapFormat::Table,
                Setting::Directed,
                "only a table leaves its direction open",
            ),
            (
                self.diagonals.is_some() && is_graph,
                Setting::Diagonals,
                "only a grid has diagonals",
            ),
            (
                self.cost.is_some() && !is_graph,
                Setting::Cost,
                "a grid has no columns or attributes",
            ),
            (
                self.estimate.is_some() && !is_graph,
                Setting::Estimate,
                "a grid has no columns or attributes",
            ),
            (
                self.exact_names && !is_graph,
                Setting::ExactNames,
                "a grid has no names",
            ),
        ];
        match misplaced.into_iter().find(|own| own.0) {
            Some((_, setting, cause)) => {
                Err(ReadError::new(cause, message!["leave out ", setting]))
            }
            None => Ok(()),
        }
    }
}

/// Whether this name of a column or an attribute says that there is none.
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
    pub fn read(
        format: MapFormat,
        file: &Document,
        settings: &MapSettings,
    ) -> Result<Self, ReadError> {
        settings.expect_use_in(format)?;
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
        if self.has_food {
            let cause = format!(
                "the layout has {} dots, and to eat them all is another problem",
                self.goals.len()
            );
            let fix = message![
                "name one cell with ",
                Setting::To,
                ", such as ",
                quoted(&self.name(self.goals[0]))
            ];
            return Err(ReadError::new(cause, fix));
        }
        Ok(())
    }

    fn lacks(&self, end: &str, setting: Setting) -> ReadError {
        let example = self.nodes().next().map(|node| self.name(node));
        let example = quoted(&example.unwrap_or_default());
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
