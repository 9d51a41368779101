//! Resolving the options into a [`Problem`] of any domain.

use super::puzzle::exam_advice;
use std::sync::OnceLock;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command};

use super::PuzzleOptions;
use super::keys::{Given, OtherDomainsKeys};
use crate::cli::input;
use crate::commands::{DOMAINS, reader_for};
use crate::hanoi::format::partial::PartialPuzzle;
use crate::hanoi::problem::PuzzleProblem;
use crate::problem::{Problem, Reader};
use crate::search::error::Error;
use crate::text::key::{Values, option_for};

/// The options that every domain has a use for, besides those under these headings.
const SHARED: &str = "file input_format from to json output distances reachable";
const SHARED_HEADINGS: [&str; 2] = ["Search", "Limits"];

/// The first option on the command line that only a Hanoi puzzle has a use for.
static HANOI_ONLY: OnceLock<String> = OnceLock::new();

#[derive(Args)]
#[command(mut_arg("file", |file| file.help(
    "A puzzle file (.json, .toml, else an exam file), a graph (.dot, .gv, .csv, .tsv), a grid (.map, .maze, .lay), \
     or - for standard input. In a graph or a grid, --from and --to name nodes or cells (x,y)"
)))]
pub(in crate::cli) struct ProblemOptions {
    #[command(flatten)]
    pub puzzle: PuzzleOptions,
    #[command(flatten)]
    keys: Given<OtherDomainsKeys>,
}

impl ProblemOptions {
    /// Records the first option that only Hanoi takes, which is any that is not listed as shared.
    pub fn inspect(command: &Command, arguments: &ArgMatches) {
        let is_shared = |option: &Arg| match option.get_id().as_str() {
            "format" | "max_output" | "step" | "title" => command.get_name() != "solve",
            id => {
                SHARED.split(' ').any(|own| own == id)
                    || owner(id).is_some()
                    || option
                        .get_help_heading()
                        .is_some_and(|own| SHARED_HEADINGS.contains(&own))
            }
        };
        let is_given = |option: &Arg| {
            arguments.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let mut options = command
            .get_arguments()
            .filter(|option| is_given(option) && !is_shared(option));
        if let Some(name) = options.find_map(Arg::get_long) {
            _ = HANOI_ONLY.set(format!("--{name}"));
        }
    }

    /// The problem in a file of another domain, or else what `hanoi` makes of the puzzle's parts.
    pub fn resolve(
        &self,
        hanoi: impl FnOnce(&PartialPuzzle) -> Result<PuzzleProblem, Error>,
    ) -> Result<Box<dyn Problem>, Error> {
        let kind = self.puzzle.kind();
        let (Some(reader), Some(path)) = (self.reader()?, &self.puzzle.file) else {
            return Ok(Box::new(hanoi(&self.puzzle.partial()?)?));
        };
        let file = input::document(path)?;
        if let Some(option) = HANOI_ONLY.get() {
            let cause = format!(
                "{option} is for Hanoi puzzles, and this file is {}",
                reader.holds
            );
            return Err(file.refusal(cause, "leave the option out").into());
        }
        let values = Values([&self.puzzle.keys.0.0[..], &self.keys.0.0].concat());
        (reader.read)(&kind, &file, &values).map_err(|error| {
            let fix = format!("{}{}", error.fix(), exam_advice(&file));
            error.with_fix(fix).into()
        })
    }

    /// The same, where a Hanoi puzzle needs nothing more.
    pub fn problem(&self) -> Result<Box<dyn Problem>, Error> {
        self.resolve(|given| Ok(PuzzleProblem::new(given.puzzle()?)))
    }

    /// The options for work that takes only Hanoi puzzles, such as a batch.
    pub fn only_hanoi(&self) -> Result<&PuzzleOptions, Error> {
        if self.reader()?.is_some() {
            // This fails, and names the option that is for Hanoi only.
            self.problem()?;
        }
        Ok(&self.puzzle)
    }

    /// The reader of the file, unless that is Hanoi's. The options of any other domain are refused.
    fn reader(&self) -> Result<Option<&'static Reader>, Error> {
        let reader = reader_for(&self.puzzle.kind());
        for (key, _) in &self.keys.0.0 {
            if let Some(owner) =
                owner(key).filter(|owner| reader.is_none_or(|own| own.holds != owner.holds))
            {
                let fix = "leave it out, or give such a file, with --input-format if its name does not tell";
                return Err(Error::input(
                    format!("{} is for {}", option_for(key), owner.holds),
                    fix,
                ));
            }
        }
        Ok(reader)
    }
}

/// The domain that has this key, unless that is Hanoi.
fn owner(key: &str) -> Option<&'static Reader> {
    DOMAINS
        .iter()
        .find(|domain| domain.keys.iter().any(|own| own.name == key))
}
