//! Decimal costs in fixed point, so that a search can add them as integers.

use std::fmt::{self, Display};

use num_traits::ToPrimitive;
use serde::{Serialize, Serializer, ser};
use serde_json::value::RawValue;

/// The cost `parts / unit`, shown in full. For tables, `{:#}` shortens more than six decimals
/// to three, or to four significant digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount<T = u64> {
    pub(crate) parts: T,
    pub(crate) unit: u64,
}

impl<T> Amount<T> {
    pub(crate) fn new(parts: T, unit: u64) -> Self {
        Self { parts, unit }
    }
}

impl<T: Display + ToPrimitive> Display for Amount<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(parts) = self.parts.to_u128().filter(|_| self.unit > 1) else {
            return self.parts.fmt(f);
        };
        let unit = u128::from(self.unit);
        let rounded = |places: u32| {
            let scale = 10_u128.pow(places);
            let fraction = (parts % unit * scale + unit / 2) / unit;
            let (whole, fraction) = (parts / unit + fraction / scale, fraction % scale);
            let text = format!("{whole}.{fraction:0width$}", width = places as usize);
            text.trim_end_matches('0').trim_end_matches('.').to_owned()
        };
        let all = ((unit - 1).ilog10() + 1).clamp(3, 19);
        let full = rounded(all);
        match full.split_once('.') {
            Some((whole, decimals)) if f.alternate() && decimals.len() > 6 => {
                let zeroes = decimals.len() - decimals.trim_start_matches('0').len();
                f.pad(&rounded(if whole == "0" {
                    all.min(zeroes as u32 + 4)
                } else {
                    3
                }))
            }
            _ => f.pad(&full),
        }
    }
}

/// As a JSON number with all its digits.
impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = RawValue::from_string(self.to_string());
        number.map_err(ser::Error::custom)?.serialize(serializer)
    }
}
