//! A universe as text, for another process to go on with.
//!
//! It is a macrocell, after one line of numbers: the origin and, if there is one, the layout.

use std::io::Write;

use super::IndexedUniverse;
use crate::engine::Universe;
use crate::error::{Error, Result};
use crate::format::PatternFormat;
use crate::geometry::Cell;
use crate::grid::{Layout, Pattern, Stagger, TextLayout};
use crate::jobs::EvolveOptions;

/// Each is written as its index.
fn staggers() -> impl Iterator<Item = Stagger> {
    let of_hexagons =
        Layout::ALL.into_iter().flat_map(|rows| [Stagger::Hex(rows), Stagger::Wrapped(rows)]);
    [Stagger::None, Stagger::Mirrored].into_iter().chain(of_hexagons)
}

impl IndexedUniverse {
    /// The cells, rule and generation, with the rows of the input.
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        write!(text, "{} {}", self.origin.x, self.origin.y)?;
        if let Some(TextLayout { corner, columns, rows, stagger }) = self.universe.layout() {
            let stagger = staggers().take_while(|&other| other != stagger).count();
            write!(text, " {} {} {columns} {rows} {stagger}", corner.x, corner.y)?;
        }
        writeln!(text)?;
        self.universe.write(PatternFormat::Macrocell, &mut text)?;
        Ok(text)
    }

    /// Reads a [`snapshot`](Self::snapshot). The options give only the engine and the runtime.
    pub fn restore(snapshot: &str, notes: Vec<String>, options: &EvolveOptions) -> Result<Self> {
        let (numbers, macrocell) = snapshot.split_once('\n').unwrap_or_default();
        let (origin, layout) =
            read_numbers(numbers).ok_or_else(|| Error::input("the universe is damaged"))?;
        let as_written = EvolveOptions::new().runtime(options.runtime.clone());
        let (pattern, tree) = Pattern::read_folded(macrocell.into(), &as_written)?;
        let pattern = Pattern { layout, notes, ..pattern };
        let universe = Universe::with_engine(pattern, tree, options.engine, &options.runtime)?;
        Ok(Self { universe, origin })
    }
}

fn read_numbers(line: &str) -> Option<(Cell, Option<TextLayout>)> {
    let number =
        |word: &str| word.parse().ok().filter(|n: &i64| n.unsigned_abs() <= 2 * Cell::LIMIT as u64);
    match line.split(' ').map(number).collect::<Option<Vec<_>>>()?[..] {
        [x, y] => Some((Cell::new(x, y), None)),
        [x, y, left, top, columns, rows, stagger] if columns > 0 && rows > 0 => {
            let (corner, stagger) = (Cell::new(left, top), staggers().nth(stagger as usize)?);
            let layout = TextLayout { corner, columns: columns as u64, rows: rows as u64, stagger };
            Some((Cell::new(x, y), Some(layout)))
        }
        _ => None,
    }
}
