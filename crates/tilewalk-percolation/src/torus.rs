//! The sites of a torus and their neighbors.
//!
//! Unit cells are numbered row by row, and the sites of each follow one another. The steps from a
//! site to its neighbors depend only on its *class*: which site of the unit cell it is, and whether
//! that cell is the first, an inner one or the last along each axis.

use std::ops::{Add, Sub};

use crate::lattice::SiteLattice;

/// Sites that a trial handles before it looks again whether it is cancelled.
pub(super) const CANCEL_INTERVAL: usize = 1 << 20;

/// The class of each site, which all trials of a size share.
pub(super) struct Layout {
    lattice: SiteLattice,
    size: u32,
    classes: Vec<u8>,
}

impl Layout {
    pub(super) fn new(lattice: SiteLattice, size: u32) -> Self {
        let mut classes = Vec::from_iter(0..lattice.unit_cell().sites as u8);
        let mut count = classes.len() as u8;
        for _ in 0..lattice.dimensions() {
            let slice = std::mem::take(&mut classes);
            classes.reserve_exact(slice.len() * size as usize);
            for at in 0..size {
                let place = u8::from(at > 0) + u8::from(at == size - 1);
                classes.extend(slice.iter().map(|class| class + place * count));
            }
            count *= 3;
        }
        Self { lattice, size, classes }
    }

    /// That of the inner sites if a unit cell has only one site, and else one that no site has.
    fn common_class(&self) -> u8 {
        match self.lattice.unit_cell().sites {
            1 => 3_u8.pow(self.lattice.dimensions()) / 2,
            _ => u8::MAX,
        }
    }

    /// The steps from a site of this class: what each adds to its number, and the laps it completes.
    fn steps(&self, class: u32) -> Vec<(i32, Laps)> {
        let (cell, size) = (self.lattice.unit_cell(), self.size as i32);
        let both_ways = cell.edges.iter().flat_map(|&(from, to, offset)| {
            [(from, to, offset), (to, from, offset.map(|step| -step))]
        });
        let step = |(from, to, offset): (u32, u32, [i32; 3])| {
            let (mut stride, mut laps) = (to as i32 - from as i32, [0; 3]);
            for axis in 0..self.lattice.dimensions() {
                let at = [0, 1, size - 1][(class / cell.sites / 3_u32.pow(axis) % 3) as usize];
                let beyond = at + offset[axis as usize];
                stride += (beyond.rem_euclid(size) - at) * cell.sites as i32 * size.pow(axis);
                laps[axis as usize] = beyond.div_euclid(size);
            }
            (stride, Laps::new(laps))
        };
        both_ways.filter(|&(from, ..)| from == class % cell.sites).map(step).collect()
    }
}

/// The steps from the sites of one class.
#[derive(Clone, Copy)]
pub(super) struct Steps<const DEGREE: usize> {
    /// What each adds to a site's number.
    pub(super) strides: [i32; DEGREE],
    pub(super) laps: [Laps; DEGREE],
    /// The strides to lower numbers that cross no seam, and then zeros.
    pub(super) backward: [i32; DEGREE],
    pub(super) crosses_seam: bool,
}

/// A torus whose sites have `DEGREE` neighbors. A fixed number lets loops over them unroll.
pub(super) struct Torus<'a, const DEGREE: usize> {
    classes: &'a [u8],
    /// There is an entry for every byte, so that a lookup needs no check.
    steps: Box<[Steps<DEGREE>; 256]>,
    /// The class of nearly all sites, where there is one, and its steps. A branch to them is
    /// predicted, whereas a lookup has to wait for the class.
    common: (u8, Steps<DEGREE>),
    /// The most backward steps that a site has.
    pub(super) most_backward: usize,
}

impl<'a, const DEGREE: usize> Torus<'a, DEGREE> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        let mut most_backward = 0;
        let steps: Box<[_; 256]> = Box::new(std::array::from_fn(|class| {
            let steps = layout.steps(class as u32);
            let backward = steps.iter().filter(|&&(stride, laps)| stride < 0 && laps == Laps::NONE);
            let backward = Vec::from_iter(backward.map(|&(stride, _)| stride));
            most_backward = most_backward.max(backward.len());
            Steps {
                strides: std::array::from_fn(|index| steps[index].0),
                laps: std::array::from_fn(|index| steps[index].1),
                backward: std::array::from_fn(|index| backward.get(index).copied().unwrap_or(0)),
                crosses_seam: steps.iter().any(|&(_, laps)| laps != Laps::NONE),
            }
        }));
        let common = layout.common_class();
        let common = (common, steps[usize::from(common)]);
        Self { classes: &layout.classes, steps, common, most_backward }
    }

    pub(super) fn sites(&self) -> usize {
        self.classes.len()
    }

    #[inline(always)]
    pub(super) fn steps(&self, site: u32) -> &Steps<DEGREE> {
        match self.classes[site as usize] {
            class if class == self.common.0 => &self.common.1,
            class => self.rare_steps(class),
        }
    }

    /// Being cold keeps the choice of it a branch.
    #[cold]
    #[inline(always)]
    fn rare_steps(&self, class: u8) -> &Steps<DEGREE> {
        &self.steps[usize::from(class)]
    }

    #[inline(always)]
    pub(super) fn neighbors(&self, site: u32) -> [u32; DEGREE] {
        let mut neighbors = [site; DEGREE];
        for (neighbor, &stride) in neighbors.iter_mut().zip(&self.steps(site).strides) {
            *neighbor = site.wrapping_add_signed(stride);
        }
        neighbors
    }
}

/// A displacement in whole laps of the torus: how often a path crosses each seam.
///
/// The three counts are the signed digits of one number, so that one addition adds them all. Only
/// those of a closed loop are ever taken apart, and the chance that a random cluster's first loops
/// make 500 laps falls with the square of that number in the exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Laps(i32);

impl Laps {
    pub(super) const NONE: Self = Self(0);
    const BASE: i32 = 1 << 10;

    fn new([x, y, z]: [i32; 3]) -> Self {
        Self(x + Self::BASE * (y + Self::BASE * z))
    }

    fn counts(self) -> [i32; 3] {
        let mut rest = self.0;
        [(); 3].map(|()| {
            let digit = (rest + Self::BASE / 2).rem_euclid(Self::BASE) - Self::BASE / 2;
            rest = (rest - digit) / Self::BASE;
            digit
        })
    }

    pub(super) fn is_parallel_to(self, other: Self) -> bool {
        let (one, other) = (self.counts(), other.counts());
        [(0, 1), (1, 2), (2, 0)].iter().all(|&(i, j)| one[i] * other[j] == one[j] * other[i])
    }
}

impl Add for Laps {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Laps {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}
