//! Which route a puzzle takes. It is chosen once, as a [`Plan`].

use std::borrow::Cow;

use super::{Engine, Solver, far_goals};
use crate::hanoi::decomposition::{self, frame_stewart, levels};
use crate::hanoi::puzzle::{Goal, Puzzle};
use crate::hanoi::tiles;
use crate::search::Algorithm;
use crate::search::outcome::Unsupported;

/// Up to this many states, a plain search is as quick as anything.
const SMALL_SPACE: usize = 1024;

/// How a solver answers one question about one puzzle.
pub(crate) struct Plan<'a> {
    pub(super) solver: &'a Solver,
    pub(super) puzzle: &'a Puzzle,
    pub(super) question: Question,
    pub route: Route,
    /// What the route works on. A search that `auto` chose leaves out the disks that are settled.
    pub(super) core: Cow<'a, Puzzle>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    /// The least cost, with or without the moves.
    Cost,
    /// The number of cheapest solutions.
    Count,
    /// The number of states at each distance from the start.
    Layers,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Route {
    Decomposition,
    /// The decomposition for richer rules, or else a search.
    Levels,
    /// Only to the goals that the tiles can hold, if the others are proved to be farther.
    NearGoals,
    FrameStewart,
    Tiles,
    /// Between classic towers, only as far as could beat Frame-Stewart.
    PrunedTiles,
    /// A search from both ends that forgets old layers.
    Frontier,
    /// One of the `pathfinding` crate's searches, which cannot be stopped.
    Pathfinding(Algorithm),
    Search(Algorithm),
}

impl<'a> Plan<'a> {
    pub fn new(
        solver: &'a Solver,
        puzzle: &'a Puzzle,
        question: Question,
    ) -> Result<Self, Unsupported> {
        let core = match (question, solver.engine) {
            (Question::Layers, _) => Cow::Owned(puzzle.without_goal()),
            (Question::Cost, Engine::Search(_)) => Cow::Borrowed(puzzle),
            // The decomposition passes over settled disks by itself.
            (Question::Cost, _) if puzzle.is_decomposable() && !is_small(puzzle) => {
                Cow::Borrowed(puzzle)
            }
            _ => core(puzzle),
        };
        let route = match question {
            Question::Cost => for_cost(solver, &core)?,
            Question::Count => for_count(solver.engine, &core),
            Question::Layers => for_layers(solver.engine, &core)?,
        };
        Ok(Self {
            solver,
            puzzle,
            question,
            route,
            core,
        })
    }

    /// The same question by a general search, for when a faster route has failed.
    pub(super) fn by_search(&self) -> Self {
        Self {
            route: without_shortcuts(&self.core, self.question),
            core: self.core.clone(),
            ..*self
        }
    }

    /// What the route is called in reports. It is never `Auto`.
    pub fn engine(&self) -> Engine {
        match self.route {
            Route::Decomposition | Route::Levels => Engine::Structural,
            Route::FrameStewart => Engine::FrameStewart,
            Route::Tiles | Route::PrunedTiles | Route::NearGoals => Engine::Tiles,
            Route::Frontier if self.question == Question::Layers => one_way(self.puzzle).into(),
            Route::Frontier => Algorithm::Bidirectional.into(),
            Route::Pathfinding(algorithm) | Route::Search(algorithm) => algorithm.into(),
        }
    }
}

fn for_cost(solver: &Solver, puzzle: &Puzzle) -> Result<Route, Unsupported> {
    let refuse = |reason| Unsupported(format!("{} does not apply: {reason}", solver.engine));
    let route = match solver.engine {
        Engine::Auto => Ok(fastest(solver, puzzle)),
        Engine::Structural if each_goal_decomposes(puzzle) => Ok(Route::Decomposition),
        Engine::Structural if levels::applies(puzzle) => Ok(Route::Levels),
        Engine::Structural => Err(
            "it needs three pegs on which no disk may lie on a smaller one, or classic towers \
                           for which Frame-Stewart is proved optimal"
                .into(),
        ),
        // By name it is never pruned, so that a proof has a second method.
        Engine::Tiles => tiles::applies(puzzle).map(|()| Route::Tiles),
        Engine::FrameStewart if frame_stewart::towers(puzzle).is_some() => Ok(Route::FrameStewart),
        Engine::FrameStewart => {
            Err("it needs the classic rule, and a tower that goes to another peg".into())
        }
        Engine::Search(Algorithm::Bidirectional) if !puzzle.has_few_goals() => {
            Err(too_many_goals(puzzle).into())
        }
        Engine::Search(algorithm) => {
            if solver.strategy(algorithm, puzzle)?.uses_heuristic() {
                solver.heuristic.applies(puzzle)?;
            }
            Ok(Route::Search(algorithm))
        }
    };
    route.map_err(refuse)
}

/// The route of `auto`.
fn fastest(solver: &Solver, puzzle: &Puzzle) -> Route {
    if is_small(puzzle) {
        // The two sides of a search may each expand every state.
        let has_room = solver.budget.state_limit() >= 2 * SMALL_SPACE as u64;
        let is_plain = puzzle.has_only_arcs_and_capacities() && solver.conventions.ties.is_none();
        let by = if has_room && is_plain {
            Route::Pathfinding
        } else {
            Route::Search
        };
        return by(general(puzzle));
    }
    if each_goal_decomposes(puzzle) {
        Route::Decomposition
    } else if levels::applies(puzzle) {
        Route::Levels
    } else if prunable(puzzle).is_some() {
        Route::PrunedTiles
    } else if suits_tiles(puzzle) {
        Route::Tiles
    } else if far_goals::split(puzzle).is_some() {
        Route::NearGoals
    } else {
        without_shortcuts(puzzle, Question::Cost)
    }
}

fn without_shortcuts(puzzle: &Puzzle, question: Question) -> Route {
    // With so many pegs, a state has many moves and disks seldom get in each other's way.
    if question == Question::Cost
        && puzzle.pegs() > tiles::MAX_PEGS
        && puzzle.has_only_arcs_and_capacities()
    {
        Route::Search(Algorithm::AStar)
    } else if puzzle.has_few_goals() {
        Route::Frontier
    } else {
        Route::Search(general(puzzle))
    }
}

fn for_count(engine: Engine, core: &Puzzle) -> Route {
    match engine {
        Engine::Search(_) => Route::Search(Algorithm::Dijkstra),
        _ if core.is_decomposable() => Route::Decomposition,
        Engine::Structural if levels::applies(core) => Route::Levels,
        _ if is_small(core) => Route::Search(Algorithm::Dijkstra),
        _ if levels::applies(core) => Route::Levels,
        Engine::Tiles if tiles::applies(core).is_ok() => Route::Tiles,
        _ if suits_tiles(core) => Route::Tiles,
        _ if far_goals::split(core).is_some() => Route::NearGoals,
        _ => without_shortcuts(core, Question::Count),
    }
}

fn for_layers(engine: Engine, puzzle: &Puzzle) -> Result<Route, Unsupported> {
    Ok(match engine {
        Engine::Tiles => tiles::applies(puzzle)
            .map(|()| Route::Tiles)
            .map_err(Unsupported)?,
        Engine::Auto if suits_tiles(puzzle) => Route::Tiles,
        Engine::Auto if !has_few_states(puzzle.pegs(), puzzle.disks()) => Route::Frontier,
        _ => Route::Search(one_way(puzzle)),
    })
}

/// Whether the decomposition solves each goal by itself. A goal with `_` needs three pegs.
fn each_goal_decomposes(puzzle: &Puzzle) -> bool {
    let takes = |goal: &Goal| {
        goal.exact().is_some() && decomposition::applies(&puzzle.to_goals([goal.clone()]))
    };
    puzzle.has_ordinary_rules() && (puzzle.pegs() == 3 || puzzle.goals().iter().all(takes))
}

/// The general search that suits a puzzle.
pub(super) fn general(puzzle: &Puzzle) -> Algorithm {
    if puzzle.has_few_goals() {
        Algorithm::Bidirectional
    } else if puzzle.has_one_goal() {
        Algorithm::Dijkstra
    } else {
        one_way(puzzle)
    }
}

pub(super) fn one_way(puzzle: &Puzzle) -> Algorithm {
    if puzzle.has_unit_costs() {
        Algorithm::Bfs
    } else {
        Algorithm::Dijkstra
    }
}

/// Why the states that meet a goal cannot be listed.
pub(super) fn too_many_goals(puzzle: &Puzzle) -> &'static str {
    if puzzle.has_one_goal() {
        "the goal's stacks can face in too many ways"
    } else {
        "too many states meet the goal to search back from them"
    }
}

/// The puzzle without its largest disks that never have to move.
pub(super) fn core(puzzle: &Puzzle) -> Cow<'_, Puzzle> {
    match puzzle.unsettled_disks() {
        disks if disks == puzzle.disks() => Cow::Borrowed(puzzle),
        disks => Cow::Owned(puzzle.only(1..=disks)),
    }
}

pub(super) fn is_small(puzzle: &Puzzle) -> bool {
    has_few_states(puzzle.pegs(), puzzle.unsettled_disks())
}

fn has_few_states(pegs: usize, disks: usize) -> bool {
    pegs.saturating_pow(disks as u32) <= SMALL_SPACE
}

pub(super) fn suits_tiles(puzzle: &Puzzle) -> bool {
    tiles::pays(puzzle, SMALL_SPACE)
}

/// A core without its largest disk, if it is classic towers that the pruned tile search can prove.
pub(super) fn prunable(core: &Puzzle) -> Option<Puzzle> {
    frame_stewart::towers(core).filter(|_| !frame_stewart::is_optimal(core))?;
    Some(core.only(1..=core.disks() - 1)).filter(|others| tiles::applies(others).is_ok())
}
