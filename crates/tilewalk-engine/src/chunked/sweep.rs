//! One generation of the chunks that are awake, on one thread or several.
//!
//! A chunk reads its neighbors in the old layer and writes only itself in the new one, so threads
//! can split the new layer between them and need no locks.

use tilewalk_base::runtime::SHARES_PER_THREAD;

use super::board::Board;
use super::node::Slot;
use super::pass::{Pass, Span, StepParams, StepReport};
use crate::IS_COMPACT;

/// Computes the next generation and makes it the board's present one.
#[inline]
pub(super) fn sweep(board: &mut Board, params: StepParams, report: &mut StepReport) {
    let Board { now, before, nodes, awake, is_sorted, borders, .. } = board;
    let StepParams { runtime, .. } = params;
    let shares = match runtime.is_worth_sharing(awake.len()) && runtime.threads.count() > 1 {
        true => {
            (SHARES_PER_THREAD * runtime.threads.count()).min(awake.len() / runtime.work_sizes.task)
        }
        false => 1,
    };
    if (awake.len() > 64 || shares > 1) && !std::mem::replace(is_sorted, true) {
        // In order of their slots, chunks are near in memory and easy to divide.
        // The stable sort is faster on a list that is nearly in order, but is more code.
        if IS_COMPACT { awake.sort_unstable() } else { awake.sort() }
    }
    let (pass, old) = (Pass { nodes, borders, params }, &*now);
    (report.changed, report.growth) = (0, 0);
    if shares == 1 {
        pass.run(awake, old, &mut Span::of(before), report);
    } else {
        let (mut rest, size) = (Span::of(before), awake.len().div_ceil(shares));
        let parts =
            awake.chunks(size).map(|slots| (slots, rest.split_off(slots[slots.len() - 1] + 1)));
        let run = |(slots, mut new): (&[Slot], Span)| {
            let mut report = StepReport::default();
            pass.run(slots, old, &mut new, &mut report);
            report
        };
        runtime.threads.map(parts.collect(), run).into_iter().for_each(|part| report.add(part));
    }
    std::mem::swap(now, before);
}
