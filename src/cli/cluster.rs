//! This process's place among those that `mpirun` started.

use std::sync::OnceLock;

use crate::hanoi::long_search::ranks::Ranks;
use crate::search::error::Error;

/// Where launchers say how many processes they started. An `mpirun` within Slurm has the last word.
const LAUNCHED: [&str; 4] = [
    "OMPI_COMM_WORLD_SIZE",
    "PMI_SIZE",
    "SLURM_STEP_NUM_TASKS",
    "SLURM_NTASKS",
];

/// The ranks, and how many of them are on this machine.
static JOINED: OnceLock<(Ranks, usize)> = OnceLock::new();

/// Leaves the job in good order when it is dropped.
pub(super) struct Membership {
    #[cfg(feature = "mpi")]
    _universe: Option<mpi::environment::Universe>,
}

/// Joins the job if the arguments ask for it. This comes before they are parsed, so that only one rank
/// shows the help or a mistake.
pub(super) fn join() -> Membership {
    Membership {
        #[cfg(feature = "mpi")]
        _universe: std::env::args_os().any(|word| word == "--mpi").then(|| {
            let (universe, world) = crate::hanoi::long_search::ranks::mpi::World::join();
            let on_this_machine = world.on_this_machine;
            _ = JOINED.set((Ranks::new(world), on_this_machine));
            universe
        }),
    }
}

/// Refuses a job whose processes have not found each other, as each would do all the work alone.
pub(super) fn expect_all_ranks() -> Result<(), Error> {
    let count = |name| std::env::var(name).ok()?.parse::<usize>().ok();
    match LAUNCHED.into_iter().find_map(count) {
        Some(launched @ 2..) if ranks().count() == 1 => Err(Error::input(
            format!("the job has {launched} tasks, but MPI sees this one alone"),
            "start it with `srun --mpi=pmix`, or with the mpirun of the library that it was built with",
        )),
        _ => Ok(()),
    }
}

pub(super) fn ranks() -> Ranks {
    JOINED
        .get()
        .map(|(ranks, _)| ranks.clone())
        .unwrap_or_default()
}

pub(super) fn ranks_on_this_machine() -> usize {
    JOINED.get().map_or(1, |&(_, count)| count)
}
