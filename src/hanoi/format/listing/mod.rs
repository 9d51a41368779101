//! Writing a solution out, as fast as the output takes it.
//!
//! A [`Listing`] pulls runs of moves from the solution and hands them to a writer: `lines` fills a
//! `template` for each move, and `stacks` and `towers` show each state.

mod lines;
mod stacks;
mod template;
mod towers;

use std::io::Write;

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

use crate::hanoi::decomposition::MoveRun;
use crate::hanoi::puzzle::{Move, Puzzle, State};
use crate::hanoi::solve::Solution;
use crate::search::budget::{Budget, Progress};
use crate::search::error::Error;
use crate::search::outcome::Limit;
use crate::text::ReadError;
use lines::LineWriter;
use stacks::StackWriter;
use towers::TowerWriter;

pub(crate) use template::{Blank, Spacing, Style, Template};
pub(crate) use towers::FILLS;

/// A way to write a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `Move disk 1 from peg 2 to peg 3`
    #[default]
    Text,
    /// `Sposta il disco 1 dal piolo 2 al piolo 3`
    Exam,
    /// `1:BC`
    Short,
    /// `muovi dal piolo 1  al piolo 2 `, with pegs from 0.
    Homework,
    /// Every state passed, a line for each peg, with pegs from 0.
    States,
    /// Every state passed, drawn.
    Towers,
    /// A `step,disk,from,to` header, then a row for each move.
    Csv,
    /// `{"step":1,"disk":1,"from":2,"to":3}`
    Jsonl,
    /// `[[1, 1, 2], ...]`, with pegs from 0.
    Triples,
}

impl Format {
    pub(crate) const CSV_HEADER: &str = "step,disk,from,to";

    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("text", Self::Text),
        ("exam", Self::Exam),
        ("short", Self::Short),
        ("homework", Self::Homework),
        ("states", Self::States),
        ("towers", Self::Towers),
        ("csv", Self::Csv),
        ("jsonl", Self::Jsonl),
        ("triples", Self::Triples),
    ];

    /// The number of the first peg, unless the user says otherwise.
    pub(crate) fn first_peg(self) -> usize {
        usize::from(!matches!(
            self,
            Self::Homework | Self::States | Self::Triples
        ))
    }

    /// One move as a template, for the formats that list moves.
    pub(crate) fn pattern(self) -> Option<&'static str> {
        Some(match self {
            Self::Text => "Move disk {disk} from peg {from} to peg {to}",
            Self::Exam => "Sposta il disco {disk} dal piolo {from} al piolo {to}",
            Self::Short => "{disk}:{FROM}{TO}",
            Self::Homework => "muovi dal piolo {from}  al piolo {to} ",
            Self::Csv => "{step},{disk},{from},{to}",
            Self::Jsonl => r#"{{"step":{step},"disk":{disk},"from":{from},"to":{to}}}"#,
            Self::Triples => "[{disk}, {from}, {to}]",
            Self::States | Self::Towers => return None,
        })
    }
}

/// Which moves of a solution to write, and how.
///
/// ```
/// use hanoi_search::format::{Format, Listing};
/// use hanoi_search::{Budget, NamedRule, Puzzle, Rules, solve};
///
/// let solution = solve(&Puzzle::towers(Rules::named(NamedRule::Linear, 3)?, 1000)?).into_result()?;
/// let mut text = Vec::new();
/// Listing::new(Format::Short).take(3).write(&solution, &mut text, &Budget::default())?;
/// assert_eq!(text, b"1:AB\n1:BC\n2:AB\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Listing {
    format: Format,
    template: Option<Template>,
    first_peg: Option<usize>,
    skip: BigUint,
    take: Option<u64>,
}

/// Turns runs of moves into text.
trait MoveWriter {
    fn begin(&mut self, _out: &mut Vec<u8>) {}

    /// Writes at least one of the run's moves, and returns how many.
    fn write(&mut self, run: MoveRun<'_>, out: &mut Vec<u8>) -> usize;

    fn end(&mut self, _out: &mut Vec<u8>) {}

    /// About how many bytes a move takes.
    fn bytes_per_move(&self) -> usize;
}

/// The writer of the `states` or `towers` format, from this state on.
fn state_writer(
    format: Format,
    state: &State,
    puzzle: &Puzzle,
    first_peg: usize,
) -> Result<Box<dyn MoveWriter>, Limit> {
    Ok(match format {
        Format::Towers => Box::new(TowerWriter::new(state, puzzle)?),
        _ => Box::new(StackWriter::new(state, puzzle.compiled(), first_peg)),
    })
}

/// The `states` or `towers` format, one state at a time.
pub(crate) struct Drawing(Box<dyn MoveWriter>);

impl Drawing {
    pub fn new(format: Format, puzzle: &Puzzle, first_peg: usize) -> Result<Self, Limit> {
        state_writer(format, puzzle.start(), puzzle, first_peg).map(Self)
    }

    /// The start, or else a blank line and the state after the next legal move.
    pub fn after(&mut self, step: Option<Move>) -> String {
        let (moves, memo, mut out) = (step.as_slice(), None, Vec::new());
        match step {
            Some(_) => _ = self.0.write(MoveRun { moves, memo }, &mut out),
            None => self.0.begin(&mut out),
        }
        String::from_utf8(out).expect("drawings are ASCII")
    }
}

/// Text is handed to the output in pieces of about this size.
const PIECE: usize = 1 << 16;
/// A pipe is fastest with whole pages.
const PAGE: usize = 4096;

impl Listing {
    /// Every move, in one of the named formats.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            ..Self::default()
        }
    }

    /// Every move as a line of `template`, in which `{step}`, `{disk}`, `{from}`, `{to}`, `{from0}`,
    /// `{to0}`, `{FROM}` and `{TO}` are filled in.
    ///
    /// ```
    /// use hanoi_search::format::Listing;
    /// use hanoi_search::{Budget, NamedRule, Puzzle, Rules, solve};
    ///
    /// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3)?, 3)?;
    /// let solution = solve(&puzzle).into_result()?;
    /// let mut text = Vec::new();
    /// Listing::template("{FROM}>{TO}")?.take(2).write(&solution, &mut text, &Budget::default())?;
    /// assert_eq!(text, b"A>C\nA>B\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the template names anything else.
    pub fn template(template: &str) -> Result<Self, ReadError> {
        Ok(Self {
            template: Some(Template::parse(template)?),
            ..Self::default()
        })
    }

    /// Numbers the pegs from 0 if `from_zero`, and else from 1, whatever the format's habit.
    pub fn pegs_from_zero(mut self, from_zero: bool) -> Self {
        self.first_peg = Some(usize::from(!from_zero));
        self
    }

    /// Leaves out this many moves at the beginning.
    pub fn skip(mut self, moves: BigUint) -> Self {
        self.skip = moves;
        self
    }

    /// Writes at most this many moves.
    pub fn take(mut self, moves: u64) -> Self {
        self.take = Some(moves);
        self
    }

    /// Whether the first peg is written as 0.
    pub(crate) fn counts_from_zero(&self) -> bool {
        let first_peg = self.first_peg.unwrap_or(self.format.first_peg());
        let Some(template) = &self.template else {
            return first_peg == 0;
        };
        // Only a 0 for the first peg tells the two apart.
        let zeroes = |peg| {
            let mut line = Vec::new();
            template.fill(Move::new(1, peg, peg), &[], first_peg, &mut line);
            memchr::memchr_iter(b'0', &line).count()
        };
        zeroes(crate::Peg::A) > zeroes(crate::Peg::B)
    }

    pub(crate) fn skipped(&self) -> &BigUint {
        &self.skip
    }

    /// The number of moves that will be written.
    pub(crate) fn moves(&self, solution: &Solution) -> BigUint {
        let rest = solution
            .length()
            .checked_sub(&self.skip)
            .unwrap_or_default();
        self.take.map_or(rest.clone(), |take| rest.min(take.into()))
    }

    /// About how many bytes will be written.
    pub(crate) fn estimate(&self, solution: &Solution) -> Result<BigUint, Limit> {
        let moves = self.moves(solution);
        let writer = self.writer(solution, &(&self.skip + &moves), solution.puzzle().start())?;
        let first_state = u8::from(self.format.pattern().is_none());
        Ok((moves + first_state) * writer.bytes_per_move())
    }

    fn writer(
        &self,
        solution: &Solution,
        steps_before: &BigUint,
        state: &State,
    ) -> Result<Box<dyn MoveWriter>, Limit> {
        let first_peg = self.first_peg.unwrap_or(self.format.first_peg());
        let built_in = self
            .format
            .pattern()
            .and_then(|text| Template::parse(text).ok());
        let Some(template) = self.template.clone().or(built_in) else {
            return state_writer(self.format, state, solution.puzzle(), first_peg);
        };
        let lines = LineWriter::new(self.format, template, first_peg, steps_before);
        Ok(Box::new(lines))
    }

    /// Writes the listing, in memory that does not grow with its length. It does its own buffering.
    ///
    /// # Errors
    /// If writing fails or the budget's watcher stops it.
    pub fn write(
        &self,
        solution: &Solution,
        mut out: impl Write,
        budget: &Budget,
    ) -> Result<(), Error> {
        let state = match self.format.pattern() {
            Some(_) => Some(solution.puzzle().start().clone()),
            None => solution.state_after(&self.skip, budget)?,
        };
        let Some(state) = state else { return Ok(()) };
        let mut writer = self.writer(solution, &self.skip, &state)?;
        let mut runs = solution.runs_after(&self.skip, budget)?;
        let total = self.moves(solution).to_u64().unwrap_or(u64::MAX);
        let (mut done, mut text) = (0, Vec::with_capacity(2 * PIECE));
        writer.begin(&mut text);
        while done < total
            && let Some(mut run) = runs.next_run()
        {
            if run.moves.len() as u64 > total - done {
                let moves = &run.moves[..(total - done) as usize];
                run = MoveRun { moves, memo: None };
            }
            while !run.moves.is_empty() {
                let moves = run.moves;
                let written = writer.write(run, &mut text);
                done += written as u64;
                let moves = &moves[written..];
                run = MoveRun { moves, memo: None };
                if text.len() >= PIECE {
                    let steps = Some((done, total));
                    let go_on = budget.check(Progress {
                        steps,
                        ..Progress::default()
                    });
                    // What is printed before a stop ends with a whole move.
                    let end = text.len() - go_on.map_or(0, |()| text.len() % PAGE);
                    out.write_all(&text[..end])?;
                    text.drain(..end);
                    go_on?;
                }
            }
        }
        writer.end(&mut text);
        out.write_all(&text)?;
        Ok(out.flush()?)
    }
}

/// Writes a run's moves one at a time until a piece of text is full, and returns how many.
#[inline]
fn fill(run: &MoveRun<'_>, out: &mut Vec<u8>, mut write: impl FnMut(Move, &mut Vec<u8>)) -> usize {
    let fills_piece = |&step: &Move| {
        write(step, out);
        out.len() >= PIECE
    };
    let last = run.moves.iter().position(fills_piece);
    last.map_or(run.moves.len(), |index| index + 1)
}
