//! What the machine, the control group and `ulimit` leave to this process.

use std::path::Path;

use rustix::process::{Resource, getrlimit};

/// Bytes of memory.
pub fn memory() -> usize {
    let machine = rustix::system::sysinfo();
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limit = group_memory(&groups, Path::new("/sys/fs/cgroup")).unwrap_or(usize::MAX);
    limit.min(machine.totalram as usize * machine.mem_unit as usize)
}

/// The least limit of the process's control group and those above it, in either version of the interface. In a
/// container the group's own folder may be mounted at the root, which is above every path.
fn group_memory(groups: &str, root: &Path) -> Option<usize> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, file) = match controllers {
            "" => ("", "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (controllers, "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let read = |group: &Path| std::fs::read_to_string(root.join(mount).join(group).join(file)).ok();
        Path::new(group.trim_start_matches('/'))
            .ancestors()
            .filter_map(|group| read(group)?.trim().parse().ok())
            .min()
    };
    groups.lines().filter_map(limit_of).min()
}

/// Bytes of addresses that may still be reserved; `None` if there is no limit.
pub fn addresses() -> Option<usize> {
    let left = |(resource, column)| {
        let limit = getrlimit(resource).current? as usize;
        let counts = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
        let pages: usize = counts.split(' ').nth(column).and_then(|count| count.parse().ok()).unwrap_or(0);
        Some(limit.saturating_sub(pages * rustix::param::page_size()))
    };
    [(Resource::As, 0), (Resource::Data, 5)].into_iter().filter_map(left).min()
}

#[cfg(test)]
mod tests {
    use super::group_memory;

    fn limit(groups: &str, files: &[(&str, &str)]) -> Option<usize> {
        let root = tempfile::tempdir().unwrap();
        for (name, contents) in files {
            let file = root.path().join(name);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, format!("{contents}\n")).unwrap();
        }
        group_memory(groups, root.path())
    }

    #[test]
    fn a_group_is_bound_by_those_above_it() {
        let files = [("a/memory.max", "500"), ("a/b/memory.max", "max"), ("c/memory.max", "7")];
        assert_eq!(limit("0::/a/b\n", &files), Some(500));
        assert_eq!(limit("0::/\n", &files), None);
    }

    #[test]
    fn a_container_has_its_own_group_at_the_root() {
        assert_eq!(limit("0::/\n", &[("memory.max", "300")]), Some(300));
        let groups = "5:cpu,cpuacct:/docker/1\n4:memory:/docker/1\n0::/docker/1\n";
        assert_eq!(limit(groups, &[("memory/memory.limit_in_bytes", "200")]), Some(200));
    }
}
