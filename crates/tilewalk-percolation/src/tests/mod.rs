mod lattices;
mod plain;
mod statistics;
mod studies;
mod trials;

use crate::{PercolateOptions, SiteLattice};

/// Every lattice with every k.
fn models() -> impl Iterator<Item = (SiteLattice, u32)> {
    SiteLattice::ALL.iter().flat_map(|&lattice| (0..=lattice.degree()).map(move |k| (lattice, k)))
}

fn options(lattice: SiteLattice, k: u32, sizes: &[u32], trials: u64) -> PercolateOptions {
    PercolateOptions::new(sizes.iter().copied(), trials).lattice(lattice).min_neighbors(k)
}

/// The largest size with at most so many sites.
fn size_for(lattice: SiteLattice, sites: u32) -> u32 {
    (3..).take_while(|&size| lattice.sites(size) <= Some(sites)).last().unwrap_or(3)
}
