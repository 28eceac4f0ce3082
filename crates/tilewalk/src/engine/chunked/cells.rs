//! Reads and edits the cells of an automaton, which holds them interleaved and among ghosts.

use std::borrow::Cow;

use fearless_simd::dispatch;

use super::board::Layer;
use super::node::Slot;
use super::{Automaton, State};
use crate::engine::kernel::Interleaved;
use crate::error::Result;
use crate::geometry::{Bounds, Cell};
use crate::grid::chunk::{Chunk, Key};
use crate::grid::tree::Tree;
use crate::grid::{Grid, Pattern, too_far};

impl Automaton {
    /// A copy of the present generation.
    pub fn pattern(&self) -> Pattern {
        self.copied_into(Grid::new()).expect("the system has memory for a copy of the grid")
    }

    /// The same within the memory limit.
    pub(crate) fn to_pattern(&self) -> Result<Pattern> {
        self.copied_into(Grid::within(&self.runtime))
    }

    fn copied_into(&self, mut grid: Grid) -> Result<Pattern> {
        grid.reserve(self.chunk_count())?;
        self.present_chunks().try_for_each(|(key, chunk)| grid.add(key, &chunk))?;
        Ok(Pattern { grid, ..self.header() })
    }

    /// All of the present generation but its cells.
    pub(crate) fn header(&self) -> Pattern {
        let Self { rule, generation, layout, .. } = *self;
        let (notes, annotations) = (self.notes.clone(), self.annotations.clone());
        Pattern { generation, notes, layout, annotations, ..Pattern::new(Grid::new(), rule) }
    }

    /// The present generation folded, if that takes at most so many bytes.
    pub(crate) fn to_tree(&self, most_bytes: u64) -> Result<Tree> {
        let board = &self.board;
        let keys: Vec<_> = board.slots().map(|slot| board.keys[slot as usize]).collect();
        let chunk_at = |key| board.find(key).map(|slot| self.present_chunk(slot));
        Tree::from_chunks(&keys, &chunk_at, most_bytes, &self.runtime)
    }

    /// The chunks of the present generation, in no particular order. Some may be empty.
    pub(crate) fn present_chunks(&self) -> impl Iterator<Item = (Key, Chunk)> {
        self.board.slots().map(|slot| (self.board.keys[slot as usize], self.present_chunk(slot)))
    }

    fn present_chunk(&self, slot: Slot) -> Chunk {
        self.board.order.restore(&self.without_ghosts(&self.board.now, slot))
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.present_chunks().filter_map(|(key, chunk)| chunk.bounds(key)).reduce(Bounds::union)
    }

    /// Whether the cell is occupied.
    pub(crate) fn get(&self, cell: Cell) -> bool {
        let ((key, x, y), board) = (Key::locate(cell), &self.board);
        let row = |slot| self.without_ghosts(&board.now, slot).0.rows[board.order.word(y)];
        board.find(key).is_some_and(|slot| row(slot) >> x & 1 == 1)
    }

    /// Makes a cell of the rule's grid occupied or empty, and wakes what that may change.
    pub(crate) fn set(&mut self, cell: Cell, occupied: bool) -> Result<()> {
        if self.get(cell) == occupied {
            return Ok(());
        }
        let edit = Pattern::new([cell].into_iter().collect(), self.rule);
        edit.grid.check_range()?;
        edit.check_fit()?;
        for (key, chunk) in edit.grid.chunks() {
            let slot = self.board.wake_at(key)?;
            self.board.flip(slot, &self.board.order.interleave(chunk));
            if self.report.wake_requests.last() != Some(&slot) {
                self.report.wake_requests.push(slot);
            }
        }
        self.populations[0] = if occupied { self.population() + 1 } else { self.population() - 1 };
        self.state = State::Edited;
        Ok(())
    }

    /// Counts both generations afresh.
    pub(super) fn recount(&mut self) {
        self.populations = [&self.board.now, &self.board.before].map(|layer| {
            let mut total = 0;
            for slot in self.board.slots() {
                let cells = self.without_ghosts(layer, slot);
                total += dispatch!(self.runtime.level, _ => cells.0.population());
            }
            total
        });
    }

    /// Refuses cells that a file could not name.
    pub(super) fn check_range(&self) -> Result<()> {
        let is_too_far = |(key, chunk): (Key, Chunk)| !key.is_in_range() && !chunk.is_empty();
        if self.present_chunks().any(is_too_far) { Err(too_far()) } else { Ok(()) }
    }

    pub(super) fn without_ghosts<'a>(&self, layer: &'a Layer, slot: Slot) -> Cow<'a, Interleaved> {
        let cells = &layer.cells[slot as usize];
        match self.board.borders.get(&slot) {
            Some(border) => Cow::Owned(border.without_ghosts(cells)),
            None => Cow::Borrowed(cells),
        }
    }
}
