//! A census as a sheet, which draws each object above its code, its speed and its count.

use std::io::Write;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Orientation;
use tilewalk_core::jobs::census::{Census, Entry};
use tilewalk_core::jobs::{EvolveOptions, IdentifyOptions, common_name};
use tilewalk_core::universe::Universe;

use super::drawing::Drawing;
use super::layout::{CAPTION_HEIGHT, INDENT, LETTER_WIDTH};
use super::settings::Figure;
use crate::render::geometry::Point;
use crate::render::scene::Scene;
use crate::render::view::View;

/// The letters in a line under an object, and the lines that its code may take.
const LETTERS: usize = 24;
const CODE_LINES: usize = 2;
const PICTURE: Point = Point::new(LETTERS as f64 * LETTER_WIDTH, 110.0);
const LINE_HEIGHT: f64 = 17.0;
const LARGEST_CELL: f64 = 14.0;

impl Figure {
    /// Writes a census as an SVG sheet of its objects. Only the theme applies.
    pub fn write_sheet_svg(&self, census: &Census, mut out: impl Write) -> Result<()> {
        self.sheet(census)?.write_svg(&title(census), self, &mut out)
    }

    /// The same as a PNG.
    pub fn write_sheet_png(&self, census: &Census, mut out: impl Write) -> Result<()> {
        self.sheet(census)?.write_png(
            if census.census.len() > 200 { 1.0 } else { 2.0 },
            self,
            &mut out,
        )
    }

    fn sheet(&self, census: &Census) -> Result<Drawing> {
        let (count, pitch) = (
            census.census.len(),
            PICTURE + Point::new(INDENT, (3.0 + CODE_LINES as f64) * LINE_HEIGHT),
        );
        let columns = count.isqrt().max(5);
        let place = |column: usize, row: usize| {
            Point::new(
                INDENT + column as f64 * pitch.x,
                CAPTION_HEIGHT + 4.0 + row as f64 * pitch.y,
            )
        };
        let (mut texts, mut insets) =
            (vec![(title(census), Point::new(INDENT, 0.6 * CAPTION_HEIGHT))], Vec::new());
        let options = EvolveOptions::new().rule(census.rule.clone()).runtime(self.runtime.clone());
        for (at, Entry { apgcode, count, .. }) in census.census.iter().enumerate() {
            let (corner, mut lines) = (place(at % columns, at / columns), Vec::new());
            let name = common_name(apgcode, &census.rule).filter(|name| name.len() + 8 <= LETTERS);
            lines.push(name.map_or(format!("{count} found"), |name| format!("{count} x {name}")));
            // Only these codes spell their cells.
            if apgcode.starts_with('x') {
                let object = Universe::read(apgcode, &options)?;
                let found = object.identify_whole(IdentifyOptions::MAX_GENERATIONS)?;
                let period = found
                    .period
                    .filter(|&period| period > 1)
                    .map(|period| format!("period {period}"));
                lines.push(found.speed().or(period).unwrap_or("still".into()));
                let scene = Scene::universe(&object, Orientation::Pointy)?;
                let view = View::fit(scene.tiling(), scene.extent(), PICTURE.x, PICTURE.y);
                insets.push((scene, View { scale: view.scale.min(LARGEST_CELL), ..view }, corner));
            } else {
                texts.push(("no picture".into(), corner + Point::new(0.0, PICTURE.y / 2.0)));
            }
            let room = CODE_LINES * LETTERS;
            let code = if apgcode.len() > room {
                format!("{}...", &apgcode[..room - 3])
            } else {
                apgcode.clone()
            };
            lines.extend(
                code.as_bytes()
                    .chunks(LETTERS)
                    .map(|line| String::from_utf8_lossy(line).into_owned()),
            );
            let below = |line: u8| {
                corner + Point::new(0.0, PICTURE.y + (f64::from(line) + 0.7) * LINE_HEIGHT)
            };
            texts.extend(lines.into_iter().zip((0..).map(below)));
        }
        let size = place(columns, count.div_ceil(columns));
        Ok(Drawing { size, lines: Vec::new(), texts, insets })
    }
}

fn title(Census { rule, symmetry, soups, objects, .. }: &Census) -> String {
    format!("{objects} objects from {soups} {symmetry} soups of {rule}")
}
