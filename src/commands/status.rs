//! How a report says that its work was cut short.

use num_bigint::BigUint;
use serde::Serialize;

use crate::search::error::{Error, ErrorKind};
use crate::search::outcome::ReportStatus;
use crate::text::{Amount, Text};

/// The status of a report that ended with this error, or with none.
pub fn status_of(error: Option<&Error>) -> ReportStatus {
    match error.map(Error::kind) {
        None => ReportStatus::Solved,
        Some(ErrorKind::NoAnswer) => ReportStatus::Unreachable,
        Some(ErrorKind::Limit) => ReportStatus::Limit,
        Some(_) => ReportStatus::Error,
    }
}

/// The fields that a report gains at a limit.
#[derive(Debug, Serialize)]
pub struct LimitFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Text<Amount<BigUint>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    upper_bound: Option<Text<BigUint>>,
    limit: String,
}

impl LimitFields {
    pub fn of(error: &Error) -> Option<Self> {
        let (lower, upper) = match error {
            Error::Stopped(stop) => (stop.shown_lower_bound(), stop.upper_bound.clone()),
            Error::TooLarge { .. } => (None, None),
            _ => return None,
        };
        Some(Self {
            lower_bound: lower.map(Text),
            upper_bound: upper.map(Text),
            limit: error.to_string(),
        })
    }
}
