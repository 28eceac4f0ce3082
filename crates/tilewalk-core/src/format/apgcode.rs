//! apgcodes, the names under which Catagolue counts objects: `xq4_153` is the glider.
//!
//! After the prefix, the cells are cut into strips of five rows, parted by `z`. A column of a strip
//! is a digit from `0` to `v` with its top cell as bit 0. Two empty columns are `w`, three are `x`,
//! and 4 to 39 are `y` and a digit from `0` to `z`.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::RowWriter;
use tilewalk_base::runtime::Runtime;

use super::values::{number, unexpected};
use super::{ParsedPattern, Placement};
use crate::input::{Line, Lines};

const STRIP: usize = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// The most empty columns that one `y` stands for.
const LONGEST_GAP: usize = 39;
/// Catagolue's limits: on the area with a margin of one cell, and on the characters.
const LARGEST_AREA: u64 = 40_000;
const LONGEST_CODE: usize = 1280;

/// Whether so many cells are few enough to have a code in some arrangement.
pub(crate) fn may_fit(population: u64) -> bool {
    population <= (LONGEST_CODE * STRIP) as u64
}

/// The part of a code after its `_`, for the cells as they lie. `None` if that is oversized.
pub(crate) fn encode(cells: &[Cell]) -> Option<String> {
    let alone = cells.iter().map(|&cell| Bounds::spanning(cell, cell));
    let Some(bounds) = alone.reduce(Bounds::union) else { return Some("0".into()) };
    if (bounds.width + 2).saturating_mul(bounds.height + 2) > LARGEST_AREA {
        return None;
    }
    let width = bounds.width as usize;
    let mut columns = vec![0_u8; width * (bounds.height as usize).div_ceil(STRIP)];
    for cell in cells {
        let (x, y) = ((cell.x - bounds.x) as usize, (cell.y - bounds.y) as usize);
        columns[y / STRIP * width + x] |= 1 << (y % STRIP);
    }
    let code = columns.chunks(width).map(encode_strip).collect::<Vec<_>>().join("z");
    (code.len() <= LONGEST_CODE).then_some(code)
}

fn encode_strip(columns: &[u8]) -> String {
    let (mut code, mut gap) = (String::new(), 0);
    for &column in columns {
        if column == 0 {
            gap += 1;
            continue;
        }
        while gap > 0 {
            let part = gap.min(LONGEST_GAP);
            match part {
                1 => code.push('0'),
                2 => code.push('w'),
                3 => code.push('x'),
                _ => code.extend(['y', DIGITS[part - 4].into()]),
            }
            gap -= part;
        }
        code.push(DIGITS[usize::from(column)].into());
    }
    code
}

/// Whether a line starts as a code does, be it one that holds no cells.
pub(super) fn is_code(line: &[u8]) -> bool {
    match line {
        [b'x', b's' | b'p' | b'q', rest @ ..] => {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            digits > 0 && rest.get(digits) == Some(&b'_')
        }
        [b'o', b'v', b'_', b's' | b'p' | b'q', digit, ..] => digit.is_ascii_digit(),
        [b'y', b'l', digit, ..] => digit.is_ascii_digit() && line.contains(&b'_'),
        _ => ["zz_", "PATHOLOGICAL", "methuselah_", "megasized_", "messless_"]
            .iter()
            .any(|start| line.starts_with(start.as_bytes())),
    }
}

pub(super) fn read(lines: &mut Lines, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut parsed = None;
    while let Some(line) = lines.next()? {
        match line.text.trim_ascii() {
            [] | [b'#', ..] => {}
            code if parsed.is_none() => parsed = Some(decode(line, code, runtime)?),
            more => {
                let error = Error::input("expected one apgcode on one line, but more follows");
                return Err(line.blame(more, error));
            }
        }
    }
    parsed.ok_or_else(|| Error::empty("an apgcode"))
}

fn decode(line: Line, code: &[u8], runtime: &Runtime) -> Result<ParsedPattern> {
    if is_code(code) && !code.starts_with(b"x") {
        let error =
            Error::input("this apgcode names a large or growing pattern, and holds no cells");
        return Err(line.blame(code, error.with_help("give the pattern as RLE")));
    }
    let underscore = code.iter().position(|&byte| byte == b'_').filter(|_| is_code(code));
    let underscore = underscore.ok_or_else(|| unexpected(line, code, "an apgcode"))?;
    let (prefix, mut rest) = (&code[..underscore], &code[underscore + 1..]);
    let next_digit = |rest: &mut &[u8]| {
        let digit = rest.first().and_then(|byte| DIGITS.iter().position(|digit| digit == byte));
        let digit = digit.ok_or_else(|| match rest {
            [] => line.blame(rest, Error::input("the apgcode ends too soon")),
            _ => unexpected(line, rest, "a digit or a lowercase letter"),
        })?;
        *rest = &rest[1..];
        Ok::<_, Error>(digit as i64)
    };

    let (mut writer, mut at) = (RowWriter::new(runtime), Cell::default());
    loop {
        let digit = next_digit(&mut rest)?;
        match DIGITS[digit as usize] {
            b'w' => at.x += 2,
            b'x' => at.x += 3,
            b'y' => at.x += 4 + next_digit(&mut rest)?,
            b'z' => at = Cell::new(0, at.y + STRIP as i64),
            _ => {
                for row in 0..STRIP as i64 {
                    writer.word(at + Cell::new(0, row), (digit >> row & 1) as u64)?;
                }
                at.x += 1;
                if rest.is_empty() {
                    break;
                }
            }
        }
    }
    let grid = writer.finish();
    if let [b'x', b's', digits @ ..] = prefix {
        // `xs0_` is the custom for cells that are no still life.
        let (named, found) = (number::<u64>(line, digits, "a population")?, grid.population());
        if named != 0 && named != found {
            let message = format!("the apgcode names {named} cells, but holds {found}");
            return Err(line.blame(digits, Error::input(message).with_help("it may be cut")));
        }
    }
    let last = grid.bounds().map_or(Cell::default(), Bounds::last);
    let (width, height) = (last.x as u64 + 1, last.y as u64 + 1);
    Ok(ParsedPattern::new(grid, Placement::Floating { width, height }))
}
