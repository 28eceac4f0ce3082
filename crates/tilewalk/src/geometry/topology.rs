//! The size of a grid, and how its edges are joined.

use super::Bounds;

/// The size of a grid and what lies at its edges. A size of 0 has no edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Topology {
    pub(crate) width: u64,
    pub(crate) height: u64,
    /// Whether opposite edges are joined. If not, all beyond them stays empty.
    pub(crate) wraps: bool,
}

impl Topology {
    pub(crate) const NONE: Self = Self { width: 0, height: 0, wraps: false };

    /// The cells of the grid, centered as Golly centers them; `None` for the whole plane.
    pub(crate) fn region(self) -> Option<Bounds> {
        const ENDLESS: u64 = 1 << 62;
        let [width, height] = [self.width, self.height].map(|n| if n == 0 { ENDLESS } else { n });
        let start = |size: u64| -((size / 2) as i64);
        (self != Self::NONE).then(|| Bounds { x: start(width), y: start(height), width, height })
    }
}
