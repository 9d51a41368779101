//! Why a request has no answer: the kind of failure, its cause and its fix.

use std::io;

use num_bigint::BigUint;
use serde::Serialize;

use super::FrontEnd;
use crate::hanoi::solve::Unguided;
use crate::search::outcome::{Limit, ReportStatus, Stop, Unsolved, Unsupported};
use crate::text::lines::InputError;
use crate::text::{Amount, Message, ReadError, Setting, Text, human, message, printable};

#[derive(Debug)]
pub enum Failure {
    /// A bad file or setting.
    Input(ReadError),
    Unreachable,
    /// Some states cannot reach each other, so there is no diameter.
    Disconnected,
    Stopped(Stop),
    /// A request that is too large, with the alternatives.
    TooLarge {
        cause: String,
        fix: Message,
    },
    /// What was being done, and what went wrong.
    Io(String, io::Error),
}

impl Failure {
    pub fn usage(cause: impl Into<String>, fix: impl Into<Message>) -> Self {
        Self::Input(ReadError::new(cause, fix))
    }

    pub fn too_large(cause: impl Into<String>, fix: impl Into<Message>) -> Self {
        let (cause, fix) = (cause.into(), fix.into());
        Self::TooLarge { cause, fix }
    }

    /// The failure to read from the file with this name.
    pub fn reading(name: &str, error: impl Into<InputError>) -> Self {
        match error.into() {
            InputError::Bad(error) => Self::Input(error.named(name)),
            InputError::Io(error) => Self::Io(format!("read {name}"), error),
        }
    }

    pub fn is_limit(&self) -> bool {
        matches!(self, Self::Stopped(_) | Self::TooLarge { .. })
    }

    /// The `status` of a JSON object that takes the place of a report.
    pub(super) fn status(&self) -> &'static str {
        if self.is_limit() { "limit" } else { "error" }
    }

    /// What went wrong.
    pub fn cause(&self) -> String {
        match self {
            Self::Input(error) => error.headline(),
            Self::Unreachable => format!("unreachable: {}", Unsolved::Unreachable),
            Self::Disconnected => "no diameter: some states cannot reach each other".into(),
            Self::Stopped(stop) => describe(stop),
            Self::TooLarge { cause, .. } => cause.clone(),
            Self::Io(action, error) => printable(&format!("cannot {action}: {error}")),
        }
    }

    /// What to do about it, if there is anything.
    pub fn fix(&self) -> Option<Message> {
        Some(match self {
            Self::Input(error) => error.advice().clone(),
            Self::Unreachable | Self::Disconnected => return None,
            Self::Stopped(stop) => fix_for_stop(stop)?,
            Self::TooLarge { fix, .. } => fix.clone(),
            Self::Io(_, error) => match error.kind() {
                io::ErrorKind::NotFound => "check the name and the current folder".into(),
                io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                    "check the permissions of the file and of its folder".into()
                }
                io::ErrorKind::StorageFull => "free some space, or write elsewhere".into(),
                io::ErrorKind::AddrInUse => "choose another port; 0 picks a free one".into(),
                _ => return None,
            },
        })
    }

    /// The cause and the fix on one line.
    pub fn message(&self) -> Message {
        match self.fix() {
            Some(fix) => message![self.cause(), "; ", fix],
            None => self.cause().into(),
        }
    }
}

fn describe(stop: &Stop) -> String {
    const UNPROVED: &str = "the least cost is not proved";
    let cause = match stop.limit {
        Limit::Memory(most) => format!(
            "stopped at the memory limit of {}",
            human::bytes(&most.into())
        ),
        _ => stop.to_string(),
    };
    match (lower_bound(stop), &stop.upper_bound) {
        (Some(lower), Some(upper)) => {
            format!("{cause}; {UNPROVED}: lower bound {lower}, upper bound {upper}")
        }
        (Some(lower), None) => format!("{cause}; {UNPROVED}: lower bound {lower}"),
        _ => cause,
    }
}

fn lower_bound(stop: &Stop) -> Option<Amount<BigUint>> {
    Some(Amount::new(stop.lower_bound.clone()?, stop.unit))
}

fn fix_for_stop(stop: &Stop) -> Option<Message> {
    let raise = match stop.limit {
        Limit::States(_) => Some(message!["raise ", Setting::MaxStates]),
        Limit::Tree(_) => Some(message![
            "check for repeats with ",
            Setting::Repeats,
            ", or raise ",
            Setting::MaxStates
        ]),
        Limit::Depth(_) => Some(message!["raise ", Setting::DepthLimit]),
        Limit::Beam(_) => Some(message!["raise ", Setting::BeamWidth]),
        Limit::LocalMinimum => Some(message!["choose another ", Setting::Algorithm]),
        Limit::Memory(_) => Some(message!["raise ", Setting::MaxMemory]),
        Limit::Time => Some(message!["raise ", Setting::Timeout]),
        _ => None,
    };
    if stop.upper_bound.is_none() {
        return raise;
    }
    // Frame-Stewart's is the only upper bound that a stop has.
    let first = raise.map(|raise| raise.then(", or ")).unwrap_or_default();
    let list = "list the upper bound's moves with `hanoi solve ";
    Some(message![first, list, Setting::Algorithm, " frame-stewart`"])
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
    pub(super) fn of(failure: &Failure, front: &dyn FrontEnd) -> Option<Self> {
        let (lower, upper) = match failure {
            Failure::Stopped(stop) => (lower_bound(stop), stop.upper_bound.clone()),
            Failure::TooLarge { .. } => (None, None),
            _ => return None,
        };
        Some(Self {
            lower_bound: lower.map(Text),
            upper_bound: upper.map(Text),
            limit: front.say(&failure.message()),
        })
    }
}

/// What stands for the report of work that had to be ended from outside.
#[derive(Debug, Serialize)]
pub struct HaltReport {
    pub status: ReportStatus,
    pub limit: String,
}

/// Refuses `what` if its size is over `limit`. `others` are the alternatives besides a higher limit.
pub fn expect_size(
    what: &str,
    bytes: &BigUint,
    limit: Option<u64>,
    others: Message,
) -> Result<(), Failure> {
    let Some(limit) = limit.map(BigUint::from).filter(|limit| bytes > limit) else {
        return Ok(());
    };
    let (bytes, limit) = (human::bytes(bytes), human::bytes(&limit));
    Err(Failure::too_large(
        format!("{what} would take about {bytes}, over the limit of {limit}"),
        message![
            others,
            ", or raise the limit, as in ",
            Setting::MaxOutput,
            " 20G"
        ],
    ))
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::Input(error)
    }
}

impl From<Unsupported> for Failure {
    fn from(reason: Unsupported) -> Self {
        let fix = message![
            "choose another ",
            Setting::Algorithm,
            " or ",
            Setting::Heuristic,
            ", or leave them out"
        ];
        Self::usage(reason.to_string(), fix)
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::Stopped(Stop::new(limit))
    }
}

impl From<Unsolved> for Failure {
    fn from(unsolved: Unsolved) -> Self {
        match unsolved {
            Unsolved::Unreachable => Self::Unreachable,
            Unsolved::Stopped(stop) => Self::Stopped(stop),
        }
    }
}

impl From<Unguided> for Failure {
    fn from(unguided: Unguided) -> Self {
        match unguided {
            Unguided::Unsupported(reason) => reason.into(),
            Unguided::Limit(limit) => limit.into(),
        }
    }
}
