//! The flags and the parsers that several commands have. Names stay text, as a request has them.

mod numbers;

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tilewalk::{Format, Lattice, Rule};
use tilewalk_frontend::Request;

pub(crate) use numbers::{count, offset, size};

#[derive(clap::Args)]
pub(crate) struct GridFlags {
    /// The characters, the values in a table or the colors (#rrggbb) of the occupied cells; all
    /// others are then empty
    #[arg(long, value_name = "CHARS", allow_negative_numbers = true)]
    occupied: Option<String>,
    /// What the input is; only needed where an error asks for it
    #[arg(long, value_parser = Format::NAMED.map(|(_, name)| name))]
    format: Option<String>,
    /// Whether the first row of a table is labels
    #[arg(long, value_parser = ["yes", "no"])]
    header: Option<String>,
    /// Whether the first column of a table is labels
    #[arg(long, value_parser = ["yes", "no"])]
    index: Option<String>,
    /// How hexagons lie: the odd or even rows (r) half a cell to the right, or columns (q) half a
    /// cell down; each row further right (axial) or left (skewed); or in every second column
    /// (doubled) [default: as drawn, or else odd-r]
    #[arg(long, value_parser = ["odd-r", "even-r", "axial", "skewed", "odd-q", "even-q", "doubled"])]
    layout: Option<String>,
    /// What lies beyond the input's rectangle: the endless plane, cells that stay empty, or the
    /// opposite edge [default: open]
    #[arg(long, value_parser = ["open", "walls", "wrap"])]
    edges: Option<String>,
}

impl GridFlags {
    pub(crate) fn into_request(self) -> Request {
        let Self { occupied, format, header, index, layout, edges } = self;
        Request { occupied, format, header, index, layout, edges, ..Request::default() }
    }
}

/// How to read a pattern, and the rule that runs it.
#[derive(clap::Args)]
pub(crate) struct PatternFlags {
    /// Such as B36/S23, B2/S12H for hexagons, B3/S23:T100,80 for a torus, 345/2/4,
    /// R5,C2,S33-57,B34-45, the name of a table or a .rule file [default: the file's rule, or else B3/S23]
    #[arg(long, value_parser = rule)]
    rule: Option<String>,
    /// A folder to look for the rule's table in; may be repeated
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    rule_dir: Vec<PathBuf>,
    /// The characters of the states 0, 1, 2 and so on in a grid
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, conflicts_with = "occupied")]
    symbols: Option<String>,
    #[command(flatten)]
    grid: GridFlags,
}

impl PatternFlags {
    pub(crate) fn into_request(self) -> Request {
        let Self { rule, rule_dir, symbols, grid } = self;
        Request { rule, rule_dir, symbols, ..grid.into_request() }
    }
}

#[derive(clap::Args)]
pub(crate) struct PictureFlags {
    /// The part of the plane to draw: fit (all cells), start (the input and a margin), follow (moves
    /// with the pattern) or X,Y,W,H [default: all but a few far cells]
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    view: Option<String>,
    /// The width of a picture, from 400 to 16384 [default: to suit the result]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u64).range(1..=16384))]
    width: Option<u64>,
    /// The size of a cell, in place of the width
    #[arg(long, value_name = "PIXELS", conflicts_with = "width")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=4096))]
    cell: Option<u64>,
    /// Draw the cells only, with no caption, legend or margin
    #[arg(long)]
    bare: bool,
    /// The colors of a picture [default: light]
    #[arg(long, value_parser = ["light", "dark"])]
    theme: Option<String>,
}

impl PictureFlags {
    pub(crate) fn add_to(self, request: Request) -> Request {
        let Self { view, width, cell, bare, theme } = self;
        Request { view, width, cell, bare: Some(bare), theme, ..request }
    }
}

pub(crate) const ORIENTATIONS: [&str; 2] = ["flat", "pointy"];

/// Refuses a rule at once, unless it may be a table that has yet to be found.
pub(crate) fn rule(name: &str) -> tilewalk::Result<String> {
    if Rule::table_name(name).or(Rule::table_path(name)).is_none() {
        name.parse::<Rule>()?;
    }
    Ok(name.to_owned())
}

pub(crate) fn lattices() -> impl TypedValueParser<Value = String> {
    // The library has a remedy for each of the names that people try, so they are let through.
    let tried =
        ["square", "triangular", "honeycomb"].map(|name| PossibleValue::new(name).hide(true));
    let names = ["moore", "von-neumann", "hex"].map(PossibleValue::new);
    PossibleValuesParser::new(names.into_iter().chain(tried))
        .try_map(|name| name.parse::<Lattice>().map(|_| name))
}
