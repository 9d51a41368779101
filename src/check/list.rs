//! One list of moves, replayed as it is read so that no move is kept.
//!
//! Only the end of a [`MoveList`] may show whether its pegs count from 0 or from 1, so it has a
//! [`Replay`] for each numbering. The wrong one soon fails, and then costs nothing.

use super::grader::Context;
use super::notes::Notes;
use super::statement::{Label, Notation, StatedMove};
use super::{Attempt, GradeError, Report};
use crate::format::{Format, Message, ReadError, Setting, message};
use crate::puzzle::{Move, Peg};

#[derive(Clone)]
pub struct MoveList<'a> {
    context: &'a Context<'a>,
    /// First under the numbering that was asked for, or else is usual for the notation.
    replays: Vec<Replay<'a>>,
    /// Whether there is no such numbering, so that 1 is only a guess.
    is_guess: bool,
    /// A bit for each letter that was used as a label.
    letters_used: u32,
    letters_past_last_peg: u64,
    pub previous: Option<StatedMove>,
    pub lines: Option<(usize, usize)>,
    /// Why the list cannot be read.
    pub fault: Option<ReadError>,
    /// A line that may stand in for moves. Only a solution shows that it does not.
    pub omission: Option<ReadError>,
    /// The choices that matter only if this list is graded.
    pub notes: Notes,
}

#[derive(Clone)]
struct Replay<'a> {
    attempt: Attempt<'a>,
    /// Known from the first peg that is given by number.
    first_peg: Option<usize>,
    illegal_line: Option<usize>,
    /// Whether some move names a peg that only the other numbering has.
    is_contradicted: bool,
}

/// The error for pegs whose labels say nothing of their order.
pub fn unnamed(cause: impl Into<String>) -> ReadError {
    let fix = message!["give the pegs' names in order with ", Setting::PegNames];
    ReadError::new(cause, fix)
}

/// The error for text that is not known to be moves.
pub fn unreadable(cause: &str) -> ReadError {
    let fix = "write each move like `Move disk 1 from peg A to peg C` or `1:AC`, begin a remark \
               with one #, or give the wording with ";
    let fix = message![fix, Setting::Template, " or ", Setting::PegNames];
    ReadError::new(cause, fix)
}

/// The error for two lists of which either may be the answer.
pub fn undecided(cause: String) -> ReadError {
    ReadError::new(cause, "put the answer between <answer> and </answer>")
}

impl<'a> MoveList<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            replays: vec![Replay {
                attempt: context.start.clone(),
                first_peg: None,
                illegal_line: None,
                is_contradicted: false,
            }],
            is_guess: false,
            letters_used: 0,
            letters_past_last_peg: 0,
            previous: None,
            lines: None,
            fault: None,
            omission: None,
            notes: Notes::default(),
        }
    }

    #[inline]
    pub fn play(&mut self, stated: &StatedMove, line: usize) {
        let pegs = self.context.lexicon.pegs;
        for label in stated.pegs {
            match label {
                Label::Name(_) => {}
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
            replay.play(stated, line, pegs);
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
        self.replays.iter().map(|replay| &replay.attempt)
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

    /// Whether it is so short that it may only be quoted from a solution of `whole` moves.
    pub fn is_piece_of(&self, whole: u64) -> bool {
        2 * self.moves() < whole && !self.is_solution()
    }

    pub fn grade(mut self) -> Result<Report, GradeError> {
        let (line, lexicon) = (self.lines.map_or(1, |lines| lines.0), &self.context.lexicon);
        // One strange letter is a slip, and so is one letter more than there are pegs.
        if self.letters_past_last_peg > 1 && self.letters_used.count_ones() as usize <= lexicon.pegs
        {
            self.refuse(unnamed("the pegs' letters do not count from A"), line);
        }
        let omission = self.omission.take().filter(|_| !self.is_solution());
        if let Some(error) = self.fault.take().or(omission) {
            return Err(error.into());
        }
        let mut messages = self.context.notes.take();
        messages.extend(self.notes.take());
        messages.extend(self.settle_numbering(line)?);
        let chosen = self.replays.swap_remove(0);
        Ok(Report {
            grade: chosen.attempt.grade()?,
            lines: self.lines,
            illegal_line: chosen.illegal_line,
            first_peg: chosen.first_peg,
            peg_names: Vec::new(),
            notes: messages.iter().map(Message::to_string).collect(),
            messages,
        })
    }

    /// Puts the replay that counts first, with a note if that was a choice.
    fn settle_numbering(&mut self, line: usize) -> Result<Option<Message>, ReadError> {
        let ([usual, other], option) = (&mut self.replays[..], Setting::FirstPeg) else {
            return Ok(None);
        };
        let is_open = self.is_guess && !usual.is_contradicted && !other.is_contradicted;
        if is_open && other.attempt.legal_moves() > 0 {
            let cause = "the numbering of the pegs is ambiguous: they may count from 0 or from 1";
            let fix = message!["give ", option, " 0 or ", option, " 1"];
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
        let choice = format!("line {line}: the pegs were counted from {own}, {why}; ");
        let fix = format!(" {rival} counts them from {rival}");
        Ok(Some(message![choice, option, fix]))
    }
}

impl Replay<'_> {
    #[inline]
    fn play(&mut self, stated: &StatedMove, line: usize, pegs: usize) {
        let peg = |label: Label| match label.index(self.first_peg.unwrap_or(0)) {
            Some(index) if index < pegs => Ok(Peg::at(index)),
            _ => Err(label),
        };
        match (stated.pegs.map(peg), stated.disk) {
            ([Ok(from), Ok(to)], Some(disk)) => self.attempt.play(Move::new(disk, from, to)),
            ([Ok(from), Ok(to)], None) => self.attempt.play_top(from, to),
            ([Err(label), _] | [_, Err(label)], _) => {
                self.is_contradicted |= label.is_among(pegs);
                self.attempt.refuse_peg(label);
            }
        }
        if !self.attempt.is_legal() {
            self.illegal_line.get_or_insert(line);
        }
    }
}
