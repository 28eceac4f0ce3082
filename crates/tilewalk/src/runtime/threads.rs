//! The only code that knows of threads. They start when first given work, so small jobs start none.

pub(crate) use imp::Threads;

#[cfg(feature = "threads")]
mod imp {
    use std::sync::{Arc, OnceLock};

    use rayon::prelude::*;
    use rayon::{ThreadPool, ThreadPoolBuilder};

    #[derive(Clone, Debug, Default)]
    pub(crate) struct Threads {
        /// 0 stands for all cores.
        wanted: usize,
        pool: Arc<OnceLock<Option<ThreadPool>>>,
    }

    impl Threads {
        pub(crate) fn new(wanted: usize) -> Self {
            Self { wanted, pool: Arc::default() }
        }

        /// Where the system refuses to start threads, the work is done without them.
        fn pool(&self) -> Option<&ThreadPool> {
            let start = || {
                let cores = std::thread::available_parallelism().map_or(1, usize::from);
                // A few threads more than cores do no harm; thousands would.
                let count = if self.wanted == 0 { cores } else { self.wanted.min(4 * cores) };
                (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count).build().ok())?
            };
            self.pool.get_or_init(start).as_ref()
        }

        /// How many threads there are to share work. Asking starts them.
        pub(crate) fn count(&self) -> usize {
            self.pool().map_or(1, ThreadPool::current_num_threads)
        }

        /// Runs `work` on one of the threads, from where `map` and `join` cost far less.
        pub(crate) fn enter<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
            match self.pool() {
                Some(pool) => pool.install(work),
                None => work(),
            }
        }

        /// Maps the items side by side and keeps their order.
        pub(crate) fn map<I: Send, T: Send>(
            &self,
            items: Vec<I>,
            work: impl Fn(I) -> T + Send + Sync,
        ) -> Vec<T> {
            match self.pool() {
                Some(pool) => pool.install(|| items.into_par_iter().map(work).collect()),
                None => items.into_iter().map(work).collect(),
            }
        }

        pub(crate) fn join<A: Send, B: Send>(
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
    pub(crate) struct Threads(());

    impl Threads {
        pub(crate) fn new(_wanted: usize) -> Self {
            Self(())
        }

        pub(crate) fn count(&self) -> usize {
            1
        }

        pub(crate) fn enter<T>(&self, work: impl FnOnce() -> T) -> T {
            work()
        }

        pub(crate) fn map<I, T>(&self, items: Vec<I>, work: impl Fn(I) -> T) -> Vec<T> {
            items.into_iter().map(work).collect()
        }

        pub(crate) fn join<A, B>(
            &self,
            first: impl FnOnce() -> A,
            second: impl FnOnce() -> B,
        ) -> (A, B) {
            (first(), second())
        }
    }
}
