//! What the page is told about a question, one line of JSON at a time.

use std::fmt;

use serde::Serialize;
use serde_json::value::RawValue;

use super::growth::Term;
use crate::search::budget::Progress;
use crate::search::error::{Error, ErrorKind};
use crate::search::outcome::Limit;
use crate::text::ReadError;
use crate::text::key::rename_options;

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Progress {
        states: u64,
        steps: Option<(u64, u64)>,
    },
    /// The next cost of a sequence.
    Term(Term),
    Answer(Box<RawValue>),
    Failure(Explained),
}

#[derive(Debug, Serialize)]
pub struct Explained {
    kind: &'static str,
    cause: String,
    fix: Option<String>,
    /// The link's key, or the file's name, that is to blame.
    field: Option<String>,
    line: Option<usize>,
    /// The text before, at and after the fault.
    excerpt: Option<[String; 3]>,
}

impl Event {
    pub(super) fn progress(progress: &Progress) -> Self {
        let (states, steps) = (progress.states, progress.effort.or(progress.steps));
        Self::Progress { states, steps }
    }

    pub fn failure(failure: &Error) -> Self {
        let (kind, fix) = match failure {
            _ if failure.kind() == ErrorKind::Input => {
                ("input", failure.fix().map(|fix| say(&fix)))
            }
            Error::Unreachable => ("unreachable", None),
            // The library's fix is to raise the limit, which a page cannot.
            Error::Stopped(stop) if matches!(stop.limit, Limit::Time | Limit::Memory(_)) => {
                let fix = "try a smaller one, or run the command, which has higher limits";
                ("limit", Some(fix.into()))
            }
            _ if failure.is_limit() => ("limit", Some("make it smaller".into())),
            _ => ("error", None),
        };
        let input = match failure {
            Error::Input(error) => Some(error),
            _ => None,
        };
        Self::Failure(Explained {
            kind,
            cause: input.map_or_else(|| failure.cause(), |error| error.cause().into()),
            fix,
            field: input.map(|error| error.origin().into()),
            line: input.and_then(ReadError::line),
            excerpt: input.and_then(ReadError::excerpt).map(|shown| {
                let (text, span) = (&shown.text, shown.span.clone());
                [&text[..span.start], &text[span.clone()], &text[span.end..]].map(Into::into)
            }),
        })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// Advice for the command line, and what to do on the page.
const ADVICE: &[(&str, &str)] = &[
    (
        "pegs are A to P at most, as far as --pegs allows",
        "write the letters of the pegs, from A on",
    ),
    ("give --depth-limit", "fill in the field Depth limit"),
    ("give --beam-width", "fill in the field Beam width"),
    (" (`pegs` in a file)", ""),
    ("give --pegs ", "set Pegs to "),
    (
        "give both states and -n the same size",
        "give Start and Goal the same number of disks, and set Disks to it",
    ),
    ("; give --first-peg 0 to count from 0", "; or write letters"),
    ("give --disk-colour", "fill in the field Colour"),
    ("give --stacking magnetic", "set Stacking to magnetic"),
    ("or --stacking magnetic", "or set Stacking to magnetic"),
    ("give --flip-disks", "tick “A move turns the disk over”"),
    ("or --flip-disks", "or tick “A move turns the disk over”"),
];

/// A message with each option called as the page calls it.
pub(super) fn say(message: &str) -> String {
    let message = ADVICE.iter().fold(message.to_owned(), |text, (old, new)| {
        text.replace(old, new)
    });
    rename_options(&message, |option| match option {
        "--rules" => "the rule".into(),
        "--from" => "the field Start".into(),
        "--to" => "the field Goal".into(),
        "--cost" => "the field Cost".into(),
        "--estimate" => "the field Estimate".into(),
        "--directed" => "a tick to “One-way edges”".into(),
        "--exact-names" => "a tick to “Exact names”".into(),
        "-n" => "Disks".into(),
        "--pegs" => "Pegs".into(),
        "--stacking" => "the field Stacking".into(),
        "--capacity" => "the field Capacity".into(),
        _ => option[2..].replace('-', " "),
    })
}
