//! `hanoi generate`, and the generator behind it.

use hanoi_search::generate::Generator;
use hanoi_search::{Arrangement, BigUint, Error, NamedRule, Puzzle, Rules, State, solve};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::model::{cases, sizes, stacks, state};
use crate::support::{Shell, hanoi, seeded};

/// Each puzzle as `from>to=cost`.
fn generate(options: &str) -> Vec<String> {
    let records = hanoi(&format!("generate {options}")).exits(0).records();
    let brief = |record: &serde_json::Value| {
        let [from, to, cost] = ["from", "to", "cost"].map(|key| record[key].as_str().unwrap());
        format!("{from}>{to}={cost}")
    };
    records.iter().map(brief).collect()
}

fn largest_moves(puzzle: &Puzzle) -> bool {
    puzzle.start().peg_of(puzzle.disks()) != puzzle.goal().peg_of(puzzle.disks())
}

/// These are a promise to users. If one changes, mend the code and not the test.
#[test]
fn a_seed_gives_the_same_puzzles_in_every_release() {
    for (options, expected) in [
        ("-n 5", "CCCAB>BBCCA=59, BABCA>CCABC=137"),
        (
            "-n 6 --rules classic --distance 20..30",
            "ACCACC>CABBBC=20, AAABBC>CBBCAA=30",
        ),
        (
            "-n 5 --rules classic --detour",
            "AACAB>ABBBA=25, BBBAA>ABAAC=28",
        ),
        (
            "-n 12 --rules cyclic --distance 1000",
            "AACCCABBCBAC>BBAABBABABAC=1000, ABABCCBBBBBC>BCBCCACBBBBA=1000",
        ),
        (
            "-n 8 -p 4 --rules star --distance 12",
            "BCAACCAA>AAACCCBA=12, ACDBADBA>BCBBADBC=12",
        ),
        (
            "-n 4 --rules A-B=4,B-C=4,AC=7 --distance 50..60",
            "CAAC>BCCA=57, BCCC>ACAC=58",
        ),
        (
            "-n 3 --rules classic --stacking any --capacity 3,2,1 --distance 5",
            "1 2|3|>ABA=5, |1 2|3>BCB=5",
        ),
        (
            "-n 4 --rules classic --stacking magnetic",
            "CCAC>AACC=6, AACC>BAAA=23",
        ),
        ("-n 4 --from A --distance 9", "AAAA>CCBA=9, AAAA>CCBA=9"),
    ] {
        for threads in [1, 3] {
            let found = generate(&format!("{options} --seed 1 --count 2 --threads {threads}"));
            assert_eq!(found.join(", "), expected, "{options}");
        }
    }
}

#[test]
fn every_line_reads_back_with_its_cost() {
    for options in [
        "-n 30",
        "-n 200 --rules A-B=4,B-C=4,AC=7 --distance 100..120",
        "-n 200 --rules AB,BC",
        "-n 100 -p 4 --rules ring --distance 12",
        "-n 4 --rules classic --stacking magnetic --distance 9..",
        "-n 6 --rules classic --stacking within:2 --distance ..9",
        "-n 3 --rules classic --stacking any --capacity 3,2,1",
        "-n 0 --distance 0",
    ] {
        let lines = hanoi(&format!("generate --count 4 {options}")).exits(0);
        let solved = Shell::new().feed("distance --batch -", &lines.out).exits(0);
        let costs = |records: Vec<serde_json::Value>| -> Vec<_> {
            records
                .iter()
                .map(|record| record["cost"].clone())
                .collect()
        };
        assert_eq!(lines.records().len(), 4);
        assert_eq!(costs(lines.records()), costs(solved.records()), "{options}");
    }
}

#[test]
fn short_puzzles_with_many_disks_often_move_the_largest() {
    for rule in [NamedRule::Linear, NamedRule::Classic, NamedRule::Cyclic] {
        let generator = Generator::new(Rules::named(rule, 3).unwrap(), 1000);
        let generator = generator.at_least(50u8).at_most(50u8);
        let puzzles: Vec<_> = (0..20)
            .map(|index| generator.draw(index).unwrap().0)
            .collect();
        for puzzle in &puzzles {
            assert_eq!(solve(puzzle).solved().unwrap().moves().count(), 50);
        }
        assert!(
            puzzles
                .iter()
                .filter(|puzzle| largest_moves(puzzle))
                .count()
                >= 3
        );
    }
}

#[test]
fn the_largest_disk_makes_a_detour() {
    for (pegs, disks, distance) in [
        (3, 3, None),
        (3, 12, None),
        (3, 12, Some(2049u32)),
        (4, 5, None),
    ] {
        let mut generator = Generator::new(Rules::named(NamedRule::Classic, pegs).unwrap(), disks);
        if let Some(distance) = distance {
            generator = generator.at_least(distance).at_most(distance);
        }
        for index in 0..5 {
            let puzzle = generator.clone().detour().draw(index).unwrap().0;
            let solution = solve(&puzzle).into_result().unwrap();
            assert!(largest_moves(&puzzle));
            assert_eq!(
                solution.moves().filter(|step| step.disk == disks).count(),
                2
            );
        }
    }
}

#[test]
fn refuses_what_is_impossible_and_stops_at_what_it_cannot_settle() {
    for (options, reason) in [
        ("-n 3 --distance 27", "no distance is over 26"),
        (
            "-n 30 --rules classic --distance 1073741824",
            "over 1073741823",
        ),
        ("-n 30 --rules A-B=2,B-C=4 --distance 7", "a multiple of 2"),
        ("-n 30 --detour", "another way round"),
        (
            "-n 30 --rules classic --detour --distance 100",
            "at least 2^29 + 1",
        ),
        ("-n 4 -p 4 --rules classic --distance 10", "every pair"),
        ("-n 4 --capacity 1,1,1", "only 3 disks"),
        ("-n 3 --from A --to C --distance 5", "26 apart"),
        ("-n 3 --distance 5..4", "empty"),
        ("-n 3 --distance five", "20..40"),
        ("-n 3 --format exam --count 2", "one puzzle"),
        ("-n 3 --format exam -p 4", "three pegs"),
    ] {
        hanoi(&format!("generate {options}"))
            .exits(2)
            .says(&[reason]);
    }
    hanoi("generate -n 20 -p 5 --max-states 1000")
        .exits(3)
        .says(&["--max-states"]);
    hanoi("generate -n 100000 -p 5")
        .exits(3)
        .says(&["--max-states"]);
}

#[test]
fn an_exam_suite_keeps_to_the_terms_and_to_old_files() {
    let shell = Shell::new();
    shell.run("generate --exam-suite s --seed 5").exits(0);
    let mut puzzles = Vec::new();
    for number in 1..=20 {
        let [input, output] = ["input", "output"].map(|kind| format!("s/{kind}{number:02}.txt"));
        let graded = shell.run(&format!(
            "check {input} --moves {output} --strict --format exam"
        ));
        graded.exits(0);
        assert!(shell.read(&output).lines().count() <= 100_000);
        let (text, format) = (shell.read(&input), hanoi_search::format::InputFormat::Exam);
        puzzles.push(hanoi_search::format::read_puzzle(text.as_bytes(), format).unwrap());
    }
    let count = |is: &dyn Fn(&Puzzle) -> bool| puzzles.iter().filter(|puzzle| is(puzzle)).count();
    let is_tower = |state: &State| state.stacks(3).iter().any(|s| s.len() == state.disks());
    assert!(count(&|puzzle| is_tower(puzzle.start()) && is_tower(puzzle.goal())) >= 6);
    assert_eq!(count(&|puzzle| puzzle.disks() <= 20), 14);
    assert_eq!(
        count(&|puzzle| puzzle.disks() == 1000 && largest_moves(puzzle)),
        2
    );

    std::fs::remove_file(shell.path("s/input01.txt")).unwrap();
    shell.write("s/output20.txt", "mine");
    shell
        .run("generate --exam-suite s")
        .exits(2)
        .says(&["--force"]);
    assert!(!shell.path("s/input01.txt").exists());
    assert_eq!(shell.read("s/output20.txt"), "mine");
    shell.run("generate --exam-suite s --force").exits(0);
    assert_ne!(shell.read("s/output20.txt"), "mine");
}

proptest! {
    #![proptest_config(seeded(60))]

    /// With one end given, a puzzle is made exactly if the model has one.
    #[test]
    fn a_given_end_gets_a_partner_if_there_is_one(case in cases(), distance in 0..9u64, is_start: bool) {
        let (model, disks) = (&case.model, case.puzzle().disks());
        let generator = Generator::new(model.rules(), disks).at_least(distance).at_most(distance);
        let generator = if is_start { generator.start(state(&case.start)) } else { generator.goals(vec![state(&case.goal).into()]) };
        let cost = |start: &_, goal: &_| model.solve(start, goal).map(|(cost, _)| cost);
        match generator.draw(0) {
            Ok((puzzle, found)) => {
                let [start, goal] = [puzzle.start(), puzzle.goal()].map(|end| stacks(end, model.pegs));
                prop_assert_eq!(found, BigUint::from(distance));
                prop_assert_eq!(cost(&start, &goal), Some(distance));
                let is_kept = if is_start { start == case.start } else { sizes(&goal) == sizes(&case.goal) };
                prop_assert!(is_kept);
            }
            Err(Error::Impossible(_)) => {
                for (other, (way, _)) in model.explore(&case.start) {
                    let fits = if is_start { way == distance && cost(&case.start, &other) == Some(distance) } else { cost(&other, &case.goal) == Some(distance) };
                    prop_assert!(!fits, "{:?} fits", other);
                }
            }
            Err(error) => prop_assert!(false, "{}", error),
        }
    }
}

#[test]
fn distinct_puzzles_go_on_until_there_are_no_more() {
    let ends = |record: &serde_json::Value| format!("{}{}", record["from"], record["to"]);
    let all = hanoi("generate -n 2 --count 73 --distinct")
        .exits(2)
        .says(&["the 72 already made"]);
    assert_eq!(all.records().iter().map(ends).unique().count(), 72);
    // A puzzle that was no repeat stays as it is.
    let line = "generate -n 30 --count 5 --distance 20..90";
    assert_eq!(
        hanoi(&format!("{line} --distinct")).text(),
        hanoi(line).text()
    );
}

#[test]
fn a_generator_takes_free_disks_but_no_detour_to_them() {
    use hanoi_search::generate::Generator;
    use hanoi_search::{NamedRule, Rules, solve};

    let rules = Rules::named(NamedRule::Classic, 3).unwrap();
    let generator = Generator::new(rules.with_capacity(vec![1, 3, 3]).unwrap(), 3);
    let generator = generator.goals(vec!["__C".parse().unwrap()]);
    let (puzzle, cost) = generator.draw(0).unwrap();
    assert_eq!(solve(&puzzle).solved().unwrap().cost(), &cost);
    assert!(
        generator
            .detour()
            .draw(0)
            .unwrap_err()
            .cause()
            .contains("one goal state")
    );
}
