//! `server` speaks HTTP and serves the `files`. Each question goes to a `child` process.

mod child;
mod files;
mod server;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::thread;
use std::time::Duration;

use clap::Args;

use crate::cli::exit::{Done, Status, note};
use crate::cli::monitor;
use crate::cli::options::LimitOptions;
use crate::search::error::Error;

/// The same port each time keeps stored links working.
const USUAL_PORT: u16 = 4264;
/// How soon a signal to stop is noticed.
const TICK: Duration = Duration::from_millis(20);

/// Open a page in the browser on which to set, solve, play and search puzzles
#[derive(Args)]
#[command(
    mut_arg("timeout", |arg| arg.default_value("60s").help("Stop each question after this long")),
    mut_arg("max_memory", |arg| arg.default_value("1G").help("The most memory for each question")),
    after_help = "\
The page is served to this computer only, until Ctrl-C. No file is read or written.

Examples:
  hanoi playground
  hanoi playground --port 0 --no-open"
)]
pub(in crate::cli) struct PlaygroundArgs {
    /// The port on 127.0.0.1; 0 picks a free one [default: 4264, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and leave the browser alone
    #[arg(long)]
    no_open: bool,
    /// Answer the request on standard input, as a child of the server.
    #[arg(long, hide = true)]
    answer: bool,
    #[command(flatten)]
    limits: LimitOptions,
}

impl PlaygroundArgs {
    pub fn run(self) -> Done {
        if self.answer {
            return child::answer(self.limits.quiet_budget());
        }
        monitor::lift_deadline();
        monitor::catch_termination();
        let (listener, port) = self.listen()?;
        let started = server::start(listener, self.limits.timeout.unwrap_or(Duration::MAX));
        started.map_err(|error| Error::Io("start the server".into(), error))?;
        let address = format!("http://127.0.0.1:{port}/");
        let told = writeln!(io::stdout(), "{address}");
        told.map_err(|error| Error::Io("write the address".into(), error))?;
        note("The playground is at this address until you press Ctrl-C.");
        if !self.no_open && open::that_detached(&address).is_err() {
            note("note: no browser could be started; open the address yourself");
        }
        while monitor::uninterrupted().is_ok() {
            thread::sleep(TICK);
        }
        Ok(Status::Done)
    }

    fn listen(&self) -> Result<(TcpListener, u16), Error> {
        let bind = |port| -> io::Result<_> {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            let port = listener.local_addr()?.port();
            Ok((listener, port))
        };
        let bound = match self.port {
            Some(port) => bind(port),
            None => bind(USUAL_PORT).or_else(|_| bind(0)),
        };
        let port = self.port.unwrap_or(0);
        bound.map_err(|error| Error::Io(format!("listen on port {port}"), error))
    }
}
