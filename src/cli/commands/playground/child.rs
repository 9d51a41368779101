//! One question in a process of its own, which has the usual limits and can be ended at any moment.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::pin::Pin;
use std::process::{self, Stdio};
use std::sync::LazyLock;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use hyper::body::{Body, Bytes, Frame};
use tokio::io::{AsyncRead, AsyncWriteExt, ReadBuf};
use tokio::process::{Child, Command};
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::cli::exit::{Done, Status};
use crate::cli::monitor;
use crate::playground::{self, Event, Host};
use crate::search::budget::Budget;
use crate::search::error::Error;

/// A browser makes at most six requests to one server at once.
static CHILDREN: Semaphore = Semaphore::const_new(6);

/// A child's output as a reply. Dropping it, as the server does when the page hangs up, ends the child.
pub struct ChildOutput {
    child: Child,
    buffer: Box<[u8]>,
    _turn: SemaphorePermit<'static>,
}

impl ChildOutput {
    /// Starts a child with this process's own options, once there is room for one.
    pub async fn of(request: &[u8]) -> io::Result<Self> {
        let turn = CHILDREN.acquire().await.map_err(io::Error::other)?;
        let mut child = Command::new(own_program()?)
            .args(std::env::args_os().skip(1))
            .arg("--answer")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .kill_on_drop(true)
            .spawn()?;
        let mut input = child.stdin.take().expect("it is piped");
        // A child that stops reading has met a limit, and its output says so.
        _ = input.write_all(request).await;
        Ok(Self {
            child,
            buffer: vec![0; 1 << 16].into(),
            _turn: turn,
        })
    }
}

/// On Linux this is the running program even after an upgrade has replaced its file.
fn own_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") {
        Ok("/proc/self/exe".into())
    } else {
        std::env::current_exe()
    }
}

impl Body for ChildOutput {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        let Self { child, buffer, .. } = self.get_mut();
        let (output, mut read) = (child.stdout.as_mut(), ReadBuf::new(buffer));
        ready!(Pin::new(output.expect("it is piped")).poll_read(context, &mut read))?;
        let bytes = Bytes::copy_from_slice(read.filled());
        Poll::Ready((!bytes.is_empty()).then(|| Ok(Frame::data(bytes))))
    }
}

/// The child's side.
pub fn answer(budget: Budget) -> Done {
    monitor::before_halt(|failure| send(&Event::failure(failure)));
    let mut request = Vec::new();
    let read = io::stdin().read_to_end(&mut request);
    read.map_err(|error| Error::Io("read the request".into(), error))?;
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

/// The time since this was first called.
fn clock() -> Duration {
    static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
    BEGAN.elapsed()
}
