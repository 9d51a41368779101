//! Exact distances on three pegs, in decimal digits.

use criterion::{BenchmarkId, Criterion, SamplingMode};
use hanoi_search::{Puzzle, Rules, solve};

use crate::random_state;

pub fn three_pegs(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("distance");
    group.sampling_mode(SamplingMode::Flat);
    let cases = [
        ("linear", 100_000),
        ("linear", 1_000_000),
        ("classic", 100_000),
        ("classic", 1_000_000),
        ("cyclic", 100_000),
        ("A-B=2,B-C=3,A-C=4", 100_000),
    ];
    for (rule, disks) in cases {
        let rules = Rules::new(rule.parse().unwrap());
        let [start, goal] = [1, 2].map(|seed| random_state(3, disks, seed));
        let puzzle = Puzzle::new(rules, start, goal).unwrap();
        group.bench_function(BenchmarkId::new(rule, disks), |bencher| {
            bencher.iter(|| solve(&puzzle).solved().unwrap().cost().to_string());
        });
    }
}
