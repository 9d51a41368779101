//! The promise of the reader: damage to one line of a right answer is never held against another line.

use hanoi_search::check::Verdict;
use hanoi_search::format::Listing;
use hanoi_search::{Budget, Error, solve};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{FORMATS, FROM_ONE, FROM_ZERO, LETTERS, classic, grade, lines};
use crate::support::seeded;

/// The answer for three disks in each of our formats, and in some of other people's.
fn answers() -> Vec<Vec<String>> {
    let solution = solve(&classic(3)).into_result().unwrap();
    let own = FORMATS.map(|format| {
        let (listing, mut text) = (Listing::new(format), Vec::new());
        listing
            .write(&solution, &mut text, &Budget::default())
            .unwrap();
        let text = String::from_utf8(text).unwrap().replace("], ", "],\n");
        text.lines().map(String::from).collect()
    });
    let others = [
        ("%s. Move disk %d from %f to %t.", LETTERS),
        ("%f -> %t", LETTERS),
        ("%f %t", FROM_ONE),
        ("(%d, %f, %t)", FROM_ZERO),
        ("Schijf %d gaat van %f naar %t", LETTERS),
    ];
    let others = others.map(|(pattern, names)| lines(pattern, names));
    own.into_iter().chain(others).collect()
}

/// Damage that leaves no other move in the line's place, since that would be read rightly.
#[derive(Clone, Debug)]
enum Damage {
    Append(&'static str),
    Prepend(&'static str),
    /// Puts a word in place of one of the line's values.
    Replace(Index, &'static str),
    /// Cuts the line before its last value.
    Cut,
    /// Adds a line after it.
    Add(&'static str),
}

const OBJECTIONS: [&str; 6] = [
    " and back",
    " (twice)",
    " x2",
    " # undone",
    "Take that back.",
    "Ancora una volta",
];

fn damages() -> impl Strategy<Value = Damage> {
    let endings = vec![
        " and back",
        " (twice)",
        " x2",
        " or so",
        "?",
        " # undone",
        " 9 9",
    ];
    let beginnings = vec!["perhaps ", "~~"];
    let words = vec!["?", "null", "N/A", "-1", "2.5", "two", "é"];
    let remarks = vec![
        "Take that back.",
        "Ancora una volta",
        "...",
        "and so on",
        "B to",
    ];
    prop_oneof![
        select(endings).prop_map(Damage::Append),
        select(beginnings).prop_map(Damage::Prepend),
        (any::<Index>(), select(words)).prop_map(|(at, word)| Damage::Replace(at, word)),
        Just(Damage::Cut),
        select(remarks).prop_map(Damage::Add),
    ]
}

/// Where the line has a digit or a peg's letter.
fn values(line: &str) -> Vec<usize> {
    let found = line.match_indices(['0', '1', '2', '3', 'A', 'B', 'C']);
    found.map(|(at, _)| at).collect()
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_damaged_line_is_refused_or_blamed_or_harmless(
        mut answer in select(answers()),
        index: Index,
        damage in damages(),
    ) {
        let holders: Vec<_> = (0..answer.len()).filter(|&at| !values(&answer[at]).is_empty()).collect();
        let mut at = *index.get(&holders);
        let is_drawn = holders.len() > 8;
        let (values, line) = (values(&answer[at]), &mut answer[at]);
        // Words are held against moves, and not against drawn states.
        let objects = !is_drawn && matches!(damage, Damage::Append(words) | Damage::Add(words) if OBJECTIONS.contains(&words));
        match damage {
            Damage::Append(words) => line.push_str(words),
            Damage::Prepend(words) => line.insert_str(0, words),
            Damage::Replace(which, word) => line.replace_range(*which.get(&values)..=*which.get(&values), word),
            Damage::Cut => line.truncate(values[values.len() - 1].max(1)),
            Damage::Add(remark) => {
                at += 1;
                answer.insert(at, remark.into());
            }
        }
        let text = answer.join("\n");
        match grade(&classic(3), &text) {
            Err(error) => prop_assert!(matches!(error, Error::Input(_))),
            Ok(report) => {
                // A line that was read as a move after all is named by the verdict.
                let is_blamed = report.grade().verdict() == Verdict::Illegal
                    && report.illegal_line() == Some(at + 1);
                let is_harmless = report.grade().verdict() == Verdict::Optimal && !objects;
                prop_assert!(is_blamed || is_harmless, "{text}\n{report:?}");
            }
        }
    }
}
