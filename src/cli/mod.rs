//! The command line: parse, call the library, print.
//!
//! Each of the `commands` resolves its `options`, calls `crate::commands`, and shows the report.
//! `input`, `output`, `batch` and `suite` do the reading and writing, `monitor` enforces the limits,
//! and `exit` turns an error into a message and an exit status. `long_search` keeps a checkpoint, and
//! `cluster` joins an MPI job.

mod batch;
mod cluster;
mod commands;
mod exit;
mod help;
mod input;
mod long_search;
mod monitor;
mod options;
mod output;
mod suite;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use serde_json::json;

use crate::cli::options::ProblemOptions;
use crate::search::outcome::ReportStatus;
use commands::Command;
use options::LimitOptions;

#[doc(hidden)]
pub use monitor::Allocator;

const EXAMPLES: &str = "\
Examples:
  hanoi exam                                     solve input.txt into output.txt
  hanoi solve --rules classic -n 3               list the moves
  hanoi trace --algorithm astar -n 3 -o a.html   watch a search

`hanoi help COMMAND` explains a command.";

/// Exact Tower of Hanoi solver for any rule and size
#[derive(Parser)]
#[command(name = "hanoi", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

/// Runs the `hanoi` command with this process's arguments.
pub fn main() -> ExitCode {
    let (_membership, mut command) = (cluster::join(), Cli::command());
    let arguments = match command.try_get_matches_from_mut(std::env::args_os()) {
        Ok(arguments) => arguments,
        Err(_) if !cluster::ranks().is_leader() => return ExitCode::SUCCESS,
        Err(error) => {
            // The help, and the advice on a mistake, need all commands defined.
            let error = help::command().try_get_matches().err().unwrap_or(error);
            _ = error.print();
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    let cli = Cli::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit());
    if let Some((name, arguments)) = arguments.subcommand() {
        ProblemOptions::inspect(
            command.find_subcommand(name).expect("it was parsed"),
            arguments,
        );
        LimitOptions::enforce(arguments);
        report_halt_as_json(arguments);
    }
    let done = cli.command.map_or_else(commands::overview, Command::run);
    ExitCode::from(monitor::final_status(done) as u8)
}

/// A script that asked for one JSON object gets one, also from a command that is halted.
fn report_halt_as_json(arguments: &ArgMatches) {
    let path = |name| arguments.try_get_one::<PathBuf>(name).ok().flatten();
    let is_json = matches!(arguments.try_get_one("json"), Ok(Some(true)));
    if is_json
        && cluster::ranks().is_leader()
        && path("batch").is_none()
        && path("output").is_none_or(|path| path == "-")
    {
        monitor::before_halt(|failure| {
            if !output::has_written() {
                _ = output::put_json(
                    &json!({"status": ReportStatus::Limit, "limit": failure.to_string()}),
                );
            }
        });
    }
}
