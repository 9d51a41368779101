//! The slips and questions of a first try.

use crate::exam;
use crate::support::{Shell, hanoi};

#[test]
fn the_help_names_the_default_rule_and_groups_the_commands() {
    let help = hanoi("--help").text();
    for words in [
        "default rule is the V",
        "Solving:",
        "Grading and setting:",
        "Teaching:",
        "Studying rules:",
    ] {
        assert!(help.contains(words), "{help}");
    }
    for command in ["exam", "check"] {
        let (short, long) = (
            hanoi(&format!("{command} -h")),
            hanoi(&format!("{command} --help")),
        );
        assert!(!short.out.contains("--heuristic") && short.out.contains("--rules"));
        assert!(long.out.contains("--heuristic"));
    }
}

#[test]
fn a_bare_number_suggests_the_option() {
    hanoi("solve 3").exits(4).says(&["-n 3"]);
    let shell = Shell::new();
    assert_eq!(
        shell.write("3", exam::INPUT).run("distance 3").text(),
        "11\n"
    );
}

#[test]
fn play_needs_no_size() {
    hanoi("play").exits(2).says(&["needs a terminal"]);
}

#[test]
fn an_explanation_names_pegs_as_the_listing_does() {
    for (option, pegs) in [
        ("", "from peg 1 to peg 3"),
        ("--first-peg 0", "from peg 0 to peg 2"),
    ] {
        let line = format!("solve --rules classic -n 1 {option}");
        assert!(hanoi(&line).text().contains(pegs));
        assert!(hanoi(&format!("{line} --explain")).text().contains(pegs));
    }
}

#[test]
fn a_failed_exam_says_that_the_old_output_remains() {
    let shell = Shell::new();
    shell.write("input.txt", "3 3 2");
    assert!(!shell.run("exam").exits(2).err.contains("output.txt"));
    shell
        .write("output.txt", "old")
        .run("exam")
        .exits(2)
        .says(&["old output.txt is still there"]);
    assert_eq!(
        shell
            .write("input.txt", exam::INPUT)
            .run("exam")
            .exits(0)
            .err,
        ""
    );
}

#[test]
fn toml_numbers_may_have_a_plus_sign() {
    let shell = Shell::new();
    shell.write("p.toml", "disks = +2\ncapacity = [+2, 2, +2]");
    assert_eq!(shell.run("distance p.toml").text(), "8\n");
}

#[cfg(target_os = "linux")]
#[test]
fn completions_offer_what_a_command_takes() {
    let shell = Shell::new();
    shell
        .write("hanoi.bash", hanoi("completions bash").text())
        .write("mine.toml", "");
    let offers = |command: &str, option: &str| {
        let call = format!(
            "source hanoi.bash; COMP_WORDS=(hanoi {command} {option} ''); COMP_CWORD=3; \
             _hanoi hanoi '' {option}; echo ${{COMPREPLY[@]}}"
        );
        let ran = shell.program("bash").args(["-c", &call]).output();
        let words = String::from_utf8(ran.unwrap().stdout).unwrap();
        words
            .split_whitespace()
            .map(String::from)
            .collect::<Vec<_>>()
    };
    for command in [
        "solve", "distance", "state", "trace", "layers", "sequence", "compare",
    ] {
        let algorithms = offers(command, "--algorithm");
        assert!(algorithms.contains(&"bfs".into()));
        for algorithm in algorithms {
            let after = if command == "state" { "--after 1" } else { "" };
            let pegs = if algorithm == "tiles" { 4 } else { 3 };
            let (number, status) = match &*algorithm {
                "dls" => ("--depth-limit 3", 0),
                "beam" => ("--beam-width 9", 0),
                "hill-climbing" if command != "compare" => ("", 3),
                _ => ("", 0),
            };
            hanoi(&format!(
                "{command} -n 2 -p {pegs} --rules classic {after} --algorithm {algorithm} {number}"
            ))
            .exits(status);
        }
    }
    let rules = offers("solve", "--rules");
    assert!(rules.contains(&"classic".into()) && rules.contains(&"mine.toml".into()));
    assert_eq!(offers("solve", "--disks"), [""; 0]);
}

#[test]
fn an_algorithm_may_have_its_textbook_name() {
    for (written, name) in [("A*", "astar"), ("ida*", "idastar"), ("UCS", "dijkstra")] {
        let report = hanoi(&format!("distance -n 2 --json --algorithm {written}")).json();
        assert_eq!(report["algorithm"], name);
    }
}

#[test]
fn an_output_is_in_the_format_that_its_name_promises() {
    let shell = Shell::new();
    for (name, opening) in [
        ("m.csv", "step,disk"),
        ("m.jsonl", "{\"step\":1"),
        ("m.json", "{\"status\""),
        ("m.txt", "Move"),
    ] {
        shell.run(&format!("solve -n 1 -o {name}")).exits(0);
        assert!(shell.read(name).starts_with(opening), "{name}");
    }
    shell.run("solve -n 1 -o m.csv --format short").exits(0);
    assert_eq!(shell.read("m.csv"), "1:AB\n1:BC\n");
    for line in [
        "graph -n 1 -o g.jpeg",
        "graph -n 1 -o g.html",
        "trace -n 1 -o t.dot",
        "trace -n 1 -o key.md",
    ] {
        shell.run(line).exits(2).says(&["cannot be written as"]);
    }
    shell.run("trace -n 1 -o key.md --format text").exits(0);
    shell.run("solve -n 2 --explain --solutions").exits(2);
}

#[test]
fn a_recurrence_that_later_terms_refute_is_not_offered() {
    for options in ["--rules A-B,B-C,A-C=1000000", "--rules classic -p 8 -n 7"] {
        assert!(hanoi(&format!("sequence {options} --json")).json()["conjecture"].is_null());
    }
    let found = hanoi("sequence --rules A-B,B-C,A-C=1000000 -n 60 --json").json();
    assert!(found["conjecture"].is_object());
}

#[test]
fn a_refusal_to_prove_names_the_true_cause() {
    let shell = Shell::new();
    shell.write("g.dot", include_str!("../../docs/examples/reopen.dot"));
    for (options, cause) in [
        ("--weight 2", "may overestimate"),
        ("--repeats closed", "admissible but not consistent"),
        ("--goal-test generated", "tests for the goal"),
    ] {
        shell
            .run(&format!("distance g.dot --algorithm astar {options}"))
            .exits(2)
            .says(&[cause]);
    }
    assert_eq!(
        shell.run("compare g.dot --algorithm greedy").exits(0).err,
        ""
    );
}

#[cfg(unix)]
#[test]
fn a_student_sees_each_case_and_the_expected_wording() {
    let shell = Shell::new();
    shell.run("generate --exam-suite suite --count 2").exits(0);
    shell.write("solver.sh", "echo Muovi 1 > output.txt");
    let grade = |command: &str| shell.call(&["grade", "suite", "--run", command], "");
    let table = grade("sh {}/solver.sh").exits(0).out;
    for words in [
        "suite/input02.txt",
        "seconds",
        "Sposta il disco 1 dal piolo 1 al piolo 2",
    ] {
        assert!(table.contains(words), "{table}");
    }
    grade("sh solver.sh").exits(2).says(&["write {}"]);
    shell.run("grade suite .").exits(2).says(&["--run"]);
    let copied = format!(
        "cp {} . && sh solver.sh && false",
        shell.path("solver.sh").display()
    );
    assert!(grade(&copied).exits(0).out.contains("exited with status 1"));
}
