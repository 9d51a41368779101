use std::path::PathBuf;

use clap::Args;

use crate::cli::batch;
use crate::cli::exit::{Done, Status, note};
use crate::cli::long_search::Saving;
use crate::cli::options::{LimitOptions, LongOptions, ProblemOptions, search};
use crate::cli::output::{Output, extension};
use crate::cli::summary::{conclude, note_if_solved};
use crate::commands::distance::DistanceReport;
use crate::commands::search::SearchSettings;
use crate::commands::solve::{SolveSettings, explain};
use crate::hanoi::format::Format;
use crate::hanoi::problem::{Counts, PuzzleProblem};
use crate::hanoi::solve::Engine;
use crate::problem::{Answer, Problem};
use crate::search::budget::Budget;
use crate::search::error::Error;

/// List a cheapest solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi solve --from BAA --to ABB
  hanoi solve --rules classic -n 64 --skip 1000000000000 --take 5
  hanoi solve roads.dot --from Arad --to Bucharest")]
pub(in crate::cli) struct SolveArgs {
    #[command(flatten)]
    settings: SolveSettings,
    /// Write to this file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Tell how the decomposition by largest disk finds the answer, instead of listing the moves
    #[arg(long, conflicts_with_all = ["format", "template", "skip", "take", "json", "batch", "Counts", "LongOptions"])]
    explain: bool,
    /// Write one JSON object
    #[arg(long, conflicts_with_all = ["format", "template"])]
    json: bool,
    /// Solve one puzzle for each line of this JSON Lines file, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["format", "template", "LongOptions"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    keys: batch::KeyOptions,
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    counts: Counts,
    #[command(flatten)]
    search: SearchSettings,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    long: LongOptions,
}

impl SolveArgs {
    pub fn run(mut self) -> Done {
        if self.explain {
            return self.explain(&self.limits.budget());
        }
        let settings = &mut self.settings;
        if !self.json
            && self.batch.is_none()
            && settings.format.is_none()
            && settings.template.is_none()
        {
            match &*extension(self.output.as_deref()) {
                "csv" => settings.format = Some(Format::Csv),
                "jsonl" => settings.format = Some(Format::Jsonl),
                "json" => self.json = true,
                _ => {}
            }
        }
        self.long.run(&self.limits, |saving| self.answer(saving))
    }

    fn answer(&self, saving: &Saving) -> Done {
        let (options, budget) = (&self.problem.puzzle, &saving.budget);
        let listing = self.settings.listing(options.first_peg.map(usize::from))?;
        let to_solve = |puzzle| {
            let mut problem = PuzzleProblem::new(puzzle).counting(&self.counts);
            problem.listing = listing.clone();
            problem
        };
        if let Some(lines) = &self.batch {
            let common = self.keys.batch(self.problem.only_hanoi()?)?;
            search::solver(&self.search, Budget::default()).map(drop)?;
            let run = self.search.one_run()?;
            return batch::run(
                lines,
                &common,
                &self.limits,
                self.output.as_deref(),
                |puzzle, _, budget| {
                    Ok(self.settings.report(
                        to_solve(puzzle).solve(&run, budget)?,
                        &self.counts,
                        budget,
                    ))
                },
            );
        }
        let problem = self.problem.resolve(|given| {
            let mut problem = to_solve(given.puzzle()?);
            if !self.json && listing.counts_from_zero() {
                options.expect_numbering_from_zero(given)?;
            }
            problem.long =
                saving.claim(|trial| problem.job(&self.search.one_run()?, true, trial))?;
            Ok(problem)
        })?;
        let run = search::run(&self.search, &*problem)?;
        let output = Output::to(self.output.as_deref())?;
        let answer = problem.solve(&run, budget)?;
        let answer = if self.json {
            self.write_json(answer, output, budget)
        } else {
            self.write_moves(answer, output, budget)
        };
        conclude(&*problem, answer?)
    }

    fn write_json(
        &self,
        answer: Answer,
        mut output: Output,
        budget: &Budget,
    ) -> Result<Answer, Error> {
        let mut report = self.settings.report(answer, &self.counts, budget);
        let has_moves = report.distance.answer.moves.is_some();
        if let Some(too_long) = report
            .distance
            .answer
            .error
            .take_if(|_| has_moves && report.solution.is_none())
        {
            return Err(too_long);
        }
        output.print_json(&report)?;
        // A file takes the old one's place only if it holds a solution.
        if has_moves {
            output.finish()?;
        }
        Ok(report.distance.answer)
    }

    fn write_moves(
        &self,
        answer: Answer,
        output: Output,
        budget: &Budget,
    ) -> Result<Answer, Error> {
        let report = DistanceReport::new(answer, &self.counts);
        if let Some(moves) = &report.answer.moves {
            output.list(&**moves, self.settings.max_output, budget)?;
            report.count_lines().for_each(|line| note(&line));
        }
        Ok(report.answer)
    }

    fn explain(&self, budget: &Budget) -> Done {
        let options = self.problem.only_hanoi()?;
        let puzzle = options.puzzle()?;
        if !matches!(
            self.search.algorithm[..],
            [Engine::Auto | Engine::Structural]
        ) {
            let cause = "--explain tells the decomposition, not a search";
            let fix = "leave out --algorithm, or watch a search with `hanoi trace`";
            return Err(Error::input(cause, fix));
        }
        let mut output = Output::to(self.output.as_deref())?;
        let explanation = explain(&puzzle, options.first_peg(), budget)?;
        output.print(format_args!("{}\n\n{explanation}", puzzle.summary()))?;
        output.finish()?;
        note_if_solved(&puzzle);
        explanation.cost().ok_or(Error::Unreachable)?;
        Ok(Status::Done)
    }
}
