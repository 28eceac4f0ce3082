//! `tilewalk generate`

use anyhow::{Result, ensure};
use tilewalk_frontend::Request;

use crate::session::Session;

/// Print a random input; a seed gives the same one on every platform
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewalk generate grid --size 20 --seed 7 | tilewalk peel")]
pub(crate) struct Args {
    /// What to print
    kind: InputKind,
    /// Steps of a walk [default: 8000], lines to flip [500], or the side of a grid [137]
    #[arg(long, value_name = "N", value_parser = crate::flags::count)]
    size: Option<u64>,
    /// Chooses among the random inputs: a number, or any word
    #[arg(long, default_value = "0", value_name = "S")]
    seed: String,
    /// The share of a grid's cells that is occupied, from 0 to 1 [default: 0.65]
    #[arg(long, value_name = "D")]
    density: Option<f64>,
    /// That of a soup, such as C2_4 or D8_1 [default: C1]
    #[arg(long)]
    symmetry: Option<String>,
    /// The rule that a soup is for [default: B3/S23]
    #[arg(long, value_parser = crate::flags::rule)]
    rule: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum InputKind {
    /// One path over flat hexagons
    Walk,
    /// Lines of 15 to 25 steps over pointy hexagons
    Flip,
    /// A square grid, with @ for each occupied cell
    Grid,
    /// Another name for grid
    Peel,
    /// A soup of a census, whose seed is that of the census followed by its number
    Soup,
}

pub(crate) fn run(
    Args { kind, size, seed, density, symmetry, rule }: Args,
    session: &Session,
) -> Result<()> {
    let kind = match kind {
        InputKind::Walk => "walk",
        InputKind::Flip => "flip",
        InputKind::Grid | InputKind::Peel => "grid",
        InputKind::Soup => "soup",
    };
    ensure!(density.is_none() || kind == "grid", "only a grid has a --density");
    let request = Request { seed: Some(seed), symmetry, rule, ..Request::default() };
    Ok(request.generate(kind, size, density, std::io::stdout().lock(), &session.runtime)?)
}
