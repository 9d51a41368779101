//! An option for each key in a table.

use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::commands::DOMAINS;
use crate::hanoi::format::keys::KEYS;
use crate::text::field::Field;
use crate::text::key::{Key, Values, option_for};

pub(super) trait Table {
    /// Each key, with its heading in the help.
    fn keys() -> impl Iterator<Item = (&'static Key, &'static str)>;
}

pub(super) struct PuzzleKeys;

impl Table for PuzzleKeys {
    fn keys() -> impl Iterator<Item = (&'static Key, &'static str)> {
        KEYS.iter().map(|key| (key, "Puzzle"))
    }
}

pub(super) struct OtherDomainsKeys;

impl Table for OtherDomainsKeys {
    fn keys() -> impl Iterator<Item = (&'static Key, &'static str)> {
        DOMAINS
            .iter()
            .flat_map(|domain| domain.keys.iter().map(|key| (key, domain.heading)))
    }
}

/// The values that were given for a table's keys.
pub(super) struct Given<T>(pub Values, PhantomData<T>);

fn option(key: &Key) -> Arg {
    let option = Arg::new(key.name)
        .long(key.name.replace('_', "-"))
        .help(key.help);
    let option = match key.value {
        Some(value) => option
            .value_name(value)
            .allow_hyphen_values(value == "EXPR")
            .allow_negative_numbers(true),
        None => option
            .action(ArgAction::Set)
            .num_args(0)
            .default_missing_value("true"),
    };
    match key.name {
        "disks" => option.short('n'),
        "pegs" => option.short('p'),
        "to" => option.action(ArgAction::Append),
        "disk_colour" => option.visible_alias("disk-color"),
        _ => option,
    }
}

impl<T: Table> Args for Given<T> {
    fn augment_args(command: Command) -> Command {
        command.args(T::keys().map(|(key, heading)| option(key).help_heading(heading)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Table> FromArgMatches for Given<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut values = Vec::new();
        for (&Key { name, .. }, _) in T::keys() {
            let given = matches.get_many::<String>(name).into_iter().flatten();
            values.extend(given.map(|value| (name, Field::option(&option_for(name), value))));
        }
        Ok(Self(Values(values), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
