//! Runs that a test holds while they are going on.

use std::process::{Child, Stdio};

use super::{Ran, Shell};

pub fn spawn(shell: &Shell, line: &str) -> Child {
    let mut command = shell.command(&line.split(' ').collect::<Vec<_>>());
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

pub fn finish(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

/// Runs a shell script in which `$0` is the binary.
pub fn script(shell: &Shell, script: &str) -> Ran {
    let mut command = shell.program("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_hanoi")]);
    command.output().unwrap().into()
}

/// Sends a signal, by its name or number.
pub fn signal(child: &Child, name: &str) {
    script(&Shell::new(), &format!("kill -{name} {}", child.id())).exits(0);
}
