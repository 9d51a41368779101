//! An examiner's work: a suite for any rule and judge, and the class's mark sheet.

use std::fs;

use itertools::Itertools;
use serde_json::json;

use crate::support::Shell;

/// A suite of three puzzles, and students who have all handed in its own outputs.
fn class(rules: &str, students: &[&str]) -> Shell {
    let shell = Shell::new();
    shell
        .run(&format!(
            "generate --exam-suite suite --count 3 --rules {rules}"
        ))
        .exits(0);
    for student in students {
        fs::create_dir(shell.path(student)).unwrap();
        for name in ["output01.txt", "output02.txt", "output03.txt"] {
            shell.write(
                &format!("{student}/{name}"),
                shell.read(&format!("suite/{name}")),
            );
        }
    }
    shell
}

#[test]
fn each_bad_file_fails_its_own_case_and_says_why() {
    let faults = [
        ("short", "unfinished"),
        ("missing", "missing"),
        ("binary", "binary"),
        ("huge", "far longer"),
        ("folder", "no plain file"),
        ("worded", "unreadable"),
    ];
    let students = ["right", "spaced"]
        .into_iter()
        .chain(faults.map(|fault| fault.0))
        .collect_vec();
    let shell = class("linear", &students);
    let (right, file) = (shell.read("suite/output02.txt"), |student| {
        format!("{student}/output02.txt")
    });
    shell.write(
        &file("spaced"),
        right.replace(' ', "  ").replace('\n', " \r\n"),
    );
    shell.write(&file("short"), right.lines().next().unwrap());
    shell.write(&file("binary"), (0..=255).collect::<Vec<u8>>());
    shell.write(&file("worded"), right.replace("Sposta", "Muovi"));
    fs::File::create(shell.path(&file("huge")))
        .unwrap()
        .set_len(1 << 34)
        .unwrap();
    for student in ["missing", "folder"] {
        fs::remove_file(shell.path(&file(student))).unwrap();
    }
    fs::create_dir(shell.path(&file("folder"))).unwrap();

    let ran = shell
        .run(&format!(
            "grade suite {} absent --format json",
            students.join("/ ")
        ))
        .exits(0);
    let sheet = &ran.json()["students"];
    for (index, student) in ["right", "spaced"].into_iter().enumerate() {
        let mark = json!({"student": student, "passed": 3, "total": 3, "first_failure": null, "failed": []});
        assert_eq!(sheet[index], mark);
    }
    for (index, (student, why)) in (2..).zip(faults) {
        let (mark, failure) = (
            &sheet[index],
            sheet[index]["first_failure"].as_str().unwrap(),
        );
        assert_eq!(
            (&mark["student"], &mark["passed"]),
            (&json!(student), &json!(2))
        );
        assert!(
            failure.starts_with("output02.txt: ") && failure.contains(why),
            "{failure}"
        );
    }
    assert_eq!((&sheet[8]["passed"], ran.err.as_str()), (&json!(0), ""));
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let names = ["=1+1", "@x", "007", "1e5", "12345", "group 2, B"];
    let shell = class("linear", &names);
    let arguments = ["grade", "-o", "marks.csv", "suite"]
        .into_iter()
        .chain(names);
    shell.call(&arguments.collect_vec(), "").exits(0);
    let rows = ["'=1+1", "'@x", "'007", "'1e5", "12345", "\"group 2, B\""]
        .map(|name| format!("{name},3,3,\n"));
    assert_eq!(
        shell.read("marks.csv"),
        format!("student,passed,total,first_failure\n{}", rows.concat())
    );
}

#[test]
fn a_forgotten_rule_or_suite_is_pointed_out() {
    let shell = class("cyclic", &["a"]);
    shell
        .run("grade suite a")
        .exits(0)
        .says(&["output01.txt", "--rules"]);
    assert!(
        shell
            .run("grade suite a --rules cyclic --format csv")
            .text()
            .ends_with("a,3,3,\n")
    );
    shell.run("grade a suite").exits(2).says(&["no inputs"]);
    shell.run("grade nothing a").exits(4);
    shell
        .run("grade suite a --rules cyclic -o a/output01.txt")
        .exits(2)
        .says(&["also an input"]);
}

#[test]
fn a_workbook_is_not_replaced_by_text() {
    let shell = class("linear", &["a"]);
    shell.write("marks.XLSX", "last term");
    let ran = shell.run("grade suite a -o marks.XLSX");
    ran.exits(2).says(&["as xlsx", ".csv"]);
    assert_eq!(shell.read("marks.XLSX"), "last term");
}

#[test]
fn every_puzzle_of_a_suite_is_new_and_has_one_cheapest_solution() {
    for (rules, count) in [
        ("classic", 24),
        ("cyclic", 7),
        ("A-B,B-C,A-C=2", 4),
        ("A-C,C-B", 20),
    ] {
        let shell = Shell::new();
        shell
            .run(&format!(
                "generate --exam-suite s --rules {rules} --count {count}"
            ))
            .exits(0);
        let inputs = (1..=count)
            .map(|number| format!("s/input{number:02}.txt"))
            .collect_vec();
        assert!(inputs.iter().map(|input| shell.read(input)).all_unique());
        assert_eq!(fs::read_dir(shell.path("s")).unwrap().count(), 2 * count);
        for input in inputs {
            let found = shell
                .run(&format!(
                    "distance {input} --rules {rules} --solutions --json"
                ))
                .json();
            let moves: u32 = found["moves"].as_str().unwrap().parse().unwrap();
            assert!(found["solutions"] == "1" && (1..=100_000).contains(&moves));
        }
    }
    for options in [
        "--rules AB,BC",
        "--rules A-B,B-C,C-D",
        "--count 0",
        "--count 1000",
    ] {
        let shell = Shell::new();
        shell
            .run(&format!("generate --exam-suite s {options}"))
            .exits(2);
        assert!(shell.files().is_empty());
    }
}

#[test]
fn each_layout_has_the_same_cases_where_its_judge_looks() {
    let shell = class("linear", &["a"]);
    shell
        .run("generate --exam-suite task --count 3 --layout cms")
        .exits(0)
        .says(&["statement.pdf"]);
    shell
        .run("generate --exam-suite k --count 3 --layout kattis")
        .exits(0);
    for number in 1..=3 {
        for (kind, ending) in [("input", "in"), ("output", "ans")] {
            let flat = shell.read(&format!("suite/{kind}0{number}.txt"));
            assert!(flat == shell.read(&format!("task/{kind}/{kind}{}.txt", number - 1)));
            assert!(flat == shell.read(&format!("k/data/secret/0{number}.{ending}")));
        }
    }
    let task = shell.read("task/task.yaml");
    for key in [
        "name: \"task\"\n",
        "title: ",
        "n_input: 3\n",
        "score_mode: ",
        "token_mode: ",
    ] {
        assert!(task.contains(key), "{task}");
    }
    assert!(shell.read("k/problem.yaml").starts_with("name: "));
    assert!(
        shell
            .run("grade k a --format csv")
            .text()
            .ends_with("a,3,3,\n")
    );
    assert!(
        shell
            .run("grade task task/output --format csv")
            .text()
            .ends_with(",3,3,\n")
    );
    shell
        .run("generate --exam-suite task --count 3 --layout cms")
        .exits(2)
        .says(&["--force"]);
    shell
        .run("generate --exam-suite k --count 2 --layout kattis --force")
        .exits(0)
        .says(&["03.in"]);
}

#[test]
fn answers_one_folder_deeper_and_leftover_cases_get_a_note() {
    let shell = class("linear", &["ada"]);
    shell
        .run("grade suite .")
        .exits(0)
        .says(&["one folder deeper; give ./*"]);
    let smaller = shell
        .run("generate --exam-suite suite --count 1 --force")
        .exits(0);
    smaller.says(&["input02.txt is left from another suite; remove the 2 cases"]);
}

#[test]
fn an_answer_with_nearly_the_right_name_gets_a_note() {
    for name in ["output1.txt", "Output01.txt.txt", "output_01"] {
        let shell = class("linear", &[]);
        std::fs::create_dir(shell.path("ada")).unwrap();
        shell
            .write(&format!("ada/{name}"), "")
            .write("ada/output99.txt", "");
        let ran = shell.run("grade suite ada").exits(0);
        ran.says(&[&format!("ada has {name} but no output01.txt")]);
    }
}
