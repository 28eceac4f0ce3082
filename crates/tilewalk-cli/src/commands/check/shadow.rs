//! A temporary likeness of the user's folders, in which a solver's input file can be replaced.
//!
//! ```text
//! <temporary>/shadow/home/ada/aoc/     a real folder, like all on the way to the solver
//!                                 day04/solve.py      a copy, since Node and Python follow links
//!                                 inputs/day04.txt    our input, in place of a copy
//!                                 node_modules        a link, like all that is large or far
//! ```
//!
//! Nothing of the user's is ever moved or written, so nothing has to be put back.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;
use tilewalk::mistakes::Job;

use super::paths;

/// The nearest files are copied, up to these numbers.
const MAX_FILES: usize = 1000;
const MAX_FOLDERS: usize = 200;
const MAX_FILE_BYTES: u64 = 4 << 20;
const MAX_BYTES: u64 = 32 << 20;
const MAX_LEVELS_UP: usize = 3;

/// A folder with more entries would leave no room for the copies that matter.
const CROWD: usize = 300;

/// Of a folder with more entries, the rest are left out.
const MAX_ENTRIES: usize = 5000;

/// What compilers and package managers fill.
const GENERATED: [&str; 5] = ["target", "node_modules", "__pycache__", "site-packages", "vendor"];

pub(super) struct Shadow {
    temporary: TempDir,
    root: PathBuf,
}

impl Shadow {
    pub(super) fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        // The copies may be of private files.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let temporary = builder.prefix("tilewalk-").tempdir()?;
        let root = as_programs_see(temporary.path()).join("shadow");
        fs::create_dir(&root)?;
        Ok(Self { temporary, root })
    }

    /// A place for what has no counterpart among the user's files.
    pub(super) fn scratch(&self, name: &str) -> PathBuf {
        self.temporary.path().join(name)
    }

    /// The counterpart of an absolute path.
    pub(super) fn of(&self, real: &Path) -> PathBuf {
        let names = real.components().filter_map(|component| match component {
            Component::Normal(name) => Some(name.to_owned()),
            Component::Prefix(drive) => {
                Some(drive.as_os_str().to_string_lossy().replace([':', '\\', '?'], "").into())
            }
            _ => None,
        });
        names.fold(self.root.clone(), |path, name| path.join(name))
    }

    /// The text with the user's own paths in place of their counterparts.
    pub(super) fn with_real_paths(&self, text: &str, near: &Path) -> String {
        let top = near.ancestors().last().unwrap_or(near);
        let real = top.to_string_lossy();
        text.replace(&*self.of(top).to_string_lossy(), real.trim_end_matches(['/', '\\']))
    }

    /// Copies the files around these folders, and returns them, the nearest first.
    pub(super) fn copy_around(&self, starts: &[PathBuf], job: Job) -> io::Result<Vec<PathBuf>> {
        starts.iter().try_for_each(|start| self.open(start))?;
        let mut queue: BinaryHeap<_> =
            starts.iter().map(|it| Reverse((0, 0, it.clone()))).collect();
        let (mut seen, mut files, mut bytes) = (HashSet::new(), Vec::new(), 0);
        while let Some(Reverse((distance, ups, folder))) = queue.pop()
            && files.len() < MAX_FILES
            && seen.len() < MAX_FOLDERS
        {
            if !seen.insert(folder.clone()) {
                continue;
            }
            self.open(&folder)?;
            let is_broad = is_broad(&folder);
            for path in self.entries(&folder) {
                let (Ok(about), name) = (path.metadata(), paths::name(&path)) else { continue };
                if about.is_dir() {
                    let farther = distance_of(&path, is_broad, job);
                    queue.extend(farther.map(|it| Reverse((distance + it, MAX_LEVELS_UP, path))));
                } else if about.is_file()
                    && about.len() <= MAX_FILE_BYTES.min(MAX_BYTES - bytes)
                    && !(is_broad && name.starts_with('.'))
                    && (files.len() < MAX_FILES || distance == 0)
                {
                    self.copy(&path)?;
                    bytes += about.len();
                    files.push(path);
                }
            }
            let is_top = is_broad || ups == MAX_LEVELS_UP || folder.join(".git").exists();
            let parent = folder.parent().filter(|_| !is_top);
            queue.extend(parent.map(|parent| Reverse((distance + 2, ups + 1, parent.to_owned()))));
        }
        Ok(files)
    }

    /// Gives the file's counterpart this text.
    pub(super) fn write(&self, real: &Path, text: &str) -> io::Result<()> {
        fs::write(self.vacate(real)?, text)
    }

    /// Makes the file's counterpart a copy, or leaves none if there is no file to read.
    pub(super) fn copy(&self, real: &Path) -> io::Result<()> {
        let copy = self.vacate(real)?;
        // The system's own files claim to be empty, and reading one may never end.
        if real.metadata().is_ok_and(|about| about.len() == 0) {
            File::create(copy)?;
        } else if fs::copy(real, &copy).is_ok() {
            // Without its own time, `make` would take it for new. That is no reason to stop.
            let file = File::options().write(true).open(&copy);
            let _ = file.and_then(|file| file.set_modified(real.metadata()?.modified()?));
        }
        Ok(())
    }

    /// The counterpart of a file, with nothing at it and no link on the way to it.
    fn vacate(&self, real: &Path) -> io::Result<PathBuf> {
        self.open(real.parent().unwrap_or(real))?;
        let path = self.of(real);
        remove(&path)?;
        Ok(path)
    }

    /// Makes the counterparts of a folder and those above it real folders, full of links.
    fn open(&self, real: &Path) -> io::Result<()> {
        real.parent().map_or(Ok(()), |parent| self.open(parent))?;
        let path = self.of(real);
        if path.symlink_metadata().is_ok_and(|about| about.is_dir()) && path != self.root {
            return Ok(());
        } else if path != self.root {
            remove(&path)?;
            fs::create_dir(&path)?;
        } else if fs::read_dir(&path)?.next().is_some() {
            return Ok(());
        }
        // What cannot be linked is missing, which matters only if the solver wants it.
        self.entries(real).into_iter().for_each(|entry| _ = link(&entry, &self.of(&entry)));
        Ok(())
    }

    fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_ENTRIES);
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| Some(path.as_path()) != self.root.parent());
        paths.sort();
        paths
    }
}

/// How much further a folder is than its parent, if it is worth copying at all.
fn distance_of(folder: &Path, is_parent_broad: bool, job: Job) -> Option<usize> {
    let name = paths::name(folder);
    let holds_inputs = name.contains("input") || ["data", "res", "resources"].contains(&&*name);
    let is_crowded = || fs::read_dir(folder).is_ok_and(|mut it| it.nth(CROWD).is_some());
    match is_generated(folder) {
        true => None,
        false if holds_inputs => Some(1),
        // These may lead anywhere, and have nothing to do with the solver.
        false if is_parent_broad || folder.is_symlink() => None,
        false if paths::has_day(&name, job) => Some(1),
        false => (!is_crowded()).then_some(3),
    }
}

/// Whether a folder is a tool's, and no place for a solver's own files.
pub(super) fn is_generated(folder: &Path) -> bool {
    let name = paths::name(folder);
    name.starts_with('.') || GENERATED.contains(&&*name) || folder.join("pyvenv.cfg").exists()
}

/// Whether a folder holds all manner of things, rather than one project.
fn is_broad(folder: &Path) -> bool {
    let homes = std::env::home_dir().into_iter().chain([std::env::temp_dir()]);
    folder.parent().is_none()
        || homes.map(|it| as_programs_see(&it)).any(|it| it.starts_with(folder))
}

/// A program on Unix learns of its folder with all links followed.
fn as_programs_see(folder: &Path) -> PathBuf {
    folder.canonicalize().ok().filter(|_| cfg!(unix)).unwrap_or_else(|| folder.to_owned())
}

/// Removes a file or a link, and never what a link leads to.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Err(_) => Ok(()),
        // On Windows a link to a folder goes as an empty folder does.
        Ok(_) => fs::remove_file(path).or_else(|error| fs::remove_dir(path).or(Err(error))),
    }
}

#[cfg(unix)]
fn link(real: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(real, link)
}

/// Symbolic links need a right that few users of Windows have. These two kinds need none.
#[cfg(windows)]
fn link(real: &Path, link: &Path) -> io::Result<()> {
    if real.is_dir() { junction::create(real, link) } else { fs::hard_link(real, link) }
}
