//! Reads paths for `walk` and `flip`, in one pass and constant memory.
//!
//! The text is cut into segments. Each is boiled down to a [`Digest`] on its own, on any thread,
//! and the digests are handed to the job in order. Text that is [`wrapped`] is first made plain.

mod batches;
mod blocks;
mod collector;
mod irregular;
mod rewriter;
mod scanner;
mod words;
mod wrapped;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Orientation;
use tilewalk_base::runtime::Runtime;

use super::foreign;
use crate::input::{Input, Lines, Source};
use collector::Collector;
use scanner::Scanner;

pub(crate) use blocks::Blocks;
pub(crate) use blocks::block::{Block, PAIRS};
pub(crate) use scanner::Digest;
pub(crate) use wrapped::{Grouping, is_data as is_path};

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
    let mut collector = Collector::new(scanner, &mut merge, skipped + 1, notes);
    let (mut listed, advise) = (Vec::new(), |error| foreign::advise(error, plan.other_job));
    if plan.is_wrapped && !cfg!(tilewalk_puzzles) {
        let mut visit = |text: &[u8]| collector.memory(text);
        let mut rewriter =
            rewriter::Rewriter::new(orientation, plan.is_parted, &mut visit, runtime);
        rewriter.read(&mut lines, plan.list)?;
        let notes;
        (notes, listed) = rewriter.finish()?;
        collector.notes.append(notes);
        collector.notes.append(lines.take_notes());
    } else if let Some((file, origin)) = lines.rest_of_file()? {
        collector.file(file, origin).map_err(advise)?;
    } else {
        match lines.into_source() {
            Source::Memory(text) => collector.memory(text),
            Source::Stream(stream) => collector.stream(stream),
        }
        .map_err(advise)?;
    }
    Ok(Remarks { notes: collector.notes.finish(), lines: LineNumbers { skipped, listed } })
}
