//! `survey`: every peg graph of one size, with its costs from tower to tower.

use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Failure, FrontEnd};
use crate::hanoi::puzzle::{Rules, Stacking};
use crate::hanoi::study::{Place, Surveyed, find, survey};
use crate::search::outcome::{Limit, ReportStatus};
use crate::text::Text;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SurveyRequest {
    /// 3 to 5.
    pub pegs: usize,
    /// The most disks; by default 8, or 3 on five pegs.
    pub disks: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct SurveyReport {
    status: ReportStatus,
    pegs: usize,
    pub disks: usize,
    pub rules: Vec<SurveyedRule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<Place>,
    #[serde(skip)]
    pub limit: Option<Limit>,
}

#[derive(Debug, Serialize)]
pub struct SurveyedRule {
    pub rules: String,
    pub name: Option<&'static str>,
    pegs: usize,
    arcs: usize,
    /// One for each ordered pair of pegs, in alphabetical order.
    pub sequences: Vec<TowerCosts>,
}

#[derive(Debug, Serialize)]
pub struct TowerCosts {
    pub from: char,
    pub to: char,
    pub values: Vec<Text<BigUint>>,
    /// The same number for pairs that a symmetry of the rule makes alike.
    #[serde(skip)]
    pub class: usize,
}

impl SurveyRequest {
    /// With `own` rules, the report has only their graph, as the survey labels it.
    pub fn run(&self, own: Option<&Rules>, front: &dyn FrontEnd) -> Result<SurveyReport, Failure> {
        let pegs = self.pegs;
        if !(3..=5).contains(&pegs) {
            return Err(Failure::usage("there is no such survey", "use 3 to 5 pegs"));
        }
        let disks = self.disks.unwrap_or(if pegs == 5 { 3 } else { 8 });
        let found = own.map(place_of).transpose()?;
        let (graphs, limit) = survey(pegs, disks, found.as_ref(), &front.budget());
        Ok(SurveyReport {
            status: limit.map_or(ReportStatus::Complete, |_| ReportStatus::Limit),
            pegs,
            disks,
            rules: graphs.into_iter().map(SurveyedRule::from).collect(),
            found,
            limit,
        })
    }
}

fn place_of(rules: &Rules) -> Result<Place, Failure> {
    let is_graph = rules.is_plain()
        && rules.stacking() == Stacking::Smaller
        && rules.capacity().is_none()
        && rules.disk_rules().len() == 0;
    let refuse = |why| {
        Failure::usage(
            format!("this rule is not in the survey: {why}"),
            "ask `hanoi sequence` for its costs",
        )
    };
    if !is_graph || !rules.graph().has_unit_costs() {
        return Err(refuse("it is more than a peg graph without costs"));
    }
    find(rules.graph()).ok_or_else(|| refuse("some of its pegs cannot reach each other"))
}

impl From<Surveyed> for SurveyedRule {
    fn from(surveyed: Surveyed) -> Self {
        let pairs = (0..)
            .zip(&surveyed.sequences)
            .flat_map(|(class, sequence)| {
                sequence.ends.iter().map(move |(from, to)| TowerCosts {
                    from: from.letter(),
                    to: to.letter(),
                    values: sequence.costs.iter().cloned().map(Text).collect(),
                    class,
                })
            });
        Self {
            rules: surveyed.graph.arc_list(),
            name: surveyed.name,
            pegs: surveyed.graph.pegs(),
            arcs: surveyed.graph.arcs().count(),
            sequences: pairs.sorted_by_key(|pair| (pair.from, pair.to)).collect(),
        }
    }
}
