//! The engine against plain references, on every SIMD level, with one thread and several.

mod chunk_engine;
mod clusters;
mod formats;
mod grids;
mod paths;
mod peels;
mod reference;
pub(crate) mod rules;
mod saving;
mod states;
mod transforms;
pub(crate) mod trees;

use std::io::Read;

use tilewalk_base::error::Error;
use tilewalk_base::runtime::{Runtime, WorkSizes, simd_levels};
use tilewalk_engine::ChunkEngine;

use crate::input::Input;
use crate::pattern::Pattern;

/// Every SIMD level with one thread and with three, cutting text into segments of this size and
/// sharing even the smallest grid.
pub(crate) fn runtimes(segment: usize) -> impl Iterator<Item = Runtime> {
    static BASES: std::sync::LazyLock<[Runtime; 2]> =
        std::sync::LazyLock::new(|| [1, 3].map(|count| Runtime::new().threads(count)));
    simd_levels().flat_map(move |(_, level)| {
        BASES.iter().cloned().map(move |mut runtime| {
            (runtime.level, runtime.work_sizes) = (level, WorkSizes { segment, task: 2 });
            runtime
        })
    })
}

/// The same bytes from memory, and from a reader that hands over a few at a time like a pipe.
fn inputs(bytes: &[u8]) -> [Input<'_>; 2] {
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let room = buffer.len().min(1 + self.0.len() % 97);
            self.0.read(&mut buffer[..room])
        }
    }

    [bytes.into(), Input::reader(Trickle(bytes))]
}

/// The chunk engine alone, with no skipping and no choosing.
pub(crate) fn chunk_engine(pattern: Pattern, runtime: &Runtime) -> Result<ChunkEngine, Error> {
    ChunkEngine::new(pattern.grid, pattern.rule.two_state().unwrap(), pattern.generation, runtime)
}

fn place(error: &Error) -> Option<(u64, u64)> {
    error.location().map(|location| (location.line, location.column))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(bytes).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = flate2::read::GzEncoder::new(bytes, flate2::Compression::fast());
    encoder.read_to_end(&mut packed).unwrap();
    packed
}
