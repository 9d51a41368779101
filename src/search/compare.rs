//! Several searches of one space, side by side.

use std::fmt;
use std::time::Duration;

use num_bigint::BigUint;
use serde::Serialize;

use super::{Algorithm, Path, Run, Search, Work};
use crate::search::outcome::{Limit, Outcome, ReportStatus, Stop, Unsupported};
use crate::search::space::{Cost, Space};
use crate::text::{Amount, Table, Text};

/// The results of several algorithms on one puzzle. It is shown as an aligned table.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Comparison {
    /// One entry for each algorithm, in the order asked for.
    pub entries: Vec<Entry>,
}

/// One algorithm's line in a [`Comparison`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The algorithm's name.
    pub algorithm: &'static str,
    /// The cost of its path, or why it has none.
    pub outcome: Outcome<BigUint>,
    /// Whether that cost is proved to be the least.
    pub proved_optimal: bool,
    /// Its counters, if it expands states one by one.
    pub work: Option<Work>,
    /// How long it took, if a caller with a clock has filled that in.
    pub time: Option<Duration>,
    /// The space's [`cost_unit`](Space::cost_unit).
    pub(crate) unit: Cost,
    /// What tells it from other runs of its algorithm, such as its heuristic.
    pub(crate) variant: Option<String>,
}

impl Entry {
    /// An entry with an integer cost and no counters.
    pub(crate) fn new(algorithm: &'static str, outcome: Outcome<BigUint>, is_exact: bool) -> Self {
        Self {
            algorithm,
            proved_optimal: is_exact && outcome.solved().is_some(),
            outcome,
            work: None,
            time: None,
            unit: 1,
            variant: None,
        }
    }

    pub(crate) fn of<State: Eq, Move>(
        algorithm: Algorithm,
        run: Run<State, Move>,
        unit: Cost,
    ) -> Self {
        let is_exact = run.outcome.solved().is_some_and(Path::is_proved_optimal);
        let cost = run.outcome.map(|path| path.cost().into());
        Self {
            work: Some(run.work),
            unit,
            ..Self::new(algorithm.name(), cost, is_exact)
        }
    }

    /// The algorithm's name with the variant: `astar (euclid)`.
    pub(crate) fn name(&self) -> String {
        match &self.variant {
            Some(variant) => format!("{} ({variant})", self.algorithm),
            None => self.algorithm.to_string(),
        }
    }

    /// The cost of its path, as it is shown.
    pub(crate) fn cost(&self) -> Option<Amount<BigUint>> {
        Some(Amount::new(self.outcome.solved()?.clone(), self.unit))
    }

    /// The entry as data, in which `describe` puts a limit into words.
    pub(crate) fn report(&self, describe: impl FnOnce(&Stop) -> String) -> EntryReport {
        EntryReport {
            algorithm: self.algorithm,
            name: self.variant.is_some().then(|| self.name()),
            status: self.outcome.status(),
            cost: self.cost().map(Text),
            proved_optimal: self.proved_optimal,
            expanded: self.work.map(|work| work.expanded),
            generated: self.work.map(|work| work.generated),
            peak_frontier: self.work.and_then(|work| work.peak_frontier),
            limit: self.outcome.stop().map(describe),
        }
    }
}

/// An [`Entry`] in a report or at the end of a trace.
#[derive(Debug, Serialize)]
pub(crate) struct EntryReport {
    algorithm: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    status: ReportStatus,
    cost: Option<Text<Amount<BigUint>>>,
    proved_optimal: bool,
    expanded: Option<u64>,
    generated: Option<u64>,
    peak_frontier: Option<u64>,
    pub limit: Option<String>,
}

/// Runs each search from `start`.
///
/// ```
/// use hanoi_search::search::{Algorithm, Search, compare};
/// use hanoi_search::{NamedRule, Puzzle, Rules};
///
/// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 4)?, 4)?;
/// let searches = [Algorithm::Bfs, Algorithm::Bidirectional].map(Search::new);
/// let comparison = compare(&puzzle.space(), puzzle.start(), &searches)?;
/// assert_eq!(comparison.entries[0].outcome, comparison.entries[1].outcome);
/// println!("{comparison}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If an algorithm needs something that the space does not provide.
pub fn compare<S: Space>(
    space: &S,
    start: &S::State,
    searches: &[Search],
) -> Result<Comparison, Unsupported> {
    let mut entries = Vec::new();
    for search in searches {
        let algorithm = search.resolved(space, start).algorithm;
        let run = search.run(space, start)?;
        entries.push(Entry::of(algorithm, run, space.cost_unit()));
    }
    Ok(Comparison { entries })
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = [
            "algorithm",
            "cost",
            "result",
            "expanded",
            "generated",
            "peak frontier",
            "seconds",
        ];
        let columns = header.len() - usize::from(self.entries.iter().all(|e| e.time.is_none()));
        let mut table = Table::new(&header[..columns]);
        for entry in &self.entries {
            let result = match &entry.outcome {
                Outcome::Solved(_) if entry.proved_optimal => "optimal",
                Outcome::Solved(_) => "not proved optimal",
                Outcome::Unreachable => "unreachable",
                Outcome::Stopped(stop) => match stop.limit {
                    Limit::States(_) | Limit::Tree(_) => "state limit",
                    Limit::Memory(_) => "memory limit",
                    Limit::Time => "time limit",
                    Limit::Interrupted => "interrupted",
                    Limit::Size { .. } => "size limit",
                    Limit::Depth(_) | Limit::Beam(_) | Limit::LocalMinimum => "gave up",
                },
            };
            let count = |count: Option<u64>| count.map(|count| count.to_string());
            let cells = [
                Some(entry.name()),
                entry.cost().map(|cost| cost.to_string()),
                Some(result.to_owned()),
                count(entry.work.map(|work| work.expanded)),
                count(entry.work.map(|work| work.generated)),
                count(entry.work.and_then(|work| work.peak_frontier)),
                entry.time.map(|time| format!("{:.4}", time.as_secs_f64())),
            ];
            let cells = cells.into_iter().take(columns);
            table.push(cells.map(|cell| cell.unwrap_or("-".into())).collect());
        }
        table.fmt(f)
    }
}
