//! Additive pattern databases.
//!
//! Each group of disks is solved as if the others were not there, by one search back from the goal.
//! A move belongs to one group, so the groups' costs add up to a lower bound. A group of k disks on
//! p pegs takes a table of p^k entries, and an estimate is one look-up for each group. See Felner,
//! Korf and Hanan, "Additive pattern database heuristics" (JAIR 22, 2004).

use std::ops::RangeInclusive;

use super::plan::too_many_goals;
use crate::hanoi::puzzle::{Arrangement, PackedWord, Puzzle};
use crate::search::budget::{Budget, Progress};
use crate::search::costs_to_goal;
use crate::search::outcome::{Limit, Unsupported};
use crate::search::space::Estimate;

/// The most entries in all tables together.
const MAX_ENTRIES: usize = 1 << 25;
/// The most entries in a table when the sizes are ours to choose.
const QUICK_ENTRIES: usize = 1 << 16;

pub(super) struct Patterns {
    pegs: usize,
    groups: Vec<(RangeInclusive<usize>, Vec<u64>)>,
    pub bytes: u64,
}

impl Patterns {
    /// The tables for these [`group_sizes`].
    pub fn new(puzzle: &Puzzle, sizes: &[usize], budget: &Budget) -> Result<Self, Limit> {
        let pegs = puzzle.pegs();
        let entries: usize = sizes.iter().map(|&size| pegs.pow(size as u32)).sum();
        let bytes = (entries * size_of::<u64>()) as u64;
        let budget = &budget.clone().holding(bytes);
        budget.check(Progress::default())?;
        let mut tables = Vec::new();
        for (disks, &size) in groups(puzzle.disks(), sizes).zip(sizes) {
            let alone = puzzle.only(disks.clone());
            let space = alone.keyed_space::<PackedWord>();
            let space = space.expect("a group within the limit fits in a word");
            let mut costs = vec![Estimate::INFINITE; pegs.pow(size as u32)];
            costs_to_goal(&space, budget, |state, cost| {
                costs[index(state, 1..=size, pegs)] = cost;
            })?;
            tables.push((disks, costs));
        }
        Ok(Self {
            pegs,
            groups: tables,
            bytes,
        })
    }

    pub fn sum(&self, state: &impl Arrangement) -> u64 {
        let groups = self.groups.iter();
        Estimate::sum(groups.map(|(disks, costs)| costs[index(state, disks.clone(), self.pegs)]))
    }
}

/// The disks of each group, largest first.
fn groups(mut largest: usize, sizes: &[usize]) -> impl Iterator<Item = RangeInclusive<usize>> {
    sizes.iter().map(move |size| {
        largest -= size;
        largest + 1..=largest + size
    })
}

#[inline]
fn index(state: &impl Arrangement, disks: RangeInclusive<usize>, pegs: usize) -> usize {
    disks.fold(0, |index, disk| index * pegs + state.peg_of(disk).index())
}

/// The sizes asked for, or at least two groups that are quick to build.
pub(super) fn group_sizes(puzzle: &Puzzle, asked: &[usize]) -> Result<Vec<usize>, Unsupported> {
    let refuse = |reason: String| Err(Unsupported(format!("pdb does not apply: {reason}")));
    let (disks, pegs) = (puzzle.disks(), puzzle.pegs());
    if !puzzle.compiled().handling.needs_only_pegs() {
        let rules = puzzle.rules();
        let what = match rules.stacking() {
            stacking if !stacking.is_ordinary() => format!("stacking {stacking}"),
            _ if rules.flips_disks() => "disks that flip".into(),
            _ => "disks of equal size".into(),
        };
        return refuse(format!(
            "its tables hold a peg for each disk, which is too little for {what}"
        ));
    }
    let mut sizes = asked.to_vec();
    if asked.is_empty() {
        let quick = QUICK_ENTRIES.ilog(pegs) as usize;
        let size = quick.min(disks.div_ceil(2)).max(1);
        let starts = (0..disks).step_by(size);
        sizes = starts.map(|done| size.min(disks - done)).collect();
    }
    let covered = sizes.iter().copied().fold(0, usize::saturating_add);
    if covered != disks {
        return refuse(format!(
            "its groups hold {covered} disks, but the puzzle has {disks}"
        ));
    }
    let entries = sizes.iter().map(|&size| pegs.saturating_pow(size as u32));
    if entries.fold(0, usize::saturating_add) > MAX_ENTRIES {
        return refuse(format!(
            "its tables would pass the limit of {MAX_ENTRIES} entries; use smaller groups"
        ));
    }
    if !puzzle.has_one_goal() && !groups(disks, &sizes).all(|own| puzzle.only(own).has_few_goals())
    {
        return refuse(format!("{}; use smaller groups", too_many_goals(puzzle)));
    }
    Ok(sizes)
}
