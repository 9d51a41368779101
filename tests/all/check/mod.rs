//! `hanoi check`, and the grading in the library behind it.

mod choice;
mod command;
mod damage;
mod faults;
mod lists;
mod options;
mod programs;
mod properties;
mod wording;

use hanoi_search::check::Report;
use hanoi_search::format::{Format, Grader};
use hanoi_search::{Error, NamedRule, Puzzle, Rules, Solver, solve};
use itertools::Itertools;

const FORMATS: [Format; 9] = [
    Format::Text,
    Format::Exam,
    Format::Short,
    Format::Homework,
    Format::States,
    Format::Towers,
    Format::Csv,
    Format::Jsonl,
    Format::Triples,
];

fn classic(disks: usize) -> Puzzle {
    Puzzle::towers(Rules::named(NamedRule::Classic, 3).unwrap(), disks).unwrap()
}

fn grade(puzzle: &Puzzle, text: impl AsRef<[u8]>) -> Result<Report, Error> {
    Grader::default().grade(puzzle, text.as_ref(), &Solver::default())
}

/// The cheapest solution for three classic disks, a line for each move. In `pattern`, `%s` is the
/// step and `%d` the disk; `%f` and `%t` are the pegs by their `names`.
fn lines(pattern: &str, names: [&str; 3]) -> Vec<String> {
    let solution = solve(&classic(3)).into_result().unwrap();
    let write = |(step, played): (u8, hanoi_search::Move)| {
        let numbered = pattern.replace("%s", &step.to_string());
        numbered
            .replace("%d", &played.disk.to_string())
            .replace("%f", names[played.from.index()])
            .replace("%t", names[played.to.index()])
    };
    (1..).zip(solution.moves()).map(write).collect()
}

const LETTERS: [&str; 3] = ["A", "B", "C"];
const FROM_ONE: [&str; 3] = ["1", "2", "3"];
const FROM_ZERO: [&str; 3] = ["0", "1", "2"];
const SENTENCE: &str = "Move disk %d from %f to %t";

/// The verdict on a text for three classic disks, with its notes or else the error.
fn judge(text: &str) -> (String, String) {
    match grade(&classic(3), text) {
        Ok(report) => {
            let notes = report.notes().iter().join("\n");
            (report.grade().verdict().to_string(), notes)
        }
        Err(error) => ("unreadable".into(), error.to_string()),
    }
}

/// Asserts the verdict, and that its notes or its error have each of these phrases.
#[track_caller]
fn expect(verdict: &str, phrases: &[&str], text: &str) {
    let (found, said) = judge(text);
    assert_eq!(found, verdict, "{said}\nfor:\n{text}");
    for phrase in phrases {
        assert!(
            said.contains(phrase),
            "no `{phrase}` in: {said}\nfor:\n{text}"
        );
    }
}
