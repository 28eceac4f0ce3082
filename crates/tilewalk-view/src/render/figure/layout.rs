//! The size of a figure, and the places of its caption, its scene and its legend.

use std::ops::RangeInclusive;

use tilewalk_base::error::{Error, Result};

use super::settings::{Figure, Size};
use crate::render::geometry::{Extent, Point, Tiling};
use crate::render::mark::Mark;
use crate::render::overlay::Shape;
use crate::render::scene::{LegendEntry, Scene};
use crate::render::theme::Theme;
use crate::render::view::{CELL_REACH, CUTOUT_RADIUS, MARGIN, View};

/// The widths that leave room for lettering, in device pixels. No side passes their end.
const WIDTHS: RangeInclusive<u32> = 400..=16384;
/// The size of a bare picture's cell when there is room to spare, in device pixels.
const BARE_CELL: f64 = 16.0;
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
    /// The size of a cell when there is room to spare.
    roomy_cell: f64,
    pixel_ratio: f64,
}

impl Sizing {
    pub(super) const SVG: Self = Self { widest: 800.0, roomy_cell: 40.0, pixel_ratio: 1.0 };
    pub(super) const PNG: Self = Self { widest: 800.0, roomy_cell: 40.0, pixel_ratio: 2.0 };
    pub(super) const GIF: Self = Self { widest: 640.0, roomy_cell: 20.0, pixel_ratio: 1.0 };
}

pub(super) struct Layout {
    pub(super) theme: Theme,
    /// The scene, as wide as the figure and below the caption.
    pub(super) view: View,
    /// Each entry, with the middle of its mark.
    pub(super) legend: Vec<(LegendEntry, Point)>,
    pub(super) height: f64,
    /// The height of the caption's band, which a bare picture does not have.
    pub(super) top: f64,
    /// The middle of the extent.
    middle: Point,
}

/// The view of a picture with a caption, whose margin leaves room for marks at the rim.
fn captioned(size: Size, sizing: Sizing, tiling: Tiling, extent: Extent) -> Result<View> {
    let span = extent.size() + Point::new(2.0, 2.0) * CELL_REACH;
    let fitting = |width: f64| (width - 2.0 * MARGIN) / span.x.max(span.y);
    // Even, so that it is whole in device pixels too.
    let even = |pixels: f64| (pixels / 2.0).round() * 2.0;
    let (width, pixel_ratio, scale) = match size {
        Size::Suitable => {
            let roomy = span.x.max(span.y) * sizing.roomy_cell + 2.0 * MARGIN;
            let width = even(roomy.clamp(440.0, sizing.widest));
            (width, sizing.pixel_ratio, fitting(width).min(sizing.roomy_cell))
        }
        Size::Width(pixels) => {
            let (width, ratio) = lettered_width(pixels, sizing.pixel_ratio)?;
            (width, ratio, fitting(width).min(4096.0))
        }
        Size::Cell(pixels) => {
            let scale = f64::from(pixels);
            (even(span.x * scale + 2.0 * MARGIN).max(440.0), 1.0, scale)
        }
    };
    let height = even(span.y * scale + 2.0 * MARGIN).max(60.0);
    Ok(View { scale, pixel_ratio, ..View::fit(tiling, extent, width, height) })
}

/// A width in device pixels as a width and a pixel ratio for which there is a font.
pub(super) fn lettered_width(pixels: u32, highest_ratio: f64) -> Result<(f64, f64)> {
    if !WIDTHS.contains(&pixels) {
        let error =
            Error::bad_option(format!("a picture with lettering cannot be {pixels} pixels wide"));
        return Err(error.with_option("choose from 400 to 16384", "width"));
    }
    let ratio = (f64::from(pixels / 300) / 2.0).clamp(1.0, highest_ratio);
    Ok((f64::from(pixels) / ratio, ratio))
}

/// The view of the cells alone. Where they have a pixel or more, that is a whole number.
fn bare(size: Size, sizing: Sizing, tiling: Tiling, extent: Extent) -> View {
    let span = extent.size() + tiling.cell_size();
    let scale = match size {
        Size::Suitable => {
            let fitting = sizing.widest * sizing.pixel_ratio / span.x.max(span.y);
            if fitting < 1.0 { fitting } else { fitting.floor().min(BARE_CELL) }
        }
        Size::Width(pixels) => f64::from(pixels) / span.x,
        Size::Cell(pixels) => pixels.into(),
    };
    let [width, height] = [span.x, span.y].map(|side| (side * scale).round().max(1.0));
    View { scale, ..View::fit(tiling, extent, width, height) }
}

impl Layout {
    pub(super) fn new(
        figure: &Figure,
        sizing: Sizing,
        scene: &Scene,
        extent: Extent,
    ) -> Result<Self> {
        let view = match figure.is_bare {
            true => bare(figure.size, sizing, scene.tiling, extent),
            false => captioned(figure.size, sizing, scene.tiling, extent)?,
        };
        let View { width, height, scale, center: middle, .. } = view;
        if !(f64::MIN_POSITIVE..=4096.0).contains(&scale)
            || width.max(height) * view.pixel_ratio > f64::from(*WIDTHS.end())
        {
            let message = format!(
                "a picture cannot have {width} x {height} pixels, with {scale:.0} to a cell"
            );
            let help = "the most are 16384 to a side and 4096 to a cell; choose another size, or a smaller part";
            return Err(Error::bad_option(message).with_option(help, "view"));
        }
        let mut layout = Self {
            theme: scene.theme(&figure.theme),
            view,
            legend: Vec::new(),
            height,
            top: 0.0,
            middle,
        };
        layout.follow(scene);
        if figure.is_bare {
            return Ok(layout);
        }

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
        Ok(Self { legend, height: at.y + LINE_HEIGHT - 1.0, top: CAPTION_HEIGHT, ..layout })
    }

    /// Moves the view to the focus of a scene, by whole pixels so that its cells look the same.
    pub(super) fn follow(&mut self, scene: &Scene) {
        let (pixels, middle) = (self.view.scale * self.view.pixel_ratio, self.middle);
        let Point { x, y } = (scene.focus.unwrap_or(middle) - middle) * pixels;
        self.view.center = middle + Point::new(x.round(), y.round()) * pixels.recip();
        // A cell of one pixel would otherwise lie across four.
        if (scene.tiling, pixels) == (Tiling::Square, 1.0) {
            let corner = self.view.center_of(self.view.cell_at(Point::default()));
            self.view.center = self.view.center + corner - Point::new(0.5, 0.5);
        }
    }

    pub(super) fn device_size(&self) -> (u32, u32) {
        (self.view.device_size().0, (self.height * self.view.pixel_ratio).round() as u32)
    }

    /// The device pixels above the scene.
    pub(super) fn caption_pixels(&self) -> usize {
        self.device_size().0 as usize * (self.top * self.view.pixel_ratio) as usize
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
        caption.truncate(if self.top > 0.0 { caption.len() } else { 0 });
        while caption.chars().count() > room {
            let words = caption.trim_end_matches(" ...").rsplit_once(' ').unwrap_or_default().0;
            caption = format!("{words} ...");
        }
        caption
    }
}
