//! The kinds of folders that a user has.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::paths;

/// What compilers and package managers fill.
const GENERATED: [&str; 5] = ["target", "node_modules", "__pycache__", "site-packages", "vendor"];

const CARGO_INTERMEDIATES: [&str; 4] = ["build", "deps", "incremental", ".fingerprint"];

/// Whether a folder is a tool's, and no place for a solver's own files.
pub(super) fn is_generated(folder: &Path) -> bool {
    let name = paths::name(folder);
    name.starts_with('.')
        || GENERATED.contains(&&*name)
        || is_virtual_environment(folder)
        || is_cargo_intermediate(folder)
}

pub(super) fn is_virtual_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").exists()
}

/// Whether only Cargo reads the folder. These make up nearly all of a `target`.
pub(super) fn is_cargo_intermediate(folder: &Path) -> bool {
    CARGO_INTERMEDIATES.contains(&&*paths::name(folder))
        && folder.with_file_name(".cargo-lock").exists()
}

pub(super) fn is_named_for_inputs(folder: &Path) -> bool {
    let name = paths::name(folder);
    name.contains("input") || ["data", "res", "resources"].contains(&&*name)
}

/// Whether a folder holds all manner of things, rather than one project.
pub(super) fn is_broad(folder: &Path) -> bool {
    static BROAD: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let home = env::home_dir().and_then(|home| home.canonicalize().ok());
        let temporary =
            [env::temp_dir(), "/tmp".into()].into_iter().flat_map(|it| it.canonicalize());
        home.iter().flat_map(|home| home.ancestors()).map(Path::to_owned).chain(temporary).collect()
    });
    folder.canonicalize().is_ok_and(|folder| folder.parent().is_none() || BROAD.contains(&folder))
}

/// Whether a folder shows the running system, and has no stored files.
pub(super) fn is_system(folder: &Path) -> bool {
    let folder = folder.canonicalize().unwrap_or_default();
    ["/dev", "/proc", "/sys"].iter().any(|system| folder.starts_with(system))
}
