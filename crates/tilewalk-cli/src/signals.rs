//! Holds back the signals that ask us to end, such as Ctrl-C, until we have cleaned up.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;
use tilewalk::Runtime;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Small, so that it starts under a tight `ulimit` too.
const WATCHER_STACK: usize = 64 << 10;

pub(crate) struct Signals {
    /// The last that came, or 0.
    received: Arc<AtomicUsize>,
}

impl Signals {
    pub(crate) fn hold_back() -> io::Result<Self> {
        let received = Arc::default();
        for signal in ending_signals() {
            signal_hook::flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
        }
        Ok(Self { received })
    }

    pub(crate) fn fail_if_received(&self) -> io::Result<()> {
        match self.received.load(Ordering::Relaxed) {
            0 => Ok(()),
            _ => Err(io::ErrorKind::Interrupted.into()),
        }
    }

    /// Does `work`, and cancels the runtime if a signal comes meanwhile.
    pub(crate) fn cancelling<T>(
        &self,
        runtime: &Runtime,
        work: impl FnOnce() -> tilewalk::Result<T>,
    ) -> tilewalk::Result<T> {
        // Nothing is sent. The channel closes when the work ends.
        let (working, ended) = mpsc::channel::<()>();
        let watch = move || {
            while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                self.fail_if_received().unwrap_or_else(|_| runtime.cancel());
            }
        };
        thread::scope(|scope| {
            let _working = working;
            thread::Builder::new().stack_size(WATCHER_STACK).spawn_scoped(scope, watch)?;
            work()
        })
    }

    /// Ends this process, if a signal came meanwhile.
    pub(crate) fn obey(self) -> io::Result<()> {
        match self.received.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as c_int),
        }
    }
}

/// One that we were told to ignore, as by `nohup`, stays ignored.
#[cfg(unix)]
fn ending_signals() -> impl Iterator<Item = c_int> {
    TERM_SIGNALS.iter().copied().chain([libc::SIGHUP]).filter(|&signal| !is_ignored(signal))
}

#[cfg(not(unix))]
fn ending_signals() -> impl Iterator<Item = c_int> {
    TERM_SIGNALS.iter().copied()
}

#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: All zeros are a valid `sigaction`, and without a new action the call only fills it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
