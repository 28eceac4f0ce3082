//! One pair of axes, with curves and their error bars.

use std::io::{Result, Write};

pub(super) const WIDTH: f64 = 340.0;
pub(super) const HEIGHT: f64 = 240.0;
/// The least distance between the error bars of a curve, in pixels.
const BAR_SPACING: f64 = 12.0;
const MOST_TICKS: f64 = 7.0;

/// A point of a curve, with the standard error of its height.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) error: f64,
}

pub(super) struct Panel {
    labels: (&'static str, &'static str),
    across: Axis,
    up: Axis,
    curves: Vec<Vec<Mark>>,
}

impl Panel {
    /// Shows at least this range of x. It is `None` if no curve has a mark there.
    pub(super) fn new(
        labels: (&'static str, &'static str),
        (low, high): (f64, f64),
        mut curves: Vec<Vec<Mark>>,
    ) -> Option<Self> {
        let across = Axis::around(low, high);
        for curve in &mut curves {
            curve.retain(|mark| (-1e-9..=1.0 + 1e-9).contains(&across.share(mark.x)));
        }
        let highest = curves.iter().flatten().map(|mark| mark.y).reduce(f64::max)?;
        Some(Self { labels, across, up: Axis::around(0.0, highest), curves })
    }

    pub(super) fn write(
        &self,
        corner: (f64, f64),
        colors: &[&str],
        out: &mut dyn Write,
    ) -> Result<()> {
        let x = |value: f64| WIDTH * self.across.share(value);
        let y = |value: f64| HEIGHT * (1.0 - self.up.share(value));
        writeln!(
            out,
            r#"<g transform="translate({} {})" text-anchor="middle">"#,
            corner.0, corner.1
        )?;
        for (value, label) in self.across.ticks() {
            writeln!(out, r##"<path d="M{:.1} 0v{HEIGHT}" stroke="#ddd"/>"##, x(value))?;
            writeln!(out, r#"<text x="{:.1}" y="{}">{label}</text>"#, x(value), HEIGHT + 18.0)?;
        }
        for (value, label) in self.up.ticks() {
            writeln!(out, r##"<path d="M0 {:.1}h{WIDTH}" stroke="#ddd"/>"##, y(value))?;
            writeln!(
                out,
                r#"<text x="-6" y="{:.1}" text-anchor="end">{label}</text>"#,
                y(value) + 4.0
            )?;
        }
        let (below, beside) = self.labels;
        writeln!(out, r#"<text x="{}" y="{}">{below}</text>"#, WIDTH / 2.0, HEIGHT + 40.0)?;
        writeln!(
            out,
            r#"<text transform="translate(-50 {}) rotate(-90)">{beside}</text>"#,
            HEIGHT / 2.0
        )?;
        for (index, (curve, color)) in self.curves.iter().zip(colors.iter().cycle()).enumerate() {
            write!(out, r#"<polyline fill="none" stroke="{color}" stroke-width="1.4" points=""#)?;
            for mark in curve {
                write!(out, "{:.1},{:.1} ", x(mark.x), y(mark.y))?;
            }
            write!(out, "\"/>\n<path fill=\"none\" stroke=\"{color}\" d=\"")?;
            // Each curve's bars start a little later, so that those of a collapse stay apart.
            let mut next = BAR_SPACING * index as f64 / self.curves.len() as f64;
            for mark in curve {
                let (at, top, bottom) = (x(mark.x), y(mark.y + mark.error), y(mark.y - mark.error));
                if at >= next && bottom - top > 0.2 {
                    write!(out, "M{:.1} {top:.1}h4h-2V{bottom:.1}h-2h4", at - 2.0)?;
                    next += BAR_SPACING * (1.0 + ((at - next) / BAR_SPACING).floor());
                }
            }
            writeln!(out, r#""/>"#)?;
        }
        writeln!(out, "</g>")
    }
}

/// From one round number to another, counted in ticks.
struct Axis {
    first: i64,
    last: i64,
    tick: f64,
}

impl Axis {
    fn around(low: f64, high: f64) -> Self {
        let least = if high > low { (high - low).max(1e-9) / MOST_TICKS } else { 0.1 };
        let power = 10_f64.powf(least.log10().floor());
        let tick =
            [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= least).unwrap_or(10.0) * power;
        // A value that is round but for its last bits needs no further tick.
        let (first, last) =
            ((low / tick + 1e-6).floor() as i64, (high / tick - 1e-6).ceil() as i64);
        Self { first, last: last.max(first + 1), tick }
    }

    fn share(&self, value: f64) -> f64 {
        (value / self.tick - self.first as f64) / (self.last - self.first) as f64
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.tick.log10() - 1e-6).ceil().max(0.0) as usize;
        let values = (self.first..=self.last).map(|count| count as f64 * self.tick);
        values.map(move |value| (value, format!("{value:.decimals$}")))
    }
}
