//! A graph laid out for drawing at any size: its edges' bends, and a place for each label.
//!
//! The SVG files and the trace page both draw a [`Scene`]. Text and states are measured in *ems*, the
//! size of the type, and positions in the graph's own *units*. A *scale* is the ems in one unit. Each
//! label has the least scale at which it fits, so whoever draws it needs no test for collisions.

mod edges;
pub(super) mod geometry;
mod labelling;
mod labels;

use itertools::Itertools;
use serde::Serialize;

pub(crate) use edges::Edge;
pub(crate) use labels::{Slot, arrowhead, text_width};

use super::Point;
use labelling::Slots;

/// Up to this many states and edges, each bend and each label is chosen by itself.
pub(crate) const MAX_SMALL_STATES: usize = 150;
const MAX_SMALL_EDGES: usize = 300;
/// The radius of a state without a name in it, and the size of an arrowhead.
const DOT: f64 = 0.5;
pub(crate) const ARROW: f64 = 0.38;
/// A wider name goes beside its state.
pub(crate) const WIDEST_INSIDE: f64 = 3.3;
const MAX_NAME_LENGTH: usize = 32;
pub(super) const MAX_GOAL_TAGS: usize = 8;

/// What a scene is made from.
#[derive(Default)]
pub(crate) struct Sketch<'a> {
    pub names: Vec<&'a str>,
    pub positions: Vec<Point>,
    pub edges: Vec<Edge>,
    pub start: Option<usize>,
    pub goals: &'a [usize],
    /// The room for the numbers that a search writes beside each state, if there are any.
    pub value_widths: Vec<f64>,
    /// A grid has cells in place of edges and labels.
    pub grid: Option<&'a [String]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Scene {
    /// As they are drawn, which shortens the longest.
    #[serde(skip)]
    pub names: Vec<String>,
    /// From the top left corner.
    pub positions: Vec<Point>,
    pub extent: Point,
    pub edges: Vec<Edge>,
    pub grid: Option<Vec<String>>,
    /// The distance between states that lie close together.
    pub spacing: f64,
    pub has_names_inside: bool,
    pub full_radius: f64,
    /// Below this scale, a state is a smaller dot without a name.
    pub dot_scale: f64,
    pub tags: Vec<(usize, &'static str)>,
    pub slots: Slots,
    /// How far labels reach past the extent: left and top, then right and bottom.
    pub margins: [Point; 2],
    /// The same while the states are dots, and have only their tags.
    pub dot_margins: [Point; 2],
    /// The scale that is enough for all labels, as far as any is.
    pub full_scale: f64,
}

impl Scene {
    pub fn new(sketch: Sketch<'_>) -> Self {
        let names = sketch
            .names
            .iter()
            .map(|name| shortened(name))
            .collect_vec();
        let widest = names
            .iter()
            .map(|name| text_width(name))
            .fold(0.0, f64::max);
        let mut scene = Self {
            names,
            positions: sketch.positions,
            extent: [0.0; 2],
            edges: sketch.edges,
            grid: sketch.grid.map(Into::into),
            spacing: 1.0,
            has_names_inside: widest <= WIDEST_INSIDE && sketch.grid.is_none(),
            full_radius: DOT,
            dot_scale: 0.0,
            tags: tags(sketch.start, sketch.goals),
            slots: Slots::default(),
            margins: [[0.0; 2]; 2],
            dot_margins: [[0.0; 2]; 2],
            full_scale: 0.0,
        };
        if let Some(rows) = sketch.grid {
            let columns = rows.first().map_or(1, |row| row.chars().count());
            scene.extent = [columns, rows.len()].map(|count| count.saturating_sub(1) as f64);
            scene.edges.clear();
            return scene;
        }
        scene.size_states(widest);
        scene.move_to_corner();
        labelling::place(&mut scene, &sketch.value_widths);
        scene
    }

    pub fn is_small(&self) -> bool {
        self.positions.len() <= MAX_SMALL_STATES && self.edges.len() <= MAX_SMALL_EDGES
    }

    pub fn has_costs(&self) -> bool {
        self.edges.iter().any(|edge| edge.cost.is_some())
    }

    pub fn radius(&self, scale: f64) -> f64 {
        if scale >= self.dot_scale {
            self.full_radius
        } else {
            DOT.min(0.3 * self.spacing * scale)
        }
    }

    /// Bends the edges, and finds the scale at which no state touches another state or an edge.
    fn size_states(&mut self, widest_name: f64) {
        let gaps = geometry::gaps(&self.positions);
        let gap = |share: usize| gaps.get(gaps.len() / share).copied().unwrap_or(1.0);
        // Two states that nearly coincide must not shrink all the others.
        self.spacing = if self.is_small() {
            gaps.first().unwrap_or(&1.0).max(0.3 * gap(2))
        } else {
            gap(10)
        };
        let mut clearance = 0.45 * self.spacing;
        if self.is_small() {
            let enough = clearance;
            let each = self
                .edges
                .iter_mut()
                .map(|edge| edge.bend_clear(&self.positions, enough));
            clearance = each.fold(enough, f64::min).max(0.3 * enough);
        }
        let radius = if self.has_names_inside {
            (widest_name / 2.0 + 0.22).max(0.85)
        } else {
            DOT
        };
        let between = if self.edges.iter().any(|edge| edge.is_one_way) {
            1.2
        } else {
            0.6
        };
        self.full_radius = radius;
        self.dot_scale = f64::max(
            (2.0 * radius + between) / self.spacing,
            (radius + 0.1) / clearance,
        );
        self.spacing = self.spacing.min(clearance / 0.35);
    }

    fn move_to_corner(&mut self) {
        let bent = self.edges.iter().filter(|edge| edge.bend != 0.0);
        let along = bent
            .flat_map(|edge| edge.curve(&self.positions).segments())
            .map(|[point, _]| point);
        let points = along.chain(self.positions.iter().copied()).collect_vec();
        let range = |axis: usize| {
            points
                .iter()
                .map(|point| point[axis])
                .minmax()
                .into_option()
                .unwrap_or_default()
        };
        let ranges = [range(0), range(1)];
        self.extent = ranges.map(|(least, most)| most - least);
        if ranges.iter().any(|range| range.0 != 0.0) {
            for point in &mut self.positions {
                *point = [0, 1].map(|axis| point[axis] - ranges[axis].0);
            }
        }
    }
}

fn tags(start: Option<usize>, goals: &[usize]) -> Vec<(usize, &'static str)> {
    let is_goal = start.is_some_and(|start| goals.contains(&start));
    let others = goals
        .iter()
        .filter(|&&goal| Some(goal) != start)
        .take(MAX_GOAL_TAGS);
    let start = start.map(|start| (start, if is_goal { "start = goal" } else { "start" }));
    start
        .into_iter()
        .chain(others.map(|&goal| (goal, "goal")))
        .collect()
}

fn shortened(name: &str) -> String {
    match name.chars().nth(MAX_NAME_LENGTH) {
        Some(_) => name
            .chars()
            .take(MAX_NAME_LENGTH - 1)
            .chain(['…'])
            .collect(),
        None => name.into(),
    }
}
