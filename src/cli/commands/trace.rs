use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Arg, Args};

use crate::cli::exit::{Done, Status};
use crate::cli::monitor;
use crate::cli::options::{LimitOptions, ProblemOptions, search};
use crate::cli::output::{Output, expect_format, extension};
use crate::cli::summary::{note_all, tell_terminal};
use crate::commands::search::in_words;
use crate::commands::trace::{TraceReport, TraceSettings};
use crate::hanoi::solve::Engine;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::{Limit, Outcome};
use crate::teach::TraceFormat;
use crate::text::human::counted;
use crate::text::values;

/// Record searches step by step, as a page for a class, a table or events
#[derive(Args)]
#[command(after_help = "\
A search is kept up to its limits, or about 500000 generated states. The page draws the whole graph
up to 20000 states, and else the part that was explored.

Examples:
  hanoi trace --rules classic -n 4 --algorithm bfs,bidirectional,astar -o page.html
  hanoi trace --rules classic -n 2 --format text
  hanoi trace roads.dot --heuristic none,given --ties name
  hanoi trace roads.dot -o exercise.svg --step 0")]
#[command(mut_arg("algorithm", traceable), mut_args(search::with_lists))]
pub(in crate::cli) struct TraceArgs {
    /// The form of the trace [default: text, but html into a file that is not .txt, .jsonl or .svg]
    #[arg(long, value_parser = values::one_of(TraceFormat::NAMES))]
    format: Option<TraceFormat>,
    /// Write to this file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw an SVG figure after this many expansions; 0 is the exercise [default: the end]
    #[arg(long, value_name = "K")]
    step: Option<usize>,
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    settings: TraceSettings,
    #[command(flatten)]
    limits: LimitOptions,
}

fn traceable(algorithm: Arg) -> Arg {
    let searches = Engine::all().filter(|engine| engine.search().is_some());
    let names = in_words(searches.chain([Engine::Structural]), "and");
    algorithm
        .default_value("astar")
        .value_name("LIST")
        .help(format!(
            "Up to four of {names}, separated by commas; ucs is dijkstra"
        ))
}

impl TraceArgs {
    pub fn run(self) -> Done {
        expect_format(
            self.file().filter(|_| self.format.is_none()),
            TraceFormat::NAMES,
            "name the file .svg for a figure, or .html, .txt or .jsonl",
        )?;
        if self.step.is_some() && self.format() != TraceFormat::Svg {
            return Err(Error::input(
                "--step is for a figure",
                "give -o figure.svg, or leave it out",
            ));
        }
        let problem = self.problem.problem()?;
        search::check(&self.settings.search, &*problem)?;
        let runs = self.settings.runs()?.len();
        let output = Output::to(self.output.as_deref())?;
        monitor::set_deadline(runs);
        let TraceReport { trace, notes } = self
            .settings
            .run(&*problem, &|| leaving_time_to_write(&self.limits, runs))?;
        let last = trace
            .runs
            .iter()
            .map(|run| run.steps.len())
            .max()
            .unwrap_or(0);
        let trace = match self.step {
            Some(step) if step > last => {
                let cause = format!(
                    "there is no step {step}, as the search ends after {}",
                    counted(last, "expansion")
                );
                return Err(Error::input(cause, format!("give --step from 0 to {last}")));
            }
            Some(step) => trace.at_step(step),
            None => trace,
        };
        if self.format() == TraceFormat::Svg && trace.diagram.labels.is_empty() {
            return Err(Error::input(
                "this puzzle is too large for a figure",
                "write the page, with -o page.html",
            ));
        }
        output.stream(|output| trace.write(self.format(), output))?;
        note_all(&notes);
        let comparison = trace.comparison();
        if self.file().is_some() {
            tell_terminal(format!("{}\n{comparison}", problem.summary()).trim_end());
        }
        // A limit outranks "unreachable", since it means that the trace is cut short.
        let outcomes = comparison.entries.into_iter().map(|entry| entry.outcome);
        let worst = outcomes.min_by_key(|outcome| match outcome {
            Outcome::Stopped(_) => 0,
            Outcome::Unreachable => 1,
            Outcome::Solved(_) => 2,
        });
        worst.map(Outcome::into_result).transpose()?;
        Ok(Status::Done)
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    fn format(&self) -> TraceFormat {
        let by_name = match &*extension(self.file()) {
            "txt" => TraceFormat::Text,
            "jsonl" => TraceFormat::Jsonl,
            "svg" => TraceFormat::Svg,
            _ if self.file().is_some() => TraceFormat::Html,
            _ => TraceFormat::Text,
        };
        self.format.unwrap_or(by_name)
    }
}

/// The budget for one of a trace's `runs`. Writing a long search takes longer than the search, and
/// a halt would leave no page, so the search ends while there is still time to write it.
fn leaving_time_to_write(limits: &LimitOptions, runs: usize) -> Budget {
    // The most that was measured: for a second of search, and for a byte that it keeps.
    const TIMES_AS_LONG: u32 = 3;
    const NANOSECONDS_A_BYTE: u64 = 8;
    let (began, timeout) = (Instant::now(), limits.timeout.unwrap_or(Duration::MAX));
    let allowed = timeout.saturating_add(monitor::GRACE / 2 / runs as u32);
    limits.budget().and_watch(move |progress| {
        let by_size = Duration::from_nanos(progress.memory / runs as u64 * NANOSECONDS_A_BYTE);
        let searching = began.elapsed();
        if searching + by_size.min(searching * TIMES_AS_LONG) > allowed {
            return Err(Limit::Time);
        }
        Ok(())
    })
}
