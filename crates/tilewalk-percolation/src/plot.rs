//! Plots the curves as SVG: the wrapping probability around its rise, and the core density.

use std::io::{Result, Write};

use super::{Estimate, Point};

const WIDTH: f64 = 340.0;
const HEIGHT: f64 = 260.0;
const MARGIN: f64 = 62.0;
const LEGEND_ROW: f64 = 20.0;

/// Okabe and Ito's, which color-blind readers can tell apart.
const COLORS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

/// A horizontal axis, in indexes of the curves' points.
struct Axis {
    first: usize,
    last: usize,
    tick: usize,
}

pub(super) fn write(sizes: &[Estimate], largest: &Estimate, out: &mut dyn Write) -> Result<()> {
    let Estimate { lattice, min_neighbors: k, trials, seed, drifts, .. } = largest;
    let legend = HEIGHT + 2.0 * MARGIN;
    let (width, height) = (2.0 * WIDTH + 2.5 * MARGIN, legend + LEGEND_ROW * sizes.len() as f64);
    let note = if *drifts { "; the threshold drifts toward 1 with size" } else { "" };
    let title = format!("The {k}-core on {lattice}: {trials} trials, seed {seed}{note}");
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">
<title>{title}</title>
<rect width="100%" height="100%" fill="white"/>
<text x="{MARGIN}" y="32" font-size="16">{title}</text>"#
    )?;
    let whole = Axis { first: 0, last: largest.curve.len() - 1, tick: largest.curve.len() / 5 };
    let (left, right) = (MARGIN, WIDTH + 2.0 * MARGIN + 8.0);
    panel(sizes, left, &around_rise(sizes), "wrapping probability", |at| at.wrapping, out)?;
    panel(sizes, right, &whole, "core density", |at| at.core_density, out)?;
    for (row, (estimate, color)) in (0..).zip(sizes.iter().zip(COLORS.iter().cycle())) {
        let Estimate { size, threshold, stderr, .. } = estimate;
        let error = stderr.map_or(String::new(), |stderr| format!(" ± {stderr:.6}"));
        writeln!(
            out,
            r#"<g transform="translate({MARGIN} {})"><path d="M0-4h24" stroke="{color}" stroke-width="3"/><text x="32">size {size}: threshold {threshold:.6}{error}</text></g>"#,
            legend + LEGEND_ROW * f64::from(row)
        )?;
    }
    writeln!(out, "</svg>")
}

/// The densities over which any size's wrapping probability rises, widened to round numbers.
fn around_rise(sizes: &[Estimate]) -> Axis {
    let reaching = |level: f64| {
        sizes.iter().map(move |size| size.curve.partition_point(|at| at.wrapping < level))
    };
    let first = reaching(0.005).min().unwrap_or(0).saturating_sub(1);
    let last = reaching(0.995).max().unwrap_or(1);
    let tick = [1, 2, 5, 10, 20, 50, 100].into_iter().find(|tick| last - first <= 6 * tick);
    let tick = tick.unwrap_or(200);
    Axis { first: first - first % tick, last: last.next_multiple_of(tick), tick }
}

fn panel(
    sizes: &[Estimate],
    left: f64,
    &Axis { first, last, tick }: &Axis,
    label: &str,
    value: fn(&Point) -> f64,
    out: &mut dyn Write,
) -> Result<()> {
    let x = |index: usize| WIDTH * (index - first) as f64 / (last - first) as f64;
    let y = |value: f64| HEIGHT * (1.0 - value);
    writeln!(out, r#"<g transform="translate({left} {MARGIN})" text-anchor="middle">"#)?;
    for index in (first..=last).step_by(tick) {
        let (x, p) = (x(index), sizes[0].curve[index].p);
        writeln!(out, r##"<path d="M{x:.1} 0v{HEIGHT}" stroke="#ddd"/>"##)?;
        writeln!(out, r#"<text x="{x:.1}" y="{}">{p}</text>"#, HEIGHT + 18.0)?;
    }
    for level in [0.0, 0.25, 0.5, 0.75, 1.0] {
        writeln!(out, r##"<path d="M0 {}h{WIDTH}" stroke="#ddd"/>"##, y(level))?;
        writeln!(out, r#"<text x="-6" y="{}" text-anchor="end">{level}</text>"#, y(level) + 4.0)?;
    }
    writeln!(out, r#"<text x="{}" y="{}">density p</text>"#, WIDTH / 2.0, HEIGHT + 38.0)?;
    writeln!(out, r#"<text transform="translate(-44 {}) rotate(-90)">{label}</text>"#, y(0.5))?;
    for (Estimate { curve, .. }, color) in sizes.iter().zip(COLORS.iter().cycle()) {
        write!(out, r#"<polyline fill="none" stroke="{color}" stroke-width="1.8" points=""#)?;
        for (index, point) in curve.iter().enumerate().take(last + 1).skip(first) {
            write!(out, "{:.1},{:.1} ", x(index), y(value(point)))?;
        }
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</g>")
}
