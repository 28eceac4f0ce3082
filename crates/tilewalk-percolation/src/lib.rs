//! The density at which the k-core of a random torus wraps around it.
//!
//! A trial occupies the cells in a random order, and finds exactly when the core first wraps in
//! some direction and when it wraps in two. At the threshold a large torus is as likely to wrap in
//! two directions as in none, so these lie evenly about it. The estimate is their midpoint, from
//! which the leading finite-size bias cancels.
//!
//! ```
//! use tilewalk::Lattice;
//! use tilewalk::percolation::{PercolateOptions, percolate};
//!
//! let options = PercolateOptions::new([32], 400).lattice(Lattice::Hex).min_neighbors(0);
//! assert!((percolate(&options)?.largest().threshold - 0.5).abs() < 0.01);
//! # Ok::<(), tilewalk::Error>(())
//! ```

#![forbid(unsafe_code)]

mod clusters;
mod culling;
mod curve;
mod estimate;
mod options;
mod plot;
mod pool;
mod sample;
mod study;
#[cfg(test)]
mod tests;
mod torus;
mod transfer;

use tilewalk_base::error::Result;

use sample::Model;

pub use curve::Point;
pub use estimate::Estimate;
pub use options::PercolateOptions;
pub use pool::pool;
pub use sample::Trial;
pub use study::Percolation;

/// Runs the trials at each size. The result does not depend on the number of threads.
pub fn percolate(options: &PercolateOptions) -> Result<Percolation> {
    options.validate()?;
    let _records = options.runtime.reserve(options.record_bytes(), "keeping the trials")?;
    let &PercolateOptions { lattice, min_neighbors, seed, .. } = options;
    let samples = options.sizes.iter().map(|&size| sample::collect(options, size));
    Ok(Percolation::new(Model { lattice, min_neighbors, seed }, samples.collect::<Result<_>>()?))
}
