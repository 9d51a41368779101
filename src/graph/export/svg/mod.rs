//! A finished picture of a state graph, made for a slide.

mod grid;
mod shapes;

use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use svg::node::element::{Circle, Group, Rectangle, Title};
use svg::{Document, Node};

use super::Picture;
use crate::graph::Point;
use shapes::{beside, coordinates, distance, distance_to_segment, paths, round, stroke, text};

const INK: &str = "#1f2933";
const EDGE: &str = "#9aa5b1";
const MARK: &str = "#d55e00";
const MARK_FILL: &str = "#ffe8d6";
/// The box that the states are fitted into, and the room around it.
const BOX: [f64; 2] = [1200.0, 900.0];
const MARGIN: f64 = 90.0;
const HEADING: f64 = 60.0;
/// Smaller text than this could not be read on a slide.
const MIN_FONT: f64 = 8.0;
/// Up to this many states, a name too small to read inside its state goes beside it.
const MAX_NAMED: usize = 60;
const NAME_FONT: f64 = 20.0;

/// The picture in the page's units.
struct Canvas<'a> {
    picture: &'a Picture,
    points: Vec<Point>,
    size: Point,
    spacing: f64,
    radius: f64,
    /// The size of the labels inside the states, if they fit.
    font: Option<f64>,
    /// Where the point 0,0 lies.
    origin: Point,
}

pub(super) fn write(picture: &Picture, out: &mut impl Write) -> io::Result<()> {
    let canvas = Canvas::new(picture);
    let [width, height] = canvas.size.map(f64::round);
    let heading_size = (1.8 * width / picture.title.chars().count().max(1) as f64).min(30.0);
    let heading_place = [width / 2.0, HEADING * 0.7];
    let page = Rectangle::new().set("width", "100%").set("height", "100%");
    let document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("text-anchor", "middle")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(Title::new(&picture.title))
        .add(page.set("fill", "white"))
        .add(text(&picture.title, heading_place, heading_size, INK));
    let document = match &picture.grid {
        Some(rows) => document
            .add(grid::cells(rows, canvas.origin, canvas.spacing))
            .add(canvas.solution()),
        None => document
            .add(canvas.moves())
            // The solution lies over the states that it only passes, and under those that it visits.
            .add(canvas.states(false))
            .add(canvas.solution())
            .add(canvas.states(true))
            .add(canvas.labels()),
    };
    writeln!(out, "{}", document.add(canvas.ends()))
}

impl Picture {
    /// Where the SVG draws each state of the marked path, and the radius of a state.
    pub(crate) fn path_in_svg(&self) -> (Vec<(f32, f32)>, f32) {
        let canvas = Canvas::new(self);
        let places = self.path.iter().map(|&state| canvas.at(state));
        (places.collect(), round(canvas.radius))
    }
}

impl<'a> Canvas<'a> {
    fn new(picture: &'a Picture) -> Self {
        let range = |axis: usize| {
            let values = picture.positions.iter().map(|point| point[axis]);
            values.minmax().into_option().unwrap_or_default()
        };
        let (ranges, gap) = match picture.grid.as_deref() {
            Some(rows @ [first, ..]) => {
                let counts = [first.chars().count(), rows.len()];
                (counts.map(|count| (-0.5, count as f64 - 0.5)), 1.0)
            }
            _ => ([range(0), range(1)], picture.spacing()),
        };
        let extent = ranges.map(|(low, high)| high - low);
        let scale = (BOX[0] / extent[0])
            .min(BOX[1] / extent[1])
            .min(320.0 / gap);
        let width = (extent[0] * scale + 2.0 * MARGIN).max(900.0);
        let corner = [(width - extent[0] * scale) / 2.0, HEADING + MARGIN];
        let place = |point: &Point| [0, 1].map(|a| corner[a] + (point[a] - ranges[a].0) * scale);
        let spacing = gap * scale;
        let letters = picture
            .labels
            .iter()
            .map(|label| label.chars().count())
            .max();
        let roomy = (0.38 * spacing).min(40.0);
        let font = (2.45 * roomy / letters.unwrap_or(1).max(2) as f64).min(24.0);
        let least = if picture.labels.len() <= MAX_NAMED {
            0.7 * NAME_FONT
        } else {
            MIN_FONT
        };
        let font = Some(font).filter(|&font| font >= least && picture.grid.is_none());
        Self {
            picture,
            points: picture.positions.iter().map(place).collect(),
            size: [width, extent[1] * scale + 2.0 * MARGIN + HEADING],
            spacing,
            radius: if font.is_some() {
                roomy
            } else {
                (0.17 * spacing).min(12.0)
            },
            font,
            origin: place(&[0.0, 0.0]),
        }
    }

    fn has_names_beside(&self) -> bool {
        self.font.is_none() && self.points.len() <= MAX_NAMED && self.picture.grid.is_none()
    }

    /// Every move. Only a one-way move has an arrowhead.
    fn moves(&self) -> Group {
        let arcs = &self.picture.arcs;
        let costs: FxHashMap<_, _> = arcs
            .iter()
            .map(|&(from, to, cost)| ((from, to), cost))
            .collect();
        let has_room = self.spacing >= 60.0 || self.has_names_beside();
        let shows_costs = has_room && arcs.iter().any(|arc| arc.2 != self.picture.unit);
        let (mut lines, mut heads, mut cost_labels) = (Vec::new(), Vec::new(), Group::new());
        for &(from, to, cost) in arcs {
            let back = costs.get(&(to, from)).copied();
            if back.is_none() || from < to {
                lines.push(self.line(from, to));
            }
            if back.is_none() {
                heads.push(self.arrowhead(from, to, 1.0));
            }
            if shows_costs && (back != Some(cost) || from < to) {
                let written = format!("{:#}", self.picture.amount(cost));
                // A cost for one direction only is drawn nearer to that move's source.
                let share = if back == Some(cost) { 0.5 } else { 0.42 };
                let [a, b] = [from, to].map(|state| self.points[state]);
                // Beside a steep line, a wider number needs more room.
                let steepness = (b[1] - a[1]).abs() / distance(a, b);
                let room = 18.0 + 6.0 * steepness * (written.len() - 1) as f64;
                let place = beside(a, b, share, self.bend(from, to) / 2.0 + room);
                let size = if self.has_names_beside() { 18.0 } else { 22.0 };
                cost_labels.append(text(&written, place, size, INK));
            }
        }
        Group::new()
            .add(stroke(&lines, EDGE, self.line_width()))
            .add(paths(&heads).set("fill", EDGE))
            .add(cost_labels)
    }

    fn line_width(&self) -> f64 {
        (0.05 * self.spacing).clamp(0.5, 3.0)
    }

    fn solution(&self) -> Group {
        let (mut way, mut way_heads) = (Vec::new(), Vec::new());
        for (&from, &to) in self.picture.path.iter().tuple_windows() {
            way.push(self.line(from, to));
            if self.font.is_some() || self.has_names_beside() {
                way_heads.push(self.arrowhead(from, to, 1.25));
            }
        }
        let width = (2.4 * self.line_width()).max(0.2 * self.spacing.min(12.0));
        Group::new()
            .add(stroke(&way, MARK, width))
            .add(paths(&way_heads).set("fill", MARK))
    }

    /// The states on the solution, or the others.
    fn states(&self, are_marked: bool) -> Group {
        let marked = self.picture.marked_states();
        let (line, fill) = if are_marked {
            (MARK, MARK_FILL)
        } else {
            (INK, "white")
        };
        let group = Group::new().set("stroke-width", round(0.07 * self.radius));
        let mut group = match self.font {
            Some(_) => group.set("fill", fill).set("stroke", line),
            None => group.set("fill", line),
        };
        let labels = self.picture.labels.iter().enumerate();
        for (state, label) in labels.filter(|(state, _)| marked.contains(state) == are_marked) {
            let circle = self.circle(state, self.radius);
            group.append(match self.font {
                Some(_) => circle,
                None => circle.add(Title::new(label)),
            });
        }
        group
    }

    fn labels(&self) -> Group {
        if self.has_names_beside() {
            let path = &self.picture.path;
            let is_end = |state| [path.first(), path.last()].contains(&Some(&state));
            let labels = self.picture.labels.iter().enumerate();
            let others = labels.filter(|&(state, _)| !is_end(state));
            let name = |(state, label): (_, &String)| self.caption(state, self.radius, label, INK);
            return others.map(name).fold(Group::new(), Group::add);
        }
        let labels = self.picture.labels.iter().zip(&self.points);
        let written = labels.filter_map(|(label, &at)| Some(text(label, at, self.font?, INK)));
        written.fold(Group::new(), Group::add)
    }

    /// Rings and captions for the two ends of the marked path.
    fn ends(&self) -> Group {
        let mut group = Group::new();
        let path = &self.picture.path;
        let ends = [
            ("start", path.first()),
            ("goal", path.last().filter(|_| path.len() > 1)),
        ];
        for (name, state) in ends {
            let Some(&state) = state else { continue };
            let radius = self.radius.max(5.0) + 6.0;
            let ring = self.circle(state, radius).set("fill", "none");
            group.append(ring.set("stroke", MARK).set("stroke-width", 3));
            let caption = match self.font {
                Some(_) => name.to_owned(),
                None => format!("{name} {}", self.picture.labels[state]),
            };
            group.append(self.caption(state, radius, &caption, MARK));
        }
        group
    }

    fn at(&self, state: usize) -> (f32, f32) {
        self.points[state].map(round).into()
    }

    fn circle(&self, state: usize, radius: f64) -> Circle {
        let ((x, y), radius) = (self.at(state), round(radius));
        Circle::new().set("cx", x).set("cy", y).set("r", radius)
    }

    /// Words beside a state, with a white rim that keeps them clear of lines.
    fn caption(&self, state: usize, radius: f64, words: &str, colour: &str) -> Group {
        let place = self.caption_place(state, radius, 6.0 * words.chars().count() as f64);
        let bold = |colour| text(words, place, NAME_FONT, colour).set("font-weight", "bold");
        let rim = bold("white").set("stroke", "white").set("stroke-width", 7);
        Group::new().add(rim).add(bold(colour))
    }

    /// The place around a state where a caption of half-width `reach` covers the least.
    fn caption_place(&self, state: usize, radius: f64, reach: f64) -> Point {
        let [x, y] = self.points[state];
        let (across, down) = (radius + reach + 6.0, radius + 18.0);
        let inside = |[x, y]: Point| [x.max(reach).min(self.size[0] - reach), y];
        let places = [
            [x, y + down],
            [x, y - down],
            [x - across, y],
            [x + across, y],
            [x - reach, y + down],
            [x + reach, y + down],
            [x - reach, y - down],
            [x + reach, y - down],
        ]
        .map(inside);
        let covered = |place: &Point| {
            let near = |point: &&Point| {
                (point[0] - place[0]).abs() < reach + self.radius
                    && (point[1] - place[1]).abs() < 11.0 + self.radius
            };
            let crosses = |&&(from, to, _): &&(usize, usize, _)| {
                let points =
                    [-0.8, -0.4, 0.0, 0.4, 0.8].map(|part| [place[0] + part * reach, place[1]]);
                let gap = |point| distance_to_segment(point, self.points[from], self.points[to]);
                points.into_iter().any(|point| gap(point) < NAME_FONT)
            };
            let lines = self.picture.arcs.iter().filter(|_| self.has_names_beside());
            (
                self.points.iter().filter(near).count(),
                lines.filter(crosses).count(),
            )
        };
        places.into_iter().min_by_key(covered).unwrap_or(places[0])
    }

    /// How far to the side a move's curve is pulled. A long straight one would run through states.
    fn bend(&self, from: usize, to: usize) -> f64 {
        let length = distance(self.points[from], self.points[to]);
        let side = if from < to { 1.0 } else { -1.0 };
        let is_in_the_way = |state: usize| {
            let gap = distance_to_segment(self.points[state], self.points[from], self.points[to]);
            state != from && state != to && gap < 1.5 * self.radius
        };
        let states = self.points.len();
        if length > 2.1 * self.spacing && (states > MAX_NAMED || (0..states).any(is_in_the_way)) {
            side * (0.1 * length + 0.5 * self.spacing)
        } else {
            0.0
        }
    }

    fn line(&self, from: usize, to: usize) -> String {
        let control = coordinates(self.control(from, to));
        let [start, end] = [from, to].map(|state| coordinates(self.points[state]));
        format!("M{start} Q{control},{end}")
    }

    /// The control point of a move's Bézier curve.
    fn control(&self, from: usize, to: usize) -> Point {
        beside(self.points[from], self.points[to], 0.5, self.bend(from, to))
    }

    fn arrowhead(&self, from: usize, to: usize, scale: f64) -> String {
        let (middle, end) = (self.control(from, to), self.points[to]);
        let size = scale * (0.6 * (self.spacing - 2.0 * self.radius)).min(18.0);
        let corner = |back: f64, offset| {
            coordinates(beside(end, middle, back / distance(middle, end), offset))
        };
        let [left, right] = [0.45, -0.45].map(|side| corner(self.radius + size, side * size));
        format!("M{} L{left} L{right} z", corner(self.radius, 0.0))
    }
}
