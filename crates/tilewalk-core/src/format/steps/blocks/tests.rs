//! The tables against plain rules, for every pair of bytes.

use fearless_simd::dispatch;
use tilewalk_base::geometry::Direction;
use tilewalk_base::runtime::simd_levels;

use super::*;

/// What the scanner makes of a text: its steps and lines and whether steps are joined, or a fault.
type Outcome = Option<(Vec<Direction>, u64, bool)>;

fn plain(text: &[u8], orientation: Orientation) -> Outcome {
    let (mut steps, mut lines, mut is_joined, mut after_step) = (Vec::new(), 0, false, false);
    let lowercase = text.to_ascii_lowercase();
    let mut rest = &lowercase[..];
    while let Some(byte) = rest.first() {
        let name = |step: &Direction| step.name(orientation).as_bytes();
        let fitting = Direction::ALL.into_iter().filter(|step| rest.starts_with(name(step)));
        let step = fitting.max_by_key(|step| name(step).len());
        if step.is_none() && !b"\n\r\t ,;\"'".contains(byte) {
            return None;
        }
        lines += u64::from(*byte == b'\n' || *byte == b'\r' && !rest.starts_with(b"\r\n"));
        is_joined |= after_step && step.is_some();
        after_step = step.is_some();
        steps.extend(step);
        rest = &rest[step.map_or(1, |step| name(&step).len())..];
    }
    Some((steps, lines, is_joined))
}

#[inline(always)]
fn scan<S: Simd>(simd: S, text: &[u8], orientation: Orientation) -> Outcome {
    let (mut blocks, mut steps) =
        (Blocks::new(simd, text, Style { orientation, is_parted: true }), Vec::new());
    blocks.for_each(|block| {
        steps.extend(
            tilewalk_base::grid::chunk::set_bits(block.steps).flat_map(|at| block.direction(at)),
        );
    });
    (!blocks.faulty).then_some((steps, blocks.lines, blocks.has_joined_steps))
}

#[test]
fn every_byte_beside_every_known_one_reads_as_the_plain_rules_say() {
    for (known, any) in b"nsewNSEW\n\r\t ,;\"'".iter().flat_map(|&a| (0..=255).map(move |b| (a, b)))
    {
        for text in [[known, any], [any, known]] {
            for orientation in [Orientation::Flat, Orientation::Pointy] {
                for (name, level) in simd_levels() {
                    let got = dispatch!(level, simd => scan(simd, &text, orientation));
                    assert_eq!(got, plain(&text, orientation), "{text:?}, {orientation}, {name}");
                }
            }
        }
    }
}
