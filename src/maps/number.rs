//! The numbers in a graph's file: finding them in text, and converting them to fixed point.

use std::ops::Range;

use itertools::Itertools;

use crate::text::field::Document;
use crate::text::{ReadError, printable, quoted};

/// Words in the name of a column or an attribute that is likely to hold costs.
pub const MEASURES: &str =
    "cost weight distance dist length km miles time minutes duration price fare";

/// The number that is the whole text, with a decimal point or a decimal comma.
pub fn plain(text: &str) -> Option<f64> {
    let number: f64 = text
        .parse()
        .or_else(|_| text.replace(',', ".").parse())
        .ok()?;
    number.is_finite().then_some(number)
}

/// Whether the text is a word for infinity.
pub fn is_infinite(text: &str) -> bool {
    ["inf", "infinity", "∞"].contains(&&*text.to_lowercase())
}

/// Where the numbers in a text are. Digits in a word such as `A1` do not count.
pub fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let first_digit = end + text[end..].find(|c: char| c.is_ascii_digit())?;
            let start = text[..first_digit]
                .trim_end_matches('.')
                .len()
                .max(first_digit.max(1) - 1);
            let in_word =
                |at: usize| text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
            let is_signed = text[..start].ends_with('-') && !in_word(start - 1);
            end = first_digit + number_length(&text[first_digit..]);
            if !in_word(start) {
                return Some(start - usize::from(is_signed)..end);
            }
        }
    })
}

/// The length of the digits, marks and exponent with which the text begins.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut length = 0;
    loop {
        length += match bytes[length..] {
            [b'0'..=b'9', ..] | [b'.' | b',' | b'e' | b'E', b'0'..=b'9', ..] => 1,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 2,
            _ => return length,
        };
    }
}

/// The one number in a text such as `7 km` or `w=7`.
pub fn only(text: &str) -> Option<f64> {
    plain(&text[spans(text).exactly_one().ok()?])
}

/// The fix for a column or an attribute that might be meant for this option.
pub fn choice(option: &'static str, column: &str) -> String {
    let name = printable(column);
    let name = shlex::try_quote(&name).expect("it has no NUL");
    let otherwise = match option {
        "--cost" => "to let every edge cost 1",
        _ => "if there are no estimates",
    };
    format!("give {option} {name} to take the numbers there, or {option} none {otherwise}")
}

/// A number's text and its place in the file.
type Written = (String, Range<usize>);

/// Reads one file's costs or estimates, which must agree on their decimal mark and their unit.
pub struct NumberReader<'a> {
    file: &'a Document,
    /// `--cost` or `--estimate`.
    option: &'static str,
    /// Whether the user has named the column, so that a number among words counts too.
    is_named: bool,
    unit: Option<String>,
    /// For the point and the comma: whether it was seen as a decimal mark, and the first number in
    /// which it may be a thousands separator.
    marks: [(bool, Option<Written>); 2],
    /// In a semicolon-separated file, a comma is taken as the decimal mark.
    pub expects_commas: bool,
}

impl<'a> NumberReader<'a> {
    pub fn new(file: &'a Document, option: &'static str, is_named: bool) -> Self {
        Self {
            file,
            option,
            is_named,
            unit: None,
            marks: Default::default(),
            expects_commas: false,
        }
    }

    /// The value of `text`, which stands at this `place`, in this `column` or attribute.
    pub fn read(
        &mut self,
        text: &str,
        column: &str,
        place: Range<usize>,
    ) -> Result<f64, ReadError> {
        let (file, option) = (self.file, self.option);
        let refuse = |fault: &str, fix: String| {
            Err(file.error(
                place.clone(),
                format!(
                    "the {} {} {fault}",
                    option.trim_start_matches('-'),
                    quoted(text)
                ),
                fix,
            ))
        };
        let (number, digits) = match (plain(text), spans(text).exactly_one()) {
            (Some(number), _) => (number, text),
            (None, Ok(span)) if let Some(number) = plain(&text[span.clone()]) => {
                if !self.is_named {
                    return refuse("is not only a number", choice(option, column));
                }
                let unit = text[span.end..].trim_matches(|c: char| !c.is_alphabetic());
                let unit = unit
                    .strip_suffix('s')
                    .filter(|stem| stem.len() > 1)
                    .unwrap_or(unit);
                if !unit.is_empty()
                    && *self.unit.get_or_insert(unit.to_lowercase()) != unit.to_lowercase()
                {
                    return refuse(
                        "has another unit than those before",
                        "give all in one unit".into(),
                    );
                }
                (number, &text[span])
            }
            _ => {
                let fix = "give one number, such as 2.5, and do not group its thousands";
                return refuse("is not a number", fix.into());
            }
        };
        if number < 0.0 {
            return refuse(
                "is negative",
                "give 0 or more; search cannot rank a move that pays".into(),
            );
        }
        if let Some(at) = digits.find(['.', ',']) {
            let (marks_decimals, doubt) =
                &mut self.marks[usize::from(digits[at..].starts_with(','))];
            if (1..=3).contains(&at) && digits.len() == at + 4 && !digits.starts_with('0') {
                doubt.get_or_insert_with(|| (digits.into(), place));
            } else {
                *marks_decimals = true;
            }
        }
        Ok(number.abs())
    }

    /// Fails if a mark could still be a thousands separator after all numbers were read.
    pub fn finish(self) -> Result<(), ReadError> {
        let [(has_points, doubtful_point), (has_commas, doubtful_comma)] = self.marks;
        let is_comma_decimal = (has_commas || self.expects_commas) && !has_points;
        let doubt = match (doubtful_point, doubtful_comma) {
            (Some(point), comma) if has_commas || comma.is_some() => point,
            (_, Some(comma)) if !is_comma_decimal => comma,
            _ => return Ok(()),
        };
        let (text, place) = doubt;
        let cause = format!(
            "{} may have decimals or be grouped in thousands",
            quoted(&text)
        );
        let (whole, decimal) = (text.replace(['.', ','], ""), text.replace(',', "."));
        let fix = format!("write {whole}, or else {decimal}0");
        Err(self.file.error(place, cause, fix))
    }
}

/// A number of 0 or more as `digits` × 10^`exponent`. Up to 15 digits, these are the ones written.
#[derive(Clone, Copy)]
pub struct Decimal {
    digits: u64,
    exponent: i32,
}

impl Decimal {
    pub fn of(number: f64) -> Self {
        if number.fract() == 0.0 && number < 1e15 {
            let digits = number as u64;
            return Self {
                digits,
                exponent: 0,
            };
        }
        let text = format!("{number:e}");
        let (mantissa, exponent) = text.split_once('e').expect("the number is finite");
        let (digits, exponent) = (mantissa.replace('.', ""), exponent.parse::<i32>());
        Self {
            exponent: exponent.expect("Rust wrote it") + 1 - digits.len() as i32,
            digits: digits.parse().expect("a float has at most 17 digits"),
        }
    }

    /// The decimal places that it needs to keep this many significant digits.
    pub fn places(self, significant: u32) -> i32 {
        let excess = (self.digits.max(1).ilog10() + 1).saturating_sub(significant) as i32;
        let mut places = -self.exponent - excess;
        let mut digits = self.parts(places);
        while digits.is_multiple_of(10) && places > 0 {
            (digits, places) = (digits / 10, places - 1);
        }
        places.max(0)
    }

    /// The value in units of 10^-`places`, rounded and saturating.
    pub fn parts(self, places: i32) -> u64 {
        let shift = self.exponent + places;
        let scale = 10_u64.saturating_pow(shift.unsigned_abs());
        if shift >= 0 {
            self.digits.saturating_mul(scale)
        } else {
            (self.digits + scale / 2) / scale
        }
    }
}
