//! Changes to a puzzle that are made with the pointer. Each gives a new link.

use itertools::{Itertools, chain};
use serde::Deserialize;

use super::ends::{ENDS, End};
use super::link::Link;
use crate::hanoi::puzzle::{NamedRule, Peg, PegGraph, Stacking};
use crate::search::space::Cost;
use crate::text::{ReadError, quoted};

/// Browsers limit an address to about a megabyte.
const MAX_WRITTEN_DISKS: usize = 100_000;

/// Pegs count from 0, and numbers that a user types stay text until the library reads them.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Disks(String),
    Pegs(String),
    /// Allows a move at this cost, or with none, forbids it.
    Arc {
        from: usize,
        to: usize,
        cost: Option<String>,
    },
    /// Puts a disk of the start or the goal on another peg.
    Place {
        in_goal: bool,
        disk: usize,
        peg: usize,
    },
}

impl Edit {
    /// An edit that would spoil a good link is refused.
    pub fn apply(self, link: Link) -> Result<Link, ReadError> {
        let was_good = link.puzzle().is_ok();
        let edited = match self {
            Self::Disks(disks) => with_disks(&link, &disks),
            Self::Pegs(pegs) => with_pegs(&link, &pegs),
            Self::Arc { from, to, cost } => with_arc(link, (from, to), cost.as_deref()),
            Self::Place { in_goal, disk, peg } => with_disk_on(link, in_goal.into(), disk, peg),
        }?;
        if was_good {
            edited.puzzle()?;
        }
        Ok(edited)
    }
}

/// The link that has only this key, so that the usual reader checks its value.
fn only(key: &'static str, value: &str) -> Link {
    let mut link = Link::new();
    link.set(key, value);
    link
}

fn with_disks(link: &Link, text: &str) -> Result<Link, ReadError> {
    let disks = only("disks", text).partial()?.disks()?;
    if disks > MAX_WRITTEN_DISKS && link.has_fixed_end() {
        let cause = format!("a link has no room for states of over {MAX_WRITTEN_DISKS} disks");
        return Err(ReadError::new(
            cause,
            "first write Start and Goal as one peg each, or as words such as AB...",
        ));
    }
    Ok(link.with_disks(disks))
}

/// A new peg is empty and has room for every disk. One that goes takes its moves with it.
fn with_pegs(old: &Link, text: &str) -> Result<Link, ReadError> {
    let pegs = only("pegs", text).partial()?.rules.pegs();
    let mut link = old.clone();
    link.set("pegs", &pegs);
    if let Ok(partial) = old.partial() {
        let (graph, disks) = (partial.rules.graph(), partial.disks()?);
        if graph.to_string() == graph.arc_list() {
            let kept = graph.arcs().filter(|arc| arc.0.max(arc.1).index() < pegs);
            link.set("rules", &graph_of(pegs, kept).arc_list());
        }
        if let Some(capacity) = partial.rules.capacity() {
            link.set(
                "capacity",
                &capacity
                    .iter()
                    .copied()
                    .pad_using(pegs, |_| disks)
                    .take(pegs)
                    .join(","),
            );
        }
        link.set("disks", &disks);
    }
    link.change_ends(|end| end.text(pegs));
    if let Ok(puzzle) = old.puzzle() {
        let ends = chain!(
            [("from", "the start", puzzle.start().clone().into())],
            puzzle
                .goals()
                .iter()
                .map(|goal| ("to", "the goal", goal.clone()))
        );
        for (_, name, end) in ends.filter(|own| old.get(own.0).is_some()) {
            if let Some(peg) = End::of(&end).last_peg().filter(|peg| peg.index() >= pegs) {
                return Err(ReadError::new(
                    format!("{name} has disks on peg {peg}"),
                    "move them to another peg first",
                ));
            }
        }
    }
    Ok(link)
}

fn graph_of(pegs: usize, arcs: impl Iterator<Item = (Peg, Peg, Cost)>) -> PegGraph {
    PegGraph::from_arcs(pegs, arcs).expect("the arcs are from a rule with these pegs")
}

fn with_arc(mut link: Link, arc: (usize, usize), cost: Option<&str>) -> Result<Link, ReadError> {
    let rules = link.partial()?.rules;
    let pegs = rules.pegs();
    let ends = (peg_at(arc.0, pegs)?, peg_at(arc.1, pegs)?);
    let mut arcs = rules.graph().arcs().collect_vec();
    arcs.retain(|own| (own.0, own.1) != ends);
    if let Some(cost) = cost {
        let written = format!("{}{}={}", ends.0, ends.1, cost.replace(',', " "));
        let fix = "write a whole number from 1 to 1000000000";
        let read = only("rules", &written).partial();
        let read =
            read.map_err(|_| ReadError::new(format!("a move cannot cost {}", quoted(cost)), fix))?;
        arcs.extend(read.rules.graph().arcs());
    }
    if arcs.is_empty() {
        let error = ReadError::new("a rule needs at least one move", "allow another one first");
        return Err(error.named("rules"));
    }
    let graph = graph_of(pegs, arcs.into_iter());
    let same = |&rule| PegGraph::named(rule, pegs).ok().filter(|own| *own == graph);
    let named = NamedRule::ALL.iter().find_map(same);
    link.set("rules", &named.unwrap_or(graph));
    link.set("pegs", &pegs);
    Ok(link)
}

fn peg_at(index: usize, pegs: usize) -> Result<Peg, ReadError> {
    let peg = Peg::all(pegs).nth(index);
    peg.ok_or_else(|| ReadError::new("there is no such peg", "reload the page"))
}

/// The disk goes on top if it may lie on smaller ones, and else to its place by size. Of several
/// goals, the first is the one that is shown.
fn with_disk_on(mut link: Link, end: usize, disk: usize, peg: usize) -> Result<Link, ReadError> {
    let puzzle = link.puzzle()?;
    let (peg, key) = (peg_at(peg, puzzle.pegs())?, ENDS[end]);
    if !(1..=puzzle.disks()).contains(&disk) {
        return Err(ReadError::new("there is no such disk", "reload the page"));
    }
    link.set("disks", &puzzle.disks());
    link.set("pegs", &puzzle.pegs());
    let with = |first: End| {
        let others = link
            .get(key)
            .unwrap_or_default()
            .split('/')
            .skip(1)
            .map(String::from);
        let mut link = link.clone();
        link.set(key, &chain!([first.text(puzzle.pegs())], others).join("/"));
        link.puzzle().map(|_| link)
    };
    let mut stacks = match End::of(&[puzzle.start().clone().into(), puzzle.goals()[0].clone()][end])
    {
        End::Stacks(stacks) => stacks,
        End::Word(mut word) => {
            word[disk - 1] = Some(peg);
            return with(End::Word(word));
        }
    };
    let take = |stack: &mut Vec<(usize, bool)>| stack.extract_if(.., |own| own.0 == disk).next();
    let was_down = stacks.iter_mut().find_map(take).is_some_and(|own| own.1);
    let target = &stacks[peg.index()];
    let down = match (puzzle.rules().stacking(), target.first()) {
        (Stacking::Magnetic, Some(bottom)) => bottom.1,
        _ => was_down,
    };
    let by_size = target
        .iter()
        .position(|own| own.0 < disk)
        .unwrap_or(target.len());
    let place = |level| {
        let mut stacks = stacks.clone();
        stacks[peg.index()].insert(level, (disk, down));
        with(End::Stacks(stacks))
    };
    place(target.len()).or_else(|_| place(by_size))
}
