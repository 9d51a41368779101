//! No verdict by guess: lists that disagree, words that take moves back, and the names of pegs.

use hanoi_search::Solver;
use hanoi_search::format::Grader;
use itertools::{Itertools, iproduct};

use super::{FROM_ZERO, LETTERS, SENTENCE, classic, expect, judge, lines};
use crate::support::{Shell, hanoi};

/// These moves of the solution, counting from 0, in three notations.
fn lists(moves: &[usize]) -> [String; 3] {
    let chosen = |all: Vec<String>| moves.iter().map(move |&index| all[index].clone());
    [
        format!(
            "moves = [{}]",
            chosen(lines("[%d,%f,%t]", FROM_ZERO)).join(", ")
        ),
        chosen(lines(SENTENCE, LETTERS)).join("\n"),
        (1..)
            .zip(chosen(lines("%f -> %t", LETTERS)))
            .map(|(step, own)| format!("{step}. {own}"))
            .join("\n"),
    ]
}

const RIGHT: [usize; 7] = [0, 1, 2, 3, 4, 5, 6];

fn last_verdict(text: &str) -> String {
    let graded =
        Grader::default()
            .last_list(true)
            .grade(&classic(3), text.as_bytes(), &Solver::default());
    graded.map_or_else(
        |error| format!("{error}"),
        |report| report.grade().verdict().to_string(),
    )
}

#[test]
fn lists_that_disagree_are_unreadable_unless_one_is_marked_or_the_last_is_asked_for() {
    for wrong in [[0, 1, 3, 2, 4, 5, 6], [1, 0, 2, 3, 4, 5, 6]] {
        for (right, wrong) in iproduct!(lists(&RIGHT), lists(&wrong)) {
            for (first, second, verdicts) in [
                (&right, &wrong, ["optimal", "illegal"]),
                (&wrong, &right, ["illegal", "optimal"]),
            ] {
                let text = format!("{first}\nNo, that is wrong. My answer:\n{second}");
                expect("unreadable", &["--last-list"], &text);
                assert_eq!(last_verdict(&text), verdicts[1], "{text}");
                expect(
                    verdicts[1],
                    &[],
                    &format!("{first}\n\nFinal answer:\n{second}"),
                );
                expect(
                    verdicts[0],
                    &[],
                    &format!("<answer>\n{first}\n</answer>\nOr else:\n{second}"),
                );
            }
        }
    }
    let ([right, ..], [wrong, ..]) = (lists(&RIGHT), lists(&[0, 0, 1, 2, 3, 4, 5]));
    expect(
        "illegal",
        &[],
        &format!("Final answer:\n{wrong}\n\nThe book's solution:\n{right}"),
    );
}

#[test]
fn lists_that_agree_and_pieces_change_nothing() {
    for (whole, other) in iproduct!(lists(&RIGHT), lists(&RIGHT)) {
        expect(
            "optimal",
            &[],
            &format!("{whole}\n\nOnce more, in other words:\n{other}"),
        );
    }
    for (whole, piece) in iproduct!(lists(&RIGHT), [&RIGHT[..3], &RIGHT[2..], &RIGHT[4..]]) {
        let [piece, ..] = lists(piece);
        expect(
            "optimal",
            &[],
            &format!("{whole}\n\nA part of it:\n{piece}"),
        );
        expect(
            "optimal",
            &[],
            &format!("A part of it:\n{piece}\n\nAll of it:\n{whole}"),
        );
    }
    let [[first, ..], [second, ..]] = [&RIGHT[..5], &RIGHT[5..]].map(lists);
    expect(
        "unreadable",
        &[],
        &format!("Phase one:\n{first}\nPhase two:\n{second}"),
    );
}

#[test]
fn words_that_take_moves_back_are_unreadable_and_others_need_no_note() {
    let objections = [
        "Undo the last move.",
        "Then repeat the last two moves.",
        "Do not make that last move.",
        "Wait, move 7 is illegal.",
        "Now play them all in reverse order.",
        "Oops, ignore step 3",
    ];
    let remarks = [
        "No move is illegal.",
        "It never puts a large disk on a small one.",
        "Disk 1 moves four times.",
        "Done!",
        "Wait, let me check it.",
        "To go back, swap the pegs.",
    ];
    for list in lists(&RIGHT) {
        for words in objections {
            expect("unreadable", &[], &format!("{list}\n\n{words}"));
        }
        for words in remarks {
            assert_eq!(
                judge(&format!("Here it is.\n{list}\n{words}")),
                ("optimal".into(), String::new()),
                "{words}"
            );
        }
    }
    let [_, sentences, numbered] = lists(&RIGHT);
    for aside in [
        "(twice)",
        "(not allowed)",
        "# undo this",
        "(3 times)",
        "(don't)",
    ] {
        expect(
            "unreadable",
            &[],
            &sentences.replacen('\n', &format!(" {aside}\n"), 1),
        );
    }
    expect(
        "unreadable",
        &["no move"],
        &format!("{numbered}\n8. Shuffle the disks"),
    );
    let renumbered = numbered.replace("7. ", "7. Swap the two small ones\n8. ");
    expect("unreadable", &["line 7"], &renumbered);
}

#[test]
fn a_numbering_is_never_guessed_and_our_own_output_reads_back() {
    let puzzle = "--rules classic -n 1 --from B --to C";
    let check = |options: &str, text: &str| {
        Shell::new().feed(&format!("check {puzzle} --moves - {options}"), text)
    };
    let text = "Move disk 1 from peg 1 to peg 2";
    check("", text).exits(2).says(&["--first-peg"]);
    check("--first-peg 0", text).exits(0);
    check("--first-peg 1", text).exits(1);
    for format in [
        "text", "exam", "short", "homework", "states", "towers", "csv", "jsonl", "triples",
    ] {
        for first in ["", "--first-peg 0", "--first-peg 1"] {
            check(
                first,
                &hanoi(&format!("solve {puzzle} --format {format} {first}")).text(),
            )
            .exits(0);
        }
    }
}

#[test]
fn pegs_by_side_and_by_role() {
    let roles = [
        ["source", "spare", "target"],
        ["Source", "Auxiliary", "Destination"],
        ["src", "aux", "dst"],
    ];
    for names in [["L", "M", "R"], ["L", "C", "R"]].into_iter().chain(roles) {
        for pattern in [SENTENCE, "%f -> %t", "Schijf %d gaat van %f naar %t"] {
            let mut moves = lines(pattern, names);
            expect("optimal", &[], &moves.join("\n"));
            moves.swap(1, 2);
            expect("illegal", &[], &moves.join("\n"));
        }
    }
    let text = lines(SENTENCE, roles[0]).join("\n");
    let check =
        |ends: &str| Shell::new().feed(&format!("check --rules classic {ends} --moves -"), &text);
    check("-n 3 --from C --to B").exits(0);
    check("--from AAB --to C").exits(2);
}

#[test]
fn numbered_stacks_are_states_and_an_answer_can_be_graded_in_stages() {
    let check = |options: &str, text: &str| {
        Shell::new()
            .feed(
                &format!("check --rules classic {options} --moves - --json"),
                text,
            )
            .json()
    };
    let first = check("-n 2", "0: 2 1\n1:\n2:\n\n0: 2\n1: 1\n2:\n");
    assert_eq!(
        [&first["verdict"], &first["final_state"]],
        ["unfinished", "BA"]
    );
    let rest = "1: [2]\n2: [1]\n3: []\n1: []\n2: [1]\n3: [2]\n1: []\n2: []\n3: [2, 1]\n";
    assert_eq!(check("--from BA", rest)["verdict"], "optimal");
    assert_eq!(
        check("-n 2", "1: 1 2\n2: 1 3\n3: 2 3\n")["verdict"],
        "optimal"
    );
    assert_eq!(
        check("-n 1 --to 2", "0 :  1\n1 :  -\n2 :  -\n")["failed"],
        "puzzle"
    );
}
