//! A second process, which ends the solver and removes the temporary files if we are killed.
//!
//! It is a shell and not this program again, so that `killall tilewalk` spares it.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// The variable by which the processes of a solver are recognized.
const MARKER: &str = "TILEWALK_CHECK";

pub(super) struct Watchdog {
    shell: Child,
    /// The marker's value, which no other check has.
    id: String,
}

impl Watchdog {
    /// There is none where there is no `/bin/sh`.
    pub(super) fn start(temporary_folder: &Path) -> Option<Self> {
        if cfg!(not(unix)) {
            return None;
        }
        let id = temporary_folder.file_name()?.to_str()?.to_owned();
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", include_str!("watchdog.sh"), "watchdog"]);
        shell.arg(temporary_folder).arg(format!("{MARKER}={id}"));
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // A signal to our whole group must not reach it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        Some(Self { shell: shell.spawn().ok()?, id })
    }

    pub(super) fn mark(&self, solver: &mut Command) {
        solver.env(MARKER, &self.id);
    }

    /// Says which process group to end. The number of one that has ended may be given out again.
    pub(super) fn set_group(&self, group: Option<u32>) {
        let line = group.map(|id| id.to_string()).unwrap_or_default() + "\n";
        // The check can go on without a watchdog that someone has killed.
        let _ = self.shell.stdin.as_ref().map(|mut pipe| pipe.write_all(line.as_bytes()));
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = self.shell.kill();
        let _ = self.shell.wait();
    }
}
