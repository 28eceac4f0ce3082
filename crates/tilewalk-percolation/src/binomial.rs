//! How many sites are occupied when each is with some probability.

/// Weights below this share of the largest change no digit that is kept.
const NEGLIGIBLE: f64 = 1e-16;

/// The likely numbers of occupied sites, with weights in proportion to their probabilities.
pub(super) struct Binomial {
    /// The number that the first weight belongs to.
    pub(super) first: u32,
    likeliest: u32,
    pub(super) weights: Vec<f64>,
    pub(super) total: f64,
}

impl Binomial {
    /// Going outward from the likeliest needs no factorials, and gives the same bits everywhere.
    pub(super) fn new(sites: u32, p: f64) -> Self {
        let likeliest = (((f64::from(sites) + 1.0) * p) as u32).min(sites);
        // The weight of `n + 1` over that of `n`.
        let ratio = |n: u32| f64::from(sites - n) * p / (f64::from(n + 1) * (1.0 - p));
        let step = |weight: &mut f64, next: f64| {
            *weight = next;
            (next > NEGLIGIBLE).then_some(next)
        };
        let below = (0..likeliest).rev().scan(1.0, |weight, n| step(weight, *weight / ratio(n)));
        let above = (likeliest..sites).scan(1.0, |weight, n| step(weight, *weight * ratio(n)));
        let mut weights = Vec::from_iter(below);
        let first = likeliest - weights.len() as u32;
        weights.reverse();
        weights.extend([1.0].into_iter().chain(above));
        let binomial = Self { first, likeliest, weights, total: 0.0 };
        Self { total: binomial.weigh(|_| 1.0), ..binomial }
    }

    pub(super) fn last(&self) -> u32 {
        self.first + self.weights.len() as u32 - 1
    }

    /// The mean over some trials, from their sum at each number of occupied sites.
    pub(super) fn mean(&self, trials: f64, sum_at: impl Fn(u32) -> f64) -> f64 {
        self.weigh(sum_at) / (trials * self.total)
    }

    /// The order of the terms decides the last digit, which a seed has to keep.
    fn weigh(&self, value: impl Fn(u32) -> f64) -> f64 {
        let outward = (self.likeliest..self.last() + 1).chain((self.first..self.likeliest).rev());
        outward.map(|n| self.weights[(n - self.first) as usize] * value(n)).sum()
    }
}
