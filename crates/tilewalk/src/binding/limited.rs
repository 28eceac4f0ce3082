//! Output that is kept in memory, and so is held to the memory limit.

use std::io::{self, Write};

use crate::runtime::Runtime;

/// A writer that fails once it would pass the limit, or the job is cancelled.
pub struct Limited<'a> {
    bytes: Vec<u8>,
    runtime: &'a Runtime,
}

impl<'a> Limited<'a> {
    /// An empty buffer.
    pub fn new(runtime: &'a Runtime) -> Self {
        Self { bytes: Vec::new(), runtime }
    }

    /// What was written.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// What was written, which must be text.
    pub fn into_text(self) -> String {
        String::from_utf8(self.bytes).expect("only text is written")
    }
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.runtime.check_cancelled().map_err(io::Error::other)?;
        self.runtime
            .reserve(&mut self.bytes, bytes.len(), "the output")
            .map_err(io::Error::other)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
