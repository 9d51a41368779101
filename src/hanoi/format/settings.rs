//! The notations for algorithms, heuristics and formats.

use std::fmt;
use std::str::FromStr;

use super::Format;
use super::rule::after;
use crate::hanoi::solve::{Engine, Heuristic};
use crate::search::Algorithm;
use crate::text::ReadError;
use crate::text::field::Field;
use crate::text::names::{find, look_up};

impl FromStr for Engine {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let textbook = [
            ("a*", Algorithm::AStar),
            ("ida*", Algorithm::IdaStar),
            ("ucs", Algorithm::Dijkstra),
        ];
        if let Some(algorithm) = find(&textbook, text) {
            return Ok(algorithm.into());
        }
        let known: Vec<_> = Self::all().map(|own| (own.name(), own)).collect();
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
