//! Choosing a domain's heuristic, and auditing it before a search may trust it.

use itertools::Itertools;

use super::{AuditReport, Domain, Run};
use crate::graph::StateGraph;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::{Limit, Unsupported};
use crate::search::space::{Estimate, Space};
use crate::search::{Algorithm, Quality, Search};
use crate::text::ReadError;
use crate::text::field::Field;
use crate::text::names::look_up;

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
            // The search itself notices where inconsistency could cost it the proof.
            Err(Limit::States(_)) if domain.promises_admissible() => {
                return known(Quality::Consistent, None);
            }
            Err(Limit::States(_)) => return known(Quality::MayOverestimate, None),
            graph => graph?,
        };
        let audit = AuditReport::of(&graph, &Search::new(Algorithm::AStar), &space);
        match (audit.overestimate, audit.inconsistency) {
            (Some(case), _) => known(
                Quality::MayOverestimate,
                Some(format!("the heuristic `{name}` overestimates: {case}")),
            ),
            (_, Some(case)) => known(
                Quality::Admissible,
                Some(format!(
                    "the heuristic `{name}` is admissible but not consistent, so A* may reopen a state: {case}"
                )),
            ),
            _ => known(Quality::Consistent, None),
        }
    }

    /// Why a search with this heuristic may not find the least cost.
    pub fn why_unproved(
        &self,
        search: &Search,
        space: &impl Space,
    ) -> Result<Option<String>, Unsupported> {
        let strategy = search.strategy(space)?;
        let Some(why) = strategy.why_unproved(search.quality) else {
            return Ok(None);
        };
        // A weight lowers the search's quality, whatever the audit found.
        let is_to_blame = search.quality == self.quality
            && strategy.why_unproved(Quality::Consistent) != Some(why);
        Ok(Some(
            self.flaw
                .clone()
                .filter(|_| is_to_blame)
                .unwrap_or(why.into()),
        ))
    }
}
