//! Real ranks under Open MPI's `mpirun`, on this machine only: `cargo test --features mpi --test mpi`.

#[path = "all/support/shell.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod shell;

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use hanoi_search::ranks::Transport;
use hanoi_search::ranks::mpi::World;

use shell::{Ran, Shell, hanoi};

/// The ranks talk through shared memory and the launcher through the loopback, whatever the cores.
const LOCAL: &str = "--allow-run-as-root --oversubscribe --bind-to none --mca mpi_yield_when_idle 1 \
                     --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo";

fn mpirun(shell: &Shell, ranks: usize) -> Command {
    let mut command = shell.program("mpirun");
    command
        .args(LOCAL.split(' '))
        .args(["-n", &ranks.to_string()]);
    command
}

fn on_ranks(shell: &Shell, ranks: usize, line: &str) -> Command {
    let mut command = mpirun(shell, ranks);
    command
        .arg(env!("CARGO_BIN_EXE_hanoi"))
        .args(line.split(' '))
        .arg("--mpi");
    command.stdin(Stdio::null());
    command
}

fn run(shell: &Shell, ranks: usize, line: &str) -> Ran {
    on_ranks(shell, ranks, line).output().unwrap().into()
}

#[test]
fn any_number_of_ranks_prints_what_one_process_does() {
    for line in [
        "layers --rules classic -p 4 --from BACADDDDBADAD --threads 2",
        "layers --rules star -p 5 -n 10 --json",
        "layers --rules linear -p 4 -n 13 --max-states 1000000",
        "distance --rules classic -p 4 -n 13 --solutions",
        "distance --rules classic -p 5 -n 15",
        "solve --rules classic -p 4 --from BACADDDDBADAD --to CBDABCADCBBDA",
        "solve --rules A-B,B-C=2,C-D -n 12 --format short",
        "sequence --rules star -p 4 --to B -n 14",
        "solve -n 3",
    ] {
        let alone = hanoi(line);
        for ranks in 1..=3 {
            let shared = run(&Shell::new(), ranks, line).exits(alone.status);
            assert_eq!(shared.out, alone.out, "{ranks} ranks: {line}");
        }
    }
}

#[test]
fn one_rank_reports_a_mistake_or_a_limit() {
    for (line, status, message) in [
        ("layers --no-such-option", 2, "unexpected argument"),
        ("layers -p 4 --from AXZ", 2, "error:"),
        ("layers -p 4 -n 20 --timeout 1s", 3, "the time limit"),
        (
            "distance --rules star -p 6 -n 20 --max-memory 30M",
            3,
            "the memory limit",
        ),
    ] {
        let ran = run(&Shell::new(), 3, line).exits(status);
        assert_eq!(ran.err.matches(message).count(), 1, "{ran:?}");
    }
}

#[test]
fn a_lone_rank_of_a_larger_job_is_refused() {
    let shell = Shell::new();
    let mut job = on_ranks(&shell, 1, "layers -p 4 -n 6");
    Ran::from(job.env("SLURM_NTASKS", "8").output().unwrap()).exits(0);
    let mut alone = shell.command(&["layers", "-p", "4", "-n", "6", "--mpi"]);
    alone.envs([
        ("SLURM_STEP_NUM_TASKS", "8"),
        ("OMPI_MCA_ess_singleton_isolated", "1"),
    ]);
    alone.envs([("OMPI_MCA_pml", "ob1"), ("OMPI_MCA_btl", "self")]);
    Ran::from(alone.output().unwrap())
        .exits(2)
        .says(&["8 tasks", "--mpi=pmix"]);
}

#[test]
fn a_checkpoint_resumes_on_another_number_of_ranks() {
    let (shell, line) = (
        Shell::new(),
        "solve --rules classic -p 4 --from BACADDDDBADADD --to CBDABCADCBBDAA",
    );
    let limited = format!("{line} --checkpoint saved --max-states 100000");
    for ranks in [3, 2] {
        run(&shell, ranks, &limited)
            .exits(3)
            .says(&["the search is saved"]);
    }
    shell.run(&limited).exits(3);
    assert_eq!(
        run(&shell, 3, &format!("{line} --checkpoint saved")).text(),
        hanoi(line).text()
    );
}

#[test]
fn a_memory_limit_saves_also_where_ghosts_are_large() {
    for limit in [25, 37, 60] {
        let line = format!(
            "layers --rules classic -p 7 --from BACAEDFGADBCEA --max-memory {limit}M --checkpoint saved"
        );
        run(&Shell::new(), 4, &line)
            .exits(3)
            .says(&["the search is saved"]);
    }
}

#[test]
fn a_lost_rank_ends_the_job_and_the_checkpoint_goes_on() {
    let (shell, line) = (Shell::new(), "layers --rules linear -p 4 -n 13");
    let saving = format!("{line} --checkpoint saved --checkpoint-every 0s");
    let mut job = on_ranks(&shell, 3, &saving)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let lines = BufReader::new(job.stdout.as_mut().unwrap()).lines();
    assert_eq!(lines.take(20).count(), 20);
    let newest_rank = ["-KILL", "-n", "-P", &job.id().to_string()];
    assert!(
        Command::new("pkill")
            .args(newest_rank)
            .status()
            .unwrap()
            .success()
    );
    assert!(!job.wait_with_output().unwrap().status.success());
    let saved = shell
        .run(&format!("{line} --checkpoint saved --max-states 1"))
        .exits(3);
    assert!(saved.out.lines().count() >= 20);
    assert_eq!(
        run(&shell, 2, &format!("{line} --checkpoint saved")).text(),
        hanoi(line).text()
    );
}

/// The test starts itself on two ranks.
#[test]
fn a_message_may_pass_two_gigabytes() {
    const LENGTH: usize = (1 << 31) + 5;
    if env::var_os("OMPI_COMM_WORLD_RANK").is_none() {
        let shell = Shell::new();
        let mut job = mpirun(&shell, 2);
        job.arg(env::current_exe().unwrap())
            .arg("a_message_may_pass_two_gigabytes");
        Ran::from(job.output().unwrap()).exits(0);
        return;
    }
    let (_universe, world) = World::join();
    let marks = [(0, 1), (1 << 30, 2), (LENGTH - 1, 3)];
    let mut messages = vec![Vec::new(); 2];
    if world.rank() == 0 {
        messages[1] = vec![0; LENGTH];
        for (at, mark) in marks {
            messages[1][at] = mark;
        }
    }
    let received = world.all_to_all(messages).swap_remove(0);
    if world.rank() == 1 {
        assert_eq!(received.len(), LENGTH);
        assert_eq!(marks.map(|(at, _)| (at, received[at])), marks);
    }
}
