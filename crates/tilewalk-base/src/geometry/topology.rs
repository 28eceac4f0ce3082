//! The size of a grid, and how its edges are joined.

use std::hash::{Hash, Hasher};

use super::{Bounds, Cell};

/// The plane, or one of Golly's bounded grids. A size of 0 has no edges.
#[derive(Clone, Copy, Debug)]
pub struct Topology {
    /// In cells, or 0 if it has no end in this direction.
    pub width: u64,
    /// Likewise.
    pub height: u64,
    /// How the edges are joined.
    pub edges: Joins,
}

/// What lies across the edges of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Joins {
    /// Cells that stay empty.
    Walls,
    /// The opposite edge. Crossing the bottom adds `shift.x` to x, and crossing the right edge
    /// adds `shift.y` to y. At most one of them is not 0.
    Torus {
        /// How far a cell moves along the edge that it crosses.
        shift: Cell,
    },
    /// The opposite edge, reversed for one pair. A shift moves that pair along by one cell.
    KleinBottle {
        /// The edges that meet reversed.
        twisted: EdgePair,
        /// Whether they are also shifted by one cell.
        is_shifted: bool,
    },
    /// The opposite edge, reversed for both pairs.
    CrossSurface,
    /// The top is joined to the left edge, and the bottom to the right one.
    Sphere,
}

/// Two opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EdgePair {
    /// The horizontal edges.
    TopAndBottom,
    /// The vertical edges.
    LeftAndRight,
}

impl Topology {
    /// The endless plane.
    pub const NONE: Self = Self::walled(0, 0);

    /// A rectangle with nothing beyond its edges.
    pub const fn walled(width: u64, height: u64) -> Self {
        Self { width, height, edges: Joins::Walls }
    }

    /// A rectangle whose opposite edges meet with no shift.
    pub fn torus(width: u64, height: u64) -> Self {
        if (width, height) == (0, 0) { Self::NONE } else { Self::shifted_torus(width, height, 0) }
    }

    /// A torus on which crossing the bottom edge adds `shift` to x.
    pub fn shifted_torus(width: u64, height: u64, shift: i64) -> Self {
        let shift = Cell::new(shift.checked_rem(width as i64).unwrap_or(0), 0);
        Self { width, height, edges: Joins::Torus { shift } }
    }

    /// Whether some edge is joined to another.
    pub fn wraps(self) -> bool {
        self.edges != Joins::Walls
    }

    /// The cells of the grid, centered as Golly centers them; `None` for the whole plane.
    pub fn region(self) -> Option<Bounds> {
        const ENDLESS: u64 = 1 << 62;
        let [width, height] = [self.width, self.height].map(|n| if n == 0 { ENDLESS } else { n });
        let start = |size: u64| -((size / 2) as i64);
        let is_bounded = (self.width, self.height) != (0, 0);
        is_bounded.then(|| Bounds { x: start(width), y: start(height), width, height })
    }

    /// The cell of the grid that `cell` stands for: itself if it is inside, and otherwise what
    /// lies across the edge. `None` behind a wall, or more than one cell off a sphere.
    pub fn place(self, cell: Cell) -> Option<Cell> {
        let Some(region) = self.region().filter(|region| !region.contains(cell)) else {
            return Some(cell);
        };
        // Wide enough for any cell, times any shift.
        let (width, height) = (i128::from(region.width), i128::from(region.height));
        let x = i128::from(cell.x) - i128::from(region.x);
        let y = i128::from(cell.y) - i128::from(region.y);
        let (laps_right, laps_down) = (x.div_euclid(width), y.div_euclid(height));
        let mirror = |at: i128, laps: i128, is_shifted: bool| {
            if laps % 2 == 0 { at } else { -1 - at - i128::from(is_shifted) }
        };
        let (x, y) = match self.edges {
            Joins::Walls => return None,
            Joins::Torus { shift } => {
                (x + laps_down * i128::from(shift.x), y + laps_right * i128::from(shift.y))
            }
            Joins::KleinBottle { twisted: EdgePair::TopAndBottom, is_shifted } => {
                (mirror(x, laps_down, is_shifted), y)
            }
            Joins::KleinBottle { twisted: EdgePair::LeftAndRight, is_shifted } => {
                (x, mirror(y, laps_right, is_shifted))
            }
            Joins::CrossSurface => (mirror(x, laps_down, false), mirror(y, laps_right, false)),
            Joins::Sphere if x.min(y) < -1 || x.max(y) > width => return None,
            Joins::Sphere => {
                let (x, y) = (x.clamp(0, width - 1), y.clamp(0, height - 1));
                let is_corner = laps_right != 0 && laps_down != 0;
                if is_corner { (x, y) } else { (y, x) }
            }
        };
        Some(region.first() + Cell::new(x.rem_euclid(width) as i64, y.rem_euclid(height) as i64))
    }

    /// The parts of a plane or a torus that a rectangle stands for, each with the offset from the
    /// part to its place in the rectangle. That may reach up to a lap beyond the grid.
    pub fn parts(self, bounds: Bounds) -> impl Iterator<Item = (Bounds, Cell)> {
        let (region, width, height) = (self.region(), self.width as i64, self.height as i64);
        let is_inside = region.is_none_or(|region| region.union(bounds) == region);
        let (laps, shift) = match self.edges {
            Joins::Torus { shift } if !is_inside => (-2..=2, shift),
            _ => (0..=0, Cell::default()),
        };
        let all = laps.clone().flat_map(move |down| laps.clone().map(move |right| (right, down)));
        all.filter_map(move |(right, down)| {
            let offset = Cell::new(right * width - down * shift.x, down * height - right * shift.y);
            let part = Bounds { x: bounds.x - offset.x, y: bounds.y - offset.y, ..bounds };
            Some((region.map_or(Some(part), |region| region.intersection(part))?, offset))
        })
    }

    /// What equality goes by. A shift keeps the sign it was written with, but -2 is +8 of 10.
    fn identity(self) -> (u64, u64, Joins) {
        let reduce = |shift: i64, size: u64| shift.rem_euclid(size.max(1) as i64);
        let edges = match self.edges {
            Joins::Torus { shift: Cell { x, y } } => {
                Joins::Torus { shift: Cell::new(reduce(x, self.width), reduce(y, self.height)) }
            }
            edges => edges,
        };
        (self.width, self.height, edges)
    }
}

impl PartialEq for Topology {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Topology {}

impl Hash for Topology {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
