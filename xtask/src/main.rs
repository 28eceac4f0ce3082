//! The project's own commands, run as `cargo xtask COMMAND`.

mod bench;
mod cross;
mod python;
mod shell;
mod test;
mod toolchain;
mod tools;
mod web;

use anyhow::{Result, bail};

const USAGE: &str = "\
usage: cargo xtask COMMAND

  test     check the format and the lints, and run all tests, or those of rust, python or web
  cross    lint for Windows and macOS, and test the library for Arm under QEMU
  web      build the npm package, the widgets and the playground into web/dist
  bench    time tilewalk against its baselines, and print the tables of docs/performance.md

usage: cargo xtask bench [FLAG...] [WORD...]

  WORD              run only the tables and the rows that have one of the words in their name
  --against COMMIT  time the working tree against that commit, in place of the baselines
  --slow            add the rows whose baselines take minutes
  --save            write the tables into docs/performance.md
  --tiny            run everything once on tiny inputs, to see that it works";

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["test"] => test::run(),
        ["test", "rust"] => test::rust(),
        ["test", "python"] => python::check(),
        ["test", "web"] => web::test(),
        ["cross"] => cross::check(),
        ["web"] => web::build(),
        ["bench", ref args @ ..] => bench::run(args),
        _ => bail!(USAGE),
    }
}
