//! Encodes frames as a GIF: one palette for all, and in each frame only the pixels that changed.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Write};

use tilewalk_base::error::{Error, Result};

use super::bitmap;
use super::layout::{Layout, Sizing};
use super::palette::{Palette, UNCHANGED};
use super::settings::Figure;
use crate::render::geometry::Extent;
use crate::render::scene::Scene;

/// The most bytes that are spent on frames that may come again.
const CACHE_SIZE: u64 = 64 << 20;
/// How long the frames take in all, if they are neither few nor many, in seconds.
const RUNNING_TIME: f64 = 4.0;
/// How long the first and the last frame are held, in hundredths of a second.
const HOLD: [u16; 2] = [80, 200];

impl Figure {
    /// The same with the speed that suits so many frames, unless one was chosen.
    pub(crate) fn at_steady_speed(&self, frames: usize) -> Self {
        self.clone().fps(self.fps.unwrap_or((frames as f64 / RUNNING_TIME).clamp(5.0, 12.5)))
    }

    /// The time for a frame, in hundredths of a second. Browsers slow anything below 2 down.
    fn delay(&self, frames: usize) -> Result<u16> {
        let fps = self.at_steady_speed(frames).fps.filter(|fps| (0.01..=50.0).contains(fps));
        let error = || {
            Error::bad_option("a GIF cannot have that speed")
                .with_option("choose from 0.01 to 50", "fps")
        };
        fps.map(|fps| (100.0 / fps).round() as u16).ok_or_else(error)
    }
}

pub(super) fn write(
    figure: &Figure,
    extent: Extent,
    frames: &mut dyn ExactSizeIterator<Item = Result<(Scene, String)>>,
    out: &mut dyn Write,
) -> Result<()> {
    let count = frames.len();
    let delay = figure.delay(count)?;
    let first = frames.next().ok_or_else(|| Error::empty("a frame to animate"))??;
    let layout = Layout::new(figure, Sizing::GIF, &first.0, extent)?;
    let mut memory = bitmap::reserve(&layout.view, layout.device_size(), &figure.runtime)?;
    let palette = Palette::new(&first.0, &layout.theme);
    let (width, height) = layout.device_size();
    let (width, height) = (width as u16, height as u16);
    let table: Vec<u8> = palette.colors.iter().flat_map(|color| color.0).collect();
    let mut encoder = gif::Encoder::new(out, width, height, &table).map_err(io_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;

    let room = CACHE_SIZE.min(figure.runtime.spare_memory() / 8);
    memory.grow(room, "the frames")?;
    let mut cache = FrameCache { layout, palette, rgba: Vec::new(), drawn: VecDeque::new(), room };
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for (index, frame) in std::iter::once(Ok(first)).chain(frames).enumerate() {
        let (scene, caption) = frame?;
        let changes = cache.draw(scene, &caption).iter().zip(&mut shown).map(|(&now, shown)| {
            if std::mem::replace(shown, now) == now { UNCHANGED } else { now }
        });
        let delay = match index {
            _ if figure.fps.is_some() => delay,
            _ if index + 1 == count => HOLD[1],
            0 => HOLD[0],
            _ => delay,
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

/// Draws each distinct scene once, so that an oscillator costs its period and not its frames.
struct FrameCache {
    layout: Layout,
    palette: Palette,
    rgba: Vec<u8>,
    /// Scenes and their pixels, the latest first.
    drawn: VecDeque<(Scene, Vec<u8>)>,
    /// The bytes that they may take. The latest two are kept in any case.
    room: u64,
}

impl FrameCache {
    /// The whole frame, as indices into the palette.
    fn draw(&mut self, scene: Scene, caption: &str) -> &[u8] {
        let known = self.drawn.iter().position(|(earlier, _)| earlier.looks_like(&scene));
        let pixels = if let Some((_, mut pixels)) = known.and_then(|at| self.drawn.remove(at)) {
            bitmap::draw_caption(&self.layout, caption, &mut self.rgba);
            pixels[..self.layout.caption_pixels()]
                .copy_from_slice(&self.palette.indices(&self.rgba));
            pixels
        } else {
            let mut used = 0;
            let fitting = self.drawn.iter().take_while(|(scene, pixels)| {
                used += scene.memory() + pixels.len() as u64;
                used <= self.room
            });
            self.drawn.truncate(fitting.count().max(1));
            self.layout.follow(&scene);
            bitmap::draw(&self.layout, &scene, caption, &mut self.rgba);
            self.palette.indices(&self.rgba)
        };
        self.drawn.push_front((scene, pixels));
        &self.drawn[0].1
    }
}
