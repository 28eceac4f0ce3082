//! `tilewalk explain`

use std::io;
use std::path::PathBuf;

use anstyle::AnsiColor;
use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilewalk::check::Answer;
use tilewalk::mistakes::{self, Job};
use tilewalk_frontend::Request;

use crate::session::{InputFile, Session};

/// Tell whether a puzzle answer is right and, if not, which known mistakes may give it
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(override_usage = "tilewalk explain [OPTIONS] <JOB> [FILE] <ANSWER>")]
#[command(after_help = "Example:\n  tilewalk explain peel examples/warehouse.txt 16")]
pub(crate) struct Args {
    /// The puzzle
    #[arg(value_parser = jobs())]
    job: Job,
    /// The input that your program read; `-` or nothing for standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// The number that your program gave
    #[arg(value_parser = parse_answer)]
    answer: Option<Answer>,
    /// The part of the puzzle that the answer is for
    #[arg(long, default_value = "1", value_parser = ["1", "2"])]
    part: String,
    /// Print the right answer too (--json always does)
    #[arg(long)]
    reveal: bool,
}

pub(super) fn jobs() -> impl TypedValueParser<Value = Job> {
    PossibleValuesParser::new(["walk", "flip", "peel"]).try_map(|name| name.parse::<Job>())
}

/// Returns whether the answer is right.
pub(crate) fn run(args: &Args, session: &Session) -> Result<bool> {
    let options = Request { part: args.part.parse().ok(), ..Request::default() }
        .for_explain(&session.runtime)?;
    let (file, answer) = operands(args)?;
    let explanation = file.read(|input| mistakes::explain(args.job, input, answer, &options))?;
    let (word, is_right) =
        (if explanation.correct { "right" } else { "wrong" }, explanation.correct);
    despite_closed_pipe(match session.json {
        true => session.report(&explanation, &[]),
        false => session.print(&highlight(&explanation.to_text(args.reveal), word, is_right)),
    })?;
    Ok(is_right)
}

/// Where the file is left out, the answer stands in its place.
fn operands(args: &Args) -> Result<(InputFile, Answer)> {
    if let Some(answer) = &args.answer {
        return Ok((InputFile { file: args.file.clone() }, answer.clone()));
    }
    let answer = args.file.as_ref().and_then(|word| parse_answer(word.to_str()?).ok());
    let answer = answer.context("no answer: end the command with the whole number that you got")?;
    Ok((InputFile { file: None }, answer))
}

fn parse_answer(text: &str) -> Result<Answer, &'static str> {
    text.parse().ok().filter(Answer::is_whole).ok_or("expected a whole number, without separators")
}

/// Colors the word that gives the verdict.
pub(super) fn highlight(text: &str, word: &str, is_good: bool) -> String {
    let style = if is_good { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
    text.replacen(word, &format!("{style}{word}{style:#}"), 1)
}

/// Other commands end with 0 once no one reads on. Here a grader would take that for a pass.
pub(super) fn despite_closed_pipe(printed: Result<()>) -> Result<()> {
    printed.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => Ok(()),
        _ => Err(error),
    })
}
