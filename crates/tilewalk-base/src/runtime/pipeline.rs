//! Works through a stream on all threads: batches are read in turn, worked on side by side, and
//! taken in order.
//!
//! Each thread works on the batch that it has just read, which is then still in its cache. One that
//! finishes before its turn leaves its batch for the thread that is behind, and so never waits.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Runtime;
use crate::error::{Error, Result};

/// The segments of text that the calling thread does alone, so that a small input starts no thread.
const SOLO_SEGMENTS: usize = 16;

/// The batches for each thread that may be left waiting for their turn, before reading pauses.
const BACKLOG: usize = 8;

/// What the threads share. Each part has a lock of its own, so that reading waits for no taking.
struct Pipeline<B, T, R, F> {
    inlet: Mutex<Inlet<R>>,
    queue: Mutex<Queue<B, T>>,
    /// Only the thread that has removed the next batch from the queue asks for this.
    outlet: Mutex<Outlet<F>>,
    max_waiting: usize,
}

struct Inlet<R> {
    read: R,
    /// The number of batches read.
    count: u64,
    is_paused: bool,
    /// How the stream ended, or was made to.
    end: Option<Result<()>>,
}

struct Queue<B, T> {
    /// The number of batches taken.
    count: u64,
    waiting: BTreeMap<u64, (B, T)>,
    spare: Vec<B>,
}

struct Outlet<F> {
    take: F,
    error: Option<Error>,
}

impl Runtime {
    /// Calls `read` until it has no batch of about `size` bytes to put into its buffer, then `work`
    /// and `take` on each. Gives the first error in the order of the stream.
    ///
    /// `take` returns whether to go on reading. It still gets the batches that were read ahead.
    pub fn pipeline<B: Default + Send, T: Send>(
        &self,
        size: usize,
        mut read: impl FnMut(&mut B) -> Result<bool> + Send,
        work: impl Fn(&mut B) -> T + Sync,
        mut take: impl FnMut(&B, T) -> Result<bool> + Send,
    ) -> Result<()> {
        let (mut batch, mut solo_bytes) = (B::default(), SOLO_SEGMENTS * self.work_sizes.segment);
        // Each batch that is read ahead comes with what `work` makes of it.
        let thread_bytes = 2 * (BACKLOG as u64 + 2) * size as u64;
        let affordable =
            usize::try_from(self.spare_memory() / 4 / thread_bytes).unwrap_or(usize::MAX);
        while solo_bytes > 0 || affordable < 2 || self.threads.count() == 1 {
            if !read(&mut batch)? {
                return Ok(());
            }
            let done = work(&mut batch);
            if !take(&batch, done)? {
                return Ok(());
            }
            solo_bytes = solo_bytes.saturating_sub(size);
        }

        let threads = self.threads.count().min(affordable);
        let _memory = self.reserve(threads as u64 * thread_bytes, "reading ahead")?;
        let pipeline = Pipeline {
            inlet: Mutex::new(Inlet { read, count: 0, is_paused: false, end: None }),
            queue: Mutex::new(Queue { count: 0, waiting: BTreeMap::new(), spare: vec![batch] }),
            outlet: Mutex::new(Outlet { take, error: None }),
            max_waiting: BACKLOG * threads,
        };
        loop {
            self.threads.map(vec![(); threads], |()| pipeline.serve(&work));
            lock(&pipeline.outlet).error.take().map_or(Ok(()), Err)?;
            let mut inlet = lock(&pipeline.inlet);
            match inlet.end.take() {
                Some(end) => return end,
                None => inlet.is_paused = false,
            }
        }
    }
}

impl<B, T, R, F> Pipeline<B, T, R, F>
where
    B: Default,
    R: FnMut(&mut B) -> Result<bool>,
    F: FnMut(&B, T) -> Result<bool>,
{
    /// One thread's part, until the stream ends or pauses.
    fn serve(&self, work: impl Fn(&mut B) -> T) {
        let mut batch = lock(&self.queue).spare.pop().unwrap_or_default();
        while let Some(number) = self.read(&mut batch) {
            let done = work(&mut batch);
            batch = self.deliver(number, batch, done);
        }
    }

    /// Reads a batch, and gives its number.
    fn read(&self, batch: &mut B) -> Option<u64> {
        let inlet = &mut *lock(&self.inlet);
        if inlet.is_paused || inlet.end.is_some() {
            return None;
        }
        match (inlet.read)(batch) {
            Ok(true) => inlet.count += 1,
            end => inlet.end = Some(end.map(drop)),
        }
        inlet.end.is_none().then(|| inlet.count - 1)
    }

    /// Takes the batches whose turn has come, and gives a buffer for the next: this one if it can.
    fn deliver(&self, number: u64, batch: B, done: T) -> B {
        let (mut queue, mut own) = (lock(&self.queue), None);
        queue.waiting.insert(number, (batch, done));
        while let Some((batch, done)) = queue.remove_next() {
            drop(queue);
            self.take(&batch, done);
            queue = lock(&self.queue);
            queue.count += 1;
            match own {
                None => own = Some(batch),
                Some(_) => queue.spare.push(batch),
            }
        }
        let (batch, waiting) = (own.or_else(|| queue.spare.pop()), queue.waiting.len());
        drop(queue);
        if waiting > self.max_waiting {
            lock(&self.inlet).is_paused = true;
        }
        batch.unwrap_or_default()
    }

    fn take(&self, batch: &B, done: T) {
        let outlet = &mut *lock(&self.outlet);
        if outlet.error.is_none() {
            let goes_on = (outlet.take)(batch, done);
            if !matches!(goes_on, Ok(true)) {
                outlet.error = goes_on.err();
                lock(&self.inlet).end.get_or_insert(Ok(()));
            }
        }
    }
}

impl<B, T> Queue<B, T> {
    fn remove_next(&mut self) -> Option<(B, T)> {
        self.waiting.remove(&self.count)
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

    /// Runs 500 numbers through, of which some take long. Gives those taken, and the most under way.
    fn run(threads: usize, bad_read: usize, bad_take: usize) -> (Result<()>, Vec<usize>, usize) {
        let (read, mut taken, mut most) = (AtomicUsize::new(0), Vec::new(), 0);
        let outcome = Runtime::new().threads(threads).pipeline(
            1 << 20,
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
                if number == bad_take { Err(Error::input("take")) } else { Ok(true) }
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
    fn a_stream_that_is_stopped_still_hands_over_all_that_was_read() {
        for (threads, last) in [(1, 50), (3, 0), (3, 50)] {
            let (mut read, mut taken) = (0, Vec::new());
            let next = |number: &mut usize| {
                (*number, read) = (read, read + 1);
                Ok(true)
            };
            let take = |&number: &usize, ()| {
                taken.push(number);
                Ok(number < last)
            };
            Runtime::new().threads(threads).pipeline(1 << 20, next, |_| (), take).unwrap();
            assert!(read > last && taken.into_iter().eq(0..read));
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
