//! Thins a job's table to what a chart can show, without losing a peak or an oscillation.

use tilewalk_base::error::Result;
use tilewalk_core::universe::Universe;

use super::strides;
use crate::render::Span;

/// As many spans as a chart has room for.
const SPANS: u64 = 600;
/// The generations in a row that are counted of each span, if it has more.
const BURST: u64 = 64;

/// Each value counts. The first is at the position `first`, and the last `length` later.
pub(super) fn spans(values: impl Iterator<Item = u64>, first: u64, length: u64) -> Vec<Span> {
    let (width, mut spans) = (length.div_ceil(SPANS).max(1), Vec::new());
    for (offset, value) in (0..).zip(values) {
        add(
            &mut spans,
            first + if offset == length { length } else { offset - offset % width },
            value as f64,
        );
    }
    spans
}

/// Runs `length` generations. Gives the spans of the population, and notes.
pub(super) fn populations(
    universe: &mut Universe,
    length: u64,
    unit: &'static str,
) -> Result<(Vec<Span>, Vec<String>)> {
    let (first, starts) = (universe.generation(), strides::sample(length, SPANS));
    let (mut spans, mut has_skipped) = (Vec::new(), false);
    for (&start, &next) in starts.iter().zip(&starts[1..]) {
        let counted = (next - start).min(BURST);
        for _ in 0..counted {
            add(&mut spans, first + start, universe.population() as f64);
            universe.advance_in(unit, 1)?;
        }
        has_skipped |= counted < next - start;
        universe.advance_in(unit, next - start - counted)?;
    }
    add(&mut spans, first + length, universe.population() as f64);
    let note =
        format!("the chart counts {BURST} {unit} in a row at each of {} places", starts.len() - 1);
    Ok((spans, Vec::from_iter(has_skipped.then_some(note))))
}

fn add(spans: &mut Vec<Span>, position: u64, value: f64) {
    match spans.last_mut().filter(|span| span.position == position) {
        Some(span) => (span.least, span.most) = (value.min(span.least), value.max(span.most)),
        None => spans.push(Span { position, least: value, most: value }),
    }
}
