//! Statistics of a whole graph and the audit of a heuristic, with states by name.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use crate::graph::{DistanceTable, StateGraph};
use crate::search::Search;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::space::{Estimate, Space};
use crate::text::{Amount, Text, printable};

/// All pairs of this many states take several minutes.
pub const MAX_ANALYZED: usize = 1 << 18;

/// Takes the table of all distances, if that is wanted, before the statistics are begun.
pub type OnTable<'a> = Option<&'a mut dyn FnMut(&DistanceTable) -> Result<(), Error>>;

#[derive(Debug, Serialize)]
pub struct Analysis {
    pub states: usize,
    pub arcs: usize,
    pub components: usize,
    pub diameter: Option<Amount>,
    pub radius: Option<Amount>,
    pub reachable_pairs: u64,
    pub distance_sum: Text<Amount<BigUint>>,
    pub tied_pairs: u64,
    pub mean_distance: f64,
    pub farthest: Option<FarthestPair>,
    pub histogram: Vec<Bar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heuristic: Option<AuditReport>,
}

#[derive(Debug, Serialize)]
pub struct FarthestPair {
    pub from: String,
    pub to: String,
    pub cost: Text<Amount>,
}

#[derive(Debug, Serialize)]
pub struct Bar {
    pub distance: Amount,
    pub pairs: u64,
}

#[derive(Debug, Serialize)]
pub struct AuditReport {
    admissible: bool,
    consistent: bool,
    pub overestimate: Option<OverestimatedState>,
    pub inconsistency: Option<InconsistentMove>,
}

#[derive(Debug, Serialize)]
pub struct OverestimatedState {
    pub state: String,
    pub estimate: Text<Amount>,
    pub cost: Text<Amount>,
}

#[derive(Debug, Serialize)]
pub struct InconsistentMove {
    pub from: String,
    pub from_estimate: Text<Amount>,
    pub to: String,
    pub to_estimate: Text<Amount>,
    pub cost: Text<Amount>,
}

impl Analysis {
    pub fn of<S: Space>(
        graph: &StateGraph<'_, S>,
        heuristic: Option<AuditReport>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (all, amount) = (graph.statistics(budget)?, |cost| graph.amount(cost));
        let bar = |(cost, pairs)| Bar {
            distance: amount(cost),
            pairs,
        };
        Ok(Self {
            mean_distance: all.mean_distance() / amount(0).unit as f64,
            states: all.states,
            arcs: all.arcs,
            components: all.components,
            diameter: all.diameter.map(amount),
            radius: all.radius.map(amount),
            reachable_pairs: all.reachable_pairs,
            distance_sum: Text(graph.amount(all.distance_sum)),
            tied_pairs: all.tied_pairs,
            farthest: all.farthest.map(|(from, to, cost)| FarthestPair {
                from: graph.label(&from),
                to: graph.label(&to),
                cost: Text(amount(cost)),
            }),
            histogram: all.histogram.into_iter().map(bar).collect(),
            heuristic,
        })
    }
}

impl AuditReport {
    /// Audits the heuristic of `space` as `search` would use it.
    pub fn of<S: Space>(graph: &StateGraph<'_, S>, search: &Search, space: &S) -> Self {
        let audit = graph.audit(|state| {
            search
                .estimate(space, state)
                .unwrap_or(Estimate::AtLeast(0))
        });
        let amount = |cost| Text(graph.amount(cost));
        Self {
            admissible: audit.overestimate.is_none(),
            consistent: audit.inconsistency.is_none(),
            overestimate: audit.overestimate.map(|case| OverestimatedState {
                state: graph.label(&case.state),
                estimate: amount(case.estimate),
                cost: amount(case.cost),
            }),
            inconsistency: audit.inconsistency.map(|case| InconsistentMove {
                from: graph.label(&case.from.0),
                from_estimate: amount(case.from.1),
                to: graph.label(&case.to.0),
                to_estimate: amount(case.to.1),
                cost: amount(case.cost),
            }),
        }
    }
}

impl fmt::Display for OverestimatedState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (state, h, cost) = (printable(&self.state), self.estimate, self.cost);
        write!(f, "h({state}) = {h}, but the goal costs {cost} from there")
    }
}

impl fmt::Display for InconsistentMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = format!("h({}) = {}", printable(&self.from), self.from_estimate);
        let to = format!("h({}) = {}", printable(&self.to), self.to_estimate);
        write!(f, "{from}, but a move of cost {} leads to {to}", self.cost)
    }
}
