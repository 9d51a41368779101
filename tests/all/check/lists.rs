//! Where the answer is, where its lists end, and which of them counts.

use itertools::Itertools;

use super::{FROM_ONE, FROM_ZERO, LETTERS, SENTENCE, expect, judge, lines};

fn triples(moves: usize) -> String {
    format!("[{}]", lines("[%d, %f, %t]", FROM_ZERO)[..moves].join(", "))
}

/// The first moves of the solution under a header, in each of several notations.
fn notations(moves: usize) -> Vec<String> {
    let write = |(header, pattern): (&str, &str)| {
        header.to_owned() + &lines(pattern, LETTERS)[..moves].join("\n")
    };
    let all = [
        ("", "%s. Move disk %d from %f to %t"),
        ("", "%d:%f%t"),
        ("", "%f -> %t"),
        ("from,to\n", "%f,%t"),
        ("| Disk | From | To |\n|--|--|--|\n", "| %d | %f | %t |"),
    ];
    all.map(write).into()
}

#[test]
fn reasoning_is_not_the_answer() {
    let (right, short) = (triples(7), lines(SENTENCE, LETTERS)[..2].join("\n"));
    for page in [
        "<think>DRAFT</think>FINAL",
        "DRAFT\n</think>\nFINAL",
        "<Thinking>\nmoves = DRAFT <answer>\n</Thinking>\nFINAL",
        "DRAFT\n<answer>FINAL</answer>",
        "<answer>DRAFT</answer> No:\n<answer>\nFINAL\n</answer> or DRAFT",
    ] {
        let fill = |draft, last| page.replace("DRAFT", draft).replace("FINAL", last);
        expect("unfinished", &[], &fill(&right, &short));
        expect("optimal", &[], &fill(&short, &right));
    }
    expect("unreadable", &["no moves"], &format!("<think>\n{right}"));
}

#[test]
fn a_quoted_piece_counts_only_where_no_list_stands() {
    for list in notations(7).into_iter().chain([triples(7)]) {
        for quotation in [
            "It opens with [[1, 0, 2], [2, 0, 1]], as it must.",
            "The last two moves: [[2, 1, 2], [1, 0, 2]]",
            "Halfway through, you move disk 3 from A to C.",
            "Moving disk 3 from A to C frees the way.",
            "Step 4 (move disk 3 from A to C) is the middle.",
        ] {
            let text = format!("{list}\n{quotation}");
            expect("optimal", &[], &text);
        }
    }
    expect("optimal", &[], &format!("I think {} works.", triples(7)));
    let sentence = lines("move disk %d from %f to %t", LETTERS).join(", then ");
    expect("optimal", &[], &format!("You should {sentence}."));
}

#[test]
fn a_later_list_that_is_a_piece_of_the_first_does_not_count() {
    let (whole, part) = (notations(7), notations(4));
    for (draft, last) in (0..whole.len()).cartesian_product(0..whole.len()) {
        let page = |last| format!("Draft:\n{}\n\nFinal:\n{last}", whole[draft]);
        expect("optimal", &["another list"], &page(&whole[last]));
        expect("optimal", &["another list"], &page(&part[last]));
    }
}

#[test]
fn a_draft_of_any_length_never_makes_the_answer_after_it_wrong() {
    let whole = notations(7);
    for (moves, divider) in (2..=7).cartesian_product(["", "---", "Again!", "Final answer:"]) {
        for (draft, last) in notations(moves).iter().cartesian_product(&whole) {
            let text = format!("{draft}\n{divider}\n{last}");
            let (verdict, said) = judge(&text);
            let may_refuse = moves < 7 && divider != "Final answer:";
            let is_refused = verdict == "unreadable" && said.contains("draft");
            let is_right = verdict == "optimal" && said.contains("another list");
            assert!(
                is_right || may_refuse && is_refused,
                "{verdict}: {said}\n{text}"
            );
        }
    }
}

#[test]
fn a_new_wording_from_the_start_begins_a_list() {
    let last = lines("%f --> %t", LETTERS).join("\n");
    expect(
        "unreadable",
        &["line 4", "different verdicts"],
        &format!("A->C\nA->C\nOnce more\n{last}"),
    );
    let draft = "A --> C\nA --> C\nOnce more";
    expect(
        "unreadable",
        &["from line 4 on", "draft"],
        &format!("{draft}\n{last}"),
    );
    expect("illegal", &["line 4"], &format!("{draft}\nA --> C"));
}

#[test]
fn headings_and_numbering_in_parts_do_not_end_a_list() {
    let moves = lines(SENTENCE, LETTERS);
    for (head, is_numbered) in [("Next part", false), ("## Next part", true)] {
        let part = |moves: &[String]| {
            let number = |(step, text)| {
                if is_numbered {
                    format!("{step}. {text}")
                } else {
                    format!("- {text}")
                }
            };
            format!("{head}\n{}", (1..).zip(moves).map(number).join("\n"))
        };
        let parts = [&moves[..3], &moves[3..4], &moves[4..]].map(part);
        expect("optimal", &[], &parts.join("\n"));
    }
    let rows = lines("%d,%f,%t", LETTERS);
    let pages = rows
        .chunks(3)
        .map(|rows| format!("disk,from,to\n{}", rows.join("\n")));
    expect("optimal", &["going on"], &pages.collect_vec().join("\n"));
}

#[test]
fn words_that_change_a_move_are_unreadable() {
    let right = lines(SENTENCE, LETTERS).join("\n");
    assert_eq!(
        judge(&format!("Final answer:\n```text\n{right}\n```")).1,
        ""
    );
    for remark in ["Scratch that.", "Ancora una volta!", "# do it twice"] {
        expect("unreadable", &["line 8"], &format!("{right}\n{remark}"));
        expect(
            "unreadable",
            &["line 2"],
            &format!("{}\n{remark}", triples(7)),
        );
    }
    expect("unreadable", &["line 7"], &format!("{right} and back"));
    expect(
        "unreadable",
        &["line 1"],
        &format!("{} (twice)", triples(7)),
    );
}

#[test]
fn a_table_is_read_whole_or_not_at_all() {
    let table =
        |header: &str, pattern| format!("{header}\n{}", lines(pattern, FROM_ONE).join("\n"));
    for (header, pattern) in [
        (",step,disk,from,to", "%s,%s,%d,%f,%t"),
        (r#""to";"from";"disk""#, r#""%t";"%f";%d"#),
        ("Move\tSource peg\tTarget peg", "%s\tPeg %f\tPeg %t"),
        ("disk_id,from_peg,to_peg", "%d,%f,%t"),
        ("Disk  To  From", "%d  %t  %f"),
    ] {
        assert_eq!(
            judge(&table(header, pattern)),
            ("optimal".into(), String::new())
        );
    }
    expect("optimal", &[], &table("from,to,why", "%f,%t,\"a, b\""));
    for (header, pattern) in [("disk,to", "%d,%t"), ("step,disk,from,to", "%s,%d,%f")] {
        expect("unreadable", &["line 2", "header"], &table(header, pattern));
    }
    let lost = table("disk,from,to", "%d,%f,%t").replacen("1,1,3", "1,?,3", 1);
    expect("unreadable", &["line 2"], &lost);
}

#[test]
fn json_may_have_any_layout_and_order_of_keys() {
    let objects = lines(
        r#"{"to": %t, "step": %s, "disk": %d, "from": %f}"#,
        FROM_ONE,
    );
    let spread = |text: &String| {
        text.replace('{', "{\n")
            .replace(", ", ",\n")
            .replace('}', "\n}")
    };
    for text in [
        objects.join("\n"),
        objects.join("\n").replace('"', "'"),
        objects.iter().map(spread).join("\n"),
        format!("[\n{}\n]", objects.iter().map(spread).join(",\n")),
        format!(
            "moves = [\n{}\n]",
            lines("[%d, %f, %t], #%s", FROM_ZERO).join("\n")
        ),
    ] {
        assert_eq!(judge(&text), ("optimal".into(), String::new()), "{text}");
    }
    let wrapped = format!(
        "{{\n\"n\": 3,\n\"moves\": [{}],\n\"cost\": 7\n}}",
        objects.join(",")
    );
    expect("optimal", &[], &wrapped);
}

#[test]
fn a_drawn_state_that_contradicts_the_moves_is_noted() {
    let moves = lines("%d:%f%t", LETTERS);
    for (drawing, line) in [
        (" -> A: [3, 2] B: [] C: [DISK]", 1),
        ("\nNow: [[3, 2], [], [DISK]]", 2),
        ("\nA: 2 3\nB:\nC: DISK", 2),
        ("\n0 :  3  2\n1 :  -\n2 :  DISK", 2),
    ] {
        let page = |disk| {
            format!(
                "{}{}\n{}",
                moves[0],
                drawing.replace("DISK", disk),
                moves[1..].join("\n")
            )
        };
        expect(
            "optimal",
            &[&format!("line {line}: the state drawn here contradicts")],
            &page("4"),
        );
        assert!(!judge(&page("1")).1.contains("contradicts"), "{drawing}");
    }
    let table = "from,to,peg0,peg1,peg2\nA,C,3 2,,1\nA,B,3,1,2";
    expect(
        "unfinished",
        &["line 3: the state drawn here contradicts"],
        table,
    );
}
