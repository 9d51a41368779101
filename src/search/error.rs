//! The one error: its kind, its cause and its fix.

use std::{fmt, io};

use super::outcome::{Limit, Stop, Unsolved, Unsupported};
use crate::text::{ReadError, human, printable};

/// Why work has no result. It is shown as its cause, and then its fix.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A bad file, setting or answer.
    Input(ReadError),
    /// An algorithm or a heuristic that does not apply.
    Unsupported(Unsupported),
    /// A proof that the requested puzzle does not exist, with the reason.
    Impossible(String),
    /// It is proved that the goal cannot be reached.
    Unreachable,
    /// Some states cannot reach each other, so there is no diameter.
    #[non_exhaustive]
    Disconnected {
        /// What to try instead.
        fix: Option<&'static str>,
    },
    /// A limit was reached.
    Stopped(Stop),
    /// Work that is too large to begin.
    TooLarge {
        /// What is too large.
        cause: String,
        /// What to ask for instead.
        fix: String,
    },
    /// What was being done, such as `read input.txt`, and how it failed.
    Io(String, io::Error),
}

/// The kinds of [`Error`], one for each exit status of the command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// It is proved that there is no answer.
    NoAnswer,
    /// The request cannot be met as it stands.
    Input,
    /// The work is past a limit.
    Limit,
    /// Reading or writing failed.
    Io,
}

impl Error {
    pub(crate) fn input(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::Input(ReadError::new(cause, fix))
    }

    pub(crate) fn too_large(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        let (cause, fix) = (cause.into(), fix.into());
        Self::TooLarge { cause, fix }
    }

    /// An error that came of reading the file with this name.
    pub(crate) fn reading(name: &str, error: impl Into<Self>) -> Self {
        match error.into() {
            Self::Input(error) => Self::Input(error.named(name)),
            Self::Io(_, error) => Self::Io(format!("read {name}"), error),
            other => other,
        }
    }

    /// What kind of error it is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Unreachable | Self::Disconnected { .. } => ErrorKind::NoAnswer,
            Self::Input(_) | Self::Unsupported(_) | Self::Impossible(_) => ErrorKind::Input,
            Self::Stopped(_) | Self::TooLarge { .. } => ErrorKind::Limit,
            Self::Io(..) => ErrorKind::Io,
        }
    }

    pub(crate) fn is_limit(&self) -> bool {
        self.kind() == ErrorKind::Limit
    }

    /// What went wrong, with the place or the proved bounds if there are any.
    pub fn cause(&self) -> String {
        match self {
            Self::Input(error) => error.headline(),
            Self::Unsupported(reason) => reason.to_string(),
            Self::Impossible(reason) => format!("there is no such puzzle: {reason}"),
            Self::Unreachable => format!("unreachable: {}", Unsolved::Unreachable),
            Self::Disconnected { .. } => "no diameter: some states cannot reach each other".into(),
            Self::Stopped(stop) => describe(stop),
            Self::TooLarge { cause, .. } => cause.clone(),
            Self::Io(action, error) => printable(&format!("cannot {action}: {error}")),
        }
    }

    /// What to do about it, if there is anything. It names settings as the command line does.
    pub fn fix(&self) -> Option<String> {
        let fix = match self {
            Self::Input(error) => error.fix(),
            Self::Unsupported(_) => "choose another --algorithm or --heuristic, or leave them out",
            Self::Impossible(_) => "change the distance, the number of disks or the rule",
            Self::Unreachable => return None,
            Self::Disconnected { fix } => (*fix)?,
            Self::Stopped(stop) => return fix_for_stop(stop),
            Self::TooLarge { fix, .. } => fix,
            Self::Io(_, error) => match error.kind() {
                io::ErrorKind::NotFound => "check the name and the current folder",
                io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                    "check the permissions of the file and of its folder"
                }
                io::ErrorKind::StorageFull => "free some space, or write elsewhere",
                io::ErrorKind::AddrInUse => "choose another port; 0 picks a free one",
                _ => return None,
            },
        };
        Some(fix.into())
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
    match (stop.shown_lower_bound(), &stop.upper_bound) {
        (Some(lower), Some(upper)) => {
            format!("{cause}; {UNPROVED}: lower bound {lower}, upper bound {upper}")
        }
        (Some(lower), None) => format!("{cause}; {UNPROVED}: lower bound {lower}"),
        _ => cause,
    }
}

fn fix_for_stop(stop: &Stop) -> Option<String> {
    let raise = match stop.limit {
        Limit::States(_) => Some("raise --max-states"),
        Limit::Tree(_) => Some("check for repeats with --repeats, or raise --max-states"),
        Limit::Depth(_) => Some("raise --depth-limit"),
        Limit::Beam(_) => Some("raise --beam-width"),
        Limit::LocalMinimum => Some("choose another --algorithm"),
        Limit::Memory(_) => Some("raise --max-memory"),
        Limit::Time => Some("raise --timeout"),
        _ => None,
    };
    let fixes = raise
        .into_iter()
        .chain(stop.upper_bound_fix)
        .map(String::from);
    fixes.reduce(|first, second| format!("{first}, or {second}"))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fix() {
            Some(fix) => write!(f, "{}; {fix}", self.cause()),
            None => f.write_str(&self.cause()),
        }
    }
}

impl std::error::Error for Error {}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.downcast() {
            Ok(bad_input) => Self::Input(bad_input),
            Err(error) => Self::Io("read or write".into(), error),
        }
    }
}

impl From<Unsupported> for Error {
    fn from(reason: Unsupported) -> Self {
        Self::Unsupported(reason)
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Stopped(Stop::new(limit))
    }
}

impl From<Unsolved> for Error {
    fn from(unsolved: Unsolved) -> Self {
        match unsolved {
            Unsolved::Unreachable => Self::Unreachable,
            Unsolved::Stopped(stop) => Self::Stopped(stop),
        }
    }
}
