//! `graph`: a picture of the whole state graph, with the solution marked.

use serde::{Deserialize, Serialize};

use super::{Failure, FrontEnd, RouteReport, Runs, SearchSettings};
use crate::graph::{Picture, StateGraph};
use crate::hanoi::puzzle::Puzzle;
use crate::maps::Map;
use crate::search::outcome::{Limit, Outcome};
use crate::text::{Setting, message};

/// Nine disks on three pegs or seven on four. Finer detail than that is lost on any screen.
const MAX_DRAWN: u64 = 20_000;
const DRAWN: &str = "states in a drawing";
const TOO_MANY: Limit = Limit::Size {
    most: MAX_DRAWN,
    what: DRAWN,
};
const UNREACHABLE: &str = "the goal is unreachable, so no solution is marked";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GraphRequest {
    #[serde(flatten)]
    pub search: SearchSettings,
    /// Whether the picture is for the eye, and so must be small.
    pub drawn: bool,
    /// Whether to mark the way from the puzzle's start to its goal.
    pub solved: bool,
}

#[derive(Debug)]
pub struct GraphReport {
    pub title: String,
    pub note: Option<String>,
    pub picture: Picture,
}

impl GraphRequest {
    pub fn run(&self, puzzle: &Puzzle, front: &dyn FrontEnd) -> Result<GraphReport, Failure> {
        let (solver, space) = (self.search.solver(front), puzzle.space());
        let graph = if self.drawn {
            match StateGraph::whole_within(&space, MAX_DRAWN as usize, DRAWN, solver.limits()) {
                Err(TOO_MANY) => return Err(too_many_to_draw()),
                graph => graph?,
            }
        } else {
            StateGraph::whole(&space, solver.limits())?
        };
        let (mut title, mut note, mut path) = (puzzle.summary(), None, Vec::new());
        match self.solved.then(|| solver.solve(puzzle)).transpose()? {
            None => {}
            Some(Outcome::Unreachable) => {
                title += ": the goal is unreachable";
                note = Some(UNREACHABLE.into());
            }
            Some(outcome) => {
                let solution = outcome.into_result()?;
                (note, path) = (solution.warning(), solution.states().collect());
                let caveat = note.as_ref().map_or("", |_| ", not proved optimal");
                title = format!("{title}: {}{caveat}", solution.summary().in_words());
            }
        }
        let picture = graph.picture(&title, &path);
        Ok(GraphReport {
            title,
            note,
            picture,
        })
    }
}

impl GraphReport {
    /// The same for a map. The way is marked if the map has a start and a goal.
    pub fn of_map(
        map: &Map,
        runs: &Runs,
        drawn: bool,
        front: &dyn FrontEnd,
    ) -> Result<Self, Failure> {
        if drawn && map.nodes().count() as u64 > MAX_DRAWN {
            return Err(too_many_to_draw());
        }
        let (mut title, mut note, mut path) = (map.summary(), None, Vec::new());
        if map.start().is_ok() {
            let route = RouteReport::solve(map, runs, front)?;
            title = format!("{title}: {}", route.in_words());
            note = match route.failure {
                None if route.notes.is_empty() => None,
                None => Some(route.notes.join("; ")),
                Some(Failure::Unreachable) => Some(UNREACHABLE.into()),
                Some(failure) => return Err(failure),
            };
            path = route.nodes;
        }
        let space = map.space();
        let picture =
            StateGraph::explore(&space, map.nodes(), &front.budget())?.picture(&title, &path);
        Ok(Self {
            title,
            note,
            picture,
        })
    }
}

fn too_many_to_draw() -> Failure {
    let fix = message![Setting::Format, " dot and graphml take more"];
    Failure::too_large(TOO_MANY.to_string(), fix)
}
