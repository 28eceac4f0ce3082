//! Plots a study as SVG: a panel for each curve and, where there is a fit, its data collapse beside it.

mod panel;

use std::io::{Result, Write};

use crate::{Estimate, Fit, Percolation, Point};
use panel::{Mark, Panel};

const MARGIN: f64 = 70.0;
const LEGEND_ROW: f64 = 20.0;
/// From one panel to the next.
const PITCH: (f64, f64) = (panel::WIDTH + MARGIN + 20.0, panel::HEIGHT + MARGIN);

/// Okabe and Ito's, which color-blind readers can tell apart.
const COLORS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// A value, and its standard error if it has one.
type Measured = (f64, Option<f64>);

/// One of the curves.
struct Quantity {
    label: &'static str,
    at: fn(&Point) -> Option<Measured>,
    /// The label of its collapse, and the power of the size that scales it.
    scaled_label: &'static str,
    power: fn(&Fit) -> Option<f64>,
}

const SCALED: [Quantity; 3] = [
    Quantity {
        label: "wrapping probability",
        at: |at| Some((at.wrapping, at.wrapping_stderr)),
        scaled_label: "wrapping probability",
        power: |_| Some(0.0),
    },
    Quantity {
        label: "largest cluster",
        at: |at| Some((at.largest_cluster?, at.largest_cluster_stderr)),
        scaled_label: r#"largest cluster × L<tspan dy="-5" font-size="11">β/ν</tspan>"#,
        power: |fit| fit.beta_over_nu,
    },
    Quantity {
        label: "mean cluster",
        at: |at| Some((at.mean_cluster?, at.mean_cluster_stderr)),
        scaled_label: r#"mean cluster / L<tspan dy="-5" font-size="11">γ/ν</tspan>"#,
        power: |fit| Some(-fit.gamma_over_nu?),
    },
];

const CORE: Quantity = Quantity {
    label: "core density",
    at: |at| (!at.core_density.is_nan()).then_some((at.core_density, at.core_density_stderr)),
    scaled_label: "",
    power: |_| None,
};

const SCALED_DENSITY: &str = r#"(p − threshold) × L<tspan dy="-5" font-size="11">1/ν</tspan>"#;

pub(super) fn write(result: &Percolation, out: &mut dyn Write) -> Result<()> {
    let (panels, legend) = (panels(result), legend(result));
    let top_of_legend = MARGIN + PITCH.1 * panels.len().div_ceil(2) as f64;
    let (width, height) = (2.0 * PITCH.0 + 10.0, top_of_legend + LEGEND_ROW * legend.len() as f64);
    let Estimate { lattice, min_neighbors, seed, .. } = result.largest();
    let title = format!("The {min_neighbors}-core on {lattice}, seed {seed}");
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">
<title>{title}</title>
<rect width="100%" height="100%" fill="white"/>
<text x="{MARGIN}" y="36" font-size="16">{title}</text>"#
    )?;
    for (index, panel) in (0_u32..).zip(&panels) {
        let (column, row) = (f64::from(index % 2), f64::from(index / 2));
        panel.write((MARGIN + column * PITCH.0, MARGIN + row * PITCH.1), &COLORS, out)?;
    }
    for (row, line) in legend.iter().enumerate() {
        write!(
            out,
            r#"<g transform="translate({MARGIN} {})">"#,
            top_of_legend + LEGEND_ROW * row as f64
        )?;
        if row < result.sizes().len() {
            let color = COLORS[row % COLORS.len()];
            write!(out, r#"<path d="M0-4h24" stroke="{color}" stroke-width="3"/>"#)?;
        }
        writeln!(out, r#"<text x="32">{line}</text></g>"#)?;
    }
    writeln!(out, "</svg>")
}

fn panels(result: &Percolation) -> Vec<Panel> {
    let sizes = result.sizes();
    let against_density = |quantity: &Quantity, range| {
        Panel::new(("density p", quantity.label), range, curves(sizes, quantity, |_, mark| mark))
    };
    let mut panels = Vec::new();
    for quantity in &SCALED {
        panels.extend(against_density(quantity, around_rise(sizes, |_, p| p)));
        if let Some((fit, power)) = result.fit().and_then(|fit| Some((fit, (quantity.power)(fit)?)))
        {
            let scale = |size: f64, p: f64| (p - fit.threshold) * size.powf(fit.nu.recip());
            let curves = curves(sizes, quantity, |size, Mark { x, y, error }| {
                let factor = size.powf(power);
                Mark { x: scale(size, x), y: y * factor, error: error * factor }
            });
            let labels = (SCALED_DENSITY, quantity.scaled_label);
            panels.extend(Panel::new(labels, around_rise(sizes, scale), curves));
        }
    }
    let curve = &result.largest().curve;
    panels.extend(against_density(&CORE, (curve[0].p, curve[curve.len() - 1].p)));
    panels
}

/// A curve for each size. `place` moves a mark of a size.
fn curves(
    sizes: &[Estimate],
    quantity: &Quantity,
    place: impl Fn(f64, Mark) -> Mark,
) -> Vec<Vec<Mark>> {
    let curve = |estimate: &Estimate| {
        let mark = |point: &Point| {
            let (y, error) = (quantity.at)(point)?;
            Some(place(estimate.size.into(), Mark { x: point.p, y, error: error.unwrap_or(0.0) }))
        };
        estimate.curve.iter().filter_map(mark).collect()
    };
    sizes.iter().map(curve).collect()
}

/// Where any size's wrapping probability rises, on an axis that `place` puts a size's density on.
fn around_rise(sizes: &[Estimate], place: impl Fn(f64, f64) -> f64) -> (f64, f64) {
    let ends = sizes.iter().flat_map(|Estimate { size, curve, .. }| {
        let first = curve.partition_point(|at| at.wrapping < 0.002).saturating_sub(1);
        let last = curve.partition_point(|at| at.wrapping < 0.998).min(curve.len() - 1);
        // Densities that were chosen outside the rise are all shown.
        let ends = if first < last { [first, last] } else { [0, curve.len() - 1] };
        ends.map(|index| place((*size).into(), curve[index].p))
    });
    ends.fold((f64::MAX, f64::MIN), |(low, high), end| (low.min(end), high.max(end)))
}

/// A line for each size, then those of the fit and the notes.
fn legend(result: &Percolation) -> Vec<String> {
    let size = |Estimate { size, threshold, stderr, trials, .. }: &Estimate| match stderr {
        Some(error) => {
            format!("L = {size}: threshold {threshold:.6} ± {error:.6}, {trials} trials")
        }
        None => format!("L = {size}: threshold {threshold:.6}, one trial"),
    };
    let mut lines = Vec::from_iter(result.sizes().iter().map(size));
    if let Some(fit) = result.fit() {
        let exponents = fit.exponents().map(|(name, value)| {
            format!(
                ", {} {value}",
                name.replace("nu", "ν").replace("beta", "β").replace("gamma", "γ")
            )
        });
        let (threshold, error) = (fit.threshold, fit.threshold_stderr);
        lines.push(format!(
            "Fit: threshold {threshold:.6} ± {error:.6}{}",
            String::from_iter(exponents)
        ));
    }
    lines.extend(result.notes().iter().map(|note| format!("Note: {note}")));
    lines
}
