//! What a job may use (memory, threads, vector instructions) and whom it tells of its progress.

mod budget;
mod buffer;
mod memory;
mod pipeline;
pub mod random;
mod setters;
mod system;
mod threads;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Level;

use crate::error::{Error, Result};
use budget::Budget;
use threads::Threads;

pub use budget::Reservation;
pub use buffer::Buffer;
pub use system::room_for_threads;

/// The resources that a job may use. Clones share their threads and their memory limit, and are
/// cancelled together.
///
/// ```
/// use tilewalk::{PeelOptions, Runtime};
///
/// let runtime = Runtime::new().threads(1).max_memory(64 << 20);
/// let result = tilewalk::peel("@@\n@@", &PeelOptions::new().runtime(runtime))?;
/// assert_eq!(result.removed, 4);
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone)]
pub struct Runtime {
    /// The pool that work is shared on.
    pub threads: Threads,
    budget: Arc<Budget>,
    /// The widest vectors that the kernels may use.
    pub level: Level,
    /// How finely work is cut. Tests make the pieces small.
    pub work_sizes: WorkSizes,
    observer: Option<Observer<Progress>>,
    warned: Option<Observer<String>>,
    is_cancelled: Arc<AtomicBool>,
}

type Observer<T> = Arc<dyn Fn(T) + Send + Sync>;

/// Cores differ in speed, and so do chunks, so a thread that is done early takes another share.
pub const SHARES_PER_THREAD: usize = 4;

/// The sizes into which work is cut. Tests shrink them, to meet every seam on small inputs.
#[derive(Clone, Copy, Debug)]
pub struct WorkSizes {
    /// Bytes of text that are scanned as one piece.
    pub segment: usize,
    /// Chunks of a grid that are worth handing to another thread.
    pub task: usize,
}

/// How far a job has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, such as `bytes`, `rounds` or `generations`.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are in all, if that is known.
    pub total: Option<u64>,
}

impl Runtime {
    /// All cores and no progress reports. The memory limit is 4 GiB, or three quarters of what the
    /// machine, a container or `ulimit` allows if that is less.
    pub fn new() -> Self {
        Self {
            threads: Threads::default(),
            budget: Budget::new(None),
            level: simd_level(),
            work_sizes: WorkSizes { segment: 128 << 10, task: 256 },
            observer: None,
            warned: None,
            is_cancelled: Arc::default(),
        }
    }

    /// Uses at most this many threads; 0 means all cores. Small inputs start none.
    ///
    /// Without the `threads` feature everything runs on the calling thread.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = Threads::new(count);
        self
    }

    /// A clone with the vectors of another, for an engine whose rows are ordered for those.
    #[must_use]
    pub fn at_level_of(&self, other: &Self) -> Self {
        Self { level: other.level, ..self.clone() }
    }

    /// Calls `observer` now and then during a job, from any thread.
    #[must_use]
    pub fn on_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Calls `observer` with what a user should hear before the job ends, such as that the memory
    /// limit makes it far slower.
    #[must_use]
    pub fn on_warning(mut self, observer: impl Fn(String) + Send + Sync + 'static) -> Self {
        self.warned = Some(Arc::new(observer));
        self
    }

    /// Stops the jobs that use this runtime or a clone of it, and all later ones, with
    /// [`ErrorKind::Cancelled`](crate::error::ErrorKind::Cancelled). Any thread may call it.
    ///
    /// ```
    /// use tilewalk::{ErrorKind, EvolveOptions, Runtime};
    ///
    /// let runtime = Runtime::new();
    /// let options = EvolveOptions::new().generations(1000).runtime(runtime.clone());
    /// runtime.cancel();
    /// let error = tilewalk::evolve("bo$2bo$3o!", &options).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Cancelled);
    /// ```
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Undoes [`cancel`](Self::cancel), so that what was stopped can go on.
    pub fn resume(&self) {
        self.is_cancelled.store(false, Ordering::Relaxed);
    }

    /// Fails once the runtime is cancelled. Work calls it where it can stop with nothing damaged.
    #[inline]
    pub fn check_cancelled(&self) -> Result<()> {
        if self.is_cancelled.load(Ordering::Relaxed) { Err(Error::cancelled()) } else { Ok(()) }
    }

    /// Whether so many chunks are work enough for two threads.
    #[inline]
    pub fn is_worth_sharing(&self, chunks: usize) -> bool {
        chunks >= 2 * self.work_sizes.task
    }

    /// Tells the observer of warnings that the memory limit has this effect.
    pub fn warn_of_memory(&self, effect: &str) {
        if let Some(observer) = &self.warned {
            let limit = self.budget.limit_in_words();
            observer(format!("at the memory limit of {limit}, {effect}"));
        }
    }

    /// Tells the observer of progress, and fails if the job is to stop.
    pub fn report(&self, unit: &'static str, done: u64, total: Option<u64>) -> Result<()> {
        if let Some(observer) = &self.observer {
            observer(Progress { unit, done, total });
        }
        self.check_cancelled()
    }
}

impl Default for Runtime {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Runtime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runtime")
            .field("threads", &self.threads)
            .field("max_memory", &self.memory_limit())
            .field("level", &self.level)
            .finish_non_exhaustive()
    }
}

/// The best vector instructions that the processor has, or those that `TILEWALK_SIMD` names.
pub fn simd_level() -> Level {
    static LEVEL: std::sync::LazyLock<Level> = std::sync::LazyLock::new(|| {
        let wanted = std::env::var("TILEWALK_SIMD").unwrap_or_default();
        simd_levels().find(|(name, _)| *name == wanted).map_or_else(Level::new, |(_, level)| level)
    });
    *LEVEL
}

/// Every set of vector instructions that the processor has.
pub fn simd_levels() -> impl Iterator<Item = (&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        ("avx512", best.as_avx512().map(Level::Avx512)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        ("sse2", best.as_sse2().map(Level::Sse2)),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [("native", Some(best))];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?)))
}
