//! Scans one segment of a text into a job's digest of it.

use fearless_simd::{Simd, dispatch};
use tilewalk_base::error::Result;
use tilewalk_base::geometry::Orientation;
use tilewalk_base::runtime::Runtime;

use super::blocks::Blocks;
use super::blocks::block::Style;
use super::irregular;

/// What a job needs to know of a segment, wherever on the floor that segment starts.
pub(crate) trait Digest: Send + Sized {
    /// Must visit all blocks, and be `inline(always)` to run on vector instructions.
    fn of<S: Simd>(blocks: &mut Blocks<S>) -> Self;
}

#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    pub(crate) orientation: Orientation,
    /// Whether the steps are parted, so that the first two that are not deserve a note.
    pub(crate) seeks_join: bool,
    pub(crate) runtime: &'a Runtime,
}

pub(crate) struct Scanned<D> {
    pub(super) digest: D,
    pub(super) lines: u64,
    pub(super) has_joined_steps: bool,
    pub(super) ends_in_comment: bool,
    /// Whether each character is one byte, which saves counting them.
    pub(super) is_plain: bool,
}

impl Scanner<'_> {
    /// Scans one segment, or gives the offset of its first fault.
    pub(super) fn segment<D: Digest>(
        self,
        text: &[u8],
        mut in_comment: bool,
    ) -> Result<Scanned<D>, usize> {
        if !in_comment && let Ok(scanned) = self.plain(text) {
            return Ok(scanned);
        }
        let scanned = self.plain(&irregular::tidy(text, &mut in_comment))?;
        Ok(Scanned { ends_in_comment: in_comment, is_plain: false, ..scanned })
    }

    #[inline(never)]
    fn plain<D: Digest>(self, text: &[u8]) -> Result<Scanned<D>, usize> {
        let level = self.runtime.level;
        // An instance for each case, in which these are constants. Flat steps are seldom unparted.
        let style = |orientation, is_parted| Style { orientation, is_parted };
        match (self.orientation, self.seeks_join) {
            // One copy of the scanner serves the widgets.
            (orientation, seeks_join) if cfg!(tilewalk_compact) => {
                let is_parted = seeks_join || orientation == Orientation::Flat;
                dispatch!(level, simd => digest(simd, text, style(orientation, is_parted)))
            }
            (Orientation::Flat, _) => {
                dispatch!(level, simd => digest(simd, text, style(Orientation::Flat, true)))
            }
            (Orientation::Pointy, true) => {
                dispatch!(level, simd => digest(simd, text, style(Orientation::Pointy, true)))
            }
            (Orientation::Pointy, false) => {
                dispatch!(level, simd => digest(simd, text, style(Orientation::Pointy, false)))
            }
        }
    }
}

#[inline(always)]
fn digest<S: Simd, D: Digest>(simd: S, text: &[u8], style: Style) -> Result<Scanned<D>, usize> {
    let mut blocks = Blocks::new(simd, text, style);
    let digest = D::of(&mut blocks);
    if blocks.faulty
        && let Some(fault) = blocks.first_fault()
    {
        return Err(fault);
    }
    let Blocks { lines, has_joined_steps, .. } = blocks;
    Ok(Scanned { digest, lines, has_joined_steps, ends_in_comment: false, is_plain: true })
}
