//! `tilewalk percolate`

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tilewalk::ErrorKind;
use tilewalk::percolation::{Densities, Estimate, Percolation, Simulation, SiteLattice};
use tilewalk_frontend::Request;
use tilewalk_frontend::percolation_files::{self, PercolationFile};
use tilewalk_frontend::study_file::is_same_file;

use crate::failure::{InFile, cannot_write};
use crate::flags;
use crate::session::Session;
use crate::signals::Signals;

/// Estimate the density at which the k-core of a random torus wraps around it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    tilewalk percolate --lattice hex -k 3 --size 64,128,256 --trials 1500 --out curves.svg")]
pub(crate) struct Args {
    /// Which sites are neighbors; von-neumann is the literature's square lattice, and hex its
    /// triangular one
    #[arg(long, default_value = "moore", value_parser = lattices())]
    lattice: String,
    /// The occupied neighbors that a site needs to stay
    #[arg(short = 'k', long, default_value_t = 4, value_name = "K")]
    min_neighbors: u32,
    /// The unit cells along each side of the torus; several sizes are parted by commas, and three
    /// or more are fitted
    #[arg(long, required = true, value_name = "N", value_delimiter = ',', value_parser = flags::count)]
    size: Vec<u64>,
    /// How many random tori to try: one number, or one for each size
    #[arg(long, required = true, value_name = "T", value_delimiter = ',', value_parser = flags::count)]
    trials: Vec<u64>,
    /// The number of the first trial, or one for each size, so that several jobs can share a study
    #[arg(long, default_value = "0", value_name = "N", value_delimiter = ',', value_parser = flags::count)]
    first_trial: Vec<u64>,
    /// Chooses the random tori; the result is the same on any number of threads
    #[arg(long, default_value_t = 0, value_name = "S")]
    seed: u64,
    /// Also measure the largest and the mean cluster
    #[arg(long)]
    clusters: bool,
    /// Keep the work in this file as it goes, and go on from it when run again
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    study: Option<PathBuf>,
    /// Save the curves as a table (.csv) or as a plot (.svg); may be repeated
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct OutputFlags {
    /// The densities of the curves [default: 0:1:0.001, and finer around a sharp transition]
    #[arg(long, value_name = "FROM:TO:STEP", allow_hyphen_values = true)]
    pub(super) p: Option<Densities>,
    /// Save a row for each trial (.csv)
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub(super) trials_out: Option<PathBuf>,
}

fn lattices() -> impl TypedValueParser<Value = String> {
    // The library has a remedy for each of the names that people try, so they are let through.
    let tried = ["square", "triangular"].map(|name| PossibleValue::new(name).hide(true));
    let names = SiteLattice::ALL.iter().map(|lattice| PossibleValue::new(lattice.name()));
    PossibleValuesParser::new(names.chain(tried))
        .try_map(|name| name.parse::<SiteLattice>().map(|_| name))
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let (study, runtime) = (args.study.as_deref(), &session.runtime);
    let files = args.output.open(&args.out, study.as_slice())?;
    let request = Request {
        lattice: Some(args.lattice.clone()),
        min_neighbors: Some(args.min_neighbors.into()),
        seed: Some(args.seed.to_string()),
        clusters: Some(args.clusters),
        ..Request::default()
    };
    let options = request.for_percolate(
        &args.size,
        &args.trials,
        &args.first_trial,
        args.output.p,
        runtime,
    )?;
    let mut simulation = Simulation::new(&options)?;
    if let Some(path) = study {
        percolation_files::resume(&mut simulation, path, runtime)
            .context(InFile(path.display().to_string()))?;
    }
    let signals = Signals::hold_back()?;
    let ran = signals.cancelling(runtime, || percolation_files::run(&mut simulation, study));
    let ran = match (ran, study) {
        (Err(error), _) if error.kind() == ErrorKind::Cancelled => Ok(()),
        (Err(error), Some(path)) if matches!(error.kind(), ErrorKind::Io(_)) => {
            Err(error).context(cannot_write(path))
        }
        (ran, _) => ran.map_err(Into::into),
    };
    // Whatever has stopped the run, the trials that are done are not lost.
    let finished = match simulation.study().trials() {
        0 => ran.map(|()| {
            session.print_notes(&["the run was cut short before its first trial".into()]);
        }),
        _ => ran.and(files.finish(&simulation.finish()?, session)),
    };
    finished.and_then(|()| Ok(signals.obey()?))
}

/// The files to write, with their names.
pub(super) struct Files<'a>(Vec<(&'a Path, PercolationFile)>);

impl OutputFlags {
    /// Refuses before the run what can be seen to be wrong with the files.
    pub(super) fn open<'a>(&'a self, out: &'a [PathBuf], kept: &[&Path]) -> Result<Files<'a>> {
        let is_taken = |path: &PathBuf| out.iter().any(|out| is_same_file(out, path));
        ensure!(!self.trials_out.iter().any(is_taken), "--out and --trials-out name the same file");
        let curves = out.iter().map(|path| (path, PercolationFile::for_curves(path, kept)));
        let trials =
            self.trials_out.iter().map(|path| (path, PercolationFile::for_trials(path, kept)));
        let files = curves.chain(trials);
        let files =
            files.map(|(path, file)| Ok((&**path, file.with_context(|| cannot_write(path))?)));
        files.collect::<Result<_>>().map(Files)
    }
}

impl Files<'_> {
    /// Saves and reports a result.
    pub(super) fn finish(self, result: &Percolation, session: &Session) -> Result<()> {
        // The run may have taken hours, so one output that fails does not hold back the others.
        let save = |(path, file): (&Path, PercolationFile)| {
            file.save(result).with_context(|| cannot_write(path))
        };
        let saved = Vec::from_iter(self.0.into_iter().map(save));
        saved.into_iter().chain([report(result, session)]).collect()
    }
}

fn report(result: &Percolation, session: &Session) -> Result<()> {
    let Estimate { lattice, min_neighbors, seed, .. } = result.largest();
    let mut trials = Vec::from_iter(result.sizes().iter().map(trials));
    if trials.iter().all(|of_size| *of_size == trials[0]) {
        trials.truncate(1);
    }
    let mut lines = vec![
        ("lattice", lattice.to_string()),
        ("k", min_neighbors.to_string()),
        ("trials", trials.join(", ")),
        ("seed", seed.to_string()),
    ];
    lines.extend(result.sizes().iter().map(|estimate| ("threshold", threshold(estimate))));
    if let Some(fit) = result.fit() {
        let (threshold, stderr) = (fit.threshold, fit.threshold_stderr);
        lines.push(("fit", format!("{threshold:.6} ± {stderr:.6} at infinite size")));
        lines.extend(fit.exponents());
    }
    match session.json {
        true => session.print_notes(&result.notes()),
        false => lines.extend(result.notes().into_iter().map(|note| ("note", note))),
    }
    let lines = lines.iter().map(|(label, value)| (*label, value as &dyn Display));
    session.report(result, &Vec::from_iter(lines))
}

fn trials(Estimate { trials, first_trial, .. }: &Estimate) -> String {
    match first_trial {
        0 => trials.to_string(),
        first => format!("{trials} (numbers {first} to {})", first + (trials - 1)),
    }
}

fn threshold(Estimate { threshold, stderr, size, .. }: &Estimate) -> String {
    match stderr {
        Some(stderr) => format!("{threshold:.6} ± {stderr:.6} at size {size}"),
        None => format!("{threshold:.6} at size {size} (one trial has no standard error)"),
    }
}
