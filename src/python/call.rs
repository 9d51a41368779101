//! One call from Python: its options, its limits, and how it fails.
//!
//! A [`Space`](crate::Space) cannot return an error. So an exception in the user's code is put aside,
//! the budget's watcher stops the work, and [`Call::run`] raises the exception again.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use clap::{Args, Command, FromArgMatches};
use itertools::Itertools;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use crate::search::budget::Budget;
use crate::search::error::{Error, ErrorKind};
use crate::search::outcome::Limit;
use crate::text::Amount;
use crate::text::key::rename_options;

/// How often a signal such as Ctrl-C is looked for, which needs the interpreter's lock.
const SIGNAL_MILLISECONDS: u64 = 40;

thread_local! {
    static FAILURE: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// The result of the user's code, unless it fails or has failed before.
#[inline]
pub fn attempt<T>(code: impl FnOnce() -> PyResult<T>) -> Option<T> {
    if has_failed() {
        return None;
    }
    code()
        .map_err(|error| FAILURE.with_borrow_mut(|first| _ = first.get_or_insert(error)))
        .ok()
}

#[inline]
fn has_failed() -> bool {
    FAILURE.with_borrow(Option::is_some)
}

/// The limits, and the command's other options as they would be typed.
#[derive(FromPyObject)]
pub struct Call(Vec<String>, Option<u64>, u64, Option<f64>, usize);

impl Call {
    pub fn has_options(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn settings<T: Args + FromArgMatches>(&self) -> PyResult<T> {
        self.settings_with(|command| command)
    }

    pub fn settings_with<T: Args + FromArgMatches>(
        &self,
        change: fn(Command) -> Command,
    ) -> PyResult<T> {
        let command = change(T::augment_args(Command::new("hanoi").no_binary_name(true)));
        let read = command
            .try_get_matches_from(&self.0)
            .and_then(|given| T::from_arg_matches(&given));
        read.map_err(|error| {
            let text = error.to_string();
            let lines = text.trim_start_matches("error: ").lines().map(str::trim);
            let words = lines.filter(|line| !line.is_empty()).join("; ");
            PyValueError::new_err(as_keywords(&words))
        })
    }

    /// A budget whose time begins now.
    #[expect(
        clippy::redundant_closure_for_method_calls,
        reason = "a path would fix the token's lifetime"
    )]
    pub fn budget(&self) -> Budget {
        let Self(_, states, memory, timeout, threads) = *self;
        let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let (began, caller) = (Instant::now(), thread::current().id());
        let (looked, is_stopped) = (AtomicU64::new(0), AtomicBool::new(false));
        let budget = Budget::default()
            .max_states(states.unwrap_or(u64::MAX))
            .max_memory(memory);
        budget.max_threads(threads).watch(move |_| {
            let elapsed = began.elapsed();
            if thread::current().id() == caller {
                let due = elapsed.as_millis() as u64 / SIGNAL_MILLISECONDS;
                if looked.swap(due, Ordering::Relaxed) < due {
                    attempt(|| Python::attach(|py| py.check_signals()));
                }
                is_stopped.store(has_failed(), Ordering::Relaxed);
            }
            if is_stopped.load(Ordering::Relaxed) {
                Err(Limit::Interrupted)
            } else if timeout.is_some_and(|most| elapsed > most) {
                Err(Limit::Time)
            } else {
                Ok(())
            }
        })
    }

    /// Does work that may call Python. An exception there outranks whatever came of it.
    pub fn run<T>(py: Python<'_>, work: impl FnOnce() -> Result<T, Error>) -> PyResult<T> {
        let done = work();
        match FAILURE.take() {
            Some(failure) => Err(failure),
            None => done.map_err(|error| exception(py, &error)),
        }
    }

    /// Does work that calls no Python, and lets other threads run meanwhile.
    pub fn detached<T: Send>(
        py: Python<'_>,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        Self::run(py, || py.detach(work))
    }
}

pub fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let message = as_keywords(&match error {
        // The place is in a text that the caller never saw.
        Error::Input(input) => format!("{}; {}", input.cause(), input.fix()),
        other => other.to_string(),
    });
    let bounds = match error {
        Error::Stopped(stop) => [&stop.lower_bound, &stop.upper_bound]
            .map(|bound| Some(Amount::new(bound.clone()?, stop.unit).to_string())),
        _ => [None, None],
    };
    match error.kind() {
        ErrorKind::Limit => {
            let made = py
                .import("hanoi_search._call")
                .and_then(|module| module.call_method1("limit_error", (message, bounds)));
            made.map_or_else(|error| error, PyErr::from_value)
        }
        ErrorKind::Io => PyOSError::new_err(message),
        ErrorKind::Input | ErrorKind::NoAnswer => PyValueError::new_err(message),
    }
}

/// A message with each option named as its keyword.
pub fn as_keywords(message: &str) -> String {
    rename_options(message, |option| match option {
        "--from" => "start".into(),
        "--to" => "goal".into(),
        "-n" => "disks".into(),
        _ => option[2..].replace('-', "_"),
    })
}
