//! How to read a grid.

use tilewalk::{EvolveOptions, PeelOptions};

#[derive(clap::Args)]
pub(crate) struct GridFlags {
    /// The characters that stand for occupied cells in a grid; all others are then empty
    #[arg(long, value_name = "CHARS")]
    occupied: Option<String>,
}

impl GridFlags {
    pub(crate) fn for_peel(&self, options: PeelOptions) -> PeelOptions {
        self.occupied.iter().fold(options, PeelOptions::occupied)
    }

    pub(crate) fn for_evolve(&self, options: EvolveOptions) -> EvolveOptions {
        self.occupied.iter().fold(options, EvolveOptions::occupied)
    }
}
