//! Choosing an algorithm, and limiting it.

use std::time::Duration;

use clap::{Arg, ArgMatches, Args};

use super::values;
use crate::budget::Budget;
use crate::cli::failure::note;
use crate::cli::front_end::CommandLine;
use crate::cli::monitor;
use crate::report::{Failure, Runs, SearchSettings, Text};
use crate::search::Algorithm;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Limits")]
pub(in crate::cli) struct LimitOptions {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop a search after this many states
    #[arg(long, value_name = "N")]
    pub max_states: Option<u64>,
    /// Stop before using more memory than this, such as 4G [default: 80% of what is free]
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    max_memory: Option<u64>,
    /// Stop after this long, such as 30s
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub timeout: Option<Duration>,
}

impl LimitOptions {
    /// Holds the process to the limits among these arguments, whatever its command.
    pub fn enforce(arguments: &ArgMatches) {
        let timeout = arguments.try_get_one("timeout").ok().flatten().copied();
        let max_memory = arguments.try_get_one("max_memory").ok().flatten().copied();
        monitor::start(timeout, max_memory);
    }

    /// The limits for a command as a whole.
    pub fn for_command(&self) -> CommandLine {
        CommandLine::sharing(self.budget())
    }

    /// The limits for a command in which each part has the whole of them.
    pub fn for_each_part(&self) -> CommandLine {
        let limits = self.clone();
        CommandLine(Box::new(move || limits.budget()))
    }

    /// The budget for work that begins now. It shows progress, and Ctrl-C stops it.
    pub fn budget(&self) -> Budget {
        self.limits().watch(monitor::watcher(self.timeout, true))
    }

    /// The same without a progress bar.
    pub fn quiet_budget(&self) -> Budget {
        self.limits().watch(monitor::watcher(self.timeout, false))
    }

    pub fn threads(&self) -> usize {
        self.limits().threads()
    }

    /// Whether the user has limited the work, not only its memory.
    pub fn is_bounded(&self) -> bool {
        self.max_states.is_some() || self.timeout.is_some()
    }

    fn limits(&self) -> Budget {
        Budget::default()
            .max_threads(self.threads.unwrap_or(0).into())
            .max_states(self.max_states.unwrap_or(u64::MAX))
            .max_memory(monitor::memory_limit())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(in crate::cli) struct HeuristicOptions {
    /// For astar, idastar, fringe and greedy: none, misplaced, pegs, pdb, pdb:6+6 or exact
    /// [default: pegs]. On a graph or a grid: none, given, manhattan, euclid or octile
    #[arg(long, value_name = "H", value_delimiter = ',')]
    heuristic: Vec<String>,
    /// Multiply the heuristic; above 1 the result is not proved cheapest [default: 1]
    #[arg(long, value_name = "W", value_delimiter = ',', value_parser = values::weight)]
    weight: Vec<f64>,
}

impl HeuristicOptions {
    fn note_if_unused(&self, algorithms: &[Algorithm]) {
        let is_given = !self.heuristic.is_empty() || !self.weight.is_empty();
        if is_given && !algorithms.is_empty() && !algorithms.iter().any(|own| own.is_informed()) {
            note("note: --heuristic and --weight guide only astar, idastar, fringe and greedy");
        }
    }

    fn runs(&self, algorithms: &[Algorithm]) -> Runs {
        Runs {
            algorithms: algorithms.iter().copied().map(Text).collect(),
            heuristics: self.heuristic.clone(),
            weights: self.weight.clone(),
            ties_by_name: false,
        }
    }

    /// The one run of an algorithm.
    pub fn run(&self, algorithm: Algorithm) -> Result<Runs, Failure> {
        if self.heuristic.len() > 1 || self.weight.len() > 1 {
            let cause = "this command takes one heuristic and one weight";
            return Err(Failure::usage(
                cause,
                "run several with `hanoi compare` or `hanoi trace`",
            ));
        }
        Ok(self.runs(&[algorithm]))
    }

    /// The same for a Hanoi puzzle.
    pub fn settings(&self, algorithm: Algorithm) -> Result<SearchSettings, Failure> {
        let run = self.run(algorithm)?;
        self.note_if_unused(&[algorithm]);
        let heuristic = run.heuristics.first().map(|name| name.parse().map(Text));
        Ok(SearchSettings {
            algorithm: Text(algorithm),
            heuristic: heuristic.transpose()?,
            weight: run.weights.first().copied(),
        })
    }
}

/// For the commands that run searches side by side.
#[derive(Args)]
#[command(next_help_heading = "Search",
          mut_arg("heuristic", |arg| with_lists(arg, "heuristics")),
          mut_arg("weight", |arg| with_lists(arg, "weights")))]
pub(in crate::cli) struct RunOptions {
    #[command(flatten)]
    heuristic: HeuristicOptions,
    /// Take neighbours, and states that are tied, in the order of their names
    #[arg(long, value_name = "ORDER", value_parser = ["name"])]
    ties: Option<String>,
}

fn with_lists(option: Arg, values: &str) -> Arg {
    let help = option.get_help().cloned().unwrap_or_default();
    option.help(format!(
        "{help}. Several {values}, separated by commas, run side by side"
    ))
}

impl RunOptions {
    pub fn runs(&self, algorithms: &[Algorithm]) -> Runs {
        self.heuristic.note_if_unused(algorithms);
        Runs {
            ties_by_name: self.ties.is_some(),
            ..self.heuristic.runs(algorithms)
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(in crate::cli) struct SearchOptions {
    /// auto, structural, tiles, bfs, bidirectional, dijkstra, astar, idastar, iddfs, dfs, greedy,
    /// fringe or frame-stewart
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = values::notation::<Algorithm>)]
    pub algorithm: Algorithm,
    #[command(flatten)]
    heuristic: HeuristicOptions,
    #[command(flatten)]
    pub limits: LimitOptions,
}

impl SearchOptions {
    /// `--algorithm` for a command that needs the least cost.
    pub fn exact_only(algorithm: Arg) -> Arg {
        algorithm.help("auto, structural, tiles, bfs, bidirectional, dijkstra, astar, idastar, iddfs or fringe")
    }

    pub fn settings(&self) -> Result<SearchSettings, Failure> {
        self.heuristic.settings(self.algorithm)
    }

    /// The same for a graph or a grid.
    pub fn run(&self) -> Result<Runs, Failure> {
        // There `auto` follows the heuristic, but never a weight.
        if self.algorithm != Algorithm::Auto || !self.heuristic.weight.is_empty() {
            self.heuristic.note_if_unused(&[self.algorithm]);
        }
        self.heuristic.run(self.algorithm)
    }
}
