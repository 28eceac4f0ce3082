//! The small plot beside a widget's picture.

/// As many points as the plot can show.
pub(super) const POINTS: u64 = 240;

/// A position and a height for each point.
pub type Plot = Vec<(u64, f64)>;

/// The counts at the positions from 0 to `length`, thinned to the peak of each interval.
pub(super) fn peaks(counts: impl Iterator<Item = u64>, length: u64) -> Plot {
    let interval = length / POINTS + 1;
    let mut points = Plot::new();
    for (position, count) in (0..).zip(counts.map(|count| count as f64)) {
        match points.last_mut() {
            Some((first, peak)) if position - *first < interval => *peak = count.max(*peak),
            _ => points.push((position, count)),
        }
    }
    points
}
