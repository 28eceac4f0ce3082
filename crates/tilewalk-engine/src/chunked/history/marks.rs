//! What a History rule keeps of a chunk beside its live cells.
//!
//! ```text
//! state        0      1     2         3       4       5       6
//!              empty  live  was live  marked  marked  from    wall
//!                                     live    empty   start
//! marked       no     no    no        yes     yes     yes
//! toggled      no     yes   yes       yes     yes     no
//! ```
//!
//! A cell starts out live if it is marked, and empty if not. It is *toggled* once it has been the
//! other, which is all that a step has to note.

use tilewalk_base::grid::chunk::{Chunk, Key, SIDE};

use crate::kernel::{Interleaved, RowOrder};

/// The bits of the states of a chunk, from the lowest.
pub(super) type Planes = [Chunk; 3];

#[derive(Clone)]
pub(super) struct Marks {
    pub(super) key: Key,
    toggled: Interleaved,
    /// Most chunks have none of these.
    pub(super) fixed: Option<Box<Fixed>>,
}

/// The cells that no step changes.
#[derive(Clone, Default)]
pub(super) struct Fixed {
    marked: Interleaved,
    pub(super) walls: Interleaved,
    pub(super) near_walls: Interleaved,
}

impl Marks {
    pub(super) fn new(key: Key) -> Self {
        Self { key, toggled: Interleaved::EMPTY, fixed: None }
    }

    /// Whether some states take a [`Fixed`].
    pub(super) fn needs_fixed([ones, twos, fours]: &Planes) -> bool {
        !ones.zip(twos, |one, two| one & two).is_empty() || !fours.is_empty()
    }

    /// Takes these states. It must have a [`Fixed`] if they need one.
    pub(super) fn set(&mut self, planes: &Planes, order: RowOrder) {
        let [ones, twos, fours] = planes.each_ref().map(|plane| order.interleave(plane).0.rows);
        for word in 0..SIDE {
            let (one, two, four) = (ones[word], twos[word], fours[word]);
            self.toggled.0.rows[word] = (one | two) & !four | four & !(one | two);
            if let Some(fixed) = &mut self.fixed {
                fixed.marked.0.rows[word] = one & two | four & !two;
                fixed.walls.0.rows[word] = two & four;
            }
        }
    }

    /// The states, given the live cells.
    pub(super) fn planes(&self, live: Chunk, order: RowOrder) -> Planes {
        let toggled = order.restore(&self.toggled);
        let [marked, walls] = match &self.fixed {
            Some(fixed) => [&fixed.marked, &fixed.walls].map(|cells| order.restore(cells)),
            None => [Chunk::EMPTY; 2],
        };
        let (mut twos, mut fours) = (walls.clone(), walls);
        for y in 0..SIDE {
            let (live, marked, toggled) = (live.rows[y], marked.rows[y], toggled.rows[y]);
            twos.rows[y] |= toggled & !(live ^ marked);
            fours.rows[y] |= marked & !(live & toggled);
        }
        [live, twos, fours]
    }

    /// The cells that a step has left live, but that are walls or were live next to one.
    #[inline(always)]
    pub(super) fn killed(&self, before: &Interleaved, now: &Interleaved) -> Option<Interleaved> {
        let Fixed { walls, near_walls, .. } = self.fixed.as_deref()?;
        let mut killed = Interleaved::EMPTY;
        for word in 0..SIDE {
            let was_near = before.0.rows[word] & near_walls.0.rows[word];
            killed.0.rows[word] = now.0.rows[word] & (walls.0.rows[word] | was_near);
        }
        Some(killed).filter(|killed| !killed.0.is_empty())
    }

    /// Takes in the live cells of a new generation.
    #[inline(always)]
    pub(super) fn note(&mut self, live: &Interleaved) {
        let marked = self.fixed.as_ref().map_or(&Interleaved::EMPTY, |fixed| &fixed.marked);
        for word in 0..SIDE {
            self.toggled.0.rows[word] |= live.0.rows[word] ^ marked.0.rows[word];
        }
    }
}
