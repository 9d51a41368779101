use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use crate::check::Verdict;
use crate::cli::failure::{Done, Status, note};
use crate::cli::front_end::CommandLine;
use crate::cli::options::values::{self, TableFormat};
use crate::cli::options::{LimitOptions, RuleOptions};
use crate::cli::output::{Output, extension};
use crate::cli::{input, suite};
use crate::display::printable;
use crate::format::{Format, InputFormat};
use crate::report::{Case, CheckRequest, Failure, GradeRequest, Text};

/// Make a mark sheet from a suite and the students' output folders
#[derive(Args)]
#[command(after_help = "\
Each folder's outputNN.txt is checked against the suite's inputNN.txt, as `hanoi check --format exam
--strict --ignore-space` would. Only a cheapest solution passes.

Example:
  hanoi grade suite class/* --format csv -o marks.csv")]
pub(in crate::cli) struct GradeArgs {
    /// The folder that `hanoi generate --exam-suite` wrote
    suite: PathBuf,
    /// A folder of outputs for each student
    #[arg(value_name = "FOLDER", required = true)]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,
    /// The format of the students' moves
    #[arg(long, value_name = "FORMAT", default_value = "exam", value_parser = values::one_of(Format::NAMES))]
    moves_format: Format,
    /// How to write the sheet [default: by the name of the output, else table]
    #[arg(long)]
    format: Option<TableFormat>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write to this file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

impl GradeArgs {
    pub fn run(self) -> Done {
        let (format, front) = (self.format()?, self.limits.for_command());
        let request = GradeRequest {
            moves_format: Text(self.moves_format),
        };
        let cases = self.cases(&request, &front)?;
        let name = |folder: &PathBuf| folder.components().as_path().to_string_lossy().into_owned();
        let students = self.folders.iter().map(name).collect_vec();
        let lacks_answers =
            |folder: &Path| !cases.iter().any(|case| folder.join(&case.name).exists());
        for (folder, name) in self.folders.iter().zip(&students) {
            let mut inside = fs::read_dir(folder).into_iter().flatten().flatten();
            if lacks_answers(folder) && inside.any(|entry| !lacks_answers(&entry.path())) {
                note(&printable(&format!(
                    "note: the answers in {name} are one folder deeper; give {name}/*"
                )));
            } else if let Some((found, wanted)) = misnamed(folder, &cases) {
                note(&printable(&format!(
                    "note: {name} has {found} but no {wanted}; rename it to have it graded"
                )));
            }
        }
        let answer = |student: usize, case: &Case| open(&self.folders[student], &case.name);
        let report = request.run(&students, &cases, answer, &front)?;
        let mut output = Output::to(self.output.as_deref())?;
        match format {
            TableFormat::Table => output.print(report.table())?,
            TableFormat::Csv => output.print(report.csv())?,
            TableFormat::Json => output.print_json(&report)?,
        }
        output.finish()?;
        Ok(Status::Done)
    }

    fn format(&self) -> Result<TableFormat, Failure> {
        let ending = extension(self.output.as_deref());
        // Text under such a name would not open, and might replace the examiner's own workbook.
        if matches!(&*ending, "xlsx" | "xls" | "ods") {
            let cause = format!("a mark sheet cannot be written as {ending}");
            return Err(Failure::usage(
                cause,
                "write a .csv file, which spreadsheets open",
            ));
        }
        let by_name = clap::ValueEnum::from_str(&ending, true).ok();
        let asked = self.format.or(self.json.then_some(TableFormat::Json));
        Ok(asked.or(by_name).unwrap_or(TableFormat::Table))
    }

    fn cases(&self, request: &GradeRequest, front: &CommandLine) -> Result<Vec<Case>, Failure> {
        let (name, rules) = (input::name(&self.suite), self.rules.spec()?);
        fs::read_dir(&self.suite).map_err(|error| Failure::reading(&name, error))?;
        let (mut cases, mut has_warned) = (Vec::new(), false);
        for files in suite::cases(&self.suite) {
            let file = InputFormat::Exam.read(&input::document(&files.input)?)?;
            let puzzle = rules.clone().or(&file).build(1)?;
            let case = match request.case(format!("output{}.txt", files.number), puzzle, front) {
                Err(Failure::Unreachable) => {
                    let cause = format!("{} has no solution", input::name(&files.input));
                    return Err(Failure::usage(cause, "give the suite's rule with --rules"));
                }
                case => case?,
            };
            // The files name no rule, and the wrong one would fail the whole class.
            if !has_warned && is_wrong(&files.output, &case, front) {
                has_warned = true;
                note(&printable(&format!(
                    "note: the suite's own {} is no cheapest solution under rule {}; \
                     if the suite has another rule, give it with --rules",
                    files.output.display(),
                    case.puzzle.rules()
                )));
            }
            cases.push(case);
        }
        if cases.is_empty() {
            let cause = format!("{name} has no inputs such as input01.txt");
            return Err(Failure::usage(
                cause,
                "name the suite first, and then the students' folders",
            ));
        }
        Ok(cases)
    }
}

/// A file that seems meant as the answer to a case that has none, and the name that it needs.
fn misnamed<'a>(folder: &Path, cases: &'a [Case]) -> Option<(String, &'a str)> {
    let plain = |name: &str| {
        let name = name.to_lowercase().replace(".txt", "");
        name.strip_prefix("output")?
            .trim_start_matches(['_', '-', ' '])
            .parse::<usize>()
            .ok()
    };
    // Of several cases with one number, a file is meant for the first.
    let by_number = cases.iter().rev().map(|case| (plain(&case.name), case));
    let by_number: HashMap<_, _> = by_number.collect();
    let files = fs::read_dir(folder).ok()?.flatten();
    let mut files = files
        .map(|file| file.file_name().to_string_lossy().into_owned())
        .sorted();
    files.find_map(|file| {
        let case = *by_number.get(&plain(&file))?;
        (!folder.join(&case.name).exists()).then_some((file, &*case.name))
    })
}

/// Whether there is a file at `path` whose moves are not a cheapest solution.
fn is_wrong(path: &Path, case: &Case, front: &CommandLine) -> bool {
    let check = |text| CheckRequest::default().run(&case.puzzle, text, "", front);
    let graded = input::open(path)
        .and_then(check)
        .map(|checked| checked.graded);
    matches!(graded, Ok(Ok(report)) if report.grade().verdict() != Verdict::Optimal)
}

/// A student's answer with its size. A pipe or a device might never end, so it is refused.
fn open(folder: &Path, name: &str) -> io::Result<(u64, Box<dyn io::Read + Send>)> {
    if !folder.is_dir() {
        return Err(io::Error::other(
            "what was named for this student is no folder",
        ));
    }
    let path = folder.join(name);
    let about = fs::metadata(&path)?;
    if !about.is_file() {
        return Err(io::Error::other("this is no plain file"));
    }
    let text = input::open(&path).map_err(|failure| io::Error::other(failure.cause()))?;
    Ok((about.len(), text))
}
