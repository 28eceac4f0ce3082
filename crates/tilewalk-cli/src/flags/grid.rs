//! How to read a grid.

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilewalk::{Edges, EvolveOptions, Layout, PeelOptions};

#[derive(clap::Args)]
pub(crate) struct GridFlags {
    /// The characters, or the values in a table, that stand for occupied cells; all others are then
    /// empty
    #[arg(long, value_name = "CHARS", allow_negative_numbers = true)]
    occupied: Option<String>,
    /// How rows of hexagons lie: the odd or the even ones half a cell to the right, or each half a
    /// cell right (axial) or left (skewed) of the one above [default: as drawn, or else odd-r]
    #[arg(long, value_parser = named::<Layout>(&["odd-r", "even-r", "axial", "skewed"]))]
    layout: Option<Layout>,
    /// What lies beyond the input's rectangle: the endless plane, cells that stay empty, or the
    /// opposite edge [default: open]
    #[arg(long, value_parser = edges())]
    edges: Option<Edges>,
}

impl GridFlags {
    pub(crate) fn for_peel(&self, options: PeelOptions) -> PeelOptions {
        let options = self.occupied.iter().fold(options, PeelOptions::occupied);
        let options = self.layout.into_iter().fold(options, PeelOptions::layout);
        self.edges.into_iter().fold(options, PeelOptions::edges)
    }

    pub(crate) fn for_evolve(&self, options: EvolveOptions) -> EvolveOptions {
        let options = self.occupied.iter().fold(options, EvolveOptions::occupied);
        let options = self.layout.into_iter().fold(options, EvolveOptions::layout);
        self.edges.into_iter().fold(options, EvolveOptions::edges)
    }
}

pub(crate) fn edges() -> impl TypedValueParser<Value = Edges> {
    named(&["open", "walls", "wrap"])
}

/// Parses one of `names`, which the help and the completions then list.
fn named<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = tilewalk::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}
