//! The distance of every ordered pair of states, as CSV.

use std::io::{self, Write};

use num_bigint::BigUint;

use super::shortest_paths::{Adjacency, ShortestPaths};
use crate::search::budget::{Budget, Progress};
use crate::search::error::Error;
use crate::search::space::Cost;
use crate::text::{Amount, Text};

pub struct DistanceTable {
    pub(super) labels: Vec<String>,
    pub(super) unit: Cost,
    pub(super) adjacency: Adjacency,
}

impl DistanceTable {
    /// About how many bytes it takes to write.
    pub fn bytes(&self) -> BigUint {
        let labels = &self.labels;
        BigUint::from(labels.len()).pow(2) * (2 * labels[labels.len() / 2].len() + 6)
    }

    pub fn write(&self, out: &mut dyn Write, budget: &Budget) -> Result<(), Error> {
        let (labels, mut paths) = (&self.labels, ShortestPaths::new(&self.adjacency));
        let mut table = csv::Writer::from_writer(out);
        table
            .write_record(["from", "to", "cost"])
            .map_err(io_error)?;
        for (index, from) in labels.iter().enumerate() {
            budget.check(Progress::step(index, labels.len()))?;
            paths.run([index]);
            for (to, cost) in labels.iter().zip(paths.costs()) {
                let cost = cost.map(|cost| Text(Amount::new(cost, self.unit)));
                table.serialize((from, to, cost)).map_err(io_error)?;
            }
        }
        Ok(table.flush()?)
    }
}

/// Unwraps the I/O error, so that a closed pipe is still recognised.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
