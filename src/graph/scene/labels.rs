//! One label: the places that it may take, and what is wrong with each.

use serde::Serialize;

use super::geometry::{Rectangle, distance, normal, plus};
use super::{ARROW, Scene};
use crate::graph::Point;

const HEIGHT: f64 = 1.0;
/// Between a label and what it names.
const GAP: f64 = 0.28;
/// Sixteenths of a turn from the right, in order of preference: below, above, the sides, the rest.
const DIRECTIONS: [u8; 16] = [4, 12, 0, 8, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15];
/// Where a cost may lie along its edge, in order of preference.
const STOPS: [f64; 9] = [0.5, 0.43, 0.57, 0.36, 0.64, 0.29, 0.71, 0.22, 0.78];
/// How far a tag may go from its state, as shares of the picture's size.
const LEADERS: [f64; 11] = [0.03, 0.06, 0.1, 0.14, 0.19, 0.25, 0.32, 0.4, 0.5, 0.7, 1.0];

/// Where a label lies. Its centre is its state or the middle of its edge, plus all three vectors.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Slot {
    /// In units.
    pub shift: Point,
    /// In radii of a state.
    pub rim: Point,
    /// In ems.
    pub offset: Point,
    pub width: f64,
    /// The least scale at which it fits.
    pub from: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Tag,
    Name,
    Cost,
    Values,
}

#[derive(Clone, Copy)]
pub(super) struct Label {
    pub kind: Kind,
    /// Its state, or a cost's edge.
    pub owner: usize,
    pub anchor: Point,
    pub slot: Slot,
}

/// About how wide a text is in Helvetica. A file cannot measure it, and the page must agree with the file.
pub(crate) fn text_width(text: &str) -> f64 {
    let width = |letter: char| match letter {
        'i' | 'j' | 'l' | '\'' | '|' => 0.24,
        'f' | 'r' | 't' | 'I' | ' ' | '.' | ',' | ':' | ';' | '!' | '/' | '-' | '(' | ')' | '['
        | ']' => 0.31,
        'm' | 'w' | 'M' | 'W' => 0.86,
        '\u{2000}'.. => 1.0,
        _ if letter.is_uppercase() => 0.7,
        _ => 0.565,
    };
    text.chars().map(width).sum()
}

impl Slot {
    pub fn is_shifted(&self) -> bool {
        distance(self.shift, [0.0; 2]) > 0.0
    }

    /// The slot whose edge touches a point in this direction.
    pub(super) fn towards(direction: Point, width: f64) -> Self {
        let half = [width / 2.0, HEIGHT / 2.0];
        let offset = [0, 1].map(|axis| (2.0 * direction[axis]).clamp(-1.0, 1.0) * half[axis]);
        Self {
            rim: direction,
            offset: plus(offset, GAP, direction),
            width,
            ..Self::default()
        }
    }
}

impl Label {
    pub fn new(kind: Kind, owner: usize, width: f64, scene: &Scene) -> Self {
        let anchor = match kind {
            Kind::Cost => scene.edges[owner].curve(&scene.positions).at(0.5).0,
            _ => scene.positions[owner],
        };
        Self {
            kind,
            owner,
            anchor,
            slot: Slot {
                width,
                ..Slot::default()
            },
        }
    }

    /// What it covers, in units.
    pub fn rectangle(&self, scene: &Scene, scale: f64) -> Rectangle {
        let Slot {
            shift,
            rim,
            offset,
            width,
            ..
        } = self.slot;
        let ems = plus(offset, scene.radius(scale), rim);
        Rectangle {
            centre: plus(plus(self.anchor, 1.0, shift), 1.0 / scale, ems),
            half: [(width / 2.0 + 0.08) / scale, HEIGHT / 2.0 / scale],
        }
    }

    /// Each place that it may take, with a penalty that rises as the place is less natural.
    pub fn candidates(&self, scene: &Scene, scale: f64) -> Vec<(Self, f64)> {
        let (width, at) = (self.slot.width, |slot, penalty| {
            (Self { slot, ..*self }, penalty)
        });
        if self.kind == Kind::Cost {
            return self
                .along_edge(scene, scale)
                .map(|(slot, penalty)| at(slot, penalty))
                .collect();
        }
        let around = DIRECTIONS.into_iter().zip(0..).map(|(sixteenths, rank)| {
            let (sine, cosine) = (f64::from(sixteenths) * std::f64::consts::FRAC_PI_8).sin_cos();
            // The numbers prefer the side above, since the name has the one below.
            let direction = [
                cosine,
                if self.kind == Kind::Values {
                    -sine
                } else {
                    sine
                },
            ];
            (
                Slot::towards(
                    direction.map(|part| (part * 1000.0).round() / 1000.0),
                    width,
                ),
                f64::from(rank) / 4.0,
            )
        });
        let mut all: Vec<_> = around
            .clone()
            .map(|(slot, penalty)| at(slot, penalty))
            .collect();
        let size = scene.extent[0].max(scene.extent[1]);
        for share in LEADERS.into_iter().filter(|_| self.kind == Kind::Tag) {
            all.extend(around.clone().take(8).map(|(slot, penalty)| {
                let end = plus(self.anchor, share * size, slot.rim);
                let shift =
                    [0, 1].map(|axis| end[axis].clamp(0.0, scene.extent[axis]) - self.anchor[axis]);
                at(Slot { shift, ..slot }, 10.0 + penalty + 100.0 * share)
            }));
        }
        all
    }

    fn along_edge(&self, scene: &Scene, scale: f64) -> impl Iterator<Item = (Slot, f64)> {
        let (edge, width) = (&scene.edges[self.owner], self.slot.width);
        let curve = edge.curve(&scene.positions);
        let bare = distance(curve.0[0], curve.0[2]) * scale - 2.0 * scene.radius(scale);
        // On its edge a cost cannot be mistaken, but it would hide a short one.
        let on_edge = if bare > width + 2.5 { 0.0 } else { 15.0 };
        STOPS.into_iter().zip(0..).flat_map(move |(stop, rank)| {
            let ((point, way), rank) = (curve.at(stop), f64::from(rank));
            let shift = plus(point, -1.0, self.anchor);
            // Inside its bend, a cost would seem to belong to the opposite move.
            let sides = [-1.0, 1.0]
                .into_iter()
                .filter(move |side| side * edge.bend >= 0.0);
            let beside = sides.map(move |side| {
                let slot = Slot::towards(normal(way).map(|part| side * part), width);
                let offset = plus(slot.offset, -GAP / 2.0, slot.rim);
                (
                    Slot {
                        shift,
                        offset,
                        rim: [0.0; 2],
                        ..slot
                    },
                    rank + 6.0,
                )
            });
            beside.chain([(
                Slot {
                    shift,
                    width,
                    ..Slot::default()
                },
                rank + on_edge,
            )])
        })
    }

    /// Whether it covers no state and no arrowhead, and is nearer to its own state than to any other.
    pub fn is_clear(&self, scene: &Scene, scale: f64) -> bool {
        let (area, radius) = (
            self.rectangle(scene, scale),
            (scene.radius(scale) + 0.1) / scale,
        );
        let is_beside = self.kind != Kind::Cost && !self.slot.is_shifted();
        let own = (area.gap(self.anchor), distance(area.centre, self.anchor));
        // Numbers do not say whose they are, as a name would.
        let margin = if self.kind == Kind::Values { 1.6 } else { 1.1 };
        let is_in_the_way = |&point: &Point| {
            let gap = area.gap(point);
            gap < radius
                || is_beside
                    && distance(point, self.anchor) > 0.0
                    && (gap < margin * own.0 || distance(area.centre, point) < 1.05 * own.1)
        };
        let covers_head = |edge: &super::Edge| {
            let head = || arrowhead(edge, scene, scale).0;
            edge.is_one_way
                && area.gap(scene.positions[edge.to]) < 4.0 / scale
                && area.gap(head()) < ARROW / scale
        };
        !scene.positions.iter().any(is_in_the_way) && !scene.edges.iter().any(covers_head)
    }
}

/// The centre and the direction of the arrowhead that touches an edge's end.
pub(crate) fn arrowhead(edge: &super::Edge, scene: &Scene, scale: f64) -> (Point, Point) {
    let curve = edge.curve(&scene.positions);
    // Near its end, a curve moves twice as fast as the line from its control point.
    let speed = 2.0 * distance(curve.0[1], curve.0[2]) * scale;
    curve.at((1.0 - (1.1 * scene.radius(scale) + ARROW) / speed).max(0.5))
}
