//! The size of a figure, and the places of its caption, its scene and its legend.

use std::ops::RangeInclusive;

use tilewalk_base::error::{Error, Result};

use super::settings::Figure;
use crate::render::geometry::{Extent, Point};
use crate::render::mark::Mark;
use crate::render::overlay::Shape;
use crate::render::scene::{LegendEntry, Scene};
use crate::render::theme::Theme;
use crate::render::view::{CELL_REACH, CUTOUT_RADIUS, MARGIN, View};

/// The widths that can be asked for, in device pixels.
const WIDTHS: RangeInclusive<u32> = 400..=16384;
/// The size of a cell when there is room to spare.
const ROOMY_CELL: f64 = 40.0;
/// The height of the caption's band, above the scene.
pub(super) const CAPTION_HEIGHT: f64 = 36.0;
/// The space at the left and right of the lettering.
pub(super) const INDENT: f64 = 14.0;
/// The width of a character, which is the same for all.
pub(super) const LETTER_WIDTH: f64 = 7.5;
/// From the middle of a legend's mark to its label.
pub(super) const LABEL_OFFSET: f64 = 14.0;
/// The size of a cell in the legend.
pub(super) const SWATCH: f64 = 14.0;
/// Half the room for a legend's mark.
const MARK_RADIUS: f64 = 8.0;
const LINE_HEIGHT: f64 = 22.0;

/// How a format is sized unless a width is asked for.
#[derive(Clone, Copy)]
pub(super) struct Sizing {
    widest: f64,
    pixel_ratio: f64,
}

impl Sizing {
    pub(super) const SVG: Self = Self { widest: 800.0, pixel_ratio: 1.0 };
    pub(super) const PNG: Self = Self { widest: 800.0, pixel_ratio: 2.0 };
    pub(super) const GIF: Self = Self { widest: 520.0, pixel_ratio: 1.5 };
}

pub(super) struct Layout<'a> {
    pub(super) theme: &'a Theme,
    /// The scene, as wide as the figure and below the caption.
    pub(super) view: View,
    /// Each entry, with the middle of its mark.
    pub(super) legend: Vec<(LegendEntry, Point)>,
    pub(super) height: f64,
}

impl<'a> Layout<'a> {
    pub(super) fn new(
        figure: &'a Figure,
        sizing: Sizing,
        scene: &Scene,
        extent: Extent,
    ) -> Result<Self> {
        let span = extent.size() + Point::new(2.0, 2.0) * CELL_REACH;
        let (width, pixel_ratio, largest_cell) = match figure.width {
            None => {
                let roomy = span.x.max(span.y) * ROOMY_CELL + 2.0 * MARGIN;
                (
                    (roomy.clamp(440.0, sizing.widest) / 2.0).round() * 2.0,
                    sizing.pixel_ratio,
                    ROOMY_CELL,
                )
            }
            Some(pixels) if WIDTHS.contains(&pixels) => {
                // The sizes in which there is a font.
                let ratio = (f64::from(pixels / 300) / 2.0).clamp(1.0, sizing.pixel_ratio);
                (f64::from(pixels) / ratio, ratio, 4096.0)
            }
            Some(pixels) => {
                let error = Error::bad_option(format!("a picture cannot be {pixels} pixels wide"));
                return Err(error.with_option("choose from 400 to 16384", "width"));
            }
        };
        let scale = ((width - 2.0 * MARGIN) / span.x.max(span.y)).min(largest_cell);
        // Even, so that it is whole in device pixels too.
        let height = ((span.y * scale / 2.0 + MARGIN).round() * 2.0).max(60.0);
        let view = View { scale, pixel_ratio, ..View::fit(scene.tiling, extent, width, height) };

        let mut at = Point::new(INDENT, CAPTION_HEIGHT + height + LINE_HEIGHT / 2.0 + 4.0);
        let place = |entry: LegendEntry| {
            let length = MARK_RADIUS + LABEL_OFFSET + entry.label.len() as f64 * LETTER_WIDTH;
            if at.x > INDENT && at.x + length > width - INDENT {
                at = Point::new(INDENT, at.y + LINE_HEIGHT);
            }
            let middle = at + Point::new(MARK_RADIUS, 0.0);
            at.x += length + 16.0;
            (entry, middle)
        };
        let legend = scene.legend(&figure.theme).into_iter().map(place).collect();
        Ok(Self { theme: &figure.theme, view, legend, height: at.y + LINE_HEIGHT - 1.0 })
    }

    pub(super) fn device_size(&self) -> (u32, u32) {
        (self.view.device_size().0, (self.height * self.view.pixel_ratio).round() as u32)
    }

    /// The device pixels above the scene.
    pub(super) fn caption_pixels(&self) -> usize {
        self.device_size().0 as usize * (CAPTION_HEIGHT * self.view.pixel_ratio) as usize
    }

    /// The mark of a legend's entry, in device pixels. For a cell it is what is cut out of it.
    pub(super) fn sample(&self, entry: &LegendEntry, middle: Point) -> Shape {
        let projection = self.view.projection();
        let (middle, size) = (middle * projection.ratio, SWATCH * projection.ratio);
        let half = Point::new(size / 2.0, 0.0);
        match entry.mark {
            mark if mark.is_cell() => Shape::new(
                projection.cutout(mark),
                vec![middle],
                CUTOUT_RADIUS * size,
                self.theme.background,
            ),
            mark @ (Mark::Line | Mark::Dashes) => {
                Shape::new(mark, vec![middle - half, middle + half], size / 6.2, entry.color)
            }
            Mark::Arrow => Shape::arrowhead(middle, Point::new(0.3 * size, 0.0), entry.color),
            mark => Shape::new(mark, vec![middle], 0.43 * size, entry.color),
        }
    }

    /// As many whole words of a caption as fit: a number that was cut would be a wrong one.
    pub(super) fn fit_caption(&self, caption: &str) -> String {
        let room = ((self.view.width - 2.0 * INDENT) / LETTER_WIDTH) as usize;
        let mut caption = caption.replace(char::is_control, " ");
        while caption.chars().count() > room {
            let words = caption.trim_end_matches(" ...").rsplit_once(' ').unwrap_or_default().0;
            caption = format!("{words} ...");
        }
        caption
    }
}
