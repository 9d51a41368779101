use std::path::PathBuf;

use clap::Args;

use crate::cli::exit::{Done, Status};
use crate::cli::options::{LimitOptions, ProblemOptions, search};
use crate::cli::output::{Output, expect_format, extension};
use crate::cli::summary::{note_all, tell_terminal};
use crate::commands::graph;
use crate::commands::scope::ScopeSettings;
use crate::commands::search::SearchSettings;
use crate::graph::GraphFormat;
use crate::hanoi::problem::PuzzleProblem;
use crate::search::error::Error;
use crate::text::{names, values};

/// Draw or export the state graph, with the solution marked
#[derive(Args)]
#[command(after_help = "\
Example:
  hanoi graph -n 4 -o curve.svg")]
pub(in crate::cli) struct GraphArgs {
    /// The file format [default: by the name of the output, else dot]
    #[arg(long, value_parser = values::one_of(GraphFormat::NAMES))]
    format: Option<GraphFormat>,
    /// Write to this file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    scope: ScopeSettings,
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    search: SearchSettings,
    #[command(flatten)]
    limits: LimitOptions,
}

impl GraphArgs {
    pub fn run(self) -> Done {
        let format = self.format()?;
        let budget = self.limits.budget();
        let problem = self
            .problem
            .resolve(|given| Ok(PuzzleProblem::with_any_ends(given)?))?;
        let run = search::run(&self.search, &*problem)?;
        let output = Output::to(self.output.as_deref())?;
        let report = graph::run(&*problem, &run, self.scope.scope(), format, &budget)?;
        note_all(&report.notes);
        output.stream(|output| report.picture.write(format, output))?;
        tell_terminal(&report.title);
        Ok(Status::Done)
    }

    fn format(&self) -> Result<GraphFormat, Error> {
        if let Some(format) = self.format {
            return Ok(format);
        }
        expect_format(
            self.output.as_deref(),
            GraphFormat::NAMES,
            "write an .svg, .dot or .graphml file, and convert that",
        )?;
        let ending = extension(self.output.as_deref());
        Ok(names::find(GraphFormat::NAMES, &ending).unwrap_or(GraphFormat::Dot))
    }
}
