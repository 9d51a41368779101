//! Naming a puzzle: a file, options that override it, or both.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::Itertools;

use super::keys::{Given, PuzzleKeys};
use crate::cli::exit::note_on_failure;
use crate::cli::input;
use crate::cli::output::extension;
use crate::commands::{DOMAINS, reader_for};
use crate::hanoi::format::keys::{KEYS, RULES};
use crate::hanoi::format::partial::PartialPuzzle;
use crate::hanoi::format::spec::Spec;
use crate::hanoi::format::{InputFormat, expression};
use crate::hanoi::puzzle::Puzzle;
use crate::maps::MapFormat;
use crate::search::error::Error;
use crate::text::field::{Document, Field};
use crate::text::key::{Key, option_for};
use crate::text::{ReadError, names};

#[derive(Args)]
pub(in crate::cli) struct RuleOptions {
    #[arg(long, value_name = RULES.value, help = RULES.help)]
    rules: Option<String>,
}

impl RuleOptions {
    pub fn is_given(&self) -> bool {
        self.rules.is_some()
    }

    pub fn spec(&self) -> Result<Spec, Error> {
        rule_spec(self.rules.as_deref())
    }
}

/// What the value of `--rules` says, or the file that it names.
fn rule_spec(rules: Option<&str>) -> Result<Spec, Error> {
    let Some(rules) = rules else {
        return Ok(Spec::default());
    };
    let path = Path::new(rules);
    let format = match &*extension(Some(path)) {
        "json" => InputFormat::Json,
        "toml" => InputFormat::Toml,
        _ => return Ok(Spec::of([("rules", Field::option("--rules", rules))])),
    };
    let spec = format.read(&input::document(path)?)?;
    if let Some(state) = spec.get("from").or(spec.get("to")) {
        let fix = "remove `from` and `to`, or give the file as the puzzle, without --rules";
        return Err(state.error("a rule file has no states", fix).into());
    }
    Ok(spec)
}

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub(in crate::cli) struct PuzzleOptions {
    /// A puzzle file (.json, .toml, else an exam file), or - for standard input
    #[arg(value_name = "FILE")]
    pub(super) file: Option<PathBuf>,
    /// The kind of FILE, whatever its name
    #[arg(long, value_name = "KIND", value_parser = kinds(), requires = "file")]
    input_format: Option<String>,
    #[command(flatten)]
    pub(super) keys: Given<PuzzleKeys>,
    /// The first peg's number in states and moves; conditions may use numbers only with 0 [default: 1, or the format's habit]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    pub first_peg: Option<u8>,
}

impl PuzzleOptions {
    /// The number of the first peg in states.
    pub fn first_peg(&self) -> usize {
        self.first_peg.map_or(1, usize::from)
    }

    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        Ok(self.partial()?.puzzle()?)
    }

    pub fn partial(&self) -> Result<PartialPuzzle, Error> {
        Ok(self.spec()?.partial(self.first_peg())?)
    }

    /// Holds a command whose moves count the pegs from 0 to one numbering.
    pub fn expect_numbering_from_zero(&self, partial: &PartialPuzzle) -> Result<(), Error> {
        if self.first_peg.is_none() {
            partial.expect_no_peg_numbers()?;
        }
        Ok(())
    }

    /// The parts of the puzzle that are given as options of their own.
    fn options(&self) -> Result<Spec, Error> {
        let (given, mut fields) = (&self.keys.0, Vec::new());
        for &Key { name, .. } in KEYS
            .iter()
            .filter(|key| key.name != RULES.name && given.get(key.name).is_some())
        {
            let value = given.all(name).map(Field::untrimmed).join("/");
            let field = match (name, value.strip_prefix('@')) {
                ("from" | "to", Some(path)) => input::document(Path::new(path))?.whole(),
                _ => Field::option(&option_for(name), &value),
            };
            if name == "allow_if" && self.first_peg != Some(0) {
                expression::expect_no_peg_numbers(&field)?;
            }
            fields.push((name, field));
        }
        Ok(Spec::of(fields))
    }

    /// The options, over the rule file, over the puzzle file.
    pub fn spec(&self) -> Result<Spec, Error> {
        let spec = self.options()?.or(&rule_spec(
            self.keys.0.get(RULES.name).map(Field::untrimmed),
        )?);
        let Some(path) = &self.file else {
            return Ok(spec);
        };
        if let Some(Ok(disks)) = path.to_str().map(str::parse::<u64>)
            && !path.exists()
        {
            note_on_failure(format!(
                "note: for a puzzle of {disks} disks, write -n {disks}"
            ));
        }
        let (file, kind) = (input::document(path)?, self.kind());
        let read = match (names::find(InputFormat::NAMES, &kind), reader_for(&kind)) {
            (Some(format), _) => format.read(&file),
            (None, Some(reader)) => {
                let cause = format!("this command takes a Hanoi puzzle, not {}", reader.holds);
                let fix = "give it to solve, distance, compare, trace, analyze or graph";
                Err(file.refusal(cause, format!("{fix}{}", exam_advice(&file))))
            }
            (None, None) => InputFormat::Exam
                .read(&file)
                .map_err(|error| with_other_format(&file, error)),
        };
        Ok(spec.or(&read?))
    }

    /// The kind of the file, as it was given or by its name.
    pub(super) fn kind(&self) -> String {
        self.input_format
            .clone()
            .unwrap_or_else(|| extension(self.file.as_deref()))
    }
}

/// The error in an exam file, with advice if it may be another kind of file.
fn with_other_format(file: &Document, error: ReadError) -> ReadError {
    let give = |kind| format!("give --input-format {kind}");
    match MapFormat::guess(file) {
        // A faulty exam file is a table of numbers too.
        Some(kind @ "csv") => {
            let fix = format!("{}; for a table of edges, {}", error.fix(), give(kind));
            error.with_fix(fix)
        }
        Some(kind) => file.refusal(
            "this is no exam file, but seems to be a graph or a grid",
            give(kind),
        ),
        None => error,
    }
}

fn kinds() -> PossibleValuesParser {
    let puzzles = InputFormat::NAMES.iter().map(|kind| kind.0);
    PossibleValuesParser::new(
        puzzles.chain(DOMAINS.iter().flat_map(|domain| domain.kinds).copied()),
    )
}

/// What to add to a fix if the file has only numbers. A spreadsheet saves an exam file as `.csv`.
pub(super) fn exam_advice(file: &Document) -> &'static str {
    if file.text().contains(char::is_numeric) && !file.text().contains(char::is_alphabetic) {
        "; for an exam file, give --input-format exam"
    } else {
        ""
    }
}
