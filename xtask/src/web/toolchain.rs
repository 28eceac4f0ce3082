//! The compiler for WebAssembly.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::toolchain::Toolchain;

pub(super) const TARGET: &str = "wasm32-unknown-unknown";

/// The release to take from conda-forge, which does not have the target for every one.
const CONDA_RUST: &str = "1.96";

pub(super) fn cargo(args: &str, build_folder: &Path) -> Result<Command> {
    Ok(Toolchain::with_targets(&[TARGET], CONDA_RUST, build_folder.join("wasm-toolchain"))?
        .cargo(args))
}
