//! Which searches to run side by side: each informed algorithm once for each heuristic and weight.

use std::str::FromStr;

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use crate::hanoi::solve::{Heuristic, Solver};
use crate::search::budget::Budget;
use crate::search::{Algorithm, Conventions, Ties};
use crate::text::{ReadError, Setting, Text, message};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Runs {
    pub algorithms: Vec<Text<Algorithm>>,
    /// By name, since each domain has its own. With none, the usual one.
    pub heuristics: Vec<String>,
    pub weights: Vec<f64>,
    #[serde(flatten)]
    pub conventions: Conventions,
}

/// One search, with a heuristic of type `H`.
#[derive(Clone, Debug)]
pub(super) struct RunSettings<H> {
    pub algorithm: Algorithm,
    pub heuristic: Option<H>,
    pub weight: f64,
    pub conventions: Conventions,
    /// What tells it from the algorithm's other runs.
    pub variant: Option<String>,
}

impl Runs {
    /// The runs of the algorithms that were asked for, or else of the `usual` ones.
    pub(super) fn each<H: FromStr<Err = ReadError>>(
        &self,
        usual: &[Algorithm],
    ) -> Result<Vec<RunSettings<H>>, ReadError> {
        let asked = self.algorithms.iter().map(|asked| asked.0).collect_vec();
        let algorithms = if asked.is_empty() { usual } else { &asked };
        let names = self
            .heuristics
            .iter()
            .map(|name| name.trim().to_lowercase());
        let names = or_none(names.unique());
        let weights = or_none(self.weights.iter().unique_by(|weight| weight.to_bits()));
        let mut runs = Vec::new();
        for &algorithm in algorithms {
            self.expect_number(algorithm)?;
            let is_informed = self.is_informed(algorithm);
            for (index, (name, weight)) in iproduct!(&names, &weights).enumerate() {
                let parts = [
                    name.clone().filter(|_| names.len() > 1),
                    weight
                        .filter(|_| weights.len() > 1)
                        .map(|weight| format!("x{weight}")),
                ];
                let variant = parts.into_iter().flatten().join(" ");
                let run = RunSettings {
                    algorithm,
                    heuristic: name.as_deref().map(str::parse).transpose()?,
                    weight: weight.copied().unwrap_or(1.0),
                    conventions: self.conventions,
                    variant: (is_informed && !variant.is_empty()).then_some(variant),
                };
                if is_informed || index == 0 {
                    runs.push(run);
                }
            }
        }
        Ok(runs)
    }

    /// Whether an algorithm's runs use the heuristic.
    pub fn is_informed(&self, algorithm: Algorithm) -> bool {
        algorithm.is_informed()
            || algorithm.is_search() && self.conventions.ties == Some(Ties::Estimate)
    }

    /// Refuses an algorithm whose number is missing.
    pub fn expect_number(&self, algorithm: Algorithm) -> Result<(), ReadError> {
        let (what, setting) = match algorithm {
            Algorithm::Dls if self.conventions.depth_limit.is_none() => {
                ("depth limit", Setting::DepthLimit)
            }
            Algorithm::Beam if self.conventions.beam_width.is_none() => {
                ("width", Setting::BeamWidth)
            }
            _ => return Ok(()),
        };
        Err(ReadError::new(
            format!("{algorithm} needs a {what}"),
            message!["give ", setting],
        ))
    }

    /// These algorithms, and those whose number is given.
    pub(super) fn with_numbered(&self, usual: &[Algorithm]) -> Vec<Algorithm> {
        let dls = self.conventions.depth_limit.map(|_| Algorithm::Dls);
        let beam = self.conventions.beam_width.map(|_| Algorithm::Beam);
        usual.iter().copied().chain(dls).chain(beam).collect()
    }

    /// The heuristic and the weight that all informed runs share, for a heading.
    pub(super) fn shared(&self, heuristic: &str) -> Vec<String> {
        let heuristic = (self.heuristics.len() <= 1).then(|| format!("heuristic {heuristic}"));
        let weight = self.weights.iter().exactly_one().ok();
        heuristic
            .into_iter()
            .chain(weight.map(|weight| format!("weight {weight}")))
            .collect()
    }
}

/// The items, or one `None` if there are none.
fn or_none<T>(items: impl Iterator<Item = T>) -> Vec<Option<T>> {
    items.map(Some).pad_using(1, |_| None).collect()
}

impl RunSettings<Heuristic> {
    pub fn solver(&self, budget: Budget) -> Solver {
        let mut solver = Solver::default().algorithm(self.algorithm).budget(budget);
        solver.conventions = self.conventions;
        let solver = solver.heuristic(self.heuristic.clone().unwrap_or_default());
        solver.weight(self.weight)
    }
}
