//! `tilewalk pool`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tilewalk_frontend::study_file::Parts;

use crate::commands::{census, percolate};
use crate::session::{InputFile, Session};

/// Join the parts of a percolation study or of a census into what one run gives
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewalk pool first.json second.json --out all.csv")]
pub(crate) struct Args {
    /// Studies, tables of trials, or what `census --json` printed
    #[arg(value_name = "FILE", required = true, value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Save a table (.csv), the plot of a percolation study (.svg), or the sheet of a census
    /// (.svg, .png); may be repeated
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "For a percolation study")]
    percolation: percolate::OutputFlags,
    #[command(flatten, next_help_heading = "For a census")]
    census: census::OutputFlags,
}

pub(crate) fn run(Args { files, out, percolation, census }: Args, session: &Session) -> Result<()> {
    let inputs = Vec::from_iter(files.into_iter().map(|file| InputFile { file: Some(file) }));
    let kept = Vec::from_iter(inputs.iter().map(InputFile::path));
    let read = |file: &InputFile| file.read(|input| Parts::read(input, &session.runtime));
    let join = |parts: Parts, file| parts.join(read(file)?).with_context(|| file.name());
    match inputs[1..].iter().try_fold(read(&inputs[0])?, join)? {
        Parts::Censuses(parts) => {
            let is_plain = percolation.p.is_none() && percolation.trials_out.is_none();
            ensure!(is_plain, "--p and --trials-out are not for a census");
            census.run(&out, &kept, session, || Ok(tilewalk::census::pool(&parts)?))
        }
        Parts::Percolation(study) => {
            ensure!(census.theme.is_none(), "--theme is not for a percolation study");
            let files = percolation.open(&out, &kept)?;
            let study = percolation.p.into_iter().fold(study, |study, p| study.p(p));
            files.finish(&study.analyze()?, session)
        }
    }
}
