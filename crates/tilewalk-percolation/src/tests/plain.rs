//! Lattices, cores and clusters by their definitions.

use std::collections::{HashMap, HashSet};

use tilewalk_base::runtime::random::Random;

use crate::SiteLattice;

/// A site of the infinite lattice: its unit cell, and its number in that.
pub(super) type Site = ([i32; 3], u32);

pub(super) fn neighbors(lattice: SiteLattice, (cell, site): Site) -> Vec<Site> {
    let moved =
        |offset: [i32; 3], sign: i32| [0, 1, 2].map(|axis| cell[axis] + sign * offset[axis]);
    let edges = lattice.unit_cell().edges.iter();
    let forward =
        edges.clone().filter(|edge| edge.0 == site).map(|edge| (moved(edge.2, 1), edge.1));
    forward
        .chain(edges.filter(|edge| edge.1 == site).map(|edge| (moved(edge.2, -1), edge.0)))
        .collect()
}

/// What is left once all sites with fewer than `k` neighbors are gone.
pub(super) fn core(
    mut sites: HashSet<Site>,
    k: u32,
    around: impl Fn(Site) -> Vec<Site>,
) -> HashSet<Site> {
    let mut doubtful = Vec::from_iter(sites.iter().copied());
    while let Some(site) = doubtful.pop() {
        let neighbors = around(site);
        if neighbors.iter().filter(|it| sites.contains(it)).count() < k as usize
            && sites.remove(&site)
        {
            doubtful.extend(neighbors);
        }
    }
    sites
}

#[derive(Clone, Copy)]
pub(super) struct Torus {
    pub(super) lattice: SiteLattice,
    pub(super) size: u32,
}

impl Torus {
    pub(super) fn site(self, number: u32) -> Site {
        let (sites, size) = (self.lattice.unit_cell().sites, self.size);
        ([0, 1, 2].map(|axis| (number / sites / size.pow(axis) % size) as i32), number % sites)
    }

    fn fold(self, (cell, site): Site) -> Site {
        (cell.map(|at| at.rem_euclid(self.size as i32)), site)
    }

    pub(super) fn order(self, seed: u64, trial: u64) -> Vec<u32> {
        let mut order = Vec::from_iter(0..self.lattice.sites(self.size).unwrap());
        Random::stream(seed, &[self.size.into(), trial]).shuffle(&mut order);
        order
    }

    pub(super) fn core(self, k: u32, occupied: &[u32]) -> HashSet<Site> {
        let around =
            |site| neighbors(self.lattice, site).into_iter().map(|it| self.fold(it)).collect();
        core(occupied.iter().map(|&number| self.site(number)).collect(), k, around)
    }

    /// The sizes of the clusters in rising order, and in how many directions they wrap, up to two.
    /// A search unrolls each on the infinite lattice.
    pub(super) fn clusters(self, sites: &HashSet<Site>) -> (Vec<usize>, usize) {
        let (mut unrolled, mut sizes, mut loops) = (HashMap::<Site, Site>::new(), vec![], vec![]);
        for &start in sites {
            let (mut stack, before) = (vec![start], unrolled.len());
            if unrolled.contains_key(&start) {
                continue;
            }
            while let Some(at) = stack.pop() {
                match unrolled.get(&self.fold(at)) {
                    Some(&seen) if seen != at => loops.push([0, 1, 2].map(|i| at.0[i] - seen.0[i])),
                    None if sites.contains(&self.fold(at)) => {
                        unrolled.insert(self.fold(at), at);
                        stack.extend(neighbors(self.lattice, at));
                    }
                    _ => {}
                }
            }
            sizes.push(unrolled.len() - before);
        }
        sizes.sort_unstable();
        let crosses = |it: &[i32; 3]| {
            (0..3).any(|i| it[i] * loops[0][(i + 1) % 3] != it[(i + 1) % 3] * loops[0][i])
        };
        (sizes, usize::from(!loops.is_empty()) + usize::from(loops.iter().any(crosses)))
    }
}
