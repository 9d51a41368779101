//! `sequence`: a measure of the puzzle for 1, 2, 3, ... disks, and a recurrence that fits.

use clap::Args;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use serde::Serialize;

use crate::commands::scope::ScopeSettings;
use crate::hanoi::format::partial::PartialPuzzle;
use crate::hanoi::long_search::checkpoint::{Fingerprint, Job};
use crate::hanoi::problem::ANALYZED;
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::stage::expect_ended;
use crate::hanoi::solve::{Engine, MeteredSolver, Plan, Question, Solver};
use crate::hanoi::study::Recurrence;
use crate::search::budget::{Budget, Progress};
use crate::search::error::Error;
use crate::search::outcome::{Outcome, ReportStatus, Stop};
use crate::text::{ReadError, Text, values};

pub const DEFAULT_TERMS: usize = 12;

/// A costly arc may first pay off after 30 disks, as it costs up to 10^9.
const LATER_TERMS: usize = 40;
/// The tiles take fewer disks than this, so later terms cannot change what a checkpoint is for.
const MAX_SAVED_TERMS: usize = 64;

#[derive(Args, Default)]
pub struct SequenceSettings {
    /// What to count: as in `distance`, as in `layers` from the start, or as in `analyze`
    #[arg(long, value_name = "WHAT", default_value = "cost", value_parser = values::one_of(Measure::NAMES))]
    pub of: Measure,
    #[command(flatten)]
    pub scope: ScopeSettings,
}

/// What a sequence counts: as in `distance`, in `layers`, or in `analyze`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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
}

impl SequenceSettings {
    /// The puzzle, with only the ends that this measure needs.
    fn puzzle(&self, partial: &PartialPuzzle) -> Result<Puzzle, ReadError> {
        match self.of {
            Measure::Cost | Measure::Solutions => partial.puzzle(),
            Measure::Radius | Measure::Width | Measure::States => partial.puzzle_from_start(),
            _ if self.scope.reachable => partial.puzzle_from_start(),
            Measure::Diameter | Measure::DistanceSum => Ok(partial.any_puzzle()?.0),
        }
    }

    /// What a checkpoint knows this term by; see [`Plan::stage`].
    fn stage(
        &self,
        puzzle: &Puzzle,
        solver: &Solver,
        trial: Option<&Budget>,
    ) -> Result<Option<Fingerprint>, Error> {
        let question = match (self.of, trial) {
            (Measure::Cost, _) => Question::Cost,
            (Measure::Solutions, _) => Question::Count,
            (Measure::Radius | Measure::Width | Measure::States, _) => Question::Layers,
            (_, None) => return Ok(None),
            (_, Some(trial)) => {
                let tried = self.take(puzzle, &solver.clone().budget(trial.clone()))?;
                return expect_ended(tried.or_limit().err(), puzzle, false).map(|()| None);
            }
        };
        Plan::new(solver, puzzle, question)?.stage(trial)
    }

    fn take(&self, puzzle: &Puzzle, solver: &Solver) -> Result<Outcome<BigUint>, Error> {
        let counted = match self.of {
            Measure::Cost => return Ok(solver.distance(puzzle)?.map(|found| found.cost().clone())),
            Measure::Solutions => solver
                .count_solutions(puzzle, None)
                .map(|n| Some(n).filter(|n| !n.is_zero())),
            Measure::Radius | Measure::Width | Measure::States => {
                let mut total = 0;
                let searched =
                    Plan::new(solver, puzzle, Question::Layers)?.layers(&mut |depth, states| {
                        total = match self.of {
                            Measure::Radius => depth,
                            Measure::Width => states.max(total),
                            _ => total + states,
                        };
                    });
                searched.map(|()| Some(total.into()))
            }
            Measure::Diameter | Measure::DistanceSum => {
                let (space, budget) = (puzzle.space(), solver.limits());
                let all =
                    crate::hanoi::problem::graph(&space, self.scope.scope(), ANALYZED, budget)
                        .and_then(|graph| graph.statistics(budget));
                all.map(|all| match self.of {
                    Measure::Diameter => all.diameter.map(BigUint::from),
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
    pub failure: Option<Error>,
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

impl Conjecture {
    /// A recurrence that fits, unless the cost of one of the `later` puzzles refutes it. Those are
    /// solved only while that needs no search and little time.
    pub fn of(
        terms: &[BigUint],
        later: impl Iterator<Item = Puzzle>,
        budget: &Budget,
    ) -> Option<Self> {
        let found = Recurrence::fit(terms)?;
        let solver = Solver::default()
            .algorithm(Engine::Structural)
            .budget(budget.clone().max_states(u64::MAX));
        let mut metered = MeteredSolver::brief(&solver);
        let mut all: Vec<_> = terms.iter().cloned().map(BigInt::from).collect();
        for puzzle in later
            .take(LATER_TERMS)
            .take_while(|own| solver.route(own).is_ok())
        {
            let Ok(cost) = metered.least_cost(&puzzle) else {
                break;
            };
            let predicted = found.next_term(&all);
            if cost.map(BigInt::from).as_ref() != Some(&predicted) {
                return None;
            }
            all.push(predicted);
        }
        Some(Self {
            recurrence: found.to_string(),
            growth: found.growth(),
            spare_terms: found.spare,
        })
    }
}

#[derive(Debug, Serialize)]
struct NextTerm {
    lower_bound: Option<Text<BigUint>>,
    upper_bound: Option<Text<BigUint>>,
}

impl SequenceSettings {
    /// The partial puzzle of the last term, if its ends suit every number of disks.
    fn last_term(partial: &PartialPuzzle) -> Result<PartialPuzzle, Error> {
        let mut given = partial.given().into_iter().flatten();
        if let Some(state) = given.find(|end| end.disks().is_some()) {
            let fix = "name one peg or a word that repeats, such as A or AB..., and give the most disks with -n";
            let error = state.field().error(
                "a sequence goes from tower to tower, or between words that repeat",
                fix,
            );
            return Err(error.into());
        }
        Ok(partial.clone().with_default_disks(DEFAULT_TERMS))
    }

    /// The tile searches that the terms take.
    pub fn job(
        &self,
        partial: &PartialPuzzle,
        solver: &Solver,
        trial: Option<&Budget>,
    ) -> Result<Job, Error> {
        let (partial, mut job) = (Self::last_term(partial)?, Job::default());
        for disks in 1..=partial.disks()?.min(MAX_SAVED_TERMS) {
            let puzzle = self.puzzle(&partial.for_smallest(disks))?;
            match self.stage(&puzzle, solver, trial) {
                Ok(stage) => job.stages.extend(stage),
                Err(_) if !job.stages.is_empty() => {
                    let cause = format!("a checkpoint cannot save the search for {disks} disks");
                    return Err(Error::input(cause, format!("give -n {}", disks - 1)));
                }
                Err(error) => return Err(error),
            }
            job.title = format!("a sequence up to {}", puzzle.summary());
        }
        Ok(job)
    }

    /// Tells `on_term` each number of disks and its term as soon as that is known.
    pub fn run(
        &self,
        partial: &PartialPuzzle,
        solver: &Solver,
        mut on_term: impl FnMut(usize, &BigUint) -> Result<(), Error>,
    ) -> Result<SequenceReport, Error> {
        if self.scope.reachable && !matches!(self.of, Measure::Diameter | Measure::DistanceSum) {
            let fix =
                "leave it out, as the other measures count only what the start reaches anyway";
            return Err(Error::input(
                "--reachable is for --of diameter and distance-sum",
                fix,
            ));
        }
        let partial = Self::last_term(partial)?;
        let most = partial.disks()?;
        let largest = self.puzzle(&partial.for_smallest(most))?;
        let is_trivial =
            matches!(self.of, Measure::Cost | Measure::Solutions) && largest.is_solved();
        let (mut terms, mut last) = (Vec::new(), Outcome::Solved(()));
        for disks in 1..=most {
            let outcome = match solver.limits().check(Progress::step(disks - 1, most)) {
                Ok(()) => self.take(&self.puzzle(&partial.for_smallest(disks))?, solver)?,
                Err(limit) => Outcome::Stopped(Stop::new(limit)),
            };
            last = outcome.map(|term| terms.push(term));
            match terms.get(disks - 1) {
                Some(cost) => on_term(disks, cost)?,
                None => break,
            }
        }
        let later = (terms.len() + 1..).take_while(|_| self.of == Measure::Cost);
        let later = later.map_while(|disks| partial.for_smallest(disks).puzzle().ok());
        Ok(SequenceReport {
            status: last.status(),
            of: Some(self.of).filter(|&of| of != Measure::Cost),
            conjecture: Conjecture::of(&terms, later, solver.limits()),
            values: terms.into_iter().map(Text).collect(),
            bounds: last.stop().cloned().map(|stop| NextTerm {
                lower_bound: stop.lower_bound.map(Text),
                upper_bound: stop.upper_bound.map(Text),
            }),
            failure: match last {
                Outcome::Unreachable if self.of == Measure::Diameter => Some(Error::Disconnected {
                    fix: self.scope.advice(),
                }),
                _ => last.into_result().err().map(Error::from),
            },
            is_trivial,
        })
    }
}
