//! Choosing an algorithm, and limiting it.

use std::time::Duration;

use clap::{Arg, ArgMatches, Args};

use super::conventions::ConventionOptions;
use super::values;
use crate::cli::failure::note;
use crate::cli::front_end::CommandLine;
use crate::cli::monitor;
use crate::commands::{Failure, Runs, SearchSettings, Text};
use crate::search::budget::Budget;
use crate::search::{Algorithm, Conventions};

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
    /// For an informed search: none, misplaced, pegs, pdb, pdb:6+6 or exact
    /// [default: pegs]. On a graph or a grid: none, given, manhattan, euclid or octile
    #[arg(long, value_name = "H", value_delimiter = ',')]
    heuristic: Vec<String>,
    /// Multiply the heuristic; above 1 the result is not proved cheapest [default: 1]
    #[arg(long, value_name = "W", value_delimiter = ',', value_parser = values::weight)]
    weight: Vec<f64>,
}

impl HeuristicOptions {
    fn runs(&self, algorithms: &[Algorithm], conventions: Conventions) -> Runs {
        Runs {
            algorithms: algorithms.iter().copied().map(Text).collect(),
            heuristics: self.heuristic.clone(),
            weights: self.weight.clone(),
            conventions,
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
        Ok(self.runs(&[algorithm], Conventions::default()))
    }

    /// The same for a Hanoi puzzle.
    pub fn settings(&self, algorithm: Algorithm) -> Result<SearchSettings, Failure> {
        settings_of(&self.run(algorithm)?)
    }
}

fn settings_of(run: &Runs) -> Result<SearchSettings, Failure> {
    note_if_unguided(run);
    let heuristic = run.heuristics.first().map(|name| name.parse().map(Text));
    Ok(SearchSettings {
        algorithm: run.algorithms[0],
        heuristic: heuristic.transpose()?,
        weight: run.weights.first().copied(),
        conventions: run.conventions,
    })
}

fn note_if_unguided(runs: &Runs) {
    let is_given = !runs.heuristics.is_empty() || !runs.weights.is_empty();
    let is_used = runs.algorithms.iter().any(|own| runs.is_informed(own.0));
    if is_given && !runs.algorithms.is_empty() && !is_used {
        note(
            "note: --heuristic and --weight guide only astar, idastar, fringe, greedy, beam and hill-climbing",
        );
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
    #[command(flatten)]
    conventions: ConventionOptions,
}

fn with_lists(option: Arg, values: &str) -> Arg {
    let help = option.get_help().cloned().unwrap_or_default();
    option.help(format!(
        "{help}. Several {values}, separated by commas, run side by side"
    ))
}

impl RunOptions {
    pub fn runs(&self, algorithms: &[Algorithm]) -> Result<Runs, Failure> {
        let runs = self
            .heuristic
            .runs(algorithms, self.conventions.for_each_of(algorithms)?);
        note_if_unguided(&runs);
        Ok(runs)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(in crate::cli) struct SearchOptions {
    /// auto, structural, tiles, bfs, bidirectional, dijkstra, astar, idastar, iddfs, dfs, greedy,
    /// fringe, dls, beam, hill-climbing or frame-stewart
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = values::notation::<Algorithm>)]
    pub algorithm: Algorithm,
    #[command(flatten)]
    heuristic: HeuristicOptions,
    #[command(flatten)]
    conventions: ConventionOptions,
    #[command(flatten)]
    pub limits: LimitOptions,
}

impl SearchOptions {
    /// `--algorithm` for a command that needs the least cost.
    pub fn exact_only(algorithm: Arg) -> Arg {
        algorithm.help("auto, structural, tiles, bfs, bidirectional, dijkstra, astar, idastar, iddfs or fringe")
    }

    pub fn settings(&self) -> Result<SearchSettings, Failure> {
        settings_of(&self.one_run(self.algorithm)?)
    }

    /// The same for a graph or a grid, where `auto` is a search.
    pub fn run(&self) -> Result<Runs, Failure> {
        let is_auto = self.algorithm == Algorithm::Auto;
        let run = self.one_run(if is_auto {
            Algorithm::AStar
        } else {
            self.algorithm
        })?;
        // It follows the heuristic, but never a weight.
        if !is_auto || !run.weights.is_empty() {
            note_if_unguided(&run);
        }
        Ok(run)
    }

    /// The run, with its conventions checked for what it `stands_for`.
    fn one_run(&self, stands_for: Algorithm) -> Result<Runs, Failure> {
        let conventions = self.conventions.for_each_of(&[stands_for])?;
        let run = Runs {
            conventions,
            ..self.heuristic.run(self.algorithm)?
        };
        run.expect_number(self.algorithm)?;
        Ok(run)
    }
}
