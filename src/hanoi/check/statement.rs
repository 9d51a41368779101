//! What a line says, as the steps of reading hand it to each other.

use std::fmt;

use smallvec::SmallVec;

#[derive(Default)]
pub struct Statement {
    pub moves: SmallVec<[StatedMove; 1]>,
    /// Whether no dialect reads the whole line, so that any moves are only quoted.
    pub is_prose: bool,
    pub parts: Vec<StatePart>,
    pub role: Role,
}

#[derive(Clone, Copy)]
pub struct StatedMove {
    pub step: Option<usize>,
    pub disk: Option<usize>,
    /// Whether the disk's number could count the moves instead, as in `2: A -> C`.
    pub may_be_step: bool,
    /// Whether it comes after a label such as `Answer:`.
    pub is_labelled: bool,
    pub pegs: [Label; 2],
    pub notation: Notation,
    /// A hash of the line without its values, to detect a change of wording.
    pub wording: u32,
}

/// A peg as the text calls it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Letter(usize),
    /// Counting from 0 or from 1, which only the whole list shows.
    Number(usize),
    /// A known name, such as `left`, with its peg's index.
    Name(usize),
    /// L, M or R, with its peg's index. Beside A or B it is only a letter.
    Side(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Notation {
    Sentence, // Move disk 1 from A to B; also a record or a template
    Homework, // muovi dal piolo 0 al piolo 1
    Short,    // 1:AB
    Arrow,    // A -> B
    Pair,     // A B
    Triple,   // 1 A B
    Tuple,    // [1, 0, 1]
}

/// A piece of a drawn state.
pub enum StatePart {
    /// A peg's disks, with its label if it has one.
    Stack(Option<Label>, Vec<usize>),
    /// The disk at one height on each peg, or 0. The levels come from the top.
    Level(Vec<usize>),
    /// The line under the last level.
    Base,
}

/// What a line holds besides moves and states, least suspicious first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    Nothing,
    /// A word for the whole answer, such as `Moves:`.
    Label,
    Header,
    /// A number on its own.
    Count(usize),
    /// Words that name no peg. They can only change a move that came before.
    Remark,
    /// Words that name pegs, as a title does.
    Mention,
    /// Words that may announce the next moves, or stand in for them.
    Summary,
    /// Bare values that may be a damaged move, and why they are not a move.
    Fragment(&'static str),
    /// A move that cannot be read, and why.
    Garbled(&'static str),
}

impl Statement {
    pub fn new(moves: impl IntoIterator<Item = StatedMove>, role: Role) -> Self {
        let mut statement = Self::default();
        (statement.moves, statement.role) = (moves.into_iter().collect(), role);
        statement
    }

    /// The move, if the line is one.
    pub fn only_move(&self) -> Option<StatedMove> {
        (self.moves.len() == 1 && !self.is_prose).then(|| self.moves[0])
    }
}

impl StatedMove {
    pub fn new(disk: Option<usize>, pegs: [Label; 2], notation: Notation) -> Self {
        Self {
            step: None,
            disk,
            may_be_step: false,
            is_labelled: false,
            pegs,
            notation,
            wording: 0,
        }
    }

    /// Whether `other` is the same move under some numbering.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let pegs = |stated: &Self, first| stated.pegs.map(|peg| peg.index(first));
        let has_same_disk = self.disk.zip(other.disk).is_none_or(|(a, b)| a == b);
        has_same_disk && (0..=1).any(|first| pegs(self, first) == pegs(other, first))
    }

    /// Whether it has the number after that of `last`, or neither has one.
    #[inline]
    pub fn follows(&self, last: &Self) -> bool {
        self.step == last.step.map(|step| step.saturating_add(1))
    }
}

impl Label {
    pub fn index(self, first_peg: usize) -> Option<usize> {
        match self {
            Self::Letter(index) | Self::Name(index) | Self::Side(index) => Some(index),
            Self::Number(number) => number.checked_sub(first_peg),
        }
    }

    /// What it stands for in a list that names its pegs by their sides, or in any other.
    #[inline]
    pub fn resolved(self, has_sides: bool) -> Self {
        match self {
            Self::Letter(2) if has_sides => Self::Side(1),
            Self::Side(index) if !has_sides => Self::Letter((b"LMR"[index] - b'A').into()),
            _ => self,
        }
    }

    /// Whether it names one of so many pegs under either numbering.
    pub fn is_among(self, pegs: usize) -> bool {
        self.index(1).unwrap_or(0) < pegs
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Letter(index) | Self::Name(index) => char::from(b'A' + index as u8).fmt(f),
            Self::Side(_) => self.resolved(false).fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

impl Notation {
    pub fn has_words(self) -> bool {
        self < Self::Short
    }

    /// Whether it has only values, which might as well be a stack or a count.
    pub fn is_bare(self) -> bool {
        self >= Self::Pair
    }
}
