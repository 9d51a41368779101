//! Which states `analyze`, `graph` and `sequence` take.

use clap::Args;

use crate::problem::Scope;

#[derive(Args, Clone, Copy, Default)]
pub struct ScopeSettings {
    /// Take only the states that the start reaches
    #[arg(long)]
    pub reachable: bool,
}

impl ScopeSettings {
    pub fn scope(self) -> Scope {
        if self.reachable {
            Scope::Reachable
        } else {
            Scope::Whole
        }
    }

    /// What to try where a diameter is infinite.
    pub fn advice(self) -> Option<&'static str> {
        (!self.reachable).then_some("--reachable takes only the states that the start reaches")
    }
}
