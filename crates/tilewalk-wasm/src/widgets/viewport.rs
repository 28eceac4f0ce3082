//! The page's camera as a [`View`]. The page counts its pixels from the middle of the picture.

use tilewalk::Cell;
use tilewalk::render::{Point, Tiling, View};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A camera and the size of its picture.
    #[wasm_bindgen(
        typescript_type = "Record<'x' | 'y' | 'scale' | 'width' | 'height' | 'pixelRatio', number>"
    )]
    pub type Viewport;

    #[wasm_bindgen(method, getter)]
    fn x(this: &Viewport) -> f64;
    #[wasm_bindgen(method, getter)]
    fn y(this: &Viewport) -> f64;
    #[wasm_bindgen(method, getter)]
    fn scale(this: &Viewport) -> f64;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Viewport) -> f64;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Viewport) -> f64;
    #[wasm_bindgen(method, getter = pixelRatio)]
    fn pixel_ratio(this: &Viewport) -> f64;
}

impl Viewport {
    pub(super) fn view(&self, tiling: Tiling) -> View {
        let mut view = View::new(tiling, self.width(), self.height());
        view.center = Point::new(self.x(), self.y());
        view.scale = self.scale();
        view.pixel_ratio = self.pixel_ratio();
        view
    }

    pub(super) fn pixel(&self, [x, y]: [f64; 2]) -> Point {
        Point::new(x + self.width() / 2.0, y + self.height() / 2.0)
    }

    /// The inverse of [`Self::pixel`].
    pub(super) fn offset(&self, pixel: Point) -> [f64; 2] {
        let Point { x, y } = pixel - self.pixel([0.0, 0.0]);
        [x, y]
    }

    /// The cells in sight, and on hexagons some more.
    pub(super) fn cells(&self, view: &View) -> impl Iterator<Item = Cell> + use<> {
        let (right, bottom) = (self.width(), self.height());
        let corners = [(0.0, 0.0), (right, 0.0), (0.0, bottom), (right, bottom)]
            .map(|(x, y)| view.cell_at(Point::new(x, y)));
        let range = |[a, b, c, d]: [i64; 4]| a.min(b).min(c).min(d)..=a.max(b).max(c).max(d);
        let (columns, rows) = (range(corners.map(|it| it.x)), range(corners.map(|it| it.y)));
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    /// Every pixel along a line, since a quick stroke reports only a few.
    pub(super) fn trace(&self, line: &[f64]) -> impl Iterator<Item = Point> {
        let corners = line.as_chunks().0.iter().map(|&corner| self.pixel(corner));
        let sides = corners.clone().zip(corners.clone().skip(1)).flat_map(|(from, to)| {
            let side = to - from;
            let count = side.x.abs().max(side.y.abs()).ceil() as u32;
            (1..=count).map(move |step| from + side * (f64::from(step) / f64::from(count)))
        });
        corners.take(1).chain(sides)
    }
}
