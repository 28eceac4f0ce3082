//! `tilewalk census`

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tilewalk::census::{Census, Search};
use tilewalk::common_name;
use tilewalk_frontend::Request;
use tilewalk_frontend::census_files::{self, CensusFile};

use crate::failure::{InFile, cannot_write};
use crate::flags;
use crate::session::Session;

/// Run random soups until they settle, and count the objects that they leave
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tilewalk census --rule B2o/S2m34H --soups 2000 --out sheet.png"
)]
pub(crate) struct Args {
    /// Such as B36/S23, B3/S2-i34q, or B2o/S2m34H for hexagons [default: B3/S23]
    #[arg(long, value_parser = flags::rule)]
    rule: Option<String>,
    /// How many soups to run [default: 10000]
    #[arg(long, value_name = "N", value_parser = flags::count)]
    soups: Option<u64>,
    /// The number of the first soup, so that jobs can share a census [default: 0]
    #[arg(long, value_name = "K", value_parser = flags::count)]
    first_soup: Option<u64>,
    /// The start of each soup's seed, which goes on with its number [default: tilewalk_]
    #[arg(long, value_name = "ROOT")]
    seed: Option<String>,
    /// That of the soups, such as C2_4, D8_1 or, on hexagons, C6 [default: C1]
    #[arg(long)]
    symmetry: Option<String>,
    /// Keep the work in this file as it goes, and go on from it when run again
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    study: Option<PathBuf>,
    /// Save a table (.csv), or a sheet that draws each object (.svg, .png); may be repeated
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct OutputFlags {
    /// The colors of a sheet [default: light]
    #[arg(long, requires = "out", value_parser = ["light", "dark"])]
    pub(super) theme: Option<String>,
}

pub(crate) fn run(args: Args, session: &Session) -> Result<()> {
    let Args { rule, soups, first_soup, seed, symmetry, study, out, output } = args;
    let request = Request { rule, soups, first_soup, seed, symmetry, ..Request::default() };
    output.run(&out, study.as_deref().as_slice(), session, || {
        let mut search = Search::new(&request.for_census(&session.runtime)?)?;
        match &study {
            Some(path) => census_files::run_study(&mut search, path, &session.runtime)
                .context(InFile(path.display().to_string()))?,
            None => search.advance(search.left())?,
        }
        Ok(search.result().clone())
    })
}

impl OutputFlags {
    /// Checks the files, and only then makes the census; saves and reports it.
    pub(super) fn run(
        self,
        out: &[PathBuf],
        kept: &[&Path],
        session: &Session,
        make: impl FnOnce() -> Result<Census>,
    ) -> Result<()> {
        let request = Request { theme: self.theme, ..Request::default() };
        let open = |path: &PathBuf| {
            CensusFile::open(path, kept, &request, &session.runtime)
                .with_context(|| cannot_write(path))
        };
        let files = out.iter().map(open).collect::<Result<Vec<_>>>()?;
        let census = make()?;
        // The numbers are printed even if a file then fails.
        let printed = report(&census, session);
        for (file, path) in files.into_iter().zip(out) {
            file.save(&census).with_context(|| cannot_write(path))?;
        }
        printed
    }
}

fn report(census: &Census, session: &Session) -> Result<()> {
    let Census { rule, symmetry, first_soup, soups, objects, .. } = census;
    let seed = InFile(census.seed.clone());
    let range = format!("{soups}, from {seed}{first_soup} on");
    session.report(
        census,
        &[("rule", rule), ("symmetry", symmetry), ("soups", &range), ("objects", objects)],
    )?;
    if session.json || census.census.is_empty() {
        return Ok(());
    }
    let first =
        |samples: &[u64]| format!("{seed}{}", samples.first().copied().unwrap_or(*first_soup));
    let counts = census.census[0].count.to_string().len().max(5);
    let seeds = census.census.iter().map(|it| first(&it.samples).len()).fold(10, usize::max);
    let mut table = format!("\n{:>counts$}  {:seeds$}  object\n", "count", "first soup");
    for entry in &census.census {
        let name =
            common_name(&entry.apgcode, rule).map(|name| format!(" ({name})")).unwrap_or_default();
        writeln!(
            table,
            "{:counts$}  {:seeds$}  {}{name}",
            entry.count,
            first(&entry.samples),
            entry.apgcode
        )?;
    }
    session.print(&table)
}
