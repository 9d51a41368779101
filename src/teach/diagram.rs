//! The graph that a trace's searches move over: names, places and arcs.

use itertools::Itertools;
use serde::Serialize;

use super::{Recording, States};
use crate::graph::scene::{Edge, Scene, Sketch, text_width};
use crate::graph::{StateGraph, layout};
use crate::search::budget::Budget;
use crate::search::space::{Cost, Space};
use crate::search::{Side, Within};

/// The widest usable picture, in arc lengths. In a wider one, states are too small to see.
const MAX_WIDTH: f64 = 4000.0;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Diagram {
    pub labels: Vec<String>,
    /// The space's own positions, if it has one for each state.
    #[serde(skip)]
    places: Option<Vec<[f64; 2]>>,
    /// In the order of the states that they leave.
    #[serde(skip)]
    pub arcs: Vec<(usize, usize, Cost)>,
    /// Each arc's name, if any has one.
    #[serde(skip)]
    moves: Option<Vec<Option<String>>>,
    pub goals: Vec<usize>,
    pub unit: Cost,
    #[serde(skip)]
    pub grid: Option<Vec<String>>,
    /// Whether this is the whole graph, rather than the part that was explored.
    pub whole: bool,
}

impl Diagram {
    pub const MAX_WHOLE: usize = 20_000;

    /// The whole graph around the `roots` with its states, or only the first of them if that is too large.
    /// The searches begin with these, so that they can give an estimate even for a state that they never reach.
    pub fn whole<S: Space>(space: &S, roots: Vec<S::State>) -> (Option<Self>, States<S::State>) {
        let first = roots.first().cloned();
        match Self::explore_few(space, roots) {
            Some(graph) if first.is_some() => (
                Some(Self::of(space, &graph, true)),
                graph.states().cloned().collect(),
            ),
            _ => (None, first.into_iter().collect()),
        }
    }

    /// The graph around the states that were `seen`, which keep their numbers. It is the `whole` one,
    /// unless a search backwards has left that.
    pub fn around<S: Space>(space: &S, whole: Option<Self>, seen: &States<S::State>) -> Self {
        if let Some(whole) = whole.filter(|own| own.labels.len() == seen.len()) {
            return whole;
        }
        if let Some(graph) = Self::explore_few(space, seen.iter().cloned()) {
            return Self::of(space, &graph, !seen.is_empty());
        }
        let keeps = |state: &S::State| seen.contains(state);
        let part = Within { space, keeps };
        let graph = StateGraph::explore(&part, seen.iter().cloned(), &Budget::default());
        Self::of(&part, &graph.expect("there are no limits"), false)
    }

    fn explore_few<S: Space>(
        space: &S,
        roots: impl IntoIterator<Item = S::State>,
    ) -> Option<StateGraph<'_, S>> {
        let few = Budget::default().max_states(Self::MAX_WHOLE as u64);
        StateGraph::explore(space, roots, &few).ok()
    }

    fn of<S: Space>(space: &S, graph: &StateGraph<'_, S>, whole: bool) -> Self {
        Self {
            labels: graph.labels(),
            places: graph.states().map(|state| space.position(state)).collect(),
            arcs: graph.arcs().collect(),
            moves: graph.move_names(),
            goals: graph.states().positions(|s| space.is_goal(s)).collect(),
            unit: space.cost_unit(),
            grid: space.grid(),
            whole,
        }
    }

    pub fn names_moves(&self) -> bool {
        self.moves.is_some()
    }

    /// The name of the cheapest move between two states.
    pub fn move_name(&self, from: usize, to: usize) -> Option<&str> {
        let (names, arcs) = (self.moves.as_ref()?, &self.arcs);
        let leaving =
            arcs.partition_point(|arc| arc.0 < from)..arcs.partition_point(|arc| arc.0 <= from);
        let cheapest = leaving
            .filter(|&index| arcs[index].1 == to)
            .min_by_key(|&index| arcs[index].2);
        names[cheapest?].as_deref()
    }

    /// The name of the move between a parent and its child, which backwards leads to the parent.
    pub fn link_name(&self, parent: usize, child: usize, side: Side) -> Option<&str> {
        match side {
            Side::Forward => self.move_name(parent, child),
            Side::Backward => self.move_name(child, parent),
        }
    }

    /// The graph laid out, with room for the numbers of these runs.
    pub fn scene(&self, runs: &[Recording]) -> Scene {
        let mut value_widths = vec![0.0_f64; self.labels.len()];
        // In a large graph, a sample gives the one width for all.
        for (state, words) in runs
            .iter()
            .flat_map(|run| run.all_values().take(3 * Self::MAX_WHOLE))
        {
            value_widths[state] = value_widths[state].max(text_width(&words));
        }
        let arcs = if self.grid.is_some() {
            &[][..]
        } else {
            &self.arcs
        };
        Scene::new(Sketch {
            names: self.labels.iter().map(String::as_str).collect(),
            positions: self.positions(),
            edges: Edge::of_arcs(arcs, self.unit),
            start: (!self.labels.is_empty()).then_some(0),
            goals: &self.goals,
            value_widths: if value_widths.iter().any(|&width| width > 0.0) {
                value_widths
            } else {
                Vec::new()
            },
            grid: self.grid.as_deref(),
        })
    }

    /// Where to draw each state, in units of a short move from the top left.
    fn positions(&self) -> Vec<[f64; 2]> {
        if let (Some(cells), Some(_)) = (&self.places, &self.grid) {
            return cells.clone();
        }
        let widest = if self.whole { f64::MAX } else { MAX_WIDTH };
        let own = self.places.as_ref().map(|own| rescaled(own, &self.arcs));
        // Past about 40 disks, floats cannot tell the positions of neighbours apart.
        let is_spread = |own: &[[f64; 2]]| {
            let coincide = |&&(a, b, _): &&(usize, usize, Cost)| {
                (0..2).all(|axis| f64::abs(own[a][axis] - own[b][axis]) < 0.005)
            };
            2 * self.arcs.iter().filter(coincide).count() <= self.arcs.len()
        };
        let usable = own.filter(|own| own.iter().flatten().all(|&x| x <= widest) && is_spread(own));
        usable.unwrap_or_else(|| {
            let links = self.arcs.iter().map(|&(a, b, _)| (a, b));
            rescaled(&layout::computed(self.labels.len(), links), &self.arcs)
        })
    }
}

fn rescaled(points: &[[f64; 2]], arcs: &[(usize, usize, Cost)]) -> Vec<[f64; 2]> {
    let length = |&(a, b, _): &(usize, usize, Cost)| {
        (points[a][0] - points[b][0]).hypot(points[a][1] - points[b][1])
    };
    let lengths = arcs.iter().filter(|arc| arc.0 != arc.1).map(length);
    let lengths = lengths.sorted_unstable_by(f64::total_cmp).collect_vec();
    let unit = (lengths.get(lengths.len() / 10)).map_or(1.0, |unit| unit.max(1e-12));
    let least = |axis: usize| points.iter().map(|p| p[axis]).fold(f64::MAX, f64::min);
    let corner = [least(0), least(1)];
    // Two decimals are enough for the eye, and keep the page small.
    let place = |x: f64, origin: f64| ((x - origin) / unit * 100.0).round() / 100.0;
    let moved = |point: &[f64; 2]| [0, 1].map(|axis| place(point[axis], corner[axis]));
    points.iter().map(moved).collect()
}
