//! Makes sure that no process of a solver outlives its run.

use std::io;
use std::path::Path;
use std::process::Command;

use process_wrap::std::{self as wrap, ChildWrapper, CommandWrap};

use super::watchdog::Watchdog;

/// Starts solvers in such a way that all their processes can be found.
pub(super) struct Launcher {
    watchdog: Option<Watchdog>,
    orphans: Option<orphans::Orphans>,
}

/// A solver with all that it starts. They are ended when this is dropped.
pub(super) struct ProcessTree<'a> {
    group: Box<dyn ChildWrapper>,
    launcher: &'a Launcher,
}

impl Launcher {
    pub(super) fn new(temporary_folder: &Path) -> Self {
        // A child that came later would be taken for an orphan.
        let watchdog = Watchdog::start(temporary_folder);
        Self { watchdog, orphans: orphans::Orphans::adopt() }
    }

    pub(super) fn start(&self, mut command: Command) -> io::Result<ProcessTree<'_>> {
        if let Some(watchdog) = &self.watchdog {
            watchdog.mark(&mut command);
        }
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(wrap::ProcessGroup::leader());
        // Windows ends such a job even if we are killed. It comes last for the sake of `root`.
        #[cfg(windows)]
        command.wrap(wrap::KillOnDrop).wrap(wrap::JobObject);
        let group = command.spawn()?;
        self.tell_watchdog(Some(group.id()));
        Ok(ProcessTree { group, launcher: self })
    }

    fn tell_watchdog(&self, group: Option<u32>) {
        if let Some(watchdog) = &self.watchdog {
            watchdog.set_group(group);
        }
    }
}

impl ProcessTree<'_> {
    /// The process that was started. A run is over when it ends, whatever it has left running.
    pub(super) fn root(&mut self) -> &mut dyn ChildWrapper {
        self.group.inner_mut()
    }
}

impl Drop for ProcessTree<'_> {
    /// Errors are ignored: they say that a process has ended already.
    fn drop(&mut self) {
        let _ = self.group.start_kill();
        let _ = self.root().start_kill();
        self.launcher.tell_watchdog(None);
        let _ = self.root().wait();
        if let Some(orphans) = &self.launcher.orphans {
            orphans.kill();
        }
    }
}

/// A process can leave its group, as those under `setsid` and `timeout` do. Linux still finds it.
#[cfg(target_os = "linux")]
mod orphans {
    use rustix::process::{self, Pid, Signal, WaitOptions};

    /// While this exists, processes that lose their parent become our children.
    pub(super) struct Orphans {
        /// Our own group, and those of the children that a shell left us, as `> >(cat)` does.
        /// Their members look like orphans, but no solver is among them.
        spared_groups: Vec<Pid>,
    }

    impl Orphans {
        pub(super) fn adopt() -> Option<Self> {
            let processes = children()?.into_iter().map(Some).chain([None]);
            let spared_groups = processes.filter_map(|it| process::getpgid(it).ok()).collect();
            process::set_child_subreaper(Some(process::getpid())).ok()?;
            Some(Self { spared_groups })
        }

        /// Ending one generation hands us the next.
        pub(super) fn kill(&self) {
            let end = |&child: &Pid| {
                process::getpgid(Some(child)).is_ok_and(|it| !self.spared_groups.contains(&it))
                    && process::kill_process(child, Signal::KILL).is_ok()
                    && process::waitpid(Some(child), WaitOptions::empty()).is_ok()
            };
            while children().is_some_and(|children| children.iter().any(end)) {}
        }
    }

    /// Those of the main thread, to which orphans are given.
    fn children() -> Option<Vec<Pid>> {
        let path = format!("/proc/self/task/{}/children", std::process::id());
        let list = std::fs::read_to_string(path).ok()?;
        list.split_whitespace().map(|id| Pid::from_raw(id.parse().ok()?)).collect()
    }
}

#[cfg(not(target_os = "linux"))]
mod orphans {
    pub(super) enum Orphans {}

    impl Orphans {
        pub(super) fn adopt() -> Option<Self> {
            None
        }

        pub(super) fn kill(&self) {}
    }
}
