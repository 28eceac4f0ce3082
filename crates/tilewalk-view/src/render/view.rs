//! Which part of the plane a picture shows, and how large.

use tilewalk_base::geometry::{Bounds, Cell};

use super::color::Color;
use super::geometry::{Extent, Point, Tiling};
use super::mark::Mark;
use super::packed_color::PackedColor;
use super::theme::{ColorRole, Theme};

/// The size that [`View::fit`] gives to the cells of a tiny scene, in pixels.
const LARGEST_FIT: f64 = 56.0;
/// The room that it leaves for marks at the rim, in pixels.
pub(super) const MARGIN: f64 = 12.0;
/// From the center of a cell to beyond its corners, and those of an edge around it.
pub(super) const CELL_REACH: f64 = 1.0;
/// The radius of a cross or a dot that is cut out of a cell.
pub(super) const CUTOUT_RADIUS: f64 = 0.3;

/// A window on the plane. Its pixels are those of CSS, counted from the top left corner.
///
/// ```
/// use tilewalk::render::{Tiling, View};
/// use tilewalk::{Cell, Orientation};
///
/// let mut view = View::new(Tiling::Hex(Orientation::Flat), 400.0, 300.0);
/// view.scale *= 2.5;
/// let cell = Cell::new(3, -2);
/// assert_eq!(view.cell_at(view.center_of(cell)), cell);
/// assert_eq!(view.outline(cell).count(), 6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The shape of the cells: that of the scene which is drawn.
    pub tiling: Tiling,
    /// The point of the plane in the middle of the picture; see [`Tiling::center`].
    pub center: Point,
    /// The pixels from the center of a cell to that of the next.
    pub scale: f64,
    /// The width in pixels.
    pub width: f64,
    /// The height in pixels.
    pub height: f64,
    /// The device pixels to one pixel, in each direction.
    pub pixel_ratio: f64,
}

impl View {
    /// A view of the origin, with cells of 16 pixels and a pixel ratio of 1.
    pub fn new(tiling: Tiling, width: f64, height: f64) -> Self {
        Self { tiling, center: Point::default(), scale: 16.0, width, height, pixel_ratio: 1.0 }
    }

    /// The view that shows all cells of `extent`, with a pixel ratio of 1.
    pub fn fit(tiling: Tiling, extent: Extent, width: f64, height: f64) -> Self {
        let size = extent.size();
        let fit = |room: f64, span: f64| (room - 2.0 * MARGIN).max(1.0) / (span + 2.0 * CELL_REACH);
        let scale = fit(width, size.x).min(fit(height, size.y)).min(LARGEST_FIT);
        Self { center: extent.middle(), scale, ..Self::new(tiling, width, height) }
    }

    /// The width and height in device pixels: the size of what is drawn, from 1 to 16384.
    pub fn device_size(&self) -> (u32, u32) {
        let side = |size: f64| within((size * self.pixel_ratio).round(), 1.0, 16384.0) as u32;
        (side(self.width), side(self.height))
    }

    /// The cell that is drawn at a pixel.
    pub fn cell_at(&self, pixel: Point) -> Cell {
        let projection = self.projection();
        projection.anchor + self.tiling.locate(projection.place(pixel * projection.ratio)).0
    }

    /// The pixel at which the center of a cell is drawn.
    pub fn center_of(&self, cell: Cell) -> Point {
        let projection = self.projection();
        projection.pixel(cell) * projection.ratio.recip()
    }

    /// The pixels at which the corners of a cell are drawn, clockwise.
    pub fn outline(&self, cell: Cell) -> impl Iterator<Item = Point> + use<> {
        let (center, scale) = (self.center_of(cell), self.scale);
        self.tiling.corners().map(move |corner| center + corner * scale)
    }

    pub(super) fn projection(&self) -> Projection {
        let Self { tiling, center, .. } = *self;
        let (width, height) = self.device_size();
        let ratio = within(self.pixel_ratio, 1.0 / 16.0, 16.0);
        let scale = within(self.scale, SMALLEST_SCALE, 4096.0) * ratio;
        let center = Point::new(within(center.x, -FAR, FAR), within(center.y, -FAR, FAR));
        let (anchor, offset) = tiling.locate(tiling.unproject(center));
        let middle = Point::new(width.into(), height.into()) * 0.5;
        let origin = middle - tiling.project(offset) * scale;
        Projection {
            tiling,
            anchor,
            origin,
            scale,
            ratio,
            width: width as usize,
            height: height as usize,
        }
    }
}

/// Enough to show the largest coordinates in a hundred pixels.
const SMALLEST_SCALE: f64 = 1e-14;
/// Beyond all cells, yet far from overflow.
const FAR: f64 = 1e17;

/// Like `clamp`, but makes a number of NaN too.
fn within(value: f64, least: f64, most: f64) -> f64 {
    if value >= least { value.min(most) } else { least }
}

/// A view in device pixels. It counts from a cell in its middle, and so stays exact far out.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub(super) tiling: Tiling,
    pub(super) anchor: Cell,
    /// The pixel at the center of the anchor.
    origin: Point,
    pub(super) scale: f64,
    pub(super) ratio: f64,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Projection {
    pub(super) fn pixel(&self, cell: Cell) -> Point {
        let Cell { x, y } = self.anchor;
        let offset = Cell::new(cell.x.saturating_sub(x), cell.y.saturating_sub(y));
        self.origin + self.tiling.center(offset) * self.scale
    }

    /// The cell coordinates of a pixel, counted from the anchor.
    pub(super) fn place(&self, pixel: Point) -> Point {
        self.tiling.unproject((pixel - self.origin) * self.scale.recip())
    }

    /// The place of the first pixel in a row, and the step to the next.
    pub(super) fn row(&self, y: usize) -> (Point, Point) {
        let step = self.tiling.unproject(Point::new(self.scale.recip(), 0.0));
        (self.place(Point::new(0.5, y as f64 + 0.5)), step)
    }

    /// All cells in sight, and a rim of two more.
    pub(super) fn visible(&self) -> Bounds {
        let (width, height) = (self.width as f64, self.height as f64);
        let corners = [(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)];
        let places = corners.map(|(x, y)| self.place(Point::new(x, y)));
        let Extent { min, max } = Extent::around(places).unwrap_or_default();
        let cell = |Point { x, y }: Point, rim: i64| {
            let [x, y] = [x, y].map(|at| within(at, -10.0 * FAR, 10.0 * FAR) as i64 + rim);
            self.anchor + Cell::new(x, y)
        };
        Bounds::spanning(cell(min, -3), cell(max, 3))
    }

    /// The size of a cell as the eye sees it, whatever the density of the screen.
    pub(super) fn cell_size(&self) -> f64 {
        self.scale / self.ratio
    }

    /// The width of the gap between two cells. Small cells have none, as it would shimmer.
    pub(super) fn gap(&self) -> f64 {
        let size = self.cell_size();
        (size / 20.0).max(1.0).min((size - 4.0) / 6.0).max(0.0) * self.ratio
    }

    /// Whether cells are large enough to draw a walk as a line through them.
    pub(super) fn shows_lines(&self) -> bool {
        self.cell_size() >= 4.0
    }

    /// The color of empty cells, which fade into the background as they get too small to count.
    pub(super) fn empty_color(&self, theme: &Theme) -> Color {
        let [background, empty] = [theme.background, theme.empty].map(PackedColor::of);
        background.mix(empty, (self.cell_size() - 3.0) / 4.0).color()
    }

    /// How cells of some kind are drawn at this size.
    pub(super) fn appearance(&self, role: ColorRole, mark: Mark, theme: &Theme) -> (Color, Mark) {
        let role = if self.shows_lines() { role } else { role.when_small() };
        (theme.color(role), self.cutout(mark))
    }

    /// The mark of a cell, if there is room for it.
    pub(super) fn cutout(&self, mark: Mark) -> Mark {
        if self.cell_size() >= 9.0 { mark } else { Mark::Cell }
    }

    /// The width of a path.
    pub(super) fn line_width(&self) -> f64 {
        (self.cell_size() / 7.0).clamp(1.2, 6.0) * self.ratio
    }

    /// The radius of the mark at a start or an end.
    pub(super) fn marker_radius(&self) -> f64 {
        (self.cell_size() * 0.3).max(7.0) * self.ratio
    }
}
