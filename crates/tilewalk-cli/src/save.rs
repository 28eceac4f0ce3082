//! Writes a file so that a failure never damages the one that is there.
//!
//! The content goes to a file without a name, which vanishes however the program ends. Only when
//! complete does it get a temporary name, and at once the real one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tilewalk::{Input, PatternFormat, Runtime};

use crate::failure::InFile;
use crate::session::InputFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A file that is going to be written.
pub(crate) struct AtomicFile {
    /// As the user gave it.
    name: PathBuf,
    /// Through a symbolic link, it is the target that is replaced.
    target: PathBuf,
    content: File,
}

impl AtomicFile {
    /// Fails if `path` cannot be written, so that this is known before the work is done.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let target = follow_links(path).with_context(|| cannot_write(path))?;
        let content = open(&target).with_context(|| cannot_write(path))?;
        Ok(Self { name: path.to_owned(), target, content })
    }

    /// Has `write` fill the file, and then puts it in its place.
    pub(crate) fn save(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, &self.content);
        let written = write(&mut out).and_then(|()| Ok(out.flush()?));
        written.and_then(|()| Ok(self.publish()?)).with_context(|| cannot_write(&self.name))
    }

    fn publish(&self) -> io::Result<()> {
        self.content.sync_all()?;
        let mut names = tempfile::Builder::new();
        let (names, folder) = (names.prefix(".tilewalk-"), folder(&self.target));
        let named = names
            .make_in(folder, |name| link(&self.content, name))
            .or_else(|_| names.make_in(folder, |name| copy(&self.content, name)))?;
        if let Ok(old) = fs::metadata(&self.target) {
            fs::set_permissions(named.path(), old.permissions())?;
        }
        named.persist(&self.target).map_err(|error| error.error)
    }
}

/// Where `path` leads, whether or not a file is there yet.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&target) {
            Ok(next) => target = folder(&target).join(next),
            Err(_) => return Ok(target),
        }
    }
    bail!("its symbolic links go round in a circle")
}

/// Refuses to save over the input, by any of its names, unless that is rewritten in its own format.
///
/// `cells` is the format in which the job saves cells that it could read again, if it does.
pub(crate) fn protect_input(
    input: &InputFile,
    out: &Path,
    cells: Option<PatternFormat>,
    runtime: &Runtime,
) -> Result<()> {
    if !input.is(out) {
        return Ok(());
    }
    let own = Input::open(out).and_then(|file| PatternFormat::of(file, runtime));
    ensure!(
        cells.is_some() && own.is_ok_and(|own| own == cells),
        "{}: it is the input, and would be replaced by something else; choose another name",
        cannot_write(out)
    );
    Ok(())
}

fn open(target: &Path) -> Result<File> {
    match fs::metadata(target) {
        // A rename would replace these without asking.
        Ok(old) => {
            ensure!(old.is_file(), "it exists, and is not a plain file");
            ensure!(!old.permissions().readonly(), "it is read-only");
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
        Err(_) => ensure!(folder(target).is_dir(), "its folder does not exist"),
    }
    Ok(tempfile::tempfile_in(folder(target))?)
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", InFile(path.display().to_string()))
}

/// Gives a name to a file that has none, in one step.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;

    let source = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, source, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// For the systems that cannot [`link`].
fn copy(mut file: &File, name: &Path) -> io::Result<()> {
    let mut named = File::create_new(name)?;
    let copied = file.rewind().and_then(|()| io::copy(&mut file, &mut named));
    copied.and_then(|_| named.sync_all()).inspect_err(|_| drop(fs::remove_file(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copy_that_stands_in_for_a_link_is_whole() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let (mut file, name) = (tempfile::tempfile()?, folder.path().join("copy"));
        file.write_all(b"all of it")?;
        copy(&file, &name)?;
        assert_eq!(fs::read(name)?, b"all of it");
        Ok(())
    }
}
