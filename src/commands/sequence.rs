//! `sequence`: a measure of the puzzle for 1, 2, 3, ... disks, and a recurrence that fits.

use num_bigint::BigUint;
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use super::analyze::whole_graph;
use super::{Failure, FrontEnd, SearchSettings};
use crate::hanoi::format::outline::Outline;
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::Solver;
use crate::hanoi::study::Recurrence;
use crate::search::budget::Progress;
use crate::search::outcome::{Outcome, ReportStatus, Stop};
use crate::text::{ReadError, Setting, Text, message};

const DEFAULT_TERMS: usize = 12;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SequenceRequest {
    #[serde(flatten)]
    pub search: SearchSettings,
    pub of: Measure,
}

/// What a sequence counts: as in `distance`, in `layers`, or in `analyze`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    #[default]
    Cost,
    Solutions,
    Radius,
    Width,
    States,
    Diameter,
    DistanceSum,
}

impl Measure {
    pub const NAMES: &[(&str, Self)] = &[
        ("cost", Self::Cost),
        ("solutions", Self::Solutions),
        ("radius", Self::Radius),
        ("width", Self::Width),
        ("states", Self::States),
        ("diameter", Self::Diameter),
        ("distance-sum", Self::DistanceSum),
    ];

    /// The puzzle, with only the ends that this measure needs.
    pub(super) fn puzzle(self, outline: &Outline) -> Result<Puzzle, ReadError> {
        match self {
            Self::Cost | Self::Solutions => outline.puzzle(),
            Self::Radius | Self::Width | Self::States => outline.puzzle_from_start(),
            Self::Diameter | Self::DistanceSum => Ok(outline.any_puzzle()?.0),
        }
    }

    pub(super) fn take(
        self,
        puzzle: &Puzzle,
        solver: &Solver,
    ) -> Result<Outcome<BigUint>, Failure> {
        let counted = match self {
            Self::Cost => return Ok(solver.distance(puzzle)?.map(|found| found.cost().clone())),
            Self::Solutions => solver
                .count_solutions(puzzle, None)
                .map(|n| Some(n).filter(|n| !n.is_zero())),
            Self::Radius | Self::Width | Self::States => {
                solver.layer_route(puzzle)?;
                let mut total = 0;
                let searched = solver.layers(puzzle, |depth, states| {
                    total = match self {
                        Self::Radius => depth,
                        Self::Width => states.max(total),
                        _ => total + states,
                    };
                });
                searched.map(|()| Some(total.into()))
            }
            Self::Diameter | Self::DistanceSum => {
                let (space, budget) = (puzzle.space(), solver.limits());
                let all = whole_graph(&space, budget).and_then(|graph| graph.statistics(budget));
                all.map(|all| match self {
                    Self::Diameter => all.diameter.map(BigUint::from),
                    _ => Some(all.distance_sum),
                })
            }
        };
        Ok(counted.into())
    }
}

#[derive(Debug, Serialize)]
pub struct SequenceReport {
    status: ReportStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    of: Option<Measure>,
    pub values: Vec<Text<BigUint>>,
    pub conjecture: Option<Conjecture>,
    /// At a limit, what is known about the next term.
    #[serde(flatten)]
    bounds: Option<NextTerm>,
    /// Why the next term is missing.
    #[serde(skip)]
    pub failure: Option<Failure>,
    /// Whether the two towers are the same.
    #[serde(skip)]
    pub is_trivial: bool,
}

#[derive(Debug, Serialize)]
pub struct Conjecture {
    pub recurrence: String,
    pub growth: f64,
    pub spare_terms: usize,
}

#[derive(Debug, Serialize)]
struct NextTerm {
    lower_bound: Option<Text<BigUint>>,
    upper_bound: Option<Text<BigUint>>,
}

impl SequenceRequest {
    /// The outline of the last term, if its ends suit every number of disks.
    pub(super) fn last_outline(outline: &Outline) -> Result<Outline, Failure> {
        let mut given = outline.given().into_iter().flatten();
        if let Some(state) = given.find(|end| end.disks().is_some()) {
            let fix = message![
                "name one peg or a word that repeats, such as A or AB..., and give the most disks with ",
                Setting::Disks
            ];
            let error = state.field().error(
                "a sequence goes from tower to tower, or between words that repeat",
                fix,
            );
            return Err(error.into());
        }
        Ok(outline.clone().with_default_disks(DEFAULT_TERMS))
    }

    /// Tells `on_term` each number of disks and its term as soon as that is known.
    pub fn run(
        &self,
        outline: &Outline,
        front: &dyn FrontEnd,
        mut on_term: impl FnMut(usize, &BigUint) -> Result<(), Failure>,
    ) -> Result<SequenceReport, Failure> {
        let outline = Self::last_outline(outline)?;
        let (solver, most) = (self.search.solver(front), outline.disks()?);
        let largest = self.of.puzzle(&outline.for_smallest(most))?;
        let is_trivial =
            matches!(self.of, Measure::Cost | Measure::Solutions) && largest.is_solved();
        let (mut terms, mut last) = (Vec::new(), Outcome::Solved(()));
        for disks in 1..=most {
            let outcome = match solver.limits().check(Progress::step(disks - 1, most)) {
                Ok(()) => self
                    .of
                    .take(&self.of.puzzle(&outline.for_smallest(disks))?, &solver)?,
                Err(limit) => Outcome::Stopped(Stop::new(limit)),
            };
            last = outcome.map(|term| terms.push(term));
            match terms.get(disks - 1) {
                Some(cost) => on_term(disks, cost)?,
                None => break,
            }
        }
        Ok(SequenceReport {
            status: last.status(),
            of: Some(self.of).filter(|&of| of != Measure::Cost),
            conjecture: Recurrence::fit(&terms).map(|found| Conjecture {
                recurrence: found.to_string(),
                growth: found.growth(),
                spare_terms: found.spare,
            }),
            values: terms.into_iter().map(Text).collect(),
            bounds: last.stop().cloned().map(|stop| NextTerm {
                lower_bound: stop.lower_bound.map(Text),
                upper_bound: stop.upper_bound.map(Text),
            }),
            failure: match last {
                Outcome::Unreachable if self.of == Measure::Diameter => Some(Failure::Disconnected),
                _ => last.into_result().err().map(Failure::from),
            },
            is_trivial,
        })
    }
}
