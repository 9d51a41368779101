use std::path::PathBuf;

use clap::Args;

use crate::cli::exit::{Done, Status};
use crate::cli::options::{LimitOptions, ProblemOptions};
use crate::cli::output::{self, Output};
use crate::cli::summary::{note_all, tell_terminal};
use crate::commands::analyze;
use crate::commands::scope::ScopeSettings;
use crate::commands::search::HeuristicSettings;
use crate::graph::DistanceTable;
use crate::hanoi::problem::PuzzleProblem;
use crate::problem::{OnTable, expect_size};
use crate::text::values;

/// Statistics of the whole state graph
#[derive(Args)]
#[command(mut_arg("heuristic", |arg| arg.help("Test this heuristic for the goal: none, misplaced, pegs, pdb or exact; on a graph or a grid given, manhattan, euclid or octile")),
          mut_arg("weight", |arg| arg.help("Multiply the heuristic before testing it")),
          mut_arg("from", |arg| arg.help("The start, for --reachable [default: the tower on the first peg]")), after_help = "\
Examples:
  hanoi analyze --rules classic -n 6
  hanoi analyze --rules cyclic -n 4 --heuristic pegs --weight 2")]
pub(in crate::cli) struct AnalyzeArgs {
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the distance of every pair to this CSV file
    #[arg(long, value_name = "FILE")]
    distances: Option<PathBuf>,
    /// Refuse a larger file of distances than this [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = values::size, requires = "distances")]
    max_output: Option<u64>,
    #[command(flatten)]
    scope: ScopeSettings,
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    heuristic: HeuristicSettings,
    #[command(flatten)]
    limits: LimitOptions,
}

impl AnalyzeArgs {
    pub fn run(self) -> Done {
        let budget = self.limits.budget();
        let problem = self
            .problem
            .resolve(|given| Ok(PuzzleProblem::with_any_ends(given)?))?;
        let mut write_table = |table: &DistanceTable| {
            let output = Output::to(self.distances.as_deref())?;
            let (what, max_bytes) = (
                || "the table of distances".into(),
                self.max_output.or(output.limit()),
            );
            expect_size(what, &table.bytes(), max_bytes, "use fewer disks or nodes")?;
            output.stream(|output| table.write(output, &budget))
        };
        let on_table: OnTable<'_> = self.distances.is_some().then_some(&mut write_table);
        let report = analyze::run(
            &*problem,
            self.heuristic,
            self.scope.scope(),
            on_table,
            &budget,
        )?;
        if self.json {
            output::put_json(&report)?;
        } else {
            output::put(None, analyze::in_words(&report))?;
        }
        let advice = self.scope.advice().filter(|_| report.diameter.is_none());
        note_all(advice.map(|advice| format!("some states cannot reach each other; {advice}")));
        tell_terminal(&problem.summary());
        Ok(Status::Done)
    }
}
