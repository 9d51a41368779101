//! Named settings that a file, an option and a playground link can each give.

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
