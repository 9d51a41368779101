//! A grid as cells: walls dark, and a cell darker the more it costs.

use itertools::Itertools;
use svg::Node;
use svg::node::element::{Group, Rectangle};

use super::shapes::{round, stroke, text};
use super::{EDGE, INK, MIN_FONT};
use crate::graph::Point;

/// `first` is the centre of the top left cell.
pub fn cells(rows: &[String], first: Point, side: f64) -> Group {
    let corner = |x: usize, y: usize| {
        let at = |axis: usize, index: usize| round(first[axis] + (index as f64 - 0.5) * side);
        (at(0, x), at(1, y))
    };
    let mut group = Group::new().set("shape-rendering", "crispEdges");
    for (y, row) in rows.iter().enumerate() {
        let mut x = 0;
        for (count, cell) in row.chars().dedup_with_count() {
            let (fill, opacity) = match (cell, cell.to_digit(10)) {
                ('#', _) => (INK, 1.0),
                (_, Some(cost @ 2..)) => ("#a1762a", 0.07 * f64::from(cost)),
                _ => ("white", 0.0),
            };
            if opacity > 0.0 {
                let (left, top) = corner(x, y);
                let run = Rectangle::new().set("x", left).set("y", top);
                let run = run
                    .set("width", round(side * count as f64))
                    .set("height", round(side));
                group.append(run.set("fill", fill).set("fill-opacity", round(opacity)));
            }
            if cell.is_ascii_digit() && 0.3 * side >= MIN_FONT {
                for column in x..x + count {
                    // In the corner, since the solution runs through the middle.
                    let place = [
                        first[0] + (column as f64 - 0.3) * side,
                        first[1] + (y as f64 - 0.3) * side,
                    ];
                    group.append(text(&cell.to_string(), place, 0.3 * side, INK));
                }
            }
            x += count;
        }
    }
    let width = rows.first().map_or(0, |row| row.chars().count());
    let height = rows.len();
    let across = (0..=height).map(|y| (corner(0, y), corner(width, y)));
    let down = (0..=width).map(|x| (corner(x, 0), corner(x, height)));
    let line = |((x, y), (end_x, end_y))| format!("M{x},{y} L{end_x},{end_y}");
    let lines = across.chain(down).map(line).collect_vec();
    let lines = stroke(&lines, EDGE, (0.03 * side).min(1.0));
    Group::new().add(group).add(lines)
}
