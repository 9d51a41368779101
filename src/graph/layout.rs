//! Where the states of a graph lie in a picture.
//!
//! A space may place its own states. Otherwise they begin in rows by distance, which `stress` then
//! improves unless the graph is very large.

use itertools::Itertools;
use petgraph::graph::DiGraph;

use super::shortest_paths::{Adjacency, ShortestPaths};
use super::{StateGraph, stress};
use crate::search::space::{Cost, Space};

/// Stress majorisation takes about 2 kB for each state.
const MAX_IMPROVED: usize = 7000;

impl<S: Space> StateGraph<'_, S> {
    /// Each state's place: the space's own if it has one for all, else one that we compute.
    pub(crate) fn positions(&self) -> Vec<[f64; 2]> {
        let own = self.states().map(|state| {
            let position = self.space.position(state);
            position.filter(|point| point.iter().all(|x| x.is_finite()))
        });
        let own: Option<_> = own.collect();
        own.unwrap_or_else(|| computed(self.states.len(), self.arcs().map(|(a, b, _)| (a, b))))
    }
}

/// Places for states that have none, so that neighbours lie near each other.
pub(crate) fn computed(states: usize, arcs: impl Iterator<Item = (usize, usize)>) -> Vec<[f64; 2]> {
    let mut graph = DiGraph::<(), Cost>::new();
    let nodes: Vec<_> = (0..states).map(|_| graph.add_node(())).collect();
    for (a, b) in arcs {
        graph.extend_with_edges([(nodes[a], nodes[b], 1), (nodes[b], nodes[a], 1)]);
    }
    let adjacency = Adjacency::new(&graph);
    let mut paths = ShortestPaths::new(&adjacency);
    let mut points = in_rows(states, &mut paths);
    if states <= MAX_IMPROVED {
        stress::minimise(&mut points, &adjacency);
    }
    points
}

/// A row for each distance from the first state, and the other components below.
fn in_rows(states: usize, paths: &mut ShortestPaths<'_>) -> Vec<[f64; 2]> {
    let mut rows: Vec<Vec<usize>> = Vec::new();
    let mut placed = vec![false; states];
    for root in 0..states {
        if placed[root] {
            continue;
        }
        paths.run([root]);
        for (_, row) in &paths.reached().chunk_by(|&(_, distance, _)| distance) {
            rows.push(row.map(|(state, ..)| state).collect());
        }
        for (state, ..) in paths.reached() {
            placed[state] = true;
        }
    }
    let widest = rows.iter().map(Vec::len).max().unwrap_or(1) as f64;
    let mut points = vec![[0.0; 2]; states];
    for (depth, row) in rows.iter().enumerate() {
        for (column, &state) in row.iter().enumerate() {
            let x = (column as f64 - (row.len() - 1) as f64 / 2.0) / widest;
            points[state] = [1.4 * x, depth as f64 / rows.len() as f64];
        }
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
        (a[0] - b[0]).hypot(a[1] - b[1])
    }

    #[test]
    fn a_lattice_is_unfolded_with_and_without_pivots() {
        for side in [8, 40] {
            let cells = 0..side * side;
            let across = cells
                .clone()
                .filter(|cell| cell % side > 0)
                .map(|cell| (cell - 1, cell));
            let down = cells.skip(side).map(|cell| (cell - side, cell));
            let arcs = across.chain(down).collect_vec();
            let points = computed(side * side, arcs.iter().copied());
            for [a, b] in (0..side * side).step_by(3).array_combinations() {
                let place = |cell| [(cell % side) as f64, (cell / side) as f64];
                let ratio = distance(points[a], points[b]) / distance(place(a), place(b));
                assert!(
                    (0.5..2.0).contains(&ratio),
                    "{a} and {b} of {side}: {ratio}"
                );
            }
        }
    }

    #[test]
    fn a_hub_and_states_without_moves_each_get_their_own_place() {
        let points = computed(600, (1..300).map(|leaf| (0, leaf)));
        for [a, b] in points.into_iter().array_combinations() {
            assert!(distance(a, b) > 0.01, "{a:?} and {b:?}");
        }
    }
}
