//! Parsers for the values of options. Clap adds the option's name to each error.

use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use num_bigint::BigUint;

use crate::text::ReadError;
use crate::text::names::find;

/// One of the names in a table, which the help and the completions list.
pub fn one_of<T: Copy + Send + Sync>(
    names: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names.iter().map(|(name, _)| name))
        .map(|chosen| find(names, &chosen).expect("clap has checked the name"))
}

/// A value in one of the library's notations.
pub fn notation<T: FromStr<Err = ReadError>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: ReadError| error.to_string())
}

pub fn big_number(text: &str) -> Result<BigUint, String> {
    text.parse()
        .map_err(|_| "write a whole number of any size in decimal digits".into())
}

pub fn modulus(text: &str) -> Result<BigUint, String> {
    let modulus = big_number(text)?;
    if modulus == BigUint::ZERO {
        Err("the modulus must be at least 1".into())
    } else {
        Ok(modulus)
    }
}

pub fn size(text: &str) -> Result<u64, String> {
    let size = text.parse::<bytesize::ByteSize>();
    size.map(|size| size.as_u64())
        .map_err(|_| "write a size such as 500M or 4G".into())
}

/// A time such as `30s` or `10min`; a bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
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

/// A heuristic's weight.
pub fn weight(text: &str) -> Result<f64, String> {
    let weight = text
        .parse()
        .ok()
        .filter(|weight| (0.0..=1e6).contains(weight));
    weight.ok_or_else(|| "write a number from 0 to 1000000, such as 1.5".into())
}
