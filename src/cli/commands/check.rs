use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};

use crate::cli::failure::{Done, Status};
use crate::cli::options::{PuzzleOptions, SearchOptions, values};
use crate::cli::summary::{note_all, note_if_solved, tell_terminal};
use crate::cli::{batch, input, output};
use crate::commands::{Batch, CheckFailure, CheckRequest, Counted, Failure, Text};
use crate::hanoi::check::Verdict;
use crate::hanoi::format::Format;
use crate::search::outcome::Outcome;

/// Grade someone's solution
#[derive(Args)]
#[command(after_help = "\
The verdict is optimal, longer, valid (the least cost is past the limits), unfinished, illegal or
unreadable.

Examples:
  hanoi check input.txt output.txt --format exam --strict --ignore-space
  hanoi solve -n 3 | hanoi check -n 3 --moves -
  echo 'moves = [[1,0,1], [2,0,2], [1,1,2]]' | hanoi check --rules classic -n 2 --moves - --json")]
#[command(mut_arg("algorithm", SearchOptions::exact_only))]
#[command(group(ArgGroup::new("wording").args(["format", "template"])))]
#[expect(clippy::struct_excessive_bools, reason = "each is an option")]
pub(in crate::cli) struct CheckArgs {
    /// The text to grade, or - for standard input
    #[arg(
        long,
        value_name = "FILE",
        required_unless_present_any = ["batch", "moves_file"],
        conflicts_with = "batch"
    )]
    moves: Option<PathBuf>,
    /// The format to expect [default: whatever the text holds]
    #[arg(long, value_parser = values::one_of(Format::NAMES))]
    format: Option<Format>,
    /// Expect each move as this text, with {step} {disk} {from} {to} {from0} {to0} {FROM} {TO} filled in
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    template: Option<String>,
    /// What the text calls the pegs, in order, such as X,Y,Z
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    peg_names: Option<Vec<String>>,
    /// Take nothing but --format or --template, exactly as `hanoi solve` writes it
    #[arg(long, requires = "wording")]
    strict: bool,
    /// With --strict, take any white space between the words and numbers
    #[arg(long, requires = "strict")]
    ignore_space: bool,
    /// Of several lists that would get different verdicts, grade the last
    #[arg(long, conflicts_with = "strict")]
    last_list: bool,
    /// What exits with 0
    #[arg(
        long,
        value_name = "WHAT",
        default_value = "optimal",
        conflicts_with = "batch"
    )]
    accept: Accept,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    /// Grade one puzzle and answer for each line of this JSON Lines file, or - for standard input
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    #[command(flatten)]
    keys: batch::KeyOptions,
    /// The key that holds the text to grade in a batch
    #[arg(
        long,
        value_name = "NAME",
        default_value = "answer",
        conflicts_with_all = ["moves", "moves_file"]
    )]
    answer_key: String,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// Short for --moves MOVES, after the puzzle's FILE
    #[arg(value_name = "MOVES", conflicts_with_all = ["moves", "batch"], help_heading = "Arguments")]
    moves_file: Option<PathBuf>,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Accept {
    /// A cheapest solution
    Optimal,
    /// Any solution
    Valid,
}

impl CheckArgs {
    pub fn run(self) -> Done {
        let request = CheckRequest {
            search: self.search.settings()?,
            format: self.format.map(Text),
            template: self.template.clone(),
            strict: self.strict,
            ignore_space: self.ignore_space,
            last_list: self.last_list,
            peg_names: self.peg_names.clone(),
            first_peg: self.puzzle.first_peg.map(usize::from),
        };
        let limits = &self.search.limits;
        if let Some(path) = &self.batch {
            let common = Batch {
                answer_key: self.answer_key.clone(),
                ..self.keys.batch(&self.puzzle)?
            };
            return batch::run(path, &common, limits, None, |puzzle, entries, front| {
                request.run_on_line(puzzle, entries, &self.answer_key, front)
            });
        }
        let front = limits.for_command();
        let path = self.moves.as_ref().or(self.moves_file.as_ref());
        let path = path.expect("clap requires the moves here");
        let tell = |failure: &Failure, is_in_puzzle| {
            if self.json {
                _ = output::put_json(&CheckFailure::new(failure, is_in_puzzle, &front));
            }
        };
        let (puzzle, outline) = (self.puzzle.outline())
            .and_then(|outline| Ok((outline.puzzle()?, outline)))
            .inspect_err(|failure| tell(failure, true))?;
        let name = input::name(path);
        let checked = input::open(path).and_then(|text| request.run(&puzzle, text, &name, &front));
        let checked = checked.inspect_err(|failure| tell(failure, false))?;
        if checked.counts_from_zero() {
            let numbering = self.puzzle.expect_numbering_from_zero(&outline);
            numbering.inspect_err(|failure| tell(failure, true))?;
        }
        let written = match &checked.graded {
            _ if self.json => output::put_json(&checked),
            Ok(report) => output::put(None, checked.in_words(&puzzle, report)),
            Err(_) => output::put(None, "unreadable\n"),
        };
        // The status is the verdict, even if nobody reads the report.
        if let Err(failure) = written
            && Status::of(&failure) != Status::Done
        {
            return Err(failure);
        }
        let report = checked.graded.map_err(|error| error.named(&name))?;
        note_all(&checked.notes);
        note_if_solved(&puzzle);
        tell_terminal(&format!("graded for {}", puzzle.summary()));
        match (report.grade().verdict(), report.grade().optimal_cost()) {
            (Verdict::Optimal, _) => Ok(Status::Done),
            (Verdict::Longer | Verdict::Valid, _) if self.accept == Accept::Valid => {
                Ok(Status::Done)
            }
            (Verdict::Valid, Outcome::Stopped(stop)) => Err(Failure::Stopped(stop.clone())),
            _ => Ok(Status::No),
        }
    }
}
