//! What to ask of a check.

use tilewalk_base::runtime::Runtime;
use tilewalk_base::setters;

use crate::mistakes::{ExplainOptions, Part};

/// What to ask of [`check`](super::check).
#[derive(Clone, Debug)]
pub struct CheckOptions {
    pub(super) parts: &'static [Part],
    pub(super) seed: u64,
    pub(super) messy: bool,
    pub(super) lenient: bool,
    pub(super) shrink: bool,
    pub(super) runtime: Runtime,
}

impl CheckOptions {
    /// Both parts on every valid input, with seed 0.
    pub fn new() -> Self {
        Self {
            parts: &[Part::One, Part::Two],
            seed: 0,
            messy: false,
            lenient: false,
            shrink: true,
            runtime: Runtime::new(),
        }
    }

    /// Judges this part alone.
    #[must_use]
    pub fn part(self, part: Part) -> Self {
        Self { parts: part.of([&[Part::One], &[Part::Two]]), ..self }
    }

    /// Chooses the random inputs. Only its low 53 bits count, so that JavaScript can read it back.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: seed % (1 << f64::MANTISSA_DIGITS), ..self }
    }

    /// Also tries each input with CRLF, and without its final line break.
    #[must_use]
    pub fn messy(self, messy: bool) -> Self {
        Self { messy, ..self }
    }

    /// Judges the logic alone: inputs are shaped like the puzzle's, and the solver may insist on
    /// a final line break or on none.
    #[must_use]
    pub fn lenient(self, lenient: bool) -> Self {
        Self { lenient, ..self }
    }

    /// Whether to make the input that fails as small as it can be, which is the default.
    #[must_use]
    pub fn shrink(self, shrink: bool) -> Self {
        Self { shrink, ..self }
    }

    setters!(runtime);

    /// For the right and the mistaken answers. They take no time, so they report no progress.
    pub(super) fn for_part(part: Part) -> ExplainOptions {
        ExplainOptions::new().part(part).runtime(Runtime::new().threads(1))
    }
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self::new()
    }
}
