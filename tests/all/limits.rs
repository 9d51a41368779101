//! Limits hold whatever a command is doing. A run that ignored them would never end, or succeed.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};

use hanoi_search::{Budget, Limit, NamedRule, Outcome, Puzzle, Rules, Solver};

use crate::support::process::{finish, script, signal, spawn};
use crate::support::{Shell, hanoi};

#[test]
fn a_timeout_ends_a_blocked_read() {
    let shell = Shell::new();
    for command in [
        "check -n 3 --moves -",
        "solve -",
        "compare -",
        "trace -",
        "graph --from @-",
    ] {
        let mut child = spawn(&shell, &format!("{command} --timeout 50ms"));
        let _open = child.stdin.take();
        finish(child).exits(3).says(&["time limit", "--timeout"]);
    }
}

#[test]
fn a_timeout_or_an_interrupt_ends_a_blocked_write() {
    let shell = Shell::new();
    for command in [
        "solve -n 30",
        "graph -n 9",
        "generate -n 900 --count 99999",
        "trace -n 8",
    ] {
        let mut child = spawn(&shell, &format!("{command} --timeout 200ms"));
        let _unread = child.stdout.take();
        finish(child).exits(3).says(&["time limit"]);
    }
    let mut child = spawn(&shell, "solve -n 30");
    let mut out = BufReader::new(child.stdout.take().unwrap());
    out.read_line(&mut String::new()).unwrap();
    signal(&child, "INT");
    finish(child).exits(3).says(&["interrupted"]);
}

#[test]
fn a_halted_command_still_gives_its_json_object() {
    let shell = Shell::new();
    let mut child = spawn(&shell, "distance - --json --timeout 10ms");
    let _open = child.stdin.take();
    let report = finish(child).exits(3).json();
    assert_eq!(report["status"], "limit");
    assert_eq!(
        report["limit"],
        "stopped at the time limit; raise --timeout"
    );
}

#[test]
fn a_batch_has_its_timeout_for_each_line_and_a_summary_after_an_interrupt() {
    let shell = Shell::new();
    let mut child = spawn(&shell, "distance --batch - --timeout 100ms");
    let mut lines = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(lines, r#"{{"disks": 30}}"#).unwrap();
        assert!(answers.next().unwrap().unwrap().contains("solved"));
        script(&shell, "sleep 0.6");
    }
    signal(&child, "INT");
    finish(child)
        .exits(3)
        .says(&["2 lines: 2 solved", "interrupted"]);
}

#[test]
fn what_no_estimate_counts_stops_at_the_memory_limit() {
    let shell = Shell::new();
    shell.write("moves", "1:AB\n1:BC\n2:AB\n");
    for line in [
        "solve -n 1000000 --take 1",
        "check -n 1000000 --moves moves",
        "distance -n 14000 --per-disk --json",
        "graph -n 10 -p 4 --rules classic -o graph.dot",
        "solve -n 14 --algorithm idastar --heuristic exact",
    ] {
        let ran = shell.run(&format!("{line} --max-memory 10M"));
        ran.exits(3)
            .says(&["memory limit of 10 MB", "--max-memory"]);
        assert_eq!(shell.files(), ["moves"]);
    }
}

#[test]
fn a_trace_is_shown_up_to_its_memory_limit() {
    let shell = Shell::new();
    for algorithms in ["bfs,astar,dijkstra,bidirectional", "dfs"] {
        let puzzle = "-n 12 -p 4 --rules classic";
        let line = format!("trace {puzzle} --algorithm {algorithms} -o page.html --max-memory 40M");
        shell
            .write("page.html", "")
            .run(&line)
            .exits(3)
            .says(&["memory limit"]);
        assert!(shell.read("page.html").ends_with("</html>\n"));
    }
}

#[test]
fn a_line_of_a_batch_that_is_too_large_fails_alone() {
    let lines = "{\"disks\": 9000}\n{\"disks\": 2}\n";
    let ran = Shell::new().feed("distance --batch - --per-disk --max-memory 30M", lines);
    let records = ran.exits(3).records();
    assert_eq!(
        [&records[0]["status"], &records[1]["status"]],
        ["limit", "solved"]
    );
}

#[test]
fn nor_do_a_million_disks_end_the_batch() {
    let lines =
        "{\"disks\": 1000000, \"answer\": \"1:AB\"}\n{\"disks\": 2, \"answer\": \"1:AB\"}\n";
    for command in ["solve --take 1", "check"] {
        let ran = Shell::new().feed(&format!("{command} --batch - --max-memory 40M"), lines);
        let records = ran.exits(3).records();
        assert_eq!(
            (&records[0]["status"], &records[1]["disks"]),
            (&"limit".into(), &2.into())
        );
    }
}

#[test]
fn the_code_of_the_program_does_not_count_against_the_memory_limit() {
    for line in [
        "trace -n 6 -o page.html",
        "analyze -n 6",
        "layers -p 4 -n 5",
    ] {
        hanoi(&format!("{line} --max-memory 2M --threads 1")).exits(0);
    }
}

#[test]
fn threads_take_no_memory_from_the_lines_of_a_batch() {
    for (command, disks, limit) in [
        ("distance --rules classic -p 4 --algorithm bfs", 7, "4M"),
        ("solve --take 1", 100_000, "20M"),
    ] {
        let lines = format!("{{\"disks\": {disks}}}\n").repeat(8);
        let run = |threads| {
            let line = format!("{command} --batch - --max-memory {limit} --threads {threads}");
            Shell::new().feed(&line, &lines).text()
        };
        assert_eq!(run(1024), run(1));
    }
}

#[test]
fn answers_do_not_pile_up_behind_a_slow_line() {
    let (shell, long) = (Shell::new(), "x".repeat(100_000));
    let quick = format!("{{\"disks\": 1, \"id\": \"{long}\"}}\n");
    shell.write("lines", "{\"disks\": 20}\n".to_owned() + &quick.repeat(600));
    let options = "-p 4 --algorithm iddfs --timeout 2s --max-memory 1G --threads 2";
    let line = format!("ulimit -d 50000; \"$0\" distance --batch lines {options} > /dev/null");
    script(&shell, &line)
        .exits(3)
        .says(&["601 lines", "600 solved"]);
}

#[test]
fn the_budget_is_asked_after_each_large_state() {
    let rules = Rules::named(NamedRule::Linear, 4).unwrap();
    let puzzle = Puzzle::towers(rules, 100_000).unwrap();
    let budget = Budget::default().watch(|progress| match progress.states {
        0..20 => Ok(()),
        states => Err(Limit::States(states)),
    });
    let outcome = Solver::default().budget(budget).distance(&puzzle).unwrap();
    let Outcome::Stopped(stop) = outcome else {
        panic!("{outcome:?}")
    };
    assert_eq!(stop.limit, Limit::States(20));
}

#[test]
fn a_refused_allocation_is_a_limit_and_no_abort() {
    for line in [
        "graph -n 10 -p 4 --rules classic",
        "distance -n 14 -p 4 --algorithm bfs",
    ] {
        for limit in ["", "--max-memory 4G"] {
            let line = format!("ulimit -v 100000; \"$0\" {line} {limit}");
            script(&Shell::new(), &line).exits(3).says(&["memory"]);
        }
    }
}

#[test]
fn counts_that_must_be_too_long_are_refused_before_the_quadratic_pass() {
    let ran = hanoi("distance -n 1000000 --rules cyclic --per-disk --timeout 20s");
    assert_eq!(ran.exits(3).says(&["digits", "--mod"]).out, "");
    // As many disks, but only one move.
    let (shell, middle) = (Shell::new(), "C".repeat(49_999));
    shell
        .write("from", format!("{middle}A"))
        .write("to", format!("{middle}B"));
    let text = shell
        .run("distance --rules cyclic --from @from --to @to --per-disk")
        .text();
    assert!(text.starts_with("1\ndisk 1: 0\n") && text.ends_with("disk 50000: 1\n"));
}
