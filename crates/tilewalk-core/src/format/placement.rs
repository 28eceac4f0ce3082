//! Puts a file's cells on the plane, which may depend on the rule, the layout and the edges.

use std::mem::take;
use std::ops::Range;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Bounds, Cell, Lattice, Topology};
use tilewalk_base::grid::chunk::run;
use tilewalk_base::grid::tree::Folded;
use tilewalk_base::grid::{Edges, Grid, Layout, RowWriter, Stagger, StateGrid, TextLayout};
use tilewalk_base::rule::{HISTORY_WALL, Rule};
use tilewalk_base::runtime::Runtime;

use super::doubled;
use super::enclosure::{enclose, is_own_torus};
use super::highest_state::HighestState;
use super::hints::Hints;
use super::pattern_format::PatternFormat;
use super::stated_rule::StatedRule;
use crate::input::Notes;
use crate::pattern::Pattern;

/// A file's cells before the rule is settled.
pub struct ParsedPattern {
    /// The cells, before they are placed.
    pub cells: StateGrid,
    /// The cells of a macrocell, which are not in `cells` until they have to be.
    pub(crate) tree: Option<Folded>,
    pub(super) highest: HighestState,
    pub(super) placement: Placement,
    pub(super) saved: Option<SavedPlace>,
    /// The format that it is in, if that can be written.
    pub format: Option<PatternFormat>,
    /// The generation that the file names, or 0.
    pub generation: u64,
    /// The rule as the reader leaves it, and once its table is found.
    pub(super) stated_rule: Option<StatedRule>,
    pub(crate) rule: Option<Rule>,
    /// Whether the file is plainly of hexagons, though it has no rule to say so.
    pub(super) is_of_hexagons: bool,
    /// What the reader skipped or assumed.
    pub notes: Notes,
    /// The symbols that the file used, so that an edit can use them too.
    pub spellings: Spellings,
}

/// What a file says of the place of its cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placement {
    /// They have their coordinates.
    Fixed,
    /// The same, which the layout gave them.
    Points,
    /// They have their coordinates, in a rectangle that the file gives.
    Boxed(Bounds),
    /// A box of this size at the origin, which a bounded grid centers.
    Floating { width: u64, height: u64 },
    /// The same for rows and columns, which on hexagons lie as they were `drawn`, if they were.
    Rows { columns: u64, rows: u64, drawn: Option<Layout> },
}

impl ParsedPattern {
    pub(super) fn new(cells: impl Into<StateGrid>, placement: Placement) -> Self {
        Self {
            cells: cells.into(),
            tree: None,
            highest: HighestState::default(),
            stated_rule: None,
            placement,
            saved: None,
            format: None,
            generation: 0,
            rule: None,
            is_of_hexagons: false,
            notes: Notes::default(),
            spellings: Vec::new(),
        }
    }

    /// Whether the input was rows and columns, rather than a pattern file.
    pub fn is_grid(&self) -> bool {
        matches!(self.placement, Placement::Rows { .. })
    }

    /// The columns and rows of a grid.
    pub(super) fn size(&self) -> (u64, u64) {
        if let Placement::Rows { columns, rows, .. } = self.placement {
            (columns, rows)
        } else {
            (0, 0)
        }
    }

    /// Whether it is under a History rule, and some cell is in a state above 1.
    pub fn has_marks(&self) -> bool {
        let own = self.notes.annotations.rule.as_deref().filter(|_| self.highest.state() > 1);
        own.is_some_and(|own| Rule::parse(own, None).is_ok_and(|it| it.is_history()))
    }

    /// Takes away the marks of a History rule, if another is to run the cells. Refuses any other
    /// state that the rule lacks.
    pub(crate) fn fit_states(&mut self, rule: &Rule, runtime: &Runtime) -> Result<()> {
        if cfg!(tilewalk_puzzles) {
            return Ok(());
        } else if !self.has_marks() || rule.states() > 2 || self.highest.state() >= HISTORY_WALL {
            return self.highest.check(rule);
        }
        self.notes.add_general("history", || "only the live cells of the History rule were kept");
        self.cells = take(&mut self.cells).into_lowest_plane().into();
        let live =
            self.tree.take().map(|tree| tree.as_ref().select(|state| state % 2 == 1, runtime));
        (self.tree, self.highest) = (live.transpose()?.map(Folded::from), HighestState::default());
        Ok(())
    }

    /// Whether both have the same cells in the same shape.
    pub fn has_cells_of(&self, other: &Self) -> bool {
        self.placement == other.placement && self.cells == other.cells
    }

    /// Puts the cells where they belong under `rule`, which gains the grid that the edges make.
    pub(crate) fn under(
        mut self,
        mut rule: Rule,
        hints: Hints,
        runtime: &Runtime,
    ) -> Result<Pattern> {
        hints.check(&rule)?;
        if self.is_of_hexagons && hints.lattice.is_none() && self.rule.is_none() {
            let words = "the cells are hexagons, but the default is for squares";
            if !hints.is_only_read {
                return Err(hints.advise_hexagons(Error::input(words)));
            }
            self.notes.add_general("hexagons", || words);
        }
        if let Some(tree) = self.tree.take_if(|_| !cfg!(tilewalk_puzzles)) {
            self.cells = tree.as_ref().unfold(None, runtime)?;
        }
        let mut layout = self.take_rows(rule.lattice, hints, runtime)?;
        if let Some(saved) =
            self.saved.zip(layout).and_then(|(at, rows)| at.of(rows, rule.topology, hints))
        {
            (self.cells, layout) =
                (self.cells.map(|plane| arranged(plane, saved, runtime))?, Some(saved));
        } else if let Some(layout) = &mut layout {
            if let Some(edges) = hints.edges {
                rule.topology = enclose(layout, edges, &rule, hints.is_peel, &mut self.notes)?;
            } else if is_own_torus(layout, rule.topology) {
                enclose(layout, Edges::Wrap, &rule, hints.is_peel, &mut self.notes)?;
            }
            let plain = layout.in_rows();
            let lean = match plain.stagger {
                Stagger::Hex(rows) => rows.skew(plain.rows as i64 - 1) as u64,
                _ => 0,
            };
            layout.corner = corner(plain.columns + lean, plain.rows, rule.topology);
            self.cells = self.cells.map(|plane| arranged(plane, *layout, runtime))?;
        } else if let Placement::Floating { width, height } = self.placement {
            let corner = corner(width, height, rule.topology);
            let layout =
                TextLayout { corner, columns: width, rows: height, stagger: Stagger::None };
            self.cells = self.cells.map(|plane| arranged(plane, layout, runtime))?;
        }
        let annotations = take(&mut self.notes.annotations).into();
        let (generation, notes) = (self.generation, self.notes.finish());
        Pattern { generation, notes, layout, annotations, ..Pattern::new(Grid::new(), rule) }
            .holding(self.cells, runtime)
    }

    /// The input as rows and columns from the origin: always for a grid, and for a pattern file
    /// if an option speaks of them.
    fn take_rows(
        &mut self,
        lattice: Lattice,
        hints: Hints,
        runtime: &Runtime,
    ) -> Result<Option<TextLayout>> {
        let is_enclosed = hints.edges.is_some_and(|edges| edges != Edges::Open);
        let origin = |width, height| Bounds { x: 0, y: 0, width, height };
        let (whole, layout) = match self.placement {
            Placement::Rows { columns, rows, drawn } => {
                (origin(columns, rows), hints.layout.or(drawn).unwrap_or_default())
            }
            Placement::Floating { width, height } if is_enclosed || hints.layout.is_some() => {
                (self.widened(Some(origin(width, height))), hints.layout.unwrap_or(Layout::Skewed))
            }
            Placement::Floating { .. } => return Ok(None),
            Placement::Fixed | Placement::Points | Placement::Boxed(_) => {
                if self.placement != Placement::Points
                    && hints.layout.is_some_and(|layout| layout != Layout::Skewed)
                {
                    let text = "the file gives the places of its hexagons, so the layout is unused";
                    self.notes.add_general("layout", || text);
                }
                if !is_enclosed {
                    return Ok(None);
                }
                let given =
                    if let Placement::Boxed(given) = self.placement { Some(given) } else { None };
                let whole = self.widened(given);
                let back = Cell::new(-whole.x, -whole.y);
                self.cells = take(&mut self.cells).map(|plane| plane.moved(back, runtime))?;
                (whole, Layout::Skewed)
            }
        };
        let is_assumed =
            matches!(self.placement, Placement::Rows { drawn: None, .. }) && hints.layout.is_none();
        let stagger = match lattice {
            Lattice::Hex => Stagger::Hex(doubled::settle(layout, is_assumed, &self.cells)?),
            _ => Stagger::None,
        };
        Ok(Some(TextLayout {
            corner: Cell::default(),
            columns: whole.width,
            rows: whole.height,
            stagger,
        }))
    }

    /// A file's sizes do not clip, so its rectangle grows to hold the cells.
    fn widened(&self, given: Option<Bounds>) -> Bounds {
        let given = given.map(|given| {
            let [width, height] =
                [given.width, given.height].map(|n| n.clamp(1, Cell::LIMIT as u64));
            Bounds { width, height, ..given }
        });
        let whole = given.into_iter().chain(self.cells.bounds()).reduce(Bounds::union);
        whole.unwrap_or(Bounds { x: 0, y: 0, width: 1, height: 1 })
    }
}

impl Hints<'_> {
    /// Refuses the options that contradict the rule.
    pub(crate) fn check(self, rule: &Rule) -> Result<()> {
        if let Some(edges) = self.edges.filter(|_| rule.topology != Topology::NONE) {
            let rule = rule.to_string();
            let grid = rule.rsplit(':').next().unwrap_or_default();
            let message =
                format!("the rule has the grid `:{grid}`, so its edges cannot be `{edges}`");
            let help = "take the grid out of the rule, or do not choose the edges";
            return Err(Error::bad_option(message).with_option(help, "edges"));
        }
        if let Some(layout) = self.layout.filter(|_| rule.lattice != Lattice::Hex) {
            let lattice = rule.lattice;
            let message =
                format!("the layout `{layout}` is for hexagons, but the lattice is {lattice}");
            return Err(self.advise_hexagons(Error::bad_option(message)));
        }
        if self.edges == Some(Edges::Walls) && rule.without_history().is_some_and(|it| it.has_b0())
        {
            let error = Error::bad_option("under `B0` the walls would be born with the background");
            let help =
                "end the rule with `:P` and a size to have Golly's walls, or let the edges wrap";
            return Err(error.with_option(help, "edges"));
        }
        Ok(())
    }
}

/// Where a box starts. Like Golly, we center it on a bounded grid, or start it at the grid's corner
/// if it is too large or of no given size.
fn corner(width: u64, height: u64, topology: Topology) -> Cell {
    let Some(region) = topology.region() else { return Cell::default() };
    let fits = (1..=region.width).contains(&width) && (1..=region.height).contains(&height);
    let (width, height) = if fits { (width, height) } else { (topology.width, topology.height) };
    Cell::new(-((width / 2) as i64), -((height / 2) as i64))
}

/// Moves each cell from its column and row to its place in `layout`.
fn arranged(grid: Grid, layout: TextLayout, runtime: &Runtime) -> Result<Grid> {
    let is_plain = matches!(layout.stagger, Stagger::None | Stagger::Hex(Layout::Skewed));
    if is_plain && layout.corner == Cell::default() {
        return Ok(grid);
    } else if !layout.is_in_rows() {
        return layout.arrange(&grid, |place| place, runtime);
    }
    let mut writer = RowWriter::new(runtime);
    for (key, chunk) in grid.chunks() {
        let column = key.corner().x;
        for (row, &word) in (key.corner().y..).zip(&chunk.rows).filter(|&(_, &word)| word != 0) {
            let first = layout.cell(column, row);
            match layout.stagger {
                Stagger::None | Stagger::Hex(_) => writer.word(first, word)?,
                Stagger::Wrapped(_) => {
                    let room = (layout.columns - first.x.abs_diff(layout.corner.x)).min(64);
                    writer.word(first, word & run(0..room as usize))?;
                    writer.word(
                        Cell::new(layout.corner.x, first.y),
                        word.unbounded_shr(room as u32),
                    )?;
                }
                Stagger::Mirrored => writer.word(first + Cell::new(-63, 0), word.reverse_bits())?,
            }
        }
    }
    Ok(writer.finish())
}

/// Where the rows lay when they were saved, and under which rule.
#[derive(Clone, Copy)]
pub(super) struct SavedPlace {
    pub(super) topology: Topology,
    pub(super) corner: Cell,
    pub(crate) stagger: Stagger,
}

impl SavedPlace {
    /// The same place for `rows`, unless an option or an edit has given them another grid.
    pub(super) fn of(
        self,
        rows: TextLayout,
        topology: Topology,
        hints: Hints,
    ) -> Option<TextLayout> {
        let Self { corner, stagger, .. } = self;
        let Topology { width, height, .. } = topology;
        let is_fitted = matches!(stagger, Stagger::Wrapped(_) | Stagger::Mirrored);
        let plain = rows.in_rows();
        let holds = (hints.edges, hints.layout) == (None, None)
            && (topology, rows.stagger.layout()) == (self.topology, stagger.layout())
            && (!is_fitted || (plain.columns, plain.rows) == (width, height));
        holds.then_some(TextLayout { corner, stagger, ..rows })
    }
}

/// The column and row of each cell, and the addresses of the bytes that spell it.
pub(crate) type Spellings = Vec<(Cell, Range<usize>)>;
