//! `cargo xtask cross`: lints for Windows and macOS, and tests the library for Arm under QEMU.

use anyhow::Result;

use crate::shell::{build_folder, run};
use crate::toolchain::Toolchain;
use crate::tools::ensure_program;

const WINDOWS: &str = "x86_64-pc-windows-msvc";
const MACOS: &str = "aarch64-apple-darwin";
const ARM_LINUX: &str = "aarch64-unknown-linux-gnu";

/// A release for which conda-forge has all three targets.
const CONDA_RUST: &str = "1.94";

pub(crate) fn check() -> Result<()> {
    let folder = build_folder().join("cross-toolchain");
    let toolchain = Toolchain::with_targets(&[WINDOWS, MACOS, ARM_LINUX], CONDA_RUST, folder)?;
    run(&mut toolchain.cargo(&format!(
        "clippy --locked --all-targets --keep-going --target {WINDOWS} --target {MACOS} \
         -- -D warnings"
    )))?;
    if cfg!(target_arch = "aarch64") {
        eprintln!("This machine is an Arm, so `cargo test` runs the NEON code without QEMU.");
        return Ok(());
    }
    test_under_qemu(&toolchain)
}

fn test_under_qemu(toolchain: &Toolchain) -> Result<()> {
    let linker = "aarch64-linux-gnu-gcc";
    ensure_program(linker, "gcc-aarch64-linux-gnu libc6-dev-arm64-cross")?;
    ensure_program("qemu-aarch64", "qemu-user")?;
    let setting =
        |name| format!("CARGO_TARGET_{}_{name}", ARM_LINUX.to_uppercase().replace('-', "_"));
    // The checker's and the mistakes' tests have no vector code of their own, and take minutes here.
    let packages = ["base", "engine", "core", "view", "percolation"];
    let packages = packages.map(|name| format!("--package tilewalk-{name}")).join(" ");
    let args = format!("test --locked {packages} --all-features --lib --target {ARM_LINUX}");
    let runner = "qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu";
    run(toolchain.cargo(&args).env(setting("LINKER"), linker).env(setting("RUNNER"), runner))
}
