//! The highest state in a file, which is held against the rule once that is known.

use tilewalk_base::error::{Error, Location, Result};
use tilewalk_base::rule::Rule;

/// A state above 1, and the first cell that has it.
#[derive(Default)]
pub(super) struct HighestState(u8, Option<Location>);

impl HighestState {
    pub(super) fn state(&self) -> u8 {
        self.0
    }

    #[inline]
    pub(super) fn note(&mut self, state: u8, place: impl FnOnce() -> Location) {
        if state > self.0.max(1) {
            *self = Self(state, Some(place()));
        }
    }

    /// Refuses it if the rule lacks it.
    pub(super) fn check(&self, rule: &Rule) -> Result<()> {
        rule.check_state(self.0).map_err(|error| self.1.iter().cloned().fold(error, Error::at))
    }
}
