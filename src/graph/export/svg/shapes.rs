//! Plane geometry, and SVG's elements in the picture's style.

use svg::node::element::{Group, Path, Text};

use crate::graph::Point;

/// How far `point` is from the straight line that runs from `a` to `b`.
pub fn distance_to_segment(point: Point, a: Point, b: Point) -> f64 {
    let along: f64 = (0..2).map(|i| (point[i] - a[i]) * (b[i] - a[i])).sum();
    let share = (along / distance(a, b).powi(2)).clamp(0.0, 1.0);
    distance(point, beside(a, b, share, 0.0))
}

/// The point `share` of the way from `a` to `b`, and `offset` to the side.
pub fn beside(a: Point, b: Point, share: f64, offset: f64) -> Point {
    let ([dx, dy], aside) = ([b[0] - a[0], b[1] - a[1]], offset / distance(a, b));
    [
        a[0] + share * dx + aside * dy,
        a[1] + share * dy - aside * dx,
    ]
}

pub fn distance(a: Point, b: Point) -> f64 {
    (b[0] - a[0]).hypot(b[1] - a[1]).max(1e-6)
}

/// Text centred on a point.
pub fn text(content: &str, [x, y]: Point, size: f64, colour: &str) -> Text {
    let text = Text::new(content)
        .set("x", round(x))
        .set("y", round(y + 0.35 * size));
    text.set("font-size", round(size)).set("fill", colour)
}

pub fn round(value: f64) -> f32 {
    ((value * 100.0).round() / 100.0) as f32
}

/// A point in SVG path syntax.
pub fn coordinates([x, y]: Point) -> String {
    format!("{},{}", round(x), round(y))
}

pub fn stroke(lines: &[String], colour: &str, width: f64) -> Group {
    let group = paths(lines).set("fill", "none").set("stroke", colour);
    group.set("stroke-width", round(width))
}

/// Lines or arrowheads as several paths, since XML parsers refuse an attribute of megabytes.
pub fn paths(shapes: &[String]) -> Group {
    let path = |some: &[String]| Path::new().set("d", some.join(" "));
    shapes.chunks(1000).map(path).fold(Group::new(), Group::add)
}
