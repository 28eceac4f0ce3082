//! Cells that are in memory already, a byte each.

use crate::error::{Error, Result};

/// Rows of one width, one after the other.
#[derive(Clone, Copy)]
pub(crate) struct Array<'a> {
    pub(crate) cells: Elements<'a>,
    pub(crate) width: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Elements<'a> {
    Bools(&'a [bool]),
    Bytes(&'a [u8]),
}

impl Array<'_> {
    /// The number of rows, which must all be whole.
    pub(crate) fn height(self) -> Result<usize> {
        let (Self { width, .. }, length) = match self.cells {
            Elements::Bools(cells) => (self, cells.len()),
            Elements::Bytes(cells) => (self, cells.len()),
        };
        match length.checked_rem(width) {
            _ if length == 0 => Err(Error::empty("an array with a row and a column at least")),
            Some(0) => Ok(length / width),
            _ => Err(Error::input(format!("{length} cells do not make whole rows of {width}"))),
        }
    }

    /// The same grid as lines of text, for the jobs that keep their input as such.
    pub(super) fn to_text(self) -> Result<Vec<u8>> {
        fn lines<T: Copy + Into<u8>>(cells: &[T], width: usize) -> Vec<u8> {
            let symbol = |&cell: &T| *b".@".get(usize::from(cell.into())).unwrap_or(&b'?');
            cells.chunks(width).flat_map(|row| row.iter().map(symbol).chain([b'\n'])).collect()
        }
        self.height()?;
        Ok(match self.cells {
            Elements::Bools(cells) => lines(cells, self.width),
            Elements::Bytes(cells) => lines(cells, self.width),
        })
    }
}
