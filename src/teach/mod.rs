//! Searches recorded step by step, as a page for a class, a table or events.
//!
//! A trace is the real run that produced the answer, seen through the search's observer.

mod explanation;
mod jsonl;
mod map;
mod method;
mod page;
mod recording;
mod text;

use std::io::{self, Write};

pub use explanation::Explanation;

use crate::outcome::{Outcome, Stop, Unsupported};
use crate::puzzle::{Peg, Puzzle, State};
use crate::search::recorder::States;
use crate::search::{Algorithm, Comparison, Search, Unguided};
use crate::solve::Solver;
use crate::space::Space;
use map::Map;
use recording::Recording;

/// A way to write a [`Trace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TraceFormat {
    /// One page that works offline, to step through in a browser.
    Html,
    /// The table that a student would write by hand.
    Text,
    /// One JSON event a line, for other tools.
    Jsonl,
}

impl TraceFormat {
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("html", Self::Html),
        ("text", Self::Text),
        ("jsonl", Self::Jsonl),
    ];
}

/// One to four searches of one space, with every step kept.
///
/// A search stops at its own limits, or soon after it has generated 500,000 states, and is kept up
/// to there. The page draws the whole graph up to 20,000 states, and else the explored part.
#[derive(Clone, Debug)]
#[must_use]
pub struct Trace {
    title: String,
    map: Map,
    runs: Vec<Recording>,
    /// For a Hanoi puzzle, the most disks that each peg can hold.
    pegs: Option<Vec<usize>>,
}

impl Trace {
    pub(crate) const MAX_RUNS: usize = 4;
    /// Each state's name is kept, and its towers are drawn.
    pub(crate) const MAX_DISKS: usize = 64;

    /// Runs each search from `start`. Labels and positions are the space's, if it has them.
    ///
    /// ```
    /// use hanoi_search::search::{Algorithm, Search};
    /// use hanoi_search::teach::{Trace, TraceFormat};
    /// use hanoi_search::{Cost, Space};
    ///
    /// /// Reach 7 on a clock by adding one and doubling.
    /// struct Clock;
    ///
    /// impl Space for Clock {
    ///     type State = u8;
    ///     type Move = ();
    ///
    ///     fn successors(&self, &hour: &u8, mut visit: impl FnMut((), u8, Cost)) {
    ///         visit((), (hour + 1) % 12, 1);
    ///         visit((), hour * 2 % 12, 1);
    ///     }
    ///
    ///     fn is_goal(&self, &hour: &u8) -> bool {
    ///         hour == 7
    ///     }
    /// }
    ///
    /// let searches = [Algorithm::Bfs, Algorithm::Dfs].map(Search::new);
    /// let mut page = Vec::new();
    /// let trace = Trace::record(&Clock, &1, &searches)?.titled("Seven o'clock");
    /// trace.write(TraceFormat::Html, &mut page)?;
    /// assert!(page.starts_with(b"<!doctype html>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Unless there are one to four searches, and the space provides what each needs.
    pub fn record<S: Space>(
        space: &S,
        start: &S::State,
        searches: &[Search],
    ) -> Result<Self, Unsupported> {
        let mut states = States::default();
        let record = |search| Recording::of_search(search, space, start, &mut states);
        let runs = collect_runs(searches.iter().map(record))?;
        Ok(Self {
            title: "Search, step by step".into(),
            map: Map::new(space, &states, Vec::new()),
            runs,
            pegs: None,
        })
    }

    /// Runs each solver on a Hanoi puzzle. The page then shows towers, and for
    /// [`Algorithm::Structural`] the decomposition.
    ///
    /// ```
    /// use hanoi_search::search::Algorithm;
    /// use hanoi_search::teach::{Trace, TraceFormat};
    /// use hanoi_search::{NamedRule, Puzzle, Rules, Solver};
    ///
    /// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3)?, 2)?;
    /// let trace = Trace::of_puzzle(&puzzle, [Solver::default().algorithm(Algorithm::AStar)])?;
    /// trace.write(TraceFormat::Text, std::io::stdout())?;
    /// assert_eq!(trace.comparison().entries[0].outcome.solved(), Some(&3u8.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Unless there are one to four solvers, and each applies and has steps to show. A search takes
    /// at most 64 disks.
    pub fn of_puzzle(
        puzzle: &Puzzle,
        solvers: impl IntoIterator<Item = Solver>,
    ) -> Result<Self, Unsupported> {
        let mut states = States::default();
        let record = |solver| record_solver(&solver, puzzle, &mut states);
        let runs = collect_runs(solvers.into_iter().map(record))?;
        let all = puzzle.all_states(Map::MAX_WHOLE, "states");
        let room = |peg| puzzle.rules().capacity_of(peg).min(puzzle.disks());
        Ok(Self {
            title: format!("Tower of Hanoi, rule {}", puzzle.rules()),
            map: Map::new(&puzzle.space(), &states, all.unwrap_or_default()),
            runs,
            pegs: Some(Peg::all(puzzle.pegs()).map(room).collect()),
        })
    }

    /// Sets the heading. It stays plain text in every format.
    pub fn titled(mut self, title: impl Into<String>) -> Self {
        self.title = title.into();
        self
    }

    /// Each search's outcome and counters.
    pub fn comparison(&self) -> Comparison {
        let entries = self.runs.iter().map(|run| run.summary.clone()).collect();
        Comparison { entries }
    }

    /// Writes the trace. It does its own buffering.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(&self, format: TraceFormat, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        match format {
            TraceFormat::Html => page::write(self, &mut out),
            TraceFormat::Text => text::write(self, &mut out),
            TraceFormat::Jsonl => jsonl::write(self, &mut out),
        }?;
        out.flush()
    }

    /// The algorithm that a solver would be traced with, if it can be.
    pub(crate) fn route(solver: &Solver, puzzle: &Puzzle) -> Result<Algorithm, Unsupported> {
        match solver.route(puzzle)? {
            Algorithm::Structural => explanation::applies(puzzle).map(|()| Algorithm::Structural),
            Algorithm::Tiles => Err(Unsupported(
                "tiles expands many states at once, so it has no steps to show".into(),
            )),
            search => Ok(search),
        }
    }
}

fn collect_runs(
    mut runs: impl Iterator<Item = Result<Recording, Unsupported>>,
) -> Result<Vec<Recording>, Unsupported> {
    let kept: Vec<_> = (runs.by_ref().take(Trace::MAX_RUNS)).collect::<Result<_, _>>()?;
    if kept.is_empty() || runs.next().is_some() {
        let reason = format!("a trace shows 1 to {} algorithms", Trace::MAX_RUNS);
        return Err(Unsupported(reason));
    }
    Ok(kept)
}

fn record_solver(
    solver: &Solver,
    puzzle: &Puzzle,
    states: &mut States<State>,
) -> Result<Recording, Unsupported> {
    let algorithm = Trace::route(solver, puzzle)?;
    if algorithm == Algorithm::Structural {
        return record_decomposition(solver, puzzle, states);
    }
    if puzzle.disks() > Trace::MAX_DISKS {
        let reason = format!("a traced search has at most {} disks", Trace::MAX_DISKS);
        return Err(Unsupported(reason));
    }
    match solver.guide(algorithm, puzzle.space()) {
        Ok(space) => Recording::of_search(
            &solver.search(algorithm, &space),
            &space,
            space.start(),
            states,
        ),
        Err(Unguided::Unsupported(reason)) => Err(reason),
        Err(Unguided::Limit(limit)) => {
            states.insert(puzzle.start().clone());
            let stopped = Outcome::Stopped(Stop::new(limit));
            Ok(Recording::without_steps(algorithm, stopped))
        }
    }
}

fn record_decomposition(
    solver: &Solver,
    puzzle: &Puzzle,
    states: &mut States<State>,
) -> Result<Recording, Unsupported> {
    let explained = Explanation::in_depth(puzzle, solver.limits());
    let cost = explained.as_ref().map(|found| found.cost().cloned());
    let mut run = Recording::without_steps(Algorithm::Structural, cost.map_err(|&l| l).into());
    run.explanation = explained.ok();
    if puzzle.disks() > Trace::MAX_DISKS {
        return Ok(run);
    }
    states.insert(puzzle.start().clone());
    if let Outcome::Solved(solution) = solver.solve(puzzle)?
        && *solution.length() <= Map::MAX_WHOLE.into()
    {
        let number = |state| states.insert_full(state).0;
        run.path = solution.states().map(number).collect();
    }
    Ok(run)
}
