//! The output of programs, in whatever wording their authors chose.

use super::{FROM_ONE, FROM_ZERO, LETTERS, SENTENCE, classic, expect, grade, lines};

const WORDINGS: [(&str, [&str; 3]); 9] = [
    ("Schijf %d gaat van %f naar %t", LETTERS),
    ("Ход %s: кольцо %d с оси %f на ось %t", FROM_ONE),
    ("第%s步：%d号盘从%f柱到%t柱", LETTERS),
    ("<%f>==<%t>", FROM_ZERO),
    ("%dºÅ´Ó%fÕëµ½%tÕë", LETTERS),
    ("lift {%d} pile%f ~ pile%t", LETTERS),
    ("%s;%d;%f;%t", FROM_ONE),
    ("Stapel %f gibt %d an Stapel %t", FROM_ONE),
    (
        "slide %d off the %f onto the %t",
        ["left", "centre", "right"],
    ),
];

#[test]
fn infers_the_template_and_says_so() {
    for (pattern, names) in WORDINGS {
        let mut moves = lines(pattern, names);
        expect(
            "optimal",
            &["line 1: the moves were read by the template"],
            &moves.join("\n"),
        );
        expect("unfinished", &[], &moves[..6].join("\n"));
        moves.swap(1, 2);
        expect("illegal", &[], &moves.join("\n"));
    }
    let dutch = lines(WORDINGS[0].0, LETTERS).join("\n");
    expect(
        "optimal",
        &["`Schijf {disk} gaat van {FROM} naar {TO}`"],
        &dutch,
    );
    expect(
        "unreadable",
        &["line 4"],
        &dutch.replace("3 gaat", "3 blijft"),
    );
}

#[test]
fn a_template_holds_past_its_sample() {
    let solution = hanoi_search::solve(&classic(10)).into_result().unwrap();
    let write = |(step, played): (u16, hanoi_search::Move)| {
        format!("Zug {step:4}: {} nach {}\n", played.from, played.to)
    };
    let text: String = (1..).zip(solution.moves()).map(write).collect();
    let report = grade(&classic(10), "Einen Moment\n".repeat(600) + &text).unwrap();
    assert_eq!(report.grade().verdict().to_string(), "optimal");
    assert_eq!(report.lines(), Some(601..=1623));
}

#[test]
fn a_prompt_before_the_first_move_is_dropped() {
    let known = [
        (SENTENCE, LETTERS),
        ("%f -> %t", LETTERS),
        ("%f %t", FROM_ONE),
    ];
    for (pattern, names) in known.into_iter().chain(WORDINGS) {
        for prompt in [
            "Height (1-9): ",
            "Wie viele? ",
            "Disks for the Tower of Hanoi: ",
        ] {
            let text = prompt.to_owned() + &lines(pattern, names).join("\n");
            expect("optimal", &["line 1: the words before the move"], &text);
        }
    }
    let arrows = lines("%f -> %t", LETTERS).join("\n");
    expect("optimal", &[], &format!("The task: A -> C\n{arrows}"));
    expect(
        "unreadable",
        &["line 1", "title"],
        &format!("Ready? A -> C\n{arrows}"),
    );
}

#[test]
fn a_title_that_ends_like_a_move_is_no_prompt() {
    for (title, pattern) in [
        ("Move 3 disks from A to C", "Move %f to %t"),
        ("Tower of Hanoi: A -> C", "%f -> %t"),
        ("It takes 2^3 - 1.", "%f-%t"),
    ] {
        let moves = lines(pattern, LETTERS);
        expect("optimal", &[], &format!("{title}\n{}", moves.join("\n")));
    }
}

#[test]
fn a_program_may_draw_the_towers_after_each_move() {
    let moves = lines(SENTENCE, LETTERS);
    for drawing in ["  3    2    1\n------\n  A  B  C", " 2 | |\n 3 | 1"] {
        let text = format!("{drawing}\n{}", moves.join(&format!("\n{drawing}\n")));
        expect("optimal", &[], &text);
    }
}

#[test]
fn a_move_that_may_name_its_disk_and_one_peg_is_not_read() {
    let text = lines("move %d to Tower%t", FROM_ONE).join("\n");
    expect("unreadable", &["line 1"], &text);
}

#[test]
fn an_echoed_number_does_not_join_the_first_peg() {
    let text = lines("%f -> %t", FROM_ONE).join("\n");
    expect(
        "unreadable",
        &["line 1"],
        &format!("Moves for disc 3{text}"),
    );
}

#[test]
fn never_guesses_which_peg_is_which() {
    for names in [
        ["S", "T", "D"],
        ["A", "T", "C"],
        ["start", "via", "end"],
        ["left", "mid", "right"],
    ] {
        for pattern in [SENTENCE, WORDINGS[0].0] {
            expect(
                "unreadable",
                &["--peg-names"],
                &lines(pattern, names).join("\n"),
            );
        }
    }
    let reversed = lines("naar %t vanaf %f", LETTERS).join("\n");
    expect(
        "unreadable",
        &["target comes before", "template"],
        &reversed,
    );
}

#[test]
fn solutions_for_several_sizes_are_not_joined_into_one() {
    let three = lines("%f -> %t", FROM_ONE).join("\n");
    let text = format!("n = 1\n1 -> 3\nn = 2\n1 -> 2\n1 -> 3\n2 -> 3\nn = 3\n{three}");
    expect(
        "unreadable",
        &["from line 8 on start anew", "<answer>"],
        &text,
    );
}

#[test]
fn the_note_on_a_template_names_the_line_of_the_first_move() {
    let dutch = lines(WORDINGS[0].0, LETTERS).join("\n");
    let text = format!("Hoeveel schijven?\n\n\n{dutch}");
    expect(
        "optimal",
        &["line 4: the moves were read by the template"],
        &text,
    );
}

#[test]
fn a_disk_that_never_changes_is_still_read() {
    let text = lines("Move disk 1 form %f to %t", LETTERS).join("\n");
    expect(
        "illegal",
        &["`Move disk {disk} form {FROM} to {TO}`"],
        &text,
    );
}

#[test]
fn a_prompt_may_end_with_a_word() {
    let text = lines("move a disc from %f to %t", FROM_ONE).join("\n");
    let text = format!("The number of steps to move the disks is {text}");
    expect("optimal", &["line 1: the words before the move"], &text);
}

#[test]
fn a_refusal_names_its_true_cause() {
    let letters = lines("disc %d from %f to %t", ["x", "y", "z"]).join("\n");
    expect("unreadable", &["letters"], &format!("How many:{letters}"));
    let bars = lines("level %f and %t", ["=", "==", "==="]).join("\n");
    expect("unreadable", &["no moves"], &bars);
}
