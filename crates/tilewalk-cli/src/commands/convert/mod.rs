//! `tilewalk convert`

mod batch;
mod converter;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use tilewalk_frontend::{Destinations, FileFormat, JobKind, Outcome, Playback};

use crate::failure::in_saving;
use crate::flags::{PatternFlags, PictureFlags};
use crate::output;
use crate::session::{InputFile, Session};
use converter::{Changes, Converter};

/// Write patterns in another format, and crop, mirror, turn, move or merge them
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    tilewalk convert examples/acorn.rle --rotate 90 --to cells\n  \
    tilewalk convert patterns --to mc --out-dir macrocells\n\n\
    The changes apply in the order of this list, about the origin.")]
#[command(group = clap::ArgGroup::new("target").required(true))]
pub(crate) struct Args {
    /// The inputs, or folders of them; `-` or nothing for standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    /// Join all inputs into one pattern, each where it lies
    #[arg(long, conflicts_with = "out_dir")]
    merge: bool,
    #[command(flatten)]
    pattern: PatternFlags,
    /// The file to write, in the format of its extension; may be repeated
    #[arg(long, value_name = "FILE", group = "target", help_heading = "Output", value_hint = clap::ValueHint::FilePath)]
    out: Vec<PathBuf>,
    /// The format to write to standard output, or for each input into a folder
    #[arg(long, value_name = "EXTENSION", group = "target", help_heading = "Output", value_parser = extension)]
    to: Option<String>,
    /// The folder for the new files, which keep the names of their inputs
    #[arg(long, value_name = "DIR", conflicts_with = "out", help_heading = "Output", value_hint = clap::ValueHint::DirPath)]
    out_dir: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Output")]
    picture: PictureFlags,
}

fn extension(text: &str) -> Result<String, &'static str> {
    let name = text.strip_prefix('.').unwrap_or(text).to_ascii_lowercase();
    let is_known = ["rle", "cells", "txt", "mc", "svg", "png"].contains(&&*name);
    if is_known { Ok(name) } else { Err("expected rle, cells, txt, mc, svg or png") }
}

pub(crate) fn run(args: Args, session: &Session) -> Result<ExitCode> {
    let request = args.picture.add_to(args.pattern.into_request());
    let (inputs, runtime) = (list(args.files)?, &session.runtime);
    let converter =
        Converter { options: request.for_evolve(runtime)?, changes: args.changes, session };
    let one_pattern = || {
        ensure!(
            args.merge || inputs.len() == 1,
            "there are several inputs: join them with --merge, or give each a file with --to and --out-dir"
        );
        Ok(Playback::evolve(converter.merge(&inputs)?, 0))
    };
    let Some(extension) = args.to else {
        let paths = Vec::from_iter(inputs.iter().map(InputFile::path));
        let destinations =
            Destinations::open((&args.out, None), (JobKind::Evolve, &paths), &request, runtime)
                .map_err(in_saving)?;
        let mut playback = one_pattern()?;
        session.print_notes(&destinations.save(&mut playback).map_err(in_saving)?);
        return output::report(&playback.outcome()?, session).map(|()| ExitCode::SUCCESS);
    };
    let format = FileFormat::of(&Path::new("pattern").with_extension(&extension), JobKind::Evolve)?;
    let picture = request.picture(&[format], runtime)?;
    if let Some(folder) = &args.out_dir {
        return batch::Batch { converter, folder, extension: &extension, format, picture }
            .run(&inputs);
    } else if session.json {
        bail!("standard output cannot hold both the pattern and JSON: name a file with --out");
    }
    let mut playback = one_pattern()?;
    if let Outcome::Evolve(read) = playback.outcome()? {
        session.print_notes(&read.notes);
    }
    session.print_notes(&playback.save(format, &picture, &mut io::stdout().lock())?);
    Ok(ExitCode::SUCCESS)
}

/// The inputs, with the files of each folder in its place.
fn list(paths: Vec<PathBuf>) -> Result<Vec<InputFile>> {
    let mut inputs = Vec::from_iter(paths.is_empty().then_some(None));
    for path in paths {
        if !path.is_dir() {
            inputs.push(Some(path));
            continue;
        }
        let entries = path
            .read_dir()
            .and_then(|all| all.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>());
        let mut files = entries.with_context(|| format!("cannot read {}", path.display()))?;
        let is_hidden = |file: &Path| {
            file.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."))
        };
        files.retain(|file| file.is_file() && !is_hidden(file));
        files.sort();
        ensure!(!files.is_empty(), "the folder {} has no files of its own", path.display());
        inputs.extend(files.into_iter().map(Some));
    }
    Ok(inputs.into_iter().map(|file| InputFile { file }).collect())
}
