use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::{Done, Status};
use crate::cli::listing::stream;
use crate::cli::options::{MapOptions, PuzzleOptions, SearchOptions, values};
use crate::cli::output::{Output, extension};
use crate::cli::summary::{note_all, note_if_solved, tell_terminal};
use crate::commands::{Failure, GraphReport, GraphRequest};
use crate::graph::GraphFormat;
use crate::text::names;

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
    puzzle: PuzzleOptions,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl GraphArgs {
    pub fn run(self) -> Done {
        let format = self.format()?;
        let (front, drawn) = (self.search.limits.for_command(), format == GraphFormat::Svg);
        let (output, report);
        if let Some(map) = self.map.read(&self.puzzle)? {
            output = Output::to(self.output.as_deref())?;
            report = GraphReport::of_map(&map, &self.search.run()?, drawn, &front)?;
        } else {
            let (puzzle, are_meant) = self.puzzle.outline()?.any_puzzle()?;
            let (search, solved) = (self.search.settings()?, are_meant == [true; 2]);
            output = Output::to(self.output.as_deref())?;
            report = GraphRequest {
                search,
                drawn,
                solved,
            }
            .run(&puzzle, &front)?;
            if solved {
                note_if_solved(&puzzle);
            }
        }
        note_all(&report.note);
        stream(output, |output| report.picture.write(format, output))?;
        tell_terminal(&report.title);
        Ok(Status::Done)
    }

    fn format(&self) -> Result<GraphFormat, Failure> {
        if let Some(format) = self.format {
            return Ok(format);
        }
        let ending = extension(self.output.as_deref());
        if matches!(&*ending, "png" | "jpg" | "pdf") {
            let cause = format!("a graph cannot be written as {ending}");
            return Err(Failure::usage(
                cause,
                "write an .svg file, and convert that",
            ));
        }
        Ok(names::find(GraphFormat::NAMES, &ending).unwrap_or(GraphFormat::Dot))
    }
}
