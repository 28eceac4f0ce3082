//! Spells shapes and text as SVG elements.

use std::fmt;
use std::io::{self, Write};

use crate::render::color::Color;
use crate::render::geometry::{Point, Tiling};
use crate::render::mark::Mark;
use crate::render::overlay::{DASH, Shape};

/// One path that repeats a shape, given in relative commands, at each of the `centers`.
pub(super) fn repeat_path(
    shape: &str,
    centers: impl IntoIterator<Item = Point>,
    paint: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut centers = centers.into_iter().peekable();
    if centers.peek().is_none() || shape.is_empty() {
        return Ok(());
    }
    write!(out, r#"<path {paint} d=""#)?;
    centers.try_for_each(|center| write!(out, "M{}{shape}", Xy(center)))?;
    writeln!(out, r#""/>"#)
}

/// A cell of some size, from its center.
pub(super) fn outline(tiling: Tiling, size: f64) -> String {
    let corners: Vec<_> = tiling.corners().map(|corner| corner * size).collect();
    let sides: String =
        corners.windows(2).map(|ends| format!("l{}", Xy(ends[1] - ends[0]))).collect();
    format!("m{}{sides}z", Xy(corners[0]))
}

pub(in crate::render::figure) fn write_shape(
    Shape { mark, points, size, halo, color }: &Shape,
    out: &mut dyn Write,
) -> io::Result<()> {
    if !matches!(mark, Mark::Line | Mark::Dashes) {
        let (shape, paint) = mark_shape(*mark, *size, *halo, *color);
        return repeat_path(&shape, points.iter().copied(), &paint, out);
    }
    let [dash, period] = DASH.map(|length| length * size);
    let mut paint = stroke(*color, size + 2.0 * halo);
    if *mark == Mark::Dashes {
        paint += &format!(r#" stroke-dasharray="{dash:.2} {:.2}""#, period - dash);
    }
    let rest: String = points.iter().skip(1).map(|&point| format!("L{}", Xy(point))).collect();
    repeat_path(&rest, points.first().copied(), &paint, out)
}

/// The path and the paint for the shapes of [`Mark::distance`].
pub(super) fn mark_shape(mark: Mark, radius: f64, halo: f64, color: Color) -> (String, String) {
    let xy = |x: f64, y: f64| Xy(Point::new(x, y) * radius);
    let stroke = |width: f64| stroke(color, width * radius + 2.0 * halo);
    let circle = |size: f64| {
        let half = |way: f64| format!("a{} 0 0 0 {}", xy(size, size), xy(2.0 * way * size, 0.0));
        format!("m{}{}{}", xy(-size, 0.0), half(1.0), half(-1.0))
    };
    match mark {
        Mark::Cell | Mark::Line | Mark::Dashes | Mark::Arrow => Default::default(),
        Mark::CrossedCell => {
            let (down, up) = (xy(1.1, 1.1), xy(1.1, -1.1));
            (format!("m{}l{down}m{}l{up}", xy(-0.55, -0.55), xy(-1.1, 0.0)), stroke(0.36))
        }
        Mark::DottedCell => ("h0".to_owned(), stroke(0.72)),
        Mark::Ring => (circle(0.85), stroke(0.44)),
        Mark::Disc => ("h0".to_owned(), stroke(1.44)),
        Mark::Diamond => {
            let sides =
                [xy(1.3, 1.3), xy(-1.3, 1.3), xy(-1.3, -1.3)].map(|side| format!("l{side}"));
            let paint = format!(r#"fill="{color}" stroke="{color}" stroke-width="{}""#, 2.0 * halo);
            (format!("m{}{}z", xy(0.0, -1.3), sides.concat()), paint)
        }
    }
}

pub(super) fn fill(color: Color) -> String {
    format!(r#"fill="{color}""#)
}

pub(super) fn stroke(color: Color, width: f64) -> String {
    format!(r#"fill="none" stroke="{color}" stroke-width="{width:.2}""#)
}

/// Writes a line of text, from the middle of its left end.
pub(in crate::render::figure) fn text(
    text: &str,
    Point { x, y }: Point,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, r#"<text x="{x}" y="{:.1}">{}</text>"#, y + 4.3, escape(text))
}

pub(super) fn escape(text: &str) -> String {
    let is_forbidden =
        |character: char| character.is_control() || matches!(character, '\u{FFFE}' | '\u{FFFF}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_forbidden, " ")
}

/// A point as a path spells it, to a hundredth of a pixel.
#[derive(Clone, Copy)]
pub(super) struct Xy(pub(super) Point);

impl fmt::Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero drops the sign of a negative zero.
        let [x, y] = [self.0.x, self.0.y].map(|at| (at * 100.0).round() / 100.0 + 0.0);
        write!(f, "{x} {y}")
    }
}
