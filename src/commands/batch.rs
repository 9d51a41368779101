//! One line of a batch: a puzzle as JSON in, and a report as JSON out.

use std::collections::BTreeMap;
use std::io;

use itertools::Itertools;
use jsonc_parser::parse_to_serde_value;
use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use crate::commands::status::status_of;
use crate::hanoi::format::json::{self, PuzzleKeys};
use crate::hanoi::format::partial::PartialPuzzle;
use crate::hanoi::format::spec::Spec;
use crate::hanoi::format::{keys, other_keys};
use crate::hanoi::puzzle::Puzzle;
use crate::problem::ALREADY_SOLVED;
use crate::search::budget::{Budget, Progress};
use crate::search::error::Error;
use crate::search::outcome::{Limit, ReportStatus};
use crate::text::ReadError;
use crate::text::field::{Document, KeyValue};
use crate::text::lines::{SAVE_AS_UTF8, is_garbled};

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
    pub first_peg: Option<usize>,
    /// The keys to copy from each line to its answer.
    pub keep: Vec<String>,
    /// The key that holds the text to grade.
    pub answer_key: String,
    /// Whether even keys that seem to describe the puzzle are passed over.
    pub ignores_other_keys: bool,
}

pub struct Line {
    pub number: usize,
    pub text: Result<Document, ReadError>,
    /// Whether some of its bytes were no text.
    pub has_lost_bytes: bool,
}

impl Line {
    /// The most memory that its JSON may take, as measured on long lists of small numbers.
    pub fn bytes_to_parse(&self) -> u64 {
        self.text
            .as_ref()
            .map_or(0, |document| 50 * document.text().len() as u64)
    }
}

/// The answer to one line, ready to be written and counted.
#[derive(Debug)]
pub struct BatchAnswer {
    pub json: Vec<u8>,
    pub kind: &'static str,
    pub met_limit: bool,
}

#[derive(Serialize)]
struct Answered<R> {
    id: Option<Box<RawValue>>,
    /// The puzzle, as the answer gives it again.
    #[serde(flatten)]
    echo: PuzzleKeys,
    #[serde(flatten)]
    report: R,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
    #[serde(flatten)]
    kept: Kept,
}

#[derive(Serialize)]
struct Failed {
    id: Option<Box<RawValue>>,
    status: ReportStatus,
    line: usize,
    error: String,
    #[serde(flatten)]
    kept: Kept,
}

type Kept = BTreeMap<String, Option<Box<RawValue>>>;

/// The keys that any answer may have.
const ANSWER_KEYS: [&str; 4] = ["status", "line", "error", "note"];
/// Keys of our own answers that might be taken for a part of the puzzle.
const RESULT_KEYS: [&str; 6] = [
    "per_disk",
    "solution",
    "moves",
    "first_illegal",
    "reason",
    "error",
];
/// The same for keys that would be such a part in any line but an answer of `check`.
const VERDICT_KEYS: [&str; 2] = ["first_peg", "final_state"];

impl Batch {
    /// Answers a line. `respond` gets its puzzle and all of its keys.
    pub fn answer<R: Counted>(
        &self,
        line: &Line,
        budget: &Budget,
        respond: impl FnOnce(Puzzle, &[KeyValue], &Budget) -> Result<R, Error>,
    ) -> BatchAnswer {
        let failed = |entries: &[KeyValue], failure: Error| {
            let failed = Failed {
                id: copy(entries, "id"),
                status: status_of(Some(&failure)),
                line: line.number,
                error: failure.to_string(),
                kept: self.kept::<R>(entries, None),
            };
            BatchAnswer {
                json: super::to_json(&failed).into(),
                kind: status_of(Some(&failure)).name(),
                met_limit: failure.is_limit(),
            }
        };
        let document = line.text.as_ref().map_err(ReadError::clone);
        let entries = match document.and_then(json::entries) {
            Ok(entries) => entries,
            Err(error) => return failed(&[], error.into()),
        };
        let is_copied = |entry: &&KeyValue| {
            entry.key.text() == "id" || self.keep.iter().any(|key| key == entry.key.text())
        };
        let garbled = entries
            .iter()
            .filter(is_copied)
            .find(|entry| is_garbled(entry.value.text()));
        if let Some(entry) = garbled.filter(|_| line.has_lost_bytes) {
            return failed(
                &entries,
                entry
                    .value
                    .error("this value cannot be copied", SAVE_AS_UTF8)
                    .into(),
            );
        }
        let answer = self.try_answer(&entries, budget, respond);
        answer.unwrap_or_else(|failure| failed(&entries, failure))
    }

    fn try_answer<R: Counted>(
        &self,
        entries: &[KeyValue],
        budget: &Budget,
        respond: impl FnOnce(Puzzle, &[KeyValue], &Budget) -> Result<R, Error>,
    ) -> Result<BatchAnswer, Error> {
        let partial = self.partial(entries)?;
        let puzzle = partial.puzzle()?;
        let (echo, is_solved) = (PuzzleKeys::of(&puzzle), puzzle.is_solved());
        let report = respond(puzzle, entries, budget)?;
        if report.counts_from_zero() && self.first_peg.is_none() {
            partial.expect_clear_peg_numbers()?;
        }
        let answered = Answered {
            id: copy(entries, "id"),
            kept: self.kept::<R>(entries, Some(&echo)),
            echo,
            report,
            note: is_solved.then_some(ALREADY_SOLVED),
        };
        Ok(BatchAnswer {
            json: to_json_within(&answered, budget)?,
            kind: answered.report.kind(),
            met_limit: answered.report.met_limit(),
        })
    }

    /// The puzzle of a line, unless another of its keys seems to describe a different one.
    fn partial(&self, entries: &[KeyValue]) -> Result<PartialPuzzle, ReadError> {
        let (known, others): (Vec<_>, Vec<_>) = entries
            .iter()
            .filter(|entry| !entry.is_null())
            .partition(|entry| keys::in_files().contains(entry.key.text()));
        let own = Spec::from_entries(known)?;
        let partial = own
            .clone()
            .or(&self.defaults)
            .partial(self.first_peg.unwrap_or(1));
        let is_graded = others.iter().any(|entry| entry.key.text() == "verdict");
        let may_pass = |key: &str| {
            self.ignores_other_keys
                || key == self.answer_key
                || self.keep.iter().any(|kept| kept == key)
                || RESULT_KEYS.contains(&key)
                || is_graded && VERDICT_KEYS.contains(&key)
        };
        for entry in others.iter().filter(|entry| !may_pass(entry.key.text())) {
            let disks = partial.as_ref().ok().and_then(PartialPuzzle::stated_disks);
            other_keys::expect_harmless(entry, &own, disks)?;
        }
        partial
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

/// A report as JSON. Writing huge numbers in decimal is work too, so a long one obeys the budget.
fn to_json_within(report: &impl Serialize, budget: &Budget) -> Result<Vec<u8>, Limit> {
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
        // Outside its strings, the line may have white space that JSON does not allow.
        let parsed = || parse_to_serde_value::<Value>(text, &json::STRICT).ok();
        RawValue::from_string(text.into())
            .ok()
            .or_else(|| to_raw_value(&parsed()?).ok())
    }
}
