//! A file on disk, which threads can read side by side, each at a place of its own.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::Arc;

pub(crate) struct SharedFile {
    file: Arc<File>,
    /// What the system gave as its size. Only its end tells for sure.
    pub(crate) size: u64,
}

impl SharedFile {
    /// `None` for a pipe or a device, which can only be read in order.
    pub(super) fn of(file: &Arc<File>) -> io::Result<Option<Self>> {
        let metadata = file.metadata()?;
        let can_share = metadata.is_file() && cfg!(any(unix, windows));
        Ok(can_share.then(|| Self { file: Arc::clone(file), size: metadata.len() }))
    }

    /// How far it has been read in order.
    pub(super) fn position(&self) -> io::Result<u64> {
        (&*self.file).stream_position()
    }

    pub(super) fn reader_at(&self, offset: u64) -> impl Read {
        Reader { file: &self.file, offset }
    }
}

struct Reader<'a> {
    file: &'a File,
    offset: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = read_at(self.file, buffer, self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, buffer, offset)
}

#[cfg(not(any(unix, windows)))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Err(io::ErrorKind::Unsupported.into())
}
