//! The formats in which a pattern is written.

use tilewalk_base::error::Result;
use tilewalk_base::runtime::Runtime;

/// A format in which a [`Pattern`](crate::pattern::Pattern) can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PatternFormat {
    /// Golly's `.rle`, with the position, the generation and the rule.
    Rle,
    /// Plaintext `.cells`. The position, the generation and the rule go into comments.
    Cells,
    /// A `.txt` grid of `@` and `.`, with hexagons in staggered rows. Unless the rule is Life or the
    /// cells were peeled, a comment above them has the rule, the position and the generation.
    Text,
    /// Golly's `.mc`, a quadtree whose equal branches are written once.
    Macrocell,
}

pub(crate) fn check_text_size(columns: u64, rows: u64, runtime: &Runtime) -> Result<()> {
    let what = format!("a text of {columns} x {rows} characters (.rle or .mc would be smaller)");
    runtime.check_limit(columns.saturating_mul(rows), &what)
}
