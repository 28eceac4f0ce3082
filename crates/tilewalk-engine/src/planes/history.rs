//! History rules: the base rule runs on the lowest bit of the states, and the others follow.
//!
//! ```text
//! state            0      1     2         3       4       5       6
//! bits            000    001   010       011     100     101     110
//!                 empty  live  was live  marked  marked  from    wall
//!                                        live    empty   start
//! if then live     1      1     1         3       3       5       6
//! if then empty    0      2     2         4       4       4       6
//! ```

use tilewalk_base::grid::chunk::{Chunk, SIDE};
use tilewalk_base::rule::TwoStateRule;

use super::kernel::TileStep;
use crate::kernel::{Interleaved, WholeChunk};

#[derive(Clone)]
pub(super) struct History {
    /// For even and for odd generations.
    transitions: [WholeChunk; 2],
    dilation: WholeChunk,
    /// Whether any cell was given a state above 2, or a wall. The rule makes neither from nothing.
    has_marks: bool,
    has_walls: bool,
}

impl History {
    pub(super) fn new(base: TwoStateRule) -> Self {
        Self {
            transitions: base.transitions().map(|it| WholeChunk::new(it, base.lattice)),
            dilation: WholeChunk::dilation(base.lattice),
            has_marks: false,
            has_walls: false,
        }
    }

    pub(super) fn find_walls(&mut self, tile: &mut [Interleaved]) {
        let both = |a: usize, b: usize| tile[a].0.zip(&tile[b].0, |a, b| a & b);
        self.has_marks |= !tile[3].0.is_empty() || !both(1, 2).is_empty();
        tile[0].0 = both(2, 3);
        self.has_walls |= !tile[0].0.is_empty();
    }

    #[inline(always)]
    pub(super) fn step(&self, step: TileStep, target: &mut [Interleaved], difference: &mut Chunk) {
        let ([walls, ones, twos, fours], [new_walls, new_ones, new_twos, new_fours]) =
            (step.tiles.now(step.slot), target)
        else {
            unreachable!("seven states take three planes");
        };
        let mut live = Interleaved::EMPTY;
        step.apply(&self.transitions[usize::from(step.is_odd)], 1, &mut live);
        if self.has_walls {
            step.apply(&self.dilation, 0, new_walls);
            for word in 0..SIDE {
                let near_wall = std::mem::replace(&mut new_walls.0.rows[word], walls.0.rows[word]);
                live.0.rows[word] &= !(walls.0.rows[word] | ones.0.rows[word] & near_wall);
            }
        }
        let write = |plane: &mut Interleaved, word: usize, new: u64| {
            new ^ std::mem::replace(&mut plane.0.rows[word], new)
        };
        if !self.has_marks {
            for word in 0..SIDE {
                let (live, was_live) = (live.0.rows[word], ones.0.rows[word] | twos.0.rows[word]);
                difference.rows[word] =
                    write(new_ones, word, live) | write(new_twos, word, was_live & !live);
            }
            return;
        }
        for word in 0..SIDE {
            let (live, one, two, four) =
                (live.0.rows[word], ones.0.rows[word], twos.0.rows[word], fours.0.rows[word]);
            let (wall, from_start, marked) = (two & four, one & four, one & two | four & !two);
            difference.rows[word] = write(new_ones, word, live)
                | write(
                    new_twos,
                    word,
                    wall | marked & live & !from_start | !marked & !live & (one | two),
                )
                | write(new_fours, word, wall | marked & !live | from_start);
        }
    }
}
