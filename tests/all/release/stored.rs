//! Files in version 1 of each format, and what the released commands made of them.
//!
//! In `v1/outputs.txt`, a line `$ STATUS ARGUMENTS` is followed by that command's output.
//! Each of `v1/suites` is cut to its first case, since the others are long.

use std::path::Path;

use itertools::Itertools;
use serde_json::Value;

use crate::support::{Ran, Shell, hanoi};

/// Fields that hold a message for people, whose words may change.
const MESSAGES: [&str; 5] = ["limit", "error", "reason", "notes", "first_failure"];

/// Whether `now` has all that `then` had. An object may have gained fields.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(key, then)| {
            now.get(key)
                .is_some_and(|now| MESSAGES.contains(&key.as_str()) || keeps(now, then))
        }),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn stored_files_and_output_formats_keep_their_meaning() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/all/release/v1");
    for case in include_str!("v1/outputs.txt").split("$ ").skip(1) {
        let (command, released) = case.split_once('\n').unwrap();
        let words = command.split(' ').collect_vec();
        let output = Shell::new()
            .command(&words[1..])
            .current_dir(&folder)
            .output();
        let ran = Ran::from(output.unwrap()).exits(words[0].parse().unwrap());
        for (now, then) in ran.out.lines().zip_eq(released.lines()) {
            let is_kept = match [now, then].map(serde_json::from_str::<Value>) {
                [Ok(now), Ok(then @ Value::Object(_))] => keeps(&now, &then),
                // A DOT node may have gained these attributes.
                _ => now.replace("start=true, ", "").replace("goal=true, ", "") == then,
            };
            assert!(is_kept, "{command}\n now: {now}\nthen: {then}");
        }
    }
}

#[test]
fn every_command_keeps_its_options() {
    for line in include_str!("v1/options.txt").lines() {
        let (command, options) = line.split_once(' ').unwrap();
        let help = hanoi(&format!("help {command}")).text();
        let words = help.split([' ', ',', '\n']).collect_vec();
        for option in options.split(' ') {
            assert!(words.contains(&option), "{command} {option}");
        }
    }
}

/// Each folder has a search that was stopped within a layer. Only a resumed run ends within the limit.
#[test]
fn stored_checkpoints_resume() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/all/release/v1/checkpoints");
    for line in include_str!("v1/checkpoints/commands.txt").lines() {
        let (name, states, command) = line.splitn(3, ' ').collect_tuple().unwrap();
        let shell = Shell::new();
        for entry in stored.join(name).read_dir().unwrap().map(Result::unwrap) {
            std::fs::copy(entry.path(), shell.path("").join(entry.file_name())).unwrap();
        }
        let limited = format!("{command} --max-states {states}");
        hanoi(&limited).exits(3);
        let resumed = shell.run(&format!("{limited} --checkpoint ."));
        assert_eq!(resumed.text(), hanoi(command).text());
    }
}
