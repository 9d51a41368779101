//! Puzzles in JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::spec::EXPRESSION_KEYS;
use crate::hanoi::puzzle::{Puzzle, RulePart, Stacking};
use crate::text::field::{Document, Field, KeyValue};
use crate::text::lines::plain_spaces;
use crate::text::{ReadError, Text};

/// The keys and values of a JSON object. Only those at the top level may be null.
pub(crate) fn entries(document: &Document) -> Result<Vec<KeyValue>, ReadError> {
    let document = match document.text() {
        text if text.is_ascii() => document.clone(),
        text => document.rewritten(plain_spaces(text, &['"'])),
    };
    let object = serde_json::from_str(document.text());
    let object = object.map_err(|error| syntax_error(&document, &error))?;
    Ok(convert(&document, object, true))
}

fn convert(document: &Document, object: Object<'_>, nests: bool) -> Vec<KeyValue> {
    let field = |raw: &RawValue| -> Field {
        let written = document.field(document.span_of(raw.get()));
        if raw.get().starts_with('"')
            && let Ok(string) = serde_json::from_str::<String>(raw.get())
        {
            return written.meaning(&string);
        }
        written
    };
    let tables = |raw: &RawValue| {
        let list = Some(raw.get()).filter(|text| nests && text.starts_with('['))?;
        let objects: Vec<Object> = serde_json::from_str(list).ok()?;
        let table = |object| convert(document, object, false);
        Some(objects.into_iter().map(table).collect())
    };
    let present = object
        .0
        .into_iter()
        .filter(|(_, value)| nests || value.get() != "null");
    let entry = |(key, value): (&RawValue, &RawValue)| KeyValue {
        key: field(key),
        value: field(value),
        is_string: value.get().starts_with('"'),
        tables: tables(value),
    };
    present.map(entry).collect()
}

fn syntax_error(document: &Document, error: &serde_json::Error) -> ReadError {
    let lines = document.text().split_inclusive('\n');
    let line_start: usize = lines
        .take(error.line().saturating_sub(1))
        .map(str::len)
        .sum();
    let at = line_start + error.column().saturating_sub(1);
    let message = error.to_string();
    let reason = match message.rsplit_once(" at line ") {
        _ if error.is_data() => "expected one object",
        Some((reason, _)) => reason,
        None => &message,
    };
    let fix = r#"write one object, such as {"rules": "classic", "from": "BAA", "to": "ABB"}"#;
    document.error(at..at + 1, format!("this is not valid JSON: {reason}"), fix)
}

/// An object's keys and values as they were written, so that each can be found in the text.
struct Object<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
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
