//! Kinds of text that are easily misread, each with its verdict and what must be said of it.

use super::{classic, grade};
use crate::support::Shell;

const PARTS: [(&str, &str); 5] = [
    ("ARROWS", "A -> B\nA -> C\nB -> C"),
    ("INLINE", "A -> B, A -> C, B -> C"),
    ("TRIPLES", "[[1,0,1],[2,0,2],[1,1,2]]"),
    (
        "SENTENCES",
        "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C",
    ),
    (
        "DUTCH",
        "Schijf 1 gaat van A naar B\nSchijf 2 gaat van A naar C\nSchijf 1 gaat van B naar C",
    ),
];

/// Asserts the verdict on each text for two disks, and a phrase of its notes or its error.
#[track_caller]
fn expect(verdict: &str, phrase: &str, texts: &[&str]) {
    for text in texts {
        let (found, said) = judge(text);
        assert!(
            found == verdict && said.contains(phrase),
            "{found}: {said}\nfor:\n{text}"
        );
    }
}

fn judge(text: &str) -> (String, String) {
    let fill = |text: String, (name, part): (&str, &str)| text.replace(name, part);
    match grade(&classic(2), PARTS.into_iter().fold(text.into(), fill)) {
        Ok(report) => (
            report.grade().verdict().to_string(),
            report.notes().join("\n"),
        ),
        Err(error) => ("unreadable".into(), error.to_string()),
    }
}

#[track_caller]
fn check(options: &[&str], text: &str, verdict: &str) {
    let puzzle = ["check", "--rules", "classic", "-n", "2", "--moves", "-"];
    let ran = Shell::new().call(&[&puzzle, options].concat(), text);
    assert!(
        ran.out.starts_with(verdict),
        "{}{}for:\n{text}",
        ran.out,
        ran.err
    );
}

#[test]
fn only_items_of_numbers_may_be_stacks() {
    expect(
        "optimal",
        "",
        &[
            r#"[["A","B"],["A","C"],["B","C"]]"#,
            r#"[{"from":"A","to":"B"},{"from":"A","to":"C"},{"from":"B","to":"C"}]"#,
        ],
    );
    expect("illegal", "", &[r#"[[1,"A","C"],[2,"A","B"],[3,"A","C"]]"#]);
}

#[test]
fn a_table_may_have_any_other_columns() {
    expect(
        "optimal",
        "",
        &[
            "|Step|Move|\n|-|-|\n|1|A -> B|\n|2|A -> C|\n|3|B -> C|",
            "|Step|Move|\n|1|Move disk 1 from A to B|\n|2|Move disk 2 from A to C|\n|3|Move disk 1 from B to C|",
            "disk_size,disk,from,to\n10,1,A,B\n20,2,A,C\n10,1,B,C",
            "from_height,from_peg,to_peg,time_to_move\n2,A,B,0.5\n1,A,C,0.5\n1,B,C,0.5",
            "   step  disk from to\n0     1     1    A  B\n1     2     2    A  C\n2     3     1    B  C",
            "   from  to  time_to_move\n0     1   2           0.5\n1     1   3           0.5\n2     2   3           0.5",
        ],
    );
}

#[test]
fn a_formula_is_no_move() {
    expect("optimal", "", &["ARROWS\nT(3) = 7", "ARROWS\n2^2 - 1 = 3"]);
}

#[test]
fn a_count_of_moves_is_no_disk() {
    expect(
        "optimal",
        "",
        &[
            "ARROWS\nAnswer: 3 moves from A to C",
            "3 moves: INLINE",
            "1 moves from A to B\n2 moves from A to C\n1 moves from B to C",
        ],
    );
}

#[test]
fn a_stamp_is_no_disk() {
    expect(
        "optimal",
        "",
        &[
            "1/3 A -> B\n2/3 A -> C\n3/3 B -> C",
            "Step 1/3: A -> B\nStep 2/3: A -> C\nStep 3/3: B -> C",
            "12:00:01 A -> B\n12:00:01 A -> C\n12:00:02 B -> C",
            "1.1 A -> B\n1.2 A -> C\n2.1 B -> C",
            "1.1->2\n2.1->3\n3.2->3",
        ],
    );
    expect("illegal", "", &["1. 2: A -> B"]);
}

#[test]
fn a_prompt_may_have_any_words() {
    expect(
        "optimal",
        "prompt",
        &[
            "Enter # of disks: SENTENCES",
            "# of disks: ARROWS",
            "Pick a number from 1 to 9: ARROWS",
            "Hoeveel schijven? DUTCH",
        ],
    );
}

#[test]
fn the_options_hold_for_any_wording() {
    let from_zero = "van 0 naar 1\nvan 0 naar 2\nvan 1 naar 2";
    check(&[], from_zero, "optimal");
    check(&["--format", "exam"], from_zero, "illegal");
    check(&["--first-peg", "1"], from_zero, "illegal");
    let joined = "把盘1从左移到中\n把盘2从左移到右\n把盘1从中移到右";
    check(&["--peg-names", "左,中,右"], joined, "optimal");
    for (template, text) in [
        (
            "onto {TO} off {FROM}",
            "onto B off A\nonto ? off A\nonto C off B",
        ),
        (
            "onto {TO} off {FROM}",
            "onto B off\nonto C off A\nonto C off B",
        ),
        ("{TO}<{FROM}", "B<A\nC<\nC<B"),
    ] {
        check(&["--template", template], text, "unreadable");
    }
}

#[test]
fn an_answer_tag_without_moves_wipes_nothing() {
    expect(
        "optimal",
        "",
        &[
            "SENTENCES\nI was told to use <answer> tags.",
            "SENTENCES\n<answer></answer>",
            "TRIPLES\n<answer>",
            "TRIPLES\n<answer>3</answer>",
            "It goes between <answer> and </answer>.\nTRIPLES",
            "<answer>TRIPLES</answer>\n<answer>\n</answer>",
        ],
    );
    expect(
        "optimal",
        "",
        &["<think>\n[[1,0,2]]\n<answer>TRIPLES</answer>"],
    );
    expect(
        "unreadable",
        "never closed",
        &["<think>\nTRIPLES", "<think>\nUse <answer> tags.\nTRIPLES"],
    );
    expect(
        "unreadable",
        "no moves",
        &[
            "TRIPLES\n<answer>I give up.</answer>",
            "<think><answer>TRIPLES</answer></think>\nI give up.",
        ],
    );
}

#[test]
fn reasoning_may_have_any_marks_around_its_name() {
    expect(
        "unfinished",
        "",
        &[
            "[THINK]TRIPLES[/THINK]A -> B",
            "<seed:think>TRIPLES</seed:think>A -> B",
            "◁think▷TRIPLES◁/think▷A -> B",
            "<|begin_of_thought|>TRIPLES<|end_of_thought|><|begin_of_solution|>A -> B<|end_of_solution|>",
        ],
    );
    expect("optimal", "", &["[Reasoning]\nEasy.\nTRIPLES"]);
}

#[test]
fn a_list_may_end_at_any_break_after_the_goal() {
    expect(
        "optimal",
        "another list",
        &[
            "ARROWS\nAnswer:\nARROWS",
            "SENTENCES\n---\nSENTENCES",
            "```\nARROWS\n```\n```\nARROWS\n```",
            "ARROWS\n\nARROWS",
            "ARROWS\nFinal answer: INLINE",
            "Solution: INLINE\nSolution: INLINE",
        ],
    );
    expect(
        "illegal",
        "",
        &[
            "ARROWS\nARROWS",
            "ARROWS\n---\nB -> C",
            "SENTENCES\nNow move disk 2 from C to A",
        ],
    );
}

#[test]
fn an_unfinished_draft_is_not_joined_to_a_solution() {
    expect(
        "unreadable",
        "draft",
        &[
            "A -> C\nLet me start over.\nARROWS",
            "A -> B\nA -> C\n\nARROWS",
            "1:AB\n2:AC\n\n1:AB\n2:AC\nThen:\nthe end\n1:BC",
        ],
    );
    expect("illegal", "going on", &["1:AB\n2:AC\n\n1:AB\n2:AC"]);
}

#[test]
fn a_label_begins_a_list_that_fits_the_start() {
    expect(
        "unreadable",
        "different verdicts",
        &[
            "1:AC\n1:AC\nAnswer: 1:AB, 2:AC, 1:BC",
            "ARROWS\nAnswer:\nA -> C\nA -> B\nC -> B",
        ],
    );
    expect(
        "optimal",
        "another list",
        &["A -> B\nA -> C\nAnswer:\nARROWS"],
    );
    expect("optimal", "", &["Moves:\n1:AB\nMoves:\n2:AC\n1:BC"]);
    expect("illegal", "", &["A -> C\nA -> C\nMoves:\nA -> C"]);
}

#[test]
fn a_right_draft_does_not_hide_a_later_list_of_bare_values() {
    expect("unreadable", "draft", &["SENTENCES\n\n1 2\n1 3\n1 3"]);
}

#[test]
fn a_first_move_that_only_a_sentence_holds_is_not_lost() {
    let text = "How many? Move disk 1 from A to B\nSo far so good\n2:AC\n1:BC";
    expect("unreadable", "line 1: this may stand for moves", &[text]);
}

#[test]
fn a_title_that_reads_as_a_move_is_none() {
    expect(
        "optimal",
        "",
        &[
            "From A to C\nSENTENCES",
            "Move from A to C\nSENTENCES",
            "Move tower A to C\nSENTENCES",
            "Move from A to C\nARROWS",
        ],
    );
    expect("optimal", "going on", &["From A to B\n2:AC\n1:BC"]);
}

#[test]
fn a_guess_at_what_numbers_mean_is_noted() {
    expect(
        "optimal",
        "not numbered in turn",
        &[
            "[1] A -> B\n[2] A -> C\n[1] B -> C",
            "Move 1: A -> B\nMove 1: A -> C\nMove 1: B -> C",
            "2. A -> B\n3. A -> C\n4. B -> C",
            "12:00:01 A -> B\n12:00:02 A -> C\n12:00:03 B -> C",
        ],
    );
    expect(
        "illegal",
        "disk, source and target",
        &["1 2 1\n1 3 2\n2 3 1"],
    );
    expect("optimal", "", &["Scheibe,von,nach\n1,A,B\n2,A,C\n1,B,C"]);
    expect("unreadable", "header", &["nach,von\nB,A\nC,A\nC,B"]);
}

#[test]
fn a_piece_does_not_replace_the_answer() {
    expect(
        "optimal",
        "",
        &[
            "TRIPLES\nThe first two moves:\n```\n[[1,0,1],[2,0,2]]\n```",
            "SENTENCES\nWhy it works:\n- Move disk 2 from A to C, as it is the base",
            "SENTENCES\nIn short:\n1. Move the small disks away\n2. Move disk 2 from A to C",
            "SENTENCES\nDisk 2 moves from A to C exactly once.",
            "ARROWS\nDisk 2 moves from A to C exactly once.",
            "moves = TRIPLES\nFor example: moves = [[1,0,1]]",
        ],
    );
    expect(
        "unfinished",
        "",
        &["moves = TRIPLES\nFinal answer: moves = [[1,0,1]]"],
    );
}

#[test]
fn a_note_says_what_became_of_its_lines() {
    for text in [
        "ARROWS (done)",
        "Here it is: TRIPLES",
        "<think>Hm.</think>\nARROWS",
    ] {
        assert_eq!(judge(text), ("optimal".into(), String::new()));
    }
    expect(
        "optimal",
        "line 2: the state drawn here contradicts",
        &["TRIPLES\nAt the end: [[], [2, 1], []]"],
    );
    expect(
        "optimal",
        "line 1 to line 2: another",
        &["[[1,0,1],\n[2,0,2]]\nmoves = TRIPLES"],
    );
}

#[test]
fn the_final_answer_outranks_a_draft_of_any_kind() {
    let wrong = [
        "Final answer:\nA -> C\nA -> B\nC -> B",
        "**Final Answer**\n$$\\boxed{AC, AB, CB}$$",
        "Final answer: [('A','C'),('A','B'),('C','B')]",
        "That is wrong. So the final answer is A→C, A→B, C→B.",
    ];
    for draft in ["SENTENCES", "moves = TRIPLES"] {
        for last in wrong {
            expect("unfinished", "another list", &[&format!("{draft}\n{last}")]);
        }
        for last in [
            "Final answer: 3",
            "That is my final answer",
            "The final answer is above, and there we move disk 2 from A to C.",
            "Final answer: [[], [], [2, 1]]",
            "Final answer: 3 moves, from A to C.",
            "# old final answer: A->C, A->B, C->B",
            "The final answer isn't A->C, A->B, C->B.",
        ] {
            expect("optimal", "", &[&format!("{draft}\n{last}")]);
        }
    }
    expect(
        "optimal",
        "",
        &["moves = [[1,0,2]]\nSo the final answer is INLINE."],
    );
}

#[test]
fn a_final_answer_counts_however_short_it_is() {
    let draft = "[[1,0,1],[1,1,0],[1,0,1],[2,0,2],[1,1,2]]";
    expect(
        "unfinished",
        "another list",
        &[&format!("{draft}\nFinal answer:\n1:AB, 2:AC")],
    );
}

#[test]
fn the_words_final_answer_cut_no_list() {
    expect(
        "unreadable",
        "different verdicts",
        &["A->B\nA->C\n# final answer\nB->C"],
    );
    expect(
        "optimal",
        "",
        &[
            "moves = [\n[1,0,1],\n[2,0,2], # final answer\n[1,1,2]\n]",
            "[[2,1],[],[]]\n[[2],[1],[]]\n[[],[1],[2]]\nFinal answer: [[],[],[2,1]]",
        ],
    );
    expect(
        "unreadable",
        "line 5",
        &["SENTENCES\nFinal answer:\nMove disk 1 from A to"],
    );
}

#[test]
fn a_step_that_comes_again_may_be_a_correction() {
    let text = "1. 1:AB\n2. 2:AB\nOops. Correction:\n2. 2:AC\n3. 1:BC";
    expect("unreadable", "line 3: step 2 comes again", &[text]);
}

#[test]
fn a_wrong_answer_is_read_wherever_a_right_one_is() {
    expect(
        "unfinished",
        "",
        &[
            "### Move 1\nMove disk 1 from A to B\n### Move 2\nMove disk 2 from A to C",
            "|Step|Move|A|B|C|\n|1|Move disk 1 from A to B|[2]|[1]|[]|\n|2|Move disk 1 from B to A|[2, 1]|[]|[]|",
        ],
    );
}

#[test]
fn what_is_called_the_answer_is_no_piece_of_a_draft() {
    let rivals = [
        "SENTENCES\nOops, I misread the puzzle. My answer: A->C, A->C, C->B",
        "moves = TRIPLES\nHmm. My answer:\nmoves = [[2,0,2]]",
        "moves = TRIPLES\nHmm. My answer:\nmoves = [[1,0,1],[2,0,2]]",
        "moves = TRIPLES\nNo, that is wrong.\nmoves = [[2,0,2]]",
        "ARROWS\nAnswer: A->C, A->C, C->B",
        "The final answer is below. First a draft:\nSENTENCES\nMy answer:\n1:AC\n1:CB\n2:AC\n1:BC",
    ];
    expect("unreadable", "different verdicts", &rivals);
    let wrong = "[[1,0,1],[2,0,2],[1,1,2]]\nNo, that is wrong. My answer:\n[[2,0,2],[1,0,2]]";
    check(&["--last-list"], wrong, "illegal");
    expect("unfinished", "", &["TRIPLES\nFinal answer:\nmoves = []"]);
    let unharmed = [
        "Final answer:\nARROWS\nA common mistake is:\nA -> C\nA -> C",
        "SENTENCES\nFinal answer:\n3",
    ];
    expect("optimal", "", &unharmed);
}

#[test]
fn closing_words_count_only_if_they_are_about_these_moves() {
    for (verdict, words) in [
        ("unreadable", "Now take back the last move."),
        ("unreadable", "Remove step 2."),
        ("unreadable", "Finally move it back to A."),
        ("unreadable", "Final answer: the puzzle is impossible."),
        ("optimal", "Do not forget that this is optimal."),
        ("optimal", "For more disks, repeat the same pattern."),
        ("optimal", "To do it in fewer moves is impossible."),
    ] {
        expect(verdict, "", &[&format!("SENTENCES\n{words}")]);
    }
}
