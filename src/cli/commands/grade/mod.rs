//! `cases` reads the suite. A student's answers come from a `folder`, or from running a `program`
//! in a process `group`.

mod cases;
mod folder;
mod group;
mod program;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use itertools::Itertools;

use crate::cli::exit::{Done, Status};
use crate::cli::options::{LimitOptions, RuleOptions, TableFormat, TableOptions};
use crate::cli::output::{Output, extension};
use crate::commands::grade::GradeSettings;
use crate::search::error::Error;
use crate::text::values;
use folder::Folder;
use program::Program;

/// Make a mark sheet from a suite and the students' outputs or programs
#[derive(Args)]
#[command(after_help = "\
Each folder's outputNN.txt is checked against the suite's inputNN.txt, as `hanoi check --format exam
--strict --ignore-space` would. Only a cheapest solution passes.

With --run, the outputs come from the students' programs. This is no sandbox: a program can do all
that you can. Wrap one that you do not trust in a command such as bwrap or isolate.

Examples:
  hanoi grade suite class/* -o marks.csv
  hanoi grade suite class/* --run 'python3 {}/solver.py'
  hanoi grade suite --run {}/solver")]
#[command(mut_arg("format", |arg| arg.help("How to write the sheet [default: by the name of the output, else table]")))]
pub(in crate::cli) struct GradeArgs {
    /// The folder that `hanoi generate --exam-suite` wrote
    suite: PathBuf,
    /// A folder for each student [default with --run: this one]
    #[arg(value_name = "FOLDER", required_unless_present = "run")]
    folders: Vec<PathBuf>,
    /// Run this shell command for each case, in a new folder that holds input.txt, and mark the
    /// output.txt that it leaves. {} is the student's folder
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// With --run, the input and the output are the standard streams
    #[arg(long, requires = "run")]
    stdio: bool,
    /// The time for each run, by the clock
    #[arg(long, value_name = "TIME", default_value = "2s", requires = "run", value_parser = values::duration)]
    time_limit: Duration,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    settings: GradeSettings,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl GradeArgs {
    pub fn run(mut self) -> Done {
        if self.folders.is_empty() {
            self.folders.push(".".into());
        }
        let (format, budget) = (self.format()?, self.limits.budget());
        let settings = &self.settings;
        let (cases, inputs) = cases::read(&self.suite, &self.rules, settings, &budget)?;
        let name = |folder: &PathBuf| folder.components().as_path().to_string_lossy().into_owned();
        let students = self.folders.iter().map(name).collect_vec();
        let folders: Vec<_> = self
            .folders
            .iter()
            .map(|path| Folder::open(path, &cases))
            .try_collect()?;
        // Fail before the run if the sheet cannot be written.
        drop(Output::to(self.table.output.as_deref())?);
        let report = if let Some(command) = &self.run {
            let program = Program::new(command, self.stdio, self.time_limit);
            let answer = |student: usize, case: usize, budget: &_| {
                program.run(
                    &folders[student].path,
                    &inputs[case],
                    cases[case].max_bytes,
                    budget,
                )
            };
            // Runs side by side would slow each other down.
            let report = settings.run(&students, &cases, answer, &budget.clone().max_threads(1))?;
            program.expect_started()?;
            report
        } else {
            folders
                .iter()
                .try_for_each(|folder| folder.expect_answers(&cases, &self.suite))?;
            let answer = |student: usize, case: usize, _: &_| Ok(folders[student].answer(case));
            settings.run(&students, &cases, answer, &budget)?
        };
        let mut output = Output::to(self.table.output.as_deref())?;
        match format {
            TableFormat::Table if self.run.is_some() && students.len() == 1 => {
                output.print(format_args!(
                    "{}\n{}",
                    report.cases_table(&inputs),
                    report.table()
                ))?;
            }
            TableFormat::Table => output.print(report.table())?,
            TableFormat::Csv => output.print(report.csv())?,
            TableFormat::Json => output.print_json(&report)?,
        }
        output.finish()?;
        Ok(Status::Done)
    }

    fn format(&self) -> Result<TableFormat, Error> {
        let ending = extension(self.table.output.as_deref());
        // Text under such a name would not open, and might replace the examiner's own workbook.
        if matches!(&*ending, "xlsx" | "xls" | "ods") {
            let cause = format!("a mark sheet cannot be written as {ending}");
            return Err(Error::input(
                cause,
                "write a .csv file, which spreadsheets open",
            ));
        }
        let by_name = clap::ValueEnum::from_str(&ending, true).ok();
        Ok(self
            .table
            .format()
            .or(by_name)
            .unwrap_or(TableFormat::Table))
    }
}
