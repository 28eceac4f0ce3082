//! How a job asks its [`Runtime`] for memory.

use std::sync::Arc;

use super::Runtime;
use super::budget::{Budget, Reservation};
use crate::error::{Error, Result};

impl Runtime {
    /// Refuses work that would need more than this many bytes in all, or more than the system grants.
    ///
    /// All that is made with this runtime or a clone of it counts, for as long as it is kept.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.budget = Budget::new(Some(bytes));
        self
    }

    /// The limit in bytes: the one that was set, or else the default.
    pub fn memory_limit(&self) -> u64 {
        self.budget.limit
    }

    /// The bytes that could be reserved now.
    pub fn spare_memory(&self) -> u64 {
        self.budget.limit.saturating_sub(self.budget.used()).min(self.budget.left_by_system())
    }

    /// A reservation of no bytes yet.
    pub fn reservation(&self) -> Reservation {
        Reservation { budget: Some(Arc::clone(&self.budget)), bytes: 0 }
    }

    /// Has a reservation count against this budget from now on.
    pub fn adopt(&self, reservation: &mut Reservation) {
        let bytes = std::mem::replace(reservation, self.reservation()).bytes;
        reservation.record(bytes);
    }

    /// Sets `bytes` aside for `what`.
    pub fn reserve(&self, bytes: u64, what: &str) -> Result<Reservation> {
        let mut reservation = self.reservation();
        reservation.grow(bytes, what).map(|()| reservation)
    }

    /// Refuses if `what` would not fit beside all that is held now.
    pub fn check_memory(&self, bytes: u64, what: &str) -> Result<()> {
        self.reserve(bytes, what).map(drop)
    }

    /// Refuses if `what`, which is not held, is larger than the whole limit.
    pub fn check_limit(&self, bytes: u64, what: &str) -> Result<()> {
        if bytes <= self.budget.limit { Ok(()) } else { Err(self.out_of_memory(what)) }
    }

    /// An empty list with room for `length` items. It is for the caller to keep, and so counts
    /// only now.
    pub fn allocate<T>(&self, length: u64, what: &str) -> Result<Vec<T>> {
        let (mut list, length) = (Vec::new(), usize::try_from(length).unwrap_or(usize::MAX));
        self.reservation().make_room(&mut list, length, what).map(|()| list)
    }

    /// The refusal of `what`, which does not fit the memory limit.
    pub fn out_of_memory(&self, what: &str) -> Error {
        self.budget.refusal(what)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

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
