//! The marks of a class, as a table, as CSV and as JSON.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;

use crate::hanoi::puzzle::Puzzle;
use crate::text::{Table, printable, spreadsheet_text};

#[derive(Debug, Serialize)]
pub struct GradeReport {
    students: Vec<StudentMark>,
}

#[derive(Debug, Serialize)]
struct StudentMark {
    student: String,
    #[serde(flatten)]
    score: Score,
    first_failure: Option<String>,
    /// The names of the answers that failed.
    failed: Vec<String>,
    groups: BTreeMap<Group, Score>,
    cases: Vec<CaseMark>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Score {
    passed: usize,
    total: usize,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct CaseMark {
    pub case: String,
    #[serde(skip)]
    pub file: String,
    pub group: Group,
    pub result: CaseResult,
    /// Why it failed.
    pub cause: Option<String>,
    pub seconds: Option<f64>,
}

/// Only the first passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CaseResult {
    Optimal,
    Longer,
    Unfinished,
    Illegal,
    Unreadable,
    Missing,
    Flooded,
    TooSlow,
    Crashed,
    /// The program exited with a failure.
    Failed,
}

/// The exam's three kinds of case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Group {
    Towers,
    #[serde(rename = "up_to_20")]
    UpTo20,
    Rest,
}

impl Group {
    const ALL: [Self; 3] = [Self::Towers, Self::UpTo20, Self::Rest];

    pub fn of(puzzle: &Puzzle) -> Self {
        match puzzle.tower_pegs() {
            Some(_) => Self::Towers,
            None if puzzle.disks() <= 20 => Self::UpTo20,
            None => Self::Rest,
        }
    }
}

impl Score {
    fn of<'a>(cases: impl Iterator<Item = &'a CaseMark> + Clone) -> Self {
        Self {
            passed: cases.clone().filter(|own| own.cause.is_none()).count(),
            total: cases.count(),
        }
    }

    fn cells(self) -> [String; 2] {
        [self.passed, self.total].map(|count| count.to_string())
    }
}

/// The word that JSON has for a value.
fn word(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().into()
}

impl GradeReport {
    pub(super) fn new<'a>(students: impl Iterator<Item = (&'a String, &'a [CaseMark])>) -> Self {
        let mark = |(student, cases): (&String, &[CaseMark])| {
            let failures = cases
                .iter()
                .filter_map(|own| Some((&own.file, own.cause.as_ref()?)));
            let in_group = |group| {
                (
                    group,
                    Score::of(cases.iter().filter(|own| own.group == group)),
                )
            };
            StudentMark {
                student: student.clone(),
                score: Score::of(cases.iter()),
                first_failure: failures
                    .clone()
                    .next()
                    .map(|(file, cause)| format!("{file}: {cause}")),
                failed: failures.map(|(file, _)| file.clone()).collect(),
                groups: Group::ALL.map(in_group).into(),
                cases: cases.into(),
            }
        };
        let students = students.map(mark).collect();
        Self { students }
    }

    pub fn table(&self) -> String {
        let mut table = Table::new(["student", "passed", "total", "first failure"]);
        for mark in &self.students {
            table.push(mark.summary(printable));
        }
        table.to_string()
    }

    /// A row for each of the first student's cases, whose files are the `inputs`.
    pub fn cases_table(&self, inputs: &[PathBuf]) -> String {
        let mut table = Table::new(["input", "seconds", "result"]);
        let cases = self.students.iter().take(1).flat_map(|mark| &mark.cases);
        for (case, input) in cases.zip(inputs) {
            let result = case.cause.clone().unwrap_or_else(|| word(case.result));
            table.push(vec![
                printable(&input.to_string_lossy()),
                case.time(),
                result,
            ]);
        }
        table.to_string()
    }

    pub fn csv(&self) -> String {
        let mut header =
            Vec::from(["student", "passed", "total", "first_failure"].map(String::from));
        header.extend(
            Group::ALL
                .map(word)
                .iter()
                .flat_map(|own| [format!("{own}_passed"), format!("{own}_total")]),
        );
        for CaseMark { case, .. } in self.students.iter().take(1).flat_map(|mark| &mark.cases) {
            header.extend([format!("result_{case}"), format!("seconds_{case}")]);
        }
        let mut table = Table::new(header);
        for mark in &self.students {
            let mut row = mark.summary(spreadsheet_text);
            row.extend(mark.groups.values().flat_map(|score| score.cells()));
            for case in &mark.cases {
                row.extend([word(case.result), case.time()]);
            }
            table.push(row);
        }
        // Excel takes a file for UTF-8 only if it begins with a byte-order mark.
        match table.csv() {
            text if text.is_ascii() => text,
            text => format!("\u{FEFF}{text}"),
        }
    }
}

impl CaseMark {
    fn time(&self) -> String {
        self.seconds
            .map(|seconds| format!("{seconds:.3}"))
            .unwrap_or_default()
    }
}

impl StudentMark {
    fn summary(&self, name: fn(&str) -> String) -> Vec<String> {
        let ([passed, total], failure) = (self.score.cells(), self.first_failure.clone());
        vec![
            name(&self.student),
            passed,
            total,
            failure.unwrap_or_default(),
        ]
    }
}
