//! Pieces of input that remember where they came from, so that an error can point there.

use std::ops::Range;
use std::sync::Arc;

use super::ReadError;
use super::lines::is_space;
use crate::text::quoted;

/// A file's text, a line of one, or an option's value.
#[derive(Clone, Debug)]
pub struct Document {
    name: Arc<str>,
    text: Arc<str>,
    /// The number of the first line; an option has none.
    first_line: Option<usize>,
}

impl Document {
    pub fn file(name: &str, text: impl Into<Arc<str>>) -> Self {
        Self::lines(name, text, 1)
    }

    pub fn lines(name: &str, text: impl Into<Arc<str>>, first_line: usize) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            first_line: Some(first_line),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// A copy with new text, which must keep the same line numbers.
    pub fn rewritten(&self, text: String) -> Self {
        Self {
            text: text.into(),
            ..self.clone()
        }
    }

    /// Where a slice of the text lies in it.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        span_in(&self.text, part).unwrap_or(0..0)
    }

    pub fn field(&self, span: Range<usize>) -> Field {
        Field {
            document: self.clone(),
            span,
            value: None,
        }
    }

    pub fn whole(&self) -> Field {
        self.field(0..self.text.len())
    }

    /// An error about the whole document.
    pub fn refusal(&self, cause: impl Into<String>, fix: impl Into<String>) -> ReadError {
        ReadError::new(cause, fix).named(&self.name)
    }

    /// An error at these bytes. Past the last word, it points just after that word.
    pub fn error(
        &self,
        span: Range<usize>,
        cause: impl Into<String>,
        fix: impl Into<String>,
    ) -> ReadError {
        let text = self.text.trim_end_matches(is_space);
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line = text[line_start..].split('\n').next().unwrap_or_default();
        let shown = start - line_start..span.end.max(start) - line_start;
        let error = ReadError::new(cause, fix)
            .named(&self.name)
            .showing(line, shown);
        match self.first_line {
            Some(first) => error.on_line(first + text[..line_start].matches('\n').count()),
            None => error,
        }
    }
}

fn span_in(text: &str, part: &str) -> Option<Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    (start + part.len() <= text.len()).then_some(start..start + part.len())
}

/// One value in a document.
#[derive(Clone, Debug)]
pub struct Field {
    document: Document,
    span: Range<usize>,
    /// The decoded value, if it differs from the source text, as for a string with escapes.
    value: Option<String>,
}

impl Field {
    /// The value of a command-line option, or with an empty name, of a library call.
    pub fn option(name: &str, value: &str) -> Self {
        let document = Document {
            first_line: None,
            ..Document::file(name, value)
        };
        document.whole()
    }

    /// Sets the decoded value, and keeps the location for errors.
    pub fn decoded_as(mut self, value: &str) -> Self {
        let written = self.document.text.get(self.span.clone());
        if written.and_then(|text| text.get(1..text.len().saturating_sub(1))) == Some(value) {
            self.span = self.span.start + 1..self.span.end - 1;
        } else {
            self.value = Some(value.to_owned());
        }
        self
    }

    /// The value, without spaces around it.
    pub fn text(&self) -> &str {
        self.untrimmed().trim_matches(is_space)
    }

    pub fn untrimmed(&self) -> &str {
        let written = || self.document.text.get(self.span.clone());
        self.value.as_deref().or_else(written).unwrap_or_default()
    }

    /// An error about the whole value.
    pub fn error(&self, cause: impl Into<String>, fix: impl Into<String>) -> ReadError {
        self.error_at(self.text(), cause, fix)
    }

    /// An error about `part`, a slice of [`text`](Self::text).
    pub fn error_at(
        &self,
        part: &str,
        cause: impl Into<String>,
        fix: impl Into<String>,
    ) -> ReadError {
        let span = span_in(&self.document.text, part).unwrap_or(self.span.clone());
        self.document.error(span, cause, fix)
    }

    /// A slice of the value as a whole number. One too large for any limit saturates.
    pub fn number_at(&self, part: &str, fix: &str) -> Result<usize, ReadError> {
        whole_number(part).ok_or_else(|| {
            let cause = match part {
                "" => "a number is missing".to_owned(),
                _ => format!("{} is not a whole number", quoted(part)),
            };
            self.error_at(part, cause, fix)
        })
    }
}

/// Digits as a number, also as a spreadsheet writes it: `3.0`.
pub(crate) fn whole_number(text: &str) -> Option<usize> {
    let digits = text.strip_suffix(".0").unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// A key with its value, as JSON and TOML both give it.
#[derive(Debug)]
pub struct KeyValue {
    pub key: Field,
    pub value: Field,
    /// Whether the value was written as a string.
    pub is_string: bool,
    /// The value's own entries, if it is a list of tables.
    pub tables: Option<Vec<Vec<KeyValue>>>,
}

impl KeyValue {
    pub fn is_null(&self) -> bool {
        !self.is_string && self.value.text() == "null"
    }
}
