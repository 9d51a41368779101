//! A grid as cells: walls dark, and a cell darker the more it costs.

use itertools::Itertools;
use svg::Node;
use svg::node::element::Group;

use super::shapes::{coordinates, rectangle, round, stroke, text};
use super::{EDGE, Figure, INK};

const MUD: &str = "#a1762a";
/// The side of a cell, in ems, that holds its cost in a corner.
const CELL_FOR_COST: f64 = 2.2;

impl Figure<'_> {
    /// The walls, the mud and the lines between the cells.
    pub(super) fn cells(&self, rows: &[String]) -> Group {
        let (side, at) = (self.pixels, |x: f64, y: usize| self.project([x, y as f64]));
        let mut group = Group::new().set("shape-rendering", "crispEdges");
        for (y, row) in rows.iter().enumerate() {
            let mut x = 0.0;
            for (count, cell) in row.chars().dedup_with_count() {
                let run = rectangle(
                    at(x + (count - 1) as f64 / 2.0, y),
                    [side * count as f64, side],
                );
                match (cell, cell.to_digit(10)) {
                    ('#', _) => group.append(run.set("fill", INK)),
                    (_, Some(cost @ 2..)) => group.append(
                        run.set("fill", MUD)
                            .set("fill-opacity", round(0.07 * f64::from(cost))),
                    ),
                    _ => {}
                }
                x += count as f64;
            }
        }
        let [width, height] = self.scene.extent.map(|last| last as usize + 1);
        let corner =
            |x: usize, y: usize| coordinates(self.project([x as f64 - 0.5, y as f64 - 0.5]));
        let across = (0..=height).map(|y| format!("M{} L{}", corner(0, y), corner(width, y)));
        let down = (0..=width).map(|x| format!("M{} L{}", corner(x, 0), corner(x, height)));
        Group::new().add(group).add(stroke(
            &across.chain(down).collect_vec(),
            EDGE,
            (0.03 * side).min(1.0),
        ))
    }

    /// The cost of entering each cell that states one, and the letters of the start and the goals.
    pub(super) fn cell_labels(&self, rows: &[String]) -> Group {
        // In a corner, since the solution and the numbers are in the middle.
        let corner = |[x, y]: [f64; 2], way: f64| {
            let inset = way * (self.pixels / 2.0 - 0.5 * self.em).max(0.0);
            let [x, y] = self.project([x, y]);
            [x + inset, y + inset]
        };
        let mut group = Group::new();
        for (y, row) in rows
            .iter()
            .enumerate()
            .filter(|_| self.scale() >= CELL_FOR_COST)
        {
            for (x, cell) in row.chars().enumerate().filter(|own| own.1.is_ascii_digit()) {
                let at = corner([x as f64, y as f64], 1.0);
                group.append(rectangle(at, [0.8 * self.em, self.em]).set("fill", "#f3e7cd"));
                group.append(text(&cell.to_string(), at, self.em, INK).set("font-style", "italic"));
            }
        }
        for &(state, word) in &self.scene.tags {
            let at = corner(self.scene.positions[state], -1.0);
            group.append(rectangle(at, [1.1 * self.em; 2]).set("fill", INK));
            group.append(
                text(&word[..1].to_uppercase(), at, self.em, "white").set("font-weight", "bold"),
            );
        }
        group
    }
}
