//! What the tests share.

pub mod mixture;
pub mod model;
#[cfg(target_os = "linux")]
pub mod process;
mod shell;

use proptest::test_runner::{Config, RngSeed};

pub use shell::{LONGEST_TEST, Ran, Shell, hanoi};

/// Settings under which a property test tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x4841_4e4f),
        failure_persistence: None,
        ..Config::default()
    }
}
