//! A map as the commands see it.

use itertools::Itertools;

use super::space::{MapHeuristic, MapSpace};
use super::{Map, Node, Terrain, settings};
use crate::problem::{Domain, Reader};
use crate::search::space::Space;
use crate::text::human::counted;
use crate::text::{ReadError, quoted};

pub const READER: Reader = Reader {
    holds: "a graph or a grid",
    heading: "Graphs and grids",
    kinds: &["dot", "gv", "csv", "tsv", "map", "maze", "lay"],
    keys: settings::KEYS,
    read: |kind, file, values| Ok(Box::new(Map::read(kind, file, values)?)),
};

impl Domain for Map {
    type State = Node;

    const HEURISTICS: &[&'static str] = &["none", "given", "manhattan", "euclid", "octile"];

    /// Its size, and its ends if it has them.
    fn summary(&self) -> String {
        let size = match &self.terrain {
            Terrain::Network(network) => format!("A graph of {}", counted(network.len(), "node")),
            Terrain::Grid(grid) => format!("A grid of {} by {}", grid.width, grid.height()),
        };
        let goals = self.goals.iter().take(3).map(|&goal| self.name(goal));
        let goals = goals
            .chain((self.goals.len() > 3).then(|| "others".into()))
            .join(" or ");
        match self.expect_goal().and(self.start()) {
            Ok(start) => format!("{size}, from {} to {goals}", self.name(start)),
            Err(_) => size,
        }
    }

    fn space(&self, heuristic: &'static str) -> Result<impl Space<State = Node>, ReadError> {
        let heuristic = match heuristic {
            "given" => MapHeuristic::Given,
            "manhattan" => MapHeuristic::Manhattan,
            "euclid" => MapHeuristic::Euclid,
            "octile" => MapHeuristic::Octile,
            _ => MapHeuristic::None,
        };
        MapSpace::new(self, heuristic)
    }

    fn start(&self) -> Result<Node, ReadError> {
        self.start.ok_or_else(|| self.lacks("start", "--from"))
    }

    fn expect_goal(&self) -> Result<(), ReadError> {
        if self.goals.is_empty() {
            return Err(self.lacks("goal", "--to"));
        }
        if self.has_food {
            let cause = format!(
                "the layout has {} dots, and to eat them all is another problem",
                self.goals.len()
            );
            let fix = format!(
                "name one cell with --to, such as {}",
                quoted(&self.name(self.goals[0]))
            );
            return Err(ReadError::new(cause, fix));
        }
        Ok(())
    }

    fn states(&self) -> impl Iterator<Item = Node> {
        self.nodes()
    }

    fn usual_heuristic(&self) -> Result<&'static str, ReadError> {
        Ok(match &self.terrain {
            Terrain::Network(network) => match &network.unread_estimate {
                Some(doubt) => return Err(doubt.clone()),
                None if network.has_estimates() => "given",
                None => "none",
            },
            Terrain::Grid(grid) if grid.has_diagonals => "octile",
            Terrain::Grid(_) => "manhattan",
        })
    }
}

impl Map {
    fn lacks(&self, end: &str, option: &'static str) -> ReadError {
        let example = self.nodes().next().map(|node| self.name(node));
        let example = quoted(&example.unwrap_or_default());
        let fix = format!("name one with {option}, such as {example}");
        ReadError::new(format!("the file names no {end}"), fix)
    }
}
