//! Writes a file so that a failure never damages the one that is there.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use tilewalk_base::error::Result;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A file that is going to be written. It gets the owner, the group and the permissions of the one
/// that it replaces.
pub struct AtomicFile(AtomicWriteFile);

impl AtomicFile {
    /// Fails if `path` cannot be written, so that this is known before the work is done.
    pub fn new(path: &Path) -> Result<Self> {
        let target = follow_links(path)?;
        let old = open_old(&target)?;
        let file = AtomicWriteFile::open(&target).map_err(|error| match error.kind() {
            ErrorKind::NotFound => io::Error::new(error.kind(), "its folder does not exist"),
            _ => error,
        })?;
        old.map_or(Ok(()), |old| keep_access(&old, file.as_file()))?;
        Ok(Self(file))
    }

    /// Has `write` fill the file, and then puts it in its place.
    pub fn save<T>(mut self, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let mut out = BufWriter::with_capacity(1 << 16, &mut self.0);
        let written = write(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?;
        self.0.commit()?;
        Ok(written)
    }
}

/// Where `path` leads, whether or not a file is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&target) {
            Ok(next) => target.set_file_name(next),
            Err(_) => return Ok(target),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// The file that is there, if the user may write it. A rename would replace it without asking.
fn open_old(target: &Path) -> io::Result<Option<File>> {
    match fs::metadata(target) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(old) if !old.is_file() => {
            Err(io::Error::new(ErrorKind::AlreadyExists, "it exists, and is not a plain file"))
        }
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
        }
        Ok(_) => File::options().write(true).open(target).map(Some),
    }
}

/// Makes sure that just the same people can read the new file as the old one.
#[cfg(unix)]
fn keep_access(old: &File, new: &File) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;

    let owners = |file: &File| file.metadata().map(|it| (it.uid(), it.gid()));
    if owners(old)? != owners(new)? {
        let message = "replacing it would change its owner or its group; choose another name";
        return Err(io::Error::new(ErrorKind::PermissionDenied, message));
    }
    #[cfg(target_os = "linux")]
    {
        use xattr::FileExt;

        const ACCESS_LIST: &str = "system.posix_acl_access";
        match [old, new].map(|file| file.get_xattr(ACCESS_LIST).ok().flatten()) {
            [Some(list), _] => new.set_xattr(ACCESS_LIST, &list)?,
            [None, Some(_)] => new.remove_xattr(ACCESS_LIST)?,
            [None, None] => {}
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn keep_access(_: &File, _: &File) -> io::Result<()> {
    Ok(())
}
