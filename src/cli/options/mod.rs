//! The options that several commands share.

mod puzzle;
mod search;
pub(super) mod values;

pub(super) use puzzle::{PuzzleOptions, RuleOptions};
pub(super) use search::{GuideOptions, LimitOptions, SearchOptions};
