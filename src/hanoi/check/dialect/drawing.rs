//! Drawn states, whose moves are the differences between them.
//!
//! [`part`] reads a line of the `states` or the `towers` format, and [`DrawnStates`] gathers such
//! parts into whole states.

use itertools::Itertools;

use crate::hanoi::check::context::Context;
use crate::hanoi::check::list::MoveList;
use crate::hanoi::check::statement::{Label, Notation, StatePart, StatedMove};
use crate::hanoi::format::listing::FILLS;
use crate::hanoi::puzzle::{Board, Move, Peg, Puzzle};
use crate::text::ReadError;
use crate::text::field::whole_number;
use crate::text::lines::is_space;

type DrawnState = Vec<Vec<usize>>;

pub struct DrawnStates<'a> {
    pub list: MoveList<'a>,
    /// The last whole state, which is the start until there is one, and the move that led to it.
    last: DrawnState,
    pub last_move: Option<Move>,
    /// The stacks of the state so far, and its first line.
    stacks: DrawnState,
    first_line: Option<usize>,
    has_sides: bool,
}

impl<'a> DrawnStates<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            list: MoveList::new(context),
            last: context.start.puzzle.start().stacks(context.lexicon.pegs),
            last_move: None,
            stacks: Vec::new(),
            first_line: None,
            has_sides: false,
        }
    }

    /// Whether the last state is the board's. A stack may be drawn from the top, or with zeros.
    pub fn shows(&self, board: &Board<'_>) -> bool {
        Peg::all(self.last.len())
            .zip(&self.last)
            .all(|(peg, drawn)| {
                let drawn = || drawn.iter().copied().filter(|&disk| disk > 0);
                board.stack(peg).eq(drawn()) || board.stack(peg).rev().eq(drawn())
            })
    }

    /// Takes the next part of a state, and returns the state's first line if that is now whole.
    pub fn take(&mut self, part: StatePart, line: usize) -> Option<usize> {
        const MAX_HEIGHT: usize = 1000;
        let (pegs, first) = (self.last.len(), *self.first_line.get_or_insert(line));
        match part {
            StatePart::Stack(label, disks) => {
                if self.stacks.is_empty() {
                    self.has_sides = label == Some(Label::Side(0));
                }
                if label == Some(Label::Number(0)) {
                    self.list.count_from_zero();
                }
                let label = label.map(|peg| peg.resolved(self.has_sides));
                let is_at = |at| {
                    label.is_none_or(|peg| peg.index(0) == Some(at) || peg.index(1) == Some(at))
                };
                if !is_at(self.stacks.len()) || self.stacks.len() == pegs {
                    self.refuse("this peg is out of turn", line);
                    self.stacks.clear();
                }
                if is_at(self.stacks.len()) {
                    self.stacks.push(disks);
                }
                if self.stacks.len() < pegs {
                    return None;
                }
            }
            StatePart::Level(disks) => {
                self.stacks.resize(pegs, Vec::new());
                for (stack, disk) in self.stacks.iter_mut().zip(disks) {
                    if disk > 0 && stack.len() <= MAX_HEIGHT {
                        stack.push(disk);
                    }
                }
                return None;
            }
            StatePart::Base => {
                self.stacks.resize(pegs, Vec::new());
                self.stacks.iter_mut().for_each(|stack| stack.reverse());
            }
        }
        self.last_move = difference(&self.last, &self.stacks);
        if let Some(Move { disk, from, to }) = self.last_move {
            let pegs = [from, to].map(|peg| Label::Name(peg.index()));
            self.list
                .play(&StatedMove::new(Some(disk), pegs, Notation::Short), first);
        } else if self.list.lines.is_some() {
            self.refuse("this state is not one move from the state before", first);
        } else if self.stacks != self.last {
            self.refuse("this is not the puzzle's start", first);
        }
        self.list.cover(first);
        self.list.cover(line);
        std::mem::swap(&mut self.last, &mut self.stacks);
        self.stacks.clear();
        self.first_line.take()
    }

    pub fn finish(mut self) -> MoveList<'a> {
        if let Some(line) = self.first_line {
            self.refuse(
                "this state is cut off, or is not of this puzzle's size",
                line,
            );
        }
        self.list
    }

    fn refuse(&mut self, cause: &str, line: usize) {
        let fix = "show every state in full, as the `states` format does";
        self.list.refuse(ReadError::new(cause, fix), line);
    }
}

/// `0 :  3  2` or `0: [3, 2]`. The moves decide which way the disks face.
pub fn numbered_stack(text: &str) -> Option<(usize, Vec<usize>)> {
    let (label, disks) = text.split_once(':')?;
    let label = whole_number(label.trim_matches(is_space))?;
    let words = disks.split(|c| is_space(c) || "[],-".contains(c));
    let disks = words.filter(|word| !word.is_empty()).map(whole_number);
    Some((label, disks.collect::<Option<_>>()?))
}

/// Whether the first `0: 3 2` lines are stacks: they hold each disk once, or have ` :` like `states`.
pub fn has_numbered_stacks(sample: &[(usize, String)], puzzle: &Puzzle) -> bool {
    let stacks = sample
        .iter()
        .filter_map(|(_, text)| Some((text, numbered_stack(text)?)));
    let (texts, stacks): (Vec<_>, Vec<_>) = stacks.take(puzzle.pegs()).unzip();
    let disks = stacks
        .iter()
        .flat_map(|own| own.1.iter().copied())
        .sorted_unstable();
    stacks.len() == puzzle.pegs() && disks.eq(1..=puzzle.disks())
        || texts.iter().any(|text| text.contains(" :"))
}

/// `==2==  |  =1=` or `--A-- --B-- --C--`.
pub fn part(text: &str, puzzle: &Puzzle) -> Option<StatePart> {
    let is_gap = |c: char| c == ' ' || !c.is_ascii_graphic() && is_space(c);
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    let cell = |word: &str| match word.trim_matches(|c| c == '~' || FILLS.contains(c)) {
        "|" => Some(0),
        number => whole_number(number).filter(|_| {
            let left = word.find(number).unwrap_or(0);
            left > 0 && left.abs_diff(word.len() - left - number.len()) < 2
        }),
    };
    if let Some(level) = words.clone().map(cell).collect::<Option<Vec<_>>>() {
        return (level.len() == puzzle.pegs()).then_some(StatePart::Level(level));
    }
    let letters = words.map(|word| word.trim_matches('-').parse().ok());
    let is_base = letters.eq(('A'..).take(puzzle.pegs()).map(Some));
    (is_base && (text.contains('-') || puzzle.disks() == 0)).then_some(StatePart::Base)
}

/// Whether some lists of numbers are the stacks of a state, rather than moves.
pub fn is_state(lists: &[Vec<usize>], pegs: usize) -> bool {
    let (mut disks, has_empty) = (lists.iter().flatten(), lists.iter().any(Vec::is_empty));
    lists.len() == pegs && !disks.clone().contains(&0) && (has_empty || disks.all_unique())
}

/// The move that puts one disk on top of another stack, if that is all that has changed.
fn difference(before: &DrawnState, after: &DrawnState) -> Option<Move> {
    let changed = (0..before.len()).filter(|&peg| before[peg] != after[peg]);
    let (from, to) = match changed.collect_array()? {
        [a, b] if after[a].len() < before[a].len() => (a, b),
        [a, b] => (b, a),
    };
    let (&disk, below) = after[to].split_last()?;
    let left = before[from].iter().filter(|&&other| other != disk);
    let is_all = below == before[to] && left.eq(&after[from]);
    is_all.then(|| Move::new(disk, Peg::at(from), Peg::at(to)))
}
