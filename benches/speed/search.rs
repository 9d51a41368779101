//! The tile search beside pathfinding on a hand-packed `u64`.

use criterion::{Criterion, SamplingMode, Throughput};
use hanoi_search::graph::StateGraph;
use hanoi_search::search::Algorithm;
use hanoi_search::{Budget, Engine, NamedRule, Puzzle, Rules, Solver};
use pathfinding::prelude::bfs_reach;
use smallvec::SmallVec;

use crate::random_state;

/// Classic moves written by hand, for states with `BITS` bits for each disk.
fn packed_moves<const PEGS: usize, const BITS: u64>(state: u64, disks: u64) -> SmallVec<[u64; 10]> {
    let mut tops = [u64::MAX; PEGS];
    for disk in (0..disks).rev() {
        tops[(state >> (BITS * disk) & ((1 << BITS) - 1)) as usize] = disk;
    }
    let mut next = SmallVec::new();
    for (from, to) in (0..PEGS).flat_map(|from| (0..PEGS).map(move |to| (from, to))) {
        if tops[from] < tops[to] {
            next.push(state ^ ((from ^ to) as u64) << (BITS * tops[from]));
        }
    }
    next
}

fn classic(pegs: usize) -> Rules {
    Rules::named(NamedRule::Classic, pegs).unwrap()
}

/// Complete searches, in states a second. Pathfinding gets fewer disks, which flatters it.
pub fn layers(criterion: &mut Criterion) {
    fn compare<const PEGS: usize>(criterion: &mut Criterion, few: u32, many: u32) {
        let mut group = criterion.benchmark_group(format!("layers/{PEGS} pegs"));
        group.sampling_mode(SamplingMode::Flat);
        group.throughput(Throughput::Elements((PEGS as u64).pow(few)));
        group.bench_function(format!("bfs_reach, {few} disks"), |bencher| {
            bencher
                .iter(|| bfs_reach(0, |&state| packed_moves::<PEGS, 3>(state, few.into())).count());
        });
        group.throughput(Throughput::Elements((PEGS as u64).pow(many)));
        let tower = Puzzle::towers(classic(PEGS), many as usize).unwrap();
        let start = random_state(PEGS as u32, many as usize, 1);
        let random = Puzzle::new(classic(PEGS), start.clone(), start).unwrap();
        for (name, puzzle, threads) in [
            ("random", &random, 1),
            ("random", &random, 2),
            ("tower", &tower, 2),
        ] {
            let solver = Solver::default().budget(Budget::default().max_threads(threads));
            group.bench_function(
                format!("tiles, {many} disks, {name}, {threads} threads"),
                |bencher| {
                    bencher.iter(|| solver.layers(puzzle, |_, _| {}));
                },
            );
        }
    }
    compare::<4>(criterion, 11, 14);
    compare::<5>(criterion, 10, 12);
}

/// A random pair on four pegs, moves included.
pub fn pairs(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pair");
    group.sampling_mode(SamplingMode::Flat);
    for (algorithm, disks) in [
        (Engine::Search(Algorithm::Bidirectional), 13),
        (Engine::Tiles, 13),
        (Engine::Tiles, 16),
    ] {
        let [start, goal] = [1, 2].map(|seed| random_state(4, disks, seed));
        let puzzle = Puzzle::new(classic(4), start, goal).unwrap();
        let solver = Solver::default().algorithm(algorithm);
        group.bench_function(format!("{algorithm}, {disks} disks"), |bencher| {
            bencher.iter(|| solver.solve(&puzzle));
        });
    }
}

pub fn all_pairs(criterion: &mut Criterion) {
    let (puzzle, budget) = (Puzzle::towers(classic(3), 8).unwrap(), Budget::default());
    let space = puzzle.space();
    criterion.bench_function("analyze/8 classic disks", |bencher| {
        bencher.iter(|| StateGraph::whole(&space, &budget)?.statistics(&budget));
    });
}
