//! The move formats, against the plainest way to print each.

use hanoi_search::format::{Format, Listing};
use hanoi_search::{BigUint, Budget, Move, Outcome, Solution, solve};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::model::{Case, Stacks, cases, ordinary_cases};
use crate::support::{Shell, hanoi, seeded};

fn written(listing: &Listing, solution: &Solution) -> String {
    let mut text = Vec::new();
    listing
        .write(solution, &mut text, &Budget::default())
        .unwrap();
    String::from_utf8(text).unwrap()
}

fn plain_line(format: Format, number: usize, step: Move) -> String {
    let (disk, a, b) = (step.disk, step.from.index(), step.to.index());
    let (from, to) = (a + 1, b + 1);
    match format {
        Format::Text => format!("Move disk {disk} from peg {from} to peg {to}\n"),
        Format::Exam => format!("Sposta il disco {disk} dal piolo {from} al piolo {to}\n"),
        Format::Short => format!("{step}\n"),
        Format::Homework => format!("muovi dal piolo {a}  al piolo {b} \n"),
        Format::Csv => format!("{number},{disk},{from},{to}\n"),
        Format::Jsonl => {
            format!("{{\"step\":{number},\"disk\":{disk},\"from\":{from},\"to\":{to}}}\n")
        }
        _ => format!("[{disk}, {a}, {b}]"),
    }
}

fn plain_state(stacks: &Stacks) -> String {
    let disk = |&(disk, down): &(usize, bool)| format!(" {disk:2}{}", if down { "-" } else { "" });
    let line = |(peg, stack): (usize, &Vec<_>)| match stack.iter().map(disk).join("") {
        disks if disks.is_empty() => format!("{peg} :  -\n"),
        disks => format!("{peg} :{disks}\n"),
    };
    stacks.iter().enumerate().map(line).join("")
}

fn assert_formats(case: &Case, skip: usize, take: usize) {
    let Outcome::Solved(solution) = solve(&case.puzzle()) else {
        return;
    };
    let moves = solution.moves().collect_vec();
    let skip = skip % (moves.len() + 1);
    let window = |format| {
        written(
            &Listing::new(format).skip(skip.into()).take(take as u64),
            &solution,
        )
    };
    let lines = |format| {
        (skip..moves.len())
            .take(take)
            .map(|i| plain_line(format, i + 1, moves[i]))
            .collect_vec()
    };
    for format in [
        Format::Text,
        Format::Exam,
        Format::Short,
        Format::Homework,
        Format::Jsonl,
    ] {
        assert!(window(format) == lines(format).concat(), "{format:?}");
    }
    assert!(window(Format::Csv) == format!("step,disk,from,to\n{}", lines(Format::Csv).concat()));
    assert!(window(Format::Triples) == format!("[{}]\n", lines(Format::Triples).join(", ")));

    let mut stacks = case
        .model
        .replay(&case.start, moves[..skip].iter().copied())
        .0;
    let mut states = vec![plain_state(&stacks)];
    for &step in moves[skip..].iter().take(take) {
        stacks = case.model.replay(&stacks, [step]).0;
        states.push(plain_state(&stacks));
    }
    assert!(window(Format::States) == states.join("\n"));
    let redrawn = written(
        &Listing::new(Format::Towers)
            .skip((skip + states.len() - 1).into())
            .take(0),
        &solution,
    );
    assert!(window(Format::Towers).ends_with(&redrawn));
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn copied_blocks_read_like_formatted_moves(case in ordinary_cases(3, 10), skip in 0..3000usize, take in 0..20_000usize) {
        assert_formats(&case, skip, take);
    }

    #[test]
    fn every_rule_can_be_listed(case in cases(), skip: usize) {
        assert_formats(&case, skip, 1000);
    }
}

#[test]
fn wide_disk_numbers_keep_a_space() {
    let text = hanoi("solve -n 101 --format states --take 0").text();
    assert!(text.starts_with("0 : 101 100 99 98 "), "{text}");
    assert!(
        text.ends_with(" 10  9  8  7  6  5  4  3  2  1\n1 :  -\n2 :  -\n"),
        "{text}"
    );
}

#[test]
fn towers_are_drawn_with_their_faces() {
    let text = hanoi("solve --rules classic --stacking magnetic -n 1 --format towers").text();
    assert_eq!(
        text,
        "=1=  |   | \n-A- -B- -C-\n\n |   |  ~1~\n-A- -B- -C-\n"
    );
}

#[test]
fn steps_are_counted_past_any_machine_word() {
    let skip = BigUint::from(10u8).pow(25) - 2u8;
    let text = hanoi(&format!(
        "solve -n 100 --template {{step}} --skip {skip} --take 2"
    ))
    .text();
    assert_eq!(text, format!("{}\n1{}\n", "9".repeat(25), "0".repeat(25)));
}

#[test]
fn templates_fill_in_every_blank() {
    let shell = Shell::new();
    let run = |template, first| {
        shell.call(
            &["solve", "-n1", "--take=1", "--template", template, first],
            "",
        )
    };
    let all = "{step} {disk} {from}{to} {from0}{to0} {FROM}{TO} {{disk}} {\"é\"}";
    assert_eq!(
        run(all, "--first-peg=1").text(),
        "1 1 12 01 AB {disk} {\"é\"}\n"
    );
    assert_eq!(run("{from}{to}", "--first-peg=0").text(), "01\n");
    run("{dsik}", "--first-peg=1")
        .exits(2)
        .says(&["--template", "did you mean `disk`"]);
}
