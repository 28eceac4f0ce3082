//! Turns, mirrors, moves, crops and pastes the cells of a universe. A folded pattern stays folded.

use std::sync::Arc;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Axis, Bounds, Cell, Joins, Lattice, Symmetry};
use tilewalk_base::grid::tree::Folded;
use tilewalk_base::grid::{Grid, Layout, RowWriter, Stagger, StateGrid, too_far};
use tilewalk_base::rule::Rule;
use tilewalk_engine::Cells;

use super::{Universe, fit_states};

/// Up to so many cells are pasted one by one, which costs nothing for those that are there.
const FEW_CELLS: u64 = 1 << 12;
/// Up to so many chunks of a folded pattern are unfolded to be pasted.
const FEW_CHUNKS: u64 = 64;

impl Universe {
    /// Turns the cells clockwise as they are drawn: squares by a multiple of 90 degrees, and
    /// hexagons by one of 60.
    ///
    /// They turn about (0, 0), or about the middle of a bounded grid. It fails,
    /// and changes nothing, unless the rule and its grid look the same after the turn.
    ///
    /// ```
    /// use tilewalk::{Cell, Universe};
    ///
    /// let mut row = Universe::read("3o!", &Default::default())?;
    /// row.rotate(90)?;
    /// assert!(row.get(Cell::new(0, 2)));
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    pub fn rotate(&mut self, degrees: i64) -> Result<()> {
        let turn = Symmetry::rotation(self.rule().lattice, degrees)?;
        self.apply(turn, &format!("turned by {degrees} degrees"))
    }

    /// Mirrors the cells as they are drawn, on the terms of [`Self::rotate`].
    pub fn reflect(&mut self, axis: Axis) -> Result<()> {
        let is_flat = self.stagger().layout().is_some_and(Layout::is_in_columns);
        self.apply(Symmetry::reflection(self.rule().lattice, axis, is_flat), "mirrored")
    }

    /// Moves the cells. On a torus they wrap around, and none may leave any other bounded grid.
    pub fn translate(&mut self, dx: i64, dy: i64) -> Result<()> {
        self.map(Symmetry::IDENTITY, offset(Cell::new(dx, dy))?)
    }

    /// Empties all cells outside a rectangle. The others stay where they are.
    pub fn crop(&mut self, rectangle: Bounds) -> Result<()> {
        match (self.part_of_plane(rectangle), self.tree()) {
            (None, _) => self.fill(StateGrid::default()),
            (Some(kept), None) => self.fill(self.stepper.to_states(Some(kept))?),
            (Some(kept), Some(tree)) => {
                self.replace(self.header(), Cells::Folded(tree.cropped(kept, self.runtime())?))
            }
        }
    }

    /// Adds cells that are under a rule, over those that are here. Their `origin` comes to lie `at`
    /// a cell of this universe.
    pub(crate) fn add(
        &mut self,
        (cells, theirs): (Cells, &Rule),
        origin: Cell,
        at: Cell,
    ) -> Result<()> {
        let (ours, runtime) = (&self.rule(), &self.runtime().clone());
        if (ours.lattice == Lattice::Hex) != (theirs.lattice == Lattice::Hex) {
            return Err(Error::input(format!(
                "cells under {theirs} have another shape than those under {ours}"
            )));
        }
        let shift = offset(at)? + self.origin - origin;
        let is_few = |states: &StateGrid| {
            states.planes().iter().map(Grid::population).sum::<u64>() <= FEW_CELLS
        };
        let states = match fit_states(cells, theirs, ours, runtime)? {
            Cells::Folded(tree)
                if !ours.is_bounded() && tree.as_ref().chunk_count() > FEW_CHUNKS =>
            {
                return self.add_folded(tree.for_rule(ours, runtime)?, shift);
            }
            Cells::Folded(tree) => tree.as_ref().unfold(None, runtime)?,
            Cells::Unfolded(states) => states,
        };
        if !is_few(&states) && self.tree().is_some() {
            return self.add_folded(Folded::of(states.planes(), ours, u64::MAX, runtime)?, shift);
        }
        let added = states.map(|plane| self.placed(plane.cells().map(|cell| cell + shift)))?;
        if is_few(&added) {
            let places = added.nonzero(runtime)?;
            return places
                .cells()
                .try_for_each(|cell| self.stepper.set_state(cell, added.get(cell)));
        }
        self.fill(added.over(self.stepper.to_states(None)?.planes(), runtime)?)
    }

    fn add_folded(&mut self, tree: Folded, shift: Cell) -> Result<()> {
        let added = tree.as_ref().transformed(Symmetry::IDENTITY, shift, self.runtime())?;
        let both = self.stepper.to_tree(u64::MAX)?.union(&added, self.runtime())?;
        self.replace(self.header(), Cells::Folded(both))
    }

    /// Adds the cells of another universe under the same rule, where they lie, and its comments.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if self.rule() != other.rule() {
            let message =
                format!("its rule is {}, but that of the first is {}", other.rule(), self.rule());
            return Err(Error::input(message).with_option("choose one for all", "rule"));
        }
        self.add((other.copy_cells()?, &other.start.rule), self.origin, Cell::default())?;
        Arc::make_mut(&mut self.start.annotations).append((*other.start.annotations).clone());
        Ok(())
    }

    fn stagger(&self) -> Stagger {
        self.start.layout.map_or(Stagger::None, |rows| rows.stagger)
    }

    /// `drawn` is a symmetry of the picture.
    fn apply(&mut self, drawn: Symmetry, done: &str) -> Result<()> {
        let (rule, swap) = (self.rule(), Symmetry::SWAP_Q_AND_R);
        let symmetry = match self.stagger() {
            // Columns of hexagons are kept as rows, to fit their torus.
            Stagger::Wrapped(layout) if layout.is_in_columns() => swap.then(drawn).then(swap),
            _ => drawn,
        };
        if !symmetry.keeps(rule.topology) {
            let error =
                Error::bad_option(format!("the grid of {rule} is another when it is {done}"));
            return Err(error.with_option("take the grid out", "rule"));
        } else if !rule.is_invariant(symmetry) {
            let message = format!(
                "the pattern would have another future when {done}, since its rule is not known to be isotropic"
            );
            return Err(Error::bad_option(message));
        }
        // Twice the center, which may lie between cells. A tube has none along its length.
        let doubled = rule.topology.region().map_or(self.origin + self.origin, |_| {
            let off = |size: u64| if size > 0 && size.is_multiple_of(2) { -1 } else { 0 };
            Cell::new(off(rule.topology.width), off(rule.topology.height))
        });
        let Cell { x, y } = doubled - symmetry.of(doubled);
        self.map(symmetry, Cell::new(x / 2, y / 2))
    }

    fn map(&mut self, symmetry: Symmetry, offset: Cell) -> Result<()> {
        if let Some(tree) = self.tree() {
            return self.replace(
                self.header(),
                Cells::Folded(tree.transformed(symmetry, offset, self.runtime())?),
            );
        }
        let place = |plane: Grid| self.placed(plane.cells().map(|cell| symmetry.of(cell) + offset));
        let placed = self.stepper.to_states(None)?.map(place)?;
        self.fill(placed)
    }

    fn is_on_torus(&self) -> bool {
        matches!(self.rule().topology.edges, Joins::Torus { .. })
    }

    /// Cells on the rule's grid.
    fn placed(&self, cells: impl Iterator<Item = Cell>) -> Result<Grid> {
        let (rule, wraps, mut writer) =
            (self.rule(), self.is_on_torus(), RowWriter::new(self.runtime()));
        for cell in cells {
            let place = rule.topology.place(cell).filter(|&place| wraps || place == cell);
            let outside = || {
                let Cell { x, y } = cell - self.origin;
                Error::input(format!("a cell would lie at ({x}, {y}), outside the grid of {rule}"))
            };
            writer.word(place.ok_or_else(outside)?, 1)?;
        }
        Ok(writer.finish())
    }

    fn fill(&mut self, states: StateGrid) -> Result<()> {
        self.replace(self.header(), Cells::Unfolded(states))
    }
}

/// Refuses an offset that would take every cell off the plane, before any sum can overflow.
fn offset(by: Cell) -> Result<Cell> {
    let is_near = by.x.unsigned_abs().max(by.y.unsigned_abs()) <= Bounds::PLANE.width;
    if is_near { Ok(by) } else { Err(too_far()) }
}
