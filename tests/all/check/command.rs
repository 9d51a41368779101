//! What the command prints, and how it exits.

use serde_json::json;

use crate::support::{Ran, Shell, hanoi};

const LONGER: &str = "1:AB\n2:AC\n1:BA\n1:AC\n";

fn check(options: &str, moves: &str) -> Ran {
    Shell::new().feed(&format!("check --moves - {options}"), moves)
}

fn two_disks(options: &str, moves: &str) -> Ran {
    check(&format!("--rules classic -n 2 {options}"), moves)
}

#[test]
fn each_verdict_has_its_status() {
    for (moves, verdict, status, if_valid_is_enough) in [
        ("1:AB\n2:AC\n1:BC", "optimal", 0, 0),
        (LONGER, "longer", 1, 0),
        ("1:AB", "unfinished", 1, 1),
        ("", "unfinished", 1, 1),
        ("1:AC\n2:AC", "illegal", 1, 1),
        ("No idea.", "unreadable", 2, 2),
    ] {
        assert!(two_disks("", moves).exits(status).out.starts_with(verdict));
        let lenient = two_disks("--accept valid --json", moves).exits(if_valid_is_enough);
        assert_eq!(lenient.json()["verdict"], verdict);
    }
}

#[test]
fn a_longer_solution_is_told_where_it_lost_ground() {
    let report = two_disks("--json", &format!("Answer:\n{LONGER}")).json();
    let expected = json!({
        "verdict": "longer", "moves": "4", "cost": "4", "optimal_cost": "3", "remaining_cost": "0",
        "first_illegal": null, "first_wasted": 3, "final_state": "CC", "lines": [2, 5], "first_peg": null, "notes": [],
    });
    assert_eq!(report, expected);
    let once = "1:BA\n2:BC\n1:AC\n3:AB\n1:CB\n2:CA\n1:BA";
    let ran = check("--rules classic --from BBA --to AAB", once);
    assert!(
        ran.out
            .starts_with("longer: 7 moves, 2 more than the least possible, 5")
    );
}

#[test]
fn an_illegal_move_comes_with_its_line_reason_and_towers() {
    let ran = check("-n 2", "1:AB\n\n2:AC\n1:BC").exits(1);
    let expected = "illegal: move 2, on line 3: the rules do not let disk 2 go from peg A to peg C; \
                    --rules classic allows it\nthe towers before the illegal move:\n  A: 2\n  B: 1\n  C:\n";
    assert_eq!(ran.out, expected);
    assert!(!check("-n 2", "2:AC").out.contains("classic"));
}

#[test]
fn only_a_solution_waits_for_the_least_cost() {
    let far = "--rules star -p 5 -n 200 --json";
    let report = check(far, "1:AB\n2:AB").exits(1).json();
    assert_eq!(report["first_illegal"]["step"], 2);
    assert_eq!(report["optimal_cost"], json!(null));

    let puzzle = "--rules ring -p 4 -n 5";
    let moves = hanoi(&format!("solve {puzzle}")).text();
    let ran = check(&format!("{puzzle} --max-states 10"), &moves).exits(3);
    assert!(ran.says(&["--max-states"]).out.starts_with("valid"));
    check(&format!("{puzzle} --max-states 10 --accept valid"), &moves).exits(0);
}

#[test]
fn a_doubt_about_the_numbering_names_the_option() {
    check("--rules classic -n 1 --from B", "1 2")
        .exits(2)
        .says(&["ambiguous", "--first-peg"]);
    check("--rules classic -n 1 --from B --first-peg 0", "1 2").exits(0);
    check("--rules classic -n 1 --to B", "[[1, 1, 2]]")
        .exits(2)
        .says(&["--first-peg 1"]);
    let from_one = "[[1,1,2],[2,1,3],[1,2,3]]";
    two_disks("", from_one)
        .exits(0)
        .says(&["counted from 1", "--first-peg 0"]);
    two_disks("--first-peg 0", from_one).exits(1);
    // One slip does not change the numbering of all the other moves.
    let slip = "Move disk 1 from peg 1 to peg 2\nMove disk 2 from peg 1 to peg 0";
    assert!(
        two_disks("", slip)
            .out
            .contains("move 2, on line 2: there is no peg 0")
    );
}

#[test]
fn strict_takes_nothing_but_the_format() {
    for (format, moves, line) in [
        ("short", "1:AB\n2:ac\n1:BC", 2),
        ("short", "Moves:\n1:AB\n2:AC\n1:BC", 1),
        ("text", "Move disk 1 from peg A to peg B", 1),
        ("csv", "step,disk,from,to\n1,1,1,2\n3,2,1,3\n3,1,2,3", 3),
        ("triples", "moves = [[1,0,1],[2,0,2],[1,1,2]]", 1),
        ("triples", "[[1,0,2]]\n[[1,0,1],[2,0,2],[1,1,2]]", 2),
    ] {
        let ran = two_disks(&format!("--strict --format {format}"), moves).exits(2);
        ran.says(&[&format!("line {line}:"), format]);
        assert_ne!(two_disks(&format!("--format {format}"), moves).status, 2);
    }
    two_disks("--strict", "").exits(2).says(&["--format"]);
}

#[test]
fn states_must_follow_each_other_by_one_move() {
    let states = hanoi("solve --rules classic -n 2 --format states").text();
    let states: Vec<_> = states.split("\n\n").collect();
    let skipping = [states[0], states[2], states[3]].join("\n\n");
    two_disks("", &skipping)
        .exits(2)
        .says(&["line 5", "not one move"]);
    two_disks("", &format!("{}\n\n0 :  2\n", states[0]))
        .exits(2)
        .says(&["cut off"]);
    let ran = two_disks("", &format!("{}\n\n0 :  1\n1 :  2\n2 :  -", states[0]));
    assert!(ran.exits(1).out.contains("disk 2 lies under disk 1"));
}

#[test]
fn a_list_of_triples_may_be_one_line_of_megabytes() {
    let moves = hanoi("solve -n 11 --format triples").text();
    let report = check(
        "-n 11 --json --strict --format triples",
        &format!("\n{moves}"),
    )
    .json();
    assert_eq!(
        (&report["verdict"], &report["lines"]),
        (&json!("optimal"), &json!([2, 2]))
    );
}

#[test]
fn a_batch_grades_every_line_and_only_a_bad_line_fails_it() {
    let lines = [
        json!({"id": "a", "reply": "1:AB\n2:AC\n1:BC", "model": "x"}),
        json!({"id": "b", "reply": [[1, 0, 2]], "disks": 1}),
        json!({"id": "c", "reply": "1:AC", "rules": "linear"}),
        json!({"id": "d", "reply": "No."}),
    ]
    .map(|line| format!("{line}\n"))
    .concat();
    let command = "check --batch - --rules classic -n 2 --answer-key reply";
    let ran = Shell::new().feed(command, &lines).exits(0);
    let verdicts: Vec<_> = ran.records().iter().map(|r| r["verdict"].clone()).collect();
    assert_eq!(verdicts, ["optimal", "optimal", "illegal", "unreadable"]);
    ran.says(&["4 lines", "2 optimal"]);

    let ran = Shell::new()
        .feed(command, "{}\n".to_owned() + &lines)
        .exits(2);
    assert_eq!(ran.records().len(), 5);
    assert!(
        ran.records()[0]["error"]
            .to_string()
            .contains("--answer-key")
    );
}

#[test]
fn refuses_what_it_cannot_grade_with() {
    hanoi("check -n 2 --moves missing.txt")
        .exits(4)
        .says(&["missing.txt"]);
    two_disks("--algorithm dfs", "1:AB")
        .exits(2)
        .says(&["cannot prove"]);
}
