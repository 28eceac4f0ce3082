//! Finds when growing clusters wrap around the torus, by Newman and Ziff's method.
//!
//! It is a union-find in which each site knows its displacement from its parent. A step between
//! two sites of one cluster closes a loop, and the loop wraps if its displacements do not cancel.
//!
//! Nearly all sites arrive before anything wraps, and their order does not matter. So
//! [`Clusters::skip`] labels them in one sweep through memory, as Hoshen and Kopelman do.

use std::hint::select_unpredictable;

use tilewalk_base::error::Result;
use tilewalk_base::grid::chunk::set_bits;
use tilewalk_base::runtime::Runtime;

use crate::torus::{CANCEL_INTERVAL, Laps, Torus};

/// The clusters of one trial. It is refilled for each.
#[derive(Default)]
pub(super) struct Clusters {
    nodes: Vec<Node>,
    /// A bit for each site that was skipped.
    skipped: Vec<u64>,
    /// How many sites have arrived.
    count: u32,
    /// How many had arrived when the first loop wrapped, and its laps.
    first_loop: Option<(u32, Laps)>,
    /// How many had arrived when a loop wrapped in another direction.
    second_loop: Option<u32>,
    /// The size of the largest cluster. This and the next hold only if no sites were skipped.
    largest: u32,
    /// The sum of the squares of all clusters' sizes.
    squares: u64,
}

#[derive(Clone, Copy)]
struct Node {
    /// The parent's number; for a root, minus the weight of its cluster; or else `EMPTY`.
    link: i32,
    to_parent: Laps,
}

const EMPTY: i32 = i32::MIN;
const WORD: usize = u64::BITS as usize;

impl Clusters {
    /// Starts with an empty torus.
    pub(super) fn clear(&mut self, sites: usize) {
        let Self { mut nodes, skipped, .. } = std::mem::take(self);
        nodes.clear();
        nodes.resize(sites, Node { link: EMPTY, to_parent: Laps::NONE });
        *self = Self { nodes, skipped, ..Self::default() };
    }

    /// Occupies these sites of an empty torus at once. If they already wrap, it is too late to
    /// tell since when: the torus is left empty, and the result is `false`.
    pub(super) fn skip<const DEGREE: usize>(
        &mut self,
        torus: &Torus<DEGREE>,
        sites: &[u32],
        runtime: &Runtime,
    ) -> Result<bool> {
        self.skipped.clear();
        self.skipped.resize(torus.sites().div_ceil(WORD), 0);
        for &site in sites {
            self.skipped[site as usize / WORD] |= 1 << (site as usize % WORD);
        }
        let (mut merges, mut on_seam) = (vec![[0; 2]; WORD * DEGREE + 1], Vec::new());
        for word in 0..self.skipped.len() {
            if (word + 1) % (CANCEL_INTERVAL / WORD) == 0 {
                runtime.check_cancelled()?;
            }
            let count = self.label(torus, word, &mut merges, &mut on_seam);
            for &[one, other] in &merges[..count] {
                let [(one, _), (other, _)] = [self.find(one), self.find(other)];
                if one != other {
                    self.join(one, other, Laps::NONE);
                }
            }
        }
        for site in on_seam {
            let (root, to_root) = self.find(site);
            self.connect(torus, site, root, to_root);
        }
        self.count = sites.len() as u32;
        let is_too_late = self.first_loop.is_some();
        if is_too_late {
            self.clear(torus.sites());
        }
        Ok(!is_too_late)
    }

    /// Hangs each skipped site of one word into the cluster of a neighbor behind it. Where such
    /// neighbors may be in two clusters, that goes into `merges`, whose number is returned.
    #[inline(always)]
    fn label<const DEGREE: usize>(
        &mut self,
        torus: &Torus<DEGREE>,
        word: usize,
        merges: &mut [[u32; 2]],
        on_seam: &mut Vec<u32>,
    ) -> usize {
        let (nodes, mut count) = (&mut self.nodes[..], 0);
        for bit in set_bits(self.skipped[word]) {
            let site = (word * WORD + bit) as u32;
            let (steps, mut link) = (torus.steps(site), -1);
            // A stride of 0 leads to the site itself, which is still empty.
            for (index, &stride) in steps.backward.iter().enumerate() {
                // Unlike a shorter slice, this lets the loop unroll.
                if index == torus.most_backward {
                    break;
                }
                let neighbor = site.wrapping_add_signed(stride);
                let theirs = nodes[neighbor as usize].link;
                let label = select_unpredictable(theirs < 0, neighbor as i32, theirs);
                if index > 0 {
                    merges[count] = [link as u32, label as u32];
                    count += usize::from((theirs != EMPTY) & (link >= 0) & (link != label));
                }
                link = select_unpredictable(theirs == EMPTY, link, label);
            }
            nodes[site as usize].link = link;
            if steps.crosses_seam {
                on_seam.push(site);
            }
        }
        count
    }

    /// Occupies those of the sites that have not arrived yet, in turn, until the clusters are as wanted.
    pub(super) fn grow<const DEGREE: usize>(
        &mut self,
        torus: &Torus<DEGREE>,
        arrivals: &[u32],
        is_enough: impl Fn(&Self) -> bool,
        runtime: &Runtime,
    ) -> Result<()> {
        for &site in &arrivals[self.count as usize..] {
            if is_enough(self) {
                break;
            }
            self.count += 1;
            if (self.count as usize).is_multiple_of(CANCEL_INTERVAL) {
                runtime.check_cancelled()?;
            }
            self.nodes[site as usize].link = -1;
            (self.largest, self.squares) = (self.largest.max(1), self.squares + 1);
            self.connect(torus, site, site, Laps::NONE);
        }
        Ok(())
    }

    /// How many sites it took to wrap, and to wrap in two directions, once both have happened.
    pub(super) fn wrapping(&self) -> Option<[u32; 2]> {
        Some([self.first_loop?.0, self.second_loop?])
    }

    pub(super) fn largest(&self) -> u32 {
        self.largest
    }

    pub(super) fn squares(&self) -> u64 {
        self.squares
    }

    /// The mean size of a site's cluster, over the sites outside the largest; 0 if there are none.
    pub(super) fn mean_size(&self) -> f64 {
        let others = self.squares - u64::from(self.largest).pow(2);
        others as f64 / f64::from((self.count - self.largest).max(1))
    }

    /// Joins the cluster of a site with those of its neighbors, and notes the loops that wrap.
    #[inline(always)]
    fn connect<const DEGREE: usize>(
        &mut self,
        torus: &Torus<DEGREE>,
        site: u32,
        mut root: u32,
        mut to_root: Laps,
    ) {
        let (neighbors, laps) = (torus.neighbors(site), torus.steps(site).laps);
        // One mask of the occupied neighbors, since a branch for each could not be predicted.
        let is_occupied = |&neighbor: &u32| self.nodes[neighbor as usize].link != EMPTY;
        let occupied = neighbors.iter().rfold(0, |mask, it| mask << 1 | u64::from(is_occupied(it)));
        for index in set_bits(occupied) {
            let (other, onward) = self.find(neighbors[index]);
            let between_roots = laps[index] + onward - to_root;
            if other != root {
                if self.join(root, other, between_roots) == other {
                    (root, to_root) = (other, laps[index] + onward);
                }
            } else if between_roots != Laps::NONE && self.second_loop.is_none() {
                let (_, first) = *self.first_loop.get_or_insert((self.count, between_roots));
                self.second_loop = (!between_roots.is_parallel_to(first)).then_some(self.count);
            }
        }
    }

    /// The root of a site's cluster and the displacement to it. The site then points to the root.
    #[inline(always)]
    fn find(&mut self, site: u32) -> (u32, Laps) {
        let (mut at, mut laps) = (site, Laps::NONE);
        while let Node { link: parent @ 0.., to_parent } = self.nodes[at as usize] {
            (at, laps) = (parent as u32, laps + to_parent);
            self.nodes[site as usize] = Node { link: parent, to_parent: laps };
        }
        (at, laps)
    }

    /// Hangs the lighter cluster under the heavier, and returns the root of both.
    #[inline(always)]
    fn join(&mut self, one: u32, other: u32, one_to_other: Laps) -> u32 {
        let weights = [one, other].map(|root| self.nodes[root as usize].link.unsigned_abs());
        let (child, root, to_parent) = select_unpredictable(
            weights[0] > weights[1],
            (other, one, Laps::NONE - one_to_other),
            (one, other, one_to_other),
        );
        self.largest = self.largest.max(weights[0] + weights[1]);
        self.squares += 2 * u64::from(weights[0]) * u64::from(weights[1]);
        self.nodes[root as usize].link = -((weights[0] + weights[1]) as i32);
        self.nodes[child as usize] = Node { link: root as i32, to_parent };
        root
    }
}
