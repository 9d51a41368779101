//! Output under trouble: nothing is lost and nothing panics.
#![cfg(target_os = "linux")]

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use crate::exam;
use crate::support::process::{finish, script, signal, spawn};
use crate::support::{Ran, Shell, hanoi};

const MOVES: &str = "1:AB\n1:BC\n";

#[test]
fn a_full_device_is_a_failure_to_write() {
    hanoi("solve -n 3 -o /dev/full")
        .exits(4)
        .says(&["/dev/full", "No space"]);
    for command in ["solve -n 3", "distance -n 3", "layers -n 3", "rules", "man"] {
        script(&Shell::new(), &format!("\"$0\" {command} > /dev/full")).exits(4);
    }
}

#[test]
fn a_disk_that_fills_in_mid_write_leaves_the_old_file() {
    let shell = Shell::new();
    shell.write("out.txt", "old");
    script(&shell, "ulimit -f 100; exec \"$0\" solve -n 10 -o out.txt")
        .exits(4)
        .says(&["cannot write out.txt"]);
    assert_eq!(
        (shell.read("out.txt"), shell.files()),
        ("old".into(), vec!["out.txt".into()])
    );
}

#[test]
fn a_read_only_folder_or_file_is_left_alone() {
    let shell = Shell::new();
    shell
        .write("input.txt", exam::INPUT)
        .write("output.txt", "old");
    // The superuser may write anywhere, so the test then runs as nobody, on a copy it can reach.
    let is_root = fs::metadata(shell.path("")).unwrap().uid() == 0;
    script(&shell, "cp \"$0\" hanoi").exits(0);
    for (folder, file) in [(0o555, 0o666), (0o777, 0o444)] {
        fs::set_permissions(shell.path("output.txt"), Permissions::from_mode(file)).unwrap();
        fs::set_permissions(shell.path(""), Permissions::from_mode(folder)).unwrap();
        let mut command = shell.program(shell.path("hanoi"));
        command.arg("exam");
        if is_root {
            command.uid(65534);
        }
        Ran::from(command.output().unwrap())
            .exits(4)
            .says(&["output.txt", "permissions"]);
        assert_eq!(shell.read("output.txt"), "old");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let shell = Shell::new();
    shell.write("many.jsonl", "{\"disks\": 40}\n".repeat(50_000));
    let endless = [
        "solve -n 1000",
        "sequence -n 100000",
        "layers -n 30",
        "distance --batch many.jsonl",
        "graph -n 9",
    ];
    for line in endless {
        let mut child = spawn(&shell, line);
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 3])
            .unwrap();
        assert_eq!(finish(child).exits(0).err, "", "{line}");
    }
}

/// A run that has a temporary file beside `out.txt`, and waits for its input.
fn in_mid_write(shell: &Shell, wrapper: &str) -> Child {
    shell.write("out.txt", "old");
    let line = format!("ulimit -c 0; {wrapper} exec \"$0\" solve --batch - -o out.txt");
    let mut command = shell.program("sh");
    command.args(["-c", &line, env!("CARGO_BIN_EXE_hanoi")]);
    command.stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"{\"disks\": 3}\n")
        .unwrap();
    let is_growing =
        |name: &String| fs::metadata(shell.path(name)).is_ok_and(|file| file.len() > 3);
    while !shell.files().iter().any(is_growing) {
        std::thread::yield_now();
    }
    child
}

#[test]
fn no_signal_leaves_a_temporary_file_or_harms_the_old_one() {
    // An interrupt and a polite kill are limits. The others still end the process as a signal.
    let signals = [
        ("INT", 3),
        ("TERM", 3),
        ("HUP", -1),
        ("QUIT", -1),
        ("USR1", -1),
        ("XCPU", -1),
        ("40", 168),
    ];
    for (name, status) in signals {
        let shell = Shell::new();
        let mut child = in_mid_write(&shell, "");
        let _open = child.stdin.take();
        signal(&child, name);
        finish(child).exits(status);
        assert_eq!(
            (shell.read("out.txt"), shell.files()),
            ("old".into(), vec!["out.txt".into()])
        );
    }
}

#[test]
fn nor_does_a_signal_that_comes_twice() {
    for name in ["TERM", "INT"] {
        let shell = Shell::new();
        let mut child = in_mid_write(&shell, "");
        let (_open, id) = (child.stdin.take(), child.id());
        script(
            &shell,
            &format!("kill -{name} {id}; sleep 0.1; kill -{name} {id}"),
        );
        assert_ne!(finish(child).status, 0);
        assert_eq!(
            (shell.read("out.txt"), shell.files()),
            ("old".into(), vec!["out.txt".into()])
        );
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let shell = Shell::new();
    let child = in_mid_write(&shell, "trap '' INT HUP;");
    signal(&child, "INT");
    signal(&child, "HUP");
    finish(child).exits(0).says(&["1 line: 1 solved"]);
    assert!(shell.read("out.txt").contains("solved"));
}

#[test]
fn a_file_is_private_until_it_is_whole() {
    let shell = Shell::new();
    let mode = |name: &str| fs::metadata(shell.path(name)).unwrap().mode() & 0o777;
    let child = in_mid_write(&shell, "chmod 664 out.txt;");
    assert_eq!(mode(&shell.files()[0]), 0o600);
    finish(child).exits(0);
    script(&shell, "umask 027; \"$0\" solve -n 1 -o new.txt").exits(0);
    assert_eq!((mode("out.txt"), mode("new.txt")), (0o664, 0o640));
}

#[test]
fn the_old_owner_is_kept_where_that_is_allowed() {
    let shell = Shell::new();
    let owner = || fs::metadata(shell.path("out.txt")).map(|file| (file.uid(), file.gid()));
    shell.write("out.txt", "old");
    // Only the superuser can give the file away; for others the test keeps their own.
    _ = chown(shell.path("out.txt"), Some(65534), Some(65533));
    let old = owner().unwrap();
    shell.run("solve -n 1 --format short -o out.txt").exits(0);
    assert_eq!(
        (shell.read("out.txt"), owner().unwrap()),
        (MOVES.into(), old)
    );
}

#[test]
fn an_interrupt_in_a_long_listing_leaves_the_old_file() {
    let shell = Shell::new();
    shell.write("out.txt", "old");
    let child = spawn(&shell, "solve -n 17 --format csv -o out.txt");
    let is_growing =
        |name: &String| fs::metadata(shell.path(name)).is_ok_and(|file| file.len() > 3);
    while !shell.files().iter().any(is_growing) {
        std::thread::yield_now();
    }
    signal(&child, "INT");
    finish(child).exits(3).says(&["interrupted"]);
    assert_eq!(
        (shell.read("out.txt"), shell.files()),
        ("old".into(), vec!["out.txt".into()])
    );
}

#[test]
fn an_interrupted_search_keeps_what_it_printed_and_gives_its_bound() {
    let shell = Shell::new();
    let mut child = spawn(&shell, "sequence --rules linear -p 4 -n 30");
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert_eq!(lines.nth(11).unwrap(), "12 572");
    signal(&child, "INT");
    assert!(lines.last().unwrap().starts_with("# n = "));
    finish(child).exits(3).says(&["interrupted"]);
}

#[test]
fn an_output_that_is_an_input_is_refused_under_any_name() {
    let shell = Shell::new();
    shell.write("input.txt", exam::INPUT);
    symlink("input.txt", shell.path("output.txt")).unwrap();
    fs::hard_link(shell.path("input.txt"), shell.path("twin.txt")).unwrap();
    for line in [
        "exam",
        "solve input.txt -o ./input.txt",
        "solve input.txt -o twin.txt",
        "solve - -o input.txt < input.txt",
    ] {
        script(&shell, &format!("\"$0\" {line}"))
            .exits(2)
            .says(&["also an input"]);
    }
    assert_eq!(shell.read("input.txt"), exam::INPUT);
}

#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    let shell = Shell::new();
    shell.write("real.txt", "old");
    fs::set_permissions(shell.path("real.txt"), Permissions::from_mode(0o640)).unwrap();
    for (link, target) in [("link", "real.txt"), ("dangling", "new.txt")] {
        symlink(target, shell.path(link)).unwrap();
        shell
            .run(&format!("solve -n 1 --format short -o {link}"))
            .exits(0);
        assert!(shell.path(link).is_symlink());
        assert_eq!(shell.read(target), MOVES);
    }
    assert_eq!(
        fs::metadata(shell.path("real.txt")).unwrap().mode() & 0o777,
        0o640
    );
    symlink("loop", shell.path("loop")).unwrap();
    shell.run("solve -n 1 -o loop").exits(4);
}

#[test]
fn a_device_or_an_open_file_is_written_to_and_not_replaced() {
    let shell = Shell::new();
    shell
        .write("log", "old\n")
        .run("solve -n 1 -o /dev/null")
        .exits(0);
    assert!(
        fs::metadata("/dev/null")
            .unwrap()
            .file_type()
            .is_char_device()
    );
    script(
        &shell,
        "\"$0\" solve -n 1 --format short -o /dev/stdout >> log",
    )
    .exits(0);
    assert_eq!(shell.read("log"), format!("old\n{MOVES}"));
    shell.run("solve -n 1 -o .").exits(4);
    shell.run("solve -n 1 -o missing/out.txt").exits(4);
}

#[test]
fn a_listing_too_long_for_a_redirected_file_is_refused_before_it_begins() {
    let shell = Shell::new();
    script(&shell, "\"$0\" solve -n 30 > out.txt")
        .exits(3)
        .says(&["--max-output"]);
    assert_eq!(shell.read("out.txt"), "");
}
