//! An algorithm under some conventions: what the loop does, what that proves, and its pseudocode.

use super::algorithm::{BIDIRECTIONAL_DIJKSTRA, Cutoff, Definition, Priority};
use super::{Algorithm, Conventions, GoalTest, Repeats, Ties};
use crate::search::outcome::Unsupported;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Strategy {
    pub algorithm: Algorithm,
    definition: &'static Definition,
    pub priority: Priority,
    pub cutoff: Cutoff,
    pub repeats: Repeats,
    pub goal_test: GoalTest,
    pub ties: Ties,
    /// The depth limit of `dls`, the beam width, or 1 for hill climbing.
    pub limit: u32,
    /// Whether `repeats` is the algorithm's default, which keeps duplicates out of the frontier even if it is `closed`.
    pub waits_once: bool,
    /// Without a rule for ties, fringe search goes by the order of its list.
    pub keeps_list: bool,
    unit_costs: bool,
}

/// What is known of a heuristic, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quality {
    MayOverestimate,
    Admissible,
    Consistent,
}

impl Strategy {
    pub fn new(
        algorithm: Algorithm,
        mut asked: Conventions,
        unit_costs: bool,
    ) -> Result<Self, Unsupported> {
        let lacks = |what| Unsupported(format!("{algorithm} {what}"));
        let mut definition = algorithm.definition().expect("`auto` has been resolved");
        if algorithm == Algorithm::Bidirectional {
            // The sides can meet only if each remembers its states.
            (asked.repeats, asked.goal_test) = (None, None);
            if !unit_costs {
                definition = &BIDIRECTIONAL_DIJKSTRA;
            }
        }
        let width = asked.beam_width.filter(|&width| width > 0);
        let (repeats, goal_test, ties) = definition.defaults;
        Ok(Self {
            algorithm,
            definition,
            priority: definition.priority,
            cutoff: definition.cutoff,
            repeats: asked.repeats.unwrap_or(repeats),
            goal_test: asked.goal_test.unwrap_or(goal_test),
            ties: asked.ties.unwrap_or(ties),
            limit: match definition.cutoff {
                Cutoff::DepthLimit => asked
                    .depth_limit
                    .ok_or_else(|| lacks("needs a depth limit"))?,
                Cutoff::BeamWidth => width.ok_or_else(|| lacks("needs a width of 1 or more"))?,
                _ => 1,
            },
            waits_once: asked.repeats.is_none(),
            keeps_list: definition.priority == Priority::Bound && asked.ties.is_none(),
            unit_costs,
        })
    }

    pub fn title(&self) -> &'static str {
        self.definition.title
    }

    pub fn uses_heuristic(&self) -> bool {
        self.algorithm.uses_heuristic(Some(self.ties))
    }

    /// Whether each round forgets all states and begins at the start again.
    pub fn restarts(&self) -> bool {
        matches!(self.cutoff, Cutoff::RisingDepth | Cutoff::RisingF)
    }

    /// Whether tied states are compared by name. A queue or a stack sorts only the neighbours.
    pub fn compares_names(&self) -> bool {
        self.ties == Ties::Name
            && !matches!(self.priority, Priority::Shallowest | Priority::Deepest)
    }

    /// Why its path may not be cheapest. `None` means that it is proved cheapest.
    pub fn why_unproved(&self, heuristic: Quality) -> Option<&'static str> {
        use Algorithm::{AStar, Bfs, Bidirectional, Dijkstra, Fringe, IdaStar, Iddfs};
        const FIRST_WAY: &str =
            "it keeps the first way to a state, though a later one may cost less";
        const EARLY_TEST: &str = "it tests for the goal before a cheaper way to it is ruled out";
        let (repeats, is_early) = (self.repeats, self.goal_test == GoalTest::Generated);
        Some(match self.algorithm {
            Bfs | Iddfs if !self.unit_costs => "it counts moves, not their costs",
            AStar | Fringe | IdaStar if heuristic == Quality::MayOverestimate => {
                "its heuristic may overestimate"
            }
            Iddfs | IdaStar if matches!(repeats, Repeats::New | Repeats::Closed) => FIRST_WAY,
            Dijkstra if self.unit_costs => return None,
            Dijkstra | AStar | Fringe if repeats == Repeats::New => FIRST_WAY,
            Dijkstra | AStar | Fringe if is_early => EARLY_TEST,
            AStar | Fringe if repeats == Repeats::Closed && heuristic < Quality::Consistent => {
                "it reopens no state, and its heuristic is not consistent"
            }
            Bfs | Bidirectional | Dijkstra | AStar | Fringe | Iddfs | IdaStar => return None,
            _ => "it returns the first way that it finds",
        })
    }

    /// The state that goes first among tied ones, in words.
    pub fn tie_rule(&self) -> &'static str {
        match self.ties {
            _ if self.keeps_list => "the front of the list",
            Ties::Name if self.priority == Priority::Shallowest => "the oldest; siblings by name",
            Ties::Oldest => "the oldest",
            Ties::Newest => "the newest",
            Ties::Name => "the first by name",
            Ties::Estimate => "the least h, then the newest",
        }
    }

    pub fn pseudocode(&self) -> String {
        let (opening, limit) = (self.definition.opening, self.limit);
        let ties = format!("    ties: {}", self.tie_rule());
        if self.algorithm == Algorithm::Bidirectional {
            return format!("{opening}\n{}", ties.trim_start());
        }
        let drops = self.repeats == Repeats::Closed && !self.waits_once;
        let neighbour = match self.repeats {
            Repeats::New => "new neighbour n of s",
            Repeats::Reopen => "new or now cheaper neighbour n",
            Repeats::Closed if drops || self.priority == Priority::Deepest => {
                "neighbour n not yet expanded"
            }
            Repeats::Closed => "n neither waiting nor expanded",
            Repeats::Acyclic => "neighbour n off the path",
            Repeats::Tree => "neighbour n of s",
        };
        let within = match self.cutoff {
            Cutoff::DepthLimit => Some(format!("depth(n) ≤ {limit}")),
            Cutoff::RisingDepth => Some("depth(n) ≤ bound".into()),
            Cutoff::RisingF => Some("f(n) ≤ bound".into()),
            Cutoff::NoImprovement => Some("h(n) < h(s)".into()),
            Cutoff::None | Cutoff::BeamWidth => None,
        };
        let add = within.map_or("add n".into(), |test| {
            format!("add n if {test}, else cut off")
        });
        let is_early = self.goal_test == GoalTest::Generated;
        let lines = [
            Some(opening.replace("the K", &format!("the {limit}"))),
            Some(ties),
            drops.then(|| "  if s was expanded: drop it".into()),
            (!is_early).then(|| "  if s is the goal: stop".into()),
            Some(format!("  for each {neighbour}:")),
            Some(format!("    {add}")),
            is_early.then(|| "    if it added the goal: stop".into()),
        ];
        itertools::join(lines.into_iter().flatten(), "\n")
    }
}
