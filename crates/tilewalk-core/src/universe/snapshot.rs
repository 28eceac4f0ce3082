//! A universe as text, for another process to go on with.
//!
//! It is a macrocell, after one line of numbers: the origin and, if there is one, the layout.

use std::io::Write;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::{Stagger, TextLayout};
use tilewalk_base::runtime::Buffer;

use super::Universe;
use crate::jobs::EvolveOptions;
use crate::pattern::Pattern;

impl Universe {
    /// The cells, rule and generation, with the rows of the input.
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        let mut text = Buffer::new("the snapshot", self.runtime());
        write!(text, "{} {}", self.origin.x, self.origin.y)?;
        if let Some(TextLayout { corner, columns, rows, stagger }) = self.start.layout {
            let stagger = Stagger::all().take_while(|&other| other != stagger).count();
            write!(text, " {} {} {columns} {rows} {stagger}", corner.x, corner.y)?;
        }
        writeln!(text)?;
        self.write_with_table(&mut text)?;
        Ok(text.into_bytes())
    }

    /// Reads a [`snapshot`](Self::snapshot). The options give only the engine and the runtime.
    pub fn restore(snapshot: &[u8], notes: Vec<String>, options: &EvolveOptions) -> Result<Self> {
        let (numbers, macrocell) = snapshot.split_at(memchr::memchr(b'\n', snapshot).unwrap_or(0));
        let (origin, layout) = read_numbers(&String::from_utf8_lossy(numbers))
            .ok_or_else(|| Error::input("the universe is damaged"))?;
        let as_written = EvolveOptions::new().runtime(options.runtime.clone());
        let (pattern, tree) = Pattern::read_folded(macrocell.into(), &as_written)?;
        let pattern = Pattern { layout, notes, ..pattern };
        let universe = Universe::with_engine(pattern, tree, options.engine, &options.runtime)?;
        Ok(Self { origin, ..universe })
    }
}

fn read_numbers(line: &str) -> Option<(Cell, Option<TextLayout>)> {
    let number =
        |word: &str| word.parse().ok().filter(|n: &i64| n.unsigned_abs() <= 2 * Cell::LIMIT as u64);
    match line.split(' ').map(number).collect::<Option<Vec<_>>>()?[..] {
        [x, y] => Some((Cell::new(x, y), None)),
        [x, y, left, top, columns, rows, stagger] if columns > 0 && rows > 0 => {
            let (corner, stagger) = (Cell::new(left, top), Stagger::all().nth(stagger as usize)?);
            let layout = TextLayout { corner, columns: columns as u64, rows: rows as u64, stagger };
            Some((Cell::new(x, y), Some(layout)))
        }
        _ => None,
    }
}
