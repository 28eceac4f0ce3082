//! Finite-size scaling: the threshold of the infinite lattice, and the critical exponents.
//!
//! ```text
//! width of the transition           ~ L^(-1/nu)
//! threshold at size L - threshold   ~ L^(-2/nu)     the estimator cancels the term in L^(-1/nu)
//! largest cluster at the threshold  ~ L^(-beta/nu)
//! second moment at the threshold    ~ L^(gamma/nu)  the mean cluster nears this law far more slowly
//! ```
//!
//! Each line is a straight fit that uses the results of those above it. The errors come from a
//! jackknife, which repeats all of that without each group of trials in turn.

use crate::binomial::Binomial;
use crate::groups::{GROUPS, Observable};
use crate::sample::{Sample, Trial};
use crate::study::Model;

/// Two sizes always lie on a line, and would show no departure from it.
const FEWEST_SIZES: usize = 3;
/// Fewer give no error that could be trusted.
const FEWEST_TRIALS: usize = 10;
/// A shift by so many of its own standard errors is hardly ever chance.
const SIGNIFICANT: f64 = 3.5;

/// What three sizes or more say of the infinite lattice. The errors are statistical.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Fit {
    /// The threshold, extrapolated to infinite size.
    pub threshold: f64,
    /// Its standard error.
    pub threshold_stderr: f64,
    /// The exponent of the correlation length.
    pub nu: f64,
    /// Its standard error.
    pub nu_stderr: f64,
    /// How fast the largest cluster's share falls with the size, if clusters were measured.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub beta_over_nu: Option<f64>,
    /// Its standard error.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub beta_over_nu_stderr: Option<f64>,
    /// How fast the second moment of the clusters' sizes grows with the size, if clusters were measured.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub gamma_over_nu: Option<f64>,
    /// Its standard error.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub gamma_over_nu_stderr: Option<f64>,
    /// The sizes that were fitted: those with ten trials or more.
    pub sizes: Vec<u32>,
    /// The names of the values that shift by more than chance when the smallest size is left out.
    /// Corrections to scaling then outweigh their errors, and larger sizes are needed.
    pub biased: Vec<&'static str>,
}

const NAMES: [&str; 4] = ["threshold", "nu", "beta_over_nu", "gamma_over_nu"];

impl Fit {
    /// The name of each exponent that was fitted, and its value and error as text.
    pub fn exponents(&self) -> impl Iterator<Item = (&'static str, String)> {
        let exponents = [
            ("nu", Some((self.nu, self.nu_stderr))),
            ("beta/nu", self.beta_over_nu.zip(self.beta_over_nu_stderr)),
            ("gamma/nu", self.gamma_over_nu.zip(self.gamma_over_nu_stderr)),
        ];
        exponents.into_iter().filter_map(|(name, fitted)| {
            fitted.map(|(value, stderr)| (name, format!("{value:.4} ± {stderr:.4}")))
        })
    }

    pub(super) fn of(model: Model, samples: &[Sample]) -> Option<Self> {
        let samples = samples.iter().filter(|sample| sample.trials.len() >= FEWEST_TRIALS);
        let sizes = Vec::from_iter(samples.map(|sample| Moments::new(model, sample)));
        if model.drifts() || sizes.len() < FEWEST_SIZES {
            return None;
        }
        let [threshold, nu, beta, gamma] = jackknife(|without| solve(&sizes, without));
        let shifts = jackknife(|without| {
            let (all, larger) = (solve(&sizes, without), solve(&sizes[1..], without));
            std::array::from_fn(|index| all[index] - larger[index])
        });
        let is_significant = |(shift, stderr): (f64, f64)| shift.abs() > SIGNIFICANT * stderr;
        let biased = NAMES.into_iter().zip(shifts).filter(|(_, it)| it.is_some_and(is_significant));
        let (threshold, threshold_stderr) = threshold?;
        let (nu, nu_stderr) = nu.filter(|&(nu, _)| nu > 0.0)?;
        let (beta_over_nu, beta_over_nu_stderr) = beta.unzip();
        let (gamma_over_nu, gamma_over_nu_stderr) = gamma.unzip();
        Some(Self {
            threshold,
            threshold_stderr,
            nu,
            nu_stderr,
            beta_over_nu,
            beta_over_nu_stderr,
            gamma_over_nu,
            gamma_over_nu_stderr,
            sizes: sizes.iter().map(|size| size.sample.size).collect(),
            biased: biased.map(|(name, _)| name).collect(),
        })
    }
}

/// Each value with its standard error, where both are numbers.
fn jackknife(values: impl Fn(Option<usize>) -> [f64; 4]) -> [Option<(f64, f64)>; 4] {
    let (whole, count) = (values(None), GROUPS as f64);
    let replicas: [_; GROUPS] = std::array::from_fn(|group| values(Some(group)));
    std::array::from_fn(|index| {
        let replicas = replicas.map(|replica| replica[index]);
        let mean = replicas.iter().sum::<f64>() / count;
        let squares = replicas.iter().map(|value| (value - mean).powi(2)).sum::<f64>();
        let stderr = (squares * (count - 1.0) / count).sqrt();
        (whole[index] + stderr).is_finite().then_some((whole[index], stderr))
    })
}

/// The values that [`NAMES`] lists, perhaps without one group of trials. What is unknown is NaN.
///
/// By scaling, one trial tells each logarithm equally well at every size, and the threshold as
/// well as the transition is narrow. So the weights need no estimates of errors, which are noisy.
fn solve(sizes: &[Moments], without: Option<usize>) -> [f64; 4] {
    let trials = |size: &Moments| size.sample.trials.len() as f64;
    let side = |size: &Moments| f64::from(size.sample.size);
    let exponent = |value: &dyn Fn(&Moments) -> f64| {
        Line::through(sizes.iter().map(|it| (side(it).ln(), value(it).ln(), trials(it)))).slope
    };
    let nu = -exponent(&|size| size.width(without)).recip();
    let threshold = Line::through(sizes.iter().map(|size| {
        let squared_width = side(size).powf(-2.0 / nu);
        (squared_width, size.mean(&size.estimates, without), trials(size) / squared_width)
    }));
    let threshold = threshold.intercept;
    let largest = |size: &Moments| {
        size.at(Observable::LargestCluster, threshold, without) / f64::from(size.sample.sites)
    };
    let second_moment = |size: &Moments| size.at(Observable::SecondMoment, threshold, without);
    [threshold, nu, -exponent(&largest), exponent(&second_moment)]
}

/// The sums over each group of trials of one size.
pub(super) struct Moments<'a> {
    sample: &'a Sample,
    counts: [f64; GROUPS],
    estimates: [f64; GROUPS],
    /// Of the densities at which a trial wraps in one direction and in two, and of their squares.
    densities: [f64; GROUPS],
    squares: [f64; GROUPS],
}

impl<'a> Moments<'a> {
    pub(super) fn new(model: Model, sample: &'a Sample) -> Self {
        let sites = f64::from(sample.sites);
        let both = |moment: &dyn Fn(f64) -> f64| {
            sample.sum_by_group(|Trial { wraps, wraps_both, .. }| {
                (moment(wraps.into()) + moment(wraps_both.into())) / 2.0
            })
        };
        Self {
            sample,
            counts: sample.sum_by_group(|_| 1.0),
            estimates: sample.sum_by_group(model.estimator(sample.sites)),
            // The density at which the `n`-th site is occupied has a beta distribution.
            densities: both(&|n| n / (sites + 1.0)),
            squares: both(&|n| n * (n + 1.0) / ((sites + 1.0) * (sites + 2.0))),
        }
    }

    /// The standard deviation of the densities at which the core wraps.
    pub(super) fn width(&self, without: Option<usize>) -> f64 {
        (self.mean(&self.squares, without) - self.mean(&self.densities, without).powi(2)).sqrt()
    }

    fn at(&self, observable: Observable, p: f64, without: Option<usize>) -> f64 {
        let groups = self.sample.groups.as_ref().filter(|_| (0.0..=1.0).contains(&p));
        let sums = groups.and_then(|it| it.at(observable, &Binomial::new(self.sample.sites, p)));
        sums.map_or(f64::NAN, |sums| self.mean(&sums, without))
    }

    fn mean(&self, sums: &[f64; GROUPS], without: Option<usize>) -> f64 {
        let total = |of: &[f64]| of.iter().sum::<f64>() - without.map_or(0.0, |group| of[group]);
        total(sums) / total(&self.counts)
    }
}

struct Line {
    slope: f64,
    intercept: f64,
}

impl Line {
    /// By least squares, through points that are x, y and a weight.
    fn through(points: impl Iterator<Item = (f64, f64, f64)>) -> Self {
        let points = Vec::from_iter(points);
        let total = points.iter().map(|&(.., weight)| weight).sum::<f64>();
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            points.iter().map(|&(x, y, weight)| weight * of(x, y)).sum::<f64>() / total
        };
        let (x0, y0) = (mean(&|x, _| x), mean(&|_, y| y));
        let slope = mean(&|x, y| (x - x0) * (y - y0)) / mean(&|x, _| (x - x0) * (x - x0));
        Self { slope, intercept: y0 - slope * x0 }
    }
}
