//! Reads paths for `walk` and `flip`, in one pass and constant memory.
//!
//! The text is cut into segments. Each is boiled down to a [`Digest`] on its own, on any thread,
//! and the digests are handed to the job in order. Text that is [`wrapped`] is first made plain.

mod batches;
mod blocks;
mod irregular;
mod reading;
mod rewriter;
mod words;
mod wrapped;

use fearless_simd::{Simd, dispatch};

use crate::error::Result;
use crate::geometry::Orientation;
use crate::input::{Input, Lines, Source};
use crate::runtime::Runtime;
use blocks::Style;
use reading::Reading;

pub(crate) use blocks::{Block, Blocks, PAIRS};

/// What a job needs to know of a segment, wherever on the floor that segment starts.
pub(crate) trait Digest: Send + Sized {
    /// Must visit all blocks, and be `inline(always)` to run on vector instructions.
    fn of<S: Simd>(blocks: &mut Blocks<S>) -> Self;
}

/// What a job makes of its steps.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grouping {
    OnePath,
    /// A path for each line, or for each item of a list.
    Paths,
}

/// What a scan found beside the steps.
pub(crate) struct Remarks {
    pub(crate) notes: Vec<String>,
    pub(crate) lines: LineNumbers,
}

/// Which line of the input each line that the digests saw came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineNumbers {
    /// The lines above the first that they saw.
    skipped: u64,
    /// All of the numbers, if the text was rewritten.
    listed: Vec<u64>,
}

impl LineNumbers {
    pub(crate) fn get(&self, index: usize) -> u64 {
        self.listed.get(index).copied().unwrap_or(self.skipped + index as u64 + 1)
    }
}

/// Hands the digest of each segment of the input to `merge`, in order.
pub(crate) fn scan<D: Digest>(
    input: Input,
    (orientation, grouping): (Orientation, Grouping),
    runtime: &Runtime,
    mut merge: impl FnMut(D) -> Result<()> + Send,
) -> Result<Remarks> {
    let mut lines = Lines::new(input, runtime)?;
    let plan = wrapped::enter(&mut lines, grouping)?;
    let (mut notes, skipped) = (lines.take_notes(), lines.count());
    notes.append(plan.notes);
    let scanner = Scanner { orientation, seeks_join: plan.is_parted && !plan.is_wrapped, runtime };
    let mut reading = Reading::new(scanner, &mut merge, skipped + 1, notes);
    let mut listed = Vec::new();
    if plan.is_wrapped {
        let mut visit = |text: &[u8]| reading.memory(text);
        let mut rewriter =
            rewriter::Rewriter::new(orientation, plan.is_parted, &mut visit, runtime);
        rewriter.read(&mut lines, plan.list)?;
        let notes;
        (notes, listed) = rewriter.finish()?;
        reading.notes.append(notes);
        reading.notes.append(lines.take_notes());
    } else if let Some((file, origin)) = lines.rest_of_file()? {
        reading.file(file, origin)?;
    } else {
        match lines.into_source() {
            Source::Memory(text) => reading.memory(text)?,
            Source::Stream(stream) => reading.stream(stream)?,
        }
    }
    Ok(Remarks { notes: reading.notes.finish(), lines: LineNumbers { skipped, listed } })
}

#[derive(Clone, Copy)]
struct Scanner<'a> {
    orientation: Orientation,
    /// Whether the steps are parted, so that the first two that are not deserve a note.
    seeks_join: bool,
    runtime: &'a Runtime,
}

struct Scanned<D> {
    digest: D,
    lines: u64,
    has_joined_steps: bool,
    ends_in_comment: bool,
    /// Whether each character is one byte, which saves counting them.
    is_plain: bool,
}

impl Scanner<'_> {
    /// Scans one segment, or gives the offset of its first fault.
    fn segment<D: Digest>(self, text: &[u8], mut in_comment: bool) -> Result<Scanned<D>, usize> {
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
