//! `grade`: a mark sheet for a class, from each student's answer to each case of a suite.

use std::io::{self, Read};
use std::sync::OnceLock;

use itertools::iproduct;
use serde::{Deserialize, Serialize};

use super::{CheckRequest, Failure, FrontEnd};
use crate::check::Verdict;
use crate::display::{Table, Text, human, printable, spreadsheet_text};
use crate::format::{Format, Listing};
use crate::outcome::Outcome;
use crate::parallel;
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// An answer may be this much longer than four times the right one, and is not read beyond that.
const SPARE_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GradeRequest {
    /// The format that the answers must have, apart from white space.
    pub moves_format: Text<Format>,
}

/// One puzzle of a suite.
#[derive(Debug)]
pub struct Case {
    /// What an answer to it is called.
    pub name: String,
    pub puzzle: Puzzle,
    max_bytes: u64,
}

#[derive(Debug, Serialize)]
pub struct GradeReport {
    students: Vec<StudentMark>,
}

#[derive(Debug, Serialize)]
struct StudentMark {
    student: String,
    passed: usize,
    total: usize,
    first_failure: Option<String>,
    /// The names of all the cases that were failed.
    failed: Vec<String>,
}

impl GradeRequest {
    /// Fails if the puzzle has no solution.
    pub fn case(
        &self,
        name: String,
        puzzle: Puzzle,
        front: &(dyn FrontEnd + Sync),
    ) -> Result<Case, Failure> {
        let solution = Solver::default()
            .budget(front.budget())
            .solve(&puzzle)?
            .into_result()?;
        let bytes = Listing::new(self.moves_format.0).estimate(&solution)? * 4u8 + SPARE_BYTES;
        let max_bytes = bytes.try_into().unwrap_or(u64::MAX);
        Ok(Case {
            name,
            puzzle,
            max_bytes,
        })
    }

    /// Grades each student on each case. `open` gives an answer with its size, by the student's index.
    pub fn run<R: Read + Send>(
        &self,
        students: &[String],
        cases: &[Case],
        open: impl Fn(usize, &Case) -> io::Result<(u64, R)> + Sync,
        front: &(dyn FrontEnd + Sync),
    ) -> Result<GradeReport, Failure> {
        let faults = vec![OnceLock::new(); students.len() * cases.len()];
        let jobs = iproduct!(0..students.len(), cases).zip(&faults);
        let workers = &mut vec![(); front.budget().threads()];
        parallel::for_each(workers, jobs, |(), ((student, case), slot)| {
            if let Some(fault) = self.fault(case, open(student, case), front)? {
                _ = slot.set(fault);
            }
            Ok::<_, Failure>(())
        })?;
        let mark = |(student, faults): (&String, &[OnceLock<String>])| {
            let (mut failed, mut first_failure) = (Vec::new(), None);
            for (case, fault) in cases.iter().zip(faults) {
                if let Some(fault) = fault.get() {
                    failed.push(case.name.clone());
                    first_failure.get_or_insert_with(|| format!("{}: {fault}", case.name));
                }
            }
            StudentMark {
                student: student.clone(),
                passed: cases.len() - failed.len(),
                total: cases.len(),
                first_failure,
                failed,
            }
        };
        let students = students.iter().zip(faults.chunks(cases.len().max(1)));
        Ok(GradeReport {
            students: students.map(mark).collect(),
        })
    }

    /// Why an answer fails its case, if it does. Only a limit ends the whole grading.
    fn fault(
        &self,
        case: &Case,
        answer: io::Result<(u64, impl Read + Send)>,
        front: &dyn FrontEnd,
    ) -> Result<Option<String>, Failure> {
        let text = match answer {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Some("the file is missing".into()));
            }
            Err(error) => return Ok(Some(error.to_string())),
            Ok((bytes, _)) if bytes > case.max_bytes => {
                let size = human::bytes(&bytes.into());
                return Ok(Some(format!(
                    "at {size}, the file is far longer than a right answer"
                )));
            }
            Ok((_, text)) => text,
        };
        let request = CheckRequest {
            format: Some(self.moves_format),
            strict: true,
            ignore_space: true,
            ..CheckRequest::default()
        };
        let checked = match request.run(&case.puzzle, text, "the file", front) {
            Err(failure) if !failure.is_limit() => return Ok(Some(failure.cause())),
            checked => checked?,
        };
        let report = match &checked.graded {
            Ok(report) => report,
            Err(error) => return Ok(Some(format!("unreadable: {}", error.headline()))),
        };
        match (report.grade().verdict(), report.grade().optimal_cost()) {
            (Verdict::Optimal, _) => Ok(None),
            (Verdict::Valid, Outcome::Stopped(stop)) => Err(Failure::Stopped(stop.clone())),
            _ => {
                let verdict = checked.in_words(&case.puzzle, report);
                Ok(verdict.lines().next().map(String::from))
            }
        }
    }
}

impl GradeReport {
    fn sheet(&self, last_heading: &str, name: fn(&str) -> String) -> Table {
        let mut table = Table::new(["student", "passed", "total", last_heading]);
        for mark in &self.students {
            let [passed, total] = [mark.passed, mark.total].map(|count| count.to_string());
            let failure = mark.first_failure.clone().unwrap_or_default();
            table.push(vec![name(&mark.student), passed, total, failure]);
        }
        table
    }

    pub fn table(&self) -> String {
        self.sheet("first failure", printable).to_string()
    }

    pub fn csv(&self) -> String {
        self.sheet("first_failure", spreadsheet_text).csv()
    }
}
