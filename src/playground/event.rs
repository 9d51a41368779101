//! What the page is told about a question, one line of JSON at a time.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::commands::Failure;
use crate::search::budget::Progress;
use crate::search::outcome::Limit;
use crate::text::{Message, ReadError, Setting, Text};

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Progress {
        states: u64,
        steps: Option<(u64, u64)>,
    },
    /// The next cost of a sequence.
    Term(Text<BigUint>),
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

    pub fn failure(failure: &Failure) -> Self {
        let (kind, fix) = match failure {
            Failure::Input(error) => ("input", Some(say(error.advice()))),
            Failure::Unreachable => ("unreachable", None),
            // The library's fix is to raise the limit, which a page cannot.
            Failure::Stopped(stop) if matches!(stop.limit, Limit::Time | Limit::Memory(_)) => {
                let fix = "try a smaller one, or run the command, which has higher limits";
                ("limit", Some(fix.into()))
            }
            _ if failure.is_limit() => ("limit", Some("try a smaller one".into())),
            _ => ("error", None),
        };
        let input = match failure {
            Failure::Input(error) => Some(error),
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

/// A message with each setting called as the page calls it.
pub(super) fn say(message: &Message) -> String {
    message.render(|setting| match setting {
        Setting::Rules => "the rule".into(),
        Setting::From => "the field Start".into(),
        Setting::To => "the field Goal".into(),
        Setting::Cost => "the field Cost".into(),
        Setting::Estimate => "the field Estimate".into(),
        Setting::Directed => "a tick to “One-way edges”".into(),
        Setting::ExactNames => "a tick to “Exact names”".into(),
        _ => setting.key().replace('_', " "),
    })
}
