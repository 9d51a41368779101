//! The exam, from `input.txt` to `output.txt`.

use itertools::Itertools;

use crate::support::{Shell, hanoi};

pub const INPUT: &str = include_str!("../../docs/examples/input.txt");

/// The sample's answer, from its moves as disk, source and target.
pub fn output() -> String {
    let moves = "123 212 132 121 223 112 123 312 132 121 232".split(' ');
    let line = |step: &str| {
        let (disk, from, to) = step.chars().collect_tuple().unwrap();
        format!("Sposta il disco {disk} dal piolo {from} al piolo {to}\n")
    };
    moves.map(line).collect()
}

#[test]
fn solves_the_sample_however_it_is_laid_out() {
    let layouts = [
        INPUT,
        "3 3 2 0 1 0 0 1 0 3 2 0 0",
        "3 3 2 0 1 0 0 ____ 1 0 3 2 0 0",
        "3,,\n3,2,0\n1,\t0,\n0,,\n1\u{a0}0\n\"3\";\"2\";\"0\"\n0\n",
        "Esame del 12 giugno\n\n3\n\n3 2 0\n1 0\n0\n__________\n1 0\n3 2 0\n0\n\n",
        "1. Esercizio\nn = 3\nstart:\n3 2 0\n1 0\n0\ngoal:\n1 0\n3 2 0\n0\nfine",
        "3  <n> dischi\n3 2 0  <piolo 1>\n1 0 # piolo 2\n0 ____ piolo 3\n1 0// 1 0\n3 2 0\n0#\n",
        "3\n3\n2\n0\n1\n0\n0\n1\n0\n3\n2\n0\n0\n",
    ];
    for layout in layouts {
        let shell = Shell::new();
        shell.write("input.txt", layout).run("exam").exits(0);
        assert_eq!(shell.read("output.txt"), output(), "{layout}");
    }
}

#[test]
fn refuses_a_bad_file_with_its_line_and_keeps_the_old_output() {
    // Slashes stand for line breaks.
    let files = [
        ("", 1, "empty"),
        (
            "3/3 0/1 0/0/1 0/3 2 0/0",
            2,
            "disk 2 is missing from the start",
        ),
        (
            "3/3 2 0/1 0/0/1 0/2 0/0",
            5,
            "disk 3 is missing from the goal",
        ),
        ("3/3 2 0/2 1 0/0/1 0/3 2 0/0", 3, "disk 2 appears twice"),
        ("3/4 2 0/1 0/0/1 0/3 2 0/0", 2, "no disk"),
        ("3/3 2 0/-1 0/0/1 0/3 2 0/0", 3, "not a whole number"),
        ("3/2 3 0/1 0/0/1 0/2 3 0/0", 2, "bottom to top"),
        ("3/3 2 O/1 0/0/1 0/3 2 0/0", 2, "letter O"),
        ("3/3 2 0/1 0/O/1 0/3 2 0/0", 4, "letter O"),
        ("3/3 2 0/1 0/0", 4, "goal is missing"),
        ("3/3 2/1 0/0/1 0/3 2 0/0", 2, "not closed by 0"),
        ("3/3 2 0/1 0/0/1 0/3 2 0/0/2 0", 8, "extra list"),
        ("3/2 3 2/1 1/0/1 1/2 3 2/0", 2, "starts with a count"),
        (
            "3/2 3 2 0/1 1 0/0 0/1 1 0/2 3 2 0/0 0",
            2,
            "starts with a count",
        ),
        (
            "1000000000/3 2 0/1 0/0/1 0/3 2 0/0",
            1,
            "at most 1000000 disks",
        ),
        ("99999999999999999999/0", 1, "at most 1000000 disks"),
    ];
    for (file, line, cause) in files {
        let shell = Shell::new();
        shell
            .write("input.txt", file.replace('/', "\n"))
            .write("output.txt", "old");
        let place = format!("input.txt, line {line}:");
        shell.run("exam").exits(2).says(&[&place, cause, "help:"]);
        assert_eq!(shell.read("output.txt"), "old");
        assert_eq!(shell.files(), ["input.txt", "output.txt"]);
    }
}

#[test]
fn the_largest_of_a_thousand_disks_can_move_in_a_short_answer() {
    let (shell, small) = (Shell::new(), (1..1000).rev().join(" "));
    shell.write(
        "input.txt",
        format!("1000\n1000 0\n0\n{small} 0\n0\n1000 0\n{small} 0\n"),
    );
    shell.run("exam").exits(0);
    assert_eq!(
        shell.read("output.txt"),
        "Sposta il disco 1000 dal piolo 1 al piolo 2\n"
    );
}

#[test]
fn an_answer_that_is_too_long_or_impossible_leaves_the_old_output() {
    let (shell, tower) = (Shell::new(), (1..=40).rev().join(" "));
    shell
        .write("input.txt", format!("40 {tower} 0 0 0 0 0 {tower} 0"))
        .write("output.txt", "old");
    let ways_on = [
        "12157665459056928800 moves",
        "distance",
        "--take",
        "--max-output",
    ];
    shell.run("exam").exits(3).says(&ways_on);
    shell
        .run("exam --rules AB,BC")
        .exits(1)
        .says(&["unreachable"]);
    assert_eq!(shell.read("output.txt"), "old");
    assert_eq!(shell.files(), ["input.txt", "output.txt"]);
}

#[test]
fn nothing_to_do_gives_an_empty_file_and_a_note() {
    for input in ["0 0 0 0 0 0 0", "1 1 0 0 0 1 0 0 0"] {
        let shell = Shell::new();
        shell.write("input.txt", input).write("output.txt", "old");
        shell.run("exam").exits(0).says(&["already is the goal"]);
        assert_eq!(shell.read("output.txt"), "");
    }
}

#[test]
fn a_missing_input_is_a_failure_to_read() {
    hanoi("exam").exits(4).says(&["cannot read input.txt"]);
}

#[test]
fn a_label_before_a_list_or_a_missing_n_is_named() {
    for (input, phrase) in [
        (
            "1\nA: 1 0\nB: 0\nC: 0\nA: 0\nB: 1 0\nC: 0",
            "line 2: this line begins with a word",
        ),
        ("2 1 0\n0\n0\n0\n0\n2 1 0", "first number is n"),
    ] {
        Shell::new()
            .write("input.txt", input)
            .run("exam")
            .exits(2)
            .says(&[phrase]);
    }
}
