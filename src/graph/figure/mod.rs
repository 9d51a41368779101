//! A [`Scene`] as SVG, layer by layer. The picture of a graph and a step of a trace are both made of these.

mod grid;
pub(crate) mod shapes;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use svg::Node;
use svg::node::element::{Circle, Element, Group, Title};

use super::Point;
use super::scene::geometry::{Curve, normal, plus};
use super::scene::{ARROW, Edge, Scene, Slot, arrowhead, text_width};
use shapes::{coordinates, paths, plain, rectangle, round, stroke, text};

pub(crate) const INK: &str = "#1f2933";
pub(crate) const EDGE: &str = "#9aa5b1";
pub(crate) const MARK: &str = "#d55e00";
/// A figure in a file has this type, and fills this box. It grows to the second box for its labels.
const FILE_EM: f64 = 20.0;
const FILE_BOXES: [Point; 2] = [[1200.0, 900.0], [2200.0, 1800.0]];
/// The most ems between neighbouring states.
const WIDEST_SPACING: f64 = 11.0;

/// How a state is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub fill: &'static str,
    pub line: &'static str,
    /// In ems.
    pub line_width: f64,
    pub text: &'static str,
}

pub(crate) struct Figure<'a> {
    pub scene: &'a Scene,
    /// The size of the type, and of one of the scene's units.
    pub em: f64,
    pixels: f64,
    pub size: Point,
    origin: Point,
    bends: FxHashMap<(usize, usize), f64>,
}

impl<'a> Figure<'a> {
    /// As large as its labels need, within reason. `cell` is the ems that a grid's cell needs.
    pub fn for_file(scene: &'a Scene, cell: f64) -> Self {
        let needed = FILE_EM * scene.full_scale.max(cell);
        let [usual, largest] = FILE_BOXES.map(|size| Self::within(scene, size, FILE_EM));
        if usual.pixels < needed
            && (needed <= largest.pixels || scene.is_small() && scene.grid.is_none())
        {
            return Self::new(scene, FILE_EM, needed.min(largest.pixels));
        }
        usual
    }

    /// As large as fits, with type of this size.
    pub fn within(scene: &'a Scene, size: Point, em: f64) -> Self {
        let fit = |axis: usize| {
            (size[axis] - em * (scene.margins[0][axis] + scene.margins[1][axis] + 1.0))
                / extent(scene)[axis].max(1e-9)
        };
        let widest = em * scene.full_scale.max(WIDEST_SPACING / scene.spacing);
        Self::new(scene, em, fit(0).min(fit(1)).min(widest).max(1e-9))
    }

    fn new(scene: &'a Scene, em: f64, pixels: f64) -> Self {
        let ([before, after], extent) = (scene.margins, extent(scene));
        let both_ways = |edge: &Edge| {
            let back = (!edge.is_one_way).then_some(((edge.to, edge.from), -edge.bend));
            back.into_iter().chain([((edge.from, edge.to), edge.bend)])
        };
        Self {
            scene,
            em,
            pixels,
            size: [0, 1]
                .map(|axis| extent[axis] * pixels + em * (before[axis] + after[axis] + 1.0)),
            origin: [0, 1].map(|axis| {
                em * (before[axis] + 0.5) + (extent[axis] - scene.extent[axis]) / 2.0 * pixels
            }),
            bends: scene
                .edges
                .iter()
                .filter(|edge| edge.bend != 0.0)
                .flat_map(both_ways)
                .collect(),
        }
    }

    pub fn scale(&self) -> f64 {
        self.pixels / self.em * (1.0 + 1e-9)
    }

    fn project(&self, point: Point) -> Point {
        plus(self.origin, self.pixels, point)
    }

    pub fn at(&self, state: usize) -> Point {
        self.project(self.scene.positions[state])
    }

    pub fn radius(&self) -> f64 {
        match self.scene.grid {
            Some(_) => 0.43 * self.pixels,
            None => self.em * self.scene.radius(self.scale()),
        }
    }

    pub fn shows_names(&self) -> bool {
        self.scene.has_names_inside && self.scale() >= self.scene.dot_scale
    }

    pub fn line_width(&self) -> f64 {
        (0.05 * self.pixels * self.scene.spacing).clamp(0.5, 0.11 * self.em)
    }

    fn edges(&self, is_shown: &dyn Fn(usize) -> bool) -> impl Iterator<Item = (usize, &Edge)> {
        self.scene
            .edges
            .iter()
            .enumerate()
            .filter(move |(_, edge)| is_shown(edge.to))
    }

    /// The cells of a grid, or the edges to the states that are shown.
    pub fn ground(&self, is_shown: &dyn Fn(usize) -> bool) -> Group {
        match &self.scene.grid {
            Some(rows) => self.cells(rows),
            None => self.lines(
                self.edges(is_shown).map(|(_, edge)| (edge.from, edge.to)),
                EDGE,
                self.line_width(),
            ),
        }
    }

    pub fn lines(
        &self,
        moves: impl Iterator<Item = (usize, usize)>,
        colour: &str,
        width: f64,
    ) -> Group {
        let line = |(from, to)| {
            let bend = self.bends.get(&(from, to)).copied().unwrap_or(0.0);
            let [start, control, end] = Curve::bent(self.at(from), self.at(to), bend)
                .0
                .map(coordinates);
            format!("M{start} Q{control},{end}")
        };
        stroke(&moves.map(line).collect_vec(), colour, width)
    }

    /// The heads of the one-way edges.
    pub fn arrows(&self) -> Group {
        let size = (ARROW * self.em).min(0.2 * self.pixels * self.scene.spacing);
        let head = |edge| {
            let (centre, way) = arrowhead(edge, self.scene, self.scale());
            let corner = |along: f64, aside: f64| {
                coordinates(plus(
                    plus(self.project(centre), along * size, way),
                    aside * size,
                    normal(way),
                ))
            };
            format!(
                "M{} L{} L{} z",
                corner(1.0, 0.0),
                corner(-1.0, 0.8),
                corner(-1.0, -0.8)
            )
        };
        paths(
            &self
                .scene
                .edges
                .iter()
                .filter(|edge| edge.is_one_way)
                .map(head)
                .collect_vec(),
        )
        .set("fill", INK)
    }

    /// States with their names inside, or else as tooltips.
    pub fn states(&self, states: impl Iterator<Item = usize>, look: Look) -> Group {
        self.shapes(states, look, self.scene.grid.is_some())
    }

    /// The same in the other shape, which on a grid is a circle.
    pub fn other_states(&self, states: impl Iterator<Item = usize>, look: Look) -> Group {
        self.shapes(states, look, self.scene.grid.is_none())
    }

    fn shapes(&self, states: impl Iterator<Item = usize>, look: Look, are_square: bool) -> Group {
        let (radius, mut names) = (self.radius(), Group::new());
        let mut discs = Group::new()
            .set("fill", look.fill)
            .set("stroke", look.line)
            .set(
                "stroke-width",
                round((look.line_width * self.em).min(radius / 2.0)),
            );
        for state in states {
            let (at, name) = (self.at(state), &self.scene.names[state]);
            let mut shape: Element = if are_square {
                rectangle(at, [2.0 * radius; 2]).into()
            } else {
                circle(at, radius).into()
            };
            if self.shows_names() {
                names.append(text(name, at, self.em, look.text));
            } else {
                shape.append(Title::new(plain(name)));
            }
            discs.append(shape);
        }
        Group::new().add(discs).add(names)
    }

    /// The names beside their states, the costs and the tags, as far as they fit.
    pub fn labels(&self, is_shown: &dyn Fn(usize) -> bool) -> Group {
        let (scene, mut group) = (self.scene, Group::new());
        if let Some(rows) = &scene.grid {
            return self.cell_labels(rows);
        }
        for (index, edge) in self.edges(is_shown) {
            let middle = edge.curve(&scene.positions).at(0.5).0;
            if let Some(slot) = self.slot(&scene.slots.costs, index) {
                group.append(self.label(edge.cost.as_deref().unwrap_or("1"), middle, slot, INK));
            }
        }
        for (state, name) in scene.names.iter().enumerate().filter(|own| is_shown(own.0)) {
            if let Some(slot) = self.slot(&scene.slots.names, state) {
                group.append(self.label(name, scene.positions[state], slot, INK));
            }
        }
        for (&(state, word), slot) in scene
            .tags
            .iter()
            .zip(&scene.slots.tags)
            .filter(|own| is_shown(own.0.0))
        {
            if slot.is_shifted() {
                let ends = [0.0, self.pixels].map(|along| {
                    coordinates(plus(
                        plus(self.at(state), self.radius(), slot.rim),
                        along,
                        slot.shift,
                    ))
                });
                group.append(
                    stroke(&[format!("M{} L{}", ends[0], ends[1])], MARK, 1.0)
                        .set("stroke-dasharray", "3 3"),
                );
            }
            group.append(
                self.label(word, scene.positions[state], slot, MARK)
                    .set("font-weight", "bold"),
            );
        }
        group
    }

    /// A search's numbers beside a state, if they fit.
    pub fn values(&self, state: usize, words: &str, colour: &str) -> Option<Group> {
        let slot = self.slot(&self.scene.slots.values, state)?;
        Some(self.label(words, self.scene.positions[state], slot, colour))
    }

    fn slot<'s>(&self, slots: &'s [Slot], index: usize) -> Option<&'s Slot> {
        slots
            .get(index)
            .or(slots.first())
            .filter(|slot| slot.from <= self.scale())
    }

    /// Words on a white ground. If they are narrower than their slot, they keep to its near side.
    fn label(&self, words: &str, anchor: Point, slot: &Slot, colour: &str) -> Group {
        let width = text_width(words).min(slot.width);
        let slack = (slot.width - width) / 2.0 * (2.0 * slot.rim[0]).clamp(-1.0, 1.0);
        let at = plus(
            self.project(plus(anchor, 1.0, slot.shift)),
            self.radius(),
            slot.rim,
        );
        let at = plus(at, self.em, [slot.offset[0] - slack, slot.offset[1]]);
        let ground =
            rectangle(at, [(width + 0.15) * self.em, self.em]).set("rx", round(self.em / 4.0));
        Group::new()
            .add(ground.set("fill", "white"))
            .add(text(words, at, self.em, colour))
    }
}

/// A grid reaches half a cell past the centres of its outer cells.
fn extent(scene: &Scene) -> Point {
    scene
        .extent
        .map(|size| size + f64::from(scene.grid.is_some()))
}

pub(crate) fn circle([x, y]: Point, radius: f64) -> Circle {
    Circle::new()
        .set("cx", round(x))
        .set("cy", round(y))
        .set("r", round(radius))
}
