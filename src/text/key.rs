//! Named settings that a file, an option and a playground link can each give.

use itertools::Itertools;

use super::ReadError;
use super::field::Field;
use super::names::look_up;

/// One row of a domain's table of settings.
#[derive(Debug)]
pub struct Key {
    /// As in a file or a link. The option has `-` for `_`.
    pub name: &'static str,
    /// What the help calls its value. A switch has none.
    pub value: Option<&'static str>,
    pub help: &'static str,
}

impl Key {
    pub const fn new(name: &'static str, value: &'static str, help: &'static str) -> Self {
        let value = Some(value);
        Self { name, value, help }
    }

    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        let value = None;
        Self { name, value, help }
    }
}

/// The option for the key with this name: `--disk-size`.
pub fn option_for(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}

/// A message with each option called by `name`, for a front end that has no options. Text in backticks
/// is the user's or a command, and stays as it is.
pub fn rename_options(message: &str, name: impl Fn(&str) -> String) -> String {
    let word = |word: &str| {
        let (opening, rest) = word.split_at(usize::from(word.starts_with(['\'', '('])));
        let end = rest.find(|c: char| c != '-' && !c.is_ascii_lowercase());
        match rest.split_at(end.unwrap_or(rest.len())) {
            (option, rest) if option == "-n" || option.len() > 2 && option.starts_with("--") => {
                format!("{opening}{}{rest}", name(option))
            }
            _ => word.into(),
        }
    };
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.split(' ').map(word).join(" "),
        _ => part.into(),
    };
    message.split('`').enumerate().map(part).join("`")
}

/// The values that were given, each under its key's name.
#[derive(Clone, Debug, Default)]
pub struct Values(pub Vec<(&'static str, Field)>);

impl Values {
    pub fn all<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a Field> {
        self.0
            .iter()
            .filter(move |(own, _)| *own == key)
            .map(|(_, field)| field)
    }

    /// If a key has several values, returns the first.
    pub fn get(&self, key: &str) -> Option<&Field> {
        self.all(key).next()
    }

    /// A switch, which is off unless it is given.
    pub fn is_on(&self, key: &str) -> Result<bool, ReadError> {
        let read = |field| look_up(field, "truth value", &[("true", true), ("false", false)]);
        self.get(key).map_or(Ok(false), read)
    }
}
