//! Puzzles in JSON.

use std::borrow::Cow;
use std::collections::BTreeMap;

use jsonc_parser::ast::{Object, ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use serde::Serialize;

use crate::hanoi::format::keys::EXPRESSION_KEYS;
use crate::hanoi::puzzle::{Puzzle, RulePart, Stacking};
use crate::text::field::{Document, KeyValue};
use crate::text::lines::is_space;
use crate::text::{ReadError, Text};

/// JSON as the standard has it, but with any white space.
pub(crate) const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// The keys and values of a JSON object. Only those at the top level may be null.
pub(crate) fn entries(document: &Document) -> Result<Vec<KeyValue>, ReadError> {
    let refuse = |at: usize, reason: &str| {
        let fix = r#"write one object, such as {"rules": "classic", "from": "BAA", "to": "ABB"}"#;
        Err(document.error(at..at + 1, format!("this is not valid JSON: {reason}"), fix))
    };
    let text = with_plain_spaces(document.text().trim_end_matches(is_space));
    let text = &*without_lone_surrogates(&text);
    match parse_to_ast(text, &CollectOptions::default(), &STRICT).map(|parsed| parsed.value) {
        Ok(Some(Value::Object(object))) => Ok(convert(document, &object, true)),
        Ok(other) => refuse(
            other.map_or(0, |value| value.start()),
            "expected one object",
        ),
        Err(error) => refuse(
            error.range().start,
            &error.kind().to_string().to_lowercase(),
        ),
    }
}

/// The text with spaces, byte for byte, for the invisible characters outside its strings.
fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    let is_invisible = |c: char| is_space(c) && !c.is_whitespace();
    if text.is_ascii() && !text.contains('\u{1A}') {
        return text.into();
    }
    let (mut plain, mut is_in_string, mut is_escaped) = (Cow::Borrowed(text), false, false);
    for (at, c) in text.char_indices() {
        is_in_string ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        if !is_in_string && is_invisible(c) {
            plain
                .to_mut()
                .replace_range(at..at + c.len_utf8(), &" ".repeat(c.len_utf8()));
        }
    }
    plain
}

/// The text with `\ufffd` for each half of an emoji, in which a model's answer may be cut off.
/// JSON allows such an escape, but the parser does not.
fn without_lone_surrogates(text: &str) -> Cow<'_, str> {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let (mut mended, mut next) = (Cow::Borrowed(text), 0);
    for (at, _) in text.match_indices('\\') {
        if at < next {
            continue;
        }
        next = at + 2;
        let units = [at, at + 6].into_iter().map_while(unit);
        match char::decode_utf16(units).next() {
            Some(Ok(whole)) => next = at + 6 * whole.len_utf16(),
            Some(Err(_)) => mended.to_mut().replace_range(at..at + 6, "\\ufffd"),
            None => {}
        }
    }
    mended
}

fn convert(document: &Document, object: &Object<'_>, nests: bool) -> Vec<KeyValue> {
    let place = |node: &dyn Ranged| document.field(node.start()..node.end());
    let tables = |value: &Value<'_>| {
        let items = value.as_array().filter(|_| nests)?.elements.iter();
        items
            .map(|item| Some(convert(document, item.as_object()?, false)))
            .collect()
    };
    let entry = |ObjectProp { name, value }: &ObjectProp<'_>| KeyValue {
        key: place(name).decoded_as(name.as_str()),
        value: match value.as_string_lit() {
            Some(string) => place(value).decoded_as(&string.value),
            None => place(value),
        },
        is_string: value.as_string_lit().is_some(),
        tables: tables(value),
    };
    let entries = object.properties.iter().map(entry);
    entries.filter(|entry| nests || !entry.is_null()).collect()
}

/// The keys of a puzzle file, without the states. Of the defaults, only the rule and the pegs appear.
#[derive(Debug, Serialize)]
pub(crate) struct PuzzleKeys {
    rules: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    disk_rules: Vec<DiskRuleKeys>,
    pegs: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    stacking: Option<Text<Stacking>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    capacity: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    flip_disks: bool,
    #[serde(flatten)]
    expressions: BTreeMap<&'static str, String>,
    disks: usize,
}

#[derive(Debug, Serialize)]
struct DiskRuleKeys {
    which: String,
    rules: String,
}

impl PuzzleKeys {
    /// A rule file for any number of disks.
    #[cfg(feature = "cli")]
    pub fn rule_file(&self) -> String {
        let mut keys = serde_json::json!(self);
        keys.as_object_mut().map(|keys| keys.shift_remove("disks"));
        format!("{keys}\n")
    }

    pub fn of(puzzle: &Puzzle) -> Self {
        let rules = puzzle.rules();
        let disk_rules = rules.disk_rules().map(|(which, graph)| DiskRuleKeys {
            which: which.to_string(),
            rules: graph.to_string(),
        });
        let parts = EXPRESSION_KEYS.into_iter().zip(RulePart::ALL);
        let expression = |(key, part)| Some((key, rules.expression(part)?.to_string()));
        Self {
            rules: rules.graph().to_string(),
            disk_rules: disk_rules.collect(),
            pegs: rules.pegs(),
            stacking: Some(Text(rules.stacking())).filter(|own| own.0 != Stacking::Smaller),
            capacity: rules.capacity().map(Vec::from),
            flip_disks: rules.flips_disks(),
            expressions: parts.filter_map(expression).collect(),
            disks: puzzle.disks(),
        }
    }
}
