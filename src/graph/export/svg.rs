//! A finished picture of a state graph, made for a slide.

use std::io::{self, Write};

use itertools::Itertools;
use svg::node::element::Group;

use super::Picture;
use crate::graph::Point;
use crate::graph::figure::shapes::{document, round};
use crate::graph::figure::{EDGE, Figure, INK, Look, MARK};
use crate::graph::scene::{Edge, Scene, Sketch};

const HEADING: f64 = 60.0;
const NARROWEST: f64 = 900.0;
const PLAIN: Look = Look {
    fill: "white",
    line: INK,
    line_width: 0.08,
    text: INK,
};
const MARKED: Look = Look {
    fill: "#ffe8d6",
    line: MARK,
    line_width: 0.12,
    text: INK,
};

pub(super) fn write(picture: &Picture, out: &mut impl Write) -> io::Result<()> {
    let scene = picture.scene();
    let figure = Figure::for_file(&scene, 0.0);
    let width = figure.size[0].max(NARROWEST);
    let place = format!(
        "translate({} {HEADING})",
        round((width - figure.size[0]) / 2.0)
    );
    let page = document(&picture.title, [width, figure.size[1] + HEADING], HEADING);
    writeln!(
        out,
        "{}",
        page.add(picture.layers(&figure).set("transform", place))
    )
}

/// A picture for a box on a page, in that page's pixels.
#[derive(serde::Serialize)]
pub(crate) struct Inset {
    svg: String,
    /// Where each state of the marked path is.
    path: Vec<[f32; 2]>,
    radius: f32,
}

impl Picture {
    /// The type is as large as the labels allow, within `ems`.
    pub(crate) fn inset(&self, size: Point, ems: std::ops::RangeInclusive<u8>) -> Inset {
        let scene = self.scene();
        let figures = ems.map(|em| Figure::within(&scene, size, em.into()));
        let is_better = |own: &Figure<'_>| own.scale() >= scene.full_scale;
        let figure = figures
            .reduce(|best, own| if is_better(&own) { own } else { best })
            .expect("there is a size");
        Inset {
            svg: document(&self.title, figure.size, 0.0)
                .add(self.layers(&figure))
                .to_string(),
            path: self
                .path
                .iter()
                .map(|&state| figure.at(state).map(round))
                .collect(),
            radius: round(figure.radius()),
        }
    }

    fn scene(&self) -> Scene {
        Scene::new(Sketch {
            names: self.labels.iter().map(String::as_str).collect(),
            positions: self.positions.clone(),
            edges: Edge::of_arcs(&self.arcs, self.unit),
            start: self
                .ends
                .as_ref()
                .map(|ends| ends.0)
                .or(self.path.first().copied()),
            goals: self
                .ends
                .as_ref()
                .map_or(&self.path[self.path.len().saturating_sub(1)..], |ends| {
                    &ends.1
                }),
            grid: self.grid.as_deref(),
            ..Sketch::default()
        })
    }

    /// The solution lies over the states that it only passes, and under those that it visits.
    fn layers(&self, figure: &Figure<'_>) -> Group {
        let (marked, has_states) = (self.marked_states(), self.grid.is_none());
        let states = |are_marked, look: Look| {
            let own = (0..self.labels.len())
                .filter(|state| has_states && marked.contains(state) == are_marked);
            let dot = if are_marked { MARK } else { EDGE };
            figure.states(
                own,
                if figure.shows_names() {
                    look
                } else {
                    Look {
                        fill: dot,
                        line: "none",
                        ..look
                    }
                },
            )
        };
        let width = (2.4 * figure.line_width()).max(2.0);
        Group::new()
            .add(figure.ground(&|_| true))
            .add(states(false, PLAIN))
            .add(figure.lines(self.path.iter().copied().tuple_windows(), MARK, width))
            .add(figure.arrows())
            .add(states(true, MARKED))
            .add(figure.labels(&|_| true))
    }
}
