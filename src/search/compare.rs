//! Several searches of one space, side by side.

use std::time::Duration;

use num_bigint::BigUint;

use super::{Algorithm, Run, Search, Work};
use crate::outcome::{Outcome, Unsupported};
use crate::space::Space;

/// What several algorithms made of one puzzle. It is shown as an aligned table.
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
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The cost of its path, or why it has none.
    pub outcome: Outcome<BigUint>,
    /// Whether that cost is proved to be the least.
    pub proved_optimal: bool,
    /// Its counters, if it expands states one by one.
    pub work: Option<Work>,
    /// How long it took, if a caller with a clock has filled that in.
    pub time: Option<Duration>,
}

impl Entry {
    pub(crate) fn of<State: Eq, Move>(algorithm: Algorithm, run: Run<State, Move>) -> Self {
        Self {
            algorithm,
            proved_optimal: run
                .outcome
                .solved()
                .is_some_and(super::Path::is_proved_optimal),
            outcome: run.outcome.map(|path| path.cost().into()),
            work: Some(run.work),
            time: None,
        }
    }
}

/// Runs each search from `start` with the recorder on, so that the frontier is measured too.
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
    let entry = |search: &Search| {
        let run = search.record(space, start, |_, _| {})?;
        Ok(Entry::of(search.resolved(space, start).algorithm, run))
    };
    let entries = searches.iter().map(entry).collect::<Result<_, _>>()?;
    Ok(Comparison { entries })
}
