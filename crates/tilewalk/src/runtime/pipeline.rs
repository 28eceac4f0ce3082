//! Works through a stream on all threads: batches are read in turn, worked on side by side, and
//! taken in order.
//!
//! Each thread works on the batch that it has just read, which is then still in its cache. One that
//! finishes before its turn leaves its batch for the thread that is behind, and so never waits.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Runtime;
use crate::error::Result;

/// The batches that the calling thread does alone, so that a small input starts no thread.
const SOLO_BATCHES: usize = 16;

/// The batches for each thread that may be left waiting for their turn, before reading pauses.
const BACKLOG: usize = 8;

struct Inlet<R> {
    read: R,
    /// The number of batches read.
    count: u64,
    is_paused: bool,
    /// How the stream ended, or was made to.
    end: Option<Result<()>>,
}

struct Outlet<B, T, F> {
    take: F,
    /// The number of batches taken.
    count: u64,
    waiting: BTreeMap<u64, (B, T)>,
    spare: Vec<B>,
    outcome: Result<()>,
}

impl Runtime {
    /// Calls `read` until it has no batch to put into its buffer, then `work` and `take` on each.
    /// Gives the first error in the order of the stream.
    pub(crate) fn pipeline<B: Default + Send, T: Send>(
        &self,
        mut read: impl FnMut(&mut B) -> Result<bool> + Send,
        work: impl Fn(&mut B) -> T + Sync,
        mut take: impl FnMut(&B, T) -> Result<()> + Send,
    ) -> Result<()> {
        let (mut batch, mut count) = (B::default(), 0);
        while cfg!(not(feature = "threads")) || count < SOLO_BATCHES || self.threads.count() == 1 {
            if !read(&mut batch)? {
                return Ok(());
            }
            let done = work(&mut batch);
            take(&batch, done)?;
            count = SOLO_BATCHES.min(count + 1);
        }

        let threads = self.threads.count();
        let inlet = Mutex::new(Inlet { read, count: 0, is_paused: false, end: None });
        let (waiting, spare) = (BTreeMap::new(), vec![batch]);
        let outlet = Mutex::new(Outlet { take, count: 0, waiting, spare, outcome: Ok(()) });
        loop {
            self.threads.map(vec![(); threads], |()| serve(&inlet, &work, &outlet, threads));
            std::mem::replace(&mut lock(&outlet).outcome, Ok(()))?;
            let mut inlet = lock(&inlet);
            match inlet.end.take() {
                Some(end) => return end,
                None => inlet.is_paused = false,
            }
        }
    }
}

/// One thread's part, until the stream ends or pauses.
fn serve<B: Default, T>(
    inlet: &Mutex<Inlet<impl FnMut(&mut B) -> Result<bool>>>,
    work: impl Fn(&mut B) -> T,
    outlet: &Mutex<Outlet<B, T, impl FnMut(&B, T) -> Result<()>>>,
    threads: usize,
) {
    let mut batch = lock(outlet).spare.pop().unwrap_or_default();
    loop {
        let Some(number) = lock(inlet).next(&mut batch) else { return };
        let done = work(&mut batch);
        let mut outlet = lock(outlet);
        batch = outlet.deliver(number, batch, done);
        let must_pause = outlet.outcome.is_err() || outlet.waiting.len() > BACKLOG * threads;
        drop(outlet);
        if must_pause {
            lock(inlet).is_paused = true;
        }
    }
}

impl<R> Inlet<R> {
    /// Reads a batch, and gives its number.
    fn next<B>(&mut self, batch: &mut B) -> Option<u64>
    where
        R: FnMut(&mut B) -> Result<bool>,
    {
        if self.is_paused || self.end.is_some() {
            return None;
        }
        match (self.read)(batch) {
            Ok(true) => self.count += 1,
            end => self.end = Some(end.map(drop)),
        }
        self.end.is_none().then(|| self.count - 1)
    }
}

impl<B: Default, T, F: FnMut(&B, T) -> Result<()>> Outlet<B, T, F> {
    /// Takes the batches whose turn has come, and gives a buffer for the next: this one if it can.
    fn deliver(&mut self, number: u64, batch: B, done: T) -> B {
        self.waiting.insert(number, (batch, done));
        let own = self.spare.len();
        while let Some((batch, done)) = self.waiting.remove(&self.count) {
            if self.outcome.is_ok() {
                self.outcome = (self.take)(&batch, done);
            }
            self.count += 1;
            self.spare.push(batch);
        }
        match own < self.spare.len() {
            true => self.spare.swap_remove(own),
            false => self.spare.pop().unwrap_or_default(),
        }
    }
}

/// A panic in another thread is passed on when the threads are joined.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::time::Duration;

    use super::*;
    use crate::Error;

    /// Runs 500 numbers through, of which some take long. Gives those taken, and the most under way.
    fn run(threads: usize, bad_read: usize, bad_take: usize) -> (Result<()>, Vec<usize>, usize) {
        let (read, mut taken, mut most) = (AtomicUsize::new(0), Vec::new(), 0);
        let outcome = Runtime::new().threads(threads).pipeline(
            |number: &mut usize| {
                *number = read.fetch_add(1, SeqCst);
                if *number == bad_read { Err(Error::input("read")) } else { Ok(*number < 500) }
            },
            |&mut number| {
                std::thread::sleep(Duration::from_millis(if number % 150 == 0 { 10 } else { 0 }));
                number
            },
            |&number, done| {
                assert_eq!(number, done);
                most = most.max(read.load(SeqCst) - number);
                taken.push(number);
                if number == bad_take { Err(Error::input("take")) } else { Ok(()) }
            },
        );
        (outcome, taken, most)
    }

    #[test]
    fn batches_are_taken_in_order_and_few_wait() {
        for threads in [1, 2, 4] {
            let (outcome, taken, most) = run(threads, usize::MAX, usize::MAX);
            assert!(outcome.is_ok() && taken.into_iter().eq(0..500));
            assert!(most <= (BACKLOG + 3) * threads, "{most} with {threads} threads");
        }
    }

    #[test]
    fn the_first_error_in_the_stream_is_given() {
        for (bad_read, bad_take, message, count) in
            [(152, 150, "take", 151), (152, 200, "read", 152), (3, 9, "read", 3)]
        {
            let (outcome, taken, _) = run(3, bad_read, bad_take);
            assert_eq!(outcome.unwrap_err().message(), message);
            assert!(taken.into_iter().eq(0..count));
        }
    }
}
