//! Tracing a Hanoi puzzle: its searches with their towers, and its decomposition.

use super::general::with_space;
use super::{Explanation, Solver, Unguided, explanation};
use crate::hanoi::puzzle::{Key, Peg, Puzzle, PuzzleSpace};
use crate::search::Algorithm;
use crate::search::outcome::{Outcome, Stop, Unsupported};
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
    /// [`Algorithm::Structural`] the decomposition.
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
        let mut solvers = solvers.into_iter();
        with_space!(puzzle, |space| Self::of_keys(&space, &mut solvers))
    }

    fn of_keys<K: Key>(
        space: &PuzzleSpace<'_, K>,
        solvers: &mut dyn Iterator<Item = Solver>,
    ) -> Result<Self, Unsupported> {
        let (puzzle, mut states) = (space.puzzle(), States::default());
        let runs = solvers.size_hint().0.clamp(1, Self::MAX_RUNS);
        let record = |solver| record_solver(&solver, space, &mut states, runs);
        let runs = collect_runs(solvers.map(record))?;
        let all = puzzle.all_states(Diagram::MAX_WHOLE, "states");
        let all = all.iter().flatten().map(|state| space.key(state)).collect();
        let room = |peg| puzzle.room(peg);
        Ok(Self {
            title: format!("Tower of Hanoi, rule {}", puzzle.rules()),
            diagram: Diagram::new(space, &states, all),
            runs,
            pegs: Some(Peg::all(puzzle.pegs()).map(room).collect()),
            disks: (!puzzle.rules().is_plain() && puzzle.disks() <= Self::MAX_DISKS)
                .then(|| puzzle.looks()),
        })
    }

    /// The algorithm that a solver would be traced with, if it can be.
    pub(crate) fn route(solver: &Solver, puzzle: &Puzzle) -> Result<Algorithm, Unsupported> {
        match solver.route(puzzle)? {
            Algorithm::Structural => explanation::applies(puzzle).map(|()| Algorithm::Structural),
            Algorithm::Tiles if solver.algorithm == Algorithm::Auto => {
                Ok(super::route::general(puzzle))
            }
            Algorithm::Tiles => Err(Unsupported(
                "tiles expands many states at once, so it has no steps to show".into(),
            )),
            Algorithm::FrameStewart => Err(Unsupported(
                "frame-stewart is a formula, so it has no steps to show".into(),
            )),
            search => Ok(search),
        }
    }
}

fn record_solver<K: Key>(
    solver: &Solver,
    space: &PuzzleSpace<'_, K>,
    states: &mut States<K>,
    runs: usize,
) -> Result<Recording, Unsupported> {
    let puzzle = space.puzzle();
    let algorithm = Trace::route(solver, puzzle)?;
    if algorithm == Algorithm::Structural {
        return record_decomposition(solver, space, states);
    }
    if puzzle.disks() > Trace::MAX_DISKS {
        let reason = format!("a traced search has at most {} disks", Trace::MAX_DISKS);
        return Err(Unsupported(reason));
    }
    let own = puzzle.keyed_space().expect("the states fit these keys");
    match solver.prepare(algorithm, own) {
        Ok((search, space)) => Recording::of_search(&search, &space, space.start(), states, runs),
        Err(Unguided::Unsupported(reason)) => Err(reason),
        Err(Unguided::Limit(limit)) => {
            states.insert(space.start().clone());
            let stopped = Outcome::Stopped(Stop::new(limit));
            Ok(Recording::without_steps(algorithm, stopped))
        }
    }
}

fn record_decomposition<K: Key>(
    solver: &Solver,
    space: &PuzzleSpace<'_, K>,
    states: &mut States<K>,
) -> Result<Recording, Unsupported> {
    let puzzle = space.puzzle();
    let explained = Explanation::in_depth(puzzle, solver.limits());
    let cost = explained.as_ref().map(|found| found.cost().cloned());
    let mut run = Recording::without_steps(Algorithm::Structural, cost.map_err(|&l| l).into());
    run.explanation = explained.ok().map(|explained| explained.derivation);
    (run.method.title, run.method.pseudocode) = ("Decomposition", DECOMPOSITION.into());
    if puzzle.disks() > Trace::MAX_DISKS {
        return Ok(run);
    }
    states.insert(space.start().clone());
    if let Outcome::Solved(solution) = solver.solve(puzzle)?
        && *solution.length() <= Diagram::MAX_WHOLE.into()
    {
        let number = |state| states.insert_full(space.key(&state)).0;
        run.path = solution.states().map(number).collect();
    }
    Ok(run)
}
