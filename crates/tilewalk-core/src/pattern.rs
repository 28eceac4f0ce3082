//! A grid together with what a file says of it: its rule, its generation and its rows.

use std::borrow::Cow;
use std::sync::Arc;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Cell, Lattice};
use tilewalk_base::grid::chunk::Chunk;
use tilewalk_base::grid::{CellArray, Grid, Layout, Stagger, StateGrid, TextLayout};
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use crate::input::Annotations;

/// Cells under a rule, at some generation.
///
/// ```
/// use tilewalk::{Cell, Pattern};
///
/// let pattern = Pattern::read("#CXRLE Pos=5,7\nx = 2, y = 1, rule = B2/S\n2o!", &Default::default())?;
/// assert_eq!(pattern.rule.to_string(), "B2/S");
/// assert!(pattern.grid.contains(Cell::new(6, 7)));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pattern {
    /// The occupied cells. Under a `B0` rule, those that differ from the background.
    pub grid: Grid,
    /// The states, if some cell has one above 1. Of the other cells, `grid` has the last word.
    pub(crate) states: Option<StateGrid>,
    /// The rule.
    pub rule: Rule,
    /// The number of this generation.
    pub generation: u64,
    /// What the reader skipped or assumed, a line each.
    pub notes: Vec<String>,
    /// Where the rows and columns lie, if the pattern came from a character grid.
    pub layout: Option<TextLayout>,
    /// The name and comments of its file, which saving keeps.
    pub annotations: Arc<Annotations>,
    /// Whether the rule is that of a peel, and so not the cells' own.
    pub(crate) is_peeled: bool,
}

impl Pattern {
    /// A pattern at generation 0.
    pub fn new(grid: Grid, rule: Rule) -> Self {
        let (notes, annotations) = Default::default();
        Self {
            grid,
            states: None,
            rule,
            generation: 0,
            notes,
            layout: None,
            annotations,
            is_peeled: false,
        }
    }

    /// The same pattern with other cells.
    pub fn with_grid(&self, grid: Grid) -> Self {
        let (rule, notes, annotations) =
            (self.rule.clone(), self.notes.clone(), self.annotations.clone());
        Self { grid, states: None, rule, notes, annotations, ..*self }
    }

    /// The same pattern with these states.
    pub fn holding(self, states: StateGrid, runtime: &Runtime) -> Result<Self> {
        let grid = match states.is_binary() {
            true => return Ok(Self { grid: states.into_lowest_plane(), states: None, ..self }),
            false if self.rule.is_history() => states.planes()[0].try_clone(runtime)?,
            false => states.nonzero(runtime)?,
        };
        Ok(Self { grid, states: Some(states), ..self })
    }

    /// The state of a cell.
    pub fn state(&self, cell: Cell) -> u8 {
        let above_one = self.states.as_ref().map(|states| states.get(cell)).filter(|&it| it > 1);
        above_one.unwrap_or_else(|| self.grid.contains(cell).into())
    }

    /// A grid for each bit of the states, from the lowest.
    pub fn planes(&self, runtime: &Runtime) -> Result<Cow<'_, [Grid]>> {
        let Some(states) = &self.states else { return Ok(std::slice::from_ref(&self.grid).into()) };
        let above_one = states.above_one(runtime)?;
        Ok(above_one.over(std::slice::from_ref(&self.grid), runtime)?.into_planes().into())
    }

    /// Takes the cells with their states, and leaves none.
    pub fn take_states(&mut self, runtime: &Runtime) -> Result<StateGrid> {
        let states =
            self.states.is_some().then(|| self.planes(runtime).map(Cow::into_owned)).transpose()?;
        let (grid, _) = (std::mem::take(&mut self.grid), self.states.take());
        Ok(states.map_or_else(|| grid.into(), StateGrid::of_planes))
    }

    /// The cells of each state of its rule, from 1.
    pub fn into_layers(mut self, runtime: &Runtime) -> Result<Vec<Grid>> {
        let states = self.take_states(runtime)?;
        self.rule.check_state(states.highest())?;
        states.split(self.rule.states(), runtime)
    }

    /// Grids that between them have each cell that is not in state 0.
    pub fn footprint(&self) -> Vec<&Grid> {
        let higher = self.states.iter().flat_map(|states| &states.planes()[1..]);
        [&self.grid].into_iter().chain(higher).collect()
    }

    /// The same pattern at another generation.
    #[must_use]
    pub fn at_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// A copy, if it fits the memory limit.
    pub fn try_clone(&self, runtime: &Runtime) -> Result<Self> {
        let states = self.states.as_ref().map(|states| states.try_clone(runtime)).transpose()?;
        Ok(Self { states, ..self.with_grid(self.grid.try_clone(runtime)?) })
    }

    /// The cells in the shape and layout of the grid or array that they were read from. If there
    /// was none, or the cells have left it, the shape is the rule's bounded grid, or else the fewest
    /// rows that hold them, with hexagons in [`Layout::OddR`].
    pub fn to_array(&self, runtime: &Runtime) -> Result<CellArray> {
        self.array_layout().state_array(&self.planes(runtime)?, &self.rule, runtime)
    }

    /// The cells of another grid, such as the core of a peel, in the shape of [`Self::to_array`].
    pub fn array_of(&self, grid: &Grid, runtime: &Runtime) -> Result<CellArray> {
        self.array_layout().array(grid, runtime)
    }

    /// Refuses cells outside the rule's bounded grid, which Golly would drop in silence.
    pub(crate) fn check_fit(&self, runtime: &Runtime) -> Result<()> {
        let Some(region) = self.rule.topology.region() else { return Ok(()) };
        let whole = self.states.as_ref().map(|it| it.nonzero(runtime)).transpose()?;
        let outside = whole.as_ref().unwrap_or(&self.grid).chunks().map(|(key, chunk)| {
            (key, chunk.zip(&Chunk::within(key, region), |cells, inside| cells & !inside))
        });
        let (mut count, mut example) = (0, None);
        for (key, chunk) in outside {
            count += chunk.population();
            example = example.or_else(|| chunk.cells(key).next());
        }
        example.map_or(Ok(()), |Cell { x, y }| {
            let rule = &self.rule;
            let message =
                format!("the grid of {rule} leaves out {count} of the cells, such as ({x}, {y})");
            let is_own_size = self.layout.is_some_and(|layout| {
                (layout.columns, layout.rows) == (region.width, region.height)
            });
            Err(match is_own_size {
                true => Error::input(message).with_option(
                    "rows of hexagons lean across it; take it out of the rule, and wrap the rows",
                    "edges",
                ),
                false => Error::input(message).with_help("give the rule a larger grid"),
            })
        })
    }

    /// Its own rows, or else the fewest that hold it.
    pub(crate) fn covering_layout(&self) -> TextLayout {
        self.own_layout()
            .unwrap_or_else(|| TextLayout::around(&self.footprint(), self.rule.lattice))
    }

    /// The rows of [`Self::to_array`].
    pub fn array_layout(&self) -> TextLayout {
        let topology = self.rule.topology;
        let region = topology.region().filter(|_| topology.width.min(topology.height) > 0);
        let is_hex = self.rule.lattice == Lattice::Hex;
        let whole_grid = region.map(|region| TextLayout {
            corner: region.first(),
            columns: region.width,
            rows: region.height,
            stagger: if is_hex { Stagger::Hex(Layout::Skewed) } else { Stagger::None },
        });
        self.own_layout().or(whole_grid).unwrap_or_else(|| self.covering_layout())
    }

    /// The rows that the pattern was read from, if they still hold it.
    pub fn own_layout(&self) -> Option<TextLayout> {
        let is_hex = self.rule.lattice == Lattice::Hex;
        self.layout.filter(|own| {
            is_hex == (own.stagger != Stagger::None)
                && self.footprint().iter().all(|grid| own.holds(grid))
        })
    }
}
