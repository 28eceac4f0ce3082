//! One memory budget for all that a job holds.
//!
//! Whatever grows with the input has a [`Reservation`], asks it before growing, and gives the bytes
//! back by being dropped. So running out is an error, and never an allocation that fails.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Runtime;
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
    limit: u64,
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

    fn used(&self) -> u64 {
        self.used.load(Ordering::Relaxed)
    }

    /// What `ulimit` leaves now, whatever else in the process has grown meanwhile. Of what is
    /// reserved, up to half may not have been allocated yet.
    fn left_by_system(&self) -> u64 {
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
    fn refusal(&self, what: &str) -> Error {
        if self.is_highest {
            return not_granted(what);
        }
        let limit = match self.limit {
            bytes if bytes >= 1 << 30 && bytes % (1 << 30) == 0 => format!("{} GiB", bytes >> 30),
            bytes if bytes >= MIB && bytes % MIB == 0 => format!("{} MiB", bytes / MIB),
            bytes => format!("{bytes} bytes"),
        };
        Error::out_of_memory(format!("{what} would pass the memory limit of {limit}"))
            .with_option("raise the limit", "max_memory")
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
    budget: Option<Arc<Budget>>,
    bytes: u64,
}

impl Reservation {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Asks for more, on behalf of `what`.
    pub(crate) fn grow(&mut self, bytes: u64, what: &str) -> Result<()> {
        if let Some(budget) = &self.budget {
            budget.take(bytes, what)?;
        }
        self.bytes = self.bytes.saturating_add(bytes);
        Ok(())
    }

    pub(crate) fn shrink(&mut self, bytes: u64) {
        self.record(self.bytes.saturating_sub(bytes));
    }

    /// Grows or shrinks to `bytes`.
    pub(crate) fn resize(&mut self, bytes: u64, what: &str) -> Result<()> {
        if bytes > self.bytes {
            return self.grow(bytes - self.bytes, what);
        }
        self.record(bytes);
        Ok(())
    }

    /// The same without asking, for memory that has been taken already.
    pub(crate) fn record(&mut self, bytes: u64) {
        if let Some(budget) = self.budget.as_ref().filter(|_| bytes != self.bytes) {
            budget.used.fetch_add(bytes.wrapping_sub(self.bytes), Ordering::Relaxed);
        }
        self.bytes = bytes;
    }

    /// Counts against the budget of `runtime` from now on.
    pub(crate) fn move_to(&mut self, runtime: &Runtime) {
        let bytes = std::mem::replace(self, runtime.reservation()).bytes;
        self.record(bytes);
    }

    /// Takes over the bytes of another.
    pub(crate) fn merge(&mut self, other: Self) {
        self.record(self.bytes + other.bytes);
    }

    /// Makes room in a list for `additional` more items.
    #[inline]
    pub(crate) fn make_room<T>(
        &mut self,
        list: &mut Vec<T>,
        additional: usize,
        what: &str,
    ) -> Result<()> {
        self.make_room_with(list, additional, 0, what)
    }

    /// The same, where each item brings `overhead` bytes in other lists with it.
    #[inline]
    pub(crate) fn make_room_with<T>(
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

impl Runtime {
    /// Refuses work that would need more than this many bytes in all, or more than the system grants.
    ///
    /// All that is made with this runtime or a clone of it counts, for as long as it is kept.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.budget = Budget::new(Some(bytes));
        self
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        self.budget.limit
    }

    /// The bytes that could be reserved now.
    pub(crate) fn spare_memory(&self) -> u64 {
        self.budget.limit.saturating_sub(self.budget.used()).min(self.budget.left_by_system())
    }

    /// A reservation of no bytes yet.
    pub(crate) fn reservation(&self) -> Reservation {
        Reservation { budget: Some(Arc::clone(&self.budget)), bytes: 0 }
    }

    /// Sets `bytes` aside for `what`.
    #[doc(hidden)]
    pub fn reserve(&self, bytes: u64, what: &str) -> Result<Reservation> {
        let mut reservation = self.reservation();
        reservation.grow(bytes, what).map(|()| reservation)
    }

    /// Refuses if `what` would not fit beside all that is held now.
    pub(crate) fn check_memory(&self, bytes: u64, what: &str) -> Result<()> {
        self.reserve(bytes, what).map(drop)
    }

    /// Refuses if `what`, which is not held, is larger than the whole limit.
    pub(crate) fn check_limit(&self, bytes: u64, what: &str) -> Result<()> {
        if bytes <= self.budget.limit { Ok(()) } else { Err(self.out_of_memory(what)) }
    }

    /// An empty list with room for `length` items. It is for the caller to keep, and so counts
    /// only now.
    pub(crate) fn allocate<T>(&self, length: u64, what: &str) -> Result<Vec<T>> {
        let (mut list, length) = (Vec::new(), usize::try_from(length).unwrap_or(usize::MAX));
        self.reservation().make_room(&mut list, length, what).map(|()| list)
    }

    /// The refusal of `what`, which does not fit the memory limit.
    pub(crate) fn out_of_memory(&self, what: &str) -> Error {
        self.budget.refusal(what)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn reservations_share_the_limit_until_they_are_dropped() -> Result<()> {
        let runtime = Runtime::new().max_memory(100);
        let first = runtime.reserve(60, "it")?;
        assert_eq!(runtime.clone().reserve(41, "it").unwrap_err().option(), Some("max_memory"));
        let second = first.clone();
        assert_eq!(runtime.spare_memory(), 0);
        drop((first, second));
        assert_eq!(runtime.spare_memory(), 100);
        Ok(())
    }

    #[test]
    fn a_list_counts_with_its_copy_while_it_grows() {
        let runtime = Runtime::new().max_memory(16_000);
        let (mut memory, mut list) = (runtime.reservation(), Vec::new());
        while memory.make_room(&mut list, 1, "it").is_ok() {
            list.push(0_u8);
            assert_eq!(memory.bytes(), list.capacity() as u64);
        }
        assert!((7_500..=8_500).contains(&list.len()), "{}", list.len());
    }

    #[test]
    fn memory_that_the_system_lacks_is_an_error() {
        let (mut memory, mut list) = (Reservation::default(), Vec::<u8>::new());
        let error = memory.make_room(&mut list, usize::MAX / 4, "it").unwrap_err();
        assert_eq!((error.kind(), memory.bytes()), (ErrorKind::Limit, 0));
    }
}
