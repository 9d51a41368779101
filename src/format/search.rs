//! The notations for algorithms and heuristics.

use std::str::FromStr;

use super::ReadError;
use super::field::Field;
use super::names::look_up;
use super::rule::after;
use crate::search::{Algorithm, Heuristic};

impl FromStr for Algorithm {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let known: Vec<_> = Self::ALL
            .iter()
            .map(|&known| (known.name(), known))
            .collect();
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
