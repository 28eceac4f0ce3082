//! A job's table as a chart: a panel for each column, over the same positions.

use std::io::Write;

use tilewalk_base::error::Result;

use super::drawing::Drawing;
use super::layout::{CAPTION_HEIGHT, INDENT, LETTER_WIDTH, lettered_width};
use super::settings::{Figure, Size};
use crate::render::geometry::Point;
use crate::render::mark::Mark;
use crate::render::overlay::Shape;
use crate::render::theme::Theme;

const WIDTH: f64 = 720.0;
const LINE_HEIGHT: f64 = 22.0;

/// The least and the greatest value of the positions that start at one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub(crate) position: u64,
    pub(crate) least: f64,
    pub(crate) most: f64,
}

pub(crate) struct Chart {
    /// What the positions count.
    pub(crate) unit: &'static str,
    pub(crate) panels: Vec<(&'static str, Vec<Span>)>,
}

impl Figure {
    pub(crate) fn write_chart(
        &self,
        chart: &Chart,
        title: &str,
        is_svg: bool,
        out: &mut dyn Write,
    ) -> Result<()> {
        let highest_ratio = if is_svg { 1.0 } else { 2.0 };
        let (width, ratio) = match self.size {
            Size::Width(pixels) if !self.is_bare => lettered_width(pixels, highest_ratio)?,
            _ => (WIDTH, highest_ratio),
        };
        let drawing = Drawing::of_chart(chart, title, width, &self.theme);
        if is_svg {
            drawing.write_svg(title, self, out)
        } else {
            drawing.write_png(ratio, self, out)
        }
    }
}

impl Drawing {
    fn of_chart(Chart { unit, panels }: &Chart, title: &str, width: f64, theme: &Theme) -> Self {
        let length = |text: &str| text.len() as f64 * LETTER_WIDTH;
        let spans = || panels.iter().flat_map(|(_, spans)| spans);
        let first = spans().map(|it| it.position).min().unwrap_or(0);
        let last = spans().map(|it| it.position).max().unwrap_or(0);
        let levels = Vec::from_iter(panels.iter().map(|(_, spans)| {
            let most = spans.iter().fold(1.0, |most, span| span.most.max(most)) as u128;
            let step = round_step(most, 5);
            Vec::from_iter((0..=most.div_ceil(step)).map(|level| level * step))
        }));
        let gutter =
            levels.iter().flatten().map(|&level| length(&label(level))).fold(0.0, f64::max);
        let widest = length(&label(last.into())).min(length(&last.to_string()));
        let (left, right) = (INDENT + gutter + 8.0, width - INDENT - widest / 2.0);
        let x =
            |at: u64| left + (right - left) * (at - first) as f64 / (last - first).max(1) as f64;
        let panel_height = (0.4 * width / (panels.len() as f64).sqrt()).round();
        let rule = |from, to| Shape::new(Mark::Line, vec![from, to], 1.0, theme.removed);

        let title = (title.to_owned(), Point::new(INDENT, 0.6 * CAPTION_HEIGHT));
        let mut texts =
            Vec::from_iter(Some(title).filter(|(title, _)| length(title) <= width - INDENT));
        let (mut lines, mut bottom) = (Vec::new(), CAPTION_HEIGHT);
        for ((name, spans), levels) in panels.iter().zip(levels) {
            texts.push((name.to_string(), Point::new(left, bottom + 0.7 * LINE_HEIGHT)));
            bottom += 1.4 * LINE_HEIGHT + panel_height;
            let top = levels[levels.len() - 1] as f64;
            let y = |value: f64| bottom - panel_height * value / top;
            for (text, y) in levels.into_iter().map(|level| (label(level), y(level as f64))) {
                lines.push(rule(Point::new(left, y), Point::new(right, y)));
                texts.push((text.clone(), Point::new(left - 8.0 - length(&text), y)));
            }
            let ends =
                |span: &Span| [span.least, span.most].map(|it| Point::new(x(span.position), y(it)));
            let mut points = Vec::from_iter(spans.iter().flat_map(ends));
            points.dedup();
            let (mark, size) = if points.len() > 1 { (Mark::Line, 1.6) } else { (Mark::Disc, 4.0) };
            lines.extend((!points.is_empty()).then(|| Shape::new(mark, points, size, theme.path)));
        }
        let room = ((right - left) / (length(&last.to_string()) + 24.0)).clamp(1.0, 8.0);
        let step = round_step((last - first).into(), room as u128);
        for at in (0..)
            .map(|tick| u128::from(first).next_multiple_of(step) + tick * step)
            .take_while(|&at| at <= last.into())
        {
            let (text, x) = (label(at), x(at as u64));
            lines.push(rule(Point::new(x, bottom), Point::new(x, bottom + 5.0)));
            texts.push((text.clone(), Point::new(x - length(&text) / 2.0, bottom + 16.0)));
        }
        texts.push((
            unit.to_string(),
            Point::new((left + right - length(unit)) / 2.0, bottom + 16.0 + LINE_HEIGHT),
        ));
        Self {
            size: Point::new(width, (bottom + 2.5 * LINE_HEIGHT).round()),
            lines,
            texts,
            insets: Vec::new(),
        }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that cuts a range into at most so many parts.
fn round_step(range: u128, parts: u128) -> u128 {
    let mut steps = (0..38).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u128.pow(power)));
    steps.find(|&step| range.div_ceil(step) <= parts).unwrap_or(range)
}

/// A whole number, with an exponent if it is large and that is shorter.
fn label(number: u128) -> String {
    let (plain, short) = (number.to_string(), format!("{number:e}"));
    if plain.len() > 6 && short.len() < plain.len() { short } else { plain }
}
