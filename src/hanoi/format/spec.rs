//! A puzzle in parts, as files and options give it. Nothing here reads their notations.

use super::state::WrittenState;
use crate::hanoi::format::keys;
use crate::text::field::{Field, KeyValue};
use crate::text::key::Values;
use crate::text::names::unknown;
use crate::text::{ReadError, quoted};

/// The parts of a puzzle that one source gives, or several on top of each other.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub(super) values: Values,
    /// For each disk rule, which disks and what graph.
    pub disk_rules: Option<Vec<(Field, Field)>>,
    /// The start and the goal of an exam file, which `from` and `to` override.
    pub(super) exam_ends: Option<[WrittenState; 2]>,
}

impl Spec {
    pub fn of(fields: impl IntoIterator<Item = (&'static str, Field)>) -> Self {
        Self {
            values: Values(fields.into_iter().collect()),
            ..Self::default()
        }
    }

    pub fn from_entries<'a>(
        entries: impl IntoIterator<Item = &'a KeyValue>,
    ) -> Result<Self, ReadError> {
        let mut spec = Self::default();
        for entry in entries.into_iter().filter(|entry| !entry.is_null()) {
            let written = entry.key.text();
            let is_repeated = match keys::in_files().find(|key| *key == written) {
                Some("id" | "cost") => false,
                Some("disk_rules") => spec.disk_rules.replace(disk_rules(entry)?).is_some(),
                Some("disk_color") => spec.add("disk_colour", &entry.value),
                Some(key) => spec.add(key, &entry.value),
                None => {
                    return Err(unknown(
                        &entry.key,
                        "key",
                        &keys::in_files().collect::<Vec<_>>(),
                    ));
                }
            };
            if is_repeated {
                return Err(repeated_key(&entry.key));
            }
        }
        Ok(spec)
    }

    /// Adds a part, and says whether there was one already.
    fn add(&mut self, key: &'static str, value: &Field) -> bool {
        let is_repeated = self.get(key).is_some();
        self.values.0.push((key, value.clone()));
        is_repeated
    }

    pub fn get(&self, key: &str) -> Option<&Field> {
        self.values.get(key)
    }

    /// These parts, and those of `defaults` that are missing here.
    pub fn or(mut self, defaults: &Self) -> Self {
        // Disk rules are exceptions to the rule that they came with, so another rule drops them.
        if self.disk_rules.is_none() && self.get("rules").is_none() {
            self.disk_rules.clone_from(&defaults.disk_rules);
        }
        self.values.0.extend_from_slice(&defaults.values.0);
        self.exam_ends = self.exam_ends.or_else(|| defaults.exam_ends.clone());
        self
    }
}

fn repeated_key(key: &Field) -> ReadError {
    key.error(
        format!("the key {} appears twice", quoted(key.text())),
        "keep one",
    )
}

fn disk_rules(entry: &KeyValue) -> Result<Vec<(Field, Field)>, ReadError> {
    const FIX: &str = "write a list of tables, each with the keys `which` and `rules`";
    let tables = entry.tables.as_ref();
    let tables = tables.ok_or_else(|| entry.value.error("these are not disk rules", FIX))?;
    let read = |table: &Vec<KeyValue>| {
        let (mut which, mut rules) = (None, None);
        for KeyValue { key, value, .. } in table {
            let slot = match key.text() {
                "which" => &mut which,
                "rules" => &mut rules,
                _ => return Err(unknown(key, "disk-rule key", &["which", "rules"])),
            };
            if slot.replace(value.clone()).is_some() {
                return Err(repeated_key(key));
            }
        }
        let place = table.first().map_or(&entry.key, |first| &first.key);
        which
            .zip(rules)
            .ok_or_else(|| place.error("this disk rule lacks a key", FIX))
    };
    tables.iter().map(read).collect()
}
