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
            "grade suite {} --format json",
            students.join("/ ")
        ))
        .exits(0);
    let sheet = &ran.json()["students"];
    for (index, student) in ["right", "spaced"].into_iter().enumerate() {
        let mark = json!({"student": student, "passed": 3, "total": 3, "first_failure": null, "failed": []});
        for (key, value) in mark.as_object().unwrap() {
            assert_eq!(&sheet[index][key], value);
        }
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
    assert_eq!(ran.err, "");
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
        .map(|name| format!("\n{name},3,3,,"));
    let sheet = shell.read("marks.csv");
    assert!(sheet.starts_with("student,passed,total,first_failure,"));
    assert!(rows.iter().all(|row| sheet.contains(row)), "{sheet}");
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
        assert_eq!(
            fs::read_dir(shell.path("s")).unwrap().count(),
            2 * count + 1
        );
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
            .contains("\na,3,3,,")
    );
    assert!(
        shell
            .run("grade task task/output --format csv")
            .text()
            .contains(",3,3,,")
    );
    shell
        .run("generate --exam-suite task --count 3 --layout cms")
        .exits(2)
        .says(&["--force"]);
    shell
        .run("generate --exam-suite k --count 2 --layout kattis --force")
        .exits(0);
    assert!(!shell.path("k/data/secret/03.in").exists());
}

#[test]
fn a_suite_knows_its_rule_and_an_older_one_is_held_to_its_outputs() {
    let shell = class("classic", &["ada"]);
    let passed = |line: &str| shell.run(line).exits(0).json()["students"][0]["passed"].clone();
    assert_eq!(passed("grade suite ada --json"), 3);
    shell
        .run("grade suite ada --rules cyclic")
        .exits(2)
        .says(&["no cheapest solution"]);
    fs::remove_file(shell.path("suite/rules.json")).unwrap();
    shell
        .run("grade suite ada")
        .exits(2)
        .says(&["output01.txt", "--rules classic"]);
    assert_eq!(passed("grade suite ada --json --rules classic"), 3);
    shell
        .run("grade ada suite")
        .exits(2)
        .says(&["name the suite first"]);
}

#[test]
fn a_folder_without_answers_is_an_error_and_no_mark() {
    let shell = class("linear", &["ada"]);
    fs::create_dir(shell.path("empty")).unwrap();
    for (folder, cause) in [
        ("adda", "does not exist"),
        ("empty", "no answers"),
        (".", "one folder deeper"),
    ] {
        assert_eq!(
            shell
                .run(&format!("grade suite ada {folder}"))
                .exits(2)
                .says(&[cause])
                .out,
            ""
        );
    }
}

#[test]
fn an_answer_is_found_by_its_number_and_a_name_opens_in_excel() {
    let shell = class("linear", &["Niccolò"]);
    for (old, new) in [
        ("output01.txt", "output1.txt"),
        ("output02.txt", "Output02.TXT.txt"),
    ] {
        fs::rename(
            shell.path("Niccolò").join(old),
            shell.path("Niccolò").join(new),
        )
        .unwrap();
    }
    let sheet = shell.run("grade suite Niccolò --format csv").text();
    assert!(
        sheet.starts_with("\u{feff}student,passed,total,first_failure,towers_passed,"),
        "{sheet}"
    );
    assert!(
        sheet.ends_with("Niccolò,3,3,,1,1,1,1,1,1,optimal,,optimal,,optimal,\n"),
        "{sheet}"
    );
    shell.write("Niccolò/output_1.txt", "");
    assert!(
        shell
            .run("grade suite Niccolò")
            .text()
            .contains("may each be the answer")
    );
}

#[test]
fn force_leaves_no_case_of_a_larger_suite() {
    let shell = class("linear", &[]);
    shell.write("suite/notes.txt", "mine");
    shell
        .run("generate --exam-suite suite --count 1 --layout kattis")
        .exits(2)
        .says(&["--force"]);
    shell
        .run("generate --exam-suite suite --count 2 --force")
        .exits(0);
    let names = fs::read_dir(shell.path("suite"))
        .unwrap()
        .map(|own| own.unwrap().file_name());
    let expected = [
        "input01.txt",
        "input02.txt",
        "notes.txt",
        "output01.txt",
        "output02.txt",
        "rules.json",
    ];
    assert_eq!(names.sorted().collect_vec(), expected);
    shell
        .run("generate --exam-suite suite --count 1 --layout kattis --force")
        .exits(0);
    assert!(!shell.path("suite/input01.txt").exists());
    shell
        .run("check suite/data/sample/01.in suite/data/sample/01.ans")
        .exits(0);
}
