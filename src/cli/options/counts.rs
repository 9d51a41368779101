//! What `solve` and `distance` report besides the cost.

use std::time::Duration;

use clap::Args;
use num_bigint::BigUint;

use super::{SearchOptions, values};
use crate::commands::{DistanceRequest, Failure, Text};

#[derive(Args)]
#[command(next_help_heading = "Counts")]
pub(in crate::cli) struct CountOptions {
    /// Count the cheapest solutions too
    #[arg(long)]
    solutions: bool,
    /// Count each disk's moves too
    #[arg(long)]
    per_disk: bool,
    /// Give the cost and all counts modulo M
    #[arg(long = "mod", value_name = "M", value_parser = values::modulus)]
    modulus: Option<BigUint>,
    /// Say how long the moves take at this time a move, such as 1s
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pace: Option<Duration>,
}

impl CountOptions {
    pub fn request(&self, search: &SearchOptions) -> Result<DistanceRequest, Failure> {
        Ok(DistanceRequest {
            search: search.settings()?,
            solutions: self.solutions,
            per_disk: self.per_disk,
            modulus: self.modulus.clone().map(Text),
            pace: self.pace,
        })
    }
}
