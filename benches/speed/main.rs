//! The speed targets, each beside what it is measured against. `docs/performance.md` has figures.
//!
//! `cargo bench -- pipe` runs one group. The groups that time whole processes need a Unix shell.

mod distance;
mod process;
mod search;

use std::time::Duration;

use criterion::Criterion;
use hanoi_search::{Peg, State};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The same random state on every run.
fn random_state(pegs: u32, disks: usize, seed: u64) -> State {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let word = (0..disks).filter_map(|_| Peg::new((random.next_u32() % pegs) as usize));
    State::from_pegs(word).unwrap()
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    process::exam(&mut criterion);
    process::pipe(&mut criterion);
    process::bulk(&mut criterion);
    process::variants(&mut criterion);
    process::graph_files(&mut criterion);
    distance::three_pegs(&mut criterion);
    distance::rich_rules(&mut criterion);
    search::layers(&mut criterion);
    search::pairs(&mut criterion);
    search::all_pairs(&mut criterion);
    criterion.final_summary();
}
