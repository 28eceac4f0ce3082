//! Runs long work so that Python stays responsive.
//!
//! The work goes to another thread. The calling one waits without the GIL, and wakes now and then
//! to report progress and to handle signals, which Python does only on its main thread.

use std::mem::take;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use tilewalk::{Progress, Runtime};
use tilewalk_frontend::{Request, Reservation, room_for_threads};

use crate::convert::Result;
use crate::options::Options;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// That of a main thread on Linux, where the command does the same work.
const STACK_SIZE: usize = 8 << 20;

/// Takes a unit, the count done and the total.
pub(crate) type OnProgress = Option<Py<PyAny>>;

/// What the work has reported since the calling thread last looked.
#[derive(Default)]
struct Reports {
    progress: Option<Progress>,
    warning: Option<String>,
}

/// A request, its runtime, and its reports.
pub(crate) struct Runner {
    request: Request,
    pub(crate) runtime: Runtime,
    latest: Arc<Mutex<Reports>>,
    _input: Reservation,
}

impl Runner {
    pub(crate) fn new(Options { request, kept_bytes }: Options) -> Result<Self> {
        let latest = Arc::<Mutex<Reports>>::default();
        let (moved, warned) = (Arc::clone(&latest), Arc::clone(&latest));
        let runtime = (request.runtime())
            .on_progress(move |progress| lock(&moved).progress = Some(progress))
            .on_warning(move |warning| lock(&warned).warning = Some(warning));
        let input = runtime.reserve(kept_bytes, "keeping the input")?;
        Ok(Self { request, runtime, latest, _input: input })
    }

    /// A runner with the same runtime, for work on a copy of what this one made.
    pub(crate) fn shared(&self) -> Self {
        let (request, runtime, latest) =
            (self.request.clone(), self.runtime.clone(), self.latest.clone());
        Self { request, _input: runtime.reservation(), runtime, latest }
    }

    /// An exception from a signal or from `on_progress` cancels the work, and is raised once that
    /// has stopped. The runtime can then be used again.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python,
        on_progress: OnProgress,
        work: impl FnOnce(&Request, &Runtime) -> Result<T> + Send,
    ) -> Result<T> {
        let work = |runtime: &Runtime| work(&self.request, runtime);
        let take_reports = || take(&mut *lock(&self.latest));
        let poll = |py: Python| {
            py.check_signals()?;
            let Reports { progress, warning } = take_reports();
            if let Some(warning) = warning {
                py.import("tilewalk._errors")?.call_method1("warn", ([warning],))?;
            }
            if let (Some(callback), Some(progress)) = (&on_progress, progress) {
                callback.call1(py, (progress.unit, progress.done, progress.total))?;
            }
            Ok(())
        };
        // An earlier run that failed may have left a report.
        take_reports();
        let result = py.detach(|| watch(&self.runtime, work, poll));
        self.runtime.resume();
        result.and_then(|value| Ok(poll(py).map(|()| value)?))
    }
}

fn lock(reports: &Mutex<Reports>) -> MutexGuard<'_, Reports> {
    reports.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch<T: Send>(
    runtime: &Runtime,
    work: impl FnOnce(&Runtime) -> Result<T> + Send,
    poll: impl Fn(Python) -> PyResult<()>,
) -> Result<T> {
    if room_for_threads() == 0 {
        return work(runtime);
    }
    // Nothing is sent. The channel closes when the work ends, even by a panic.
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, || {
            let _working = working;
            work(runtime)
        })?;
        let mut polled = Ok(());
        while polled.is_ok() && ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout)
        {
            // There is no interpreter to attach to while it shuts down.
            polled = Python::try_attach(&poll).unwrap_or(Ok(())).inspect_err(|_| runtime.cancel());
        }
        let result = worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        polled?;
        result
    })
}
