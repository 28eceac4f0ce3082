//! The densities at which curves are given. They are whole billionths, so that none drifts off its decimal.

use std::fmt;
use std::str::FromStr;

use tilewalk_base::error::{Error, Result, quote};

const ONE: u64 = 1_000_000_000;
const MOST_POINTS: u64 = 100_001;
/// Of the curves that nobody chose densities for.
const COARSE_STEP: u64 = ONE / 1000;
/// By default, a transition has at least so many points in each width, out to so many widths.
const POINTS_PER_WIDTH: f64 = 10.0;
const WIDTHS: f64 = 5.0;

/// Evenly spaced densities. As text they are `FROM:TO:STEP`, such as `0.58:0.6:0.0005`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Densities {
    from: u64,
    to: u64,
    step: u64,
}

impl Densities {
    /// From one density up to another, which is included if a step lands on it. Each number is
    /// rounded to nine decimals.
    pub fn new(from: f64, to: f64, step: f64) -> Result<Self> {
        if !(0.0 <= from && from <= to && to <= 1.0) {
            return Err(refusal(format!("densities cannot rise from {from} to {to}")));
        }
        if !(1e-9..=1.0).contains(&step) {
            return Err(refusal(format!("a step of {step} is not between 1e-9 and 1")));
        }
        let [from, to, step] = [from, to, step].map(billionths);
        match (to - from) / step + 1 {
            ..=MOST_POINTS => Ok(Self { from, to, step }),
            points => Err(Error::bad_option(format!("{points} densities are too many"))
                .with_option(format!("choose at most {MOST_POINTS}"), "p")),
        }
    }

    pub(super) fn to_vec(self) -> Vec<f64> {
        self.steps().map(density).collect()
    }

    fn steps(self) -> impl Iterator<Item = u64> {
        (self.from..=self.to).step_by(self.step as usize)
    }
}

/// The densities from 0 to 1, with finer round steps around a transition that needs them.
pub(super) fn resolving(threshold: f64, width: f64) -> Vec<f64> {
    let round_steps = (0..6).rev().flat_map(|power| [10, 5, 2].map(|it| it * 10_u64.pow(power)));
    let mut fine_steps = round_steps.filter(|&step| density(step) * POINTS_PER_WIDTH <= width);
    let step = fine_steps.next().unwrap_or(1);
    let [from, to] =
        [-WIDTHS, WIDTHS].map(|widths| billionths(threshold + widths * width).min(ONE));
    let coarse = Densities { from: 0, to: ONE, step: COARSE_STEP };
    let fine = Densities { from: from - from % step, to, step };
    let mut all = Vec::from_iter(coarse.steps().chain(fine.steps()));
    all.sort_unstable();
    all.dedup();
    all.into_iter().map(density).collect()
}

fn billionths(density: f64) -> u64 {
    (density * ONE as f64).round() as u64
}

fn density(billionths: u64) -> f64 {
    billionths as f64 / ONE as f64
}

fn refusal(message: String) -> Error {
    Error::bad_option(message)
        .with_option("give FROM:TO:STEP from 0 to 1, as in 0.5:0.7:0.01,", "p")
}

impl FromStr for Densities {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Vec::from_iter(text.split(':').map(|number| number.trim().parse()))[..] {
            [Ok(from), Ok(to), Ok(step)] => Self::new(from, to, step),
            _ => Err(refusal(format!("`{}` is not a range of densities", quote(text)))),
        }
    }
}

impl fmt::Display for Densities {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", density(self.from), density(self.to), density(self.step))
    }
}
