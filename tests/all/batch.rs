//! Batches: order, defaults, bad lines and statuses.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use itertools::Itertools;
use serde_json::json;

use crate::support::Shell;

#[test]
fn answers_keep_their_order_on_any_number_of_threads() {
    let line = |id: u32| json!({"id": id, "disks": id % 31, "note": "kept out"});
    let input = (0..6000).map(line).join("\n");
    let run = |threads| {
        Shell::new().feed(
            &format!("distance --batch - --rules classic --threads {threads}"),
            &input,
        )
    };
    let ran = run(4).exits(0).says(&["6000 lines: 6000 solved"]);
    for (id, record) in (0..6000).zip_eq(ran.records()) {
        let cost = ((1u32 << (id % 31)) - 1).to_string();
        assert_eq!(
            [&record["id"], &record["cost"], &record["rules"]],
            [&json!(id), &json!(cost), &json!("classic")]
        );
    }
    assert_eq!(ran.out, run(1).out);
}

#[test]
fn a_bad_line_gets_an_error_record_and_the_rest_go_on() {
    let input = r#"{"id": [1, 2], "disks": 1}
not json

{"id": "typo", "rule": "classic", "disks": 2}
{"id": 12345678901234567890123, "rules": "AB,BC", "disks": 2}
{"disks": 60}"#;
    let ran = Shell::new().feed("solve --batch -", input).exits(2);
    let records = ran.records();
    let statuses = records
        .iter()
        .map(|record| record["status"].as_str().unwrap());
    assert_eq!(
        statuses.collect_vec(),
        ["solved", "error", "error", "unreachable", "limit"]
    );
    assert_eq!(records[0]["solution"], json!(["1:AB", "1:BC"]));
    assert_eq!(
        [&records[0]["id"], &records[2]["id"]],
        [&json!([1, 2]), &json!("typo")]
    );
    assert!(
        records[2]["error"]
            .as_str()
            .unwrap()
            .contains("line 4: there is no key `rule`")
    );
    assert!(ran.out.contains("12345678901234567890123"));
}

#[test]
fn only_errors_and_limits_change_the_status() {
    let shell = Shell::new();
    shell
        .feed("distance --batch -", r#"{"rules": "AB", "disks": 2}"#)
        .exits(0);
    let hard = r#"{"rules": "ring", "pegs": 4, "disks": 12}"#;
    let ran = shell
        .feed("distance --batch - --max-states 100", hard)
        .exits(3);
    assert_eq!(ran.json()["status"], "limit");
    shell.run("distance --batch missing.jsonl").exits(4);
    shell
        .feed("distance --batch -", "")
        .exits(0)
        .says(&["0 lines"]);
}

#[test]
fn a_line_past_the_limit_is_one_bad_line() {
    let input = format!("{}\n{{\"disks\": 2}}\n", "x".repeat(33 << 20));
    let records = Shell::new()
        .feed("distance --batch -", input)
        .exits(2)
        .records();
    assert_eq!([&records[0]["status"], &records[1]["cost"]], ["error", "8"]);
    assert_eq!(records[0]["line"], 1);
}

#[test]
fn each_answer_arrives_before_the_next_line_is_sent() {
    let shell = Shell::new();
    let mut command = shell.command(&["distance", "--batch", "-"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (disks, cost) in [(1, "\"2\""), (2, "\"8\"")] {
        writeln!(child.stdin.as_ref().unwrap(), "{{\"disks\": {disks}}}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(cost));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_line_gets_all_of_the_memory_whatever_the_threads() {
    let input = "{\"disks\": 7}\n{\"disks\": 2}\n{\"disks\": 11}\n";
    let run = |threads| {
        let options = "--rules classic -p 4 --algorithm bfs --max-memory 4M";
        let line = format!("distance --batch - {options} --threads {threads}");
        Shell::new().feed(&line, input).exits(3).records()
    };
    let alone = run(1);
    assert_eq!([&alone[0]["cost"], &alone[2]["status"]], ["25", "limit"]);
    assert_eq!(run(16), alone);
}

#[test]
fn a_state_under_another_name_is_not_passed_over() {
    let input = r#"{"disks": 2, "start": "B"}
{"from": "BB", "to": "BB", "goal": "stay"}"#;
    let records = Shell::new()
        .feed("distance --batch -", input)
        .exits(2)
        .records();
    assert!(records[0]["error"].as_str().unwrap().contains("`from`"));
    assert_eq!(records[1]["note"], "the start already is the goal");
}

#[test]
fn kept_keys_are_copied_as_written_and_displace_nothing() {
    let input = r#"{"disks": 2, "model": "m", "meta": {"t": 0.70}, "cost": "1"}
{"disks": "x", "model": "n"}"#;
    let keep = "--keep model --keep meta --keep cost --keep disks";
    let ran = Shell::new()
        .feed(&format!("distance --batch - {keep}"), input)
        .exits(2);
    let records = ran.records();
    let fields = |line: usize| {
        json!(["model", "cost", "input_cost", "disks"].map(|key| &records[line][key]))
    };
    assert_eq!(
        [fields(0), fields(1)],
        [json!(["m", "8", "1", 2]), json!(["n", null, null, "x"])]
    );
    assert!(ran.out.contains(r#""meta":{"t": 0.70}"#));
}

#[test]
fn no_key_of_an_answer_can_be_kept_twice() {
    let input = r#"{"disks": 2, "answer": "1:AB"}
{"disks": 2, "answer": "none", "to": "A"}
{"disks": 9, "pegs": 5, "rules": "classic", "stacking": "within:2", "answer": "1:AB"}
{"disks": 9, "pegs": 5, "from": "ABABABABA", "answer": "1:AC"}
{}"#;
    let counts = "--solutions --per-disk --mod 7 --pace 1s";
    for command in [
        format!("solve {counts}"),
        format!("distance {counts}"),
        "check".into(),
    ] {
        let line = format!("{command} --batch - --max-states 99");
        let plain = Shell::new().feed(&line, input).records();
        let keys = plain
            .iter()
            .flat_map(|record| record.as_object().unwrap().keys());
        let keep = keys.unique().map(|key| format!("--keep {key}")).join(" ");
        let kept = Shell::new()
            .feed(&format!("{line} {keep}"), input)
            .records();
        for (plain, kept) in plain.iter().zip_eq(kept) {
            assert!(
                plain
                    .as_object()
                    .unwrap()
                    .iter()
                    .all(|(key, value)| kept[key] == *value),
                "{kept}"
            );
        }
    }
}

#[test]
fn a_key_that_seems_to_describe_the_puzzle_is_an_error() {
    let states = json!([
        [[3, 2], [1], []], [[0, 1, 2], [], []], {"A": [3], "B": [2, 1], "C": []}, [0, 0, 2],
        "BAA", "011", "3 2|1|", "[[3,2,1],[],[]]", {"pegs": [[3], [2], [1]]}, "B", 2, "left",
        [["3", "2"], ["1"], []], [[3, 2, 0], [1, 0, 0], [0, 0, 0]], "A: 3 2; B: 1; C:", "(3,2),(1),()",
        {"peg1": [3, 2], "peg2": [1], "peg3": []}
    ]);
    let states = states.as_array().unwrap().iter();
    let mut refused = states
        .map(|state| ("initial_state", state.clone()))
        .collect_vec();
    let names = "num_pegs nPegs peg_count n_discs move-cost MoveCost Disks disk allow_iff rule \
                 disk_sizes flip stacking_rule To frm capacities first_peg start goal";
    refused.extend(names.split(' ').map(|name| (name, json!(4))));
    refused.extend([
        ("a", json!([[3], [2, 1], []])),
        ("b", json!("BAA")),
        ("final_state", json!("BBB")),
    ]);
    let passed = json!({
        "model": "x", "tokens": 90, "top_p": 1, "role": "user", "scores": [1, 2, 3], "grade": "AAA",
        "seed": 123, "n": 8, "start_time": 5, "final_score": 1, "config": {"temperature": 0},
        "time_to_first_token": 2, "source": "paper", "target": "2026-01-01", "state": "done",
        "initial_state": null, "image_jpeg": "", "answer": [[0, 1], [0, 2]], "per_disk": ["4"],
        "prompt": "Move [3, 2, 1] from A | B", "moves": [[1, 0, 2], [2, 0, 1]]
    });
    let run = |keys: Vec<(&str, serde_json::Value)>, options: &str| {
        let lines = keys
            .into_iter()
            .map(|(key, value)| json!({"disks": 3, key: value}));
        Shell::new().feed(
            &format!("distance --batch - {options}"),
            lines.format("\n").to_string(),
        )
    };
    for (record, (key, _)) in run(refused.clone(), "")
        .exits(2)
        .records()
        .iter()
        .zip_eq(&refused)
    {
        let error = record["error"].as_str().unwrap_or_default();
        assert!(
            error.contains(key) && error.contains("--ignore-other-keys"),
            "{key}: {record}"
        );
    }
    let keep = refused
        .iter()
        .map(|(key, _)| format!("--keep {key}"))
        .join(" ");
    run(refused.clone(), &keep).exits(0);
    run(refused, "--ignore-other-keys").exits(0);
    let passed = passed.as_object().unwrap().iter();
    run(
        passed
            .map(|(key, value)| (key.as_str(), value.clone()))
            .collect(),
        "",
    )
    .exits(0);
    let unsized_line = Shell::new().feed("distance --batch -", r#"{"N": 5, "to": "B"}"#);
    assert!(unsized_line.exits(2).out.contains("rename it `disks`"));
}

#[test]
fn our_own_lines_read_back() {
    let shell = Shell::new();
    let line = r#"{"disks": 2, "rules": "classic", "answer": [[1, 0, 1], [2, 0, 1]]}"#;
    let counts = "--solutions --per-disk --mod 7 --pace 1s";
    for written in [
        shell.run("generate -n 3 --count 3").text(),
        shell
            .feed(&format!("solve --batch - {counts}"), line)
            .text(),
        shell.feed("check --batch -", line).text(),
    ] {
        shell.feed("distance --batch -", written).exits(0);
    }
}

#[test]
fn an_answer_that_ends_in_half_an_emoji_is_graded() {
    let line = r#"{"id":"\ud83d\ude00 \\ud83d","disks":1,"answer":"Move disk 1 from A to C\nDone \ud83d"}"#;
    let graded = Shell::new()
        .feed("check --rules classic --batch -", line)
        .exits(0)
        .json();
    assert_eq!(
        [&graded["id"], &graded["verdict"]],
        ["😀 \\ud83d", "optimal"]
    );
}
