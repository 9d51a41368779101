//! Reading a user's text, and writing text for people.
//!
//! `lines` turns bytes into text, a `field` remembers its place in that, and a `key` names a setting.
//! A [`ReadError`] has a place, a cause and a fix. `names` finds the name that was meant, and `values`
//! reads sizes and times. `human` puts numbers into words, an [`Amount`] is a cost with decimals, a
//! [`Table`] aligns cells or writes CSV, and [`Text`] serialises a value as it is shown. The functions
//! here make a user's text safe to print.

mod amount;
mod as_text;
pub(crate) mod error;
pub(crate) mod field;
pub(crate) mod human;
pub(crate) mod key;
pub(crate) mod lines;
pub(crate) mod names;
mod table;
#[cfg(feature = "commands")]
pub(crate) mod values;

pub use amount::Amount;
pub use as_text::Text;
pub use error::ReadError;

pub(crate) use table::{Table, spreadsheet_text};

/// A user's text with control characters made harmless.
pub(crate) fn printable(text: &str) -> String {
    let harmless = |c: char| match c {
        '\t' | '\n' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(harmless).collect()
}

/// A user's text, short enough to quote in a message.
pub(crate) fn quoted(text: &str) -> String {
    let end = text.floor_char_boundary(40);
    let dots = if end < text.len() { "..." } else { "" };
    format!("`{}{dots}`", printable(&text[..end]))
}
