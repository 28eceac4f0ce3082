//! The files and folders that belong to a solver, by what its command and its scripts name.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use super::{folders, paths};

/// These say what a command such as `make run` uses, as a script does.
const BUILD_FILES: [&str; 6] =
    ["Makefile", "makefile", "justfile", "Cargo.toml", "package.json", "go.mod"];

/// A larger script is generated, and is not searched for paths.
const MAX_SCRIPT_BYTES: u64 = 1 << 20;

/// All paths here are absolute, and are the user's, not the copy's.
pub(super) struct Project {
    /// The current folder.
    pub(super) folder: PathBuf,
    /// The source files that the command names, or its own program if that is nearby.
    pub(super) scripts: Vec<PathBuf>,
    /// The current folder, and those of the scripts and build files that the command names.
    pub(super) own_folders: Vec<PathBuf>,
    /// The command's program, if it is in a virtual environment and so is run where it is.
    pub(super) installed_program: Option<PathBuf>,
    /// The files and folders that are words of the command.
    pub(super) named: Vec<PathBuf>,
    /// Those that appear in its code, its build files or its errors.
    pub(super) mentioned: Vec<PathBuf>,
}

impl Project {
    pub(super) fn new(folder: PathBuf, words: &[OsString]) -> Self {
        let paths: Vec<_> =
            words.iter().map(|word| paths::resolve(&folder, split_option(word).1)).collect();
        let is_installed = paths[0].ancestors().nth(2).is_some_and(folders::is_virtual_environment);
        let installed_program = (is_installed && paths[0].is_file()).then(|| paths[0].clone());
        let is_script = |path: &&PathBuf| {
            let is_code = paths::is_source(path) || **path == paths[0] && is_own(path, &folder);
            is_code && path.is_file() && installed_program.as_ref() != Some(path)
        };
        let scripts: Vec<_> = paths.iter().filter(is_script).cloned().collect();
        // Node and Python look for modules beside the file that a link leads to.
        let targets = scripts.iter().filter(|_| cfg!(unix)).flat_map(|it| it.canonicalize());
        let build_files = paths.iter().flat_map(|path| build_files(path));
        let files = scripts.iter().cloned().chain(targets).chain(build_files);
        let parents = files.filter_map(|file| file.parent().map(Path::to_owned));
        let own_folders = paths::distinct([folder.clone()].into_iter().chain(parents));
        let (named, mentioned) = (Vec::new(), Vec::new());
        let mut project =
            Self { folder, scripts, own_folders, installed_program, named, mentioned };
        project.named = project.named_in(words);
        project.mentioned = project.mentioned_in(words);
        project
    }

    /// Whether an absolute path in the command means a file of the project, and not of the system.
    pub(super) fn contains(&self, path: &Path) -> bool {
        let is_in_own_folder = |above: &Path| {
            let Ok(real) = above.canonicalize() else { return false };
            self.own_folders.iter().any(|own| own.canonicalize().is_ok_and(|own| own == real))
                && (!folders::is_broad(above) || above == path || Some(above) == path.parent())
        };
        path.ancestors().any(is_in_own_folder)
    }

    fn named_in(&self, words: &[OsString]) -> Vec<PathBuf> {
        let words = words.iter().skip(self.installed_program.iter().len());
        let named = words.map(|word| Path::new(split_option(word).1)).filter_map(|word| {
            let path = paths::resolve(&self.folder, word);
            (word.is_relative() || self.contains(&path)).then(|| existing_part(&path))?
        });
        named.collect()
    }

    fn mentioned_in(&self, words: &[OsString]) -> Vec<PathBuf> {
        let build_files = self.own_folders.iter().flat_map(|folder| build_files(folder));
        let files = self.scripts.iter().cloned().chain(build_files);
        let code = files
            .filter(|file| file.metadata().is_ok_and(|about| about.len() <= MAX_SCRIPT_BYTES))
            .flat_map(fs::read_to_string);
        let texts: Vec<_> =
            words.iter().map(|it| it.to_string_lossy().into()).chain(code).collect();
        let names = paths::distinct(texts.iter().flat_map(|text| relative_paths(text)));
        let from_each_folder =
            |name| self.own_folders.iter().map(move |it| paths::resolve(it, name));
        let existing =
            names.into_iter().flat_map(from_each_folder).filter_map(|it| existing_part(&it));
        paths::distinct(existing)
    }
}

/// Splits `--option=value` after the sign. Any other word is all value.
pub(super) fn split_option(word: &OsStr) -> (&str, &OsStr) {
    let text = word.to_str().unwrap_or_default();
    match text.find(['=', '/', '\\']).map(|at| text.split_at(at + 1)) {
        Some((option, value)) if option.ends_with('=') => (option, value.as_ref()),
        _ => ("", word),
    }
}

/// Whether a program lies among the user's own files in the folder.
fn is_own(program: &Path, folder: &Path) -> bool {
    let mut between = program.ancestors().skip(1).take_while(|&above| above != folder);
    program.starts_with(folder) && !program.is_symlink() && !between.any(folders::is_generated)
}

/// The build files in a folder, or the build file that the path is.
fn build_files(path: &Path) -> impl Iterator<Item = PathBuf> {
    let file = move |name| if path.ends_with(name) { path.to_owned() } else { path.join(name) };
    BUILD_FILES.into_iter().map(file).filter(|file| file.is_file())
}

/// A file that is yet to be written needs its folder.
fn existing_part(path: &Path) -> Option<PathBuf> {
    path.ancestors().find(|it| it.exists()).map(Path::to_owned)
}

/// All in a text that may be a relative path, as in `../lib`, `$HERE/lib` and `import lib.grid`.
fn relative_paths(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"/\\._-@$".contains(c));
    words.flat_map(|word| {
        let variable = word.split_once('/').filter(|(start, _)| start.starts_with('$'));
        let word = variable.map_or(word, |(_, rest)| rest).trim_start_matches(['/', '\\']);
        [word, word.split('.').next().unwrap_or(word)]
    })
}
