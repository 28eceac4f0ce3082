//! The cells of a square torus, numbered row by row, and their neighbors.

use std::ops::{Add, Sub};

use tilewalk_base::geometry::{Cell, Lattice};

/// A torus whose cells have `DEGREE` neighbors. A fixed number lets loops over them unroll.
#[derive(Clone, Copy)]
pub(super) struct Torus<const DEGREE: usize = 0> {
    size: u32,
    offsets: [Cell; DEGREE],
    /// What each offset adds to a cell's number, away from the seams.
    strides: [i32; DEGREE],
}

impl Torus {
    /// On a smaller torus, a cell would be its neighbor's neighbor twice.
    pub(super) const SMALLEST: u32 = 3;
    /// A loop makes at most as many laps as the torus is wide, and they must fit [`Laps`].
    pub(super) const LARGEST: u32 = i16::MAX as u32;
}

impl<const DEGREE: usize> Torus<DEGREE> {
    pub(super) fn new(lattice: Lattice, size: u32) -> Self {
        let offsets = std::array::from_fn(|index| lattice.neighbors()[index]);
        let strides = offsets.map(|Cell { x, y }| (y * i64::from(size) + x) as i32);
        Self { size, offsets, strides }
    }

    pub(super) fn cells(&self) -> usize {
        (self.size as usize).pow(2)
    }

    /// The neighbors of a cell, each with the laps that the step to it completes.
    #[inline(always)]
    pub(super) fn neighbors(&self, cell: u32) -> [(u32, Laps); DEGREE] {
        let (x, y) = (cell % self.size, cell / self.size);
        let inner = 1..self.size - 1;
        if inner.contains(&x) && inner.contains(&y) {
            return self.strides.map(|stride| (cell.wrapping_add_signed(stride), Laps::NONE));
        }
        let wrap = |at: u32, step: i64| match i64::from(at) + step {
            -1 => (self.size - 1, -1),
            at if at == i64::from(self.size) => (0, 1),
            at => (at as u32, 0),
        };
        self.offsets.map(|offset| {
            let ((x, across), (y, down)) = (wrap(x, offset.x), wrap(y, offset.y));
            (y * self.size + x, Laps { across, down })
        })
    }
}

/// A displacement in whole laps of the torus: how often a path crosses each seam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Laps {
    across: i16,
    down: i16,
}

impl Laps {
    pub(super) const NONE: Self = Self { across: 0, down: 0 };

    pub(super) fn is_parallel_to(self, other: Self) -> bool {
        i32::from(self.across) * i32::from(other.down)
            == i32::from(self.down) * i32::from(other.across)
    }
}

impl Add for Laps {
    type Output = Self;

    fn add(self, Self { across, down }: Self) -> Self {
        Self { across: self.across.wrapping_add(across), down: self.down.wrapping_add(down) }
    }
}

impl Sub for Laps {
    type Output = Self;

    fn sub(self, Self { across, down }: Self) -> Self {
        Self { across: self.across.wrapping_sub(across), down: self.down.wrapping_sub(down) }
    }
}

/// Cells that a trial handles before it looks again whether it is cancelled.
pub(super) const CANCEL_INTERVAL: usize = 1 << 16;
