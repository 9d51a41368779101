//! A Hanoi puzzle and its solution. Numbers of any size cross as little-endian bytes, and reports as JSON.

use itertools::Itertools;
use num_bigint::BigUint;
use pyo3::prelude::*;

use super::call::{Call, exception};
use crate::commands::batch::Counted;
use crate::commands::check::CheckSettings;
use crate::commands::generate::GenerateSettings;
use crate::commands::search::SearchSettings;
use crate::commands::to_json;
use crate::hanoi::format::json;
use crate::hanoi::format::partial::PartialPuzzle;
use crate::hanoi::format::spec::Spec;
use crate::hanoi::format::state::WrittenState;
use crate::hanoi::puzzle::{Move, Puzzle, State};
use crate::hanoi::solve::{Solution, Solver};
use crate::problem::{Answer, Run};
use crate::search::space::{Cost, Space};
use crate::text::ReadError;
use crate::text::field::{Document, Field};

/// A disk, the peg that it leaves and the peg that it reaches.
type PlainMove = (usize, char, char);

fn plain(step: Move) -> PlainMove {
    (step.disk, step.from.letter(), step.to.letter())
}

/// Reads the keys of a puzzle file, as JSON.
fn partial(keys: &str, first_peg: Option<usize>) -> Result<PartialPuzzle, ReadError> {
    Spec::from_entries(&json::entries(&Document::file("", keys))?)?.partial(first_peg.unwrap_or(1))
}

/// The solver for the one search that a call asks for.
pub fn solver(py: Python<'_>, call: &Call) -> PyResult<Solver> {
    let settings = call
        .has_options()
        .then(|| call.settings::<SearchSettings>())
        .transpose()?;
    Call::run(py, || {
        let run = settings
            .map(|own| own.check(false).and_then(|_| own.one_run()))
            .transpose()?;
        Ok(Solver::for_run(&run.unwrap_or_else(Run::default))?.budget(call.budget()))
    })
}

#[pyclass(frozen, name = "Puzzle")]
pub struct CorePuzzle {
    partial: PartialPuzzle,
    first_peg: Option<usize>,
    pub puzzle: Puzzle,
}

impl CorePuzzle {
    fn state(&self, py: Python<'_>, text: &str) -> PyResult<State> {
        let written = WrittenState::parse(&Field::option("", text), self.first_peg.unwrap_or(1));
        written
            .and_then(|own| own.state(self.puzzle.compiled()))
            .map_err(|error| exception(py, &error.into()))
    }

    fn notation(&self, state: &State) -> String {
        state.notation(self.puzzle.pegs())
    }
}

#[pymethods]
impl CorePuzzle {
    #[new]
    fn new(py: Python<'_>, keys: &str, first_peg: Option<usize>) -> PyResult<Self> {
        Call::detached(py, || {
            let partial = partial(keys, first_peg)?;
            Ok(Self {
                puzzle: partial.puzzle()?,
                partial,
                first_peg,
            })
        })
    }

    /// The start, the goal, the numbers of disks and pegs, and whether each move costs 1.
    fn fields(&self) -> (String, String, usize, usize, bool) {
        let puzzle = &self.puzzle;
        (
            self.notation(puzzle.start()),
            puzzle.goal_notation(),
            puzzle.disks(),
            puzzle.pegs(),
            puzzle.has_unit_costs(),
        )
    }

    fn summary(&self) -> String {
        self.puzzle.summary()
    }

    fn successors(&self, py: Python<'_>, state: &str) -> PyResult<Vec<(PlainMove, String, Cost)>> {
        let mut arcs = Vec::new();
        self.puzzle
            .space()
            .successors(&self.state(py, state)?, |step, next, cost| {
                arcs.push((plain(step), self.notation(&next), cost));
            });
        Ok(arcs)
    }

    fn is_goal(&self, py: Python<'_>, state: &str) -> PyResult<bool> {
        Ok(self.puzzle.space().is_goal(&self.state(py, state)?))
    }

    fn position(&self, py: Python<'_>, state: &str) -> PyResult<Option<[f64; 2]>> {
        Ok(self.puzzle.space().position(&self.state(py, state)?))
    }

    fn distance(&self, py: Python<'_>, call: Call) -> PyResult<Option<Vec<u8>>> {
        let solver = solver(py, &call)?;
        Call::detached(py, || {
            solver
                .expect_exact(&self.puzzle)
                .map_err(|reason| Answer::inexact(reason.0))?;
            Ok(solver
                .distance(&self.puzzle)?
                .or_stop()?
                .map(|found| found.cost().to_bytes_le()))
        })
    }

    fn solve(&self, py: Python<'_>, call: Call) -> PyResult<Option<CoreSolution>> {
        let solver = solver(py, &call)?;
        Call::detached(py, || {
            Ok(solver.solve(&self.puzzle)?.or_stop()?.map(CoreSolution))
        })
    }

    fn check(&self, py: Python<'_>, text: &[u8], call: Call) -> PyResult<String> {
        let settings = if call.has_options() {
            call.settings()?
        } else {
            CheckSettings::default()
        };
        let settings = CheckSettings {
            first_peg: self.first_peg,
            ..settings
        };
        let solver = Solver::default().budget(call.budget());
        Call::detached(py, || {
            let report = settings.run(&self.puzzle, text, "the answer", &solver)?;
            if report.counts_from_zero() && self.first_peg.is_none() {
                self.partial.expect_clear_peg_numbers()?;
            }
            Ok(to_json(&report))
        })
    }
}

#[pyclass(frozen, name = "Solution")]
pub struct CoreSolution(pub Solution);

#[pymethods]
impl CoreSolution {
    /// The cost, the number of moves, the algorithm, whether it is proved cheapest, and all that in words.
    fn fields(&self) -> (Vec<u8>, Vec<u8>, &'static str, bool, String) {
        let own = &self.0;
        (
            own.cost().to_bytes_le(),
            own.length().to_bytes_le(),
            own.algorithm().name(),
            own.is_proved_optimal(),
            own.summary().in_words(),
        )
    }

    fn moves(
        &self,
        py: Python<'_>,
        skip: &[u8],
        most: usize,
        call: Call,
    ) -> PyResult<Vec<PlainMove>> {
        let (skip, budget) = (BigUint::from_bytes_le(skip), call.budget());
        Call::detached(py, || {
            Ok(self
                .0
                .moves_after(&skip, &budget)?
                .take(most)
                .map(plain)
                .collect())
        })
    }

    fn states(&self, py: Python<'_>) -> Vec<String> {
        py.detach(|| {
            self.0
                .states()
                .map(|state| state.notation(self.0.puzzle().pegs()))
                .collect()
        })
    }
}

/// The lines that `hanoi generate` writes.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    keys: &str,
    first_peg: Option<usize>,
    call: Call,
) -> PyResult<Vec<String>> {
    let (settings, budget) = (call.settings::<GenerateSettings>()?, call.budget());
    Call::detached(py, || {
        let puzzles = settings.run(&partial(keys, first_peg)?, &budget)?;
        puzzles.map_ok(|puzzle| to_json(&puzzle)).collect()
    })
}
