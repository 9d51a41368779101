//! Demanding one format exactly: the text must be what the writer would make of its moves.
//!
//! [`ExactMoves`] matches a format's template. [`ExactStates`] takes the move from each drawn state,
//! has the writer draw that state again, and compares the two. Both stop at the first character
//! that differs.

use super::context::Context;
use super::dialect::drawing::{self, DrawnStates};
use super::dialect::{Cache, fill_in};
use super::list::MoveList;
use super::statement::{Role, StatePart};
use crate::hanoi::format::Format;
use crate::hanoi::format::listing::{Drawing, Spacing, Template};
use crate::search::outcome::Limit;
use crate::text::lines::is_blank;
use crate::text::{ReadError, printable};

/// The error for a line that leaves the format at byte `at`.
fn differs(context: &Context<'_>, text: &str, line: usize, at: usize) -> ReadError {
    if text.contains(|c: char| c.is_ascii_control() && !c.is_whitespace()) {
        return ReadError::new(
            "this is binary data, not text",
            "save the moves as plain text",
        );
    }
    let what = context.format.map_or("the template".into(), |format| {
        format!("the `{format}` format")
    });
    let (column, next) = (text[..at].chars().count() + 1, text[at..].chars().next());
    let found = match next {
        None => "the end of the line".into(),
        Some(' ') => "a space".into(),
        Some(other) => format!("{other:?}"),
    };
    let example = context
        .example()
        .map(|own| format!(", and a move is like `{}`", printable(own.trim())));
    let cause = format!(
        "this line is not exactly in {what}: column {column} has {found}{}",
        example.unwrap_or_default()
    );
    let fix = "write it as `hanoi solve` does in that format, or drop --strict";
    let error = ReadError::new(cause, fix).on_line(line);
    error.showing(text, at..at + next.map_or(0, char::len_utf8))
}

pub struct ExactMoves<'a> {
    context: &'a Context<'a>,
    wording: (&'a Template, Spacing),
    list: MoveList<'a>,
    /// What must still come before the moves, and after them.
    head: Option<&'static str>,
    tail: Option<&'static str>,
    /// The words of a move that goes on in the next line.
    pending: String,
    cache: Cache,
}

impl<'a> ExactMoves<'a> {
    pub fn new(context: &'a Context<'a>, template: &'a Template, spacing: Spacing) -> Self {
        let (head, tail, spacing) = match context.format {
            Some(Format::Csv) => (Some(Format::CSV_HEADER), None, spacing),
            // White space means nothing in JSON.
            Some(Format::Triples) => (Some("["), Some("]"), Spacing::Words),
            _ => (None, None, spacing),
        };
        let (list, pending, cache) = (MoveList::new(context), String::new(), Cache::default());
        Self {
            context,
            wording: (template, spacing),
            list,
            head,
            tail,
            pending,
            cache,
        }
    }

    #[inline]
    pub fn take(&mut self, own: &str, line: usize) -> Result<(), ReadError> {
        if let Some((stated, _)) = self.cache.get(own).filter(|_| self.pending.is_empty())
            && stated
                .step
                .is_none_or(|step| step as u64 == self.list.moves() + 1)
        {
            self.list.play(&stated, line);
            return Ok(());
        }
        let (spacing, offset, mut at) = (self.wording.1, self.pending.len(), 0);
        let text = std::mem::take(&mut self.pending) + own;
        while !is_blank(&text[at..]) {
            let end = self
                .take_part(&text, at, line)
                .and_then(|end| match spacing {
                    Spacing::Exact if end < text.len() => Err(end),
                    _ => spacing.skip(&text, end, true),
                });
            self.list.cover(line);
            match end {
                Ok(end) => at = end,
                Err(end) if end == text.len() && spacing != Spacing::Exact => {
                    self.pending = text[at..]
                        .split_whitespace()
                        .flat_map(|word| [word, " "])
                        .collect();
                    break;
                }
                Err(end) => {
                    return Err(differs(self.context, own, line, end.saturating_sub(offset)));
                }
            }
        }
        Ok(())
    }

    /// Takes the head, a move or the tail, and returns where it ends or else differs.
    fn take_part(&mut self, text: &str, mut at: usize, line: usize) -> Result<usize, usize> {
        let (spacing, moves) = (self.wording.1, self.list.moves());
        let is_list = self.context.format == Some(Format::Triples);
        if let Some(head) = self.head {
            return spacing.expect(head, text, at).inspect(|_| self.head = None);
        } else if is_list && let Ok(end) = spacing.expect(self.tail.ok_or(at)?, text, at) {
            self.tail = None;
            return Ok(end);
        } else if is_list && moves > 0 {
            at = spacing.expect(",", text, at)?;
        }
        let (stated, end) = fill_in(self.wording, (text, at), moves + 1, self.context)?;
        if (at, end) == (0, text.len()) && !is_list {
            self.cache.insert(text, stated, Role::Nothing);
        }
        self.list.play(&stated, line);
        Ok(end)
    }

    pub fn finish(mut self) -> MoveList<'a> {
        if let Some((_, line)) = self.list.lines
            && (self.tail.is_some() || !self.pending.is_empty())
        {
            self.list.refuse(
                ReadError::new("the text is cut off", "write every move in full"),
                line,
            );
        }
        self.list
    }
}

pub struct ExactStates<'a> {
    context: &'a Context<'a>,
    spacing: Spacing,
    pub drawn: DrawnStates<'a>,
    drawing: Drawing,
    /// The last state as the writer draws it.
    expected: String,
    /// The lines since that state, with their numbers.
    lines: Vec<(usize, String)>,
}

impl<'a> ExactStates<'a> {
    pub fn new(context: &'a Context<'a>, spacing: Spacing) -> Result<Self, Limit> {
        let format = context.format.unwrap_or_default();
        let first_peg = context.first_peg.unwrap_or(0);
        let mut drawing = Drawing::new(format, context.start.puzzle, first_peg)?;
        let (expected, drawn) = (drawing.after(None), DrawnStates::new(context));
        Ok(Self {
            context,
            spacing,
            drawn,
            drawing,
            expected,
            lines: Vec::new(),
        })
    }

    pub fn take(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        let (context, is_first) = (self.context, self.drawn.list.lines.is_none());
        let is_free = self.spacing != Spacing::Exact || is_first && self.lines.is_empty();
        if is_blank(text) {
            // Two blank lines in a row are enough to show a mismatch.
            let is_third =
                matches!(&self.lines[..], [.., a, b] if is_blank(&a.1) && is_blank(&b.1));
            if !is_free && !is_third {
                self.lines.push((line, text.into()));
            }
            return Ok(());
        }
        self.lines.push((line, text.into()));
        if is_first {
            self.compare(self.lines.len() - 1)?;
        }
        // Whatever else is wrong with the line shows once the writer has drawn it.
        let numbers = text
            .split(|c: char| !c.is_ascii_digit())
            .flat_map(str::parse);
        let part = match context.format {
            _ if self.lines.len() > self.expected.len()
                || text.len() > 2 * self.expected.len() + 1000 =>
            {
                None
            }
            Some(Format::Towers) => drawing::part(text, context.start.puzzle),
            _ => Some(StatePart::Stack(None, numbers.skip(1).collect())),
        };
        let part = part.ok_or_else(|| differs(context, text, line, 0))?;
        if self.drawn.take(part, line).is_some() {
            // The writer cannot draw an illegal move, which decides the verdict anyway.
            if self.drawn.last_move.is_some() && self.drawn.list.is_legal() {
                self.expected = self.drawing.after(self.drawn.last_move);
                self.compare(0)?;
            }
            self.lines.clear();
        }
        match self.drawn.list.fault.take() {
            Some(fault) => Err(fault),
            None => Ok(()),
        }
    }

    /// Compares the lines from `first` on with the writer's drawing.
    fn compare(&self, first: usize) -> Result<(), ReadError> {
        let expected = self
            .expected
            .lines()
            .filter(|text| self.spacing == Spacing::Exact || !text.is_empty());
        for ((line, text), expected) in self.lines.iter().zip(expected.chain([""])).skip(first) {
            let end = self.spacing.expect(expected, text, 0);
            match end.and_then(|end| self.spacing.skip(text, end, true)) {
                Ok(end) if end == text.len() => {}
                Ok(at) | Err(at) => return Err(differs(self.context, text, *line, at)),
            }
        }
        Ok(())
    }
}
