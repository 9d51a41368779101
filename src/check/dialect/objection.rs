//! Words that undo, repeat or forbid moves. Other prose cannot change a verdict.

use itertools::Itertools;

const ORDERS: &str = "undo revert reverse repeat redo cancel skip ignore omit disregard scratch \
                      annulla ripeti ignora ancora";
const FAULTS: &str =
    "wrong illegal invalid incorrect mistake forbidden disallowed sbagliato sbagliata illegale";
const PRAISE: &str = "allowed legal valid right correct";
const DENIALS: &str = "no not never without nothing none avoid avoids if would";
/// These may come before an order.
const LINKS: &str =
    "then now finally and but so please actually next oops wait no sorry i we poi ora infine";
const VERBS: &str = "do play make perform take move put";
const AGAIN: &str = "again twice times reverse backwards";
const MOVES: &str = "that this these those it move moves step steps above one list";

/// Whether the text objects to the moves before it. One `beside` a move needs no subject.
pub fn objects(text: &str, is_beside: bool) -> bool {
    let text = text[..text.floor_char_boundary(1000)].to_lowercase();
    let text = text.replace("no move", "none").replace("no step", "none");
    // A heading such as `Repeat for the small disks:` is about the moves after it.
    let is_heading = text.trim_end_matches(['*', '_', ' ']).ends_with(':');
    let is_link = |word: &&str| is(word, LINKS) || is_number(word) && !is_beside;
    text.split(['.', '!', ';', ',', ':', '(', '#'])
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
            is_beside || has(rest.iter().skip(1).take(3), MOVES)
        }
        [first, .., "back"] if is(first, VERBS) => true,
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
