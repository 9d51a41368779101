//! The typed requests, as a front end other than the command line makes them.

use hanoi_search::commands::{CompareRequest, DistanceRequest, Problem, SolveRequest};
use hanoi_search::format::{InputFormat, read_puzzle};
use hanoi_search::{Budget, Puzzle};
use serde_json::{from_value, json, to_value};

use crate::support::hanoi;

fn puzzle() -> Puzzle {
    read_puzzle(br#"{"rules": "classic", "disks": 4}"#, InputFormat::Json).unwrap()
}

#[test]
fn a_request_in_json_gives_the_report_of_the_command() {
    let settings =
        json!({"algorithm": "astar", "heuristic": "pdb:2+2", "mod": "7", "skip": "3", "take": 2});
    let request: SolveRequest = from_value(settings).unwrap();
    let request: SolveRequest = from_value(to_value(request).unwrap()).unwrap();
    let report = request.run(&puzzle(), &Budget::default()).unwrap();
    let options = "--algorithm astar --heuristic pdb:2+2 --mod 7 --skip 3 --take 2 --json";
    let ran = hanoi(&format!("solve --rules classic -n 4 {options}"));
    assert_eq!(to_value(report).unwrap(), ran.json());
    assert_eq!(ran.json()["solution"], json!(["3:AB", "1:CA"]));
}

#[test]
fn only_the_command_line_names_a_flag() {
    let report = DistanceRequest::default().run(&puzzle(), &Budget::default().max_states(3));
    let limit = to_value(report.unwrap()).unwrap()["limit"].to_string();
    assert!(limit.contains("raise `max_states`"), "{limit}");
    let ran = hanoi("distance --rules classic -n 4 --max-states 3");
    ran.exits(3).says(&["raise --max-states"]);

    let error = read_puzzle(br#"{"from": "D"}"#, InputFormat::Json).unwrap_err();
    assert!(error.fix().contains("give `pegs` 4"), "{error}");
}

#[test]
fn a_front_end_without_a_clock_gets_no_times() {
    let request: CompareRequest = from_value(json!({"algorithms": ["bfs"]})).unwrap();
    let report = to_value(
        request
            .run(&Problem::Puzzle(puzzle().into()), &Budget::default())
            .unwrap(),
    )
    .unwrap();
    assert_eq!(
        [&report["runs"][0]["cost"], &report["runs"][0]["seconds"]],
        [&json!("15"), &json!(null)]
    );
}
