//! The memory limit: how much this process may use, and taking memory without aborting.

use std::collections::TryReserveError;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use super::Runtime;
use crate::error::{Error, Result};

/// The limit where the system sets no lower one.
const USUAL_LIMIT: u64 = 4 << 30;

/// What the system grants this process. Linux tells it in files; elsewhere nothing is known.
static GRANTED: LazyLock<Granted> = LazyLock::new(|| match cfg!(target_os = "linux") {
    true => Granted::read(&|path| fs::read_to_string(path).unwrap_or_default()),
    false => Granted { ceiling: u64::MAX, installed: u64::MAX },
});

#[derive(Debug, PartialEq)]
struct Granted {
    /// Past this, `ulimit` or a container ends the process, so no option can raise it.
    ceiling: u64,
    /// Past this, the machine swaps.
    installed: u64,
}

impl Granted {
    fn read(file: &dyn Fn(&Path) -> String) -> Self {
        let (limits, groups) =
            (file("/proc/self/limits".as_ref()), file("/proc/self/cgroup".as_ref()));
        let ulimits = [("Max address space", "VmSize:"), ("Max data size", "VmData:")];
        let ulimits = ulimits.into_iter().filter_map(|(limit, used)| {
            let limit = number_after(limit, &limits)?;
            let used = number_after(used, &file("/proc/self/status".as_ref())).unwrap_or(0) << 10;
            Some(limit.saturating_sub(used))
        });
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
            ceiling: ulimits.chain(containers).min().map_or(u64::MAX, usable),
            installed: installed.map_or(u64::MAX, |kib| usable(kib << 10)),
        }
    }
}

/// Three quarters, in whole MiB. The rest is for code, stacks and the buffers that nobody counts.
fn usable(bytes: u64) -> u64 {
    ((bytes / 4 * 3) >> 20).max(1) << 20
}

/// The first word after `label`, on the line that starts with it, if that word is a number.
fn number_after(label: &str, text: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

pub(super) fn default_limit() -> u64 {
    USUAL_LIMIT.min(GRANTED.installed).min(GRANTED.ceiling)
}

impl Runtime {
    /// Refuses grids that would need more than this many bytes, or more than the system grants.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = bytes.min(GRANTED.ceiling);
        self
    }

    /// Refuses if `what`, which needs `bytes`, does not fit the memory limit.
    #[inline]
    #[doc(hidden)]
    pub fn check_memory(&self, bytes: u64, what: &str) -> Result<()> {
        if bytes <= self.max_memory { Ok(()) } else { Err(self.out_of_memory(what)) }
    }

    /// Makes room for `additional` more items, or refuses if the list would pass the memory limit
    /// or the system has no more to give.
    #[inline]
    pub(crate) fn reserve<T>(
        &self,
        list: &mut Vec<T>,
        additional: usize,
        what: &str,
    ) -> Result<()> {
        let length = (list.len() as u64).saturating_add(additional as u64);
        self.check_memory(length.saturating_mul(size_of::<T>() as u64), what)?;
        allocated(list.try_reserve(additional), what)
    }

    /// `vec![value; length]`, with the refusals of [`Self::reserve`].
    pub(crate) fn filled<T: Clone>(&self, value: T, length: u64, what: &str) -> Result<Vec<T>> {
        let (mut list, length) = (Vec::new(), usize::try_from(length).unwrap_or(usize::MAX));
        self.reserve(&mut list, length, what)?;
        list.resize(length, value);
        Ok(list)
    }

    /// The refusal of `what`, which does not fit the memory limit.
    #[cold]
    pub(crate) fn out_of_memory(&self, what: &str) -> Error {
        let limit = match self.max_memory {
            bytes if bytes >= 1 << 30 && bytes % (1 << 30) == 0 => format!("{} GiB", bytes >> 30),
            bytes if bytes >= 1 << 20 && bytes % (1 << 20) == 0 => format!("{} MiB", bytes >> 20),
            bytes => format!("{bytes} bytes"),
        };
        let error = Error::limit(format!("{what} would pass the memory limit of {limit}"));
        match self.max_memory < GRANTED.ceiling {
            true => error.with_option("raise the limit", "max_memory"),
            false => error.with_help("`ulimit` or a container allows this process no more"),
        }
    }
}

/// Turns the outcome of any `try_reserve` for `what` into ours.
#[inline]
pub(crate) fn allocated(outcome: Result<(), TryReserveError>, what: &str) -> Result<()> {
    outcome.map_err(|_| Error::limit(format!("the system has no more memory for {what}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    fn granted(files: &[(&str, &str)]) -> Granted {
        let find = |path: &Path| files.iter().find(|(name, _)| Path::new(name) == path);
        Granted::read(&|path| find(path).map_or("", |(_, text)| text).to_owned())
    }

    #[test]
    fn the_lowest_limit_of_the_system_holds() {
        let unlimited = ("/proc/self/limits", "Max address space  unlimited  unlimited  bytes");
        let machine = ("/proc/meminfo", "MemTotal:  2097152 kB");
        assert_eq!(
            granted(&[unlimited, machine]),
            Granted { ceiling: u64::MAX, installed: 1536 << 20 }
        );
        let ulimit = ("/proc/self/limits", "Max address space  524288000  unlimited  bytes");
        assert_eq!(
            granted(&[ulimit, ("/proc/self/status", "VmSize:\t102400 kB")]).ceiling,
            300 << 20
        );
        let nested = [
            ulimit,
            ("/proc/self/cgroup", "0::/pod/job"),
            ("/sys/fs/cgroup/pod/job/memory.max", "max"),
            ("/sys/fs/cgroup/pod/memory.max", "268435456"),
        ];
        assert_eq!(granted(&nested).ceiling, 192 << 20);
        let first_version = [
            ("/proc/self/cgroup", "5:cpu:/\n4:memory:/docker/1f"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "134217728"),
        ];
        assert_eq!(granted(&first_version).ceiling, 96 << 20);
    }

    #[test]
    fn memory_that_the_system_lacks_is_an_error() {
        let runtime = Runtime { max_memory: u64::MAX, ..Runtime::new() };
        assert_eq!(runtime.filled(0_u8, 1 << 62, "it").unwrap_err().kind(), ErrorKind::Limit);
    }
}
