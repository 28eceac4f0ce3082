//! Builds the Python package, and checks it as it is installed from its wheel.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::shell::{self, command};
use crate::tools::install;

const FOLDER: &str = "target/python";
const WHEELS: &str = "target/python/wheels";

/// Makes an environment with the tools and the baselines' packages, and returns its `python`.
pub(crate) fn environment() -> Result<PathBuf> {
    let python = shell::root()
        .join(FOLDER)
        .join(if cfg!(windows) { "Scripts" } else { "bin" })
        .join("python");
    let works = || {
        command(&python, "-m pip --version").output().is_ok_and(|output| output.status.success())
    };
    let create = || shell::run(command("python3", "-m venv --clear").arg(FOLDER));
    if !works() && create().is_err() {
        install("python3-venv")?;
        create().context(
            "Python is missing. On Debian or Ubuntu, run: sudo apt-get install python3-venv",
        )?;
    }
    let requirements = "--requirement bench/requirements.txt --requirement python/requirements.txt";
    shell::run(&mut command(&python, &format!("-m pip install --quiet {requirements}")))?;
    Ok(python)
}

/// The `PATH` with Python's own folder first. The tests of `check` start it thousands of times, and a
/// version manager's shim takes twice as long as Python does.
pub(crate) fn direct_path() -> Option<OsString> {
    let found = command("python3", "-c").arg("import sys; print(sys.executable)").output().ok()?;
    let folder = Path::new(str::from_utf8(&found.stdout).ok()?.trim()).parent()?.to_owned();
    env::join_paths([folder].into_iter().chain(env::split_paths(&env::var_os("PATH")?))).ok()
}

/// Builds the wheel under a Cargo profile, and installs it. Cargo reuses what it built before.
pub(crate) fn install_package(python: &Path, profile: &str) -> Result<()> {
    let wheels = shell::root().join(WHEELS);
    if wheels.exists() {
        fs::remove_dir_all(&wheels)?;
    }
    let mut build = command(python.with_file_name("maturin"), "build --quiet --auditwheel skip");
    shell::run(build.args(["--profile", profile, "--out", WHEELS, "--interpreter"]).arg(python))?;
    let install = "-m pip install --quiet --force-reinstall --no-deps --no-index tilewalk";
    shell::run(command(python, install).args(["--find-links", WHEELS]))
}

pub(crate) fn check() -> Result<()> {
    let python = environment()?;
    // This profile builds soonest, and checks for overflow.
    install_package(&python, "dev")?;
    [
        "ruff check bench python examples",
        "ruff format --check bench python examples",
        "mypy bench python/tilewalk examples",
        "mypy.stubtest tilewalk._native",
        "pytest --quiet",
    ]
    .iter()
    .try_for_each(|tool| shell::run(&mut command(&python, &format!("-m {tool}"))))
}
