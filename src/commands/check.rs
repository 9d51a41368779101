//! `check`: the verdict on someone's answer.

use std::io::Read;
use std::ops::RangeInclusive;

use clap::{ArgGroup, Args};
use num_bigint::BigUint;
use serde::Serialize;

use super::status::LimitFields;
use crate::commands::batch::Counted;
use crate::commands::status::status_of;
use crate::hanoi::check::{Grade, Illegal, Report, Verdict};
use crate::hanoi::format::{Format, Grader};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::Solver;
use crate::search::budget::Progress;
use crate::search::error::Error;
use crate::search::outcome::{Outcome, ReportStatus};
use crate::text::field::KeyValue;
use crate::text::{ReadError, Text, quoted, values};

/// As measured with a million disks.
const BYTES_A_DISK: u64 = 130;

#[derive(Args, Debug, Default)]
#[command(group(ArgGroup::new("wording").args(["format", "template"])))]
pub struct CheckSettings {
    /// The format to expect [default: whatever the text holds]
    #[arg(long, value_parser = values::one_of(Format::NAMES))]
    pub format: Option<Format>,
    /// Expect each move as this text, with {step} {disk} {from} {to} {from0} {to0} {FROM} {TO} filled in
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub template: Option<String>,
    /// What the text calls the pegs, in order, such as X,Y,Z
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub peg_names: Option<Vec<String>>,
    /// Take nothing but --format or --template, exactly as `hanoi solve` writes it
    #[arg(long, requires = "wording")]
    pub strict: bool,
    /// With --strict, take any white space between the words and numbers
    #[arg(long, requires = "strict")]
    pub ignore_space: bool,
    /// Of several lists that would get different verdicts, grade the last
    #[arg(long, conflicts_with = "strict")]
    pub last_list: bool,
    /// The same as for the puzzle's states.
    #[arg(skip)]
    pub first_peg: Option<usize>,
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
    status: ReportStatus,
    /// `puzzle`, or else `grading`.
    failed: &'static str,
    error: String,
}

impl CheckFailure {
    pub fn new(failure: &Error, is_in_puzzle: bool) -> Self {
        Self {
            status: status_of(Some(failure)),
            failed: if is_in_puzzle { "puzzle" } else { "grading" },
            error: failure.to_string(),
        }
    }
}

impl CheckSettings {
    fn grader(&self, puzzle: &Puzzle) -> Result<Grader, ReadError> {
        let mut grader = Grader::default()
            .ignore_space(self.ignore_space)
            .last_list(self.last_list);
        grader = match (&self.template, self.format) {
            (Some(template), _) => grader.template(template, self.strict)?,
            (None, Some(format)) if self.strict => grader.demand(format),
            (None, Some(format)) => grader.prefer(format),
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
        solver: &Solver,
    ) -> Result<CheckReport, Error> {
        // Grading keeps several boards, each with an entry for every disk.
        let boards = puzzle.disks() as u64 * BYTES_A_DISK;
        solver.limits().check(Progress::search(0, boards))?;
        let grader = self.grader(puzzle)?;
        let result = match grader.grade(puzzle, text, solver) {
            Ok(report) => Ok(report),
            Err(Error::Input(error)) => Err(error),
            Err(error) => return Err(Error::reading(name, error)),
        };
        Ok(CheckReport::new(puzzle, result))
    }

    /// Grades the text that a line of a batch has under `key`.
    pub fn run_on_line(
        &self,
        puzzle: &Puzzle,
        entries: &[KeyValue],
        key: &str,
        solver: &Solver,
    ) -> Result<CheckReport, Error> {
        let Some(entry) = entries.iter().rfind(|entry| entry.key.text() == key) else {
            let fix = "add it, or name the answer's key with --answer-key";
            return Err(Error::input(
                format!("the line has no key {}", quoted(key)),
                fix,
            ));
        };
        if entry.is_null() {
            let error = ReadError::new("the answer is null", "give the moves as text");
            return Ok(CheckReport::new(puzzle, Err(error)));
        }
        self.run(
            puzzle,
            entry.value.untrimmed().as_bytes(),
            "the answer",
            solver,
        )
    }
}

impl CheckReport {
    fn new(puzzle: &Puzzle, graded: Result<Report, ReadError>) -> Self {
        let report = graded.as_ref().ok();
        let grade = report.map(Report::grade);
        let known = |cost: &Outcome<BigUint>| cost.solved().cloned().map(Text);
        let first_illegal = report.and_then(|report| {
            let illegal = report.grade().first_illegal()?;
            Some(FirstIllegal {
                step: illegal.step(),
                line: report.illegal_line(),
                reason: reason(report, illegal),
                state: report.grade().state().notation(puzzle.pegs()),
            })
        });
        let stop = grade.and_then(|grade| grade.optimal_cost().stop());
        let unreadable = graded.as_ref().err().cloned().map(Error::Input);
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
            notes: report.map(notes).unwrap_or_default(),
            reason: unreadable.map(|failure| failure.to_string()),
            limit: stop.and_then(|stop| LimitFields::of(&Error::Stopped(stop.clone()))),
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

fn reason(report: &Report, illegal: &Illegal) -> String {
    let reason = illegal.reason(|peg| report.peg_name(peg));
    if illegal.is_classic() {
        format!("{reason}; --rules classic allows it")
    } else {
        reason
    }
}

fn notes(report: &Report) -> Vec<String> {
    let (grade, mut notes) = (report.grade(), report.notes().to_vec());
    if *grade.optimal_cost() == Outcome::Unreachable {
        notes.push("the puzzle has no solution".into());
    }
    if let Some(limit) = grade.waste_limit() {
        let why = Error::from(limit);
        notes.push(format!("the first wasted move is not known: {why}"));
    }
    notes
}
