//! Checkpoints, through the binary. `tests/mpi.rs` has the same on several ranks.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Child;
use std::thread;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::support::process::{finish, script, signal, spawn};
use crate::support::{Shell, hanoi};

const LAYERS: &str = "layers --rules classic -p 4 --from BACADDDDBADA";
/// No test waits for this to end.
const ENDLESS: &str = "layers --rules linear -p 4 -n 20 --checkpoint saved";

fn contents(shell: &Shell) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(shell.path("saved"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.clone(), fs::read(path).unwrap()))
        .collect()
}

/// A folder with a checkpoint of `LAYERS`, and the command that resumes it.
fn stopped() -> (Shell, String) {
    let (shell, resume) = (Shell::new(), format!("{LAYERS} --checkpoint saved"));
    let stop = shell
        .run(&format!("{resume} --max-states 1000000"))
        .exits(3);
    stop.says(&["the search is saved in saved", "the same command"]);
    (shell, resume)
}

/// Starts the endless search, and waits until it has printed some layers.
fn under_way(shell: &Shell) -> Child {
    let mut child = spawn(shell, ENDLESS);
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert_eq!(lines.take(30).count(), 30);
    child
}

#[test]
fn a_run_in_pieces_prints_what_an_unbroken_run_does() {
    for (command, states) in [
        (format!("{LAYERS} --json"), 5_000_000),
        (
            "solve --rules cyclic -p 4 --from ABCDABCDA --to C".into(),
            100_000,
        ),
        (
            "distance --rules classic -p 4 -n 12 --solutions".into(),
            200_000,
        ),
        ("distance --rules classic -p 5 -n 14".into(), 8_000_000),
        ("sequence --rules linear -p 4 -n 12".into(), 2_000_000),
    ] {
        let shell = Shell::new();
        let run = |run: usize| {
            let threads = 1 + run % 2;
            shell.run(&format!(
                "{command} --checkpoint a/b --max-states {states} --threads {threads}"
            ))
        };
        let (stops, last) = (0..60)
            .map(run)
            .enumerate()
            .find(|(_, ran)| ran.status != 3)
            .expect(&command);
        assert!(stops > 0, "{command}");
        assert_eq!(last.text(), hanoi(&command).text());
    }
}

#[test]
fn a_kill_at_any_moment_leaves_a_good_checkpoint() {
    let mut rng = ChaCha8Rng::seed_from_u64(4377);
    for command in [
        LAYERS,
        "solve --rules star -p 4 -n 9 --to B",
        "sequence --rules linear -p 4 -n 9",
    ] {
        let (shell, expected) = (Shell::new(), hanoi(command).text());
        for _ in 0..8 {
            // It saves after every layer, so most kills come in the middle of a save.
            let mut child = spawn(
                &shell,
                &format!("{command} --checkpoint saved --checkpoint-every 0s"),
            );
            thread::sleep(Duration::from_micros(u64::from(rng.next_u32() % 60_000)));
            child.kill().unwrap();
            let killed = finish(child);
            assert!(
                killed.status <= 0 && expected.starts_with(&killed.out),
                "{killed:?}"
            );
        }
        assert_eq!(
            shell.run(&format!("{command} --checkpoint saved")).text(),
            expected
        );
    }
}

#[test]
#[cfg(unix)]
fn a_signal_saves_first() {
    for name in ["INT", "TERM", "USR1", "USR2"] {
        let shell = Shell::new();
        let child = under_way(&shell);
        signal(&child, name);
        finish(child)
            .exits(3)
            .says(&["interrupted", "the search is saved"]);
        let resumed = shell.run(&format!("{ENDLESS} --max-states 1")).exits(3);
        assert!(resumed.out.lines().count() >= 30);
    }
}

#[test]
fn a_sequence_keeps_its_terms_and_can_grow() {
    let (shell, command) = (Shell::new(), "sequence --rules star -p 4 --to B");
    shell
        .run(&format!("{command} -n 9 --checkpoint saved"))
        .exits(0);
    let known = shell
        .run(&format!(
            "{command} -n 11 --checkpoint saved --max-states 2000"
        ))
        .exits(3);
    assert!(known.out.contains("# n = 10"), "{known:?}");
    let grown = shell.run(&format!("{command} -n 11 --checkpoint saved"));
    assert_eq!(grown.text(), hanoi(&format!("{command} -n 11")).text());
}

#[test]
fn damage_is_refused_by_its_cause_and_left_alone() {
    type Damage = fn(&mut Vec<u8>);
    let (shell, resume) = stopped();
    let flip: Damage = |bytes| bytes[40] ^= 1;
    let cases: [(&str, Damage, &str); 5] = [
        ("hanoi.checkpoint", flip, "does not match its checksum"),
        (
            "hanoi.checkpoint",
            |bytes| bytes.truncate(20),
            "does not match its checksum",
        ),
        (
            "hanoi.checkpoint",
            |bytes| *bytes = b"my notes".into(),
            "does not begin as a checkpoint",
        ),
        ("hanoi-1-0.layers", flip, "does not match its checksum"),
        ("hanoi-1-0.layers", |bytes| bytes.truncate(7), "has 7 bytes"),
    ];
    for (file, damage, cause) in cases {
        let name = format!("saved/{file}");
        let good = fs::read(shell.path(&name)).unwrap();
        let mut bad = good.clone();
        damage(&mut bad);
        let before = contents(shell.write(&name, bad));
        assert_eq!(
            shell
                .run(&resume)
                .exits(2)
                .says(&["damaged", file, cause])
                .out,
            ""
        );
        assert_eq!(contents(&shell), before);
        shell.write(&name, good);
    }
    fs::remove_file(shell.path("saved/hanoi-1-0.layers")).unwrap();
    shell.run(&resume).exits(2).says(&["layers is missing"]);
    fs::rename(
        shell.path("saved/hanoi.checkpoint"),
        shell.path("saved/hanoi-1-0.layers"),
    )
    .unwrap();
    shell.run(&resume).exits(2).says(&["checkpoint is missing"]);
}

#[test]
fn a_later_version_is_refused() {
    let (shell, resume) = stopped();
    let mut manifest = b"hanoi checkpoint\x09\0\0\0".to_vec();
    manifest.extend(twox_hash::XxHash3_128::oneshot(&manifest).to_le_bytes());
    shell
        .write("saved/hanoi.checkpoint", manifest)
        .run(&resume)
        .exits(2)
        .says(&["version 9"]);
}

#[test]
fn another_search_is_refused() {
    let (shell, _) = stopped();
    let before = contents(&shell);
    for other in [
        "layers --rules classic -p 4 --from BACADDDDBADB",
        "layers --rules linear -p 4 --from BACADDDDBADA",
        "distance --rules classic -p 4 --from BACADDDDBADA",
        "sequence --rules star -p 4",
    ] {
        let refused = shell.run(&format!("{other} --checkpoint saved")).exits(2);
        refused.says(&[
            "another puzzle",
            "the layers for 12 disks on 4 pegs, rule classic",
        ]);
    }
    assert_eq!(contents(&shell), before);
}

#[test]
fn a_solution_builds_on_a_distance_but_a_count_does_not_displace_it() {
    let (shell, puzzle) = (Shell::new(), "--rules star -p 4 -n 8");
    let saving = |command: &str| shell.run(&format!("{command} {puzzle} --checkpoint saved"));
    let distance = saving("distance").text();
    saving("solve --max-states 100")
        .exits(3)
        .says(&[&format!("lower bound {}", distance.trim())]);
    saving("distance --solutions")
        .exits(2)
        .says(&["the moves for 8 disks"]);
    assert_eq!(saving("distance --max-states 0").text(), distance);
}

#[test]
fn a_folder_in_use_is_refused() {
    let shell = Shell::new();
    let mut child = under_way(&shell);
    let second = shell.run(&format!("{ENDLESS} --max-states 1"));
    child.kill().unwrap();
    finish(child);
    second.exits(2).says(&["in use by another run"]);
}

#[test]
fn other_files_stay_and_ours_are_tidied() {
    let (shell, resume) = stopped();
    let own = ["hanoi-01-0.layers", "hanoi-1-0.layers.bak", "notes.txt"];
    for name in own {
        shell.write(&format!("saved/{name}"), name);
    }
    shell.run(&resume).exits(0);
    for name in own {
        assert_eq!(shell.read(&format!("saved/{name}")), name);
    }
    assert_eq!(contents(&shell).len(), own.len() + 2);
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_previous_checkpoint() {
    let (shell, resume) = stopped();
    let before = contents(&shell);
    let line =
        format!("ulimit -f 1; exec \"$0\" {resume} --checkpoint-every 0s --max-states 3000000");
    script(&shell, &line).exits(4).says(&[
        "warning: cannot write",
        "error: cannot write",
        "still good",
    ]);
    assert_eq!(contents(&shell), before);
    assert_eq!(shell.run(&resume).text(), hanoi(LAYERS).text());
}

#[test]
fn a_run_gains_ground_or_names_the_limit_that_is_too_low() {
    let (shell, resume) = stopped();
    let before = contents(&shell);
    for (option, value) in [
        ("--max-states", "0"),
        ("--timeout", "0s"),
        ("--max-memory", "1K"),
    ] {
        let ran = shell.run(&format!("{resume} {option} {value}")).exits(3);
        let ran = ran.says(&[&format!("{option} is too low")]);
        assert!(!ran.err.contains("resumes it"), "{ran:?}");
        assert_eq!(contents(&shell), before);
    }
    // Each run builds the pruning tables again, from more states than it may visit.
    let proof = "distance --rules classic -p 5 -n 15 --max-states 2000000 --checkpoint proof";
    let mut runs = (0..200).map(|_| shell.run(proof));
    let last = runs.find(|ran| ran.status != 3 || ran.err.contains("too low"));
    assert_eq!(last.unwrap().text(), "71\n");
}

#[test]
fn a_search_that_cannot_be_saved_is_refused_unless_it_ends_at_once() {
    for command in [
        "distance -n 20",
        "solve -n 60 --take 2",
        "layers -n 4",
        "solve -p 4 -n 4 --algorithm dfs",
        "sequence -n 9",
    ] {
        let (saving, plain) = (
            hanoi(&format!("{command} --checkpoint saved")),
            hanoi(command),
        );
        assert_eq!(saving.err, plain.err);
        assert_eq!(saving.text(), plain.text());
    }
    for (command, fix) in [
        (
            "distance --stacking any -p 4 -n 12",
            "leave out --checkpoint",
        ),
        ("layers -n 30 --json", "leave out --checkpoint"),
        (
            "solve -p 4 -n 18 --algorithm bfs --max-states 5000",
            "--algorithm tiles",
        ),
        (
            "sequence --rules star -p 4 -n 50 --max-states 5000",
            "give -n ",
        ),
    ] {
        let ran = hanoi(&format!("{command} --checkpoint saved")).exits(2);
        assert_eq!(ran.says(&["cannot save", fix]).out, "");
    }
    hanoi("distance --batch - --checkpoint saved")
        .exits(2)
        .says(&["cannot be used with"]);
    hanoi("layers -n 4 --checkpoint-every 1s")
        .exits(2)
        .says(&["--checkpoint <DIR>"]);
}

#[test]
#[cfg(not(feature = "mpi"))]
fn a_build_without_mpi_says_how_to_get_it() {
    hanoi(&format!("{LAYERS} --mpi"))
        .exits(2)
        .says(&["--features mpi"]);
}
