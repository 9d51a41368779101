//! Grading a text. A [`Grader`] holds the options, feeds the lines to a lenient or a strict reader,
//! and gives a [`Report`] or an [`Error`].

use std::io::Read;

use itertools::Itertools;

use super::attempt::Attempt;
use super::context::Context;
use super::list::unnamed;
use super::notes::Notes;
use super::reading::Reading;
use super::report::Report;
use super::strict::{ExactMoves, ExactStates};
use super::token::Lexicon;
use crate::hanoi::format::Format;
use crate::hanoi::format::listing::{Blank, Spacing, Style, Template};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::Solver;
use crate::search::budget::Progress;
use crate::search::error::Error;
use crate::text::ReadError;
use crate::text::lines::Lines;

/// Finds the moves in a text and grades them, in one pass and in bounded memory.
///
/// ```
/// use hanoi_search::check::Verdict;
/// use hanoi_search::format::Grader;
/// use hanoi_search::{NamedRule, Puzzle, Rules, Solver};
///
/// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3)?, 2)?;
/// let answer = "Easy!\nmoves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]";
/// let report = Grader::default().grade(&puzzle, answer.as_bytes(), &Solver::default())?;
/// assert_eq!(report.grade().verdict(), Verdict::Optimal);
/// assert_eq!(report.lines(), Some(2..=2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Grader {
    takes_last_list: bool,
    format: Option<Format>,
    template: Option<Template>,
    is_strict: bool,
    ignores_space: bool,
    first_peg: Option<usize>,
    peg_names: Vec<String>,
}

impl Grader {
    /// Expects this format: its first peg is the usual one.
    /// The pegs of [`Format::Exam`] then count from 1, whatever the moves suggest.
    pub fn prefer(mut self, format: Format) -> Self {
        (self.format, self.template, self.is_strict) = (Some(format), None, false);
        self
    }

    /// Takes nothing but this format, exactly as a [`Listing`](crate::hanoi::format::Listing) writes it.
    pub fn demand(mut self, format: Format) -> Self {
        (self.format, self.template, self.is_strict) = (Some(format), None, true);
        self
    }

    /// Counts the pegs from 0 if `from_zero`, and else from 1, whatever the moves suggest.
    pub fn pegs_from_zero(mut self, from_zero: bool) -> Self {
        self.first_peg = Some(usize::from(!from_zero));
        self
    }

    /// Of several lists that would get different verdicts, grades the last instead of none.
    pub fn last_list(mut self, takes_last: bool) -> Self {
        self.takes_last_list = takes_last;
        self
    }

    /// Expects each move as a line of `template`, and with `is_strict` takes nothing else.
    pub(crate) fn template(mut self, template: &str, is_strict: bool) -> Result<Self, ReadError> {
        let parsed = Template::parse(template)?;
        let has_pegs = parsed.has(|blank| matches!(blank, Blank::From(_)))
            && parsed.has(|blank| matches!(blank, Blank::To(_)));
        if !has_pegs || template.contains(['\n', '\r']) {
            let cause = "a template to read needs the source and the target";
            return Err(ReadError::new(
                cause,
                "give one line with both, as in `{FROM} -> {TO}`",
            ));
        }
        (self.format, self.template, self.is_strict) = (None, Some(parsed), is_strict);
        Ok(self)
    }

    /// Lets a strict reader take any white space that neither joins nor splits words.
    pub(crate) fn ignore_space(mut self, ignores: bool) -> Self {
        self.ignores_space = ignores;
        self
    }

    /// Takes the puzzle's `pegs` by these names, and by no others.
    pub(crate) fn peg_names(mut self, names: &[String], pegs: usize) -> Result<Self, ReadError> {
        self.peg_names = names.iter().map(|name| name.trim().into()).collect();
        let names = self.peg_names.iter().map(|name| name.to_ascii_lowercase());
        if names.len() != pegs || !names.chain([String::new()]).all_unique() {
            return Err(unnamed(format!(
                "the puzzle needs {pegs} different names for its pegs"
            )));
        }
        Ok(self)
    }

    /// The first peg's number, if the options settle it.
    fn first_peg(&self) -> Option<usize> {
        let is_from_one =
            |blank| matches!(blank, Blank::From(Style::Number) | Blank::To(Style::Number));
        let settled = match (&self.template, self.format) {
            (Some(template), _) => Some(template.has(is_from_one).into()),
            (_, Some(format)) if self.is_strict || format == Format::Exam => {
                Some(format.first_peg())
            }
            _ => None,
        };
        self.first_peg.or(settled)
    }

    /// Grades the moves in `text`, in whatever encoding and with whatever line endings it was saved.
    ///
    /// # Errors
    /// If the text is unreadable or the input fails, or `solver` is not exact.
    pub fn grade(
        &self,
        puzzle: &Puzzle,
        text: impl Read + Send,
        solver: &Solver,
    ) -> Result<Report, Error> {
        let (peg_names, is_lenient) = (self.peg_names.clone(), !self.is_strict);
        let pattern = self
            .format
            .and_then(Format::pattern)
            .filter(|_| self.is_strict);
        let built_in = pattern.map(Template::parse).transpose()?;
        let context = Context {
            start: Attempt::new(puzzle, solver)?,
            format: self.format,
            template: self.template.as_ref().or(built_in.as_ref()),
            first_peg: self.first_peg(),
            takes_last_list: self.takes_last_list,
            lexicon: Lexicon::new(puzzle, &peg_names, is_lenient),
            notes: Notes::default(),
        };
        let spacing = if self.ignores_space {
            Spacing::Words
        } else {
            Spacing::Exact
        };
        let report = if is_lenient {
            let mut reading = Reading::new(&context);
            for_each_line(text, solver, |text, line| {
                reading.take(text, line);
                Ok(())
            })?;
            reading.finish()?
        } else if let Some(template) = context.template {
            let mut moves = ExactMoves::new(&context, template, spacing);
            for_each_line(text, solver, |text, line| moves.take(text, line))?;
            moves.finish().grade()?
        } else {
            let mut states = ExactStates::new(&context, spacing)?;
            for_each_line(text, solver, |text, line| states.take(text, line))?;
            states.drawn.finish().grade()?
        };
        Ok(Report {
            peg_names,
            ..report
        })
    }
}

/// Hands over each line with its number, for as long as the solver's budget allows.
#[inline]
fn for_each_line(
    text: impl Read + Send,
    solver: &Solver,
    mut take: impl FnMut(&str, usize) -> Result<(), ReadError>,
) -> Result<(), Error> {
    const BYTES_BETWEEN_CHECKS: usize = 1 << 16;
    // A list of triples is one line, however long.
    let mut lines = Lines::new(text).breaking_after(b']');
    let mut unchecked = 0;
    while let Some((number, line)) = lines.next_line()? {
        take(&line, number)?;
        unchecked += line.len() + 1;
        if unchecked > BYTES_BETWEEN_CHECKS {
            solver.limits().check(Progress::default())?;
            unchecked = 0;
        }
    }
    Ok(())
}
