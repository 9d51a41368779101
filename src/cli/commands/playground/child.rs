//! One question in a process of its own, which has the usual limits and can be ended at any moment.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{self, Child, ChildStdout, Command, Stdio};
use std::sync::{Condvar, Mutex};

use crate::budget::Budget;
use crate::cli::failure::{Done, Status};
use crate::cli::front_end::clock;
use crate::cli::monitor;
use crate::parallel::lock;
use crate::playground::{self, Event, Host};
use crate::report::Failure;

/// A browser makes at most this many requests to one server at once.
const MAX_CHILDREN: usize = 6;

static CHILDREN: Mutex<usize> = Mutex::new(0);
static CHILD_ENDED: Condvar = Condvar::new();

/// A child's lines. Dropping them, as the server does when the page hangs up, ends the child.
pub struct ChildLines {
    child: Child,
    lines: io::Split<BufReader<ChildStdout>>,
}

impl ChildLines {
    /// Starts a child with this process's own options, once there is room for one.
    pub fn of(request: &[u8]) -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(std::env::args_os().skip(1)).arg("--answer");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let waited = CHILD_ENDED.wait_while(lock(&CHILDREN), |count| *count == MAX_CHILDREN);
        let mut count = waited.expect("a panic ends the process");
        let mut child = command.spawn()?;
        *count += 1;
        drop(count);
        let mut input = child.stdin.take().expect("it is piped");
        let lines = BufReader::new(child.stdout.take().expect("it is piped")).split(b'\n');
        // A child that stops reading has met a limit, and its output says so.
        _ = input.write_all(request);
        Ok(Self { child, lines })
    }
}

impl Iterator for ChildLines {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        let mut line = self.lines.next()?.ok()?;
        line.push(b'\n');
        Some(line)
    }
}

impl Drop for ChildLines {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
        *lock(&CHILDREN) -= 1;
        CHILD_ENDED.notify_one();
    }
}

/// The child's side.
pub fn answer(budget: Budget) -> Done {
    monitor::before_halt(|failure| send(&Event::failure(failure)));
    let mut request = Vec::new();
    let read = io::stdin().read_to_end(&mut request);
    read.map_err(|error| Failure::Io("read the request".into(), error))?;
    let host = Host {
        budget,
        clock,
        send,
    };
    playground::answer(&request, &host);
    Ok(Status::Done)
}

fn send(event: &Event) {
    let line = format!("{event}\n");
    // Without the server, nobody wants the answer.
    if io::stdout().write_all(line.as_bytes()).is_err() {
        process::exit(Status::Io as i32);
    }
}
