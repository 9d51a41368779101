//! `check`: the verdict on someone's answer.

use std::io::Read;
use std::ops::RangeInclusive;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::failure::LimitFields;
use super::{Counted, Failure, FrontEnd, SearchSettings};
use crate::hanoi::check::{Grade, GradeError, Grader, Illegal, Report, Verdict};
use crate::hanoi::format::Format;
use crate::hanoi::puzzle::Puzzle;
use crate::search::budget::Progress;
use crate::search::outcome::Outcome;
use crate::text::field::KeyValue;
use crate::text::{ReadError, Setting, Text, message, quoted};

/// As measured with a million disks.
const BYTES_A_DISK: u64 = 130;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CheckRequest {
    #[serde(flatten)]
    pub search: SearchSettings,
    /// The format to expect.
    pub format: Option<Text<Format>>,
    /// The line that each move fills in, in place of a format.
    pub template: Option<String>,
    /// Whether to take nothing but that format or template.
    pub strict: bool,
    /// Whether `strict` allows any white space.
    pub ignore_space: bool,
    pub first_peg: Option<usize>,
    /// Whether the last of several lists that disagree is graded.
    pub last_list: bool,
    /// What the text calls the pegs, in order.
    pub peg_names: Option<Vec<String>>,
}

#[derive(Debug, Serialize)]
pub struct CheckReport {
    verdict: &'static str,
    moves: Option<Text<u64>>,
    cost: Option<Text<BigUint>>,
    optimal_cost: Option<Text<BigUint>>,
    remaining_cost: Option<Text<BigUint>>,
    pub first_illegal: Option<FirstIllegal>,
    first_wasted: Option<u64>,
    /// Where the legal moves end.
    final_state: Option<String>,
    lines: Option<(usize, usize)>,
    first_peg: Option<usize>,
    pub notes: Vec<String>,
    /// Why the text is unreadable.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    limit: Option<LimitFields>,
    #[serde(skip)]
    pub graded: Result<Report, ReadError>,
}

#[derive(Debug, Serialize)]
pub struct FirstIllegal {
    pub step: u64,
    pub line: Option<usize>,
    pub reason: String,
    state: String,
}

/// What takes the place of a report when nothing was graded, so that no script blames the answer.
#[derive(Debug, Serialize)]
pub struct CheckFailure {
    status: &'static str,
    /// `puzzle`, or else `grading`.
    failed: &'static str,
    error: String,
}

impl CheckFailure {
    pub fn new(failure: &Failure, is_in_puzzle: bool, front: &dyn FrontEnd) -> Self {
        Self {
            status: failure.status(),
            failed: if is_in_puzzle { "puzzle" } else { "grading" },
            error: front.say(&failure.message()),
        }
    }
}

impl CheckRequest {
    fn grader(&self, puzzle: &Puzzle) -> Result<Grader, ReadError> {
        let mut grader = Grader::default()
            .ignore_space(self.ignore_space)
            .last_list(self.last_list);
        grader = match (&self.template, self.format) {
            (Some(template), _) => grader.template(template, self.strict)?,
            (None, Some(Text(format))) if self.strict => grader.demand(format),
            (None, Some(Text(format))) => grader.prefer(format),
            (None, None) => grader,
        };
        if let Some(first) = self.first_peg {
            grader = grader.pegs_from_zero(first == 0);
        }
        match &self.peg_names {
            Some(names) => grader.peg_names(names, puzzle.pegs()),
            None => Ok(grader),
        }
    }

    /// Grades `text`, which messages call by this `name`.
    pub fn run(
        &self,
        puzzle: &Puzzle,
        text: impl Read + Send,
        name: &str,
        front: &dyn FrontEnd,
    ) -> Result<CheckReport, Failure> {
        // Grading keeps several boards, each with an entry for every disk.
        let boards = puzzle.disks() as u64 * BYTES_A_DISK;
        front.budget().check(Progress::search(0, boards))?;
        let grader = self.grader(puzzle)?;
        let result = match grader.grade(puzzle, text, &self.search.solver(front)) {
            Ok(report) => Ok(report),
            Err(GradeError::Unreadable(error)) => Err(error),
            Err(GradeError::Io(error)) => return Err(Failure::reading(name, error)),
            Err(GradeError::Unsupported(reason)) => return Err(reason.into()),
            Err(GradeError::Limit(limit)) => return Err(limit.into()),
        };
        Ok(CheckReport::new(puzzle, result, front))
    }

    /// Grades the text that a line of a batch has under `key`.
    pub fn run_on_line(
        &self,
        puzzle: &Puzzle,
        entries: &[KeyValue],
        key: &str,
        front: &dyn FrontEnd,
    ) -> Result<CheckReport, Failure> {
        let Some(entry) = entries.iter().rfind(|entry| entry.key.text() == key) else {
            let fix = message!["add it, or name the answer's key with ", Setting::AnswerKey];
            return Err(Failure::usage(
                format!("the line has no key {}", quoted(key)),
                fix,
            ));
        };
        if entry.is_null() {
            let error = ReadError::new("the answer is null", "give the moves as text");
            return Ok(CheckReport::new(puzzle, Err(error), front));
        }
        self.run(
            puzzle,
            entry.value.untrimmed().as_bytes(),
            "the answer",
            front,
        )
    }
}

impl CheckReport {
    fn new(puzzle: &Puzzle, graded: Result<Report, ReadError>, front: &dyn FrontEnd) -> Self {
        let report = graded.as_ref().ok();
        let grade = report.map(Report::grade);
        let known = |cost: &Outcome<BigUint>| cost.solved().cloned().map(Text);
        let first_illegal = report.and_then(|report| {
            let illegal = report.grade().first_illegal()?;
            Some(FirstIllegal {
                step: illegal.step(),
                line: report.illegal_line(),
                reason: reason(report, illegal, front),
                state: report.grade().state().notation(puzzle.pegs()),
            })
        });
        let stop = grade.and_then(|grade| grade.optimal_cost().stop());
        let unreadable = graded.as_ref().err().cloned().map(Failure::Input);
        Self {
            verdict: grade.map_or("unreadable", |grade| grade.verdict().name()),
            moves: grade.map(|grade| Text(grade.moves())),
            cost: grade.map(|grade| Text(grade.cost().clone())),
            optimal_cost: grade.and_then(|grade| known(grade.optimal_cost())),
            remaining_cost: grade.and_then(|grade| known(grade.remaining_cost())),
            first_illegal,
            first_wasted: grade.and_then(Grade::first_wasted),
            final_state: grade.map(|grade| grade.state().notation(puzzle.pegs())),
            lines: report
                .and_then(Report::lines)
                .map(RangeInclusive::into_inner),
            first_peg: report.and_then(Report::first_peg),
            notes: report
                .map(|report| notes(report, front))
                .unwrap_or_default(),
            reason: unreadable.map(|failure| front.say(&failure.message())),
            limit: stop.and_then(|stop| LimitFields::of(&Failure::Stopped(stop.clone()), front)),
            graded,
        }
    }
}

impl Counted for CheckReport {
    const KEYS: &str = "verdict moves cost optimal_cost remaining_cost first_illegal first_wasted \
                        final_state lines first_peg notes reason limit lower_bound upper_bound";

    fn kind(&self) -> &'static str {
        self.verdict
    }

    fn met_limit(&self) -> bool {
        self.verdict == Verdict::Valid.name()
    }

    fn counts_from_zero(&self) -> bool {
        self.first_peg == Some(0)
    }
}

fn reason(report: &Report, illegal: &Illegal, front: &dyn FrontEnd) -> String {
    let reason = illegal.reason_naming(|peg| report.peg_name(peg));
    if illegal.is_classic() {
        front.say(&message![
            reason,
            "; ",
            Setting::Rules,
            " classic allows it"
        ])
    } else {
        reason
    }
}

fn notes(report: &Report, front: &dyn FrontEnd) -> Vec<String> {
    let said = report.messages.iter().map(|note| front.say(note));
    let (grade, mut notes): (_, Vec<_>) = (report.grade(), said.collect());
    if *grade.optimal_cost() == Outcome::Unreachable {
        notes.push("the puzzle has no solution".into());
    }
    if let Some(limit) = grade.waste_limit() {
        let why = Failure::from(limit).message();
        notes.push(front.say(&message!["the first wasted move is not known: ", why]));
    }
    notes
}
