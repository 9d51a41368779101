//! `search`, `compare` and `trace`, on a Hanoi puzzle or on a user's problem.

use pyo3::prelude::*;

use super::call::{Call, as_keywords};
use super::problem::{Members, UNIT, UserProblem, expect_cheap};
use super::puzzle::{CorePuzzle, CoreSolution, solver};
use crate::commands::search::SearchSettings;
use crate::commands::to_json;
use crate::commands::trace::TraceSettings;
use crate::hanoi::problem::PuzzleProblem;
use crate::hanoi::solve::{Engine, Solution};
use crate::problem::{Domain, Problem, search_for};
use crate::search::error::Error;
use crate::search::{Algorithm, Comparison, Work};
use crate::teach::{Trace, TraceFormat};
use crate::text::field::Field;
use crate::text::names::look_up;

/// An audit calls Python for every state, so it takes no more than a page can draw.
const MAX_AUDITED: u64 = 20_000;

#[derive(FromPyObject)]
pub enum Searched<'py> {
    Puzzle(Bound<'py, CorePuzzle>),
    User(Members<'py>),
}

impl Searched<'_> {
    /// Runs a command on it, without the interpreter's lock if it can.
    fn command<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&dyn Problem) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        match self {
            Self::Puzzle(own) => {
                let puzzle = own.get().puzzle.clone();
                Call::detached(py, || work(&PuzzleProblem::new(puzzle)))
            }
            Self::User(members) => {
                let problem = UserProblem::new(members, MAX_AUDITED)?;
                Call::run(py, || work(&problem))
            }
        }
    }
}

#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "a call has only one")]
pub enum Found<'py> {
    Solution(CoreSolution),
    /// Each move as the triple that `successors` gave, and why they may not be cheapest.
    Arcs((Vec<Bound<'py, PyAny>>, Option<&'static str>)),
}

type Counters = (u64, u64, Option<u64>);

fn counters(work: Work) -> Counters {
    (work.expanded, work.generated, work.peak_frontier)
}

fn expect_all_cheap(comparison: &Comparison) -> Result<(), Error> {
    let users = comparison.entries.iter().filter(|entry| entry.unit == UNIT);
    users
        .filter_map(|entry| entry.outcome.solved())
        .try_for_each(expect_cheap)
}

/// The algorithm that ran, what it found, and its counters.
#[pyfunction]
pub fn search<'py>(
    py: Python<'py>,
    problem: Searched<'py>,
    call: Call,
) -> PyResult<(&'static str, Option<Found<'py>>, Option<Counters>)> {
    let members = match problem {
        Searched::User(members) => members,
        Searched::Puzzle(own) => {
            let (puzzle, solver) = (&own.get().puzzle, solver(py, &call)?);
            let (engine, solution, work) = Call::detached(py, || match solver.route(puzzle)? {
                engine @ Engine::Search(algorithm) if solver.engine != Engine::Auto => {
                    let (outcome, work) = solver.search(algorithm, puzzle)?;
                    let solution = outcome
                        .or_stop()?
                        .map(|found| Solution::listed(puzzle, engine, found.moves, found.caveat));
                    Ok((engine, solution, Some(counters(work))))
                }
                engine => Ok((engine, solver.solve(puzzle)?.or_stop()?, None)),
            })?;
            return Ok((
                engine.name(),
                solution.map(|own| Found::Solution(CoreSolution(own))),
                work,
            ));
        }
    };
    let settings: SearchSettings = call.settings()?;
    // An audit may take longer than the search, so it waits for `audit`, unless `auto` must choose by it.
    let is_auto = settings.algorithm == [Engine::Auto];
    let (problem, budget) = (
        UserProblem::new(members, if is_auto { MAX_AUDITED } else { 0 })?,
        call.budget(),
    );
    Call::run(py, || {
        settings.check(true)?;
        let (search, heuristic) =
            search_for(&problem, &settings.one_run()?, &mut Vec::new(), &budget)?;
        let run = search.run(&problem.with_heuristic(heuristic.name), &problem.start()?)?;
        let path = run.outcome.or_stop()?;
        path.as_ref()
            .map_or(Ok(()), |path| expect_cheap(&path.cost().into()))?;
        let found = path.map(|path| Found::Arcs((path.moves().to_vec(), path.caveat)));
        Ok((search.algorithm().name(), found, Some(counters(run.work))))
    })
}

/// Why the path of such a search is not proved cheapest, once its heuristic has been audited.
#[pyfunction]
pub fn audit<'py>(py: Python<'py>, members: Members<'py>, call: Call) -> PyResult<Option<String>> {
    let (problem, settings) = (
        UserProblem::new(members, MAX_AUDITED)?,
        call.settings::<SearchSettings>()?,
    );
    Call::run(py, || {
        let (search, heuristic) = search_for(
            &problem,
            &settings.one_run()?,
            &mut Vec::new(),
            &call.budget(),
        )?;
        Ok(heuristic.why_unproved(&search, &problem.with_heuristic(heuristic.name))?)
    })
}

/// The report as JSON, and as a table.
#[pyfunction]
pub fn compare(py: Python<'_>, problem: Searched<'_>, call: Call) -> PyResult<(String, String)> {
    let settings: SearchSettings =
        call.settings_with(|command| command.mut_arg("algorithm", |own| own.default_value(None)))?;
    problem.command(py, |problem| {
        let mut settings = settings;
        settings.check(problem.auto_is_search())?;
        if settings.algorithm.is_empty()
            && problem.auto_is_search()
            && problem.default_heuristic() == "none"
        {
            let uninformed = problem
                .algorithms()
                .into_iter()
                .filter(|name| !settings.is_informed(name));
            settings.algorithm = uninformed
                .filter_map(Algorithm::named)
                .map(Engine::from)
                .collect();
        }
        let mut report = crate::commands::compare::run(problem, &settings, &|| call.budget())?;
        expect_all_cheap(&report.comparison)?;
        let table = report.comparison.to_string();
        for row in &mut report.runs {
            row.entry.limit = row.entry.limit.as_deref().map(as_keywords);
        }
        Ok((to_json(&report), table))
    })
}

#[pyfunction]
pub fn trace(
    py: Python<'_>,
    problem: Searched<'_>,
    towers: Option<Bound<'_, CorePuzzle>>,
    call: Call,
) -> PyResult<CoreTrace> {
    let settings: TraceSettings = call.settings()?;
    let report = problem.command(py, |problem| {
        settings.search.check(problem.auto_is_search())?;
        let report = settings.run(problem, &|| call.budget())?;
        expect_all_cheap(&report.trace.comparison()).map(|()| report)
    })?;
    let trace = match towers {
        Some(own) => report.trace.with_towers(&own.get().puzzle),
        None => report.trace,
    };
    Ok(CoreTrace {
        trace,
        notes: report.notes,
    })
}

#[pyclass(frozen, name = "Trace")]
pub struct CoreTrace {
    trace: Trace,
    #[pyo3(get)]
    notes: Vec<String>,
}

#[pymethods]
impl CoreTrace {
    fn table(&self) -> String {
        self.trace.comparison().to_string()
    }

    fn text(&self, py: Python<'_>, format: &str, step: Option<usize>) -> PyResult<String> {
        Call::detached(py, || {
            let (format, mut bytes) = (
                look_up(&Field::option("", format), "format", TraceFormat::NAMES)?,
                Vec::new(),
            );
            match step {
                Some(step) => self.trace.clone().at_step(step).write(format, &mut bytes),
                None => self.trace.write(format, &mut bytes),
            }?;
            Ok(String::from_utf8(bytes).expect("the library writes UTF-8"))
        })
    }
}
