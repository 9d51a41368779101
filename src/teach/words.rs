//! What the page and the figure both write: a state's numbers, and why a search has ended.

use super::recording::{Reached, Recording};
use crate::search::outcome::Outcome;
use crate::search::{Algorithm, Fate, Priority};
use crate::text::Amount;

/// A cost or a bound, which may be infinite.
pub fn number(amount: Option<Amount>) -> String {
    amount.map_or("∞".into(), |amount| format!("{amount:#}"))
}

impl Recording {
    pub fn number(&self, cost: u64) -> String {
        number(self.amount(cost))
    }

    /// The numbers of a state that has been reached, as two parts. `values.js` writes the same.
    pub fn values(&self, reached: Reached) -> [String; 2] {
        let g = self.number(reached.g);
        match (reached.h.map(|h| self.number(h)), self.f(reached)) {
            (Some(h), _) if self.method.order == Priority::H => {
                [format!("g={g} "), format!("h={h}")]
            }
            (Some(h), Some(f)) => [format!("{g}+{h}"), format!("={}", self.number(f))],
            _ => [String::new(), format!("g={g}")],
        }
    }

    /// The same for one that has not.
    pub fn value_before(&self, state: usize) -> Option<String> {
        Some(format!("h={}", self.number((*self.estimates.get(state)?)?)))
    }

    pub fn value_cut_off(&self, f: u64) -> String {
        format!("f={}", self.number(f))
    }

    /// Each text that is ever written beside a state.
    pub fn all_values(&self) -> impl Iterator<Item = (usize, String)> {
        let before =
            (0..self.estimates.len()).filter_map(|state| Some((state, self.value_before(state)?)));
        let reached = self
            .nodes
            .iter()
            .map(|node| (node.reached.state, self.values(node.reached).concat()));
        let neighbours = self.steps.iter().flat_map(|step| &step.neighbours);
        let cut = neighbours
            .filter(|own| own.1 == Fate::CutOff)
            .filter_map(|own| Some((own.0.state, self.value_cut_off(self.f(own.0)?))));
        before.chain(reached).chain(cut)
    }

    /// How the search ended, in a word or two.
    pub fn result(&self) -> String {
        match &self.summary.outcome {
            Outcome::Solved(cost) if self.summary.proved_optimal => {
                format!("cost {}", self.total(cost))
            }
            Outcome::Solved(cost) => format!("cost {}, unproved", self.total(cost)),
            Outcome::Unreachable => "unreachable".into(),
            Outcome::Stopped(stop) if stop.limit.is_giving_up() => "gave up".into(),
            Outcome::Stopped(_) => "stopped at a limit".into(),
        }
    }

    /// The same as a sentence.
    pub fn verdict(&self) -> String {
        let verdict = match &self.summary.outcome {
            Outcome::Solved(cost) if self.summary.proved_optimal => {
                format!("Solved at cost {}, the least possible.", self.total(cost))
            }
            Outcome::Solved(cost) => format!(
                "Solved at cost {}, not proved to be the least.",
                self.total(cost)
            ),
            Outcome::Unreachable => "The goal cannot be reached.".into(),
            Outcome::Stopped(stop) => format!("No answer: {stop}."),
        };
        self.with_note(verdict)
    }

    fn with_note(&self, verdict: String) -> String {
        match &self.note {
            Some(note) => format!("{verdict} Note that {note}."),
            None => verdict,
        }
    }

    pub fn verdict_with_reason(&self) -> String {
        let is_empty = self.steps.last().is_some_and(|last| last.frontier == 0);
        let verdict = self.verdict();
        match (&self.summary.outcome, self.method.algorithm, self.caveat) {
            (Outcome::Unreachable, Some(Algorithm::Bidirectional), _) => {
                format!("One side's frontier is empty. {verdict}")
            }
            (Outcome::Unreachable, Some(_), _) => format!("The frontier is empty. {verdict}"),
            (Outcome::Stopped(stop), ..) if stop.limit.is_giving_up() && is_empty => {
                format!("The frontier is empty, but states were left out. {verdict}")
            }
            (Outcome::Solved(cost), _, Some(why)) => self.with_note(format!(
                "Solved at cost {}, not proved least: {why}.",
                self.total(cost)
            )),
            (Outcome::Solved(cost), Some(algorithm), None) => self.with_note(format!(
                "Solved at cost {}. {}, so this cost is now proved.",
                self.total(cost),
                self.proof(algorithm)
            )),
            _ => verdict,
        }
    }

    fn proof(&self, algorithm: Algorithm) -> &'static str {
        match algorithm {
            _ if self.path.len() == 1 => "The start is a goal",
            Algorithm::Bidirectional if self.method.order == Priority::Shallowest => {
                "The sides went a layer at a time"
            }
            Algorithm::Bidirectional => "No cheaper way can pass through both frontiers",
            Algorithm::Iddfs => "No round with a lower bound reached a goal",
            Algorithm::IdaStar | Algorithm::Fringe => {
                "No lower bound let it reach a goal, and h never overestimates"
            }
            Algorithm::AStar => "No waiting state has a lower f, and h never overestimates",
            Algorithm::Dijkstra if self.method.takes_goal => "No waiting state has a lower g",
            _ => "No state with fewer moves is a goal",
        }
    }
}
