//! Graph search on any [`Space`](crate::Space).
//!
//! A [`Search`] is an [`Algorithm`] with its settings, and a [`Run`] is what it found: a [`Path`]
//! and the [`Work`] that it took.
//!
//! `best_first` is the one loop. An `algorithm` and a course's `conventions` make a `strategy`,
//! which sets the loop's `frontier`. The `searcher` counts the work, enforces the `budget` and
//! tells an observer the `events`. `bidirectional` and `exhaust` drive the same parts in loops of their
//! own, and `by_pathfinding` calls that crate. For large puzzles, `frontier_search` forgets old
//! layers, and `meetings` finds and counts paths `within` the layers that were kept.
//!
//! All long work has a `budget`, and ends with an `outcome` or an `error`. It may run on `parallel`
//! threads.

mod algorithm;
mod best_first;
mod bidirectional;
pub(crate) mod budget;
mod by_pathfinding;
mod compare;
mod conventions;
pub(crate) mod error;
mod events;
mod exhaust;
mod frontier;
mod frontier_search;
mod meetings;
mod names;
pub(crate) mod outcome;
pub(crate) mod parallel;
mod path;
mod run;
mod searcher;
pub(crate) mod space;
mod strategy;
mod within;

pub use algorithm::Algorithm;
pub(crate) use algorithm::{Cutoff, Priority};
pub(crate) use bidirectional::backward_roots;
pub(crate) use by_pathfinding::by_pathfinding;
pub(crate) use compare::EntryReport;
pub use compare::{Comparison, Entry, compare};
pub(crate) use conventions::Conventions;
pub use conventions::{GoalTest, Repeats, Ties};
pub(crate) use events::{Event, Fate};
pub use events::{Expansion, Side, Work};
pub use exhaust::layers;
pub(crate) use exhaust::{costs_to_goal, count_cheapest, reduce};
pub(crate) use frontier_search::{FrontierSearch, Paths};
pub(crate) use meetings::Meetings;
pub(crate) use names::NameOrder;
pub use path::Path;
pub(crate) use run::Guesses;
pub use run::{Run, Search};
pub(crate) use strategy::{Quality, Strategy};
pub(crate) use within::Within;

// The reference's examples import it from here.
pub use crate::hanoi::solve::Heuristic;
