//! Figures from the literature, and small puzzles that other solvers have got wrong.

use serde_json::json;

use crate::support::{Shell, hanoi};

/// The puzzle, its least cost (`None` if unreachable) and its number of cheapest solutions.
#[rustfmt::skip]
const TRAPS: &[(&str, Option<u32>, u32)] = &[
    ("--rules linear --from BAA --to ABB", Some(11), 1),
    ("--rules linear --from CCCCCA --to CCCCCB", Some(1), 1),
    ("--rules classic --from BBA --to AAB", Some(5), 1),
    ("--rules AB,BC,CA,BA --from AAAB --to AAAA", Some(26), 1),
    ("--rules A-B,B-C,CA --from AAAB --to AAAA", Some(21), 1),
    ("--rules classic --from BA --to AB", Some(3), 2),
    ("--rules classic -p 4 --from AAAA --to DDDD", Some(9), 22),
    ("--rules classic --from AB --to AB", Some(0), 1),
    ("--rules classic --from BA --to BB", Some(3), 1),
    ("--rules cyclic --from AA --to BB", Some(5), 1),
    ("--rules cyclic --from BB --to AA", Some(7), 1),
    ("--rules A-B=4,B-C=4,A-C=7 --from A --to C", Some(7), 1),
    ("--rules A-B=1,B-C=1,A-C=9 --from A --to C", Some(2), 1),
    ("--rules A-B=1,B-C=1,A-C=5 --from AA --to CC", Some(7), 1),
    ("--rules AB,BC --from AA --to CC", None, 0),
    ("--rules AB,BC,AC --from AA --to CC", Some(3), 1),
    ("--rules AB,BC,AC --from AAA --to CCC", None, 0),
    ("--rules classic -p 4 --from B --to C", Some(1), 1),
    ("--rules linear --from AAAAAAAAAAAA --to CCCCCCCCCCCC", Some(531_440), 1),
];

/// The source, the rule, and the tower-to-tower costs from one disk up.
#[rustfmt::skip]
const SEQUENCES: &[(&str, &str, &str)] = &[
    ("OEIS A024023", "--rules linear -p 3 --from A --to C",
     "2 8 26 80 242 728 2186 6560 19682 59048 177146 531440 1594322 4782968 14348906 43046720 \
      129140162 387420488 1162261466 3486784400 10460353202 31381059608 94143178826 \
      282429536480 847288609442"),
    ("OEIS A005665", "--rules cyclic -p 3 --from A --to B",
     "1 5 15 43 119 327 895 2447 6687 18271 49919 136383 372607 1017983 2781183 7598335 \
      20759039 56714751 154947583 423324671 1156544511 3159738367 8632565759 23584608255 \
      64434348031"),
    ("OEIS A026599", "--rules AB,BC,CA,BA -p 3 --from B --to A",
     "1 3 9 23 61 155 401 1023 2629 6723 17241 44135 113101 289643 742049 1900623 4868821 \
      12471315 31946601 81831863 209618269 536945723 1375418801 3523201695 9024876901"),
    ("Sapir 2004", "--rules A-B,B-C,CA -p 3 --from A --to C",
     "2 7 19 47 113 267 629 1475 3461 8107 19005 44515 104325 244379 572653 1341523 3143381 \
      7364171 17254653 40424579"),
    ("OEIS A007664", "--rules classic -p 4 --from A --to D",
     "1 3 5 9 13 17 25 33 41 49 65 81 97 113 129 161 193 225 257 289 321 385 449 513 577 641 \
      705 769 897 1025 1153 1281 1409 1537 1665 1793 2049 2305 2561 2817 3073 3329 3585 3841 \
      4097 4609 5121 5633"),
    ("OEIS A007665", "--rules classic -p 5 --from A --to E",
     "1 3 5 7 11 15 19 23 27 31 39 47"),
    ("OEIS A160002", "--rules linear -p 4 --from A --to D",
     "3 10 19 34 57 88 123 176 253 342 449 572"),
    ("OEIS A291877", "--rules star -p 4 --from A --to B",
     "1 4 7 14 23 32 47 68 93 120 153 198"),
    ("OEIS A292764", "--rules cyclic -p 4 --from A --to C",
     "2 8 18 36 66 120 210 360 618 1052 1790 3040"),
    ("OEIS A183118", "--rules classic -p 3 --from A --to C --stacking magnetic",
     "1 4 11 30 83 236 687 2026 6023 17984"),
    ("computed by breadth-first search", "--rules classic -p 3 --from A --to C --stacking within:2",
     "1 3 5 9 13 21 29 45"),
    ("computed by Dijkstra", "--rules odd-even.toml",
     "1 3 5 9 15 23 35 53"),
];

#[test]
fn every_exact_algorithm_escapes_the_traps() {
    for &(puzzle, cost, solutions) in TRAPS {
        let runs = hanoi(&format!("compare {puzzle} --json --max-states 600000"))
            .exits(0)
            .json();
        for run in runs["runs"].as_array().unwrap() {
            let name = run["algorithm"].as_str().unwrap();
            let counts_moves = puzzle.contains('=') && ["bfs", "iddfs"].contains(&name);
            if run["status"] == "limit" {
                assert!(["iddfs", "idastar"].contains(&name), "{puzzle}: {run}");
            } else if !counts_moves && !["dfs", "greedy"].contains(&name) {
                assert_eq!(
                    run["cost"],
                    json!(cost.map(|c| c.to_string())),
                    "{puzzle}: {run}"
                );
            }
        }
        let ran =
            hanoi(&format!("distance {puzzle} --solutions --json")).exits(cost.is_none().into());
        assert_eq!(
            ran.json()["cost"],
            json!(cost.map(|cost| cost.to_string())),
            "{puzzle}"
        );
        assert_eq!(ran.json()["solutions"], solutions.to_string(), "{puzzle}");
    }
}

#[test]
fn tower_sequences() {
    let shell = Shell::new();
    shell.write(
        "odd-even.toml",
        include_str!("../../docs/examples/odd-even.toml"),
    );
    for (source, rule, values) in SEQUENCES {
        let values: Vec<_> = values.split(' ').collect();
        let ran = shell
            .run(&format!("sequence {rule} -n {} --json", values.len()))
            .exits(0);
        assert_eq!(ran.json()["values"], json!(values), "{source}");
    }
}

/// OEIS A290004, doubled for ordered pairs, and A340309.
#[test]
fn all_pairs_on_three_classic_pegs() {
    let sums = [6, 144, 2838, 53160, 975_678, 17_734_176, 320_782_470];
    let ties = [0, 6, 48, 282, 1476, 7302, 35016];
    for (disks, (sum, tied)) in (1..).zip(sums.into_iter().zip(ties)) {
        let report = hanoi(&format!("analyze --rules classic -n {disks} --json")).json();
        assert_eq!(report["distance_sum"], sum.to_string());
        assert_eq!(report["tied_pairs"], tied);
        assert_eq!(report["diameter"], (1 << disks) - 1);
    }
}

/// The sum of the 36 x 36 table in PEBL (Mueller).
#[test]
fn tower_of_london() {
    let report =
        hanoi("analyze --rules classic -n 3 --stacking any --capacity 3,2,1 --json").json();
    let found = ["states", "diameter", "distance_sum"].map(|key| report[key].clone());
    assert_eq!(found, [json!(36), json!(8), json!("5490")]);
}

/// Korf 2004.
#[test]
fn four_peg_layers() {
    let radii = [1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81];
    let widths = [
        3, 6, 30, 72, 282, 918, 2568, 9060, 31638, 109_890, 335_292, 1_174_230,
    ];
    for (disks, (radius, width)) in (1..).zip(radii.into_iter().zip(widths)) {
        let report = hanoi(&format!("layers --rules classic -p 4 -n {disks} --json")).json();
        let found = ["states", "radius", "width"].map(|key| report[key].clone());
        assert_eq!(found, [json!(4u64.pow(disks)), json!(radius), json!(width)]);
    }
}

/// The first puzzles of SPL-BGU/BiHS-Consistent-F2E.
#[test]
fn four_peg_puzzles_of_twelve_disks() {
    for (from, cost) in [
        ("ACCADDBCDBBD", "53"),
        ("AAADBCBDDABA", "63"),
        ("BCBADCBCBBCC", "66"),
        ("ADBDAACADBBD", "48"),
    ] {
        let report = hanoi(&format!("solve --rules classic -p 4 --from {from} --json")).json();
        assert_eq!([&report["cost"], &report["algorithm"]], [cost, "tiles"]);
        assert_eq!(
            report["solution"].as_array().unwrap().len().to_string(),
            cost
        );
    }
}

/// OEIS A035512 counts the strongly connected digraphs.
#[test]
fn the_survey_finds_every_peg_graph() {
    for (pegs, graphs) in [(3, 5), (4, 83), (5, 5048)] {
        let report = hanoi(&format!("survey -p {pegs} -n {} --json", 6 - pegs)).json();
        let rules = report["rules"].as_array().unwrap();
        assert_eq!(rules.len(), graphs);
        let linear = rules
            .iter()
            .find(|entry| entry["name"] == "linear")
            .unwrap();
        let across = &linear["sequences"][pegs - 2]["values"];
        assert_eq!(
            *across,
            [json!(["2", "8", "26"]), json!(["3", "10"]), json!(["4"])][pegs - 3]
        );
    }
}
