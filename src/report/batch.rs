//! One line of a batch: a puzzle as JSON in, and a report as JSON out.

use std::collections::BTreeMap;
use std::io;

use itertools::Itertools;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::{Failure, FrontEnd};
use crate::budget::{Budget, Progress};
use crate::display::quoted;
use crate::format::ReadError;
use crate::format::field::{Document, KeyValue};
use crate::format::json::{self, PuzzleKeys};
use crate::format::outline::Outline;
use crate::format::spec::{Keys, Spec};
use crate::format::unread;
use crate::outcome::Limit;
use crate::puzzle::Puzzle;

/// A report that the summary of a batch can count.
pub trait Counted: Serialize {
    /// The keys that its JSON may have, separated by spaces.
    const KEYS: &str;

    /// The word that it is counted under.
    fn kind(&self) -> &'static str;

    /// Whether a limit kept it from being proved.
    fn met_limit(&self) -> bool;

    /// Whether it is about moves that count the pegs from 0.
    fn counts_from_zero(&self) -> bool {
        false
    }
}

/// What the lines of a batch have in common.
pub struct Batch {
    /// The parts of a puzzle that a line may leave out.
    pub defaults: Spec,
    pub first_peg: usize,
    /// The keys to copy from each line to its answer.
    pub keep: Vec<String>,
}

/// The answer to one line, ready to be written and counted.
#[derive(Debug)]
pub struct BatchAnswer {
    pub json: Vec<u8>,
    pub kind: &'static str,
    pub met_limit: bool,
    /// Whether default towers stood in for states under other keys.
    pub has_unread_states: bool,
}

#[derive(Serialize)]
struct Answered<R> {
    id: Option<Box<RawValue>>,
    /// The puzzle, as the answer gives it again.
    #[serde(flatten)]
    echo: PuzzleKeys,
    #[serde(flatten)]
    report: R,
    #[serde(skip_serializing_if = "String::is_empty")]
    note: String,
    #[serde(flatten)]
    kept: Kept,
}

#[derive(Serialize)]
struct Failed {
    id: Option<Box<RawValue>>,
    status: &'static str,
    line: usize,
    error: String,
    #[serde(flatten)]
    kept: Kept,
}

type Kept = BTreeMap<String, Option<Box<RawValue>>>;

/// The keys that any answer may have.
const ANSWER_KEYS: [&str; 4] = ["status", "line", "error", "note"];

impl Batch {
    /// Answers the line with this `number`. `respond` gets its puzzle and all of its keys.
    pub fn answer<R: Counted>(
        &self,
        number: usize,
        line: &Result<Document, ReadError>,
        front: &dyn FrontEnd,
        respond: impl FnOnce(&Puzzle, &[KeyValue], &dyn FrontEnd) -> Result<R, Failure>,
    ) -> BatchAnswer {
        let failed = |entries: &[KeyValue], failure: Failure| {
            let failed = Failed {
                id: copy(entries, "id"),
                status: failure.status(),
                line: number,
                error: front.say(&failure.message()),
                kept: self.kept::<R>(entries, None),
            };
            BatchAnswer {
                json: serde_json::to_vec(&failed).expect("a report has only text for keys"),
                kind: failure.status(),
                met_limit: failure.is_limit(),
                has_unread_states: false,
            }
        };
        let document = line.as_ref().map_err(ReadError::clone);
        let entries = match document.and_then(json::entries) {
            Ok(entries) => entries,
            Err(error) => return failed(&[], error.into()),
        };
        let answer = self.try_answer(&entries, front, respond);
        answer.unwrap_or_else(|failure| failed(&entries, failure))
    }

    fn try_answer<R: Counted>(
        &self,
        entries: &[KeyValue],
        front: &dyn FrontEnd,
        respond: impl FnOnce(&Puzzle, &[KeyValue], &dyn FrontEnd) -> Result<R, Failure>,
    ) -> Result<BatchAnswer, Failure> {
        let spec = Spec::from_entries(entries, Keys::Others)?.or(&self.defaults);
        let outline = spec.outline(self.first_peg)?;
        let puzzle = outline.puzzle()?;
        let report = respond(&puzzle, entries, front)?;
        let unread = unread_states(entries, &outline, puzzle.disks());
        let mut notes = outline.ignored();
        if puzzle.is_solved() {
            notes.insert(0, Puzzle::ALREADY_SOLVED.into());
        }
        notes.extend(unread.clone());
        notes.extend(unread::misspelt_keys(entries));
        if report.counts_from_zero() {
            let numbering = outline.beside_moves_from_zero(self.first_peg);
            notes.extend(numbering.map(|note| front.say(&note)));
        }
        let echo = PuzzleKeys::of(&puzzle);
        let answered = Answered {
            id: copy(entries, "id"),
            kept: self.kept::<R>(entries, Some(&echo)),
            echo,
            report,
            note: notes.join("; "),
        };
        Ok(BatchAnswer {
            json: to_json(&answered, &front.budget())?,
            kind: answered.report.kind(),
            met_limit: answered.report.met_limit(),
            has_unread_states: unread.is_some(),
        })
    }

    /// The keys to keep, without those that the answer has in its `echo` of the puzzle. One that an
    /// answer uses for something else gets a prefix.
    fn kept<R: Counted>(&self, entries: &[KeyValue], echo: Option<&PuzzleKeys>) -> Kept {
        let is_echoed = |key: &str| key == "id" || serde_json::json!(echo).get(key).is_some();
        let is_used = |name: &str| R::KEYS.split(' ').chain(ANSWER_KEYS).contains(name);
        let mut kept = Kept::new();
        for key in self.keep.iter().filter(|key| !is_echoed(key)) {
            let mut name = key.clone();
            while is_used(&name) || name != *key && self.keep.contains(&name) {
                name.insert_str(0, "input_");
            }
            kept.insert(name, copy(entries, key));
        }
        kept
    }
}

/// A note for a line that lacks an end, and has states under other keys.
fn unread_states(entries: &[KeyValue], outline: &Outline, disks: usize) -> Option<String> {
    let missing = match outline.given() {
        [Some(_), Some(_)] => return None,
        [None, None] => "`from` or `to`",
        [None, _] => "`from`",
        [_, None] => "`to`",
    };
    let keys = unread::keys_with_states(entries, disks)
        .into_iter()
        .map(quoted)
        .join(", ");
    (!keys.is_empty()).then(|| {
        format!(
            "the line has no {missing}, so a tower stands in, and what is under {keys} was not read"
        )
    })
}

/// A report as JSON. Writing huge numbers in decimal is work too, so a long one obeys the budget.
fn to_json(report: &impl Serialize, budget: &Budget) -> Result<Vec<u8>, Limit> {
    let mut text = Watched {
        bytes: Vec::with_capacity(256),
        budget,
        checked: Ok(()),
    };
    let written = serde_json::to_writer(&mut text, report);
    text.checked?;
    written.expect("a report has only text for keys");
    Ok(text.bytes)
}

struct Watched<'a> {
    bytes: Vec<u8>,
    budget: &'a Budget,
    checked: Result<(), Limit>,
}

impl io::Write for Watched<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        const CHECK_EVERY: usize = 1 << 20;
        let (before, after) = (self.bytes.len(), self.bytes.len() + more.len());
        if before / CHECK_EVERY < after / CHECK_EVERY {
            // The text grows by doubling, beside the report's own numbers.
            self.checked = self.budget.check(Progress::search(0, 4 * after as u64));
            self.checked.map_err(io::Error::other)?;
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The value of a line's key, exactly as it was written if it is no string.
fn copy(entries: &[KeyValue], key: &str) -> Option<Box<RawValue>> {
    let entry = entries.iter().find(|entry| entry.key.text() == key)?;
    let text = entry.value.untrimmed();
    if entry.is_string {
        to_raw_value(text).ok()
    } else {
        RawValue::from_string(text.into()).ok()
    }
}
