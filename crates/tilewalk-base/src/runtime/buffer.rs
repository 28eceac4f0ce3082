//! Bytes that are kept whole in memory, and so count against the limit.

use std::io::{self, Read, Write};

use super::{Reservation, Runtime};
use crate::error::Result;

/// A writer that fails once it would pass the limit, or the job is cancelled.
pub struct Buffer {
    bytes: Vec<u8>,
    what: &'static str,
    memory: Reservation,
    runtime: Runtime,
}

impl Buffer {
    /// An empty buffer, which errors call `what`.
    pub fn new(what: &'static str, runtime: &Runtime) -> Self {
        Self { bytes: Vec::new(), what, memory: runtime.reservation(), runtime: runtime.clone() }
    }

    /// All that `reader` gives.
    pub fn of(mut reader: impl Read, what: &'static str, runtime: &Runtime) -> Result<Self> {
        let mut buffer = Self::new(what, runtime);
        io::copy(&mut reader, &mut buffer)?;
        Ok(buffer)
    }

    /// What was written.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// The same as text. A comment in another encoding than UTF-8 loses its odd letters.
    pub fn into_text(self) -> String {
        String::from_utf8(self.bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.runtime.check_cancelled().map_err(io::Error::other)?;
        self.memory.make_room(&mut self.bytes, bytes.len(), self.what).map_err(io::Error::other)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
