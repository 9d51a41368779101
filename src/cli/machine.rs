//! What this machine can spare.

use std::sync::LazyLock;

use sysinfo::System;

/// The default memory limit: most of what is free, here and in any container that we run in.
pub(super) fn spare_memory() -> u64 {
    static SPARE: LazyLock<u64> = LazyLock::new(|| {
        let bounds = free_memory()
            .unwrap_or_default()
            .into_iter()
            .chain([address_space()]);
        let free = bounds
            .into_iter()
            .flatten()
            .filter(|&bytes| bytes > 0)
            .min();
        free.unwrap_or(4 << 30) / 5 * 4
    });
    *SPARE
}

/// What is free on the machine, and in the container if there is one.
fn free_memory() -> Option<[Option<u64>; 2]> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let container = system.cgroup_limits();
    let container = container.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    Some([Some(system.available_memory()), container])
}

/// What `ulimit` leaves. Tables reserve more addresses than they fill, so only half counts.
#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min().map(|bytes| bytes / 2)
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}
