//! A state graph as a file, one format a module.

mod dot;
mod graphml;
mod svg;

use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::figure::shapes::plain;
use super::scene::MAX_GOAL_TAGS;
use super::scene::geometry::gaps;
use super::{Point, StateGraph};
use crate::search::space::{Cost, Space};
use crate::text::Amount;

pub(crate) use self::svg::Inset;

/// A file format for graphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GraphFormat {
    /// For Graphviz.
    Dot,
    /// For networkx, Gephi and yEd.
    GraphMl,
    /// A finished picture.
    Svg,
}

impl GraphFormat {
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("dot", Self::Dot),
        ("graphml", Self::GraphMl),
        ("svg", Self::Svg),
    ];
}

/// A state graph with names and places, ready to be written.
///
/// ```
/// use hanoi_search::graph::{GraphFormat, StateGraph};
/// use hanoi_search::{Budget, NamedRule, Puzzle, Rules};
///
/// let puzzle = Puzzle::towers(Rules::named(NamedRule::Linear, 3)?, 3)?;
/// let (space, mut svg) = (puzzle.space(), Vec::new());
/// let graph = StateGraph::whole(&space, &Budget::default())?;
/// graph.picture("Three disks in a row", &[]).write(GraphFormat::Svg, &mut svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    title: String,
    labels: Vec<String>,
    positions: Vec<Point>,
    arcs: Vec<(usize, usize, Cost)>,
    /// Each arc's name, or nothing if none has one.
    moves: Vec<Option<String>>,
    unit: Cost,
    grid: Option<Vec<String>>,
    /// The states of the marked path, in order.
    path: Vec<usize>,
    /// The start and the goals, where the path does not show them all.
    ends: Option<(usize, Vec<usize>)>,
}

impl<S: Space> StateGraph<'_, S> {
    /// A [`picture`](Self::picture) with the start and a few goals named even if the path does not reach them.
    pub(crate) fn picture_from(&self, start: Option<&S::State>, path: &[S::State]) -> Picture {
        let goals = self
            .states()
            .positions(|state| self.space.is_goal(state))
            .collect_vec();
        let ends = start
            .and_then(|start| self.index_of(start))
            .filter(|_| goals.len() <= MAX_GOAL_TAGS)
            .map(|start| (start, goals));
        Picture {
            ends,
            ..self.picture("", path)
        }
    }

    /// Names and places the states, and marks the path through the states of `path`.
    pub fn picture(&self, title: &str, path: &[S::State]) -> Picture {
        // A grid's moves are only its directions.
        let grid = self.space.grid();
        let moves = grid
            .is_none()
            .then(|| self.move_names())
            .flatten()
            .into_iter()
            .flatten();
        Picture {
            moves: moves.map(|name| Some(plain(&name?))).collect(),
            title: plain(title),
            labels: self.labels().iter().map(|label| plain(label)).collect(),
            positions: self.positions(),
            arcs: self.arcs().collect(),
            unit: self.space.cost_unit(),
            grid,
            ends: None,
            path: path
                .iter()
                .filter_map(|state| self.index_of(state))
                .collect(),
        }
    }
}

impl Picture {
    /// Writes the graph. It does its own buffering.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(&self, format: GraphFormat, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        match format {
            GraphFormat::Dot => dot::write(self, &mut out),
            GraphFormat::GraphMl => graphml::write(self, &mut out),
            GraphFormat::Svg => svg::write(self, &mut out),
        }?;
        out.flush()
    }

    pub(crate) fn titled(self, title: &str) -> Self {
        Self {
            title: plain(title),
            ..self
        }
    }

    /// Drops the arcs if there are too many to draw, and returns whether it did.
    pub(crate) fn drop_dense_moves(&mut self) -> bool {
        let are_dense = self.arcs.len() > (15 * self.labels.len()).max(5000);
        if are_dense {
            self.arcs.clear();
        }
        are_dense
    }

    fn amount(&self, cost: Cost) -> Amount {
        Amount::new(cost, self.unit)
    }

    fn marked_states(&self) -> FxHashSet<usize> {
        self.path.iter().copied().collect()
    }

    fn marked_arcs(&self) -> FxHashSet<(usize, usize)> {
        self.path.iter().copied().tuple_windows().collect()
    }

    /// The usual distance from a state to its nearest neighbour, in the units of `positions`.
    fn spacing(&self) -> f64 {
        let gaps = gaps(&self.positions);
        gaps.get(gaps.len() / 10).copied().unwrap_or(1.0)
    }
}
