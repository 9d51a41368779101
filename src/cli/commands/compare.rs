use std::time::Duration;

use clap::Args;

use crate::cli::exit::{Done, Status, note};
use crate::cli::options::{LimitOptions, ProblemOptions, search};
use crate::cli::summary::{note_all, tell_terminal};
use crate::cli::{monitor, output};
use crate::commands::compare;
use crate::commands::search::SearchSettings;

/// The limits for each algorithm if the user sets none. The time limit is for states so large or
/// paths so long that the state limit alone would be slow.
const QUICK_STATES: u64 = 1_000_000;
const QUICK_TIME: Duration = Duration::from_secs(1);

/// Run several algorithms on one puzzle and tabulate their work
#[derive(Args)]
#[command(after_help = "\
Unless --max-states or --timeout is given, each algorithm stops after 1000000 states or 1 second.

Example:
  hanoi compare --rules classic -p 4 -n 6 --algorithm bfs,bidirectional,astar --heuristic pdb")]
#[command(mut_arg("algorithm", |arg| arg.default_value(None).value_name("LIST")
    .help("The algorithms, separated by commas [default: all that apply]")),
    mut_args(search::with_lists))]
pub(in crate::cli) struct CompareArgs {
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    search: SearchSettings,
    #[command(flatten)]
    limits: LimitOptions,
}

impl CompareArgs {
    pub fn run(mut self) -> Done {
        if !self.limits.is_bounded() {
            (self.limits.max_states, self.limits.timeout) = (Some(QUICK_STATES), Some(QUICK_TIME));
        }
        let problem = self.problem.problem()?;
        search::check(&self.search, &*problem)?;
        monitor::lift_deadline();
        let report = compare::run(&*problem, &self.search, &|| self.limits.budget())?;
        monitor::set_deadline(1);
        if self.json {
            output::put_json(&report)?;
        } else {
            output::put(None, &report.comparison)?;
        }
        monitor::uninterrupted()?;
        let mut entries = report.comparison.entries.iter();
        if entries.any(|entry| {
            entry
                .outcome
                .stop()
                .is_some_and(|stop| !stop.limit.is_giving_up())
        }) {
            note(
                "note: --max-states, --max-memory and --timeout set the limits for each algorithm",
            );
        }
        note_all(&report.notes);
        tell_terminal(&problem.summary());
        Ok(Status::Done)
    }
}
