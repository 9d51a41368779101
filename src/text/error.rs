//! Bad input: where, why, and what to do about it.

use std::fmt;
use std::ops::Range;

use crate::text::lines::{SAVE_AS_UTF8, is_garbled};
use crate::text::printable;

/// Input that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: String,
    fix: String,

    /// A file's name, or an option's; empty if unknown.
    origin: String,
    line: Option<usize>,
    excerpt: Option<Excerpt>,
}

/// A short, printable piece of one line, with the byte range of the error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub text: String,
    pub span: Range<usize>,
}

impl Excerpt {
    /// The excerpt around `span`, which starts in `line`.
    pub fn new(line: &str, span: Range<usize>) -> Self {
        const CONTEXT: usize = 40;
        let at = |index: usize| line.floor_char_boundary(index);
        let (start, end) = (
            at(span.start),
            at(span.end.clamp(span.start, span.start + CONTEXT)),
        );
        let (first, last) = (at(start.saturating_sub(CONTEXT)), at(end + CONTEXT));
        let dots = |cut| if cut { "..." } else { "" };
        let before = dots(first > 0).to_owned() + &printable(&line[first..start]);
        let blamed = printable(&line[start..end]);
        let after = printable(&line[end..last]) + dots(last < line.len());
        Self {
            span: before.len()..before.len() + blamed.len(),
            text: before + &blamed + &after,
        }
    }
}

impl ReadError {
    pub(crate) fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self(Box::new(Details {
            cause: cause.into(),
            fix: fix.into(),
            origin: String::new(),
            line: None,
            excerpt: None,
        }))
    }

    /// Names the file or option, unless that is known already.
    pub(crate) fn named(mut self, origin: &str) -> Self {
        if self.0.origin.is_empty() {
            self.0.origin = printable(origin);
        }
        self
    }

    pub(crate) fn with_fix(mut self, fix: String) -> Self {
        self.0.fix = fix;
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Shows `span` of the line's text.
    pub(crate) fn showing(mut self, line: &str, span: Range<usize>) -> Self {
        if line.get(span.clone()).is_some_and(is_garbled) {
            self.0.fix = SAVE_AS_UTF8.into();
        }
        self.0.excerpt = Some(Excerpt::new(line, span));
        self
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it. It names settings as the command line does, such as `--pegs`.
    pub fn fix(&self) -> &str {
        &self.0.fix
    }

    /// The line, counting from 1, if the input was a file.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The name of the file or the option; empty if unknown.
    pub(crate) fn origin(&self) -> &str {
        &self.0.origin
    }

    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }

    /// The place and the cause: `input.txt, line 2: disk 3 appears twice`.
    pub(crate) fn headline(&self) -> String {
        let Details { origin, cause, .. } = &*self.0;
        match (origin.as_str(), self.0.line) {
            ("", None) => cause.clone(),
            ("", Some(line)) => format!("line {line}: {cause}"),
            (_, None) => format!("{origin}: {cause}"),
            (_, Some(line)) => format!("{origin}, line {line}: {cause}"),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.headline(), self.fix())
    }
}

impl std::error::Error for ReadError {}
