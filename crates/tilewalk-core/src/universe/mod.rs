//! A pattern that is stepped, whichever engine runs it.

mod as_input;
mod snapshot;
#[cfg(test)]
mod tests;
mod transform;

use std::fmt;
use std::io::{BufWriter, Write};

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::tree::{Folded, FoldedRef};
use tilewalk_base::grid::{CellArray, Grid, Stagger, TextLayout};
use tilewalk_base::rule::{HISTORY_WALL, Rule};
use tilewalk_base::runtime::Runtime;
use tilewalk_engine::{Cells, Chooser, Engine, Stepper, Target};

use crate::format::{Hints, PatternFormat, Preamble, macrocell};
use crate::jobs::EvolveOptions;
use crate::pattern::Pattern;

/// A pattern that can be stepped, read and edited.
///
/// A clone has the same cells, but not what HashLife has learned of them.
///
/// ```
/// use tilewalk::{Cell, Universe};
///
/// let mut life = Universe::read("bo$2bo$3o!", &Default::default())?;
/// life.advance(4)?;
/// assert!(life.get(Cell::new(2, 1)));
/// life.set(Cell::new(9, 9), true)?;
/// assert_eq!(life.population(), 6);
///
/// life.advance(4_000_000_000_000)?;
/// assert!(life.get(Cell::new(1_000_000_000_002, 1_000_000_000_001)));
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub struct Universe {
    stepper: Box<dyn Stepper>,
    chooser: Chooser,
    /// The pattern that it started as, without its cells.
    start: Pattern,
    /// The cell of the plane that its methods call (0, 0).
    origin: Cell,
}

impl Universe {
    /// Sets a pattern up to run.
    ///
    /// Fails if it passes the memory limit, or has cells outside the bounded grid of its rule.
    pub fn new(pattern: Pattern, runtime: &Runtime) -> Result<Self> {
        Self::with_engine(pattern, None, Engine::Auto, runtime)
    }

    /// If there is a `tree`, it has the cells, and `pattern` all else.
    pub(crate) fn with_engine(
        mut pattern: Pattern,
        mut tree: Option<Folded>,
        engine: Engine,
        runtime: &Runtime,
    ) -> Result<Self> {
        if let Some(tree) = tree.take_if(|_| !cfg!(tilewalk_puzzles) && pattern.rule.is_bounded()) {
            pattern = pattern.holding(tree.as_ref().unfold(None, runtime)?, runtime)?;
        }
        pattern.check_fit(runtime)?;
        let states = pattern.take_states(runtime)?;
        pattern.rule.check_state(states.highest())?;
        let cells = tree.map_or(Cells::Unfolded(states), Cells::Folded);
        let (chooser, stepper) =
            Chooser::start(engine, cells, &pattern.rule, pattern.generation, runtime)?;
        Ok(Self { stepper, chooser, start: pattern, origin: Cell::default() })
    }

    /// Counts cells from the first of the rows that it was read from, as an array does.
    ///
    /// On a bounded grid, rows are otherwise centered on the origin as in Golly. This changes
    /// [`get`](Self::get), [`set`](Self::set), [`bounds`](Self::bounds) and
    /// [`cells_in`](Self::cells_in), but no pattern, result or file.
    #[must_use]
    pub fn counted_from_first_row(self) -> Self {
        Self { origin: self.start.layout.map(|rows| rows.corner).unwrap_or_default(), ..self }
    }

    /// Runs some generations. With HashLife, many at once may take no longer than a few.
    ///
    /// If it fails or is cancelled, the universe is whole, at some generation on the way.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_in("generations", generations)
    }

    /// Like [`Self::advance`], with the name that progress reports give to a generation.
    pub fn advance_in(&mut self, unit: &'static str, generations: u64) -> Result<()> {
        let target = Target::new(unit, self.generation(), generations)?;
        self.chooser.advance(&mut self.stepper, target)
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        self.stepper.generation()
    }

    /// The number of occupied cells. Under a `B0` rule, of those that differ from the background.
    pub fn population(&self) -> u128 {
        self.stepper.population()
    }

    /// The number of cells in each state from 1, if the rule has more than two.
    pub fn states(&self) -> Option<Vec<u128>> {
        (self.start.rule.states() > 2).then(|| self.stepper.state_counts())
    }

    /// The smallest rectangle around the occupied cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        let bounds = self.stepper.bounds()?;
        Some(Bounds { x: bounds.x - self.origin.x, y: bounds.y - self.origin.y, ..bounds })
    }

    /// Whether the pattern has been found to be still, or to repeat every two generations.
    pub fn is_settled(&self) -> bool {
        self.stepper.is_settled()
    }

    /// The rule that it runs.
    pub fn rule(&self) -> Rule {
        self.start.rule.clone()
    }

    /// Goes on under another rule, which must have the states of all cells. From a History rule
    /// to one of two states, only the live cells go on. If it fails, the universe is as it was.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let cells = fit_states(self.copy_cells()?, &self.start.rule, &rule, self.runtime())?;
        self.replace(Pattern { rule, ..self.header() }, cells)
    }

    /// The same for a rule as [`EvolveOptions::rule_named`] takes it. A table is looked for where
    /// the `options` say.
    pub fn set_rule_named(&mut self, rule: &str, options: &EvolveOptions) -> Result<()> {
        let hints = Hints { known_table: self.start.rule.table(), ..options.hints() };
        let search = hints.table_search(&self.start.annotations.tables, None, self.runtime());
        self.set_rule(search.rule_of_option(rule)?)
    }

    /// A copy of the cells, as the engine keeps them.
    fn copy_cells(&self) -> Result<Cells> {
        match self.tree() {
            Some(tree) => tree.try_clone(self.runtime()).map(Cells::Folded),
            None => self.stepper.to_states(None).map(Cells::Unfolded),
        }
    }

    /// Goes on with other cells. If that fails, the universe is as it was.
    fn replace(&mut self, header: Pattern, cells: Cells) -> Result<()> {
        let (pattern, tree) = match cells {
            Cells::Unfolded(states) => (header.holding(states, self.runtime())?, None),
            Cells::Folded(tree) => (header, Some(tree)),
        };
        let next = Self::with_engine(pattern, tree, self.chooser.wanted(), self.runtime())?;
        *self = Self { origin: self.origin, ..next };
        Ok(())
    }

    /// What the reader skipped or assumed, a line each.
    pub fn notes(&self) -> &[String] {
        &self.start.notes
    }

    /// The resources that it uses.
    pub fn runtime(&self) -> &Runtime {
        self.stepper.runtime()
    }

    /// Uses other resources from now on, as is needed to go on after [`Runtime::cancel`].
    pub fn set_runtime(&mut self, runtime: &Runtime) {
        self.stepper.set_runtime(runtime);
    }

    /// Whether the cell is occupied.
    pub fn get(&self, cell: Cell) -> bool {
        self.start.rule.is_occupied(self.state(cell))
    }

    /// The state of a cell, which is 0 if it is empty.
    pub fn state(&self, cell: Cell) -> u8 {
        self.stepper.state(self.on_plane(cell))
    }

    /// Makes the cell occupied or empty. Fails for a cell outside the rule's bounded grid.
    pub fn set(&mut self, cell: Cell, occupied: bool) -> Result<()> {
        self.set_state(cell, occupied.into())
    }

    /// Gives a cell a state. Fails for one that the rule lacks, too.
    pub fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        let (place, rule) = (self.on_plane(cell), &self.start.rule);
        rule.check_state(state)?;
        if rule.topology.region().is_some_and(|region| !region.contains(place)) {
            let Cell { x, y } = cell;
            return Err(Error::input(format!("({x}, {y}) lies outside the grid of {rule}")));
        }
        self.stepper.set_state(place, state)
    }

    /// A copy of the occupied cells within a rectangle. Fails if it would pass the memory limit.
    pub fn cells_in(&self, bounds: Bounds) -> Result<Grid> {
        let Some(bounds) = self.part_of_plane(bounds) else { return Ok(Grid::new()) };
        let grid = self.stepper.to_grid(Some(bounds))?;
        match self.origin {
            Cell { x: 0, y: 0 } => Ok(grid),
            Cell { x, y } => grid.moved(Cell::new(-x, -y), self.runtime()),
        }
    }

    /// The cells within a rectangle, or else in the shape of [`Pattern::to_array`].
    pub fn to_array(&self, within: Option<Bounds>) -> Result<CellArray> {
        let Some(bounds) = within else { return self.to_pattern()?.to_array(self.runtime()) };
        if Bounds::PLANE.intersection(bounds) != Some(bounds) {
            let message = "the rectangle must have a cell, and lie within 10^15 of the origin";
            return Err(Error::bad_option(message));
        }
        let Bounds { width: columns, height: rows, .. } = bounds;
        self.runtime().check_memory(columns.saturating_mul(rows), "the array")?;
        let corner = self.on_plane(bounds.first());
        let states = self
            .part_of_plane(bounds)
            .map(|part| self.stepper.to_states(Some(part)))
            .transpose()?;
        let layout = TextLayout { corner, columns, rows, stagger: Stagger::None };
        layout.state_array(states.unwrap_or_default().planes(), &self.start.rule, self.runtime())
    }

    /// The cell of the plane that its methods call (0, 0).
    pub fn origin(&self) -> Cell {
        self.origin
    }

    /// The part of a rectangle in which there can be cells, where no sum overflows.
    fn part_of_plane(&self, bounds: Bounds) -> Option<Bounds> {
        let Cell { x, y } = self.on_plane(bounds.first());
        Bounds { x, y, ..bounds }.intersection(Bounds::PLANE)
    }

    fn on_plane(&self, Cell { x, y }: Cell) -> Cell {
        Cell::new(x.saturating_add(self.origin.x), y.saturating_add(self.origin.y))
    }

    /// A copy of the present generation. Fails at once if it would pass the memory limit.
    pub fn to_pattern(&self) -> Result<Pattern> {
        self.header().holding(self.stepper.to_states(None)?, self.runtime())
    }

    /// All of the present generation but its cells.
    pub fn header(&self) -> Pattern {
        Pattern { generation: self.generation(), ..self.start.with_grid(Grid::new()) }
    }

    /// The engine that has the cells now.
    pub fn stepper(&self) -> &dyn Stepper {
        &*self.stepper
    }

    fn tree(&self) -> Option<FoldedRef<'_>> {
        self.stepper.tree()
    }

    /// Gives up what HashLife has learned, and the memory that this takes.
    pub fn forget(&mut self) {
        if self.stepper.learned_bytes() > 0 {
            self.stepper.forget();
        }
    }

    /// A clone, or an error if that would pass the memory limit.
    pub fn try_clone(&self) -> Result<Self> {
        self.stepper.check_clone().map(|()| self.clone())
    }

    /// Writes the present generation so that [`Self::read`] gives it back.
    ///
    /// A macrocell can hold any. The other formats fail at once if it is too large to unfold.
    pub fn write(&self, format: PatternFormat, out: impl Write) -> Result<()> {
        if let (PatternFormat::Macrocell, Some(tree)) = (format, self.tree()) {
            let (header, mut out) = (self.header(), BufWriter::new(out));
            macrocell::write(tree, &Preamble::of(&header, format), &mut out, self.runtime())?;
            return Ok(out.flush()?);
        }
        let too_large = |error: Error| {
            let (population, cause) = (self.population(), error.message());
            Error::limit(format!("{population} cells are too many for this format: {cause}"))
                .with_option("save them folded, as .mc, or raise the limit", "max_memory")
        };
        let pattern = self.to_pattern();
        let pattern = if self.tree().is_some() { pattern.map_err(too_large) } else { pattern };
        pattern?.write(format, out, self.runtime())
    }
}

/// Cells as another rule can run them.
fn fit_states(cells: Cells, from: &Rule, to: &Rule, runtime: &Runtime) -> Result<Cells> {
    let highest = match &cells {
        _ if from.states() <= to.states() => return Ok(cells),
        Cells::Unfolded(states) => states.highest(),
        Cells::Folded(tree) => tree.as_ref().highest(),
    };
    match cells {
        _ if !from.is_history() || to.states() > 2 || highest == HISTORY_WALL => {
            to.check_state(highest).map(|()| cells)
        }
        Cells::Unfolded(states) => Ok(Cells::Unfolded(states.into_lowest_plane().into())),
        Cells::Folded(tree) => {
            Ok(Cells::Folded(tree.as_ref().select(|it| from.is_occupied(it), runtime)?.into()))
        }
    }
}

impl Clone for Universe {
    fn clone(&self) -> Self {
        let (stepper, chooser) =
            (self.stepper.boxed_clone(), self.chooser.for_clone(self.generation()));
        Self { stepper, chooser, start: self.start.clone(), origin: self.origin }
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", &self.rule())
            .field("generation", &self.generation())
            .field("population", &self.population())
            .field("engine", &self.chooser.wanted())
            .finish_non_exhaustive()
    }
}
