//! Naming a puzzle: a file, options that override it, or both.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;
use heck::ToKebabCase;

use crate::cli::failure::note_on_failure;
use crate::cli::input;
use crate::cli::output::extension;
use crate::commands::Failure;
use crate::hanoi::format::outline::Outline;
use crate::hanoi::format::spec::Spec;
use crate::hanoi::format::{InputFormat, expression};
use crate::hanoi::puzzle::Puzzle;
use crate::maps::MapFormat;
use crate::text::field::{Document, Field};
use crate::text::{ReadError, Setting, message, names};

#[derive(Args)]
pub(in crate::cli) struct RuleOptions {
    /// A name (see `hanoi rules`), an arc list such as A-B=4,BC, or a .toml file [default: linear]
    #[arg(long, value_name = "RULE")]
    rules: Option<String>,
}

impl RuleOptions {
    pub fn is_given(&self) -> bool {
        self.rules.is_some()
    }

    pub fn spec(&self) -> Result<Spec, Failure> {
        let Some(rules) = &self.rules else {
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
}

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub(in crate::cli) struct PuzzleOptions {
    /// A puzzle file (.json, .toml, else an exam file), or - for standard input
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// The file's text, since standard input can be read only once.
    #[arg(skip)]
    document: OnceCell<Document>,
    /// The kind of FILE, whatever its name
    #[arg(long, value_name = "KIND", value_parser = kinds(), requires = "file")]
    input_format: Option<String>,
    /// The number of disks, 0 to 1000000
    #[arg(short = 'n', long, value_name = "N", allow_negative_numbers = true)]
    disks: Option<String>,
    /// The number of pegs, 2 to 16 [default: what the rule or the stacks imply, else 3]
    #[arg(short, long, value_name = "P", allow_negative_numbers = true)]
    pegs: Option<String>,
    /// The start: a word (BAA, smallest disk first), a tower (C), a word that repeats (AB...), stacks
    /// ('3 2|1|') or @FILE [default: the tower on the first peg]
    #[arg(long, value_name = "STATE")]
    pub(super) from: Option<String>,
    /// The goal, written like the start; _ is any peg (__C), and A/B is either goal
    /// [default: the tower on the last peg]
    #[arg(long, value_name = "STATE")]
    pub(super) to: Vec<String>,
    #[command(flatten)]
    rules: RuleOptions,
    /// What a disk may go on: smaller, within:K, any or magnetic [default: smaller]
    #[arg(long, value_name = "S")]
    stacking: Option<String>,
    /// The most disks that each peg holds, such as 3,2,1
    #[arg(long, value_name = "LIST")]
    capacity: Option<String>,
    /// Each disk's size: an expression such as '(disk + 1) / 2', or a list such as 1,2,2,5
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    disk_size: Option<String>,
    /// Each disk's colour, written like the sizes; disks of one size and colour are alike in the goal
    #[arg(
        long,
        visible_alias = "disk-color",
        value_name = "EXPR",
        allow_hyphen_values = true
    )]
    disk_colour: Option<String>,
    /// Every move turns the disk over, and faces count in the goal ('2-' is face down)
    #[arg(long)]
    flip_disks: bool,
    #[arg(
        long,
        value_name = "EXPR",
        allow_hyphen_values = true,
        help = "\
        A condition on every move, such as 'top == 0 || colour != top_colour'. It may use disk, size, \
        colour, face_up, from, to, top, top_size, top_colour, top_face_up, height, n and the pegs A to P"
    )]
    allow_if: Option<String>,
    /// A move's cost, such as 'size' or 'height + 1', with the names of --allow-if
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    move_cost: Option<String>,
    /// The first peg's number in states, moves and conditions [default: 1, or the format's habit]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    pub first_peg: Option<u8>,
}

impl PuzzleOptions {
    /// The number of the first peg in states.
    pub fn first_peg(&self) -> usize {
        self.first_peg.map_or(1, usize::from)
    }

    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        Ok(self.outline()?.puzzle()?)
    }

    pub fn outline(&self) -> Result<Outline, Failure> {
        Ok(self.spec()?.outline(self.first_peg())?)
    }

    /// Holds a command whose moves count the pegs from 0 to one numbering.
    pub fn expect_numbering_from_zero(&self, outline: &Outline) -> Result<(), Failure> {
        if self.first_peg.is_none() {
            outline.expect_no_peg_numbers()?;
        }
        Ok(())
    }

    /// The parts of the puzzle that are given as options of their own.
    fn options(&self) -> Result<Spec, Failure> {
        let given = [
            ("pegs", &self.pegs),
            ("disks", &self.disks),
            ("from", &self.from),
            ("to", &(!self.to.is_empty()).then(|| self.to.join("/"))),
            ("stacking", &self.stacking),
            ("capacity", &self.capacity),
            ("flip_disks", &self.flip_disks.then(|| "true".into())),
            ("disk_size", &self.disk_size),
            ("disk_colour", &self.disk_colour),
            ("allow_if", &self.allow_if),
            ("move_cost", &self.move_cost),
        ];
        let mut fields = Vec::new();
        for (key, value) in given {
            let Some(value) = value else { continue };
            let field = match (key, value.strip_prefix('@')) {
                ("from" | "to", Some(path)) => input::document(Path::new(path))?.whole(),
                _ => Field::option(&format!("--{}", key.to_kebab_case()), value),
            };
            if key == "allow_if" && self.first_peg != Some(0) {
                expression::expect_no_peg_numbers(&field)?;
            }
            fields.push((key, field));
        }
        Ok(Spec::of(fields))
    }

    /// The options, over the rule file, over the puzzle file.
    pub fn spec(&self) -> Result<Spec, Failure> {
        let spec = self.options()?.or(&self.rules.spec()?);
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
        if let Some((_, file)) = self.map_file()? {
            let cause = "this command takes a Hanoi puzzle, not a graph or a grid";
            let fix = "give it to solve, distance, compare, trace, analyze or graph";
            return Err(file.refusal(cause, fix).into());
        }
        let file = self.document(path)?;
        let read = match self.kind(InputFormat::NAMES) {
            Some(format) => format.read(file),
            None => InputFormat::Exam
                .read(file)
                .map_err(|error| with_other_format(file, error)),
        };
        Ok(spec.or(&read?))
    }

    /// The file, if it holds a graph or a grid.
    pub(super) fn map_file(&self) -> Result<Option<(MapFormat, &Document)>, Failure> {
        let (Some(path), Some(format)) = (&self.file, self.kind(MapFormat::NAMES)) else {
            return Ok(None);
        };
        // An exam file may be named like a table or a maze.
        let file = self.document(path)?;
        let may_be_exam = self.input_format.is_none() && !matches!(format, MapFormat::Dot);
        let is_exam = may_be_exam && InputFormat::Exam.read(file).is_ok();
        Ok((!is_exam).then_some((format, file)))
    }

    /// The kind of the file, as it was given or by its name, if that is among these.
    fn kind<T: Copy>(&self, kinds: &[(&str, T)]) -> Option<T> {
        let by_name = extension(self.file.as_deref());
        names::find(kinds, self.input_format.as_ref().unwrap_or(&by_name))
    }

    fn document(&self, path: &Path) -> Result<&Document, Failure> {
        if let Some(known) = self.document.get() {
            return Ok(known);
        }
        let document = input::document(path)?;
        Ok(self.document.get_or_init(|| document))
    }
}

/// The error in an exam file, with advice if it may be another kind of file.
fn with_other_format(file: &Document, error: ReadError) -> ReadError {
    let give = |kind| message!["give ", Setting::InputFormat, format!(" {kind}")];
    match MapFormat::guess(file) {
        // A faulty exam file is a table of numbers too.
        Some(kind @ "csv") => {
            let fix = message![
                error.advice().clone(),
                "; for a table of edges, ",
                give(kind)
            ];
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
    PossibleValuesParser::new(puzzles.chain(MapFormat::NAMES.iter().map(|kind| kind.0)))
}
