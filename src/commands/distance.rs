//! `distance`: the least cost, and the counts that can come with it.

use num_bigint::BigUint;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::batch::Counted;
use super::status::{LimitFields, status_of};
use crate::hanoi::problem::Counts;
use crate::problem::{Answer, Problem, Run};
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::ReportStatus;
use crate::search::reduce;
use crate::text::{Amount, Text, human};

#[derive(Serialize)]
pub struct DistanceReport {
    status: ReportStatus,
    /// The cost and the number of moves, after the modulus.
    #[serde(flatten, serialize_with = "cost_and_moves")]
    pub totals: Option<(Amount<BigUint>, BigUint)>,
    algorithm: &'static str,
    #[serde(flatten)]
    own_keys: Map<String, Value>,
    #[serde(flatten)]
    limit: Option<LimitFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Text<BigUint>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_disk: Option<Vec<Text<BigUint>>>,
    #[serde(rename = "mod", skip_serializing_if = "Option::is_none")]
    modulus: Option<Text<BigUint>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// The rest of the answer, which is not in the JSON.
    #[serde(skip)]
    pub answer: Answer,
}

pub fn run(
    problem: &dyn Problem,
    run: &Run,
    counts: &Counts,
    budget: &Budget,
) -> Result<DistanceReport, Error> {
    Ok(DistanceReport::new(problem.distance(run, budget)?, counts))
}

impl DistanceReport {
    pub fn new(mut answer: Answer, counts: &Counts) -> Self {
        let (totals, reduced) = (answer.totals.as_ref(), |n: &BigUint| {
            reduce(n.clone(), counts.modulus.as_ref())
        });
        Self {
            status: status_of(answer.error.as_ref()),
            totals: totals.map(|own| {
                (
                    Amount::new(reduced(&own.cost.parts), own.cost.unit),
                    reduced(&own.moves),
                )
            }),
            algorithm: answer.algorithm,
            own_keys: std::mem::take(&mut answer.own_keys),
            limit: answer.error.as_ref().and_then(LimitFields::of),
            solutions: answer.solutions.take().map(Text),
            per_disk: answer
                .moves_by_piece
                .take()
                .map(|all| all.into_iter().map(Text).collect()),
            modulus: counts.modulus.clone().map(Text),
            time: totals
                .zip(counts.pace)
                .map(|(own, pace)| human::time_for(&own.moves, pace)),
            answer,
        }
    }

    /// A labelled line for each count that was asked for.
    pub fn count_lines(&self) -> impl Iterator<Item = String> {
        let solutions = self.solutions.iter().map(|n| format!("solutions: {n}"));
        let disks = (1..).zip(self.per_disk.iter().flatten());
        let disks = disks.map(|(disk, moves): (usize, _)| format!("disk {disk}: {moves}"));
        let time = self.time.iter().map(|time| format!("time: {time}"));
        solutions.chain(disks).chain(time)
    }
}

impl Counted for DistanceReport {
    const KEYS: &str =
        "cost moves algorithm engine limit lower_bound upper_bound solutions per_disk mod time";

    fn kind(&self) -> &'static str {
        self.status.name()
    }

    fn met_limit(&self) -> bool {
        self.status == ReportStatus::Limit
    }
}

/// Printing is the slow part of a huge distance, so equal numbers are printed once.
#[expect(clippy::ref_option, reason = "serde passes the field by reference")]
fn cost_and_moves<S: Serializer>(
    totals: &Option<(Amount<BigUint>, BigUint)>,
    to: S,
) -> Result<S::Ok, S::Error> {
    let cost = totals.as_ref().map(|(cost, _)| cost.to_string());
    let mut fields = to.serialize_map(None)?;
    fields.serialize_entry("cost", &cost)?;
    match totals {
        Some((cost, moves)) if cost.unit > 1 || *moves != cost.parts => {
            fields.serialize_entry("moves", &Text(moves))?;
        }
        _ => fields.serialize_entry("moves", &cost)?,
    }
    fields.end()
}
