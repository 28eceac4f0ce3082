//! `tilewalk percolate`

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tilewalk::percolation::{self, Estimate, Percolation};
use tilewalk_frontend::{AtomicFile, Request};

use crate::failure::cannot_write;
use crate::flags;
use crate::session::Session;

/// Estimate the density at which the k-core of a random torus wraps around it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    tilewalk percolate --lattice hex -k 3 --size 64,128,256 --trials 1500 --out curves.svg")]
pub(crate) struct Args {
    /// Which cells are neighbors; hex is the literature's triangular lattice
    #[arg(long, default_value = "moore", value_parser = flags::lattices())]
    lattice: String,
    /// The occupied neighbors that a cell needs to stay
    #[arg(short = 'k', long, default_value_t = 4, value_name = "K")]
    min_neighbors: u32,
    /// The cells along each side of the torus; several sizes are parted by commas
    #[arg(long, required = true, value_name = "N", value_delimiter = ',', value_parser = flags::count)]
    size: Vec<u64>,
    /// How many random tori to try at each size
    #[arg(long, value_name = "T", value_parser = flags::count)]
    trials: u64,
    /// The number of the first trial, so that several jobs can share a study
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = flags::count)]
    first_trial: u64,
    /// Chooses the random tori; the result is the same on any number of threads
    #[arg(long, default_value_t = 0, value_name = "S")]
    seed: u64,
    /// Save the curves as a table (.csv) or as a plot (.svg)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Save a row for each trial (.csv)
    #[arg(long, value_name = "FILE")]
    trials_out: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Content {
    Curves,
    Plot,
    Trials,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let files = files(args)?;
    let request = Request {
        lattice: Some(args.lattice.clone()),
        min_neighbors: Some(args.min_neighbors.into()),
        first_trial: Some(args.first_trial),
        seed: Some(args.seed.to_string()),
        ..Request::default()
    };
    let options = request.for_percolate(&args.size, args.trials, &session.runtime)?;
    let result = percolation::percolate(&options)?;
    // The run may have taken hours, so one output that fails does not hold back the others.
    let saved = files.into_iter().map(|output| output.write(&result));
    let saved: Vec<_> = saved.collect();
    saved.into_iter().chain([report(&result, session)]).collect()
}

/// The files to write. What can be seen to be wrong with them is refused before the run.
fn files(args: &Args) -> Result<Vec<Output<'_>>> {
    let is = |path: &Path, kind| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(kind));
    let mut files = Vec::new();
    match &args.out {
        Some(path) if is(path, "csv") => files.push(Output::new(path, Content::Curves)?),
        Some(path) if is(path, "svg") => files.push(Output::new(path, Content::Plot)?),
        Some(_) => bail!("--out takes a name that ends in .csv or .svg"),
        None => {}
    }
    if let Some(path) = &args.trials_out {
        ensure!(is(path, "csv"), "--trials-out takes a name that ends in .csv");
        files.push(Output::new(path, Content::Trials)?);
        let is_taken = args.out.as_ref().is_some_and(|out| place(out) == place(path));
        ensure!(!is_taken, "--out and --trials-out name the same file");
    }
    Ok(files)
}

/// Where a file lies, or is going to.
fn place(path: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
    path.canonicalize().ok().or(Some(folder.join(path.file_name()?)))
}

struct Output<'a> {
    path: &'a Path,
    file: AtomicFile,
    content: Content,
}

impl<'a> Output<'a> {
    fn new(path: &'a Path, content: Content) -> Result<Self> {
        Ok(Self { path, file: AtomicFile::new(path).with_context(|| cannot_write(path))?, content })
    }

    fn write(self, result: &Percolation) -> Result<()> {
        let saved = self.file.save(|out| match self.content {
            Content::Curves => result.write_curves(out),
            Content::Plot => result.write_plot(out),
            Content::Trials => result.write_trials(out),
        });
        saved.with_context(|| cannot_write(self.path))
    }
}

fn report(result: &Percolation, session: &Session) -> Result<()> {
    let Estimate { lattice, min_neighbors, trials, first_trial, seed, drifts, .. } =
        result.largest();
    let trials = match first_trial {
        0 => trials.to_string(),
        first => format!("{trials} (numbers {first} to {})", first + (trials - 1)),
    };
    let thresholds: Vec<_> = result.sizes().iter().map(threshold).collect();
    let mut lines: Vec<(&str, &dyn Display)> =
        vec![("lattice", lattice), ("k", min_neighbors), ("trials", &trials), ("seed", seed)];
    lines.extend(thresholds.iter().map(|line| ("threshold", line as &dyn Display)));
    if *drifts {
        lines.push(("note", &"with this k, the threshold drifts toward 1 as the size grows"));
    }
    session.report(result, &lines)
}

fn threshold(Estimate { threshold, stderr, size, .. }: &Estimate) -> String {
    match stderr {
        Some(stderr) => format!("{threshold:.6} ± {stderr:.6} at size {size}"),
        None => format!("{threshold:.6} at size {size} (one trial has no standard error)"),
    }
}
