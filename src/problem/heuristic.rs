//! Choosing a domain's heuristic, and auditing it before a search may trust it.

use itertools::Itertools;

use super::{Domain, Run};
use crate::graph::StateGraph;
use crate::search::Quality;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::Limit;
use crate::search::space::{Estimate, Space};
use crate::text::field::Field;
use crate::text::names::look_up;
use crate::text::{Amount, ReadError, printable};

pub const NONE: &str = "none";

/// The heuristic that a run names, if it does.
pub fn named(domain: &impl Domain, run: &Run) -> Result<Option<&'static str>, ReadError> {
    let known = domain
        .heuristics()
        .iter()
        .map(|&name| (name, name))
        .collect_vec();
    let read = |name: &String| {
        look_up(
            &Field::option("", name),
            "heuristic for this problem called",
            &known,
        )
    };
    run.heuristic.as_ref().map(read).transpose()
}

/// Whether a space's heuristic makes no promise to be admissible.
pub fn is_guess<S: Space>(space: &S, mut states: impl Iterator<Item = S::State>) -> bool {
    let first = states.next().and_then(|state| space.heuristic(&state));
    matches!(first, Some(Estimate::Guess(_)))
}

/// A heuristic, and what is known of it.
#[derive(Clone)]
pub struct Audited {
    pub name: &'static str,
    pub quality: Quality,
    /// What the audit found wrong with it.
    pub flaw: Option<String>,
}

impl Audited {
    pub fn new(domain: &impl Domain, name: &'static str, budget: &Budget) -> Result<Self, Error> {
        let space = domain.space(name)?;
        let known = |quality, flaw| {
            Ok(Self {
                name,
                quality,
                flaw,
            })
        };
        if !is_guess(&space, domain.states()) {
            return known(Quality::Consistent, None);
        }
        // The user's limit on states is meant for the search.
        let budget = budget
            .clone()
            .max_states(domain.states().count() as u64 + domain.max_audited());
        let graph = match StateGraph::explore(&space, domain.states(), &budget) {
            Err(Limit::States(_)) => return known(Quality::MayOverestimate, None),
            graph => graph?,
        };
        let audit = graph.audit(|state| space.heuristic(state).unwrap_or(Estimate::Guess(0)));
        let amount = |parts| Amount::new(parts, space.cost_unit());
        let h = |(state, estimate)| {
            format!(
                "h({}) = {}",
                printable(&graph.label(&state)),
                amount(estimate)
            )
        };
        if let Some(case) = audit.overestimate {
            let (h, cost) = (h((case.state, case.estimate)), amount(case.cost));
            let flaw = format!(
                "the heuristic `{name}` overestimates: {h}, but the goal costs {cost} from there"
            );
            return known(Quality::MayOverestimate, Some(flaw));
        }
        let Some(case) = audit.inconsistency else {
            return known(Quality::Consistent, None);
        };
        let (from, cost, to) = (h(case.from), amount(case.cost), h(case.to));
        let flaw = format!(
            "the heuristic `{name}` is admissible but not consistent, so A* may reopen a state: \
             {from}, but a move of cost {cost} leads to {to}"
        );
        known(Quality::Admissible, Some(flaw))
    }
}
