//! One memory budget for all that a job holds.
//!
//! Whatever grows with the input has a [`Reservation`], asks it before growing, and gives the bytes
//! back by being dropped. So running out is an error, and never an allocation that fails.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::system::{GRANTED, left_under_ulimit};
use crate::error::{Error, Result};

const MIB: u64 = 1 << 20;

/// The limit where the system sets no lower one.
const USUAL_LIMIT: u64 = 4 << 30;

/// What is left free under `ulimit`, for stacks and the small buffers that nobody counts.
const UNCOUNTED: u64 = 8 * MIB;

/// A list doubles, but by no more than this part of the limit, which it might never use.
const LARGEST_GROWTH: u64 = 16;

#[derive(Debug)]
pub(super) struct Budget {
    pub(crate) limit: u64,
    used: AtomicU64,
    /// Whether the limit is all that the system grants, so that no option can raise it.
    is_highest: bool,
    has_ulimit: bool,
}

impl Budget {
    pub(super) fn new(wanted: Option<u64>) -> Arc<Self> {
        // The last quarter is for code, stacks and the allocator's own waste.
        let usable = |bytes: u64| (bytes / 4 * 3 / MIB).max(1) * MIB;
        let ulimit = left_under_ulimit();
        let highest = usable(GRANTED.container.min(ulimit.unwrap_or(u64::MAX)));
        let limit = wanted.unwrap_or(USUAL_LIMIT.min(usable(GRANTED.installed))).min(highest);
        let (is_highest, has_ulimit) = (limit == highest, ulimit.is_some());
        Arc::new(Self { limit, used: AtomicU64::new(0), is_highest, has_ulimit })
    }

    pub(super) fn used(&self) -> u64 {
        self.used.load(Ordering::Relaxed)
    }

    /// What `ulimit` leaves now, whatever else in the process has grown meanwhile. Of what is
    /// reserved, up to half may not have been allocated yet.
    pub(super) fn left_by_system(&self) -> u64 {
        let left = self.has_ulimit.then(left_under_ulimit).flatten();
        left.map_or(u64::MAX, |left| left.saturating_sub(UNCOUNTED + self.used() / 2))
    }

    fn take(&self, bytes: u64, what: &str) -> Result<()> {
        let passes_a_mib = self.used() % MIB >= MIB.saturating_sub(bytes);
        if passes_a_mib && bytes > self.left_by_system() {
            return Err(not_granted(what));
        }
        let more = |used: u64| used.checked_add(bytes).filter(|&used| used <= self.limit);
        let taken = self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, more);
        taken.map(drop).map_err(|_| self.refusal(what))
    }

    #[cold]
    pub(super) fn refusal(&self, what: &str) -> Error {
        if self.is_highest {
            return not_granted(what);
        }
        let limit = self.limit_in_words();
        Error::out_of_memory(format!("{what} would pass the memory limit of {limit}"))
            .with_option("raise the limit", "max_memory")
    }

    pub(super) fn limit_in_words(&self) -> String {
        match self.limit {
            bytes if bytes >= 1 << 30 && bytes % (1 << 30) == 0 => format!("{} GiB", bytes >> 30),
            bytes if bytes >= MIB && bytes % MIB == 0 => format!("{} MiB", bytes / MIB),
            bytes => format!("{bytes} bytes"),
        }
    }
}

#[cold]
fn not_granted(what: &str) -> Error {
    Error::out_of_memory(format!("{what} would pass the memory that the system grants"))
        .with_help("the machine, `ulimit` or a container allows this process no more")
}

/// Bytes that count against a budget until this is dropped. The default belongs to none.
#[derive(Debug, Default)]
#[must_use]
pub struct Reservation {
    pub(super) budget: Option<Arc<Budget>>,
    pub(super) bytes: u64,
}

impl Reservation {
    /// What it holds.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Asks for more, on behalf of `what`.
    pub fn grow(&mut self, bytes: u64, what: &str) -> Result<()> {
        if let Some(budget) = &self.budget {
            budget.take(bytes, what)?;
        }
        self.bytes = self.bytes.saturating_add(bytes);
        Ok(())
    }

    /// Gives memory back to the budget.
    pub fn shrink(&mut self, bytes: u64) {
        self.record(self.bytes.saturating_sub(bytes));
    }

    /// Grows or shrinks to `bytes`.
    pub fn resize(&mut self, bytes: u64, what: &str) -> Result<()> {
        if bytes > self.bytes {
            return self.grow(bytes - self.bytes, what);
        }
        self.record(bytes);
        Ok(())
    }

    /// The same without asking, for memory that has been taken already.
    pub fn record(&mut self, bytes: u64) {
        if let Some(budget) = self.budget.as_ref().filter(|_| bytes != self.bytes) {
            budget.used.fetch_add(bytes.wrapping_sub(self.bytes), Ordering::Relaxed);
        }
        self.bytes = bytes;
    }

    /// Takes over the bytes of another.
    pub fn merge(&mut self, other: Self) {
        self.record(self.bytes + other.bytes);
    }

    /// Makes room in a list for `additional` more items.
    #[inline]
    pub fn make_room<T>(&mut self, list: &mut Vec<T>, additional: usize, what: &str) -> Result<()> {
        self.make_room_with(list, additional, 0, what)
    }

    /// The same, where each item brings `overhead` bytes in other lists with it.
    #[inline]
    pub fn make_room_with<T>(
        &mut self,
        list: &mut Vec<T>,
        additional: usize,
        overhead: u64,
        what: &str,
    ) -> Result<()> {
        match list.capacity() - list.len() >= additional {
            true => Ok(()),
            false => self.reallocate(list, additional, overhead, what),
        }
    }

    #[cold]
    fn reallocate<T>(
        &mut self,
        list: &mut Vec<T>,
        additional: usize,
        overhead: u64,
        what: &str,
    ) -> Result<()> {
        let (size, length, old) =
            (size_of::<T>() as u64, list.len() as u64, list.capacity() as u64);
        let limit = self.budget.as_ref().map_or(u64::MAX, |budget| budget.limit);
        let step = old.min(limit / LARGEST_GROWTH / (size + overhead));
        let new = length.saturating_add(additional as u64).max(old + step);
        let growth = (new - old).saturating_mul(size + overhead);
        // The old list stays until it has been copied.
        self.grow(growth.saturating_add(old * size), what)?;
        let outcome = list.try_reserve_exact((new - length).try_into().unwrap_or(usize::MAX));
        self.shrink(old * size);
        outcome.map_err(|_| not_granted(what)).inspect_err(|_| self.shrink(growth))
    }
}

/// A clone cannot be refused, so a job checks that there is room before it clones.
impl Clone for Reservation {
    fn clone(&self) -> Self {
        let mut clone = Self { budget: self.budget.clone(), bytes: 0 };
        clone.record(self.bytes);
        clone
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.record(0);
    }
}
