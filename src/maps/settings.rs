//! The user's settings for what a map file leaves open.

use super::MapFormat;
use crate::text::ReadError;
use crate::text::field::Field;
use crate::text::key::{Key, Values};

pub const KEYS: &[Key] = &[
    Key::switch("diagonals", "A .maze has diagonal moves too"),
    Key::switch("no_diagonals", "A .map has straight moves only"),
    Key::switch("directed", "The edges of a table go one way"),
    Key::new(
        "cost",
        "NAME",
        "The column (by title or number) or the edge attribute that holds the costs; none makes each 1",
    ),
    Key::new("estimate", "NAME", "The same for a node's h"),
    Key::switch(
        "exact_names",
        "Names that differ only in case or spacing are different nodes",
    ),
];

/// The values of the [`KEYS`], and the ends.
#[derive(Clone, Debug, Default)]
pub struct MapSettings {
    pub from: Option<Field>,
    pub to: Vec<Field>,
    /// Whether a grid has diagonal moves; `None` for its format's default.
    pub diagonals: Option<bool>,
    pub directed: bool,
    pub cost: Option<Field>,
    pub estimate: Option<Field>,
    pub exact_names: bool,
}

impl MapSettings {
    /// Refuses a setting that this kind of file has no use for.
    pub fn new(format: MapFormat, values: &Values) -> Result<Self, ReadError> {
        let (with, without) = (values.is_on("diagonals")?, values.is_on("no_diagonals")?);
        let own = Self {
            from: values.get("from").cloned(),
            to: values.all("to").cloned().collect(),
            diagonals: (with || without).then_some(with),
            directed: values.is_on("directed")?,
            cost: values.get("cost").cloned(),
            estimate: values.get("estimate").cloned(),
            exact_names: values.is_on("exact_names")?,
        };
        let is_graph = matches!(format, MapFormat::Dot | MapFormat::Table);
        let (option, cause) = if own.directed && format != MapFormat::Table {
            ("--directed", "only a table leaves its direction open")
        } else if own.diagonals.is_some() && is_graph {
            (
                if with {
                    "--diagonals"
                } else {
                    "--no-diagonals"
                },
                "only a grid has diagonals",
            )
        } else if with && without {
            (
                "--no-diagonals",
                "a grid cannot both have diagonals and lack them",
            )
        } else if own.cost.is_some() && !is_graph {
            ("--cost", "a grid has no columns or attributes")
        } else if own.estimate.is_some() && !is_graph {
            ("--estimate", "a grid has no columns or attributes")
        } else if own.exact_names && !is_graph {
            ("--exact-names", "a grid has no names")
        } else {
            return Ok(own);
        };
        Err(ReadError::new(cause, format!("leave out {option}")))
    }
}
