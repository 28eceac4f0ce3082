//! The temporary copy of the user's folders, in which a solver runs.
//!
//! ```text
//! <copy>/home/ada/aoc/day04/solve.py    the counterpart of /home/ada/aoc/day04/solve.py
//!                     inputs            a link, as it is for the user, but to the next line
//! <copy>/mnt/private/day04.txt          our input, in place of a copy
//! ```
//!
//! No link leads out of the copy, so what a solver writes in it reaches no file of the user's.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempDir;

pub(super) struct TemporaryCopy {
    root: TempDir,
}

impl TemporaryCopy {
    /// An empty one.
    pub(super) fn new_in(folder: &Path) -> io::Result<Self> {
        // A program on Unix learns of its folder with all links followed.
        let folder = if cfg!(unix) { &folder.canonicalize()? } else { folder };
        Ok(Self { root: TempDir::with_prefix_in("copy-", folder)? })
    }

    /// The counterpart of an absolute path.
    pub(super) fn of(&self, real: &Path) -> PathBuf {
        let mut path = self.root.path().to_owned();
        path.extend(real.components().filter_map(|component| match component {
            Component::Normal(name) => Some(name.to_owned()),
            Component::Prefix(drive) => {
                Some(drive.as_os_str().to_string_lossy().replace([':', '\\', '?'], "").into())
            }
            _ => None,
        }));
        path
    }

    pub(super) fn has(&self, real: &Path) -> bool {
        self.of(real).exists()
    }

    /// The text with the user's own paths in place of their counterparts.
    pub(super) fn with_real_paths(&self, text: &str, near: &Path) -> String {
        let top = near.ancestors().last().unwrap_or(near);
        let real = top.to_string_lossy();
        text.replace(&*self.of(top).to_string_lossy(), real.trim_end_matches(['/', '\\']))
    }

    /// Gives the file's counterpart this text.
    pub(super) fn write(&self, real: &Path, text: &str) -> io::Result<()> {
        let mut file = File::create_new(self.vacate(real)?)?;
        file.write_all(text.as_bytes())?;
        // The disk's clock is coarse, and `make` must see that this is newer than the last run.
        file.set_modified(SystemTime::now())
    }

    /// Makes the file's counterpart a copy, or leaves none. Returns whether there is one.
    pub(super) fn copy_file(&self, real: &Path) -> io::Result<bool> {
        let copy = self.vacate(real)?;
        let is_copied = copy_with_time(real, &copy).is_ok();
        if !is_copied {
            remove(&copy)?;
        }
        Ok(is_copied)
    }

    /// Makes the folder's counterpart, and returns the path to it that has no link.
    pub(super) fn make_folder(&self, real: &Path) -> io::Result<PathBuf> {
        let path = self.of(&self.make_way_to(real)?);
        replace_with_folder(&path)?;
        Ok(path)
    }

    /// The counterpart of a file, with nothing at it and no link on the way to it.
    fn vacate(&self, real: &Path) -> io::Result<PathBuf> {
        let path = self.of(&self.make_way_to(real)?);
        remove(&path)?;
        Ok(path)
    }

    /// Gives the copy the folders and links that the user has on the way to a path, in place of
    /// anything that a solver has put there. Returns the user's path with those links followed.
    fn make_way_to(&self, real: &Path) -> io::Result<PathBuf> {
        let mut reached = PathBuf::new();
        for component in real.components() {
            if let Component::Normal(_) = component {
                replace_with_folder(&self.of(&reached))?;
            }
            reached.push(component);
            if let Some(target) = link_target(&reached) {
                let link = self.of(&reached);
                reached = self.make_way_to(&target)?;
                remove(&link)?;
                make_link(&self.of(&reached), &link)?;
            }
        }
        Ok(reached)
    }
}

fn replace_with_folder(path: &Path) -> io::Result<()> {
    if path.symlink_metadata().is_ok_and(|about| about.is_dir()) {
        return Ok(());
    }
    remove(path)?;
    fs::create_dir(path)
}

/// Without its own time, `make` would take the copy for new.
fn copy_with_time(real: &Path, copy: &Path) -> io::Result<()> {
    let about = real.metadata()?;
    match about.len() {
        _ if !about.is_file() => return Err(io::ErrorKind::InvalidInput.into()),
        // The system's own files claim to be empty, and reading one may never end.
        0 => File::create(copy)?.set_permissions(about.permissions())?,
        _ => _ = fs::copy(real, copy)?,
    }
    // A copy with the wrong time is better than none.
    let file = File::options().read(true).write(cfg!(windows)).open(copy);
    let _ = file.and_then(|file| file.set_modified(about.modified()?));
    Ok(())
}

/// Removes what is at a path, and never what a link leads to.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Err(_) => Ok(()),
        Ok(about) if about.is_dir() => fs::remove_dir_all(path),
        // On Windows a link to a folder goes as an empty folder does.
        Ok(_) => fs::remove_file(path).or_else(|error| fs::remove_dir(path).or(Err(error))),
    }
}

/// Few users of Windows have the right to link to a file, so there such a link is copied as a file.
fn link_target(path: &Path) -> Option<PathBuf> {
    let is_link = path.is_symlink() && (cfg!(unix) || path.is_dir());
    is_link.then(|| path.canonicalize().ok())?
}

#[cfg(unix)]
fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

#[cfg(windows)]
fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    junction::create(target, link)
}
