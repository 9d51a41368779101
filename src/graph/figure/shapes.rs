//! SVG's elements in the figures' style.

use svg::Document;
use svg::node::element::{Group, Path, Rectangle, Text, Title};

use super::INK;
use crate::graph::Point;

/// A white page with a heading.
pub fn document(title: &str, [width, height]: Point, heading: f64) -> Document {
    let document = Document::new()
        .set("viewBox", (0, 0, width.round(), height.round()))
        .set(
            "font-family",
            "Helvetica, Arial, 'Liberation Sans', sans-serif",
        )
        .set("text-anchor", "middle")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(Title::new(plain(title)))
        .add(
            Rectangle::new()
                .set("width", "100%")
                .set("height", "100%")
                .set("fill", "white"),
        );
    if heading == 0.0 {
        return document;
    }
    let size = (1.8 * width / title.chars().count().max(1) as f64).min(heading / 2.0);
    document.add(text(title, [width / 2.0, 0.55 * heading], size, INK))
}

/// The text without the characters that XML cannot hold, even escaped.
pub fn plain(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'),
        " ",
    )
}

/// Text centred on a point.
pub fn text(content: &str, [x, y]: Point, size: f64, colour: &str) -> Text {
    let text = Text::new(plain(content))
        .set("x", round(x))
        .set("y", round(y + 0.35 * size));
    text.set("font-size", round(size)).set("fill", colour)
}

pub fn rectangle([x, y]: Point, [width, height]: Point) -> Rectangle {
    let corner = Rectangle::new()
        .set("x", round(x - width / 2.0))
        .set("y", round(y - height / 2.0));
    corner
        .set("width", round(width))
        .set("height", round(height))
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
