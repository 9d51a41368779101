//! Puzzles and rules in TOML.

use itertools::Itertools;
use toml::de::{DeTable, DeValue};

use crate::text::field::{Document, KeyValue};
use crate::text::lines::is_space;
use crate::text::{ReadError, printable};

/// The keys and values of a TOML file.
pub(super) fn entries(document: &Document) -> Result<Vec<KeyValue>, ReadError> {
    let document = document.rewritten(plain_spaces(document.text()));
    let table = DeTable::parse(document.text()).map_err(|error| {
        let cause = format!("this is not valid TOML: {}", printable(error.message()));
        let fix = r#"write lines such as rules = "classic", with words in straight quotes"#;
        document.error(error.span().unwrap_or(0..0), cause, fix)
    })?;
    // An empty file is more likely a failed save than a wish for every default.
    if table.get_ref().is_empty() {
        let fix = r#"write lines such as rules = "classic""#;
        return Err(document.error(0..0, "the file has no keys", fix));
    }
    Ok(convert(&document, table.get_ref(), true))
}

fn convert(document: &Document, table: &DeTable<'_>, nests: bool) -> Vec<KeyValue> {
    let tables = |value: &DeValue| {
        let items = value.as_array().filter(|_| nests)?.iter();
        let table = |item: &DeValue| Some(convert(document, item.as_table()?, false));
        items.map(|item| table(item.get_ref())).collect()
    };
    let in_order = table
        .iter()
        .sorted_unstable_by_key(|(key, _)| key.span().start);
    let entries = in_order.map(|(key, value)| {
        let written = document.field(value.span());
        KeyValue {
            key: document.field(key.span()).decoded_as(key.get_ref()),
            value: match notation(value.get_ref(), 2) {
                Some(text) => written.decoded_as(&text),
                None => written,
            },
            is_string: value.get_ref().is_str(),
            tables: tables(value.get_ref()),
        }
    });
    entries.collect()
}

/// A string, a number, or lists of those up to `depth` deep, without comments or quotes.
fn notation(value: &DeValue<'_>, depth: usize) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) if number.radix() == 10 => {
            Some(number.as_str().trim_start_matches('+').to_owned())
        }
        DeValue::Array(items) if depth > 0 => {
            let items = items.iter().map(|item| notation(item.get_ref(), depth - 1));
            Some(format!(
                "[{}]",
                items.collect::<Option<Vec<_>>>()?.join(",")
            ))
        }
        _ => None,
    }
}

/// The text with plain spaces for odd ones, except between quotes. TOML allows only those.
fn plain_spaces(text: &str) -> String {
    let (mut open, mut escaped) = (None, false);
    let plain = |c: char| {
        match open {
            _ if c == '\n' => open = None,
            Some(quote) if c == quote && !escaped => open = None,
            None if matches!(c, '"' | '\'') => open = Some(c),
            None if c != '\t' && is_space(c) => return ' ',
            _ => {}
        }
        escaped = c == '\\' && !escaped;
        c
    };
    text.chars().map(plain).collect()
}
