//! One search as it was asked for.

use crate::search::{Algorithm, Conventions};

/// The algorithm and the heuristic go by name, since a domain may have its own.
#[derive(Clone, Debug)]
pub struct Run {
    pub algorithm: &'static str,
    pub heuristic: Option<String>,
    pub weight: Option<f64>,
    pub(crate) conventions: Conventions,
    /// What tells it from the other runs of its algorithm.
    pub variant: Option<String>,
}

impl Run {
    pub fn names_heuristic(&self) -> bool {
        self.heuristic.is_some() || self.weight.is_some()
    }
}

impl Default for Run {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto.name(),
            heuristic: None,
            weight: None,
            conventions: Conventions::default(),
            variant: None,
        }
    }
}
