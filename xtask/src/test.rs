//! `cargo xtask test`: everything that CI checks.

use anyhow::Result;

use crate::shell::{self, cargo};
use crate::tools::ensure_program;
use crate::{python, web};

pub(crate) fn run() -> Result<()> {
    rust()?;
    python::check()?;
    web::test()
}

pub(crate) fn rust() -> Result<()> {
    if let Err(missing) = ensure_program("bgolly", "golly") {
        // Where `CI` is set, the tests that need it fail instead.
        eprintln!("warning: the comparisons with Golly will be SKIPPED: {missing:#}");
    }
    for args in [
        "fmt --all --check",
        "fmt --manifest-path fuzz/Cargo.toml --check",
        "clippy --locked --workspace --all-targets -- -D warnings",
        "clippy --locked --package tilewalk --no-default-features -- -D warnings",
        "clippy --locked --manifest-path fuzz/Cargo.toml --target-dir target --no-default-features \
         --all-targets -- -D warnings",
    ] {
        shell::run(&mut cargo(args))?;
    }
    shell::run(
        cargo("test --locked --workspace").envs(python::direct_path().map(|path| ("PATH", path))),
    )?;
    shell::run(cargo("doc --locked --lib --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}
