//! Chooses a place for all labels, at the least scale at which they fit.
//!
//! Names and costs come first, then the tags, then a search's numbers. Each group is placed by the
//! min-conflicts heuristic: a label that overlaps another moves to its best place, and the place
//! that it leaves gains a penalty, so that the search does not cycle.

use itertools::{Itertools, chain};
use serde::Serialize;

use super::Scene;
use super::geometry::Rectangle;
use super::labels::{Kind, Label, Slot, text_width};
use crate::graph::Point;

/// No picture is expected to be drawn smaller than this, in ems.
const SMALLEST_PICTURE: Point = [26.0, 16.0];
/// The factor from one scale that is tried to the next, and how many are tried.
const SCALE_FACTOR: f64 = 1.07;
const SCALE_COUNT: i32 = 24;
const ROUNDS: usize = 40;
const OVERLAP: f64 = 1000.0;
/// The scale of a label that fits at none.
const NEVER: f64 = 1e30;

/// A list has a slot for each state or edge, or one for all, or none.
#[derive(Default, Serialize)]
pub(crate) struct Slots {
    pub tags: Vec<Slot>,
    pub names: Vec<Slot>,
    pub costs: Vec<Slot>,
    pub values: Vec<Slot>,
}

struct Labelling<'a> {
    scene: &'a Scene,
    /// The edges in straight pieces, each with its edge.
    pieces: Vec<(usize, [Point; 2])>,
    placed: Vec<Label>,
    margins: [Point; 2],
}

pub(super) fn place(scene: &mut Scene, value_widths: &[f64]) {
    let fits = |axis: usize| SMALLEST_PICTURE[axis] / scene.extent[axis].max(scene.spacing);
    let (least, has_costs) = (fits(0).min(fits(1)), scene.has_costs());
    let names = scene
        .names
        .iter()
        .filter(|_| !scene.has_names_inside)
        .map(|name| text_width(name))
        .collect_vec();
    let costs = scene
        .edges
        .iter()
        .filter(|_| has_costs)
        .map(|edge| text_width(edge.cost.as_deref().unwrap_or("1")))
        .collect_vec();
    let labels = |kind, widths: &[f64]| {
        let each = widths.iter().enumerate().filter(|_| scene.is_small());
        each.map(|(owner, &width)| Label::new(kind, owner, width, scene))
            .collect_vec()
    };

    let mut work = Labelling::new(scene);
    let first = if scene.is_small() {
        least.max(scene.dot_scale)
    } else {
        least
    };
    let for_words = work.add(
        &[labels(Kind::Name, &names), labels(Kind::Cost, &costs)].concat(),
        first,
    );
    work.add_tags([least, for_words]);
    let mut full_scale = work.add(&labels(Kind::Values, value_widths), for_words);
    let mut dots = Labelling {
        margins: [[0.8; 2]; 2],
        ..Labelling::new(scene)
    };
    for tag in work.placed.iter().filter(|label| label.kind == Kind::Tag) {
        dots.keep(*tag, &[least]);
    }
    let dot_margins = dots.margins;
    let (mut slots, margins) = (work.slots(full_scale), work.margins);
    if !scene.is_small() {
        [slots.names, slots.costs, slots.values] = uniform(scene, [&names, &costs, value_widths]);
        full_scale = chain!(&slots.names, &slots.costs, &slots.values)
            .map(|slot| slot.from)
            .fold(scene.dot_scale, f64::max);
    }
    (scene.slots, scene.full_scale) = (slots, full_scale);
    (scene.margins, scene.dot_margins) = (margins, dot_margins);
}

/// In a large graph, all names go below their states, the costs on their edges, and the numbers above.
fn uniform(scene: &Scene, widths: [&[f64]; 3]) -> [Vec<Slot>; 3] {
    let diameter = 2.0 * scene.full_radius;
    let slot = |widths: &[f64], side: f64, room: fn(f64, f64) -> f64| {
        let widest = widths.iter().copied().reduce(f64::max);
        let from = |width| (room(width, diameter) / scene.spacing).max(scene.dot_scale);
        Vec::from_iter(widest.map(|width| Slot {
            from: from(width),
            ..Slot::towards([0.0, side], width)
        }))
    };
    let beside = |width: f64, diameter: f64| (width + 1.0).max(diameter + 3.0);
    [
        slot(widths[0], 1.0, beside),
        slot(widths[1], 0.0, |width, diameter| width + diameter + 2.0),
        slot(widths[2], -1.0, beside),
    ]
}

impl<'a> Labelling<'a> {
    fn new(scene: &'a Scene) -> Self {
        let curves = scene
            .edges
            .iter()
            .map(|edge| edge.curve(&scene.positions))
            .enumerate();
        let pieces =
            curves.flat_map(|(edge, curve)| curve.segments().map(move |piece| (edge, piece)));
        let rim = if scene.is_small() {
            scene.full_radius
        } else {
            0.5
        };
        Self {
            scene,
            pieces: pieces.collect(),
            placed: Vec::new(),
            margins: [[1.1 * rim + 0.6; 2]; 2],
        }
    }

    /// Places the labels at the least scale from `first` on at which they fit, and gives that scale.
    /// If there is none, the scale is where most of them do.
    fn add(&mut self, labels: &[Label], first: f64) -> f64 {
        let mut best = (usize::MAX, first, Vec::new());
        for scale in (0..SCALE_COUNT).map(|step| first * SCALE_FACTOR.powi(step)) {
            let (conflicts, chosen) = self.choose(labels, scale);
            if conflicts < best.0 {
                best = (conflicts, scale, chosen);
            }
            if conflicts == 0 {
                break;
            }
        }
        best.2
            .into_iter()
            .for_each(|label| self.keep(label, &[best.1]));
        best.1
    }

    /// A place for each label, and the number of those that are in conflict.
    fn choose(&self, labels: &[Label], scale: f64) -> (usize, Vec<Label>) {
        let fixed = self
            .placed
            .iter()
            .map(|label| label.rectangle(self.scene, scale))
            .collect_vec();
        let options = |label: &Label| {
            let weighed = |(label, penalty): (Label, f64)| {
                let area = label.rectangle(self.scene, scale);
                let is_free = !fixed.iter().any(|other| other.overlaps(&area))
                    && label.is_clear(self.scene, scale);
                is_free.then(|| (label, area, penalty + self.flaws(&label, &area, scale)))
            };
            label
                .candidates(self.scene, scale)
                .into_iter()
                .filter_map(weighed)
                .collect_vec()
        };
        let mut options = labels.iter().map(options).collect_vec();
        let mut chosen: Vec<Option<(usize, Rectangle)>> = vec![None; labels.len()];
        let overlaps = |chosen: &[Option<(usize, Rectangle)>], area: &Rectangle| {
            chosen
                .iter()
                .flatten()
                .filter(|other| other.1.overlaps(area))
                .count()
        };
        let is_in_conflict = |chosen: &[Option<(usize, Rectangle)>], index: usize| {
            chosen[index].is_none_or(|own| overlaps(chosen, &own.1) > 1)
        };
        for _ in 0..ROUNDS {
            let mut has_moved = false;
            for (index, own) in options.iter_mut().enumerate() {
                if own.is_empty() || !is_in_conflict(&chosen, index) {
                    continue;
                }
                if let Some((left, _)) = chosen[index].take() {
                    own[left].2 += OVERLAP / 3.0;
                }
                let totals = own
                    .iter()
                    .map(|(_, area, penalty)| penalty + OVERLAP * overlaps(&chosen, area) as f64);
                chosen[index] = totals
                    .position_min_by(f64::total_cmp)
                    .map(|best| (best, own[best].1));
                has_moved = true;
            }
            if !has_moved {
                break;
            }
        }
        let label = |index: usize| {
            chosen[index].map_or_else(
                || labels[index].candidates(self.scene, scale)[0].0,
                |own| options[index][own.0].0,
            )
        };
        (
            (0..labels.len())
                .filter(|&index| is_in_conflict(&chosen, index))
                .count(),
            (0..labels.len()).map(label).collect(),
        )
    }

    /// The penalty for the edges that a label hides, and for making the picture larger.
    fn flaws(&self, label: &Label, area: &Rectangle, scale: f64) -> f64 {
        let each = if label.kind == Kind::Cost { 60.0 } else { 20.0 };
        each * self.hidden_edges(label, area).dedup().count() as f64
            + 2.0 * self.growth(area, scale)
    }

    /// How much the margins would have to widen.
    fn growth(&self, area: &Rectangle, scale: f64) -> f64 {
        let past = self.overhang(area, scale);
        let sides = past.as_flattened().iter().zip(self.margins.as_flattened());
        sides.map(|(own, margin)| (own - margin).max(0.0)).sum()
    }

    fn hidden_edges(&self, label: &Label, area: &Rectangle) -> impl Iterator<Item = usize> {
        let is_hidden = |&&(edge, piece): &&(usize, [Point; 2])| {
            (label.kind, label.owner) != (Kind::Cost, edge) && area.is_crossed_by(piece)
        };
        self.pieces.iter().filter(is_hidden).map(|piece| piece.0)
    }

    fn overhang(&self, area: &Rectangle, scale: f64) -> [Point; 2] {
        let before = [0, 1].map(|axis| (area.half[axis] - area.centre[axis]) * scale);
        let after = [0, 1]
            .map(|axis| (area.half[axis] + area.centre[axis] - self.scene.extent[axis]) * scale);
        [before, after]
    }

    /// Adds a label, and widens the margins to hold it at these scales.
    fn keep(&mut self, label: Label, scales: &[f64]) {
        for &scale in scales {
            let past = self.overhang(&label.rectangle(self.scene, scale), scale);
            for (margin, own) in self
                .margins
                .as_flattened_mut()
                .iter_mut()
                .zip(past.as_flattened())
            {
                *margin = margin.max(own + 0.2);
            }
        }
        self.placed.push(label);
    }

    /// A tag is shown at every scale, so it takes the first place that hides nothing at both of these.
    fn add_tags(&mut self, scales: [f64; 2]) {
        let scene = self.scene;
        for &(state, word) in &scene.tags {
            let candidates = Label::new(Kind::Tag, state, 1.1 * text_width(word), scene)
                .candidates(scene, scales[0]);
            let is_free = |label: &Label, scale: f64| {
                let area = label.rectangle(scene, scale);
                let is_under = |other: &Label| {
                    (other.kind == Kind::Tag || scale >= scales[1])
                        && other.rectangle(scene, scale).overlaps(&area)
                };
                !self.placed.iter().any(is_under)
                    && label.is_clear(scene, scale)
                    && self.hidden_edges(label, &area).next().is_none()
            };
            let penalty = |&(label, own): &(Label, f64)| {
                own + self.growth(&label.rectangle(scene, scales[0]), scales[0])
            };
            let by_preference = candidates
                .iter()
                .sorted_by(|a, b| penalty(a).total_cmp(&penalty(b)));
            let free = by_preference
                .map(|own| own.0)
                .find(|label| scales.iter().dedup().all(|&scale| is_free(label, scale)));
            let label = free.unwrap_or(candidates[0].0);
            self.keep(label, &scales);
        }
    }

    /// The slots, each with the least scale from which it is clear of all that goes before it.
    fn slots(&mut self, full_scale: f64) -> Slots {
        let scene = self.scene;
        self.placed.sort_by_key(|label| label.kind as u8);
        let mut slots = Slots::default();
        for index in 0..self.placed.len() {
            let (label, before) = (self.placed[index], &self.placed[..index]);
            let fits = |&scale: &f64| {
                let area = label.rectangle(scene, scale);
                let is_over = |other: &Label| {
                    other.slot.from <= scale && other.rectangle(scene, scale).overlaps(&area)
                };
                (scale >= scene.dot_scale || !scene.has_names_inside)
                    && !before.iter().any(is_over)
                    && label.is_clear(scene, scale)
            };
            // Half steps, so that each scale that `add` tried is included.
            let downward = (-60..=SCALE_COUNT)
                .rev()
                .map(|step| full_scale * SCALE_FACTOR.powf(f64::from(step) / 2.0) * (1.0 + 1e-9));
            let from = match label.kind {
                Kind::Tag => 0.0,
                _ => downward
                    .skip_while(|scale| !fits(scale))
                    .take_while(fits)
                    .last()
                    .map_or(NEVER, |least| least * (1.0 - 1e-6)),
            };
            self.placed[index].slot.from = from;
            let list = match label.kind {
                Kind::Tag => &mut slots.tags,
                Kind::Name => &mut slots.names,
                Kind::Cost => &mut slots.costs,
                Kind::Values => &mut slots.values,
            };
            list.push(self.placed[index].slot);
        }
        slots
    }
}
