//! The search options: their help in each command, and their notes.

use clap::Arg;

use crate::cli::summary::note_all;
use crate::commands::search::SearchSettings;
use crate::hanoi::solve::Solver;
use crate::problem::{Problem, Run};
use crate::search::budget::Budget;
use crate::search::error::Error;

/// `--algorithm` for a command that needs the least cost.
pub fn exact_only(algorithm: Arg) -> Arg {
    algorithm.help(
        "auto, structural, tiles, bfs, bidirectional, dijkstra, astar, idastar, iddfs or fringe",
    )
}

/// Tells of `--heuristic` and `--weight` that the command takes several.
pub fn with_lists(option: Arg) -> Arg {
    if !matches!(option.get_id().as_str(), "heuristic" | "weight") {
        return option;
    }
    let (help, name) = (
        option.get_help().cloned().unwrap_or_default(),
        option.get_id().clone(),
    );
    option.help(format!(
        "{help}. Several {name}s, separated by commas, run side by side"
    ))
}

/// Refuses the settings that do not apply, and tells of those that will have no effect.
pub fn check(search: &SearchSettings, problem: &dyn Problem) -> Result<(), Error> {
    note_all(search.check(problem.auto_is_search())?);
    Ok(())
}

/// The one run of a command that takes any problem.
pub fn run(search: &SearchSettings, problem: &dyn Problem) -> Result<Run, Error> {
    check(search, problem)?;
    Ok(search.one_run()?)
}

/// The solver of a command that takes only Hanoi puzzles.
pub fn solver(search: &SearchSettings, budget: Budget) -> Result<Solver, Error> {
    note_all(search.check(false)?);
    Ok(Solver::for_run(&search.one_run()?)?.budget(budget))
}
