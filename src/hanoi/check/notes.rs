//! Notes on how ambiguous lines were read, grouped by cause in bounded memory.

use std::cell::RefCell;

use indexmap::IndexMap;
use itertools::Itertools;

/// The most places that a note names. Any more are given as one span.
const MAX_PLACES: usize = 20;

/// For each cause, the first and last line of its places.
#[derive(Clone, Default)]
pub struct Notes(RefCell<IndexMap<String, Vec<(usize, usize)>>>);

impl Notes {
    pub fn add(&self, cause: &str, line: usize) {
        self.add_span(cause, (line, line));
    }

    /// Swaps in `others`, and returns the old notes.
    pub fn replace(&self, others: Self) -> Self {
        self.0.swap(&others.0);
        others
    }

    pub fn add_span(&self, cause: &str, lines: (usize, usize)) {
        let mut notes = self.0.borrow_mut();
        let places = notes.entry(cause.into()).or_default();
        if let Some(rest) = places.get_mut(MAX_PLACES) {
            *rest = (rest.0.min(lines.0), rest.1.max(lines.1));
        } else if !places.contains(&lines) {
            places.push(lines);
        }
    }

    /// The notes so far, which are then forgotten.
    pub fn take(&self) -> Vec<String> {
        let place = |(index, (first, last))| match index {
            MAX_PLACES => format!("and more from line {first} to line {last}"),
            _ if first == last => format!("line {first}"),
            _ => format!("line {first} to line {last}"),
        };
        let join = |a: (usize, usize), b: (usize, usize)| match a.1.max(b.1) {
            last if b.0 <= a.1 => Ok((a.0, last)),
            _ => Err((a, b)),
        };
        let note = |(cause, places): (String, Vec<_>)| {
            let places = places
                .into_iter()
                .sorted_unstable()
                .coalesce(join)
                .enumerate();
            format!("{}: {cause}", places.map(place).join(", "))
        };
        self.0.take().into_iter().map(note).collect()
    }
}
