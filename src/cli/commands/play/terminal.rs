//! Setting up the terminal, and restoring it.

use std::io::{self, IsTerminal, stdout};

use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::{cursor, execute};
use ratatui::{DefaultTerminal, Frame};

use crate::cli::monitor;
use crate::search::error::Error;

/// Refuses to play into a pipe, a file or a terminal that cannot move its cursor.
pub(super) fn expect() -> Result<(), Error> {
    let cause = if !stdout().is_terminal() {
        "play needs a terminal, but standard output is not one"
    } else if std::env::var_os("TERM").is_some_and(|kind| kind == "dumb") {
        "play needs a terminal that can move its cursor, but TERM is `dumb`"
    } else {
        return Ok(());
    };
    let fix = "run it in a terminal, or print each state with `hanoi solve --format towers`";
    Err(Error::input(cause, fix))
}

/// The whole screen, with keys and mouse. Dropping it restores the terminal, and so does a halt.
pub(super) struct Terminal(DefaultTerminal);

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let terminal = ratatui::try_init().inspect_err(|_| _ = ratatui::try_restore())?;
        let terminal = Self(terminal);
        monitor::before_halt(|_| restore());
        execute!(stdout(), EnableMouseCapture)?;
        Ok(terminal)
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.0.draw(render).map(drop)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // If these fail, there is no terminal left to restore.
    _ = execute!(stdout(), DisableMouseCapture, cursor::Show);
    _ = ratatui::try_restore();
}
