//! A grid together with what a file says of it: its rule, its generation and its rows.

use crate::error::{Error, Result};
use crate::geometry::{Cell, Lattice};
use crate::grid::chunk::Chunk;
use crate::grid::{Grid, Stagger, TextLayout};
use crate::rule::Rule;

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
    /// The rule.
    pub rule: Rule,
    /// The number of this generation.
    pub generation: u64,
    /// What the reader skipped or assumed, a line each.
    pub notes: Vec<String>,
    /// Where the rows and columns lie, if the pattern came from a character grid.
    pub(crate) layout: Option<TextLayout>,
}

impl Pattern {
    /// A pattern at generation 0.
    pub fn new(grid: Grid, rule: Rule) -> Self {
        Self { grid, rule, generation: 0, notes: Vec::new(), layout: None }
    }

    /// Refuses cells outside the rule's bounded grid, which Golly would drop in silence.
    pub(crate) fn check_fit(&self) -> Result<()> {
        let Some(region) = self.rule.topology.region() else { return Ok(()) };
        let outside = self.grid.chunks().map(|(key, chunk)| {
            (key, chunk.zip(&Chunk::within(key, region), |cells, inside| cells & !inside))
        });
        let (mut count, mut example) = (0, None);
        for (key, chunk) in outside {
            count += chunk.population();
            example = example.or_else(|| chunk.cells(key).next());
        }
        example.map_or(Ok(()), |Cell { x, y }| {
            let rule = self.rule;
            let message =
                format!("the grid of {rule} leaves out {count} of the cells, such as ({x}, {y})");
            Err(Error::input(message).with_help("give the rule a larger grid"))
        })
    }

    /// The rows that the pattern was read from if they still hold it, or else the fewest that do.
    pub(crate) fn covering_layout(&self) -> TextLayout {
        let holds_all = |layout: &TextLayout| {
            let is_hex = self.rule.lattice == Lattice::Hex;
            let same_lattice = is_hex == (layout.stagger != Stagger::None);
            same_lattice && layout.span(&self.grid).is_none_or(|span| layout.holds(span))
        };
        self.layout
            .filter(holds_all)
            .unwrap_or_else(|| TextLayout::around(&self.grid, self.rule.lattice))
    }
}
