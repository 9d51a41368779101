//! Points, curves and rectangles in the plane.

use itertools::Itertools;

use crate::graph::Point;

/// `a + factor * b`
pub fn plus(a: Point, factor: f64, b: Point) -> Point {
    [a[0] + factor * b[0], a[1] + factor * b[1]]
}

pub fn distance(a: Point, b: Point) -> f64 {
    ((b[0] - a[0]).powi(2) + (b[1] - a[1]).powi(2)).sqrt()
}

/// The unit vector from `a` towards `b`.
pub fn direction(a: Point, b: Point) -> Point {
    plus([0.0; 2], 1.0 / distance(a, b).max(1e-9), plus(b, -1.0, a))
}

/// A quarter turn clockwise, where y grows downward.
pub fn normal([x, y]: Point) -> Point {
    [-y, x]
}

pub fn distance_to_segment(point: Point, [a, b]: [Point; 2]) -> f64 {
    let way = direction(a, b);
    let along = (point[0] - a[0]) * way[0] + (point[1] - a[1]) * way[1];
    distance(point, plus(a, along.clamp(0.0, distance(a, b)), way))
}

/// A quadratic Bézier curve: its start, its control point and its end.
#[derive(Clone, Copy)]
pub struct Curve(pub [Point; 3]);

impl Curve {
    /// The control point lies to the right, by this share of the length.
    pub fn bent(a: Point, b: Point, bend: f64) -> Self {
        let chord = plus(b, -1.0, a);
        Self([a, plus(plus(a, 0.5, chord), bend, normal(chord)), b])
    }

    /// The point and the direction at `t`, from 0 to 1.
    pub fn at(self, t: f64) -> (Point, Point) {
        let ([start, control, end], between) =
            (self.0, |from, to| plus(from, t, plus(to, -1.0, from)));
        let (early, late) = (between(start, control), between(control, end));
        (between(early, late), direction(early, late))
    }

    /// The curve as straight pieces.
    pub fn segments(self) -> impl Iterator<Item = [Point; 2]> {
        let is_straight = distance(self.at(0.5).0, self.0[1]) < 1e-9;
        let count = if is_straight { 1 } else { 10 };
        let points = (0..=count).map(move |step| self.at(f64::from(step) / f64::from(count)).0);
        points.tuple_windows().map(|(a, b)| [a, b])
    }
}

#[derive(Clone, Copy)]
pub struct Rectangle {
    pub centre: Point,
    /// Half of its width and height.
    pub half: Point,
}

impl Rectangle {
    /// How far a point lies outside it.
    pub fn gap(&self, point: Point) -> f64 {
        let outside =
            |axis: usize| ((point[axis] - self.centre[axis]).abs() - self.half[axis]).max(0.0);
        distance([0.0; 2], [outside(0), outside(1)])
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|axis| {
            (self.centre[axis] - other.centre[axis]).abs() < self.half[axis] + other.half[axis]
        })
    }

    /// By the separating axis theorem.
    pub fn is_crossed_by(&self, [a, b]: [Point; 2]) -> bool {
        let chord = plus(b, -1.0, a);
        let bounds = Self {
            centre: plus(a, 0.5, chord),
            half: chord.map(|part| part.abs() / 2.0),
        };
        let (across, to) = (normal(chord), plus(self.centre, -1.0, a));
        self.overlaps(&bounds)
            && (across[0] * to[0] + across[1] * to[1]).abs()
                <= across[0].abs() * self.half[0] + across[1].abs() * self.half[1]
    }
}

/// The distance from each of a sample of the points to its nearest neighbour, least first.
pub fn gaps(points: &[Point]) -> Vec<f64> {
    let by_x = points
        .iter()
        .copied()
        .sorted_unstable_by(|a, b| a[0].total_cmp(&b[0]))
        .collect_vec();
    let gap = |index: usize| {
        let left = nearest(by_x[index], by_x[..index].iter().rev(), f64::INFINITY);
        nearest(by_x[index], by_x[index + 1..].iter(), left)
    };
    let sample = (0..by_x.len()).step_by(by_x.len() / 500 + 1).map(gap);
    sample
        .filter(|gap| gap.is_normal())
        .sorted_unstable_by(f64::total_cmp)
        .collect()
}

/// The distance to the nearest of `others`, at most `best`. They come by rising distance in x.
fn nearest<'a>(point: Point, others: impl Iterator<Item = &'a Point>, mut best: f64) -> f64 {
    for &other in others {
        if (other[0] - point[0]).abs() >= best {
            break;
        }
        best = best.min(distance(point, other));
    }
    best
}
