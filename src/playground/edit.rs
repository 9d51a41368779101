//! Changes to a puzzle that are made with the pointer. Each gives a new link.

use itertools::Itertools;
use serde::Deserialize;

use super::link::Link;
use super::views::MAX_SHOWN_DISKS;
use crate::hanoi::puzzle::{Arrangement, NamedRule, Peg, PegGraph, Puzzle, Stacking, State};
use crate::search::space::Cost;
use crate::text::ReadError;

const ENDS: [&str; 2] = ["from", "to"];

/// Each peg's disks from the bottom, with whether they lie face down.
type Stacks = Vec<Vec<(usize, bool)>>;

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

/// The start and the goal, where the link writes them as one state with a fixed number of disks.
fn fixed_ends(link: &Link) -> [Option<Stacks>; 2] {
    let (Ok(partial), Ok(puzzle)) = (link.partial(), link.puzzle()) else {
        return [None, None];
    };
    let states = [Some(puzzle.start()), only_goal(&puzzle)];
    [0, 1].map(|end| {
        partial.given()[end]?.disks()?;
        Some(states[end]?.faced_stacks(puzzle.pegs()))
    })
}

pub(super) fn only_goal(puzzle: &Puzzle) -> Option<&State> {
    puzzle.goals().iter().exactly_one().ok()?.exact()
}

/// Writes an end, and a plain tower as its peg's letter, which fits any number of disks.
fn set_end(link: &mut Link, end: usize, stacks: &Stacks) {
    let state = State::from_faced_stacks(stacks).expect("each disk is there once");
    let notation = state.notation(stacks.len());
    match notation.chars().all_equal_value() {
        Ok(peg) if state.disks() > 0 => link.set(ENDS[end], &peg),
        _ => link.set(ENDS[end], &notation),
    }
}

/// The largest disks are taken away, or new ones go under the largest.
fn with_disks(old: &Link, text: &str) -> Result<Link, ReadError> {
    let disks = only("disks", text).partial()?.disks()?;
    let mut link = old.for_any_disks().unwrap_or(old.clone());
    link.set("disks", &disks);
    for (end, stacks) in fixed_ends(old).into_iter().enumerate() {
        let Some(mut stacks) = stacks else { continue };
        let count: usize = stacks.iter().map(Vec::len).sum();
        let holds_largest = |stack: &Vec<(usize, bool)>| stack.iter().any(|own| own.0 == count);
        let peg = stacks.iter().position(holds_largest).unwrap_or(0);
        if !(1..=MAX_SHOWN_DISKS).contains(&disks) {
            link.set(ENDS[end], &Peg::at(peg));
            continue;
        }
        let down = stacks[peg].first().is_some_and(|own| own.1);
        stacks[peg].splice(..0, (count + 1..=disks).rev().map(|disk| (disk, down)));
        for stack in &mut stacks {
            stack.retain(|own| own.0 <= disks);
        }
        set_end(&mut link, end, &stacks);
    }
    Ok(link)
}

/// What names a peg that is gone goes back to its default.
fn with_pegs(old: &Link, text: &str) -> Result<Link, ReadError> {
    let pegs = only("pegs", text).partial()?.rules.pegs();
    let mut link = old.clone();
    link.set("pegs", &pegs);
    link.remove("capacity");
    if let Ok(partial) = old.partial() {
        let graph = partial.rules.graph();
        if graph.to_string() == graph.arc_list() {
            let kept = graph.arcs().filter(|arc| arc.0.max(arc.1).index() < pegs);
            link.set("rules", &graph_of(pegs, kept).arc_list());
        }
        if let Ok(disks) = partial.disks() {
            link.set("disks", &disks);
        }
    }
    for (end, stacks) in fixed_ends(old).into_iter().enumerate() {
        if let Some(mut stacks) = stacks {
            if stacks.iter().skip(pegs).all(Vec::is_empty) {
                stacks.resize(pegs, Vec::new());
            }
            set_end(&mut link, end, &stacks);
        }
    }
    for end in ENDS {
        let mut alone = link.clone();
        alone.remove(ENDS[usize::from(end == "from")]);
        if alone.puzzle().is_err_and(|error| error.origin() == end) {
            link.remove(end);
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
        let read = read.map_err(|error| ReadError::new(error.cause(), fix).named("costs"))?;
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

/// The disk goes on top if it may lie on smaller ones, and else to its place by size.
fn with_disk_on(mut link: Link, end: usize, disk: usize, peg: usize) -> Result<Link, ReadError> {
    let puzzle = link.puzzle()?;
    let peg = peg_at(peg, puzzle.pegs())?.index();
    let mut stacks = [puzzle.start(), puzzle.goal()][end].faced_stacks(puzzle.pegs());
    let take = |stack: &mut Vec<(usize, bool)>| stack.extract_if(.., |own| own.0 == disk).next();
    let taken = stacks.iter_mut().find_map(take);
    let (_, down) =
        taken.ok_or_else(|| ReadError::new("there is no such disk", "reload the page"))?;
    let (stacking, target) = (puzzle.rules().stacking(), &mut stacks[peg]);
    let down = match (stacking, target.first()) {
        (Stacking::Magnetic, Some(bottom)) => bottom.1,
        _ => down,
    };
    let by_size = target
        .iter()
        .position(|own| own.0 < disk)
        .unwrap_or(target.len());
    let mut place = |level| {
        let mut stacks = stacks.clone();
        stacks[peg].insert(level, (disk, down));
        link.set("disks", &puzzle.disks());
        set_end(&mut link, end, &stacks);
        link.puzzle().map(|_| link.clone())
    };
    place(stacks[peg].len()).or_else(|_| place(by_size))
}
