//! The only grids that the script for the puzzles reads: rows of two symbols, and nothing else.
//!
//! The other readers would make that script half as large again. This one refuses all that they
//! might read in another way.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::Grid;
use tilewalk_base::runtime::Runtime;

use super::foreign;
use super::hints::Hints;
use super::placement::{ParsedPattern, Placement};
use crate::input::Lines;

const OCCUPIED: &[u8] = b"@#*XxO";
const EMPTY: u8 = b'.';

fn refusal() -> Error {
    foreign::in_puzzles("equally long rows of `.` and one of `@ # * X x O`")
}

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut symbol = match hints.occupied.map(str::as_bytes) {
        _ if (hints.format, hints.header, hints.index) != (None, None, None) => Err(refusal()),
        None => Ok(None),
        Some(&[named]) if OCCUPIED.contains(&named) => Ok(Some(named)),
        Some(_) => Err(refusal()),
    }?;
    let (mut grid, mut spellings) = (Grid::within(runtime), Vec::new());
    let (mut columns, mut rows, mut has_ended) = (0, 0, false);
    let mut memory = runtime.reservation();
    while let Some(line) = lines.next()? {
        let row = line.text.trim_ascii_end();
        if row.is_empty() {
            has_ended = rows > 0;
            continue;
        }
        for (x, byte) in (0..).zip(row) {
            let cell = Cell::new(x, rows);
            if OCCUPIED.contains(byte) && *symbol.get_or_insert(*byte) == *byte {
                grid.try_set(cell, true)?;
            } else if *byte != EMPTY {
                return Err(line.blame(&row[x as usize..], refusal()));
            }
            if hints.keeps_spellings {
                let address = std::ptr::from_ref(byte).addr();
                memory.make_room(&mut spellings, 1, "the cells to edit")?;
                spellings.push((cell, address..address + 1));
            }
        }
        if has_ended || rows > 0 && row.len() != columns {
            return Err(line.blame(row, refusal()));
        }
        (columns, rows) = (row.len(), rows + 1);
    }
    if rows == 0 {
        return Err(Error::empty("a grid such as `.@.`"));
    }
    let placement = Placement::Rows { columns: columns as u64, rows: rows as u64, drawn: None };
    Ok(ParsedPattern { spellings, ..ParsedPattern::new(grid, placement) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(3000))]

        #[test]
        fn it_reads_as_the_other_readers_do_or_refuses(
            (width, cells) in (1..7_usize, "[.@]{1,30}"),
            symbol in select(OCCUPIED),
            ending in select(&["\n", "\r\n", " \n"][..]),
            (at, typo) in (any::<prop::sample::Index>(), "([.@#o! \n,1])?"),
            is_named: bool,
        ) {
            let symbol = char::from(symbol).to_string();
            let rows = cells.as_bytes().chunks_exact(width.min(cells.len()));
            let mut text: String = rows.map(|row| String::from_utf8_lossy(row).replace('@', &symbol) + ending).collect();
            text.insert_str(at.index(text.len()), &typo);
            let occupied = is_named.then_some(&*symbol);
            let (hints, runtime) = (Hints { occupied, is_peel: true, ..Hints::default() }, Runtime::new());
            match read(&mut Lines::new((&*text).into(), &runtime)?, hints, &runtime) {
                Ok(bare) => {
                    let usual = crate::format::read((&*text).into(), hints, &runtime);
                    prop_assert!(usual.is_ok_and(|usual| usual.has_cells_of(&bare)), "{text:?}");
                }
                Err(_) => prop_assert!(!typo.is_empty(), "{text:?}"),
            }
        }
    }
}
