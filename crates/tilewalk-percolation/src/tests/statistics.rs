//! Curves, fits and their errors.

use super::options;
use crate::SiteLattice::{Hex, Moore, VonNeumann};
use crate::binomial::Binomial;
use crate::groups::Observable;
use crate::{Densities, percolate};

/// So that no time goes into curves.
fn one_density() -> Densities {
    Densities::new(0.55, 0.55, 1.0).unwrap()
}

#[test]
fn curves_match_the_cases_that_have_a_formula() {
    let curve = |k| percolate(&options(VonNeumann, k, &[4], 3)).unwrap().largest().curve.clone();
    // With k = 0 nothing is culled. With k = 4 one empty cell culls all 16.
    assert!(curve(0).iter().all(|at| (at.core_density - at.p).abs() < 1e-8));
    for at in curve(4) {
        let values = [at.wrapping, at.wrapping_both, at.core_density];
        assert!(values.iter().all(|value| (value - at.p.powi(16)).abs() < 1e-8), "{at:?}");
    }
}

#[test]
fn the_threshold_is_the_area_above_the_wrapping_curves() {
    let result = percolate(&options(Moore, 4, &[20], 50)).unwrap();
    let heights = result.largest().curve.iter().map(|at| 2.0 - at.wrapping - at.wrapping_both);
    let area = (heights.sum::<f64>() / 2.0 - 0.5) / 1000.0;
    assert!((area - result.largest().threshold).abs() < 1e-6, "{area}");
}

#[test]
fn a_sharp_transition_gets_finer_densities_beside_the_coarse_ones() {
    let result = percolate(&options(VonNeumann, 2, &[16, 700], 2)).unwrap();
    let [small, large] = [0, 1].map(|index| &result.sizes()[index].curve);
    assert_eq!(small.len(), 1001);
    assert!(small.iter().all(|coarse| large.iter().any(|at| at.p == coarse.p)));
    assert!(large.iter().filter(|at| (0.05..0.95).contains(&at.wrapping)).count() > 20);
}

#[test]
fn densities_land_on_their_decimals_or_are_refused() {
    let densities: Densities = "0.1:0.75:0.1".parse().unwrap();
    assert_eq!(densities.to_vec(), [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
    for text in ["", "0.5", "0:1", "0:1:0", "1:0:0.1", "-1:1:0.1", "0:2:1", "0:1:1e-7", "0:nan:1"] {
        assert_eq!(text.parse::<Densities>().unwrap_err().option(), Some("p"), "{text}");
    }
}

#[test]
fn standard_errors_predict_the_scatter_between_seeds() {
    let run = |seed| {
        let options = options(Hex, 1, &[4, 6, 12], 0).trials_by_size([100, 70, 45]);
        let result = percolate(&options.clusters(true).p(one_density()).seed(seed)).unwrap();
        let (largest, fit) = (result.largest(), result.fit().unwrap());
        let at = largest.curve[0];
        [
            (Some(largest.threshold), largest.stderr),
            (Some(at.wrapping), at.wrapping_stderr),
            (Some(at.core_density), at.core_density_stderr),
            (at.largest_cluster, at.largest_cluster_stderr),
            (at.mean_cluster, at.mean_cluster_stderr),
            (Some(fit.threshold), Some(fit.threshold_stderr)),
            (Some(fit.nu), Some(fit.nu_stderr)),
            (fit.beta_over_nu, fit.beta_over_nu_stderr),
            (fit.gamma_over_nu, fit.gamma_over_nu_stderr),
        ]
        .map(|(value, stderr)| (value.unwrap(), stderr.unwrap()))
    };
    let runs = Vec::from_iter((0..200).map(run));
    for index in 0..9 {
        let mean = runs.iter().map(|run| run[index].0).sum::<f64>() / 200.0;
        let scatter = runs.iter().map(|run| (run[index].0 - mean).powi(2)).sum::<f64>();
        let ratio = scatter / runs.iter().map(|run| run[index].1.powi(2)).sum::<f64>();
        assert!((0.75..1.35).contains(&ratio), "value {index}: {ratio}");
    }
}

#[test]
fn summing_at_knots_biases_no_curve() {
    let result = percolate(&options(Hex, 3, &[20], 5000).p("0:1:0.01".parse().unwrap())).unwrap();
    let groups = result.study().samples[0].groups.as_ref().unwrap();
    for at in &result.largest().curve {
        let sums = groups.at(Observable::Core, &Binomial::new(400, at.p)).unwrap();
        let at_knots = sums.iter().sum::<f64>() / 400.0 / 5000.0;
        assert!((at_knots - at.core_density).abs() < 3e-4, "{at_knots} for {at:?}");
    }
}

#[test]
fn the_fit_finds_the_exact_values_of_the_triangular_lattice() {
    let options = options(Hex, 0, &[12, 24, 48], 2000).clusters(true).p(one_density());
    let result = percolate(&options).unwrap();
    let fit = result.fit().unwrap();
    assert!((fit.threshold - 0.5).abs() < 0.0015 && (fit.nu - 4.0 / 3.0).abs() < 0.06, "{fit:?}");
    assert!((fit.beta_over_nu.unwrap() - 5.0 / 48.0).abs() < 0.01, "{fit:?}");
    assert!((fit.gamma_over_nu.unwrap() - 43.0 / 24.0).abs() < 0.02, "{fit:?}");
    assert!(result.notes().is_empty());
}

#[test]
fn a_size_that_is_too_small_to_scale_is_said_to_bias_the_fit() {
    let result = percolate(&options(Hex, 3, &[3, 6, 12], 20_000).p(one_density())).unwrap();
    assert!(result.fit().unwrap().biased.contains(&"threshold"), "{:?}", result.fit());
    assert!(result.notes()[0].starts_with("size 3 biases the fit"));
}

#[test]
fn a_fit_takes_three_sizes_with_enough_trials_and_no_drift() {
    let fitted = |k, trials: &[u64]| {
        let options = options(Hex, k, &[4, 8, 16, 32][..trials.len()], 0).p(one_density());
        let result = percolate(&options.trials_by_size(trials.iter().copied())).unwrap();
        result.fit().map(|fit| (fit.sizes.clone(), fit.beta_over_nu))
    };
    assert_eq!(fitted(3, &[50, 50, 50, 9]), Some((vec![4, 8, 16], None)));
    assert_eq!(
        [fitted(3, &[50; 2]), fitted(3, &[50, 50, 9]), fitted(4, &[50; 3])],
        [None, None, None]
    );
}
