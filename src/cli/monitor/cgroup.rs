//! The memory that Linux's control groups leave to this process.
//!
//! A limit covers all groups below it, so each is compared with its own group's usage.
//! `sysinfo` does not do that, and does not read `memory.high`.

use std::fs;
use std::path::Path;

/// The names that one version of control groups uses.
struct Names {
    /// Below the common mount point.
    folder: &'static str,
    limits: &'static [&'static str],
    usage: &'static str,
    /// The entries of `memory.stat` for cached files, which the kernel frees when it must.
    cache: [&'static str; 2],
}

const VERSION_1: Names = Names {
    folder: "memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};
/// Past `memory.high` a process is not killed, but heavily throttled.
const VERSION_2: Names = Names {
    folder: "",
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// `None` if no group has a limit.
pub(super) fn free_memory() -> Option<u64> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    least_free(Path::new("/sys/fs/cgroup"), &memberships)
}

fn least_free(mount: &Path, memberships: &str) -> Option<u64> {
    let in_hierarchy = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let names = match controllers {
            "" => VERSION_2,
            _ if controllers.split(',').any(|own| own == "memory") => VERSION_1,
            _ => return None,
        };
        let root = mount.join(names.folder);
        let groups = Path::new(group).ancestors();
        groups
            .filter_map(|group| free_in(&root.join(group), &names))
            .min()
    };
    memberships.lines().filter_map(in_hierarchy).min()
}

fn free_in(group: &Path, names: &Names) -> Option<u64> {
    let text = |name: &str| fs::read_to_string(group.join(name)).unwrap_or_default();
    let number = |name: &str| text(name).trim().parse::<u64>().ok();
    let limit = names.limits.iter().copied().filter_map(number).min();
    // Version 1 writes "no limit" as a huge number, and its usage is slow to read.
    let limit = limit.filter(|&bytes| bytes < 1 << 62)?;
    let cached = |line: &str| {
        let (name, bytes) = line.split_once(' ')?;
        bytes
            .parse::<u64>()
            .ok()
            .filter(|_| names.cache.contains(&name))
    };
    let cache = text("memory.stat").lines().filter_map(cached).sum();
    let used = number(names.usage).unwrap_or(0).saturating_sub(cache);
    Some(limit.saturating_sub(used))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let mount = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = mount.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        }
        least_free(mount.path(), memberships)
    }

    #[test]
    fn an_ancestor_counts_what_all_its_groups_use() {
        let files = [
            ("job/memory.max", "1000"),
            ("job/memory.current", "900"),
            (
                "job/memory.stat",
                "anon 700\nactive_file 50\ninactive_file 150",
            ),
            ("job/step/memory.max", "max"),
            ("job/step/memory.current", "10"),
        ];
        assert_eq!(free("0::/job/step\n", &files), Some(300));
        assert_eq!(free("0::/other\n", &files), None);
    }

    #[test]
    fn a_group_past_its_high_mark_has_nothing_free() {
        let files = [
            ("a/memory.max", "max"),
            ("a/memory.high", "50"),
            ("a/memory.current", "60"),
        ];
        assert_eq!(free("0::/a\n", &files), Some(0));
    }

    #[test]
    fn a_container_of_version_1_has_its_group_at_the_root() {
        let files = [
            ("memory/memory.limit_in_bytes", "500"),
            ("memory/memory.usage_in_bytes", "200"),
            (
                "memory/memory.stat",
                "inactive_file 7\ntotal_inactive_file 20",
            ),
        ];
        assert_eq!(
            free("5:cpu:/x\n4:memory:/docker/abc\n0::/\n", &files),
            Some(320)
        );
    }
}
