//! `distance`: the least cost, and the counts that can come with it.

use std::time::Duration;

use num_bigint::BigUint;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use super::failure::LimitFields;
use super::{Counted, Failure, FrontEnd, SearchSettings};
use crate::hanoi::decomposition;
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::{Distance, Solution, Solver};
use crate::search::outcome::{Limit, Outcome, ReportStatus};
use crate::search::reduce;
use crate::text::{Setting, Text, human, message};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DistanceRequest {
    #[serde(flatten)]
    pub search: SearchSettings,
    /// Count the cheapest solutions.
    pub solutions: bool,
    /// Count each disk's moves.
    pub per_disk: bool,
    /// Reduces the cost and all counts.
    #[serde(rename = "mod")]
    pub modulus: Option<Text<BigUint>>,
    /// The time that one move takes.
    pub pace: Option<Duration>,
}

#[derive(Debug, Serialize)]
pub struct DistanceReport {
    status: ReportStatus,
    /// The cost and the number of moves, after the modulus.
    #[serde(flatten, serialize_with = "cost_and_moves")]
    pub totals: Option<(BigUint, BigUint)>,
    algorithm: &'static str,
    /// The crate that ran the algorithm, if it is not this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<&'static str>,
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
    #[serde(skip)]
    pub distance: Option<Distance>,
    /// Why there is no distance, or why a count is missing.
    #[serde(skip)]
    pub failure: Option<Failure>,
}

impl DistanceRequest {
    pub fn run(&self, puzzle: &Puzzle, front: &dyn FrontEnd) -> Result<DistanceReport, Failure> {
        let solver = self.search.solver(front);
        solver
            .expect_exact(puzzle)
            .map_err(|reason| inexact(reason.0))?;
        if self.per_disk {
            return Ok(self.solve(puzzle, &solver, front)?.0);
        }
        self.report(puzzle, &solver, solver.distance(puzzle)?, None, front)
    }

    /// The report, and the solution that it describes.
    pub(super) fn solve(
        &self,
        puzzle: &Puzzle,
        solver: &Solver,
        front: &dyn FrontEnd,
    ) -> Result<(DistanceReport, Option<Solution>), Failure> {
        if self.per_disk
            && self.modulus.is_none()
            && let Err(limit) = decomposition::expect_per_disk(puzzle)
        {
            let mut report = self.report(puzzle, solver, Err(limit).into(), None, front)?;
            report.fail(too_long(limit), front);
            return Ok((report, None));
        }
        let mut solution = None;
        let outcome = solver.solve(puzzle)?;
        let outcome = outcome.map(|found| solution.insert(found).summary().clone());
        let report = self.report(puzzle, solver, outcome, solution.as_ref(), front)?;
        Ok((report, solution))
    }

    fn report(
        &self,
        puzzle: &Puzzle,
        solver: &Solver,
        outcome: Outcome<Distance>,
        solution: Option<&Solution>,
        front: &dyn FrontEnd,
    ) -> Result<DistanceReport, Failure> {
        let modulus = self.modulus.as_ref().map(|modulus| &modulus.0);
        let (found, reduced) = (outcome.solved(), |n: &BigUint| reduce(n.clone(), modulus));
        let has_none = self.solutions && outcome == Outcome::Unreachable;
        let mut report = DistanceReport {
            status: outcome.status(),
            totals: found.map(|found| (reduced(found.cost()), reduced(found.length()))),
            algorithm: solver.route(puzzle)?.name(),
            engine: solver.uses_pathfinding(puzzle).then_some("pathfinding"),
            limit: None,
            solutions: has_none.then(Text::default),
            per_disk: None,
            modulus: self.modulus.clone(),
            time: found
                .zip(self.pace)
                .map(|(found, pace)| human::time_for(found.length(), pace)),
            distance: found.cloned(),
            failure: None,
        };
        let mut count = || {
            if let Some(solution) = solution.filter(|_| self.per_disk) {
                let counts = solution.per_disk(modulus, solver.limits())?;
                report.per_disk = Some(counts.into_iter().map(Text).collect());
            }
            if self.solutions {
                report.solutions = Some(Text(solver.count_solutions(puzzle, modulus)?));
            }
            Ok(())
        };
        let failure = match outcome.into_result().map(|_| count()) {
            Ok(Ok(())) => return Ok(report),
            Ok(Err(limit @ Limit::Size { .. })) => too_long(limit),
            Ok(Err(limit)) => limit.into(),
            Err(unsolved) => unsolved.into(),
        };
        report.fail(failure, front);
        Ok(report)
    }
}

/// Refuses a search that cannot prove its cost to be the least.
pub(super) fn inexact(cause: String) -> Failure {
    Failure::usage(cause, "choose an exact algorithm, or use `hanoi solve`")
}

fn too_long(limit: Limit) -> Failure {
    let fix = message!["ask for the remainders with ", Setting::Mod];
    Failure::too_large(limit.to_string(), fix)
}

impl DistanceReport {
    pub(super) fn fail(&mut self, failure: Failure, front: &dyn FrontEnd) {
        self.limit = LimitFields::of(&failure, front);
        if failure.is_limit() {
            self.status = ReportStatus::Limit;
        }
        self.failure = Some(failure);
    }
}

impl Counted for DistanceReport {
    const KEYS: &str =
        "cost moves algorithm engine limit lower_bound upper_bound solutions per_disk mod time";

    fn kind(&self) -> &'static str {
        match self.status {
            ReportStatus::Limit => "limit",
            ReportStatus::Unreachable => "unreachable",
            _ => "solved",
        }
    }

    fn met_limit(&self) -> bool {
        self.status == ReportStatus::Limit
    }
}

/// Printing is the slow part of a huge distance, so equal numbers are printed once.
#[expect(clippy::ref_option, reason = "serde passes the field by reference")]
fn cost_and_moves<S: Serializer>(
    totals: &Option<(BigUint, BigUint)>,
    to: S,
) -> Result<S::Ok, S::Error> {
    let cost = totals.as_ref().map(|(cost, _)| cost.to_string());
    let mut fields = to.serialize_map(None)?;
    fields.serialize_entry("cost", &cost)?;
    match totals {
        Some((cost, moves)) if moves != cost => fields.serialize_entry("moves", &Text(moves))?,
        _ => fields.serialize_entry("moves", &cost)?,
    }
    fields.end()
}
