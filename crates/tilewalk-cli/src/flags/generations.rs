//! How many generations to run.

use tilewalk::EvolveOptions;

#[derive(clap::Args)]
pub(crate) struct RunFlags {
    /// How many generations to run
    #[arg(short = 'n', long, value_name = "N", value_parser = count)]
    pub(crate) generations: u64,
}

impl RunFlags {
    pub(crate) fn for_evolve(&self, options: EvolveOptions) -> EvolveOptions {
        options.generations(self.generations)
    }
}

/// Reads a number of generations or days.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    text.parse().map_err(|error| format!("{error}"))
}
