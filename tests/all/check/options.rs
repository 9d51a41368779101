//! The options that say how an answer is written, and what a judge's script gets.

use serde_json::json;

use super::{FROM_ONE, FROM_ZERO, LETTERS, SENTENCE, lines};
use crate::support::{Ran, Shell, hanoi};

const EXAM: &str = "Sposta il disco %d dal piolo %f al piolo %t";

fn check(options: &[&str], text: &str) -> Ran {
    let puzzle = ["check", "--rules", "classic", "-n", "3", "--moves", "-"];
    Shell::new().call(&[&puzzle, options].concat(), text)
}

fn listing(format: &str) -> String {
    hanoi(&format!("solve --rules classic -n 3 --format {format}")).text()
}

#[test]
fn a_template_reads_what_it_writes() {
    for template in [
        "{TO} <- {FROM}",
        "{disk}{from}{to}",
        "# {step} [[{to0}, {from0}]]",
    ] {
        let solve = [
            "solve",
            "--rules",
            "classic",
            "-n",
            "3",
            "--template",
            template,
        ];
        let text = Shell::new().call(&solve, "").text();
        assert_eq!(check(&["--template", template], &text).exits(0).err, "");
        check(&["--template", template, "--strict"], &text).exits(0);
        let mixed = text + "1:CA";
        check(&["--template", template], &mixed)
            .exits(2)
            .says(&["line 8"]);
    }
    check(&["--template", "{disk} {TO}"], "")
        .exits(2)
        .says(&["source"]);
}

#[test]
fn pegs_have_the_names_that_are_given_and_no_others() {
    for names in [
        ["S", "T", "D"],
        ["A", "C", "B"],
        ["3", "2", "1"],
        ["old post", "via", "end"],
    ] {
        let option = ["--peg-names", &names.join(",")];
        for pattern in [
            SENTENCE,
            "%f -> %t",
            "van %f naar %t",
            r#"{"from":"%f","to":"%t"}"#,
        ] {
            check(&option, &lines(pattern, names).join("\n")).exits(0);
        }
    }
    let option = ["--peg-names", "L,M,R"];
    assert!(
        check(&option, "M -> R")
            .exits(1)
            .out
            .contains("peg B (M) is empty")
    );
    check(&option, "A -> R")
        .exits(2)
        .says(&["no peg is called A"]);
    check(&["--peg-names", "L,M,L"], "")
        .exits(2)
        .says(&["3 different names"]);
}

#[test]
fn the_exam_counts_pegs_from_one() {
    let from_zero = lines(EXAM, FROM_ZERO).join("\n");
    assert!(
        check(&["--format", "exam"], &from_zero)
            .exits(1)
            .out
            .contains("no peg 0")
    );
    check(&["--format", "exam", "--first-peg", "0"], &from_zero).exits(0);
    check(&["--format", "text"], &from_zero).exits(0);
}

#[test]
fn strict_points_at_the_first_character_that_differs() {
    for (format, right, wrong, place) in [
        (
            "exam",
            "disco 2 dal",
            "disco 2  dal",
            "line 2: .column 19 has a space",
        ),
        (
            "exam",
            "piolo 3\n",
            "piolo 3 \n",
            "line 1: .column 41 has a space",
        ),
        ("exam", "disco 3", "disco 03", "line 4: .column 17"),
        ("csv", "4,3", "5,3", "line 5: .column 1"),
        ("states", "0 :  3  2\n", "0 :  3 2\n", "line 5: .column 8"),
        (
            "states",
            "1 :  -\n2 :  1",
            "1 :  _\n2 :  1",
            "line 6: .column 6",
        ),
        ("states", "1 :  2\n", "2 :  2\n", "line 10: .column 1"),
        (
            "states",
            "0 :  3  2  1\n1 :  -\n2 :  -\n\n",
            "",
            "line 1: .column 10",
        ),
        ("states", "\n\n", "\n", "line 4: .column 1"),
        ("states", "\n\n", "\n\n\n", "line 5: .column 1"),
        ("states", "\n\n", "\n \n", "line 4: .column 1 has a space"),
        ("towers", "==2==", "=2===", "line 2: .column 3"),
    ] {
        let text = listing(format).replacen(right, wrong, 1);
        let place: Vec<_> = place.split('.').collect();
        check(&["--strict", "--format", format], &text)
            .exits(2)
            .says(&place);
    }
}

#[test]
fn ignoring_space_neither_joins_nor_splits_words() {
    let check =
        |format, text: &str| check(&["--strict", "--ignore-space", "--format", format], text);
    for format in [
        "exam", "short", "csv", "jsonl", "triples", "states", "towers",
    ] {
        let text = listing(format);
        check(format, &text.replace(' ', "\t ").replace('\n', " \r\n\n ")).exits(0);
        check(format, &format!("n = 3\n{text}"))
            .exits(2)
            .says(&["line 1"]);
    }
    let exam = lines(EXAM, FROM_ONE).join(" ");
    check("exam", &exam).exits(0);
    check("exam", &exam.replace(' ', "\n")).exits(0);
    for (right, wrong) in [
        ("disco 3", "disco3"),
        ("dal", "d al"),
        ("3 Sp", "3Sp"),
        ("Sp", "sp"),
    ] {
        check("exam", &exam.replacen(right, wrong, 1)).exits(2);
    }
    check("exam", &format!("{exam} Sposta il"))
        .exits(2)
        .says(&["cut off"]);
}

#[test]
fn a_script_can_tell_a_bad_answer_from_a_bad_puzzle() {
    let shell = Shell::new();
    shell
        .write("good.json", r#"{"disks": 1}"#)
        .write("bad.json", r#"{"disks": -1}"#);
    shell
        .write("right", "1:AB\n1:BC")
        .write("prose", "No idea.");
    shell.run("check good.json right").exits(0);
    let report = |files, status| {
        shell
            .run(&format!("check {files} --json"))
            .exits(status)
            .json()
    };
    assert_eq!(report("good.json prose", 2)["verdict"], "unreadable");
    for (files, status, failed) in [
        ("bad.json right", 2, "puzzle"),
        ("good.json lost", 4, "grading"),
    ] {
        let report = report(files, status);
        assert_eq!(
            [&report["verdict"], &report["status"], &report["failed"]],
            [&json!(null), &json!("error"), &json!(failed)]
        );
    }
}

#[test]
fn a_batch_takes_the_options_and_a_null_answer() {
    let answer = lines("%t<%f", LETTERS).join("\n").replace('B', "via");
    let batch = format!(
        "{}\n{}",
        json!({"answer": answer, "to": null}),
        json!({"answer": null})
    );
    let command = "check --batch - --rules classic -n 3 --template {TO}<{FROM} --peg-names A,via,C";
    let records = Shell::new().feed(command, batch).exits(0).records();
    assert_eq!(
        [&records[0]["verdict"], &records[1]["verdict"]],
        ["optimal", "unreadable"]
    );
}
