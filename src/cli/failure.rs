//! Exit statuses, and how a command says on standard error what went wrong.

use std::io::{self, Write};
use std::sync::OnceLock;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::front_end::say;
use crate::commands::Failure;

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
pub(super) type Done = Result<Status, Failure>;

impl Status {
    pub fn of(failure: &Failure) -> Self {
        match failure {
            Failure::Input(_) => Self::BadInput,
            Failure::Unreachable | Failure::Disconnected => Self::No,
            Failure::Stopped(_) | Failure::TooLarge { .. } => Self::Limit,
            Failure::Io(_, error) if error.kind() == io::ErrorKind::BrokenPipe => Self::Done,
            Failure::Io(..) => Self::Io,
        }
    }
}

/// Ends a command whose results are written, with the failure that cut them short if there is one.
pub(super) fn end_with(failure: Option<Failure>) -> Done {
    match failure {
        Some(failure) => Err(failure),
        None => Ok(Status::Done),
    }
}

/// Explains a failure on standard error. A closed pipe needs no word.
pub(super) fn print_failure(failure: &Failure) -> Status {
    let status = Status::of(failure);
    match status {
        Status::Done => {}
        Status::No => note(&failure.cause()),
        _ => {
            let mut group = Group::with_title(Level::ERROR.primary_title(failure.cause()));
            if let Failure::Input(error) = failure
                && let Some(excerpt) = error.excerpt().filter(|shown| !shown.text.is_empty())
            {
                let snippet = Snippet::source(&excerpt.text).line_start(error.line().unwrap_or(1));
                let blamed = AnnotationKind::Primary.span(excerpt.span.clone());
                group = group.element(snippet.annotation(blamed));
            }
            let help = failure.fix().map(|fix| Level::HELP.message(say(&fix)));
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
