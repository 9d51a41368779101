//! Numbers, sizes and times as people say them.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::text::Amount;

/// A count with its noun: `1 move`, `7 moves`.
pub(crate) fn counted(count: impl Into<BigUint>, noun: &str) -> String {
    let count = count.into();
    let plural = if count == 1u8.into() { "" } else { "s" };
    format!("{} {noun}{plural}", number(&count))
}

/// A solution's length, and its cost if that differs: `3 moves costing 7`.
pub(crate) fn moves_and_cost(moves: &BigUint, cost: &Amount<BigUint>) -> String {
    let words = counted(moves.clone(), "move");
    match cost.unit {
        unit if moves * unit == cost.parts => words,
        1 => format!("{words} costing {}", number(&cost.parts)),
        _ => format!("{words} costing {cost:#}"),
    }
}

/// A number in full, unless that would not fit on a line.
pub(crate) fn number(number: &BigUint) -> String {
    match number.bits() {
        ..=200 => number.to_string(),
        _ => format!("about {}", scientific(log10(number))),
    }
}

fn log10(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(64);
    let top = (number >> dropped).to_f64().unwrap_or(f64::MAX);
    top.log10() + dropped as f64 * std::f64::consts::LOG10_2
}

fn scientific(log: f64) -> String {
    // The nudge makes 9.996 round to 1.00 x 10^1 rather than to 10.00.
    let exponent = (log + 0.000_22).floor();
    format!("{:.2} x 10^{exponent}", 10f64.powf(log - exponent))
}

/// A number to three significant digits.
fn rounded(value: f64) -> String {
    let decimals = 2 - (value.log10().floor().clamp(0.0, 2.0) as usize);
    let text = format!("{value:.decimals$}");
    match decimals {
        0 => text,
        _ => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
    }
}

/// The number 10^`log` in the largest unit that fits. `units` rise by factors of 1000.
fn scaled(log: f64, units: &[&str]) -> Option<String> {
    let thousands = ((log + 0.000_22) / 3.0).floor().max(0.0);
    let unit = units.get(thousands as usize)?;
    Some(format!(
        "{}{unit}",
        rounded(10f64.powf(log - 3.0 * thousands))
    ))
}

pub(crate) fn bytes(bytes: &BigUint) -> String {
    let (log, units) = (
        log10(bytes),
        [" bytes", " kB", " MB", " GB", " TB", " PB", " EB"],
    );
    scaled(log, &units).unwrap_or_else(|| format!("{} bytes", scientific(log)))
}

/// A large number in words: `585 billion`.
#[cfg(feature = "cli")]
pub(crate) fn roughly(number: f64) -> String {
    in_words(number.log10())
}

fn in_words(log: f64) -> String {
    let units = ["", " thousand", " million", " billion", " trillion"];
    scaled(log, &units).unwrap_or_else(|| scientific(log))
}

/// How long `moves` take at this pace.
pub(crate) fn time_for(moves: &BigUint, pace: Duration) -> String {
    const UNITS: [(&str, f64); 5] = [
        ("year", 365.25 * 86_400.0),
        ("day", 86_400.0),
        ("hour", 3600.0),
        ("minute", 60.0),
        ("second", 1.0),
    ];
    let log = log10(moves) + pace.as_secs_f64().log10();
    let fitting = UNITS
        .into_iter()
        .find(|(_, seconds)| log >= seconds.log10());
    let (unit, seconds) = fitting.unwrap_or(UNITS[4]);
    match in_words(log - f64::log10(seconds)).as_str() {
        "1" => format!("about 1 {unit}"),
        amount => format!("about {amount} {unit}s"),
    }
}
/// A number in full, or its first and last digits if it would not fit on a line.
pub(crate) fn abridged(number: &BigUint) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=32 => digits,
        n => format!("{}...{} ({n} digits)", &digits[..8], &digits[n - 8..]),
    }
}
