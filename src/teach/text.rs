//! A trace as the table that a student would write by hand.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use itertools::Itertools;

use super::recording::{Node, Recording, Step};
use super::words::number;
use super::{Diagram, Trace};
use crate::search::{Algorithm, Fate, Priority, Side};
use crate::text::{Table, printable};

/// The most waiting states that are named in one cell.
const MAX_LISTED: usize = 8;
/// The most expansions that are repeated on one line.
const MAX_IN_ORDER: usize = 40;

pub(super) fn write(trace: &Trace, out: &mut impl Write) -> io::Result<()> {
    let diagram = &trace.diagram;
    let labels = diagram.labels.iter().map(|l| printable(l)).collect_vec();
    writeln!(out, "{}", printable(&trace.title))?;
    for run in &trace.runs {
        write!(out, "\n{}: ", run.summary.name())?;
        if let Some(explanation) = &run.explanation {
            write!(out, "no search is needed\n{explanation}")?;
            continue;
        }
        let steps = StepTable {
            run,
            labels: &labels,
            dropped: run.dropped(),
            diagram,
        };
        let ties = (!run.method.ties.is_empty()).then(|| format!("; ties: {}", run.method.ties));
        write!(
            out,
            "{}{}\n{}",
            rule(run),
            ties.unwrap_or_default(),
            steps.table()
        )?;
        writeln!(out, "{}", run.verdict())?;
        if (1..=MAX_IN_ORDER).contains(&run.steps.len()) {
            let order = run
                .steps
                .iter()
                .map(|step| &labels[run.nodes[step.node].reached.state]);
            writeln!(out, "Expanded: {}", order.format(steps.separator()))?;
        }
        if !run.path.is_empty() {
            let path = run.path.iter().map(|&state| &labels[state]);
            writeln!(out, "Path: {}", path.format(steps.separator()))?;
        }
        if run.path.len() > 1 && diagram.names_moves() {
            let name = |(&from, &to)| printable(diagram.move_name(from, to).unwrap_or("-"));
            let moves = run.path.iter().tuple_windows().map(name);
            writeln!(out, "Moves: {}", moves.format(", "))?;
        }
    }
    if trace.runs.iter().any(|run| run.summary.work.is_some()) {
        write!(out, "\n{}", trace.comparison())?;
    }
    Ok(())
}

fn rule(run: &Recording) -> &'static str {
    match run.method.order {
        _ if run.method.algorithm == Some(Algorithm::Beam) => {
            "each layer keeps those with the least h; the frontier shows (h)"
        }
        Priority::Shallowest => "the least depth goes first; the frontier shows (depth)",
        Priority::G => "the least g goes first; the frontier shows (g)",
        Priority::H => "the least f = h goes first; the frontier shows (f)",
        Priority::F => "the least f = g + h goes first; the frontier shows (f)",
        Priority::Deepest => "the deepest goes first",
        Priority::Bound => "any f = g + h within the bound may go; the frontier shows (f)",
    }
}

#[derive(Clone, Copy)]
enum Column {
    Step,
    Dropped,
    Bound,
    Side,
    State,
    Move,
    Depth,
    G,
    H,
    F,
    CutOff,
    Frontier(Side),
}

/// Each side's waiting nodes, by their places.
type Frontiers = [BTreeSet<(usize, usize)>; 2];

struct StepTable<'a> {
    run: &'a Recording,
    labels: &'a [String],
    dropped: HashMap<usize, Vec<&'a Node>>,
    diagram: &'a Diagram,
}

impl StepTable<'_> {
    fn columns(&self) -> Vec<(&'static str, Column)> {
        let (algorithm, method) = (
            self.run.method.algorithm.unwrap_or_default(),
            &self.run.method,
        );
        let has_estimates = self
            .run
            .nodes
            .iter()
            .take(1)
            .any(|node| node.reached.h.is_some());
        let informed = algorithm.is_informed();
        let both = algorithm == Algorithm::Bidirectional;
        let by_depth = method.order == Priority::Shallowest || method.cuts_by_depth;
        let in_rounds = method.restarts || method.order == Priority::Bound;
        let columns = [
            ("step", Column::Step, true),
            ("bound", Column::Bound, in_rounds),
            (
                "drop",
                Column::Dropped,
                self.dropped
                    .keys()
                    .any(|&step| step <= self.run.steps.len()),
            ),
            ("side", Column::Side, both),
            ("expand", Column::State, true),
            ("by move", Column::Move, self.diagram.names_moves()),
            ("depth", Column::Depth, by_depth),
            ("g", Column::G, true),
            ("h", Column::H, informed || has_estimates),
            ("f", Column::F, informed && algorithm != Algorithm::Beam),
            ("cut off", Column::CutOff, method.cuts),
            ("frontier", Column::Frontier(Side::Forward), !both),
            ("forward frontier", Column::Frontier(Side::Forward), both),
            ("backward frontier", Column::Frontier(Side::Backward), both),
        ];
        let wanted = columns.into_iter().filter(|&(.., wanted)| wanted);
        wanted.map(|(name, column, _)| (name, column)).collect()
    }

    fn table(&self) -> Table {
        let (header, columns): (Vec<_>, Vec<_>) = self.columns().into_iter().unzip();
        let mut table = Table::new(&header);
        let nodes = || self.run.nodes.iter().enumerate();
        let joining = nodes().into_group_map_by(|(_, node)| node.joined);
        let leaving = nodes().into_group_map_by(|(_, node)| node.left);
        let mut frontiers = Frontiers::default();
        for now in 0..=self.run.steps.len() {
            for &(index, node) in joining.get(&now).into_iter().flatten() {
                frontiers[node.side as usize].insert((node.place, index));
            }
            for &(index, node) in leaving.get(&Some(now)).into_iter().flatten() {
                frontiers[node.side as usize].remove(&(node.place, index));
            }
            let cell = |&column: &Column| self.cell(column, now, &frontiers).unwrap_or("-".into());
            table.push(columns.iter().map(cell).collect());
        }
        table
    }

    fn cell(&self, column: Column, now: usize, frontiers: &Frontiers) -> Option<String> {
        let step: Option<&Step> = now.checked_sub(1).map(|index| &self.run.steps[index]);
        let node = step.map(|step| &self.run.nodes[step.node]);
        match column {
            Column::Step => Some(now.to_string()),
            Column::Dropped => self.listed(
                self.dropped
                    .get(&now)?
                    .iter()
                    .map(|node| self.waiting(node)),
            ),
            Column::Bound => Some(number(self.run.bound(step?.round?.1))),
            Column::Side => Some(super::jsonl::side_name(node?.side).into()),
            Column::State => Some(self.labels[node?.reached.state].clone()),
            Column::Move => {
                let (parent, state, side) = (node?.parent?, node?.reached.state, node?.side);
                self.diagram.link_name(parent, state, side).map(printable)
            }
            Column::Depth => Some(node?.depth.to_string()),
            Column::G => Some(self.run.number(node?.reached.g)),
            Column::H => Some(self.run.number(node?.reached.h?)),
            Column::F => Some(self.run.number(self.run.f(node?.reached)?)),
            Column::CutOff => {
                let cut = step?.neighbours.iter().filter(|n| n.1 == Fate::CutOff);
                let f = |next| self.run.f(next).map(|f| self.run.number(f));
                let cut = cut.map(|&(next, _)| self.valued(next.state, f(next)));
                self.listed(cut.collect_vec().into_iter())
            }
            Column::Frontier(side) => {
                let waiting = frontiers[side as usize].iter();
                self.listed(waiting.map(|&(.., index)| self.waiting(&self.run.nodes[index])))
            }
        }
    }

    fn waiting(&self, node: &Node) -> String {
        let rank = match self.run.method.order {
            _ if self.run.method.algorithm == Some(Algorithm::Beam) => {
                node.reached.h.map(|h| self.run.number(h))
            }
            Priority::Deepest => None,
            Priority::Shallowest => Some(node.depth.to_string()),
            _ => Some(self.run.number(self.run.rank(node) as u64)),
        };
        self.valued(node.reached.state, rank)
    }

    fn valued(&self, state: usize, value: Option<String>) -> String {
        let value = value.map(|value| format!("({value})"));
        format!("{}{}", self.labels[state], value.unwrap_or_default())
    }

    fn listed(&self, items: impl ExactSizeIterator<Item = String>) -> Option<String> {
        let count = items.len();
        let rest = (count > MAX_LISTED).then(|| format!("and {} more", count - MAX_LISTED));
        (count > 0).then(|| items.take(MAX_LISTED).chain(rest).join(self.separator()))
    }

    /// The separator between states. A grid cell's name already contains a comma.
    fn separator(&self) -> &'static str {
        if self.diagram.grid.is_some() {
            "; "
        } else {
            ", "
        }
    }
}
