//! The start and the goals of a link, changed so that all else that was typed stays.

use itertools::Itertools;

use super::link::Link;
use crate::hanoi::puzzle::{Goal, MAX_PEGS, Peg, State};

pub const ENDS: [&str; 2] = ["from", "to"];

/// One state or goal with a fixed number of disks.
#[derive(Clone)]
pub enum End {
    /// Each peg's disks from the bottom, with whether they lie face down.
    Stacks(Vec<Vec<(usize, bool)>>),
    /// A word in which some disks are free.
    Word(Vec<Option<Peg>>),
}

impl End {
    pub fn of(goal: &Goal) -> Self {
        match goal.exact() {
            Some(state) => Self::Stacks(state.faced_stacks(MAX_PEGS)),
            None => Self::Word((1..=goal.disks()).map(|disk| goal.peg_of(disk)).collect()),
        }
    }

    /// `None` if the text fits any number of disks, or cannot be read.
    fn read(text: &str) -> Option<Self> {
        let goal = text
            .parse::<Goal>()
            .ok()
            .filter(|_| text.trim().len() > 1)?;
        Some(Self::of(&goal))
    }

    /// The last peg that it names.
    pub fn last_peg(&self) -> Option<Peg> {
        match self {
            Self::Stacks(stacks) => stacks
                .iter()
                .rposition(|stack| !stack.is_empty())
                .map(Peg::at),
            Self::Word(word) => word.iter().flatten().copied().max(),
        }
    }

    /// A plain tower is its peg's letter, which fits any number of disks.
    pub fn text(&self, pegs: usize) -> String {
        let text = match self {
            Self::Word(word) => word
                .iter()
                .map(|peg| peg.map_or('_', Peg::letter))
                .collect(),
            Self::Stacks(stacks) => {
                let pegs = pegs.max(self.last_peg().map_or(0, |peg| peg.index() + 1));
                State::from_faced_stacks(&stacks[..pegs])
                    .expect("each disk is there once")
                    .notation(pegs)
            }
        };
        text.chars()
            .all_equal_value()
            .ok()
            .filter(|&letter| letter != '|')
            .map_or(text.clone(), String::from)
    }

    /// The largest disks go, or new ones go under the largest. In a word with free disks, the longest
    /// run changes instead, so that `__C` stays about the largest disk.
    pub fn resized(self, disks: usize) -> Self {
        match self {
            Self::Word(mut word) => {
                while word.len() != disks {
                    let runs = word.chunk_by(PartialEq::eq).map(<[_]>::len).collect_vec();
                    let longest = runs
                        .iter()
                        .copied()
                        .map(std::cmp::Reverse)
                        .position_min()
                        .unwrap_or(0);
                    let first: usize = runs[..longest].iter().sum();
                    let length = (runs[longest] + disks).saturating_sub(word.len());
                    word.splice(first..first + runs[longest], vec![word[first]; length]);
                }
                Self::Word(word)
            }
            Self::Stacks(mut stacks) => {
                let count: usize = stacks.iter().map(Vec::len).sum();
                let peg = stacks
                    .iter()
                    .position(|stack| stack.iter().any(|own| own.0 == count))
                    .unwrap_or(0);
                let down = stacks[peg].first().is_some_and(|own| own.1);
                stacks[peg].splice(..0, (count + 1..=disks).rev().map(|disk| (disk, down)));
                for stack in &mut stacks {
                    stack.retain(|own| own.0 <= disks);
                }
                Self::Stacks(stacks)
            }
        }
    }
}

impl Link {
    /// Whether the start or a goal fits one number of disks only.
    pub fn has_fixed_end(&self) -> bool {
        let texts = ENDS.into_iter().filter_map(|key| self.get(key));
        texts
            .flat_map(|text| text.split('/'))
            .any(|part| End::read(part).is_some())
    }

    /// Rewrites each such end.
    pub fn change_ends(&mut self, change: impl Fn(End) -> String) {
        for key in ENDS {
            let Some(text) = self.get(key) else { continue };
            let changed = |part: &str| End::read(part).map_or_else(|| part.into(), &change);
            self.set(key, &text.split('/').map(changed).join("/"));
        }
    }

    /// The same puzzle with this many disks.
    pub fn with_disks(&self, disks: usize) -> Self {
        let mut link = self.clone();
        let pegs = self.partial().map_or(3, |partial| partial.rules.pegs());
        link.change_ends(|end| end.resized(disks.max(1)).text(pegs));
        link.set("disks", &disks);
        // Stacks may have been all that gave the number of pegs.
        if link
            .partial()
            .is_ok_and(|partial| partial.rules.pegs() != pegs)
        {
            link.set("pegs", &pegs);
        }
        link
    }
}
