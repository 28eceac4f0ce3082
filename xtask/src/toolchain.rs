//! Finds or installs a Rust compiler that can build for other platforms.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{self, command, find, run};

pub(crate) enum Toolchain {
    /// The one that built this task.
    Usual,
    /// One from conda-forge, in this folder.
    Conda(PathBuf),
}

impl Toolchain {
    /// The usual toolchain if it has the targets or rustup can add them. Otherwise `conda_release`
    /// from conda-forge, which is kept in `folder`.
    pub(crate) fn with_targets(
        targets: &[&str],
        conda_release: &str,
        folder: PathBuf,
    ) -> Result<Self> {
        let conda = Self::Conda(folder.clone());
        if Self::Usual.has(targets) {
            return Ok(Self::Usual);
        }
        if conda.has(targets) {
            return Ok(conda);
        }
        if run(command("rustup", "target add").args(targets)).is_ok() && Self::Usual.has(targets) {
            return Ok(Self::Usual);
        }
        ensure!(
            find("micromamba").is_some(),
            "Rust lacks a target. Run: rustup target add {}",
            targets.join(" ")
        );
        let mut create = command("micromamba", "create -q -y -c conda-forge -p");
        create.arg(folder).arg(format!("rust={conda_release}"));
        run(create.args(targets.iter().map(|name| format!("rust-std-{name}={conda_release}"))))?;
        Ok(conda)
    }

    pub(crate) fn cargo(&self, args: &str) -> Command {
        let Self::Conda(folder) = self else { return shell::cargo(args) };
        // Left to itself, cargo would find the clippy of the usual toolchain.
        let program = if args.starts_with("clippy") { "bin/cargo-clippy" } else { "bin/cargo" };
        let mut cargo = command(folder.join(program), args);
        cargo.env("CARGO", folder.join("bin/cargo")).env("RUSTC", self.rustc());
        cargo
    }

    fn rustc(&self) -> PathBuf {
        match self {
            Self::Usual => env::var_os("RUSTC").unwrap_or("rustc".into()).into(),
            Self::Conda(folder) => folder.join("bin/rustc"),
        }
    }

    fn has(&self, targets: &[&str]) -> bool {
        targets.iter().all(|target| {
            let answer =
                command(self.rustc(), "--print target-libdir --target").arg(target).output();
            answer.is_ok_and(|answer| {
                Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir()
            })
        })
    }
}
