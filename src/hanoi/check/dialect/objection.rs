//! Words that undo, repeat or forbid moves. Other prose cannot change a verdict.

use itertools::Itertools;

use crate::text::ReadError;

const ORDERS: &str = "undo revert reverse repeat redo cancel skip ignore omit disregard scratch \
                      annulla ripeti ignora ancora";
const FAULTS: &str =
    "wrong illegal invalid incorrect mistake forbidden disallowed sbagliato sbagliata illegale";
const PRAISE: &str = "allowed legal valid right correct";
const DENIALS: &str = "no not never without nothing none avoid avoids if would";
/// Words that may precede a command.
const LINKS: &str =
    "then now finally and but so please actually next oops wait no sorry i we poi ora infine";
const VERBS: &str = "do play make perform take move put count";
const AGAIN: &str = "again twice times reverse backwards";
const MOVES: &str = "that this these those it move moves step steps above one list";

/// An error if the text retracts earlier moves. On a move's own line, it need not name the move.
pub fn objection(text: &str, line: usize, is_beside: bool) -> Option<ReadError> {
    let text = &text[..text.floor_char_boundary(1000)];
    let fix = "list only the moves that are made, each as often as it is made";
    let error = || ReadError::new("these words undo, repeat or forbid moves", fix).on_line(line);
    objects(text, is_beside).then(|| error().showing(text, 0..text.len()))
}

fn objects(text: &str, is_beside: bool) -> bool {
    let text = text.to_lowercase();
    let text = text.replace("no move", "none").replace("no step", "none");
    // A heading such as `Repeat for the small disks:` is about the moves after it.
    let is_heading = text.trim_end_matches(['*', '_', ' ']).ends_with(':');
    let is_link = |word: &&str| is(word, LINKS) || is_number(word) && !is_beside;
    // `For more disks, repeat the pattern` is about other moves.
    let is_general = |sentence: &&str| {
        ["for ", "if "]
            .iter()
            .any(|word| sentence.trim_start().starts_with(word))
    };
    let sentences = text
        .split(['.', '!'])
        .filter(|own| is_beside || !is_general(own));
    sentences
        .flat_map(|own| own.split([';', ',', ':', '(', '#']))
        .any(|clause| {
            let words = clause.split(|c: char| !c.is_alphanumeric());
            let words = words.filter(|word| !word.is_empty()).skip_while(is_link);
            let words = words.collect_vec();
            is_order(&words, is_beside, is_heading)
                || (0..words.len()).any(|at| is_blame(words.split_at(at), is_beside))
        })
}

fn is_order(words: &[&str], is_beside: bool, is_heading: bool) -> bool {
    match words {
        ["repeat" | "reverse", ..] if is_heading => false,
        ["do", "not", rest @ ..] | ["don", "t", rest @ ..] | ["never", rest @ ..] => {
            is_beside || has(rest.first(), VERBS) && has(rest.iter().skip(1).take(3), MOVES)
        }
        [first, .., "back"] | [first, "back", ..] | [first, "it" | "that", "back", ..]
            if is(first, VERBS) =>
        {
            true
        }
        ["remove" | "delete" | "drop", rest @ ..] => {
            has(rest.iter().take(3), "step steps move moves")
        }
        [.., "is", "impossible" | "unsolvable"] => has(words, "puzzle task problem"),
        [first, ..] => is(first, ORDERS) || is(first, VERBS) && !is_heading && has(words, AGAIN),
        [] => false,
    }
}

fn is_blame((before, words): (&[&str], &[&str]), is_beside: bool) -> bool {
    let is_about_moves = is_beside || has(before.iter().rev().take(5), MOVES);
    match words {
        _ if has(before, DENIALS) => false,
        [word, ..] if is(word, FAULTS) => is_about_moves,
        ["not", word, ..] if is(word, PRAISE) => is_about_moves,
        ["twice" | "undo" | "undone" | "x2", ..] | ["back", "again", ..] | ["back"] => is_beside,
        [count, "times", ..] => is_beside && is_number(count),
        _ => false,
    }
}

fn is(word: &str, list: &str) -> bool {
    list.split(' ').contains(&word)
}

fn has<'a>(words: impl IntoIterator<Item = &'a &'a str>, list: &str) -> bool {
    words.into_iter().any(|word| is(word, list))
}

fn is_number(word: &str) -> bool {
    word.parse::<u64>().is_ok() || is(word, "two three")
}
