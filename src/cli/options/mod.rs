//! The options that several commands share: the puzzle or map, the search with its limits, the counts,
//! and those for long searches.

mod conventions;
mod counts;
mod long;
mod map;
mod puzzle;
mod search;
pub(super) mod values;

pub(super) use counts::CountOptions;
pub(super) use long::{LongOptions, LongSearch};
pub(super) use map::MapOptions;
pub(super) use puzzle::{PuzzleOptions, RuleOptions};
pub(super) use search::{HeuristicOptions, LimitOptions, RunOptions, SearchOptions};
