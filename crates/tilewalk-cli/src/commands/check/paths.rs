//! What the text of a path tells, without a look at the disk.

use std::collections::HashSet;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use tilewalk::mistakes::Job;

const SOURCE_EXTENSIONS: [&str; 36] = [
    "awk", "bash", "c", "cc", "cjs", "clj", "cpp", "cs", "dart", "ex", "exs", "fsx", "go", "hs",
    "jar", "java", "jl", "js", "kt", "kts", "lisp", "lua", "mjs", "ml", "nim", "php", "pl", "ps1",
    "py", "r", "rb", "rs", "scala", "sh", "ts", "zig",
];

pub(super) fn is_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    SOURCE_EXTENSIONS.iter().any(|source| extension.eq_ignore_ascii_case(source))
}

/// The file's name in lower case.
pub(super) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The day of Advent of Code on which the puzzle came, after which people name their files.
pub(super) fn day(job: Job) -> u32 {
    match job {
        Job::Walk => 11,
        Job::Flip => 24,
        _ => 4,
    }
}

pub(super) fn has_day(text: &str, job: Job) -> bool {
    text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.parse() == Ok(day(job)))
}

/// Where `path` leads from `base`, with no `.` or `..` in it.
pub(super) fn resolve(base: &Path, path: impl AsRef<Path>) -> PathBuf {
    path_clean::clean(base.join(path))
}

/// The way from `base` to `path`.
pub(super) fn relative(base: &Path, path: &Path) -> PathBuf {
    pathdiff::diff_paths(path, base).unwrap_or_else(|| path.to_owned())
}

/// The first of each, in their order.
pub(super) fn distinct<P: Clone + Eq + Hash>(paths: impl Iterator<Item = P>) -> Vec<P> {
    let mut seen = HashSet::new();
    paths.filter(|path| seen.insert(path.clone())).collect()
}
