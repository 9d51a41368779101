//! Running the binary as a user would, in a folder of its own.

use std::ffi::OsStr;
use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{self, Command};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// Runs `hanoi` with arguments that are split at spaces.
pub fn hanoi(line: &str) -> Ran {
    Shell::new().run(line)
}

/// Far longer than any test takes. It only keeps a fault from hanging the run.
pub const LONGEST_TEST: Duration = Duration::from_mins(5);

/// A folder, and a watchdog that ends all tests unless the shell is dropped in time.
pub struct Shell(
    TempDir,
    #[expect(dead_code, reason = "it is only dropped")] Sender<()>,
);

impl Shell {
    pub fn new() -> Self {
        let (in_use, dropped) = mpsc::channel();
        let test = thread::current().name().unwrap_or("a test").to_owned();
        thread::spawn(move || {
            if dropped.recv_timeout(LONGEST_TEST) == Err(RecvTimeoutError::Timeout) {
                // The test harness would swallow what `eprintln!` writes.
                _ = writeln!(
                    std::io::stderr(),
                    "{test} is still waiting after {LONGEST_TEST:?}"
                );
                process::exit(101);
            }
        });
        Self(TempDir::new().unwrap(), in_use)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, hidden ones too, in order.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name();
        let mut names: Vec<_> = entries.map(|e| name(e).into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command, for a test that needs its own pipes or signals.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_hanoi"));
        command.args(args);
        command
    }

    /// Any program, as it would start from a terminal in this folder.
    pub fn program(&self, name: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(name);
        command.current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE");
        #[cfg(target_os = "linux")]
        reset_signals(&mut command);
        command
    }

    /// Runs `hanoi` with arguments that are split at spaces.
    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    /// The same, with `input` on standard input.
    pub fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        self.call(&line.split_whitespace().collect::<Vec<_>>(), input)
    }

    pub fn call(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_ref()).unwrap();
        stdin.rewind().unwrap();
        self.command(args).stdin(stdin).output().unwrap().into()
    }
}

/// Under `nohup` or in the background, children would inherit ignored signals. They also end with
/// their test.
#[cfg(target_os = "linux")]
fn reset_signals(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: these calls are safe between `fork` and `exec`, and std has no other way to make them.
    unsafe {
        command.pre_exec(|| {
            for signal in 1..=libc::SIGRTMAX() {
                libc::signal(signal, libc::SIG_DFL);
            }
            libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut());
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

/// A finished run.
#[derive(Debug)]
pub struct Ran {
    /// The exit status, or -1 after a signal.
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        Self {
            status: output.status.code().unwrap_or(-1),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:?}");
        self
    }

    /// Asserts that standard error has each of these phrases.
    #[track_caller]
    pub fn says(self, phrases: &[&str]) -> Self {
        for phrase in phrases {
            assert!(self.err.contains(phrase), "no `{phrase}` in:\n{}", self.err);
        }
        self
    }

    /// Standard output, after asserting success.
    #[track_caller]
    pub fn text(self) -> String {
        self.exits(0).out
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// Each line of standard output as JSON.
    pub fn records(&self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).unwrap();
        self.out.lines().map(parse).collect()
    }
}
