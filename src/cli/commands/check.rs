use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::cli::exit::{Done, Status};
use crate::cli::help;
use crate::cli::options::{LimitOptions, PuzzleOptions, search};
use crate::cli::summary::{note_all, note_if_solved, tell_terminal};
use crate::cli::{batch, input, output};
use crate::commands::batch::{Batch, Counted};
use crate::commands::check::{CheckFailure, CheckSettings};
use crate::commands::search::SearchSettings;
use crate::hanoi::check::Verdict;
use crate::search::error::Error;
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
#[command(mut_arg("algorithm", search::exact_only), mut_args(help::hide_if_rare))]
pub(in crate::cli) struct CheckArgs {
    /// The text to grade, or - for standard input
    #[arg(
        long,
        value_name = "FILE",
        required_unless_present_any = ["batch", "moves_file"],
        conflicts_with = "batch"
    )]
    moves: Option<PathBuf>,
    #[command(flatten)]
    settings: CheckSettings,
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
    search: SearchSettings,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Accept {
    /// A cheapest solution
    Optimal,
    /// Any solution
    Valid,
}

impl CheckArgs {
    pub fn run(mut self) -> Done {
        self.settings.first_peg = self.puzzle.first_peg.map(usize::from);
        let solver = search::solver(&self.search, self.limits.budget())?;
        let limits = &self.limits;
        if let Some(path) = &self.batch {
            let common = Batch {
                answer_key: self.answer_key.clone(),
                ..self.keys.batch(&self.puzzle)?
            };
            return batch::run(path, &common, limits, None, |puzzle, entries, budget| {
                let solver = solver.clone().budget(budget.clone());
                self.settings
                    .run_on_line(&puzzle, entries, &self.answer_key, &solver)
            });
        }

        let path = self.moves.as_ref().or(self.moves_file.as_ref());
        let path = path.expect("clap requires the moves here");
        let tell = |failure: &Error, is_in_puzzle| {
            if self.json {
                _ = output::put_json(&CheckFailure::new(failure, is_in_puzzle));
            }
        };
        let (puzzle, partial) = (self.puzzle.partial())
            .and_then(|partial| Ok((partial.puzzle()?, partial)))
            .inspect_err(|failure| tell(failure, true))?;
        let name = input::name(path);
        let checked =
            input::open(path).and_then(|text| self.settings.run(&puzzle, text, &name, &solver));
        let checked = checked.inspect_err(|failure| tell(failure, false))?;
        if checked.counts_from_zero() {
            let numbering = self.puzzle.expect_numbering_from_zero(&partial);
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
            (Verdict::Valid, Outcome::Stopped(stop)) => Err(Error::Stopped(stop.clone())),
            _ => Ok(Status::No),
        }
    }
}
