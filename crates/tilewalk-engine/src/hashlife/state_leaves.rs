//! The base case for many states: four leaves are stepped as 8 x 8 bytes, a cell at a time.

use std::sync::Arc;

use fearless_simd::Level;
use tilewalk_base::grid::tree::{FoldedRef, LeafNode, StateLeaf, Tree};
use tilewalk_base::rule::{Family, HISTORY_WALL, Neighborhood, Rule, RuleTable, TruthTable};

use super::leaves::LeafStepper;

const SIDE: usize = 2 * StateLeaf::SIDE;

/// Row by row.
type Window = [u8; SIDE * SIDE];

/// What a cell of a History rule becomes if it is to be empty, and if it is to be live.
const HISTORY: [[u8; 2]; 7] = [[0, 1], [2, 1], [2, 1], [4, 3], [4, 3], [4, 5], [6, 6]];

pub(crate) enum StateLeaves {
    /// With how far on in a window each cell lies that the tree asks for.
    Table(Arc<RuleTable>, Vec<usize>),
    Generations(TruthTable, u16),
    /// For even and for odd generations, with the neighbors that a wall kills.
    History([TruthTable; 2], Neighborhood),
}

impl LeafStepper for StateLeaves {
    type Leaf = StateLeaf;

    fn new(rule: &Rule) -> Self {
        let table = |transition| TruthTable::of(transition, rule.lattice);
        match (&rule.family, rule.without_history()) {
            (Family::Table(table), _) => {
                let offsets = table.tree.offsets().iter();
                let steps = offsets.map(|it| (it.y + 1) as usize * SIDE + (it.x + 1) as usize);
                Self::Table(Arc::clone(table), steps.collect())
            }
            (&Family::Generations { transition, states }, _) => {
                Self::Generations(table(transition), states)
            }
            (_, Some(base)) => {
                Self::History(base.transitions().map(table), Neighborhood::of(rule.neighbors()))
            }
            _ => unreachable!("HashLife was not given Larger than Life"),
        }
    }

    fn folded(tree: &Tree<StateLeaf>) -> FoldedRef<'_> {
        FoldedRef::States(tree)
    }

    fn step(&self, leaves: &[StateLeaf; 4], generations: u32, is_odd: bool, _: Level) -> StateLeaf {
        let mut window = [0; SIDE * SIDE];
        for (index, row) in window.as_chunks_mut().0.iter_mut().enumerate() {
            *row = leaves[index / 8 * 2 + index % 2].rows[index / 2 % 4];
        }
        if generations == 2 {
            window = self.step_window::<1>(&window, is_odd);
        }
        let window = self.step_window::<2>(&window, is_odd != (generations == 2));
        StateLeaf::from_states(|x, y| window[(y + 2) * SIDE + x + 2])
    }
}

impl StateLeaves {
    /// The next generation, but for so many cells at each edge.
    fn step_window<const MARGIN: usize>(&self, window: &Window, is_odd: bool) -> Window {
        let middle = |corner: usize| window[corner + SIDE + 1];
        match self {
            Self::Table(table, steps) => match steps.first_chunk::<9>() {
                // With a known length, the walks of several cells overlap.
                Some(steps) => each_cell::<MARGIN>(|corner| {
                    table.tree.walk(steps.map(|step| window[(corner + step) % window.len()]))
                }),
                None => each_cell::<MARGIN>(|corner| {
                    table.tree.walk(steps.iter().map(|step| window[(corner + step) % window.len()]))
                }),
            },
            Self::Generations(table, states) => {
                let live = cells_where(window, |state| state == 1);
                each_cell::<MARGIN>(|corner| match middle(corner) {
                    0 | 1 if table.next(neighborhood(live, corner)) => 1,
                    0 => 0,
                    state => ((u16::from(state) + 1) % states) as u8,
                })
            }
            Self::History(tables, neighbors) => {
                let live = cells_where(window, |state| state % 2 == 1);
                let walls = cells_where(window, |state| state == HISTORY_WALL);
                each_cell::<MARGIN>(|corner| {
                    let state = middle(corner);
                    let is_killed =
                        (state % 2 == 1) & (neighborhood(walls, corner).0 & neighbors.0 != 0);
                    let is_live =
                        tables[usize::from(is_odd)].next(neighborhood(live, corner)) & !is_killed;
                    HISTORY[usize::from(state)][usize::from(is_live)]
                })
            }
        }
    }
}

/// Fills the inner cells of a window. `next` is given the place of the north-west neighbor.
#[inline(always)]
fn each_cell<const MARGIN: usize>(next: impl Fn(usize) -> u8) -> Window {
    let mut window = [0; SIDE * SIDE];
    for y in MARGIN..SIDE - MARGIN {
        for x in MARGIN..SIDE - MARGIN {
            window[y * SIDE + x] = next((y - 1) * SIDE + x - 1);
        }
    }
    window
}

/// A bit for each cell, with the first highest, as a [`Neighborhood`] has them.
#[inline(always)]
fn cells_where(window: &Window, test: impl Fn(u8) -> bool) -> u64 {
    let flags = window.map(|state| u8::from(test(state)));
    // The product gathers the lowest bits of eight bytes in its highest byte.
    let pack =
        |row: &[u8; SIDE]| u64::from_le_bytes(*row).wrapping_mul(0x8040_2010_0804_0201) >> 56;
    flags.as_chunks().0.iter().fold(0, |cells, row| cells << SIDE | pack(row))
}

#[inline(always)]
fn neighborhood(cells: u64, corner: usize) -> Neighborhood {
    let rows = cells << corner;
    Neighborhood((rows >> 55 & 0o700 | rows >> 50 & 0o070 | rows >> 45 & 0o007) as u16)
}
