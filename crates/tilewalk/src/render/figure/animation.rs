//! Encodes frames as a GIF: one palette for all, and in each frame only the pixels that changed.

use std::borrow::Cow;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::layout::{Layout, Sizing};
use super::{Figure, bitmap};
use crate::error::{Error, Result};
use crate::render::geometry::Extent;
use crate::render::packed_color::PackedColor;
use crate::render::scene::Scene;
use crate::render::theme::{Color, Theme};

/// The index of "as in the frame before".
const UNCHANGED: u8 = 255;
/// In hundredths of a second: how long the frames take in all, if there are enough of them.
const RUNNING_TIME: usize = 800;
/// How long the first and the last frame are held.
const HOLD: [u16; 2] = [80, 200];

pub(super) fn write(
    figure: &Figure,
    extent: Extent,
    frames: &mut dyn ExactSizeIterator<Item = Result<(Scene, String)>>,
    out: &mut dyn Write,
) -> Result<()> {
    let count = frames.len();
    let first = frames.next().ok_or_else(|| Error::empty("a frame to animate"))??;
    let layout = Layout::new(figure, Sizing::GIF, &first.0, extent)?;
    let mut palette = Palette::new(&first.0, &figure.theme);
    let (width, height) = layout.device_size();
    let (width, height) = (width as u16, height as u16);
    let table: Vec<u8> = palette.colors.iter().flat_map(|color| color.0).collect();
    let mut encoder = gif::Encoder::new(out, width, height, &table).map_err(io_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;

    let (mut rgba, mut shown) =
        (Vec::new(), vec![UNCHANGED; usize::from(width) * usize::from(height)]);
    for (index, frame) in std::iter::once(Ok(first)).chain(frames).enumerate() {
        let (scene, caption) = frame?;
        bitmap::draw(&layout, &scene, &caption, &mut rgba);
        let (mut last, mut now) = ([0; 4], 0);
        let changes = rgba.as_chunks().0.iter().zip(&mut shown).map(|(&pixel, shown)| {
            // Most pixels have the color of the one before.
            if pixel != last {
                (last, now) = (pixel, palette.index(pixel));
            }
            if std::mem::replace(shown, now) == now { UNCHANGED } else { now }
        });
        let delay = match index {
            _ if index + 1 == count => HOLD[1],
            0 => HOLD[0],
            _ => (RUNNING_TIME / count).clamp(8, 60) as u16,
        };
        let (buffer, transparent) = (Cow::Owned(changes.collect()), Some(UNCHANGED));
        let dispose = gif::DisposalMethod::Keep;
        let frame =
            gif::Frame { width, height, delay, dispose, transparent, buffer, ..Default::default() };
        encoder.write_frame(&frame).map_err(io_error)?;
        figure.runtime.report("frames", index as u64 + 1, Some(count as u64))?;
    }
    Ok(encoder.into_inner().map_err(io_error)?.flush()?)
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// The colors of a scene and the blends between them, which are all that smoothing makes.
struct Palette {
    colors: Vec<Color>,
    known: FxHashMap<[u8; 4], u8>,
}

impl Palette {
    fn new(scene: &Scene, theme: &Theme) -> Self {
        let mut pure = vec![theme.background, theme.empty, theme.text];
        let layers = scene.layers.iter().map(|layer| theme.color(layer.style.role));
        for color in layers.chain(scene.legend(theme).iter().map(|entry| entry.color)) {
            pure.extend((!pure.contains(&color)).then_some(color));
        }
        let pairs = pure.len() * (pure.len() - 1) / 2;
        // More shades than these would only make the file larger.
        let shades = ((usize::from(UNCHANGED) - pure.len()) / pairs).min(7);
        let mut colors = pure.clone();
        for (index, &one) in pure.iter().enumerate() {
            for &other in &pure[..index] {
                let [one, other] = [one, other].map(PackedColor::of);
                let shade =
                    |shade: usize| one.mix(other, shade as f64 / (shades + 1) as f64).color();
                colors.extend((1..=shades).map(shade));
            }
        }
        colors.resize(256, theme.background);
        Self { colors, known: FxHashMap::default() }
    }

    fn index(&mut self, pixel: [u8; 4]) -> u8 {
        *self.known.entry(pixel).or_insert_with(|| {
            let error = |&index: &u8| -> u32 {
                let channels = self.colors[usize::from(index)].0.into_iter().zip(pixel);
                channels.map(|(ours, wanted)| u32::from(ours.abs_diff(wanted)).pow(2)).sum()
            };
            (0..UNCHANGED).min_by_key(error).unwrap_or_default()
        })
    }
}
