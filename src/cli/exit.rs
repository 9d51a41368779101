//! Exit statuses, and how a command says on standard error what went wrong.

use std::io::{self, Write};
use std::sync::OnceLock;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::search::error::{Error, ErrorKind};

static POSTSCRIPT: OnceLock<String> = OnceLock::new();

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Done = 0,
    No = 1,
    BadInput = 2,
    Limit = 3,
    Io = 4,
}

/// How a command ends: with a status that it has explained, or with a failure still to report.
pub(super) type Done = Result<Status, Error>;

impl Status {
    pub fn of(failure: &Error) -> Self {
        match (failure, failure.kind()) {
            (Error::Io(_, error), _) if error.kind() == io::ErrorKind::BrokenPipe => Self::Done,
            (_, ErrorKind::NoAnswer) => Self::No,
            (_, ErrorKind::Input) => Self::BadInput,
            (_, ErrorKind::Limit) => Self::Limit,
            (_, ErrorKind::Io) => Self::Io,
        }
    }
}

/// Ends a command whose results are written, with the failure that cut them short if there is one.
pub(super) fn end_with(failure: Option<Error>) -> Done {
    match failure {
        Some(failure) => Err(failure),
        None => Ok(Status::Done),
    }
}

/// Explains a failure on standard error. A closed pipe needs no word.
pub(super) fn print_failure(failure: &Error) -> Status {
    let status = Status::of(failure);
    match status {
        Status::Done => {}
        Status::No => note(&failure.to_string()),
        _ => {
            let mut group = Group::with_title(Level::ERROR.primary_title(failure.cause()));
            if let Error::Input(error) = failure
                && let Some(excerpt) = error.excerpt().filter(|shown| !shown.text.is_empty())
            {
                let snippet = Snippet::source(&excerpt.text).line_start(error.line().unwrap_or(1));
                let blamed = AnnotationKind::Primary.span(excerpt.span.clone());
                group = group.element(snippet.annotation(blamed));
            }
            let help = failure.fix().map(|fix| Level::HELP.message(fix));
            note(&Renderer::styled().render(&[group.elements(help)]));
        }
    }
    if let Some(postscript) = POSTSCRIPT.get() {
        note(postscript);
    }
    status
}

/// Sets a note that follows whatever failure ends the command.
pub(super) fn note_on_failure(line: impl Into<String>) {
    _ = POSTSCRIPT.set(line.into());
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub(super) fn note(line: &str) {
    super::monitor::progress::pausing(|| _ = writeln!(anstream::stderr(), "{line}"));
}
