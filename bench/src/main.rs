//! Times tilewalk against its baselines and prints the tables of docs/performance.md.
//!
//! This crate uses only what the first release of the library has, so that it can be built against
//! any commit. `cargo xtask bench` builds it and gets the other programs.

mod baselines;
mod contender;
mod inputs;
mod lineup;
mod page;
mod race;
mod report;
mod table;
mod worker;

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use table::{Row, Table};

#[derive(Default)]
struct Flags {
    /// Adds the rows whose baselines take minutes.
    slow: bool,
    /// Shrinks all work and runs it once, to see that everything runs and agrees.
    tiny: bool,
    save: bool,
    /// Only tables and rows with one of these in their name are run.
    words: Vec<String>,
}

impl Flags {
    fn parse(args: &[String]) -> Result<Self> {
        let mut flags = Self::default();
        for arg in args {
            match arg.as_str() {
                "--slow" => flags.slow = true,
                "--tiny" => flags.tiny = true,
                "--save" => flags.save = true,
                _ if arg.starts_with('-') => bail!("there is no flag {arg}; see `cargo xtask`"),
                _ => flags.words.push(arg.clone()),
            }
        }
        Ok(flags)
    }

    fn tables(&self) -> Vec<Table> {
        let is_named = |name: &str| self.words.iter().any(|word| name.contains(word));
        let mut tables = lineup::all();
        for table in &mut tables {
            let is_whole = self.words.is_empty() || is_named(table.name);
            table
                .rows
                .retain(|row| (is_whole || is_named(row.name)) && (self.slow || !row.is_slow));
            if self.tiny {
                table.rows.iter_mut().for_each(Row::shrink);
            }
        }
        tables.retain(|table| !table.rows.is_empty());
        tables
    }
}

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    match &args[..] {
        [mode, job, rest @ ..] if mode == "--worker" => worker::run(job, rest),
        [mode, rest @ ..] if mode == "--inputs" => make_inputs(&Flags::parse(rest)?.tables()),
        _ => run(&args),
    }
}

fn run(args: &[String]) -> Result<()> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    let flags = Flags::parse(args)?;
    let commit = env::var("BENCH_COMMIT").ok();
    let tables = flags.tables();
    ensure!(!tables.is_empty(), "no benchmark has {:?} in its name", flags.words);
    let is_whole_run = !flags.tiny && flags.words.is_empty() && commit.is_none();
    ensure!(is_whole_run || !flags.save, "--save takes a whole run, at full size");

    // A child's peak memory starts at its parent's, so this process has to stay small.
    let made = Command::new(env::current_exe()?).arg("--inputs").args(args).status()?;
    ensure!(made.success(), "the inputs could not be made");

    let mut sections = vec![("machine", report::machine())];
    println!("{}", sections[0].1);
    if flags.tiny {
        println!("The inputs are tiny, whatever the rows say, so these figures mean nothing.");
    }
    for table in tables {
        let table = match &commit {
            Some(commit) => table.against(commit),
            None => table,
        };
        if !table.rows.is_empty() {
            println!("\n## {}\n", table.name);
            sections.push((table.name, report::table(&table, flags.tiny)?));
        }
    }
    if flags.save { page::save(&sections) } else { Ok(()) }
}

fn make_inputs(tables: &[Table]) -> Result<()> {
    let rows = tables.iter().flat_map(|table| &table.rows);
    rows.flat_map(|row| &row.contenders).try_for_each(|contender| contender.input.make_files())
}
