//! Searches recorded step by step, as a page for a class, a table or events.
//!
//! A [`Trace`] is the real run that produced the answer, seen through the search's observer. It
//! holds a `recording` of each search, with when each node was in the frontier, and one `diagram` of
//! the graph that they move over. `method` describes the algorithm, and `derivation` holds
//! an answer that needed no search. A run without a record of states also has a `tree`.
//! `page`, `handout`, `text` and `jsonl` write the four formats.

pub(crate) mod derivation;
mod diagram;
mod handout;
mod jsonl;
mod method;
mod page;
mod recording;
mod text;
mod tree;
mod words;

use std::io::{self, Write};

pub(crate) use diagram::Diagram;
pub(crate) use recording::{Recording, States};

use crate::search::outcome::Unsupported;
use crate::search::space::Space;
use crate::search::{Comparison, Search};

// The reference's examples import it from here.
pub use crate::hanoi::solve::Explanation;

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
    /// A figure of [one step](Trace::at_step), for a handout.
    Svg,
}

impl TraceFormat {
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("html", Self::Html),
        ("text", Self::Text),
        ("jsonl", Self::Jsonl),
        ("svg", Self::Svg),
    ];
}

/// One to four searches of one space, with every step kept.
///
/// A search stops at its own limits, or soon after it has generated 500,000 states, and is kept up
/// to there. The page draws the whole graph up to 20,000 states, and else the explored part.
#[derive(Clone, Debug)]
#[must_use]
pub struct Trace {
    pub(crate) title: String,
    pub(crate) diagram: Diagram,
    pub(crate) runs: Vec<Recording>,
    /// If the page should draw the states as stacks on pegs, the height of each peg.
    pub(crate) pegs: Option<Vec<usize>>,
    /// The width and the colour of each thing on the pegs, unless its number gives both.
    pub(crate) disks: Option<Vec<(usize, Option<usize>)>>,
    /// The expansions that a figure shows, unless it shows the end.
    pub(crate) step: Option<usize>,
}

impl Trace {
    pub(crate) const MAX_RUNS: usize = 4;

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
        let (whole, mut states) = Diagram::whole(space, vec![start.clone()]);
        let runs = searches.len();
        let record = |search| Recording::of_search(search, space, start, &mut states, runs);
        let runs = collect_runs(searches.iter().map(record))?;
        Ok(Self::new(Diagram::around(space, whole, &states), runs))
    }

    pub(crate) fn new(diagram: Diagram, runs: Vec<Recording>) -> Self {
        Self {
            title: "Search, step by step".into(),
            diagram,
            runs,
            pegs: None,
            disks: None,
            step: None,
        }
    }

    /// Sets the heading. It stays plain text in every format.
    pub fn titled(mut self, title: impl Into<String>) -> Self {
        self.title = title.into();
        self
    }

    /// Makes [`TraceFormat::Svg`] show the searches after this many expansions, and not at their end.
    pub fn at_step(mut self, expansions: usize) -> Self {
        self.step = Some(expansions);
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
            TraceFormat::Svg => handout::write(self, &mut out),
        }?;
        out.flush()
    }
}

pub(crate) fn collect_runs(
    mut runs: impl Iterator<Item = Result<Recording, Unsupported>>,
) -> Result<Vec<Recording>, Unsupported> {
    let kept: Vec<_> = (runs.by_ref().take(Trace::MAX_RUNS)).collect::<Result<_, _>>()?;
    if kept.is_empty() || runs.next().is_some() {
        let reason = format!("a trace shows 1 to {} algorithms", Trace::MAX_RUNS);
        return Err(Unsupported(reason));
    }
    Ok(kept)
}
