//! Tells the user what the temporary copy lacks, when that may be why the solver failed.

use std::path::{Component, Path, PathBuf};

use tilewalk::check::Report;

use super::paths;
use super::program::Program;

/// The text names so many, and counts the rest.
const MAX_NAMED: usize = 3;

/// The files and folders that were not copied whole, unless the verdict has a known cause.
pub(super) fn list(report: &Report, program: &Program) -> Vec<String> {
    let finding = report.finding.as_ref();
    if finding.is_none_or(|it| !it.mistakes.is_empty() || !it.only_when.is_empty()) {
        return Vec::new();
    }
    let all = program.contents.over_allowance.iter().chain(&program.contents.unrelated);
    let tops = all.map(|path| first_step_down(&paths::relative(&program.project.folder, path)));
    paths::distinct(tops).iter().map(|path| path.display().to_string()).collect()
}

pub(super) fn describe(left_out: &[String]) -> String {
    let (named, others) = left_out.split_at(left_out.len().min(MAX_NAMED));
    let names = named.join(", ").replace(char::is_control, " ");
    let names = match others.len() {
        _ if named.is_empty() => return String::new(),
        0 => names,
        count => format!("{names} and {count} more"),
    };
    format!(
        "\nLeft out of the temporary copy, wholly or in part: {names}.\n\
         If the solver needs a file from there, have it read that by its absolute path,\n\
         or check it in a folder that holds only what it needs.\n"
    )
}

/// `../target` for `../target/debug/day4`.
fn first_step_down(way: &Path) -> PathBuf {
    let before = way.components().take_while(|it| !matches!(it, Component::Normal(_)));
    way.components().take(before.count() + 1).collect()
}
