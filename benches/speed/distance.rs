//! Exact distances on three pegs, in decimal digits.

use criterion::{BenchmarkId, Criterion, SamplingMode};
use hanoi_search::{NamedRule, Puzzle, RulePart, Rules, Solver, Stacking, solve};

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

/// Tower to tower under rules that need the decomposition by levels.
pub fn rich_rules(criterion: &mut Criterion) {
    let classic = || Rules::named(NamedRule::Classic, 3).unwrap();
    let with = |rules: Rules, part, text: &str| {
        rules.with_expression(part, text.parse().unwrap()).unwrap()
    };
    let magnetic = || classic().with_stacking(Stacking::Magnetic);
    let posts = "(to != A || face_up) && (to != C || !face_up)";
    let coloured = with(classic(), RulePart::DiskColour, "disk % 3");
    let cases = [
        ("magnetic", magnetic(), 1000),
        (
            "coloured posts",
            with(magnetic(), RulePart::AllowIf, posts),
            1000,
        ),
        (
            "rainbow",
            with(
                coloured,
                RulePart::AllowIf,
                "top == 0 || colour != top_colour",
            ),
            1000,
        ),
        (
            "pairs",
            with(classic(), RulePart::DiskSize, "(disk + 1) / 2"),
            1000,
        ),
        (
            "eleven sizes",
            with(classic(), RulePart::DiskSize, "(disk - 1) * 11 / n"),
            990,
        ),
        (
            "cost by height",
            with(classic(), RulePart::MoveCost, "height + 1"),
            60,
        ),
        (
            "capacity",
            classic().with_capacity(vec![60, 59, 60]).unwrap(),
            60,
        ),
    ];
    let mut group = criterion.benchmark_group("rich");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (name, rules, disks) in cases {
        let puzzle = Puzzle::towers(rules, disks).unwrap();
        group.bench_function(BenchmarkId::new(name, disks), |bencher| {
            bencher.iter(|| Solver::default().distance(&puzzle).unwrap());
        });
    }
}
