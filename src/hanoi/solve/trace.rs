//! Tracing a Hanoi puzzle: its searches with their towers, and its decomposition.

use super::general::stopped;
use super::{Explanation, Solver, explanation};
use crate::hanoi::puzzle::{Peg, Puzzle, State};
use crate::hanoi::solve::Engine;
use crate::search::outcome::{Outcome, Unsupported};
use crate::search::{Entry, Work};
use crate::teach::{Diagram, Recording, States, Trace, collect_runs};

const DECOMPOSITION: &str = "\
for each disk, from the smallest up:
  for each task of that many disks:
    if the disk is in place: leave it
    else: take the cheaper of
      moving it once, and twice";

impl Trace {
    /// Each state's name is kept, and its towers are drawn.
    pub(crate) const MAX_DISKS: usize = 64;

    /// Runs each solver on a Hanoi puzzle. The page then shows towers, and for
    /// [`Engine::Structural`] the decomposition.
    ///
    /// ```
    /// use hanoi_search::search::Algorithm;
    /// use hanoi_search::teach::{Trace, TraceFormat};
    /// use hanoi_search::{NamedRule, Puzzle, Rules, Solver};
    ///
    /// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3)?, 2)?;
    /// let trace = Trace::of_puzzle(&puzzle, [Solver::default().algorithm(Algorithm::AStar)])?;
    /// trace.write(TraceFormat::Text, std::io::stdout())?;
    /// assert_eq!(trace.comparison().entries[0].outcome.solved(), Some(&3u8.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Unless there are one to four solvers, and each applies and has steps to show. A search takes
    /// at most 64 disks.
    pub fn of_puzzle(
        puzzle: &Puzzle,
        solvers: impl IntoIterator<Item = Solver>,
    ) -> Result<Self, Unsupported> {
        let (space, solvers) = (&puzzle.space(), solvers.into_iter());
        let start = (puzzle.disks() <= Self::MAX_DISKS).then(|| puzzle.start().clone());
        let all = puzzle
            .all_states(Diagram::MAX_WHOLE, "states")
            .unwrap_or_default();
        let (whole, mut states) = Diagram::whole(space, start.into_iter().chain(all).collect());
        let runs = solvers.size_hint().0.clamp(1, Self::MAX_RUNS);
        let record = |solver| record_solver(&solver, puzzle, &mut states, runs);
        let runs = collect_runs(solvers.map(record))?;
        let trace = Self::new(Diagram::around(space, whole, &states), runs).with_towers(puzzle);
        Ok(trace.titled(format!("Tower of Hanoi, rule {}", puzzle.rules())))
    }

    /// Makes the page draw each state's name as towers.
    pub(crate) fn with_towers(self, puzzle: &Puzzle) -> Self {
        Self {
            pegs: Some(
                Peg::all(puzzle.pegs())
                    .map(|peg| puzzle.room(peg))
                    .collect(),
            ),
            disks: (!puzzle.rules().is_plain() && puzzle.disks() <= Self::MAX_DISKS)
                .then(|| puzzle.looks()),
            ..self
        }
    }

    /// The algorithm that a solver would be traced with, if it can be.
    pub(crate) fn route(solver: &Solver, puzzle: &Puzzle) -> Result<Engine, Unsupported> {
        match solver.route(puzzle)? {
            Engine::Structural | Engine::Tiles
                if solver.engine == Engine::Auto && explanation::applies(puzzle).is_err() =>
            {
                Ok(super::plan::general(puzzle).into())
            }
            Engine::Structural => explanation::applies(puzzle).map(|()| Engine::Structural),
            Engine::Tiles => Err(Unsupported(
                "tiles expands many states at once, so it has no steps to show".into(),
            )),
            Engine::FrameStewart => Err(Unsupported(
                "frame-stewart is a formula, so it has no steps to show".into(),
            )),
            search => Ok(search),
        }
    }
}

fn record_solver(
    solver: &Solver,
    puzzle: &Puzzle,
    states: &mut States<State>,
    runs: usize,
) -> Result<Recording, Unsupported> {
    let Engine::Search(algorithm) = Trace::route(solver, puzzle)? else {
        return record_decomposition(solver, puzzle, states);
    };
    if puzzle.disks() > Trace::MAX_DISKS {
        let reason = format!("a traced search has at most {} disks", Trace::MAX_DISKS);
        return Err(Unsupported(reason));
    }

    match solver.prepare(algorithm, puzzle.space()) {
        Ok((search, space)) => Recording::of_search(&search, &space, space.start(), states, runs),
        Err(error) => {
            let summary = Entry {
                work: Some(Work::default()),
                ..Entry::new(algorithm.name(), stopped(error)?, true)
            };
            Ok(Recording::without_steps(
                algorithm.definition().map_or("", |own| own.title),
                summary,
            ))
        }
    }
}

fn record_decomposition(
    solver: &Solver,
    puzzle: &Puzzle,
    states: &mut States<State>,
) -> Result<Recording, Unsupported> {
    let explained = Explanation::in_depth(puzzle, solver.limits());
    let cost = explained.as_ref().map(|found| found.cost().cloned());
    let summary = Entry::new(
        Engine::Structural.name(),
        cost.map_err(|&limit| limit).into(),
        true,
    );
    let mut run = Recording::without_steps("Decomposition", summary);
    run.explanation = explained.ok().map(|explained| explained.derivation);
    run.method.pseudocode = DECOMPOSITION.into();
    if puzzle.disks() > Trace::MAX_DISKS {
        return Ok(run);
    }
    if let Outcome::Solved(solution) = solver.solve(puzzle)?
        && *solution.length() <= Diagram::MAX_WHOLE.into()
    {
        let number = |state| states.insert_full(state).0;
        run.path = solution.states().map(number).collect();
    }
    Ok(run)
}
