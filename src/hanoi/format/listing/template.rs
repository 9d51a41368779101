//! The text of one move, with blanks to fill in or to read back.

use crate::hanoi::puzzle::{Move, Peg};
use crate::text::ReadError;
use crate::text::field::Field;
use crate::text::lines::is_space;
use crate::text::names::unknown;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Segment {
    Text(String),
    Blank(Blank),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blank {
    Step,
    Disk,
    From(Style),
    To(Style),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Number,
    FromZero,
    Letter,
}

const BLANKS: [(&str, Blank); 8] = [
    ("step", Blank::Step),
    ("disk", Blank::Disk),
    ("from", Blank::From(Style::Number)),
    ("to", Blank::To(Style::Number)),
    ("from0", Blank::From(Style::FromZero)),
    ("to0", Blank::To(Style::FromZero)),
    ("FROM", Blank::From(Style::Letter)),
    ("TO", Blank::To(Style::Letter)),
];

impl Segment {
    fn is_number(&self) -> bool {
        use {
            Blank::{From, To},
            Style::Letter,
        };
        !matches!(self, Self::Text(_) | Self::Blank(From(Letter) | To(Letter)))
    }
}

/// How closely a text must keep to the white space that is expected of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    Exact,
    /// Any that neither joins nor splits words and numbers.
    Words,
    /// Any at all, and letters in either case.
    Loose,
}

impl Spacing {
    /// Follows `text` from `at`, and returns where `expected` ends or else where they differ.
    #[inline]
    pub fn expect(self, expected: &str, text: &str, mut at: usize) -> Result<usize, usize> {
        if text.as_bytes()[at..].starts_with(expected.as_bytes()) {
            return Ok(at + expected.len());
        }
        for wanted in expected.chars() {
            let is_free = self != Self::Exact && is_space(wanted);
            at = self.skip(text, at, is_free)?;
            let is_same =
                |c: &char| *c == wanted || self == Self::Loose && c.eq_ignore_ascii_case(&wanted);
            if !is_free {
                at += text[at..]
                    .chars()
                    .next()
                    .filter(is_same)
                    .ok_or(at)?
                    .len_utf8();
            }
        }
        Ok(at)
    }

    /// Passes the white space that may stand at `at`, where some `is_expected` or none.
    #[inline]
    pub fn skip(self, text: &str, at: usize, is_expected: bool) -> Result<usize, usize> {
        if self == Self::Exact || !is_expected && !text[at..].starts_with(is_space) {
            return Ok(at);
        }
        let rest = text[at..].trim_start_matches(is_space);
        let end = text.len() - rest.len();
        let parts_words =
            text[..at].ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
        if self == Self::Words && parts_words && (end > at) != is_expected {
            return Err(at);
        }
        Ok(end)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Segment>);

impl Template {
    /// Reads `{name}` as a blank. Any other brace is text, and a doubled one counts once.
    pub fn parse(template: &str) -> Result<Self, ReadError> {
        let (mut segments, mut rest) = (Vec::new(), template);
        while let Some(first) = rest.chars().next() {
            let braced = rest.strip_prefix('{').and_then(|text| text.split_once('}'));
            let is_name = |name: &str| !name.is_empty() && name.chars().all(char::is_alphanumeric);
            if let Some((name, after)) = braced.filter(|(name, _)| is_name(name)) {
                let Some((_, blank)) = BLANKS.into_iter().find(|(known, _)| *known == name) else {
                    let known = BLANKS.map(|(known, _)| known);
                    return Err(unknown(&Field::option("", name), "placeholder", &known));
                };
                segments.push(Segment::Blank(blank));
                rest = after;
                continue;
            }
            let (letter, after) = rest.split_at(first.len_utf8());
            match segments.last_mut() {
                Some(Segment::Text(text)) => text.push_str(letter),
                _ => segments.push(Segment::Text(letter.into())),
            }
            let doubled = after
                .strip_prefix(first)
                .filter(|_| matches!(first, '{' | '}'));
            rest = doubled.unwrap_or(after);
        }
        Ok(Self(segments))
    }

    pub fn has_step(&self) -> bool {
        self.has(|blank| blank == Blank::Step)
    }

    pub fn has(&self, is_wanted: impl Fn(Blank) -> bool) -> bool {
        let mut segments = self.0.iter();
        segments.any(|segment| matches!(segment, Segment::Blank(blank) if is_wanted(*blank)))
    }

    /// Follows `text` from `at`, and returns where the template ends or else where they differ.
    ///
    /// `take` gets each blank, the text from there on, and how many numbers follow it without a
    /// break. It returns the length of the blank's value.
    #[inline]
    pub fn read(
        &self,
        text: &str,
        mut at: usize,
        spacing: Spacing,
        mut take: impl FnMut(Blank, &str, usize) -> Option<usize>,
    ) -> Result<usize, usize> {
        for (index, segment) in self.0.iter().enumerate() {
            at = match segment {
                Segment::Text(expected) => spacing.expect(expected, text, at)?,
                Segment::Blank(blank) => {
                    let at = spacing.skip(text, at, false)?;
                    let joined = self.0[index + 1..]
                        .iter()
                        .take_while(|next| next.is_number());
                    at + take(*blank, &text[at..], joined.count()).ok_or(at)?
                }
            };
        }
        Ok(at)
    }

    #[inline]
    pub fn fill(&self, step: Move, number: &[u8], first_peg: usize, out: &mut Vec<u8>) {
        let peg = |peg: Peg, style, out: &mut Vec<u8>| match style {
            Style::Number => push_number(peg.index() + first_peg, out),
            Style::FromZero => push_number(peg.index(), out),
            Style::Letter => out.push(peg.letter() as u8),
        };
        for segment in &self.0 {
            match segment {
                Segment::Text(text) => out.extend_from_slice(text.as_bytes()),
                Segment::Blank(Blank::Step) => out.extend_from_slice(number),
                Segment::Blank(Blank::Disk) => push_number(step.disk, out),
                Segment::Blank(Blank::From(style)) => peg(step.from, *style, out),
                Segment::Blank(Blank::To(style)) => peg(step.to, *style, out),
            }
        }
    }
}

#[inline]
fn push_number(number: usize, out: &mut Vec<u8>) {
    match number {
        0..=9 => out.push(b'0' + number as u8),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}
