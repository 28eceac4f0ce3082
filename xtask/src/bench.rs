//! `cargo xtask bench`: builds the contenders, then has the `bench` crate time them.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::shell::{self, build_folder, cargo, command, root};
use crate::tools::ensure_program;
use crate::{python, web};

/// In one go, so that the two share a build of the library.
const BUILD: &str = "build --release --package tilewalk-cli --package tilewalk-bench";

pub(crate) fn run(args: &[&str]) -> Result<()> {
    let mut args = args.to_vec();
    let mut bench = command(build_folder().join("release/tilewalk-bench"), "");
    // NumPy's idle threads would count as CPU time.
    bench.env("OPENBLAS_NUM_THREADS", "1");
    match args.iter().position(|&arg| arg == "--against") {
        Some(at) => {
            let [_, commit, ..] = args[at..] else { bail!("--against takes a commit") };
            bench.env("BENCH_COMMIT", commit).env("BENCH_COMMIT_BUILD", build_commit(commit)?);
            args.drain(at..at + 2);
        }
        None => _ = bench.envs(other_programs()),
    }
    shell::run(cargo(BUILD).arg("--locked"))?;
    shell::run(bench.args(args))
}

/// The programs that could be got, each under the variable that the benchmark looks for.
fn other_programs() -> Vec<(&'static str, OsString)> {
    let python = || {
        let python = python::environment()?;
        python::install_package(&python, "release").map(|()| python.into())
    };
    // It compiles C++ for each rule, so it is used only where someone has installed it.
    let lifelib = || {
        let python = std::env::var_os("LIFELIB_PYTHON").unwrap_or("python3".into());
        let found = command(&python, "-c").arg("import lifelib").output()?.status.success();
        ensure!(found, "install python-lifelib, and name its Python in LIFELIB_PYTHON");
        Ok(python)
    };
    let gol_engines = || {
        let found = command("gol_engines_cli", "--version").output().is_ok();
        ensure!(found, "run `cargo install gol_engines --features cli_deps --bin gol_engines_cli`");
        Ok("gol_engines_cli".into())
    };
    let programs: [(&str, &str, Result<OsString>); 5] = [
        ("gol_engines", "BENCH_GOL_ENGINES", gol_engines()),
        ("lifelib", "BENCH_LIFELIB", lifelib()),
        ("Golly", "BENCH_BGOLLY", ensure_program("bgolly", "golly").map(|()| "bgolly".into())),
        ("Python", "BENCH_PYTHON", python()),
        ("WebAssembly", "BENCH_NODE", web::build().map(|()| "node".into())),
    ];
    let mut found = Vec::new();
    for (name, variable, program) in programs {
        match program {
            Ok(program) => found.push((variable, program)),
            Err(reason) => eprintln!("warning: {name} is SKIPPED: {reason:#}"),
        }
    }
    found
}

/// Builds a commit's command, and today's benchmark on its library, so that both sides are measured
/// by the same code. Returns the folder of the two programs.
fn build_commit(commit: &str) -> Result<PathBuf> {
    let mut find = command("git", "rev-parse --verify --quiet --end-of-options");
    let found = find.arg(format!("{commit}^{{commit}}")).output()?;
    ensure!(found.status.success(), "this repository has no commit `{commit}`");
    let hash = String::from_utf8(found.stdout)?.trim().to_owned();

    let tree = build_folder().join("bench/commits").join(&hash);
    let archive = tree.join("source.tar");
    fs::create_dir_all(&tree)?;
    shell::run(command("git", "archive --output").arg(&archive).arg(&hash))?;
    // The files get the commit's date, so cargo builds them only once.
    shell::run(command("tar", "-x --exclude=bench/* -f source.tar").current_dir(&tree))?;

    fs::create_dir_all(tree.join("bench/src"))?;
    fs::copy(root().join("bench/Cargo.toml"), tree.join("bench/Cargo.toml"))?;
    for file in fs::read_dir(root().join("bench/src"))? {
        let file = file?;
        let (source, copy) =
            (fs::read(file.path())?, tree.join("bench/src").join(file.file_name()));
        if fs::read(&copy).ok().as_ref() != Some(&source) {
            fs::write(copy, source)?;
        }
    }
    shell::run(cargo(BUILD).args(["--target-dir", "target"]).current_dir(&tree))?;
    Ok(tree.join("target/release"))
}
