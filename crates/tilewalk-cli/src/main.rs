//! The `tilewalk` command: flags in, report out.

mod commands;
mod failure;
mod flags;
mod output;
mod progress;
mod session;
mod signals;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use commands::{
    census, check, convert, evolve, explain, flip, generate, identify, peel, percolate, pool, walk,
};
use session::{GlobalFlags, NoInput, Session};

/// Walk hex paths, flip tiles, peel grids and run Life-like rules: exactly, at any size.
#[derive(Parser)]
#[command(name = "tilewalk", version)]
#[command(after_help = "Example:\n  tilewalk flip examples/tiles.txt --show")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    flags: GlobalFlags,
}

#[derive(Subcommand)]
enum Command {
    Walk(walk::Args),
    Flip(flip::Args),
    Peel(peel::Args),
    Evolve(evolve::Args),
    Identify(identify::Args),
    Convert(convert::Args),
    Census(census::Args),
    Pool(pool::Args),
    Generate(generate::Args),
    Explain(explain::Args),
    Check(check::Args),
    Percolate(percolate::Args),
    /// Print the script that completes tilewalk's commands in a shell
    #[command(after_help = "Example:\n  source <(tilewalk completions bash)")]
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = run(cli.command, &Session::new(&cli.flags));
    outcome.unwrap_or_else(|error| match error.is::<NoInput>() {
        true => failure::report(&anyhow::anyhow!("{error}\n\n{}", usage())),
        false => failure::report(&error),
    })
}

/// The help of the subcommand that is running.
fn usage() -> String {
    let mut cli = Cli::command();
    let name = cli.get_matches_mut().subcommand_name().unwrap_or_default().to_owned();
    let help = cli.find_subcommand_mut(name).map(|command| command.render_help().to_string());
    help.unwrap_or_default().trim_end().to_owned()
}

fn run(command: Command, session: &Session) -> anyhow::Result<ExitCode> {
    match command {
        Command::Walk(args) => walk::run(args, session)?,
        Command::Flip(args) => flip::run(args, session)?,
        Command::Peel(args) => peel::run(args, session)?,
        Command::Evolve(args) => evolve::run(args, session)?,
        Command::Identify(args) => identify::run(args, session)?,
        Command::Convert(args) => return convert::run(args, session),
        Command::Census(args) => census::run(args, session)?,
        Command::Pool(args) => pool::run(args, session)?,
        Command::Generate(args) => generate::run(args, session)?,
        Command::Explain(args) => return explain::run(&args, session).map(verdict),
        Command::Check(args) => return check::run(&args, session).map(verdict),
        Command::Percolate(args) => percolate::run(&args, session)?,
        Command::Completions { shell } => {
            // Written to memory first, since the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tilewalk", &mut script);
            session.print(&String::from_utf8_lossy(&script))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A wrong answer exits with 1, so that a script can tell it from an error, which exits with 2.
fn verdict(is_right: bool) -> ExitCode {
    ExitCode::from(u8::from(!is_right))
}
