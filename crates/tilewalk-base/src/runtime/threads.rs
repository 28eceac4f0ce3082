//! The only code that knows of threads. They start when first given work, so small jobs start none.

pub(crate) use imp::Threads;

#[cfg(feature = "threads")]
mod imp {
    use std::sync::{Arc, OnceLock};

    use rayon::prelude::*;
    use rayon::{ThreadPool, ThreadPoolBuilder};

    use crate::runtime::system::room_for_threads;

    #[derive(Clone, Debug, Default)]
    pub struct Threads {
        /// 0 stands for all cores.
        wanted: usize,
        pool: Arc<OnceLock<Pool>>,
    }

    /// The threads of one process. The child of a `fork` has none of them, and starts its own.
    #[derive(Debug)]
    struct Pool {
        process: u32,
        /// Where the system refuses to start threads, the work is done without them.
        threads: Option<ThreadPool>,
        after_fork: OnceLock<Box<Pool>>,
    }

    impl Pool {
        fn start(wanted: usize) -> Self {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            // A few threads more than cores do no harm; thousands would.
            let count = if wanted == 0 { cores } else { wanted.min(4 * cores) };
            let count = count.min(room_for_threads());
            let threads = (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count).build());
            let threads = threads.and_then(Result::ok);
            Self { process: process_id(), threads, after_fork: OnceLock::new() }
        }

        fn is_inherited(&self) -> bool {
            self.threads.is_some() && self.process != process_id()
        }
    }

    impl Drop for Pool {
        fn drop(&mut self) {
            if self.is_inherited() {
                // Stopping the threads takes locks that they may have held at the fork.
                std::mem::forget(self.threads.take());
            }
        }
    }

    /// Only Unix forks, and WebAssembly panics when asked.
    fn process_id() -> u32 {
        if cfg!(unix) { std::process::id() } else { 0 }
    }

    impl Threads {
        pub(crate) fn new(wanted: usize) -> Self {
            Self { wanted, pool: Arc::default() }
        }

        fn pool(&self) -> Option<&ThreadPool> {
            let mut pool = self.pool.get_or_init(|| Pool::start(self.wanted));
            while pool.is_inherited() {
                pool = pool.after_fork.get_or_init(|| Box::new(Pool::start(self.wanted)));
            }
            pool.threads.as_ref()
        }

        /// How many threads there are to share work. Asking starts them.
        pub fn count(&self) -> usize {
            self.pool().map_or(1, ThreadPool::current_num_threads)
        }

        /// Runs `work` on one of the threads, from where `map` and `join` cost far less.
        pub fn enter<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
            match self.pool() {
                Some(pool) => pool.install(work),
                None => work(),
            }
        }

        /// Maps the items side by side and keeps their order.
        pub fn map<I: Send, T: Send>(
            &self,
            items: Vec<I>,
            work: impl Fn(I) -> T + Send + Sync,
        ) -> Vec<T> {
            match self.pool() {
                Some(pool) => pool.install(|| items.into_par_iter().map(work).collect()),
                None => items.into_iter().map(work).collect(),
            }
        }

        pub fn join<A: Send, B: Send>(
            &self,
            first: impl FnOnce() -> A + Send,
            second: impl FnOnce() -> B + Send,
        ) -> (A, B) {
            match self.pool() {
                Some(pool) => pool.join(first, second),
                None => (first(), second()),
            }
        }
    }
}

#[cfg(not(feature = "threads"))]
mod imp {
    #[derive(Clone, Debug, Default)]
    pub struct Threads(());

    impl Threads {
        pub(crate) fn new(_wanted: usize) -> Self {
            Self(())
        }

        pub fn count(&self) -> usize {
            1
        }

        pub fn enter<T>(&self, work: impl FnOnce() -> T) -> T {
            work()
        }

        pub fn map<I, T>(&self, items: Vec<I>, work: impl Fn(I) -> T) -> Vec<T> {
            items.into_iter().map(work).collect()
        }

        pub fn join<A, B>(&self, first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
            (first(), second())
        }
    }
}
