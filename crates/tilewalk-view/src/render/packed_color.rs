//! A color spread over a word, so that one multiplication blends all three channels.
//!
//! ```text
//! 00000000 00000000  00000000 gggggggg  00000000 bbbbbbbb  00000000 rrrrrrrr
//! ```

use super::color::Color;

const CHANNELS: u64 = 0x00ff_00ff_00ff;
const HALVES: u64 = 0x0080_0080_0080;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct PackedColor(u64);

impl PackedColor {
    #[inline]
    pub(super) fn of(Color([red, green, blue]): Color) -> Self {
        Self::of_pixel([red, green, blue, 0])
    }

    #[inline]
    pub(super) fn of_pixel(pixel: [u8; 4]) -> Self {
        let word = u64::from(u32::from_le_bytes(pixel));
        Self((word | word << 24) & CHANNELS)
    }

    pub(super) fn color(self) -> Color {
        let [red, green, blue, _] = self.pixel();
        Color([red, green, blue])
    }

    /// An opaque pixel of this color.
    #[inline]
    pub(super) fn pixel(self) -> [u8; 4] {
        ((self.0 | self.0 >> 24) as u32 | 0xff00_0000).to_le_bytes()
    }

    /// Lays `other` over this, with an opacity in 256ths.
    #[inline]
    pub(super) fn blend(self, other: Self, share: u64) -> Self {
        Self((self.0 * (256 - share) + other.0 * share + HALVES) >> 8 & CHANNELS)
    }

    /// Lays `other` over this, with an opacity that is cut to lie from 0 to 1.
    #[inline]
    pub(super) fn mix(self, other: Self, opacity: f64) -> Self {
        self.blend(other, ((opacity * 256.0) as i32).clamp(0, 256) as u64)
    }
}
