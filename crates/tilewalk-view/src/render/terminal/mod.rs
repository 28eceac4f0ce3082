//! Draws a scene in characters. Each kind of cell has its own, so color is only an aid.

mod ansi;
mod sketch;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Cell, Orientation};

use super::geometry::{Extent, Point, ROW, Tiling};
use super::scene::border::{Arrow, Border};
use super::scene::{Scene, Style};
use super::theme::ColorRole;
use ansi::Glyph;

/// More lines than anyone scrolls through.
const MOST_LINES: f64 = 300.0;
/// Wider than any terminal.
const MOST_COLUMNS: u32 = 4000;

impl Scene {
    /// Draws the scene for a terminal, a character to a cell, with a legend below.
    ///
    /// Colors are ANSI codes, and nothing is lost when they are stripped. Fails, saying what room
    /// it needs, if the picture is wider than `columns` or some hundred lines high.
    ///
    /// ```
    /// use tilewalk::render::Scene;
    /// use tilewalk::{Orientation, Pattern};
    ///
    /// let row = Pattern::read("90o!", &Default::default())?;
    /// let scene = Scene::pattern(row, Orientation::Pointy);
    /// assert!(scene.to_text(100)?.contains(&"@".repeat(90)));
    /// assert!(scene.to_text(80).is_err());
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    pub fn to_text(&self, columns: u32) -> Result<String> {
        let columns = columns.min(MOST_COLUMNS);
        // On the plane: the size of a character in a roomy and in a tight layout, and a rim of
        // empty cells, which is drawn around a scene on the open plane if there is room.
        let [roomy, tight, rim] = match self.tiling {
            Tiling::Square => [(0.5, 1.0), (1.0, 1.0), (1.0, 1.0)],
            Tiling::Hex(Orientation::Pointy) => [(0.5, ROW), (0.5, ROW), (1.0, ROW)],
            Tiling::Hex(Orientation::Flat) => [(ROW / 3.0, 0.5), (ROW / 2.0, 0.5), (ROW, 0.5)],
        }
        .map(|(x, y)| Point::new(x, y));
        let bare = self.extent();
        let rimmed = Extent { min: bare.min - rim, max: bare.max + rim };
        let first = if self.layout.is_none() { rimmed } else { bare };
        let mut size = Point::default();
        for (extent, pitch) in [(first, roomy), (bare, roomy), (bare, tight)] {
            let span = extent.size();
            size = Point::new((span.x / pitch.x).round() + 1.0, (span.y / pitch.y).round() + 1.0);
            if size.x <= columns.into() && size.y <= MOST_LINES {
                let page = self.page(extent.min, pitch, size);
                return Ok(ansi::print(&page, size.x as usize, self.text_legend(), columns));
            }
        }
        let (width, lines) = (size.x as u64, size.y as u64);
        let (message, help) = match size.y <= MOST_LINES {
            true => (format!("{width} columns, but has {columns}"), "widen the terminal, or save"),
            false => (format!("{lines} lines of {width} columns"), "save"),
        };
        let error = Error::limit(format!("to show every cell the picture needs {message}"));
        Err(error.with_help(format!("{help} it as a .png or .svg")))
    }

    fn page(&self, corner: Point, pitch: Point, size: Point) -> Vec<Glyph> {
        let (width, height) = (size.x as usize, size.y as usize);
        let mut page: Vec<Glyph> = vec![(' ', None); width * height];
        // Counted from a cell, places stay exact far out on the plane.
        let (anchor, _) = self.tiling.locate(self.tiling.unproject(corner));
        let corner = corner - self.tiling.center(anchor);
        let slot = |cell: Cell| {
            let at = self.tiling.center(Cell::new(cell.x - anchor.x, cell.y - anchor.y)) - corner;
            let (x, y) = ((at.x / pitch.x).round(), (at.y / pitch.y).round());
            let is_inside = (0.0..size.x).contains(&x) && (0.0..size.y).contains(&y);
            is_inside.then(|| y as usize * width + x as usize)
        };
        for index in 0..page.len() {
            let at = Point::new((index % width) as f64 * pitch.x, (index / width) as f64 * pitch.y);
            let cell = anchor + self.tiling.locate(self.tiling.unproject(corner + at)).0;
            if let Some(slot) = slot(cell).filter(|_| self.has_cell(cell)) {
                page[slot] = self.glyph(cell);
            }
        }
        for stroke in &self.strokes {
            for slot in stroke.corners.windows(2).flat_map(cells_between).filter_map(slot) {
                // Beside a cell that has something to say, if the line has room.
                let beside = page[slot].1.is_some_and(|role| role != stroke.style.role);
                if !beside || (slot + 1) % width != 0 {
                    page[slot + usize::from(beside)] =
                        (stroke.style.glyph, Some(stroke.style.role));
                }
            }
        }
        for arrow in self.arrows() {
            if let Some(slot) = slot(arrow.outside()) {
                page[slot] = self.arrow_glyph(arrow);
            }
        }
        for marker in &self.markers {
            if let Some(slot) = slot(marker.cell) {
                page[slot] = (marker.style.glyph, Some(marker.style.role));
                if let Some(star @ ('*', _)) = page.get_mut(slot + 1) {
                    star.0 = ' ';
                }
            }
        }
        page
    }

    fn glyph(&self, cell: Cell) -> Glyph {
        let Some(layer) = self.layers.iter().find(|layer| layer.cells.contains(cell)) else {
            return ('.', None);
        };
        let arrows = match self.tiling {
            Tiling::Hex(Orientation::Flat) => ['↘', '↓', '↙', '↖', '↑', '↗'],
            _ => ['→', '↘', '↙', '←', '↖', '↗'],
        };
        let exits = self.exits.iter().zip(arrows).filter(|(exits, _)| exits.contains(cell));
        let arrow = exits.map(|(_, arrow)| arrow).reduce(|_, _| '+');
        (arrow.unwrap_or(layer.style.glyph), Some(layer.style.role.when_small()))
    }

    /// The arrows on the border that lie within the extent.
    fn arrows(&self) -> impl Iterator<Item = Arrow> {
        let is_shown = |arrow: &Arrow| {
            let center = self.tiling.center(arrow.outside());
            self.extent().union(Extent { min: center, max: center }) == self.extent()
        };
        self.border.into_iter().flat_map(Border::arrows).filter(is_shown)
    }

    fn arrow_glyph(&self, arrow: Arrow) -> Glyph {
        let Point { x, y } = self.tiling.center(arrow.heading);
        let third = |at: f64| usize::from(at > -0.1) + usize::from(at > 0.1);
        let glyphs = match arrow.heads {
            1 => [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']],
            _ => [['⇖', '⇑', '⇗'], ['⇐', ' ', '⇒'], ['⇙', '⇓', '⇘']],
        };
        (glyphs[third(y)][third(x)], Some(ColorRole::Edge))
    }

    fn text_legend(&self) -> Vec<Style> {
        let mut styles: Vec<Style> = self.styles().collect();
        styles.dedup_by_key(|style| style.glyph);
        for Style { label, role, glyph, .. } in &mut styles {
            match (role, glyph) {
                (ColorRole::Path, _) => *label += " (+ where it forks)",
                (ColorRole::Round(_), 'x') => *label = "accessible".to_owned(),
                (ColorRole::Round(_), 'o') => *label = "removed later".to_owned(),
                _ => {}
            }
        }
        styles.splice(styles.len() - self.markers.len().., self.marker_legend(|cell| cell));
        styles.extend(self.arrow_style());
        styles
    }

    /// The styles of the markers. Of those in one place only the last is seen, and the others say so.
    fn marker_legend<T: PartialEq>(
        &self,
        place: impl Fn(Cell) -> T,
    ) -> impl Iterator<Item = Style> {
        self.markers.iter().enumerate().map(move |(index, marker)| {
            let mut style = marker.style.clone();
            let mut later = self.markers[index + 1..].iter();
            if let Some(top) = later.rfind(|other| place(other.cell) == place(marker.cell)) {
                style.label += &format!(" (under {})", top.style.glyph);
            }
            style
        })
    }
}

/// The cells on a straight line along the lattice, with both its ends.
fn cells_between(ends: &[Cell]) -> impl Iterator<Item = Cell> + use<> {
    let (from, across, down) = (ends[0], ends[1].x - ends[0].x, ends[1].y - ends[0].y);
    (0..=across.abs().max(down.abs()))
        .map(move |steps| from + Cell::new(steps * across.signum(), steps * down.signum()))
}
