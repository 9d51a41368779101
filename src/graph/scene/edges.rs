//! The arcs as they are drawn: merged into edges, and bent around the states in their way.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::geometry::{Curve, distance, distance_to_segment};
use crate::graph::Point;
use crate::search::space::Cost;
use crate::text::Amount;

/// In order of preference. Two opposite arcs each keep to their right.
const BENDS: [f64; 13] = [
    0.0, 0.12, -0.12, 0.2, -0.2, 0.3, -0.3, 0.42, -0.42, 0.56, -0.56, 0.75, -0.75,
];
const LEAST_BEND_OF_A_PAIR: f64 = 0.2;

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub from: usize,
    pub to: usize,
    /// Unless it is 1. Parallel arcs give several.
    pub cost: Option<String>,
    pub is_one_way: bool,
    /// See [`Curve::bent`].
    pub bend: f64,
}

impl Edge {
    pub fn two_way(
        from: usize,
        to: usize,
        costs: impl Iterator<Item = Cost> + Clone,
        unit: Cost,
    ) -> Self {
        let is_one = costs.clone().eq([unit]);
        let words = || {
            costs
                .map(|cost| format!("{:#}", Amount::new(cost, unit)))
                .join(" or ")
        };
        Self {
            from,
            to,
            cost: (!is_one).then(words),
            is_one_way: false,
            bend: 0.0,
        }
    }

    /// Two opposite arcs of equal cost are one edge, and so are parallel arcs.
    pub fn of_arcs(arcs: &[(usize, usize, Cost)], unit: Cost) -> Vec<Self> {
        let arcs = arcs.iter().copied().sorted_unstable().dedup().collect_vec();
        let edge = |parallel: &[(usize, usize, Cost)]| {
            let (from, to, _) = parallel[0];
            let costs = || parallel.iter().map(|arc| arc.2);
            let later = &arcs[arcs.partition_point(|arc| (arc.0, arc.1) < (to, from))..];
            let opposite = || later.iter().take_while(|arc| (arc.0, arc.1) == (to, from));
            let is_one_way = !opposite().map(|arc| arc.2).eq(costs());
            let bend = if is_one_way && opposite().next().is_some() {
                LEAST_BEND_OF_A_PAIR
            } else {
                0.0
            };
            (is_one_way || from < to).then(|| Self {
                is_one_way,
                bend,
                ..Self::two_way(from, to, costs(), unit)
            })
        };
        arcs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1))
            .filter_map(edge)
            .collect()
    }

    pub fn curve(&self, positions: &[Point]) -> Curve {
        Curve::bent(positions[self.from], positions[self.to], self.bend)
    }

    /// Takes the least bend that keeps `enough` away from the other states, or else the one that
    /// keeps the farthest. Gives how far that is.
    pub(super) fn bend_clear(&mut self, positions: &[Point], enough: f64) -> f64 {
        let [a, b] = [self.from, self.to].map(|state| positions[state]);
        let is_near = |&&point: &&Point| {
            distance(point, a).min(distance(point, b)) > 0.0
                && distance(point, a) < 2.0 * distance(a, b) + enough
        };
        let others = positions.iter().filter(is_near).collect_vec();
        let clearance = |bend| {
            let pairs = Curve::bent(a, b, bend)
                .segments()
                .cartesian_product(&others);
            pairs
                .map(|(piece, &&point)| distance_to_segment(point, piece))
                .fold(enough, f64::min)
        };
        let (least, mut best) = (self.bend, -1.0);
        for bend in BENDS
            .into_iter()
            .filter(|&bend| least == 0.0 || bend >= least)
        {
            let own = clearance(bend);
            if own > best {
                (self.bend, best) = (bend, own);
            }
            if best >= enough {
                break;
            }
        }
        best
    }
}

/// As a row, since a page may have 100,000 of them.
impl Serialize for Edge {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.cost.is_none() && !self.is_one_way && self.bend == 0.0 {
            return (self.from, self.to).serialize(serializer);
        }
        (self.from, self.to, &self.cost, self.is_one_way, self.bend).serialize(serializer)
    }
}
