//! The search tree of a run that keeps no record of states, in which a state may have many vertices.

use indexmap::IndexSet;
use itertools::Itertools;
use serde::Serialize;

use super::{Diagram, Recording};
use crate::graph::Point;
use crate::graph::scene::{Edge, MAX_SMALL_STATES, Scene, Sketch, WIDEST_INSIDE, text_width};
use crate::search::Repeats;

/// A picture's usual width for its height.
const ASPECT: f64 = 1.7;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tree {
    pub scene: Scene,
    /// Each vertex's state.
    states: Vec<usize>,
    /// Each node's vertex, unless the tree has no room for it. The rounds share their vertices.
    pub vertices: Vec<Option<usize>>,
    /// The vertices of the solution, if the tree has room for them.
    pub path: Vec<usize>,
    pub is_whole: bool,
    /// Whether it is shown rather than the graph. What a bound cuts off is clearer on the graph.
    pub is_preferred: bool,
}

impl Tree {
    pub fn of(run: &Recording, diagram: &Diagram) -> Option<Self> {
        let repeats = run
            .method
            .repeats
            .filter(|own| matches!(own, Repeats::Tree | Repeats::Acyclic))?;
        // A vertex is its parent's vertex, its state and its g.
        let (mut known, mut vertices) = (IndexSet::new(), Vec::<Option<usize>>::new());
        let (mut value_widths, mut is_on_path) = (Vec::new(), Vec::new());
        for node in &run.nodes {
            let parent = node
                .parent
                .map(|_| vertices[run.steps[node.joined - 1].node]);
            let key = (parent.flatten(), node.reached.state, node.reached.g);
            let follows_path = key.0.is_none_or(|own| is_on_path[own])
                && run.path.get(node.depth as usize) == Some(&key.1);
            let room = if follows_path {
                MAX_SMALL_STATES
            } else {
                MAX_SMALL_STATES - run.path.len().min(MAX_SMALL_STATES / 2)
            };
            if parent != Some(None) && known.len() < room && known.insert(key) {
                is_on_path.push(follows_path);
                value_widths.push(text_width(&run.values(node.reached).concat()));
            }
            vertices.push(known.get_index_of(&key).filter(|_| parent != Some(None)));
        }
        let is_whole = vertices.iter().all(Option::is_some);
        let is_preferred = !run.method.cuts && (is_whole || repeats == Repeats::Tree);
        if known.is_empty() || !is_whole && !is_preferred {
            return None;
        }
        vertices.truncate(vertices.iter().rposition(Option::is_some)? + 1);

        let child = |parent: &mut Option<usize>, &state| {
            let found = known
                .iter()
                .enumerate()
                .filter(|(_, own)| (own.0, own.1) == (*parent, state));
            *parent = found.min_by_key(|(_, own)| own.2).map(|own| own.0);
            *parent
        };
        let path = Some(run.path.iter().scan(None, child).collect_vec())
            .filter(|own| own.len() == run.path.len())
            .unwrap_or_default();
        let edge = |(vertex, &(parent, _, g)): (usize, &(Option<usize>, usize, u64))| {
            Some(Edge::two_way(
                parent?,
                vertex,
                [g - known[parent?].2].into_iter(),
                diagram.unit,
            ))
        };
        let names = known
            .iter()
            .map(|own| &*diagram.labels[own.1])
            .collect_vec();
        let has_short_names = names.iter().all(|name| text_width(name) <= WIDEST_INSIDE);
        let scene = Scene::new(Sketch {
            positions: positions(
                &known.iter().map(|own| own.0).collect_vec(),
                has_short_names,
            ),
            names,
            edges: known.iter().enumerate().filter_map(edge).collect(),
            start: Some(0),
            goals: &known
                .iter()
                .positions(|own| diagram.goals.contains(&own.1))
                .collect_vec(),
            value_widths,
            grid: None,
        });
        Some(Self {
            scene,
            states: known.iter().map(|own| own.1).collect(),
            vertices,
            path,
            is_whole,
            is_preferred,
        })
    }
}

/// The leaves side by side, and each parent in the middle of its own. Long names take less room
/// in a tree that grows to the right.
fn positions(parents: &[Option<usize>], grows_down: bool) -> Vec<Point> {
    let mut leaves = vec![0.0_f64; parents.len()];
    for (vertex, &parent) in parents.iter().enumerate().rev() {
        leaves[vertex] = leaves[vertex].max(1.0);
        if let Some(parent) = parent {
            leaves[parent] += leaves[vertex];
        }
    }
    // Each vertex's depth, and the first leaf's place that is free under it.
    let (mut free, mut places) = (vec![0.0; parents.len()], Vec::<Point>::new());
    for (vertex, &parent) in parents.iter().enumerate() {
        if let Some(parent) = parent {
            free[vertex] = free[parent];
            free[parent] += leaves[vertex];
        }
        places.push([
            free[vertex] + leaves[vertex] / 2.0,
            parent.map_or(0.0, |own| places[own][1] + 1.0),
        ]);
    }
    let for_each_level = leaves[0] / places.iter().map(|place| place[1]).fold(1.0, f64::max);
    let place = |[across, depth]: Point| {
        if grows_down {
            [across, depth * (for_each_level / ASPECT).max(0.8)]
        } else {
            [depth * (for_each_level * ASPECT).max(3.0), across]
        }
    };
    places.into_iter().map(place).collect()
}
