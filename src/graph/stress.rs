//! Stress majorisation: each state moves to where its distances in the picture best match those in
//! the graph (Gansner, Koren and North 2004).
//!
//! Matching every distance costs O(V²) a round. So in a larger graph a state matches only those to
//! its nearest states, and to a few pivots that stand for all the others, which costs O(V) (after
//! Ortmann, Klimenta and Brandes 2016). The manual of the R package graphlayouts has both, under
//! `layout_stress` and `layout_sparse_stress`.

use itertools::Itertools;
use pathfinding::prelude::dijkstra_reach;

use super::Point;
use super::shortest_paths::{Adjacency, ShortestPaths};

/// Up to this many states, every one is a pivot.
const MAX_EXACT: usize = 100;
const PIVOTS: usize = 48;
const NEAREST: usize = 10;
/// In the last rounds, states that are closer than this share of a move push each other apart.
const MIN_GAP: f64 = 0.6;

/// A target distance to another state, and its weight.
#[derive(Clone, Copy)]
struct StressTerm {
    other: usize,
    distance: f64,
    weight: f64,
}

impl StressTerm {
    /// The term for a state that stands for `share` states.
    fn new(other: usize, distance: f64, share: f64) -> Self {
        let weight = share / (distance * distance);
        Self {
            other,
            distance,
            weight,
        }
    }
}

/// A state, with its distance to each state that it reaches.
type Pivot = (usize, Vec<Option<u64>>);

/// Lays out the points, which begin in about a unit square, so that an arc is about 1 long.
pub(super) fn minimise(points: &mut [Point], graph: &Adjacency) {
    let states = points.len();
    let pivots = choose_pivots(states, graph);
    let widest = pivots.iter().flat_map(|(_, costs)| costs).flatten().max();
    // The target distance between disconnected states.
    let apart = f64::midpoint(*widest.unwrap_or(&1) as f64, (states as f64).sqrt());
    let far_terms = |state: usize, share: f64| {
        let others = pivots.iter().filter(move |(pivot, _)| *pivot != state);
        others.map(move |(pivot, costs)| {
            let distance = costs[state].map_or(apart, |cost| cost as f64);
            // A pivot that is close by stands for few states.
            StressTerm::new(*pivot, distance, share.min(1.5 * distance))
        })
    };

    // The pivots are placed first, since few points find the overall shape cheaply.
    let mut terms = vec![Vec::new(); states];
    for &(pivot, _) in &pivots {
        points[pivot] = around(points[pivot].map(|x| x * apart), 0.25, pivot);
        terms[pivot] = far_terms(pivot, 1.0).collect();
    }
    improve(points, &terms, 150, false);
    if pivots.len() == states {
        return improve(points, &terms, 50, true);
    }

    let centre = mean(pivots.iter().map(|&(pivot, _)| points[pivot]));
    for (state, terms) in terms.iter_mut().enumerate() {
        let with_cost = |(pivot, costs): &Pivot| Some((costs[state]?, *pivot));
        points[state] = match pivots.iter().filter_map(with_cost).min() {
            Some((_, closest)) => around(points[closest], 0.25, state),
            None => around(centre, apart, state),
        };
        let far = far_terms(state, states as f64 / PIVOTS as f64);
        *terms = near_terms(state, graph).chain(far).collect();
    }
    improve(points, &terms, 12, false);
    make_room(points);
    improve(points, &terms, 6, true);
}

/// Moves states outwards until every circle about the centre has room for those within it. Pushing
/// neighbours apart would take many rounds to do that.
fn make_room(points: &mut [Point]) {
    let centre = mean(points.iter().copied());
    let radius = |point: &Point| square(offset(*point, centre)).sqrt() + 1e-9;
    let outwards = points
        .iter_mut()
        .sorted_by(|a, b| radius(a).total_cmp(&radius(b)));
    for (within, point) in outwards.enumerate() {
        let stretch = (0.55 * MIN_GAP * (within as f64).sqrt() / radius(point)).max(1.0);
        *point = [0, 1].map(|axis| centre[axis] + stretch * (point[axis] - centre[axis]));
    }
}

/// Samples the states evenly, so that each large component has a pivot. Where a sample's component
/// has one already, the state that is farthest from all pivots takes its place.
fn choose_pivots(states: usize, graph: &Adjacency) -> Vec<Pivot> {
    let count = if states <= MAX_EXACT { states } else { PIVOTS };
    let (mut paths, mut to_closest) = (ShortestPaths::new(graph), vec![None; states]);
    let choose = |number: usize| {
        let sample = number * states / count;
        let is_covered = count < states && to_closest[sample].is_some();
        let farthest = to_closest.iter().position_max().filter(|_| is_covered);
        let pivot = farthest.unwrap_or(sample);
        paths.run([pivot]);
        for (state, cost, _) in paths.reached() {
            to_closest[state] = Some(to_closest[state].map_or(cost, |old| cost.min(old)));
        }
        (pivot, paths.costs().collect())
    };
    (0..count).map(choose).collect()
}

fn near_terms(state: usize, graph: &Adjacency) -> impl Iterator<Item = StressTerm> {
    // Without the cap, each neighbour of a hub would list all the others.
    let arcs = |&state: &u32| graph.arcs_from(state as usize).take(4 * NEAREST);
    let near = dijkstra_reach(&(state as u32), arcs).skip(1).take(NEAREST);
    near.map(|found| StressTerm::new(found.node as usize, found.total_cost as f64, 1.0))
}

/// A point on a circle, at an angle that depends on the state. This breaks symmetries that would
/// make states overlap.
fn around([x, y]: Point, radius: f64, state: usize) -> Point {
    let (sine, cosine) = (state as f64 * 2.4).sin_cos();
    [x + radius * sine, y + radius * cosine]
}

fn improve(points: &mut [Point], terms: &[Vec<StressTerm>], rounds: usize, keeps_gaps: bool) {
    let mut crowds = vec![Vec::new(); points.len()];
    for _ in 0..rounds {
        if keeps_gaps {
            find_crowds(points, &mut crowds);
        }
        for state in 0..points.len() {
            let own = terms[state].iter().chain(&crowds[state]);
            points[state] = best_place(points[state], own, points);
        }
    }
}

/// Gives each state a strong term for every other that is too close to it.
fn find_crowds(points: &[Point], crowds: &mut [Vec<StressTerm>]) {
    crowds.iter_mut().for_each(Vec::clear);
    let states = points.iter().copied().enumerate();
    let by_x = states
        .sorted_by(|a, b| a.1[0].total_cmp(&b.1[0]))
        .collect_vec();
    for (rank, &(state, here)) in by_x.iter().enumerate() {
        // The cap avoids quadratic time in a dense cluster.
        let beside = by_x[rank + 1..].iter().take(MAX_EXACT);
        for &(other, there) in beside.take_while(|(_, there)| there[0] - here[0] < MIN_GAP) {
            if square(offset(here, there)) < MIN_GAP * MIN_GAP {
                crowds[state].push(StressTerm::new(other, MIN_GAP, 15.0));
                crowds[other].push(StressTerm::new(state, MIN_GAP, 15.0));
            }
        }
    }
}

/// The weighted mean of the places that the terms ask for.
fn best_place<'a>(
    here: Point,
    terms: impl Iterator<Item = &'a StressTerm>,
    points: &[Point],
) -> Point {
    let (sum, weights) = terms.fold(([0.0; 2], 0.0), |(sum, weights): (Point, f64), term| {
        let there = points[term.other];
        let away = offset(here, there);
        let scale = term.distance / (square(away).sqrt() + 1e-9);
        let add = |axis: usize| sum[axis] + term.weight * (there[axis] + scale * away[axis]);
        ([add(0), add(1)], weights + term.weight)
    });
    if weights > 0.0 {
        sum.map(|total| total / weights)
    } else {
        here
    }
}

fn mean(points: impl ExactSizeIterator<Item = Point>) -> Point {
    let count = points.len() as f64;
    points.fold([0.0; 2], |mean, point| {
        [0, 1].map(|axis| mean[axis] + point[axis] / count)
    })
}

fn offset(to: Point, from: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

fn square([x, y]: Point) -> f64 {
    x * x + y * y
}
