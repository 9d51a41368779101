//! The notations for algorithms, heuristics, weights and formats.

use std::fmt;
use std::str::FromStr;

use super::Format;
use super::rule::after;
use crate::hanoi::solve::Heuristic;
use crate::search::Algorithm;
use crate::text::ReadError;
use crate::text::field::Field;
use crate::text::names::{find, look_up};

impl FromStr for Algorithm {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let textbook = [
            ("a*", Self::AStar),
            ("ida*", Self::IdaStar),
            ("ucs", Self::Dijkstra),
        ];
        if let Some(algorithm) = find(&textbook, text) {
            return Ok(algorithm);
        }
        let known: Vec<_> = Self::ALL.iter().map(|&own| (own.name(), own)).collect();
        look_up(&Field::option("", text), "algorithm", &known)
    }
}

impl FromStr for Heuristic {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let field = Field::option("", text);
        if let Some(sizes) = after(field.text(), "pdb:") {
            let size = |size| field.number_at(size, "write the groups' sizes, such as pdb:6+6");
            return Ok(Self::Pdb(
                sizes.split('+').map(size).collect::<Result<_, _>>()?,
            ));
        }
        let known = [
            ("none", Self::None),
            ("misplaced", Self::Misplaced),
            ("pegs", Self::Pegs),
            ("pdb", Self::Pdb(Vec::new())),
            ("exact", Self::Exact),
        ];
        look_up(&field, "heuristic", &known)
    }
}

pub(crate) const WEIGHT_FIX: &str = "write a number from 0 to 1000000, such as 1.5";

/// A heuristic's weight.
pub(crate) fn weight(text: &str) -> Option<f64> {
    let number = text.parse().ok();
    number.filter(|weight| (0.0..=1e6).contains(weight))
}

impl FromStr for Format {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        look_up(&Field::option("", text), "format", Self::NAMES)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = Self::NAMES.iter().find(|(_, format)| format == self);
        f.pad(named.expect("every format has a name").0)
    }
}
