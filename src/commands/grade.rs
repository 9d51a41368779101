//! `grade`: the result of each student's answer to each case of a suite.

use std::io::Read;
use std::sync::OnceLock;
use std::time::Duration;

use clap::Args;
use itertools::iproduct;

use super::mark_sheet::{CaseMark, CaseResult, GradeReport, Group};
use crate::commands::check::CheckSettings;
use crate::hanoi::check::Verdict;
use crate::hanoi::format::{Format, Listing};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::Solver;
use crate::search::budget::{Budget, Progress};
use crate::search::error::Error;
use crate::search::outcome::Outcome;
use crate::search::parallel;
use crate::text::{human, values};

/// An answer may be this much longer than four times the right one, and is not read beyond that.
const SPARE_BYTES: u64 = 1 << 20;

#[derive(Args)]
pub struct GradeSettings {
    /// The format of the students' moves
    #[arg(long, value_name = "FORMAT", default_value = "exam", value_parser = values::one_of(Format::NAMES))]
    pub moves_format: Format,
}

/// One puzzle of a suite.
#[derive(Debug)]
pub struct Case {
    /// As it stands in the names of its files.
    number: String,
    puzzle: Puzzle,
    pub max_bytes: u64,
}

/// What a student has for a case.
pub struct Submission {
    /// The text with its size, or why there is none.
    pub text: Result<(u64, Box<dyn Read + Send>), Fault>,
    /// How long the program took, if one was run.
    pub time: Option<Duration>,
}

/// Why an answer fails its case.
#[derive(Debug)]
pub struct Fault {
    result: CaseResult,
    cause: String,
}

impl Fault {
    pub fn new(result: CaseResult, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { result, cause }
    }
}

impl Case {
    /// What an answer to it is called.
    pub fn name(&self) -> String {
        format!("output{}.txt", self.number)
    }
}

impl GradeSettings {
    /// Fails if the puzzle has no solution.
    pub fn case(&self, number: String, puzzle: Puzzle, budget: &Budget) -> Result<Case, Error> {
        let solution = Solver::default()
            .budget(budget.clone())
            .solve(&puzzle)?
            .into_result()?;
        let bytes = Listing::new(self.moves_format).estimate(&solution)? * 4u8 + SPARE_BYTES;
        let max_bytes = bytes.try_into().unwrap_or(u64::MAX);
        Ok(Case {
            number,
            puzzle,
            max_bytes,
        })
    }

    /// Grades each student on each case. `answer` gets their indices, and a budget that shows the progress.
    pub fn run(
        &self,
        students: &[String],
        cases: &[Case],
        answer: impl Fn(usize, usize, &Budget) -> Result<Submission, Error> + Sync,
        budget: &Budget,
    ) -> Result<GradeReport, Error> {
        let marks = vec![OnceLock::new(); students.len() * cases.len()];
        let jobs = iproduct!(0..students.len(), 0..cases.len()).enumerate();
        parallel::for_each(
            &mut vec![(); budget.threads()],
            jobs,
            |(), (done, (student, index))| {
                let (case, budget) = (
                    &cases[index],
                    budget.for_part(Progress::step(done, marks.len())),
                );
                budget.check(Progress::default())?;
                let Submission { text, time } = answer(student, index, &budget)?;
                let fault = match text {
                    Ok((bytes, text)) => self.fault(case, bytes, text, &budget)?,
                    Err(fault) => Some(fault),
                };
                let (result, why) = fault.map(|own| (own.result, own.cause)).unzip();
                _ = marks[done].set(CaseMark {
                    case: case.number.clone(),
                    file: case.name(),
                    group: Group::of(&case.puzzle),
                    result: result.unwrap_or(CaseResult::Optimal),
                    cause: why,
                    seconds: time.map(|time| time.as_millis() as f64 / 1000.0),
                });
                Ok::<_, Error>(())
            },
        )?;
        let marks: Vec<_> = marks.into_iter().filter_map(OnceLock::into_inner).collect();
        Ok(GradeReport::new(
            students.iter().zip(marks.chunks(cases.len().max(1))),
        ))
    }

    /// Why an answer fails its case, if it does. Only a limit ends the whole grading.
    fn fault(
        &self,
        case: &Case,
        bytes: u64,
        text: impl Read + Send,
        budget: &Budget,
    ) -> Result<Option<Fault>, Error> {
        let fault = |result, cause: String| Ok(Some(Fault::new(result, cause)));
        if bytes > case.max_bytes {
            let size = human::bytes(&bytes.into());
            return fault(
                CaseResult::Flooded,
                format!("at {size}, the file is far longer than a right answer"),
            );
        }
        let settings = CheckSettings {
            format: Some(self.moves_format),
            strict: true,
            ignore_space: true,
            ..CheckSettings::default()
        };
        let checked = match settings.run(
            &case.puzzle,
            text,
            "the file",
            &Solver::default().budget(budget.clone()),
        ) {
            Err(failure) if !failure.is_limit() => {
                return fault(CaseResult::Unreadable, failure.cause());
            }
            checked => checked?,
        };
        let report = match &checked.graded {
            Ok(report) => report,
            Err(error) => {
                return fault(
                    CaseResult::Unreadable,
                    format!("unreadable: {}", error.headline()),
                );
            }
        };
        let result = match (report.grade().verdict(), report.grade().optimal_cost()) {
            (Verdict::Optimal, _) => return Ok(None),
            (Verdict::Valid, Outcome::Stopped(stop)) => return Err(Error::Stopped(stop.clone())),
            (Verdict::Illegal, _) => CaseResult::Illegal,
            (Verdict::Unfinished, _) => CaseResult::Unfinished,
            _ => CaseResult::Longer,
        };
        let verdict = checked.in_words(&case.puzzle, report);
        fault(result, verdict.lines().next().unwrap_or_default().into())
    }
}
