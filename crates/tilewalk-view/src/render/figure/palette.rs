//! The 255 colors of an animation.

use rustc_hash::FxHashMap;

use crate::render::color::Color;
use crate::render::packed_color::PackedColor;
use crate::render::scene::Scene;
use crate::render::theme::Theme;

/// The index of "as in the frame before".
pub(super) const UNCHANGED: u8 = 255;

/// The colors of a scene and the blends between them, which are all that smoothing makes.
pub(super) struct Palette {
    pub(super) colors: Vec<Color>,
    known: FxHashMap<[u8; 4], u8>,
}

impl Palette {
    pub(super) fn new(scene: &Scene, theme: &Theme) -> Self {
        let mut pure = vec![theme.background, theme.empty, theme.text];
        let layers = scene.layers.iter().map(|layer| theme.color(layer.style.role));
        for color in layers.chain(scene.legend(theme).iter().map(|entry| entry.color)) {
            pure.extend((!pure.contains(&color)).then_some(color));
        }
        pure.truncate(UNCHANGED.into());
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

    /// The index of the nearest color for each pixel.
    pub(super) fn indices(&mut self, rgba: &[u8]) -> Vec<u8> {
        let (mut last, mut index) = ([0; 4], 0);
        let indices = rgba.as_chunks().0.iter().map(|&pixel| {
            // Most pixels have the color of the one before.
            if pixel != last {
                (last, index) = (pixel, self.index(pixel));
            }
            index
        });
        indices.collect()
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
