//! A graph or a grid in the place of a puzzle.

use std::sync::OnceLock;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command};

use super::PuzzleOptions;
use crate::commands::{Failure, Problem};
use crate::maps::{Map, MapSettings};
use crate::text::field::Field;

/// The options that a map has a use for, besides those under these headings.
const SHARED: &str = "file input_format from to json output distances";
const SHARED_HEADINGS: [&str; 3] = ["Search", "Limits", HEADING];
const HEADING: &str = "Graphs and grids";

/// The first option on the command line that only a Hanoi puzzle has a use for.
static HANOI_ONLY: OnceLock<String> = OnceLock::new();

#[derive(Args)]
#[command(next_help_heading = HEADING, mut_arg("file", |file| file.help(
    "A puzzle file (.json, .toml, else an exam file), a graph (.dot, .gv, .csv, .tsv), a grid (.map, .maze, .lay), \
     or - for standard input. In a graph or a grid, --from and --to name nodes or cells (x,y)"
)))]
#[expect(clippy::struct_excessive_bools, reason = "each is an option")]
pub(in crate::cli) struct MapOptions {
    /// The edges of a table go one way
    #[arg(long)]
    directed: bool,
    /// The column (by title or number) or the edge attribute that holds the costs; none makes each 1
    #[arg(long, value_name = "NAME")]
    cost: Option<String>,
    /// The same for a node's h
    #[arg(long, value_name = "NAME")]
    estimate: Option<String>,
    /// Names that differ only in case or spacing are different nodes
    #[arg(long)]
    exact_names: bool,
    /// A .maze has diagonal moves too
    #[arg(long, conflicts_with = "no_diagonals")]
    diagonals: bool,
    /// A .map has straight moves only
    #[arg(long)]
    no_diagonals: bool,
}

impl MapOptions {
    /// Looks for options that a map must refuse. A new option is among them until it is listed.
    pub fn inspect(command: &Command, arguments: &ArgMatches) {
        let is_shared = |option: &Arg| match option.get_id().as_str() {
            "format" | "max_output" | "title" => command.get_name() != "solve",
            id => {
                SHARED.split(' ').any(|own| own == id)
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

    /// The graph or grid in the puzzle's file, if that holds one.
    pub fn read(&self, puzzle: &PuzzleOptions) -> Result<Option<Map>, Failure> {
        let diagonals = (self.diagonals || self.no_diagonals).then_some(self.diagonals);
        let Some((format, file)) = puzzle.map_file()? else {
            let given = [
                ("--directed", self.directed),
                ("--diagonals", self.diagonals),
                ("--no-diagonals", self.no_diagonals),
                ("--cost", self.cost.is_some()),
                ("--estimate", self.estimate.is_some()),
                ("--exact-names", self.exact_names),
            ];
            if let Some((option, _)) = given.into_iter().find(|(_, is_given)| *is_given) {
                let fix = "leave it out, or give such a file, with --input-format if its name does not tell";
                return Err(Failure::usage(
                    format!("{option} is for a graph or a grid"),
                    fix,
                ));
            }
            return Ok(None);
        };
        if let Some(option) = HANOI_ONLY.get() {
            let cause =
                format!("{option} is for Hanoi puzzles, and this file is a graph or a grid");
            return Err(file.refusal(cause, "leave the option out").into());
        }
        let (from, to) = (puzzle.from.as_ref(), puzzle.to.iter());
        let settings = MapSettings {
            from: from.map(|name| Field::option("--from", name)),
            to: to.map(|name| Field::option("--to", name)).collect(),
            directed: self.directed,
            diagonals,
            cost: self.cost.as_ref().map(|name| Field::option("--cost", name)),
            estimate: self
                .estimate
                .as_ref()
                .map(|name| Field::option("--estimate", name)),
            exact_names: self.exact_names,
        };
        Ok(Some(Map::read(format, file, &settings)?))
    }

    /// The map, or else the puzzle.
    pub fn problem(&self, puzzle: &PuzzleOptions) -> Result<Problem, Failure> {
        Ok(match self.read(puzzle)? {
            Some(map) => Problem::Map(map.into()),
            None => Problem::Puzzle(puzzle.puzzle()?.into()),
        })
    }
}
