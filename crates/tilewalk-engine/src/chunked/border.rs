//! Bounded grids. The kernel knows only the endless plane, so a step leaves the cells outside
//! the grid as they were: empty behind a wall, and otherwise a ring of *ghosts*, each a copy of the
//! rim cell that [`Topology::place`] names, brought up to date before the next step.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilewalk_base::geometry::{Bounds, Cell, Lattice, Topology};
use tilewalk_base::grid::chunk::{Chunk, Key, SIDE};

use crate::kernel::{Change, Interleaved, RowOrder};

/// What a chunk needs that has cells on the rim of the grid, or beyond it.
#[derive(Clone, Debug)]
pub(crate) struct Border {
    /// Its cells that belong to the grid.
    pub(crate) inside: Interleaved,
    /// The ghosts of its rim cells, by the chunk that holds them.
    pub(crate) ghosts: Arc<[(Key, Vec<Ghost>)]>,
}

/// A run of ghosts in one word, and the rim cells in one word that they copy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ghost {
    rim_word: u8,
    word: u8,
    /// How far left the rim's word is rotated to line up with the ghosts.
    rotation: u8,
    columns: u64,
}

impl Ghost {
    /// The ghosts among `old` that differ from their cells of the `rim`.
    pub(crate) fn flips(runs: &[Self], rim: &Interleaved, old: &Interleaved) -> Interleaved {
        let mut flips = Interleaved::EMPTY;
        for &Self { rim_word, word, rotation, columns } in runs {
            let (copy, word) = (rim.0.rows[usize::from(rim_word)], usize::from(word));
            flips.0.rows[word] |= (copy.rotate_left(rotation.into()) ^ old.0.rows[word]) & columns;
        }
        flips
    }
}

impl Border {
    /// Whether a chunk needs one, which it does unless it lies wholly within the rim.
    pub(crate) fn is_at(key: Key, topology: Topology) -> bool {
        let corners = [-1, SIDE as i64].map(|offset| key.corner() + Cell::new(offset, offset));
        topology.region().is_some_and(|region| !corners.iter().all(|&cell| region.contains(cell)))
    }

    pub(crate) fn of(key: Key, topology: Topology, order: RowOrder) -> Option<Self> {
        let region = topology.region().filter(|_| Self::is_at(key, topology))?;
        let mut ghosts = BTreeMap::<Key, Vec<Ghost>>::new();
        for cell in rim(key, region).cells(key).take_while(|_| topology.wraps()) {
            let (_, rim_x, rim_y) = Key::locate(cell);
            for (key, x, y) in ghosts_of(cell, topology, region).map(Key::locate) {
                let (rim_word, word) = (order.word(rim_y) as u8, order.word(y) as u8);
                let rotation = ((x + SIDE - rim_x) % SIDE) as u8;
                let runs = ghosts.entry(key).or_default();
                match runs.last_mut() {
                    Some(run)
                        if (run.rim_word, run.word, run.rotation) == (rim_word, word, rotation) =>
                    {
                        run.columns |= 1 << x;
                    }
                    _ => runs.push(Ghost { rim_word, word, rotation, columns: 1 << x }),
                }
            }
        }
        let inside = order.interleave(&Chunk::within(key, region));
        Some(Self { inside, ghosts: ghosts.into_iter().collect() })
    }

    pub(crate) fn without_ghosts(&self, cells: &Interleaved) -> Interleaved {
        Interleaved(cells.0.zip(&self.inside.0, |cells, inside| cells & inside))
    }

    /// Takes back what a step did outside the grid, and returns what is left of its change.
    #[inline(always)]
    pub(crate) fn restore_outside(&self, old: &Interleaved, new: &mut Interleaved) -> Change {
        let mut difference = Interleaved::EMPTY;
        for word in 0..SIDE {
            difference.0.rows[word] =
                (old.0.rows[word] ^ new.0.rows[word]) & self.inside.0.rows[word];
            new.0.rows[word] = old.0.rows[word] ^ difference.0.rows[word];
        }
        Change::of(&difference)
    }
}

/// The cells of a chunk that lie in the outermost rows and columns of the region.
fn rim(key: Key, region: Bounds) -> Chunk {
    let (width, height) = (region.width.saturating_sub(2), region.height.saturating_sub(2));
    let inner = Chunk::within(key, Bounds { x: region.x + 1, y: region.y + 1, width, height });
    Chunk::within(key, region).zip(&inner, |all, inner| all & !inner)
}

/// The cells just outside the region that stand for a rim cell.
///
/// Joined edges face each other, so they lie next to the cells that this one sees across an edge.
/// Only the four corners need not.
fn ghosts_of(cell: Cell, topology: Topology, region: Bounds) -> impl Iterator<Item = Cell> {
    let outside = move |cell: Cell| {
        let beside = Lattice::VonNeumann.neighbors().iter().map(move |&step| cell + step);
        beside.filter(move |&neighbor| !region.contains(neighbor))
    };
    let facing = outside(cell).filter_map(move |ghost| topology.place(ghost)).flat_map(outside);
    let (first, last) = (region.first(), region.last());
    let has_corners = topology.width > 0 && topology.height > 0;
    let corners = [first.x - 1, last.x + 1]
        .into_iter()
        .flat_map(move |x| [first.y - 1, last.y + 1].map(|y| Cell::new(x, y)))
        .filter(move |_| has_corners);
    facing.chain(corners).filter(move |&ghost| topology.place(ghost) == Some(cell))
}
