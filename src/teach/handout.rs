//! One step of a trace as an SVG figure. Its marks differ in lightness and in line, so it can be printed in grey.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;
use svg::Node as _;
use svg::node::element::Group;

use super::Trace;
use super::recording::{Node, Recording, Step};
use super::tree::Tree;
use crate::graph::figure::shapes::{coordinates, document, round, stroke, text};
use crate::graph::figure::{EDGE, Figure, INK, Look, circle};
use crate::graph::scene::text_width;
use crate::search::{Algorithm, Fate, Priority, Side};
use crate::text::human::counted;

const BLUE: &str = "#1d4f9e";
const GREEN: &str = "#17784f";
const MUTED: &str = "#566177";
const UNSEEN: Look = Look {
    fill: "white",
    line: EDGE,
    line_width: 0.07,
    text: MUTED,
};
const WAITING: Look = Look {
    fill: "white",
    line: BLUE,
    line_width: 0.22,
    text: INK,
};
const EXPANDED: Look = Look {
    fill: "#b4c6e4",
    line: BLUE,
    line_width: 0.07,
    text: INK,
};
const CURRENT: Look = Look {
    fill: GREEN,
    line: INK,
    line_width: 0.12,
    text: "white",
};

/// The heights of the heading, of a panel's caption and of the legend, and the least width.
const ROWS: [f64; 3] = [60.0, 40.0, 50.0];
const NARROWEST: f64 = 1200.0;
/// The side of a cell that holds two lines of numbers, in ems.
const CELL: f64 = 3.8;

/// What a run looks like after some expansions.
struct Moment<'a> {
    run: &'a Recording,
    tree: Option<&'a Tree>,
    done: usize,
    has_ended: bool,
    /// The nodes that are expanded or waiting, each with its vertex and whether it waits.
    nodes: Vec<(usize, &'a Node, bool)>,
}

pub(super) fn write(trace: &Trace, out: &mut impl Write) -> io::Result<()> {
    let graph = trace.diagram.scene(&trace.runs);
    // The exercise is the graph itself.
    let tree = |run| {
        Tree::of(run, &trace.diagram).filter(|tree| tree.is_preferred && trace.step != Some(0))
    };
    let trees = trace.runs.iter().map(tree).collect_vec();
    let scenes = trees
        .iter()
        .map(|tree| tree.as_ref().map_or(&graph, |tree| &tree.scene));
    let figures = scenes
        .map(|scene| Figure::for_file(scene, CELL))
        .collect_vec();
    let (columns, [heading, caption, legend]) = (figures.len().min(2), ROWS);
    let largest = |axis: usize| {
        figures
            .iter()
            .map(|figure| figure.size[axis])
            .fold(0.0, f64::max)
    };
    let panel = [
        largest(0).max(NARROWEST / columns as f64),
        largest(1) + caption,
    ];
    let size = [
        panel[0] * columns as f64,
        heading + panel[1] * figures.len().div_ceil(2) as f64 + legend,
    ];

    let mut page = document(&trace.title, size, heading);
    for (index, ((run, tree), figure)) in trace.runs.iter().zip(&trees).zip(&figures).enumerate() {
        let moment = Moment::new(run, tree.as_ref(), trace.step);
        let [x, y] = [
            panel[0] * ((index % 2) as f64 + 0.5),
            heading + panel[1] * (index / 2) as f64,
        ];
        page.append(
            text(&moment.caption(), [x, y + caption / 2.0], figure.em, INK)
                .set("font-weight", "bold"),
        );
        let corner = coordinates([x - figure.size[0] / 2.0, y + caption]);
        page.append(
            moment
                .draw(figure)
                .set("transform", format!("translate({corner})")),
        );
    }
    writeln!(
        out,
        "{}",
        page.add(draw_legend(
            trace,
            [size[0] / 2.0, size[1] - legend / 2.0],
            figures[0].em
        ))
    )
}

impl<'a> Moment<'a> {
    fn new(run: &'a Recording, tree: Option<&'a Tree>, step: Option<usize>) -> Self {
        let done = step.map_or(run.steps.len(), |step| step.min(run.steps.len()));
        let expanded = Self::round(run, done).iter().map(|step| (step.node, false));
        let waits = |node: &Node| node.joined <= done && node.left.is_none_or(|left| done < left);
        let waiting = run.nodes.iter().positions(waits).map(|node| (node, true));
        let place = |(index, waits): (usize, bool)| {
            let node = &run.nodes[index];
            Some((
                tree.map_or(Some(node.reached.state), |tree| {
                    *tree.vertices.get(index)?
                })?,
                node,
                waits,
            ))
        };
        let nodes = expanded.chain(waiting).filter_map(place).collect();
        Self {
            run,
            tree,
            done,
            has_ended: done == run.steps.len() && step != Some(0),
            nodes,
        }
    }

    /// The steps so far that the search has not forgotten.
    fn round(run: &Recording, done: usize) -> &[Step] {
        let steps = &run.steps[..done];
        let is_forgotten = |step: &Step| run.method.restarts && step.round != steps[done - 1].round;
        &steps[steps.partition_point(is_forgotten)..]
    }

    fn caption(&self) -> String {
        let name = [
            Some(self.run.method.title),
            self.run.summary.variant.as_deref(),
        ]
        .into_iter()
        .flatten()
        .join(" ");
        let part = if self.tree.is_some_and(|tree| !tree.is_whole) {
            " (part of its tree)"
        } else {
            ""
        };
        match self.done {
            0 if self.run.nodes.is_empty() => format!("{name}: {}", self.run.result()),
            0 if !self.has_ended => format!("{name}, before the first expansion"),
            done if !self.has_ended => {
                format!("{name}, after {}{part}", counted(done, "expansion"))
            }
            done => format!(
                "{name}, after {}: {}{part}",
                counted(done, "expansion"),
                self.run.result()
            ),
        }
    }

    fn draw(&self, figure: &Figure<'_>) -> Group {
        let (scene, width) = (figure.scene, figure.line_width());
        // A state's numbers are those of its cheapest node, on the side whose mark lies on top.
        let mut best = BTreeMap::<usize, &Node>::new();
        for &(vertex, node, _) in self
            .nodes
            .iter()
            .sorted_by_key(|own| (own.2, own.1.side as u8))
        {
            if best
                .get(&vertex)
                .is_none_or(|other| other.side != node.side || node.reached.g < other.reached.g)
            {
                best.insert(vertex, node);
            }
        }
        let is_shown = |vertex| self.tree.is_none() || best.contains_key(&vertex);
        let those = |waiting, side| {
            self.nodes
                .iter()
                .filter(move |own| (own.2, own.1.side) == (waiting, side))
                .map(|own| own.0)
        };
        let unseen = (0..scene.positions.len()).filter(|vertex| {
            scene.grid.is_none() && self.tree.is_none() && !best.contains_key(vertex)
        });
        let link = |&(vertex, node, _): &(usize, &Node, bool)| match (self.tree, node.side) {
            (Some(_), _) => scene
                .edges
                .get(vertex.checked_sub(1)?)
                .map(|edge| (edge.from, vertex)),
            (None, Side::Forward) => Some((node.parent?, vertex)),
            (None, Side::Backward) => Some((vertex, node.parent?)),
        };
        let path = if self.has_ended {
            self.tree
                .map_or(&self.run.path, |tree| &tree.path)
                .as_slice()
        } else {
            &[]
        };
        let current = self.run.steps[..self.done]
            .last()
            .filter(|_| !self.has_ended)
            .map(|step| &self.run.nodes[step.node]);
        let current = self
            .nodes
            .iter()
            .filter(|own| current.is_some_and(|node| std::ptr::eq(node, own.1)))
            .map(|own| own.0);
        let dark = path.iter().copied().chain(current).collect_vec();

        let mut group = Group::new()
            .add(figure.ground(&is_shown))
            .add(figure.lines(self.nodes.iter().filter_map(link), BLUE, 1.6 * width))
            .add(figure.lines(
                path.iter().copied().tuple_windows(),
                GREEN,
                (3.0 * width).max(2.0),
            ))
            .add(figure.arrows())
            .add(figure.states(unseen, UNSEEN))
            .add(figure.states(those(false, Side::Forward), EXPANDED))
            .add(figure.other_states(those(false, Side::Backward), EXPANDED))
            .add(figure.states(those(true, Side::Forward), WAITING))
            .add(figure.other_states(those(true, Side::Backward), WAITING))
            .add(figure.states(dark.iter().copied(), CURRENT));
        let cut = self.cut_off();
        for vertex in (0..scene.positions.len()).filter(|&vertex| is_shown(vertex)) {
            let cut = cut.get(&vertex).filter(|_| !best.contains_key(&vertex));
            if cut.is_some() {
                group.append(cross(figure.at(vertex), 0.9 * figure.radius()));
            }
            let (parts, colour) = match (best.get(&vertex), cut) {
                (Some(node), _) => (self.run.values(node.reached), BLUE),
                (_, Some(&Some(f))) => ([String::new(), self.run.value_cut_off(f)], INK),
                _ => (
                    [
                        String::new(),
                        self.run.value_before(vertex).unwrap_or_default(),
                    ],
                    MUTED,
                ),
            };
            if scene.grid.is_some() {
                group.append(in_cell(
                    figure,
                    vertex,
                    &parts,
                    if dark.contains(&vertex) {
                        "white"
                    } else {
                        colour
                    },
                ));
            } else if let Some(label) = figure
                .values(vertex, &parts.concat(), colour)
                .filter(|_| !parts[1].is_empty())
            {
                group.append(label);
            }
        }
        group.add(figure.labels(&is_shown))
    }

    /// The states past this round's bound, each with its least f.
    fn cut_off(&self) -> BTreeMap<usize, Option<u64>> {
        let neighbours = Self::round(self.run, self.done)
            .iter()
            .flat_map(|step| &step.neighbours);
        let cut = neighbours.filter(|own| own.1 == Fate::CutOff && self.tree.is_none());
        cut.map(|own| (own.0.state, self.run.f(own.0)))
            .sorted_unstable()
            .rev()
            .collect()
    }
}

fn in_cell(figure: &Figure<'_>, cell: usize, parts: &[String; 2], colour: &str) -> Group {
    let lines = parts.iter().filter(|part| !part.is_empty()).collect_vec();
    let fits = figure.scale() >= 2.4
        && lines
            .iter()
            .all(|line| text_width(line) <= 0.86 * figure.scale());
    let [x, y] = figure.at(cell);
    let line = |(index, words): (usize, &&String)| {
        text(
            words.trim(),
            [
                x,
                y + (index as f64 - (lines.len() - 1) as f64 / 2.0) * figure.em,
            ],
            0.9 * figure.em,
            colour,
        )
    };
    lines
        .iter()
        .enumerate()
        .filter(|_| fits)
        .map(line)
        .fold(Group::new(), Group::add)
}

fn cross([x, y]: [f64; 2], size: f64) -> Group {
    let line = |slope: f64| {
        format!(
            "M{} L{}",
            coordinates([x - size, y - slope]),
            coordinates([x + size, y + slope])
        )
    };
    stroke(&[line(size), line(-size)], INK, (size / 8.0).max(1.0))
}

/// The legend, as one line around `centre`.
fn draw_legend(trace: &Trace, centre: [f64; 2], em: f64) -> Group {
    let has_sums = trace
        .runs
        .iter()
        .any(|run| !run.estimates.is_empty() && run.method.order != Priority::H);
    let marks = [
        (UNSEEN, "unseen"),
        (WAITING, "frontier"),
        (EXPANDED, "expanded"),
        (CURRENT, "current, or the solution"),
    ];
    let notes = [
        trace
            .runs
            .iter()
            .any(|run| run.method.cuts)
            .then_some("× cut off"),
        trace
            .runs
            .iter()
            .any(|run| run.method.algorithm == Some(Algorithm::Bidirectional))
            .then_some(if trace.diagram.grid.is_some() {
                "a circle is from the goal"
            } else {
                "a square is from the goal"
            }),
        has_sums.then_some("2+3=5 is g + h = f"),
    ];
    let items = marks
        .into_iter()
        .map(|(look, words)| (Some(look), words))
        .chain(notes.into_iter().flatten().map(|words| (None, words)));
    let (mut group, mut x) = (Group::new().set("text-anchor", "start"), 0.0);
    for (look, words) in items {
        if let Some(look) = look {
            let disc = circle([x + 0.5 * em, 0.0], 0.45 * em)
                .set("fill", look.fill)
                .set("stroke", look.line);
            group.append(disc.set("stroke-width", round(look.line_width * em)));
            x += 1.4 * em;
        }
        group.append(text(words, [x, 0.0], em, INK));
        x += (text_width(words) + 1.3) * em;
    }
    group.set(
        "transform",
        format!(
            "translate({})",
            coordinates([centre[0] - x / 2.0 + 0.6 * em, centre[1]])
        ),
    )
}
