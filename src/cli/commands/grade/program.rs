//! Running a student's program on one case, within a time limit and without leaving anything behind.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::folder;
use super::group::ProcessGroup;
use crate::cli::monitor;
use crate::commands::grade::{Fault, Submission};
use crate::commands::mark_sheet::CaseResult;
use crate::search::budget::{Budget, Progress};
use crate::search::error::Error;
use crate::text::{human, printable};

/// The polling interval, and so the precision of a run's time.
const TICK: Duration = Duration::from_millis(1);
/// The most that a program may write beside its answer, as debugging output.
const MAX_LOG: u64 = 256 << 20;

pub struct Program<'a> {
    command: &'a str,
    uses_stdio: bool,
    time_limit: Duration,
    has_started: AtomicBool,
    /// Why the first run that could not be started failed.
    first_fault: OnceLock<String>,
}

enum Ending {
    Exited(ExitStatus),
    TooSlow,
    Flooded(u64),
}

impl<'a> Program<'a> {
    pub fn new(command: &'a str, uses_stdio: bool, time_limit: Duration) -> Self {
        // A signal must not end us before the program.
        monitor::catch_termination();
        Self {
            command,
            uses_stdio,
            time_limit,
            has_started: AtomicBool::new(false),
            first_fault: OnceLock::new(),
        }
    }

    /// Runs the program of the student with this `folder`. Its answer may have `max_bytes`.
    pub fn run(
        &self,
        folder: &Path,
        input: &Path,
        max_bytes: u64,
        budget: &Budget,
    ) -> Result<Submission, Error> {
        let failure = |error| Error::Io("run the program".into(), error);
        let scratch = tempfile::Builder::new()
            .prefix("hanoi-run-")
            .tempdir()
            .map_err(failure)?;
        let (output, mut log) = (
            scratch.path().join("output.txt"),
            tempfile::tempfile().map_err(failure)?,
        );
        let command = self
            .prepare(folder, input, scratch.path(), &log)
            .map_err(failure)?;
        let began = Instant::now();
        let mut group = ProcessGroup::spawn(command).map_err(failure)?;
        let size = |about: io::Result<fs::Metadata>| about.map_or(0, |about| about.len());
        let (ending, time) = loop {
            let (status, time) = (group.status().map_err(failure)?, began.elapsed());
            budget.check(Progress::default())?;
            match status {
                _ if size(fs::metadata(&output)) > max_bytes => {
                    break (Ending::Flooded(max_bytes), time);
                }
                _ if size(log.metadata()) > MAX_LOG => break (Ending::Flooded(MAX_LOG), time),
                _ if time > self.time_limit => break (Ending::TooSlow, time),
                Some(status) => break (Ending::Exited(status), time),
                None => std::thread::sleep(TICK),
            }
        };
        drop(group);
        let text = match self.fault(
            &ending,
            scratch.path(),
            &last_line(&mut log).unwrap_or_default(),
        ) {
            Some(fault) => Err(fault),
            None if output.symlink_metadata().is_ok() => folder::open(&output),
            None if size(log.metadata()) > 0 => Err(Fault::new(
                CaseResult::Missing,
                "it printed, but left no output.txt, which the exam wants; --stdio takes printed moves",
            )),
            None => Err(Fault::new(CaseResult::Missing, "it left no output.txt")),
        };
        let time = Some(time);
        Ok(Submission { text, time })
    }

    fn prepare(
        &self,
        folder: &Path,
        input: &Path,
        scratch: &Path,
        log: &File,
    ) -> io::Result<Command> {
        let mut command = shell(self.command, folder);
        fs::write(scratch.join("input.txt"), fs::read(input)?)?;
        command.current_dir(scratch).stderr(log.try_clone()?);
        if self.uses_stdio {
            command.stdin(File::open(scratch.join("input.txt"))?);
            command.stdout(File::create(scratch.join("output.txt"))?);
        } else {
            command.stdin(Stdio::null()).stdout(log.try_clone()?);
        }
        Ok(command)
    }

    /// What is wrong with a run whose `last_words` were these.
    fn fault(&self, ending: &Ending, scratch: &Path, last_words: &str) -> Option<Fault> {
        let (result, cause) = match *ending {
            Ending::TooSlow => {
                let limit = humantime::format_duration(self.time_limit);
                (
                    CaseResult::TooSlow,
                    format!("too slow: it was stopped after {limit}"),
                )
            }
            Ending::Flooded(most) => {
                let most = human::bytes(&most.into());
                (
                    CaseResult::Flooded,
                    format!("it flooded its output with over {most}"),
                )
            }
            Ending::Exited(status) => {
                let said = if last_words.is_empty() {
                    String::new()
                } else {
                    format!(": {last_words}")
                };
                match (signal(status), status.code().unwrap_or_default()) {
                    (Some(signal), _) => (
                        CaseResult::Crashed,
                        format!("it crashed with {signal}{said}"),
                    ),
                    // The shell gives these for a program that it cannot find or run. An interpreter
                    // has no such status for its script.
                    (_, code)
                        if matches!(code, 126 | 127)
                            || code != 0 && self.names_unfound_file(scratch) =>
                    {
                        self.first_fault.get_or_init(|| last_words.into());
                        return Some(Fault::new(
                            CaseResult::Failed,
                            format!("it could not be started{said}"),
                        ));
                    }
                    (_, 0) => (CaseResult::Optimal, String::new()),
                    (_, code) => (
                        CaseResult::Failed,
                        format!("it exited with status {code}{said}"),
                    ),
                }
            }
        };
        self.has_started.store(true, Ordering::Relaxed);
        (result != CaseResult::Optimal).then(|| Fault::new(result, cause))
    }

    /// Whether the command has no `{}`, and names a file of our own folder, which is not in `scratch`.
    fn names_unfound_file(&self, scratch: &Path) -> bool {
        let is_local = |word: &str| {
            let path = Path::new(word);
            path.is_file() && !scratch.join(path).exists() && word != "output.txt"
        };
        !self.command.contains("{}") && self.command.split_whitespace().any(is_local)
    }

    /// Refuses a sheet on which no run could be started, since that is the command's fault.
    pub fn expect_started(&self) -> Result<(), Error> {
        match self.first_fault.get() {
            Some(said) if !self.has_started.load(Ordering::Relaxed) => Err(Error::input(
                format!("the command could not be started for any student: {said}"),
                if self.command.contains("{}") {
                    "check the name, and put a script's interpreter first, as in --run 'python3 {}/solver.py'"
                } else {
                    "it runs in an empty folder, so write {} for the student's, as in --run {}/solver"
                },
            )),
            _ => Ok(()),
        }
    }
}

/// The folder is an argument of the shell's script, so no character of its name can act as code.
#[cfg(unix)]
fn shell(text: &str, folder: &Path) -> Command {
    let (mut script, mut quote, mut is_escaped) = (String::new(), None, false);
    for (index, piece) in text.split("{}").enumerate() {
        script += match quote {
            _ if index == 0 => "",
            None => r#""$1""#,
            Some('"') => "${1}",
            Some(_) => r#"'"$1"'"#,
        };
        script += piece;
        for sign in piece.chars() {
            match (quote, sign) {
                _ if is_escaped => {}
                (None, '"' | '\'') => quote = Some(sign),
                (Some(open), _) if open == sign => quote = None,
                _ => {}
            }
            is_escaped = sign == '\\' && !is_escaped && quote != Some('\'');
        }
    }
    let mut command = Command::new("sh");
    command.args(["-c", &script, "sh"]).arg(folder);
    command
}

#[cfg(windows)]
fn shell(text: &str, folder: &Path) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    let script = text.replace("{}", "\"!HANOI_FOLDER!\"");
    command
        .env("HANOI_FOLDER", folder)
        .raw_arg(format!("/V:ON /S /C \"{script}\""));
    command
}

/// The name of the signal that ended a program. A shell reports that as 128 more than its number.
fn signal(status: ExitStatus) -> Option<&'static str> {
    let number = cfg_select! {
        unix => std::os::unix::process::ExitStatusExt::signal(&status),
        _ => None,
    };
    match number {
        Some(number) => signal_hook::low_level::signal_name(number).or(Some("a signal")),
        None => signal_hook::low_level::signal_name(status.code()? - 128),
    }
}

fn last_line(log: &mut File) -> io::Result<String> {
    let (start, mut bytes) = (log.metadata()?.len().saturating_sub(200), Vec::new());
    log.seek(SeekFrom::Start(start))?;
    log.take(200).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(printable(text.trim().lines().last().unwrap_or_default()))
}
