//! `grade --run`: marking a class from its programs.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;

use crate::support::Shell;
use crate::support::process::{finish, signal};

const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");

/// A suite of one case, and a student for each script.
fn class(students: &[(&str, &str)]) -> Shell {
    let shell = Shell::new();
    shell.run("generate --exam-suite suite --count 1").exits(0);
    for (name, script) in students {
        fs::create_dir(shell.path(name)).unwrap();
        shell.write(
            &format!("{name}/run.sh"),
            script.replace("HANOI", &format!("'{HANOI}'")),
        );
    }
    shell
}

/// Each student's mark for the one case.
fn marks(shell: &Shell, arguments: &[&str]) -> Vec<Value> {
    let report = shell
        .call(&[&["grade", "suite", "--json"], arguments].concat(), "")
        .exits(0)
        .json();
    report["students"]
        .as_array()
        .unwrap()
        .iter()
        .map(|own| own["cases"][0].clone())
        .collect()
}

fn is_alive(shell: &Shell, file: &str) -> bool {
    Path::new("/proc").join(shell.read(file).trim()).exists()
}

#[test]
fn a_run_that_goes_wrong_fails_with_its_cause_whatever_it_wrote() {
    let students = [
        ("optimal", "test \"$(ls)\" = input.txt && HANOI exam", ""),
        ("crashed", "HANOI exam; kill -SEGV $$", "SIGSEGV"),
        (
            "failed",
            "HANOI exam; echo out of range >&2; exit 3",
            "status 3: out of range",
        ),
        ("flooded", "yes > output.txt", "flooded"),
        ("missing", "HANOI solve input.txt --format exam", "--stdio"),
        ("unfinished", "touch output.txt", "after 0 moves"),
        ("unreadable", "mkfifo output.txt", "no plain file"),
    ];
    let shell = class(&students.map(|own| (own.0, own.1)));
    let options = ["--run", "sh {}/run.sh", "--time-limit", "1min"];
    let found = marks(&shell, &[&students.map(|own| own.0)[..], &options].concat());
    for (mark, (result, _, cause)) in found.iter().zip(students) {
        assert_eq!(mark["result"], result, "{mark}");
        assert!(
            mark["cause"].as_str().unwrap_or_default().contains(cause)
                && mark["seconds"].is_number(),
            "{mark}"
        );
    }
}

#[test]
fn a_slow_run_fails_and_leaves_no_process() {
    let script =
        "cd \"$1\"; sleep 600 & echo $! > child; setsid sleep 600 & echo $! > stray; sleep 600";
    let shell = class(&[
        ("slow", script),
        (
            "quick",
            "HANOI exam; setsid sleep 600 & echo $! > \"$1/stray\"",
        ),
    ]);
    let found = marks(&shell, &["slow", "quick", "--run", "sh {}/run.sh {}"]);
    assert_eq!(
        [&found[0]["result"], &found[1]["result"]],
        ["too_slow", "optimal"]
    );
    assert!(found[0]["seconds"].as_f64().unwrap() >= 2.0);
    assert!(
        !["slow/child", "slow/stray", "quick/stray"]
            .iter()
            .any(|file| is_alive(&shell, file))
    );
}

#[test]
fn nor_does_a_signal() {
    for name in ["INT", "TERM", "HUP"] {
        let shell = class(&[(
            "ada",
            "pwd > \"$1/folder\"; sleep 600 & echo $! > \"$1/new\"; mv \"$1/new\" \"$1/child\"; wait",
        )]);
        let mut command = shell.command(&[
            "grade",
            "suite",
            "ada",
            "--run",
            "sh {}/run.sh {}",
            "--time-limit",
            "1h",
        ]);
        let grader = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        while !shell.path("ada/child").exists() {
            std::thread::yield_now();
        }
        signal(&grader, name);
        assert_eq!(finish(grader).says(&["interrupted"]).out, "");
        assert!(
            !is_alive(&shell, "ada/child") && !Path::new(shell.read("ada/folder").trim()).exists()
        );
    }
}

#[test]
fn a_folder_stays_text_however_the_command_quotes_it() {
    let name = "D'Angelo \"$(touch x)\"; *";
    let shell = class(&[(name, "HANOI solve - --format exam")]);
    for command in ["sh {}/run.sh", "sh \"{}/run.sh\"", "cd '{}' && sh run.sh"] {
        assert_eq!(
            marks(&shell, &[name, "--run", command, "--stdio"])[0]["result"],
            "optimal",
            "{command}"
        );
    }
}

#[test]
fn a_command_that_starts_for_nobody_is_an_error() {
    let shell = class(&[("ada", "")]);
    let ran = shell.run("grade suite ada --run ./run.sh").exits(2);
    assert_eq!(ran.says(&["could not be started", "{}"]).out, "");
}
