//! `survey`: every peg graph of one size, with its costs from tower to tower.

use clap::Args;
use itertools::Itertools;
use num_bigint::BigUint;
use serde::Serialize;

use crate::hanoi::puzzle::{Rules, Stacking};
use crate::hanoi::study::{Place, Surveyed, find, survey};
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::{Limit, ReportStatus};
use crate::text::Text;

#[derive(Args)]
pub struct SurveySettings {
    /// The number of pegs: 3 (5 graphs), 4 (83) or 5 (5048) [default: 3, or what --rules implies]
    #[arg(short, long, value_name = "P", value_parser = clap::value_parser!(u8).range(3..=5))]
    pub pegs: Option<u8>,
    /// The most disks, up to 1000 [default: 8, or 3 on five pegs]
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    pub disks: Option<u16>,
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

impl SurveySettings {
    /// With `own` rules, the report has only their graph, as the survey labels it.
    pub fn run(&self, own: Option<&Rules>, budget: &Budget) -> Result<SurveyReport, Error> {
        let pegs = own.map_or(self.pegs.unwrap_or(3).into(), Rules::pegs);
        if !(3..=5).contains(&pegs) {
            return Err(Error::input("there is no such survey", "use 3 to 5 pegs"));
        }
        let disks = self
            .disks
            .map_or(if pegs == 5 { 3 } else { 8 }, usize::from);
        let found = own.map(place_of).transpose()?;
        let (graphs, limit) = survey(pegs, disks, found.as_ref(), budget);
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

fn place_of(rules: &Rules) -> Result<Place, Error> {
    let is_graph = rules.is_plain()
        && rules.stacking() == Stacking::Smaller
        && rules.capacity().is_none()
        && rules.disk_rules().len() == 0;
    let refuse = |why| {
        Error::input(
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
            sequences: pairs
                .sorted_unstable_by_key(|pair| (pair.from, pair.to))
                .collect(),
        }
    }
}
