//! What this machine can spare.

use sysinfo::System;

use super::cgroup;

/// Enough for a small puzzle, which is worth a try even where nothing is free.
const LEAST: u64 = 8 << 20;

/// The default memory limit: most of what is free, on the machine and in our control group.
pub(super) fn spare_memory() -> u64 {
    let addresses = address_space().map(|bytes| bytes / 2);
    let bounds = [free_memory(), cgroup::free_memory(), addresses];
    let free = bounds.into_iter().flatten().min().unwrap_or(4 << 30);
    (free / 5 * 4).max(LEAST)
}

fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    (system.total_memory() > 0).then(|| system.available_memory())
}

/// The limit of `ulimit -v` or `-d`. Tables reserve about twice the addresses that they fill.
#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min()
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}

/// Under such a limit, use one malloc arena, since glibc reserves 64 MB for each extra one.
pub(super) fn save_address_space() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if address_space().is_some() {
        // SAFETY: the call has no preconditions, and no other thread is running yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
