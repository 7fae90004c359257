//! How much memory a cache may take when nobody has said.

use std::path::Path;
use std::sync::LazyLock;

const USUAL: u64 = 1 << 30;

/// The rest is for the problem, the threads and whatever else shares the limit.
const SHARE_OF_A_LIMIT: u64 = 4;

/// The default of [`Search::memory`](crate::Search::memory), in bytes: 1 GiB, or a quarter of what
/// this process may use if that is less. Containers, batch schedulers and `ulimit` set such limits.
pub fn default_memory() -> usize {
    static CGROUP: LazyLock<Option<u64>> = LazyLock::new(|| {
        let groups = std::fs::read_to_string("/proc/self/cgroup").ok()?;
        cgroup_limit(&groups, Path::new("/sys/fs/cgroup"))
    });
    let limits = CGROUP.iter().copied().chain(resource_limit());
    limits.map(|limit| limit / SHARE_OF_A_LIMIT).fold(USUAL, u64::min) as usize
}

/// The least limit on Linux's control `groups` and their ancestors, in version 1 or 2.
fn cgroup_limit(groups: &str, mounted_at: &Path) -> Option<u64> {
    let mut limits = Vec::new();
    for line in groups.lines() {
        let (root, group, file) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => (mounted_at.to_owned(), group, "memory.max"),
            [_, "memory", group] => (mounted_at.join("memory"), group, "memory.limit_in_bytes"),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let text = std::fs::read_to_string(root.join(group).join(file)).unwrap_or_default();
            limits.extend(text.trim().parse::<u64>());
        }
    }
    limits.into_iter().min()
}

#[cfg(target_os = "linux")]
fn resource_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current).min()
}

#[cfg(not(target_os = "linux"))]
fn resource_limit() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_of_a_group_and_its_ancestors_counts() {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| {
            let file = root.path().join(path);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, text).unwrap();
        };
        write("job/step/memory.max", "max\n");
        assert_eq!(cgroup_limit("0::/job/step\n", root.path()), None);
        write("job/memory.max", "5000\n");
        assert_eq!(cgroup_limit("0::/job/step\n", root.path()), Some(5000));
        // A container of version 1 is told its path on the host, and has its own group at the root.
        write("memory/memory.limit_in_bytes", "700\n");
        assert_eq!(cgroup_limit("5:cpu:/\n4:memory:/docker/abc\n0::/\n", root.path()), Some(700));
    }
}
