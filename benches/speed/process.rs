//! Whole processes, beside the system's own tools.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use criterion::{Criterion, SamplingMode, Throughput};
use hanoi_search::format::{Format, Listing};
use hanoi_search::{BigUint, Budget, NamedRule, Puzzle, Rules, solve};
use itertools::Itertools;

use crate::random_state;

const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");

/// Runs a program in `folder`, reads its output through a pipe, and returns how much that was.
fn drain(folder: &Path, program: &str, arguments: &str) -> u64 {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(folder);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut pipe, mut buffer) = (child.stdout.take().unwrap(), vec![0; 1 << 17]);
    let reads = std::iter::repeat_with(|| pipe.read(&mut buffer).unwrap() as u64);
    let bytes = reads.take_while(|&bytes| bytes > 0).sum();
    assert!(child.wait().unwrap().success());
    bytes
}

/// The stretch of `moves` moves in the solution for 1,000 disks that begins after `skip`.
fn stretch(skip: &BigUint, moves: u32) -> Puzzle {
    let rules = Rules::named(NamedRule::Linear, 3).unwrap();
    let whole = solve(&Puzzle::towers(rules.clone(), 1000).unwrap())
        .into_result()
        .unwrap();
    let state = |steps: &BigUint| {
        whole
            .state_after(steps, &Budget::default())
            .unwrap()
            .unwrap()
    };
    Puzzle::new(rules, state(skip), state(&(skip + moves))).unwrap()
}

/// The exam at its largest: 1,000 disks and 100,000 moves.
pub fn exam(criterion: &mut Criterion) {
    let largest_moves = BigUint::from(3u8).pow(999) - 50_000u32;
    for (name, skip) in [
        ("small disks", BigUint::from(12_345u32)),
        ("disk 1000 moves", largest_moves),
    ] {
        let (puzzle, folder) = (stretch(&skip, 100_000), tempfile::tempdir().unwrap());
        let stacks = [puzzle.start().stacks(3), puzzle.goal().stacks(3)].concat();
        let lists = stacks
            .iter()
            .map(|stack| stack.iter().chain(&[0]).join(" "))
            .join("\n");
        fs::write(folder.path().join("input.txt"), format!("1000\n{lists}\n")).unwrap();
        drain(folder.path(), HANOI, "exam");
        let mut group = criterion.benchmark_group(format!("exam/{name}"));
        group.sample_size(50);
        for (name, program, arguments) in [
            ("hanoi", HANOI, "exam"),
            ("cp", "cp", "output.txt copy.txt"),
            (
                "dd with a sync",
                "dd",
                "if=output.txt of=copy.txt bs=1M conv=fsync",
            ),
        ] {
            group.bench_function(name, |bencher| {
                bencher.iter(|| drain(folder.path(), program, arguments));
            });
        }
    }
}

/// Listings into a pipe, in bytes a second.
pub fn pipe(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pipe");
    group.sampling_mode(SamplingMode::Flat);
    let cases = [
        ("dd", "if=/dev/zero bs=64K count=27000"),
        (HANOI, "solve -n 16 --format exam"),
        (HANOI, "solve -n 16 --format text"),
        (HANOI, "solve -n 16 --format homework"),
        (HANOI, "solve -n 17 --format triples"),
        (HANOI, "solve -n 18 --format short"),
        (HANOI, "solve -n 15 --format states"),
        (HANOI, "solve -n 13 --format towers"),
        (HANOI, "solve -n 17 --format exam --rules cyclic"),
        (HANOI, "solve -n 20 --format exam --rules A-B,B-C,CA"),
        (HANOI, "solve -n 28 --format short --rules classic"),
    ];
    for (program, arguments) in cases {
        let run = || drain(Path::new("."), program, arguments);
        group.throughput(Throughput::BytesDecimal(run()));
        group.bench_function(arguments.trim_start_matches("solve "), |bencher| {
            bencher.iter(run);
        });
    }
}

/// Grading a long answer, and a large batch.
pub fn bulk(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let mut group = criterion.benchmark_group("bulk");
    group.sampling_mode(SamplingMode::Flat);
    for rule in ["linear", "classic", "cyclic"] {
        group.bench_function(format!("distance, 100000 puzzles, {rule}"), |bencher| {
            let line = |id: u64| {
                let [from, to] = [2 * id, 2 * id + 1].map(|seed| random_state(3, 20, seed));
                format!(r#"{{"id": {id}, "rules": "{rule}", "from": "{from}", "to": "{to}"}}"#)
            };
            fs::write(
                folder.path().join("batch.jsonl"),
                (0..100_000).map(line).join("\n"),
            )
            .unwrap();
            bencher.iter(|| drain(folder.path(), HANOI, "distance --batch batch.jsonl"));
        });
    }
    let puzzle = stretch(&(BigUint::from(3u8).pow(999) - 5_000_000u32), 10_000_000);
    for format in [Format::Exam, Format::Csv, Format::Jsonl] {
        let name = format!("{format:?}.txt");
        let moves = folder.path().join(&name);
        group.bench_function(format!("check, 10000000 moves, {format:?}"), |bencher| {
            if !moves.exists() {
                let (solution, file) = (
                    solve(&puzzle).into_result().unwrap(),
                    fs::File::create(&moves).unwrap(),
                );
                Listing::new(format)
                    .write(&solution, file, &Budget::default())
                    .unwrap();
            }
            let arguments = format!(
                "check --from {} --to {} --moves {name}",
                puzzle.start(),
                puzzle.goal()
            );
            bencher.iter(|| drain(folder.path(), HANOI, &arguments));
        });
    }
}

/// Puzzles beside the plainest fast path. The proof for 24 disks takes minutes, so it is not here.
pub fn variants(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("variants");
    group.sampling_mode(SamplingMode::Flat);
    for (name, puzzle) in [
        ("costs", "A-B,B-C=2,C-D -n 12"),
        ("capacities", "classic -p 4 -n 13 --capacity 13,6,6,13"),
        ("free disks", "classic -p 4 --to _______________D"),
        ("counting", "classic -p 4 -n 11 --solutions"),
        ("packed layers", "linear -p 4 -n 18"),
        ("pruned towers", "classic -p 5 -n 21"),
    ] {
        let arguments = format!("distance --rules {puzzle}");
        group.bench_function(name, |bencher| {
            bencher.iter(|| drain(Path::new("."), HANOI, &arguments));
        });
    }
}

/// A million edges, as a table and as DOT.
pub fn graph_files(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let edge = |index: u64| {
        (
            index / 4,
            (index / 4 + 1 + index % 4 * 997) % 250_000,
            1 + index * 7 % 90,
        )
    };
    let edges = || (0..1_000_000).map(edge);
    let rows = edges()
        .map(|(from, to, cost)| format!("n{from},n{to},{cost}"))
        .join("\n");
    fs::write(
        folder.path().join("edges.csv"),
        format!("from,to,cost\n{rows}"),
    )
    .unwrap();
    let lines = edges()
        .map(|(from, to, cost)| format!("n{from} -- n{to} [cost={cost}];"))
        .join("\n");
    fs::write(
        folder.path().join("edges.dot"),
        format!("graph {{\n{lines}}}"),
    )
    .unwrap();
    let mut group = criterion.benchmark_group("graph files");
    group.sampling_mode(SamplingMode::Flat);
    for name in ["edges.csv", "edges.dot"] {
        let arguments = format!("distance {name} --from n0 --to n1");
        group.bench_function(name, |bencher| {
            bencher.iter(|| drain(folder.path(), HANOI, &arguments));
        });
    }
}
