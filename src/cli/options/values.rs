//! Parsers for the values of options. Clap adds the option's name to each error.

use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use num_bigint::BigUint;

use crate::hanoi::format::settings;
use crate::text::ReadError;
use crate::text::names::find;

/// The ways to write rows of results.
#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum TableFormat {
    Table,
    Csv,
    Json,
}

/// One of the names in a table, which the help and the completions list.
pub(in crate::cli) fn one_of<T: Copy + Send + Sync>(
    names: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names.iter().map(|(name, _)| name))
        .map(|chosen| find(names, &chosen).expect("clap has checked the name"))
}

/// A value in one of the library's notations.
pub(in crate::cli) fn notation<T: FromStr<Err = ReadError>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: ReadError| error.to_string())
}

pub(in crate::cli) fn big_number(text: &str) -> Result<BigUint, String> {
    text.parse()
        .map_err(|_| "write a whole number of any size in decimal digits".into())
}

pub(in crate::cli) fn modulus(text: &str) -> Result<BigUint, String> {
    let modulus = big_number(text)?;
    if modulus == BigUint::ZERO {
        Err("the modulus must be at least 1".into())
    } else {
        Ok(modulus)
    }
}

pub(in crate::cli) fn size(text: &str) -> Result<u64, String> {
    let size = text.parse::<bytesize::ByteSize>();
    size.map(|size| size.as_u64())
        .map_err(|_| "write a size such as 500M or 4G".into())
}

/// A time such as `30s` or `10min`; a bare number is seconds.
pub(in crate::cli) fn duration(text: &str) -> Result<Duration, String> {
    if text
        .split(|c: char| !c.is_alphabetic())
        .any(|unit| unit == "M")
    {
        return Err("M could mean months or minutes; write min for minutes".into());
    }
    let seconds = || Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let duration = humantime::parse_duration(text).ok().or_else(seconds);
    duration.ok_or_else(|| "write a time such as 500ms, 30s or 10min".into())
}

pub(in crate::cli) fn weight(text: &str) -> Result<f64, String> {
    settings::weight(text).ok_or_else(|| settings::WEIGHT_FIX.into())
}
