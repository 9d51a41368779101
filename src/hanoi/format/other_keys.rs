//! The keys of a batch line that are not a puzzle's. Most are the caller's own notes, but passing over
//! one that describes the puzzle would answer another puzzle.
//!
//! Other programs write states in many ways, so these are only recognised, and never parsed.

use heck::ToSnakeCase;
use itertools::Itertools;
use serde_json::{Map, Value};

use super::spec::Spec;
use crate::hanoi::format::keys;
use crate::hanoi::puzzle::MAX_PEGS;
use crate::text::field::KeyValue;
use crate::text::names::nearest;
use crate::text::{ReadError, quoted};

/// Other words for what a key sets.
const SYNONYMS: [(&str, &str); 9] = [
    ("disk", "disks"),
    ("disc", "disks"),
    ("discs", "disks"),
    ("peg", "pegs"),
    ("rods", "pegs"),
    ("towers", "pegs"),
    ("rule", "rules"),
    ("capacities", "capacity"),
    ("flip", "flip_disks"),
];
/// Names that stand for a key only in a line that lacks it.
const STAND_INS: [(&str, &str); 8] = [
    ("n", "disks"),
    ("start", "from"),
    ("goal", "to"),
    ("sizes", "disk_size"),
    ("colours", "disk_colour"),
    ("colors", "disk_colour"),
    ("stack", "stacking"),
    ("allow", "allow_if"),
];
/// Under a name that is made of these, any mix of disks and pegs counts as a state.
const STATE_WORDS: &str = "state init initial start starting source src from goal target final end \
                           dest destination to config configuration position peg rod tower stacks";

/// Refuses a key that seems to describe the puzzle of `spec`, which has this many `disks` if known.
pub(crate) fn expect_harmless(
    entry: &KeyValue,
    spec: &Spec,
    disks: Option<usize>,
) -> Result<(), ReadError> {
    let name = entry.key.text();
    let stand_in = STAND_INS
        .into_iter()
        .find(|(other, key)| name.eq_ignore_ascii_case(other) && spec.get(key).is_none());
    let (why, rename) = if holds_state(name, entry.value.text(), disks) {
        ("holds a state", "`from` or `to`".into())
    } else if let Some(key) = similar_key(name).or(stand_in.map(|(_, key)| key)) {
        ("seems to describe the puzzle", format!("`{key}`"))
    } else {
        return Ok(());
    };
    let cause = format!("there is no key {}, but it {why}", quoted(name));
    let fix =
        format!("rename it {rename}, or let it pass unread with --keep or --ignore-other-keys");
    Err(entry.key.error(cause, fix))
}

fn letters(name: &str) -> String {
    let lower = name.chars().flat_map(char::to_lowercase);
    lower.filter(|c| c.is_alphanumeric()).collect()
}

/// The key that shapes the puzzle, and that this name is near or contains.
fn similar_key(name: &str) -> Option<&'static str> {
    let (own, words) = (letters(name), name.to_snake_case());
    let is_similar = |key: &&str| match letters(key).as_str() {
        "id" | "cost" => false,
        // Two letters are near to too much, and part of `tokens`.
        "to" => own == "to",
        key => own.contains(key) || nearest(&own, [key], 1 + key.len() / 8).is_some(),
    };
    // `flip_disks` is meant sooner than the `disks` in it.
    let longest = keys::in_files()
        .filter(is_similar)
        .max_by_key(|key| key.len());
    let is_word = |(other, _): &(&str, _)| words.split('_').contains(other);
    longest.or_else(|| Some(SYNONYMS.into_iter().find(is_word)?.1))
}

fn holds_state(name: &str, text: &str, disks: Option<usize>) -> bool {
    let name = name.to_snake_case();
    if text.starts_with('{')
        && let Ok(parts) = serde_json::from_str::<Map<_, _>>(text)
    {
        let is_state = |(name, part): (&String, &Value)| match part {
            Value::String(text) => holds_state(name, text, disks),
            _ => part.is_object() && holds_state(name, &part.to_string(), disks),
        };
        if parts.iter().any(is_state) {
            return true;
        }
    }
    let is_state_word = |word| STATE_WORDS.split(' ').contains(&word);
    are_stacks(text)
        || Some(text.len()) == disks && is_word(text) && !text.bytes().all_equal()
        || name.split('_').all(is_state_word) && has_only_disks_and_pegs(text, disks)
}

/// Whether there are several lists, which hold each number from 1 up once. Zeroes may pad them.
fn are_stacks(text: &str) -> bool {
    let lists = if text.contains('|') {
        text.split('|').collect_vec()
    } else {
        let opened = text.split(['[', '(']).skip(1);
        let innermost = opened.filter_map(|rest| rest.split_once([']', ')']));
        innermost.map(|(list, _)| list).collect()
    };
    let items = lists
        .iter()
        .flat_map(|list| list.split([' ', ',', '"', '-']));
    let numbers = items
        .filter(|item| !item.is_empty())
        .map(str::parse::<usize>);
    let Ok(disks) = numbers.collect::<Result<Vec<_>, _>>() else {
        return false;
    };
    let disks = disks
        .into_iter()
        .filter(|&disk| disk > 0)
        .sorted_unstable()
        .collect_vec();
    lists.len() > 1 && !disks.is_empty() && disks.iter().copied().eq(1..=disks.len())
}

fn is_word(text: &str) -> bool {
    text.bytes().all(|peg| (b'A'..=b'D').contains(&peg))
}

fn has_only_disks_and_pegs(text: &str, disks: Option<usize>) -> bool {
    let is_peg_or_disk = |word: &str| {
        if let Ok(number) = word.parse::<usize>() {
            number <= disks.unwrap_or(0).max(MAX_PEGS) || Some(word.len()) == disks
        } else {
            let name = word.to_lowercase();
            let name = name.trim_end_matches(|c: char| c.is_ascii_digit());
            word.len() == 1
                || is_word(word)
                || ["left", "middle", "right", "peg", "rod", "tower"].contains(&name)
        }
    };
    let words = text.split(|c: char| !c.is_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    words.peek().is_some() && words.all(is_peg_or_disk)
}
