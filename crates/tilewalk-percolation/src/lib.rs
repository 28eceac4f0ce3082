//! The density at which the k-core of a random torus wraps around it.
//!
//! A trial occupies the sites in a random order, and finds exactly when the core first wraps in
//! some direction and when it wraps in two. In the plane, a large torus at the threshold is as
//! likely to wrap in two directions as in none, so these lie evenly about it. The estimate is their
//! midpoint, from which the leading finite-size bias cancels.
//!
//! ```
//! use tilewalk::percolation::{PercolateOptions, SiteLattice, percolate};
//!
//! let options = PercolateOptions::new([8, 16, 32], 400).lattice(SiteLattice::Kagome);
//! let result = percolate(&options.min_neighbors(2))?;
//! assert!((result.largest().threshold - 0.6527).abs() < 0.01);
//! assert!(result.fit().is_some_and(|fit| (fit.nu - 4.0 / 3.0).abs() < 0.2));
//! # Ok::<(), tilewalk::Error>(())
//! ```
//!
//! [`percolate`] does it all in one call. Behind it, a [`Simulation`] runs trials into a [`Study`],
//! which holds only whole numbers and so can be stored and joined exactly. Its analysis is a
//! [`Percolation`].

#![forbid(unsafe_code)]

mod analysis;
mod binomial;
mod clusters;
mod culling;
mod curve;
mod densities;
mod estimate;
mod fit;
mod groups;
mod lattice;
mod options;
mod plot;
mod sample;
mod simulation;
mod study;
mod table;
#[cfg(test)]
mod tests;
mod torus;
mod transfer;
mod unit_cells;
mod worker;

use tilewalk_base::error::{Error, Result};

pub use analysis::Percolation;
pub use curve::Point;
pub use densities::Densities;
pub use estimate::Estimate;
pub use fit::Fit;
pub use lattice::SiteLattice;
pub use options::PercolateOptions;
pub use sample::Trial;
pub use simulation::Simulation;
pub use study::Study;

/// Runs the trials at each size. The result does not depend on the number of threads.
pub fn percolate(options: &PercolateOptions) -> Result<Percolation> {
    let mut simulation = Simulation::new(options)?;
    while !simulation.is_done() {
        simulation.advance()?;
    }
    simulation.finish()
}

/// Joins the parts of a study into exactly what one run of all their trials gives.
///
/// The parts may come in any order, and may divide the sizes as well as the trials. It fails if
/// they differ in lattice, k, seed or clusters, or if a trial is repeated or missing.
///
/// ```
/// use tilewalk::percolation::{PercolateOptions, percolate, pool};
///
/// let run = |first, trials| percolate(&PercolateOptions::new([16], trials).first_trial(first));
/// assert_eq!(pool([&run(30, 20)?, &run(0, 30)?])?, run(0, 50)?);
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub fn pool<'a>(parts: impl IntoIterator<Item = &'a Percolation>) -> Result<Percolation> {
    let mut studies = parts.into_iter().map(|part| part.study().clone());
    let first = studies.next().ok_or_else(|| Error::input("there are no studies to pool"))?;
    studies.try_fold(first, Study::join)?.analyze()
}
