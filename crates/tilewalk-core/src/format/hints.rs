//! What the options say of a file before it is read.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::geometry::Lattice;
use tilewalk_base::grid::{Edges, Layout};
use tilewalk_base::rule::{Rule, RuleTable};
use tilewalk_base::runtime::Runtime;

use super::characters::StateSymbols;
use super::stated_rule::StatedRule;
use super::tables::TableSearch;
use crate::input::{EmbeddedTables, Line};

/// What an input is, where its content leaves that open.
///
/// ```
/// use tilewalk::{EvolveOptions, Format};
///
/// let options = EvolveOptions::new().format(Format::Points);
/// assert_eq!(tilewalk::evolve("4,3\n3,4\n4,4\n", &options)?.population, 3);
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of cells, in which a space may be an empty cell.
    Grid,
    /// Rows of fields, which spaces part.
    Table,
    /// A list of rows, as a program prints it.
    List,
    /// The coordinates of each occupied cell.
    Points,
    /// Golly's run-length encoding.
    Rle,
    /// A plaintext pattern, whose rows may be short or blank.
    Cells,
    /// Life 1.05 or 1.06.
    Life,
    /// Golly's quadtree.
    Macrocell,
    /// Catagolue's name for an object.
    Apgcode,
    /// An array that NumPy saved.
    Npy,
    /// A portable bitmap.
    Pbm,
    /// An image with a pixel for each cell.
    Png,
}

impl Format {
    /// Every format, with its name.
    pub const NAMED: [(Self, &str); 12] = [
        (Self::Grid, "grid"),
        (Self::Table, "table"),
        (Self::List, "list"),
        (Self::Points, "points"),
        (Self::Rle, "rle"),
        (Self::Cells, "cells"),
        (Self::Life, "life"),
        (Self::Macrocell, "macrocell"),
        (Self::Apgcode, "apgcode"),
        (Self::Npy, "npy"),
        (Self::Pbm, "pbm"),
        (Self::Png, "png"),
    ];
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMED[*self as usize].1)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::NAMED.iter().find(|(_, known)| *known == name);
        found.map(|&(format, _)| format).ok_or_else(|| {
            let names = Self::NAMED.map(|(_, name)| name).join(", ");
            Error::bad_option(format!("`{}` is not a format: expected one of {names}", quote(name)))
        })
    }
}

/// The options of every job that reads cells.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "each has a setter of its name")]
pub struct GridOptions {
    pub occupied: Option<String>,
    pub symbols: Option<String>,
    pub format: Option<Format>,
    pub header: Option<bool>,
    pub index: Option<bool>,
    pub layout: Option<Layout>,
    pub edges: Option<Edges>,
}

impl GridOptions {
    /// What they tell a reader.
    pub fn hints(&self) -> Hints<'_> {
        let Self { ref occupied, ref symbols, format, header, index, layout, edges } = *self;
        let (occupied, symbols) = (occupied.as_deref(), symbols.as_deref());
        Hints { occupied, symbols, format, header, index, layout, edges, ..Hints::default() }
    }
}

/// Expands, inside the `impl` of options with a field `grid`, to a setter for each [`GridOptions`].
macro_rules! grid_setters {
    () => {
        /// Names the symbols, values or colors of the occupied cells. All others are then empty.
        #[must_use]
        pub fn occupied(mut self, symbols: impl Into<String>) -> Self {
            self.grid.occupied = Some(symbols.into());
            self
        }

        $crate::format::grid_setters! {
            /// What the input is, where its content leaves that open.
            format: $crate::format::Format,
            /// Whether the first row of a table is labels.
            header: bool,
            /// Whether the first column of a table is labels.
            index: bool,
            /// How the hexagons lie. By default as they are drawn, or else `odd-r`.
            layout: tilewalk_base::grid::Layout,
            /// What lies beyond the input's own rectangle. It conflicts with a rule that has a grid.
            edges: tilewalk_base::grid::Edges,
        }
    };
    ($($(#[$doc:meta])* $name:ident: $type:ty,)+) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $name: $type) -> Self {
            self.grid.$name = Some($name);
            self
        }
    )+};
}
pub(crate) use grid_setters;

/// What the caller knows of a file beforehand.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// The symbols, values or colors of the occupied cells.
    pub occupied: Option<&'a str>,
    /// The symbols of the states, from 0.
    pub symbols: Option<&'a str>,
    /// Whether an option sets a rule with more than two states, so that numbers are states.
    pub has_states: bool,
    /// Whether that is a History rule, whose grids have two states unless they have `symbols`.
    pub is_history: bool,
    /// The folders that tables are looked for in.
    pub rule_dirs: &'a [PathBuf],
    /// A table that need not be looked for.
    pub known_table: Option<&'a Arc<RuleTable>>,
    /// What the input is.
    pub format: Option<Format>,
    /// Whether the first row of a table is labels.
    pub header: Option<bool>,
    /// Whether its first column is.
    pub index: Option<bool>,
    /// The names of an array's columns, if it has any.
    pub columns: &'a [String],
    /// The lattice, if an option sets it. A character grid has no other.
    pub lattice: Option<Lattice>,
    /// Whether the file's rule is going to be replaced, and so need not be one that we run.
    pub ignore_rule: bool,
    /// How the hexagons lie.
    pub layout: Option<Layout>,
    /// What lies beyond the input's rectangle.
    pub edges: Option<Edges>,
    /// Whether the cells are going to be peeled, and so none will be born.
    pub is_peel: bool,
    /// Whether no generation is going to be run, so that the rule cannot change the count.
    pub is_only_read: bool,
    /// Whether an editor wants to know where in the text each cell is.
    pub keeps_spellings: bool,
}

impl<'a> Hints<'a> {
    /// The same, with what follows from the rule that is going to run the cells.
    #[must_use]
    pub fn under(self, rule: Option<&Rule>) -> Self {
        let (has_states, is_history) =
            rule.map_or((false, false), |it| (it.states() > 2, it.is_history()));
        Self { lattice: rule.map(Rule::lattice), has_states, is_history, ..self }
    }

    /// The symbols of the cells that are not empty, if an option names them.
    pub(super) fn named(self) -> Option<&'a str> {
        self.occupied.or(self.symbols.map(StateSymbols::without_first))
    }

    /// Refuses two options that both say what the symbols mean.
    pub(super) fn check_symbols(self) -> Result<()> {
        match self.occupied.and(self.symbols) {
            Some(_) => Err(Error::bad_option(
                "`symbols` says which cells are occupied too, so give only one",
            )),
            None => Ok(()),
        }
    }

    /// Where to look for a table, for a file that holds some tables and lies in a folder.
    pub(crate) fn table_search(
        self,
        embedded: &'a EmbeddedTables,
        beside: Option<&'a Path>,
        runtime: &'a Runtime,
    ) -> TableSearch<'a> {
        TableSearch { embedded, known: self.known_table, beside, folders: self.rule_dirs, runtime }
    }

    /// The rule at `text`, unless it is to be ignored.
    pub(super) fn rule(self, line: Line, text: &[u8]) -> Result<Option<StatedRule>> {
        (!self.ignore_rule).then(|| StatedRule::at(line, text)).transpose()
    }

    /// Whether no option says that two columns of numbers are a grid.
    pub(super) fn may_be_points(self) -> bool {
        (self.format, self.named()) == (None, None) && self.index != Some(true)
    }

    /// Gives an error the remedy that turns this job to hexagons.
    pub(super) fn advise_hexagons(self, error: Error) -> Error {
        match self.is_peel {
            true => error.with_option("for hexagons, choose hex", "lattice"),
            false => error.with_option("for hexagons, choose a rule that ends in H", "rule"),
        }
    }
}
