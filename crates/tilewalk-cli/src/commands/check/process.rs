//! Runs a process once, within limits on its time and its output.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tilewalk::check::Ending;

use super::process_tree::{Launcher, ProcessTree};
use crate::signals::Signals;

/// The most that a solver may print to either stream, in bytes.
const OUTPUT_LIMIT: usize = 8 << 20;

pub(super) struct Supervisor {
    launcher: Launcher,
    temporary_folder: TempDir,
    signals: Signals,
}

impl Supervisor {
    /// From now on, signals such as Ctrl-C wait for [`Self::finish`].
    pub(super) fn new() -> io::Result<Self> {
        let signals = Signals::hold_back()?;
        let mut builder = tempfile::Builder::new();
        // The copies may be of private files.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let temporary_folder = builder.prefix("tilewalk-").tempdir()?;
        Ok(Self { launcher: Launcher::new(temporary_folder.path()), temporary_folder, signals })
    }

    /// The place for all files of the check.
    pub(super) fn temporary_folder(&self) -> &Path {
        self.temporary_folder.path()
    }

    pub(super) fn fail_if_signalled(&self) -> io::Result<()> {
        self.signals.fail_if_received()
    }

    /// Removes the temporary files, and then obeys a signal that came meanwhile.
    pub(super) fn finish(self) -> io::Result<()> {
        drop((self.temporary_folder, self.launcher));
        self.signals.obey()
    }

    pub(super) fn start(&self, mut command: Command) -> io::Result<ProcessTree<'_>> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        self.launcher.start(command)
    }

    /// How the process ended, with its standard output and its standard error.
    pub(super) fn watch(
        &self,
        mut tree: ProcessTree,
        timeout: Duration,
    ) -> io::Result<(Ending, [Vec<u8>; 2])> {
        let mut streams =
            [Capture::of(tree.root().stdout().take())?, Capture::of(tree.root().stderr().take())?];
        let started = Instant::now();
        let ending = loop {
            self.fail_if_signalled()?;
            if streams.iter_mut().any(Capture::has_flooded) {
                break Ending::EndlessOutput(OUTPUT_LIMIT);
            } else if let Some(status) = tree.root().try_wait()? {
                let crash = || Ending::Crashed(Some(status.to_string()));
                break if status.success() { Ending::Finished } else { crash() };
            } else if started.elapsed() > timeout {
                break Ending::Timeout(timeout);
            }
            // Looking often at first keeps a quick solver quick.
            thread::sleep((started.elapsed() / 8).min(Duration::from_millis(10)));
        };
        drop(tree);
        let streams = streams.map(Capture::finish);
        // A solver that is cut off may crash of it before we notice why.
        let has_flooded = streams.iter().any(|bytes| bytes.len() > OUTPUT_LIMIT);
        Ok((if has_flooded { Ending::EndlessOutput(OUTPUT_LIMIT) } else { ending }, streams))
    }
}

/// Reads a pipe on a thread of its own, so that the solver never waits for us.
struct Capture {
    chunks: Receiver<Vec<u8>>,
    bytes: Vec<u8>,
}

impl Capture {
    fn of(pipe: Option<impl Read + Send + 'static>) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::NotConnected)?.take(OUTPUT_LIMIT as u64 + 1);
        let (sender, chunks) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            loop {
                match pipe.read(&mut buffer) {
                    Ok(count @ 1..) if sender.send(buffer[..count].to_vec()).is_ok() => {}
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => break,
                }
            }
        })?;
        Ok(Self { chunks, bytes: Vec::new() })
    }

    fn has_flooded(&mut self) -> bool {
        self.bytes.extend(self.chunks.try_iter().flatten());
        self.bytes.len() > OUTPUT_LIMIT
    }

    /// The pipe closes as the solver ends, unless a process that is beyond our reach holds it.
    fn finish(mut self) -> Vec<u8> {
        let deadline = Instant::now() + Duration::from_secs(2);
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(chunk) = self.chunks.recv_timeout(left)
        {
            self.bytes.extend(chunk);
        }
        self.bytes
    }
}
