//! Tells a grid's form from its first lines, and where among them its rows start.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::form::{Empties, Form};
use super::split::{Split, is_dashes, is_ruling, unframed};
use super::symbols::{Named, canonical, is_visible, number, usual_meaning};
use super::{blanks, headers};
use crate::format::hints::Hints;
use crate::input::Line;
use crate::input::glyphs::{glyphs, is_one_glyph, plain_glyph, starts_with_space, trim};

/// The separators of tables, the likeliest first.
const SEPARATORS: &[u8] = b",;\t|:&/";
/// The lines that vote, and the cells of each that are looked at.
const SAMPLE_SIZE: usize = 48;
/// The most symbols that are kept in mind.
const MOST_SYMBOLS: usize = 128;

/// The form of the grid in `lines`, and the index of its first row.
pub(super) fn form(lines: &[Line], named: Option<Named>, hints: Hints) -> (Form, usize) {
    let mut form = Form {
        is_framed: is_framed(lines, named),
        is_dashed: is_dashed(lines, named),
        ..Form::new(Split::Adjacent)
    };
    let declared = lines.first().and_then(|line| declared_separator(line.text));
    let above = declared.map_or_else(|| headers::blank_header(lines), |_| 1);
    let sample: Vec<_> =
        (lines[above..].iter().filter(|line| !form.is_ruling(line.text) && !is_remark(line.text)))
            .map(|line| unframed(line.text).filter(|_| form.is_framed).unwrap_or(line.text))
            .filter(|text| !trim(text).is_empty())
            .take(SAMPLE_SIZE)
            .collect();
    let has_columns = form.is_framed && sample.iter().any(|text| text.contains(&b'|'));
    let declared = declared.or(has_columns.then_some(b'|'));
    form.split = declared.map_or_else(|| best_split(&sample, named), Split::Separated);
    learn_symbols(&mut form, &sample, named);

    let first = above + headers::first_row(&mut form, &lines[above..], named);
    let rows: Vec<_> = (lines[first..].iter().copied())
        .filter(|line| !form.is_ruling(line.text) && !form.is_text(line.text))
        .take(SAMPLE_SIZE)
        .collect();
    blanks::settle(&mut form, &rows, named, hints);
    let mut fields =
        rows.iter().flat_map(|row| form.split.cells(form.row(row.text)).skip(form.skipped));
    form.has_long_fields = form.split != Split::Adjacent
        && fields.any(|field| !field.is_empty() && !is_one_glyph(field));
    let mut filled = rows.iter().filter(|row| !form.row(row.text).is_empty()).map(|row| row.number);
    form.is_double_spaced = !form.is_loose() && is_every_other(&mut filled);
    // Blank fields may be cells, so a row of them may be the first.
    let is_empty_row = |line: &&Line| form.split.cells(form.row(line.text)).all(<[u8]>::is_empty);
    let empty_rows = lines[above..first].iter().rev().take_while(is_empty_row).count();
    let first = if form.empties == Empties::Blank { first - empty_rows } else { first };
    (form, first)
}

fn is_every_other(numbers: &mut impl Iterator<Item = u64>) -> bool {
    let numbers: Vec<_> = numbers.collect();
    numbers.len() > 2 && numbers.windows(2).all(|pair| pair[0] + 2 == pair[1])
}

/// The separator that a line such as `sep=;` names, as spreadsheets write it.
fn declared_separator(line: &[u8]) -> Option<u8> {
    match line.strip_prefix(b"\"").unwrap_or(line) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, ..] if separator.is_ascii() => {
            Some(*separator).filter(|&separator| separator != b' ')
        }
        _ => None,
    }
}

fn is_framed(lines: &[Line], named: Option<Named>) -> bool {
    let barred = || lines.iter().filter(|line| line.text.contains(&b'|'));
    // Among named symbols, a bar may be a wall.
    let is_table = |line: &Line| line.text.starts_with(b"| ") || is_ruling(line.text);
    barred().next().is_some()
        && barred().all(|line| unframed(line.text).is_some())
        && named.is_none_or(|named| !named.has_glyph(b"|") && lines.iter().any(is_table))
}

/// Whether some lines are dashes, while the rows have another symbol for empty cells.
fn is_dashed(lines: &[Line], named: Option<Named>) -> bool {
    let (dashes, others): (Vec<&Line>, Vec<_>) =
        lines.iter().partition(|line| is_dashes(line.text));
    let has = |symbol: u8| others.iter().filter(|line| line.text.contains(&symbol)).count();
    // Among named symbols, a row may well be adjacent dashes.
    let is_parted = |line: &&Line| trim(line.text).iter().any(|&byte| byte != b'-');
    !dashes.is_empty()
        && !others.is_empty()
        && has(b'-') == 0
        && 2 * has(b'0').max(has(b'.')) >= others.len()
        && (named.is_none() || dashes.iter().all(is_parted))
}

fn is_remark(line: &[u8]) -> bool {
    line.starts_with(b"# ")
        && line.iter().any(|byte| byte.is_ascii_lowercase() && !b"ox".contains(byte))
}

/// The split under which the most lines are rows; of equals, the one whose rows start first.
fn best_split(lines: &[&[u8]], named: Option<Named>) -> Split {
    let is_free = |separator: &&u8| {
        !named.is_some_and(|named| named.has_glyph(&[**separator]) && named.numbers().count() < 2)
            && lines.iter().any(|line| line.contains(separator))
    };
    let is_usual = |split| match split {
        Split::Spaced | Split::Separated(b',' | b';' | b'\t') => true,
        _ => split != Split::Adjacent && lines.iter().all(|line| line.contains(&b' ')),
    };
    let tables = SEPARATORS.iter().filter(is_free).map(|&separator| Split::Separated(separator));
    let has_spaces = lines.iter().any(|line| {
        is_row(Split::Spaced, line, named) && Split::Spaced.cells(line).nth(1).is_some()
    });
    let others = if has_spaces {
        [Split::Spaced, Split::Adjacent]
    } else {
        [Split::Adjacent, Split::Spaced]
    };
    let rank = |&split: &Split| {
        let rows = || (0..lines.len()).filter(move |&index| is_row(split, lines[index], named));
        // When any symbol is a cell, a header and a comment pass for adjacent cells too.
        let is_table = named.is_some() && is_usual(split) && (has_spaces || split != Split::Spaced);
        let count = if is_table { (2 * rows().count()).saturating_sub(1) } else { rows().count() };
        (Reverse(count), count == 0 && split != Split::Adjacent, rows().next())
    };
    tables.chain(others).min_by_key(rank).unwrap_or(Split::Adjacent)
}

/// Whether a line reads as a row under `split`, be it one with wrong values.
fn is_row(split: Split, line: &[u8], named: Option<Named>) -> bool {
    let cells = || split.cells(line).take(SAMPLE_SIZE);
    let is_value = |field: &[u8]| {
        let is_word = || field.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
        match split {
            _ if is_one_glyph(field) || number(field).is_some() => true,
            Split::Separated(b',' | b';' | b'\t') => {
                field.is_empty() || named.is_some() && is_word()
            }
            Split::Separated(b'|') => {
                field.is_empty() && (named.is_none() || line.contains(&b' '))
                    || named.is_some() && !field.is_empty() && is_word()
            }
            Split::Spaced => {
                is_word()
                    && named.is_some_and(|named| {
                        cells().any(|cell| cell.len() > 1 && named.has_value(cell))
                    })
            }
            _ => field.is_empty() && named.is_none(),
        }
    };
    match (split, cells().take(3).count()) {
        (Split::Adjacent, _) => is_adjacent_row(line, named),
        (Split::Spaced | Split::Separated(b'\t'), 1) => cells().all(|cell| {
            let is_spelled_out = || {
                named.is_none()
                    && cell.iter().any(|byte| b".ae".contains(&byte.to_ascii_lowercase()))
            };
            is_one_glyph(cell) || number(cell).is_some() && is_spelled_out()
        }),
        (_, 1) => false,
        // In `1 | 0 | 1` the bars are no cells.
        (Split::Spaced, 3)
            if [b"|", b",", b";", b":", b"&", b"/"]
                .iter()
                .any(|mark| cells().skip(1).step_by(2).all(|cell| cell == *mark)) =>
        {
            false
        }
        // Among named symbols, a rare separator is more likely a cell unless all around it agree.
        (Split::Separated(b'|' | b':' | b'&' | b'/'), _)
            if named.is_some() && !line.contains(&b' ') =>
        {
            cells().all(|cell| is_one_glyph(cell) || number(cell).is_some())
        }
        // The first field may be the name of the row.
        (_, count) => {
            cells().skip(usize::from(count > 2)).all(is_value) && !cells().all(<[u8]>::is_empty)
        }
    }
}

/// One symbol of each kind, or any if some are named. Spaces may stand for the empty one.
fn is_adjacent_row(line: &[u8], named: Option<Named>) -> bool {
    let (mut seen, mut has_spaces) = ([None; 2], false);
    let is_sound =
        glyphs(trim(line)).take(2 * SAMPLE_SIZE).map(plain_glyph).all(|glyph| match named {
            _ if starts_with_space(glyph) => {
                has_spaces = true;
                glyph != b"\t"
            }
            Some(named) => {
                seen[usize::from(named.has_glyph(glyph))] = Some(glyph);
                is_visible(glyph)
            }
            None => usual_meaning(glyph)
                .is_some_and(|kind| *seen[usize::from(kind)].get_or_insert(glyph) == glyph),
        });
    is_sound && !line.iter().all(|byte| b",;".contains(byte)) && !(has_spaces && seen[0].is_some())
}

/// Takes the width and the symbols from the rows that have the commonest width.
fn learn_symbols(form: &mut Form, lines: &[&[u8]], named: Option<Named>) {
    let plain = Form { is_framed: false, ..form.clone() };
    let cells = |line| form.split.cells(plain.row(line));
    let rows = lines.iter().filter(|line| is_row(form.split, line, named));
    let rows: Vec<_> = rows.map(|&line| (line, cells(line).count())).collect();
    let votes = |width: usize| rows.iter().filter(|row| row.1 == width).count();
    let width = rows.iter().map(|row| row.1).max_by_key(|&width| votes(width)).unwrap_or(0);

    let mut counts = FxHashMap::<&[u8], usize>::default();
    for (line, _) in rows.iter().filter(|row| row.1 == width) {
        for cell in cells(line).take(SAMPLE_SIZE).filter(|cell| is_visible(cell)) {
            *counts.entry(cell).or_default() += 1;
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(cell, count)| (Reverse(count), cell));
    let mut symbols: Vec<Vec<u8>> = Vec::new();
    for (cell, count) in counts {
        let symbol =
            if form.split == Split::Adjacent { plain_glyph(cell) } else { canonical(cell) };
        let is_symbol = match (named, usual_meaning(symbol)) {
            (Some(named), _) => count > 1 || is_one_glyph(cell) || named.has_value(cell),
            (None, kind) => {
                kind.is_some() && symbols.iter().all(|other| usual_meaning(other) != kind)
            }
        };
        if is_symbol && symbols.len() < MOST_SYMBOLS {
            symbols.push(symbol.to_vec());
        }
    }
    (form.fields, form.symbols) = (width, symbols);
}
