//! One list of moves, replayed as it is read so that no move is kept.
//!
//! Only the end of a [`MoveList`] may show whether its pegs count from 0 or from 1, so it has a
//! [`Replay`] for each numbering. The wrong one soon fails, and then costs nothing.
//!
//! A list that is cut off is unreadable, unless it has already gone wrong and is labelled `moves` or ends the text.

use std::borrow::Cow;

use super::attempt::Attempt;
use super::context::Context;
use super::grade::Verdict;
use super::notes::Notes;
use super::report::Report;
use super::statement::{Label, Notation, StatedMove};
use crate::hanoi::format::Format;
use crate::hanoi::puzzle::{Move, Peg};
use crate::search::error::Error;
use crate::text::ReadError;

/// How many of a list's moves are kept, to see whether it is a piece of another.
const MAX_KEPT: usize = 1 << 14;

#[derive(Clone)]
pub struct MoveList<'a> {
    context: &'a Context<'a>,
    /// One for each numbering. The requested one, or the notation's usual one, comes first.
    replays: Vec<Replay<'a>>,
    /// Whether no numbering is requested or usual, so that 1 is a guess.
    is_guess: bool,
    /// A bit for each letter that was used as a label.
    letters_used: u32,
    letters_past_last_peg: u64,
    /// Whether the pegs are L, M or C, and R, as the first move shows.
    has_sides: bool,
    pub previous: Option<StatedMove>,
    pub lines: Option<(usize, usize)>,
    /// Why the list cannot be read.
    pub fault: Option<ReadError>,
    /// A line that may replace omitted moves. It is an error unless the list is a solution.
    pub omission: Option<ReadError>,
    /// A line that takes moves back. It does not keep the list from being compared with others.
    pub objection: Option<ReadError>,
    /// Notes that are reported only if this list is graded.
    pub notes: Notes,
}

#[derive(Clone)]
struct Replay<'a> {
    /// Shared until the first move, since most lists stay empty and a board may be large.
    attempt: Cow<'a, Attempt<'a>>,
    /// Known from the first peg that is given by number.
    first_peg: Option<usize>,
    illegal_line: Option<usize>,
    /// Whether some move names a peg that only the other numbering has.
    is_contradicted: bool,
    /// The first moves, each as its two pegs.
    kept: Vec<u8>,
}

/// The error for pegs whose labels say nothing of their order.
pub fn unnamed(cause: impl Into<String>) -> ReadError {
    let fix = "give the pegs' names in order with --peg-names";
    ReadError::new(cause, fix)
}

/// The error for text that is not known to be moves.
pub fn unreadable(cause: &str) -> ReadError {
    let fix = "write each move like `Move disk 1 from peg A to peg C` or `1:AC`, begin a remark \
               with one #, or give the wording with --template or --peg-names";
    ReadError::new(cause, fix)
}

impl<'a> MoveList<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            replays: vec![Replay {
                attempt: Cow::Borrowed(&context.start),
                first_peg: None,
                illegal_line: None,
                is_contradicted: false,
                kept: Vec::new(),
            }],
            is_guess: false,
            letters_used: 0,
            letters_past_last_peg: 0,
            has_sides: false,
            previous: None,
            lines: None,
            fault: None,
            omission: None,
            objection: None,
            notes: Notes::default(),
        }
    }

    #[inline]
    pub fn play(&mut self, stated: &StatedMove, line: usize) {
        let pegs = self.context.lexicon.pegs;
        if self.previous.is_none() {
            let has = |is_it: fn(&Label) -> bool| stated.pegs.iter().any(is_it);
            self.has_sides = has(|peg| matches!(peg, Label::Side(_)))
                && !has(|peg| matches!(peg, Label::Letter(0 | 1)));
        }
        let labels = stated.pegs.map(|peg| peg.resolved(self.has_sides));
        for label in labels {
            match label {
                Label::Name(_) | Label::Side(_) => {}
                Label::Letter(_) if self.has_sides => {
                    self.refuse(unnamed(format!("{label} is none of L, M, C and R")), line);
                }
                _ if !self.context.lexicon.given.is_empty() => {
                    self.refuse(unnamed(format!("no peg is called {label}")), line);
                }
                Label::Letter(index) => {
                    self.letters_used |= 1 << index;
                    self.letters_past_last_peg += u64::from(index >= pegs);
                }
                Label::Number(_) if self.replays[0].first_peg.is_some() => {}
                Label::Number(_) => self.begin_numbers(stated, line),
            }
        }
        if let Some(step) = stated.step
            && step as u64 != self.moves() + 1
            && !self.previous.map_or(step == 0, |own| stated.follows(&own))
        {
            let cause =
                "the steps are not numbered in turn, but their numbers were not read as disks";
            self.notes.add(cause, line);
        }
        self.previous = Some(*stated);
        self.cover(line);
        for replay in &mut self.replays {
            replay.play(stated.disk, labels, line, pegs);
        }
    }

    #[cold]
    fn begin_numbers(&mut self, stated: &StatedMove, line: usize) {
        if stated.notation == Notation::Triple && stated.disk.is_some() {
            let cause = "the bare numbers were read as disk, source and target, in that order";
            self.notes.add(cause, line);
        }
        let usual = match stated.notation {
            Notation::Sentence | Notation::Short => Some(1),
            Notation::Homework | Notation::Tuple => Some(0),
            Notation::Arrow | Notation::Pair | Notation::Triple => None,
        };
        let (fixed, format) = (self.context.first_peg, self.context.format);
        let usual = fixed.or(format.map(Format::first_peg)).or(usual);
        self.is_guess = usual.is_none();
        self.replays[0].first_peg = usual.or(Some(1));
        if fixed.is_none() {
            self.replays.push(self.replays[0].clone());
            self.replays[1].first_peg = Some(usize::from(usual == Some(0)));
        }
    }

    /// Counts a line as part of the list.
    #[inline]
    pub fn cover(&mut self, line: usize) {
        self.lines.get_or_insert((line, line)).1 = line;
    }

    /// Makes the list unreadable, unless an earlier line has.
    pub fn refuse(&mut self, error: ReadError, line: usize) {
        self.fault.get_or_insert(error.on_line(line));
    }

    pub fn moves(&self) -> u64 {
        self.replays[0].attempt.moves
    }

    /// The attempt under each numbering.
    pub fn attempts(&self) -> impl Iterator<Item = &Attempt<'a>> {
        self.replays.iter().map(|replay| &*replay.attempt)
    }

    pub fn legal_moves(&self) -> u64 {
        self.attempts().map(Attempt::legal_moves).max().unwrap_or(0)
    }

    pub fn is_legal(&self) -> bool {
        self.attempts().any(Attempt::is_legal)
    }

    pub fn is_solution(&self) -> bool {
        self.attempts().any(Attempt::is_solution)
    }

    /// Whether it is short enough to be an excerpt from a solution of `whole` moves.
    pub fn is_short_of(&self, whole: u64) -> bool {
        2 * self.moves() < whole && !self.is_solution()
    }

    pub fn is_unfinished(&self) -> bool {
        self.is_legal() && !self.is_solution()
    }

    /// Whether its moves occur consecutively among the first moves of `other`.
    pub fn occurs_in(&self, other: &Self) -> bool {
        let mut pairs = itertools::iproduct!(&self.replays, &other.replays);
        pairs.any(|(own, other)| memchr::memmem::find(&other.kept, &own.kept).is_some())
    }

    /// Its verdict as far as that needs no search, or `None` if it cannot be read.
    pub fn provisional_verdict(&self) -> Option<Verdict> {
        match (&self.fault, &self.omission) {
            (None, _) if self.is_solution() => Some(Verdict::Valid),
            (None, None) if self.is_legal() => Some(Verdict::Unfinished),
            (None, None) => Some(Verdict::Illegal),
            _ => None,
        }
    }

    /// Whether both would get the same verdict.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|list| list.attempts().find(|own| own.is_solution()));
        let is_longer = |own: &Attempt| {
            own.clone()
                .grade()
                .is_ok_and(|own| own.verdict() == Verdict::Longer)
        };
        self.provisional_verdict() == other.provisional_verdict()
            && own.zip(others).is_none_or(|(a, b)| {
                a.cost == b.cost || is_longer(if a.cost < b.cost { a } else { b })
            })
    }

    /// Says that the pegs count from 0, for a list whose moves do not name them by number.
    pub fn count_from_zero(&mut self) {
        self.replays[0].first_peg = Some(0);
    }

    pub fn grade(mut self) -> Result<Report, Error> {
        let (line, lexicon) = (self.lines.map_or(1, |lines| lines.0), &self.context.lexicon);
        // One unknown letter is a typo, and so is one letter more than there are pegs.
        if self.letters_past_last_peg > 1 && self.letters_used.count_ones() as usize <= lexicon.pegs
        {
            self.refuse(unnamed("the pegs' letters do not count from A"), line);
        }
        let omission = self.omission.take().filter(|_| !self.is_solution());
        if let Some(error) = self.fault.take().or(self.objection.take()).or(omission) {
            return Err(error.into());
        }
        let mut notes = self.context.notes.take();
        notes.extend(self.notes.take());
        notes.extend(self.settle_numbering(line)?);
        let chosen = self.replays.swap_remove(0);
        Ok(Report {
            grade: chosen.attempt.into_owned().grade()?,
            lines: self.lines,
            illegal_line: chosen.illegal_line,
            first_peg: chosen.first_peg,
            peg_names: Vec::new(),
            notes,
        })
    }

    /// Puts the replay with the right numbering first, and returns a note if that was in doubt.
    fn settle_numbering(&mut self, line: usize) -> Result<Option<String>, ReadError> {
        let [usual, other] = &mut self.replays[..] else {
            return Ok(None);
        };
        let is_open = self.is_guess && !usual.is_contradicted && !other.is_contradicted;
        let only_other_solves = other.attempt.is_solution() && !usual.attempt.is_solution();
        if is_open && other.attempt.legal_moves() > 0 || only_other_solves && !usual.is_contradicted
        {
            let cause = "the numbering of the pegs is ambiguous: they may count from 0 or from 1";
            let fix = "give --first-peg 0 or --first-peg 1";
            return Err(ReadError::new(cause, fix).on_line(line));
        }
        let progress = |attempt: &Attempt| (attempt.is_solution(), attempt.legal_moves());
        let is_other_further = progress(&other.attempt) > progress(&usual.attempt);
        let why = if is_other_further && usual.is_contradicted {
            std::mem::swap(usual, other);
            "as the moves show"
        } else if is_open || is_other_further || usual.is_contradicted {
            "which is ambiguous"
        } else {
            return Ok(None);
        };
        let [own, rival] = [usual, other].map(|replay| replay.first_peg.unwrap_or(0));
        Ok(Some(format!(
            "line {line}: the pegs were counted from {own}, {why}; --first-peg {rival} counts them from {rival}"
        )))
    }
}

impl Replay<'_> {
    #[inline]
    fn play(&mut self, disk: Option<usize>, labels: [Label; 2], line: usize, pegs: usize) {
        let attempt = self.attempt.to_mut();
        // Once its numbering is refuted, a replay has only to count the moves.
        if self.is_contradicted && self.kept.len() >= MAX_KEPT {
            return attempt.refuse_peg(labels[0]);
        }
        let peg = |label: Label| match label.index(self.first_peg.unwrap_or(0)) {
            Some(index) if index < pegs => Ok(Peg::at(index)),
            _ => Err(label),
        };
        if self.kept.len() < MAX_KEPT {
            let [from, to] = labels.map(|label| peg(label).map_or(0, |peg| peg.index() as u8));
            self.kept.push(from << 4 | to);
        }
        match (labels.map(peg), disk) {
            ([Ok(from), Ok(to)], Some(disk)) => attempt.play(Move::new(disk, from, to)),
            ([Ok(from), Ok(to)], None) => attempt.play_top(from, to),
            ([Err(label), _] | [_, Err(label)], _) => {
                self.is_contradicted |= label.is_among(pegs);
                attempt.refuse_peg(label);
            }
        }
        if !attempt.is_legal() {
            self.illegal_line.get_or_insert(line);
        }
    }
}
