//! How much memory the system grants this process. Only Linux tells.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

pub(super) static GRANTED: LazyLock<Granted> = LazyLock::new(|| match cfg!(target_os = "linux") {
    true => Granted::read(&|path| fs::read_to_string(path).unwrap_or_default()),
    false => Granted { container: u64::MAX, installed: u64::MAX },
});

#[derive(Debug, PartialEq)]
pub(super) struct Granted {
    /// Past this, a container ends the process.
    pub(super) container: u64,
    /// Past this, the machine swaps.
    pub(super) installed: u64,
}

impl Granted {
    fn read(file: &dyn Fn(&Path) -> String) -> Self {
        let groups = file("/proc/self/cgroup".as_ref());
        // A control group is also held to the limits of the groups above it.
        let containers = groups.lines().filter_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
            let (root, name) = match controllers {
                "" => ("/sys/fs/cgroup", "memory.max"),
                "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
                _ => return None,
            };
            let limit = |group| number_after("", &file(&Path::new(root).join(group).join(name)));
            Path::new(group).ancestors().filter_map(limit).min()
        });
        let installed = number_after("MemTotal:", &file("/proc/meminfo".as_ref()));
        Self {
            container: containers.min().unwrap_or(u64::MAX),
            installed: installed.map_or(u64::MAX, |kib| kib << 10),
        }
    }
}

/// How many more threads fit the quarter of a `ulimit` that the memory limit leaves.
///
/// Under glibc, a thread that cannot map a heap of its own takes a page for every allocation.
pub fn room_for_threads() -> usize {
    /// What a thread maps for its stack and its heap.
    const THREAD_ADDRESS_SPACE: u64 = 66 << 20;
    left_under_ulimit().map_or(usize::MAX, |left| (left / 4 / THREAD_ADDRESS_SPACE) as usize)
}

/// The bytes that the process may still map, if `ulimit -v` or `ulimit -d` is set.
#[cfg(target_os = "linux")]
pub(super) fn left_under_ulimit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let left = |(resource, label)| {
        let limit = getrlimit(resource).current?;
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        Some(limit.saturating_sub(number_after(label, &status).unwrap_or(0) << 10))
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn left_under_ulimit() -> Option<u64> {
    None
}

/// The first word after `label`, on the line that starts with it, if that word is a number.
fn number_after(label: &str, text: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn granted(files: &[(&str, &str)]) -> Granted {
        let find = |path: &Path| files.iter().find(|(name, _)| Path::new(name) == path);
        Granted::read(&|path| find(path).map_or("", |(_, text)| text).to_owned())
    }

    #[test]
    fn the_lowest_limit_of_the_system_holds() {
        let machine = ("/proc/meminfo", "MemTotal:  2097152 kB");
        assert_eq!(granted(&[machine]), Granted { container: u64::MAX, installed: 2 << 30 });
        let nested = [
            ("/proc/self/cgroup", "0::/pod/job"),
            ("/sys/fs/cgroup/pod/job/memory.max", "max"),
            ("/sys/fs/cgroup/pod/memory.max", "268435456"),
        ];
        assert_eq!(granted(&nested).container, 256 << 20);
        let first_version = [
            ("/proc/self/cgroup", "5:cpu:/\n4:memory:/docker/1f"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "134217728"),
        ];
        assert_eq!(granted(&first_version).container, 128 << 20);
    }
}
