//! Finds the model: the widest flawless row, whose form all other rows must have.

use super::form::Form;
use super::split::{Split, is_ruling, ornament, unframed};
use super::symbols::{Named, canonical, is_value, is_visible, usual_meaning};
use crate::format::hints::Format;
use crate::input::Line;
use crate::input::glyphs::{glyphs, is_one_glyph, plain_glyph, starts_with_space, trim};

/// The separators of tables. The first three are never cells, unless they are named.
const SEPARATORS: &[u8] = b",;\t|:&/";
/// The lines that are looked at, the cells of each, and the symbols that are kept in mind.
const SAMPLE_SIZE: usize = 256;

/// Which symbols pass for cells.
#[derive(Clone, Copy)]
struct Judge<'a> {
    named: Option<Named<'a>>,
    /// Whether any symbol does, rather than the usual ones.
    takes_any: bool,
    format: Option<Format>,
    /// The separator that the file names.
    declared: Option<u8>,
}

/// The form of the rows among `lines`. If no line is a row, the first is blamed as one.
pub(super) fn form<'a>(
    lines: &[Line],
    named: Option<Named<'a>>,
    format: Option<Format>,
) -> Form<'a> {
    let lines = &lines[..lines.len().min(SAMPLE_SIZE)];
    let declared = lines.first().and_then(|line| declared_separator(line.text));
    let strict = Judge { named, takes_any: named.is_some(), format, declared };
    let widest = |judge: Judge<'a>| {
        let rows = lines.iter().rev().filter_map(|line| Some((judge.form_of(line.text)?, line)));
        let rank = |(form, line): &(Form, &Line)| {
            let has = |kind| strict.cells(form, line.text).any(|(_, own)| own == Some(kind));
            (has(true) && has(false), ornament(line.text).is_none(), form.width)
        };
        rows.max_by_key(rank).map(|(form, _)| form)
    };
    let found = widest(strict).or_else(|| widest(Judge { takes_any: true, ..strict }));
    let mut form = found.unwrap_or_else(|| Form::new(Split::Adjacent, named));

    let is_alike = |line: &&Line| {
        strict.form_of(line.text).is_some_and(|it| (it.split, it.width) == (form.split, form.width))
    };
    let mut symbols: Vec<Vec<u8>> = Vec::new();
    for line in lines.iter().filter(is_alike) {
        // Of unnamed symbols, a grid has one of each kind.
        for (cell, kind) in strict.unlabelled(&form, line.text) {
            let is_rival =
                |known: &Vec<u8>| named.is_none() && strict.meaning(&form, known) == kind;
            let is_new = !symbols.iter().any(|known| known == cell || is_rival(known));
            symbols.extend((is_new && symbols.len() < SAMPLE_SIZE).then(|| cell.to_vec()));
        }
    }
    form.symbols = symbols;
    form
}

/// The separator that a line such as `sep=;` names, as spreadsheets write it.
pub(super) fn declared_separator(line: &[u8]) -> Option<u8> {
    match line.strip_prefix(b"\"").unwrap_or(line) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, rest @ ..]
            if separator.is_ascii() && !rest.iter().any(u8::is_ascii_alphanumeric) =>
        {
            Some(*separator).filter(|&separator| separator != b' ')
        }
        _ => None,
    }
}

impl<'a> Judge<'a> {
    /// The form in which a line is a flawless row.
    fn form_of(self, line: &[u8]) -> Option<Form<'a>> {
        let is_free = |mark: u8| !self.named.is_some_and(|named| named.has_glyph(&[mark]));
        // Among named symbols, a bar may be a wall.
        let is_table = self.named.is_none() || trim(line).starts_with(b"| ");
        let inside = unframed(line).filter(|_| is_table && is_free(b'|'));
        let text = inside.unwrap_or(line);
        let separators = SEPARATORS.iter().copied().filter(|&it| is_free(it) && text.contains(&it));
        let tables = self.declared.into_iter().chain(separators).map(Split::Separated);
        let words =
            Split::Spaced.cells(text).nth(1).is_some() || self.format == Some(Format::Table);
        let others =
            words.then_some(Split::Spaced).into_iter().chain([Split::Adjacent, Split::Spaced]);
        let form = |split| {
            let form = Form { is_framed: inside.is_some(), ..Form::new(split, self.named) };
            Form { width: split.cells(form.filled(line)).count(), ..form }
        };
        let may_be_row = !is_ruling(line) && declared_separator(line).is_none();
        tables.chain(others).map(form).find(|form| may_be_row && self.is_flawless(form, line))
    }

    fn is_flawless(self, form: &Form, line: &[u8]) -> bool {
        let cells = || self.unlabelled(form, line);
        let of_kind = |kind| cells().filter(move |&(_, own)| own == Some(kind)).map(|(it, _)| it);
        let has_one = |kind| {
            let mut spellings = of_kind(kind).map(canonical);
            spellings.next().is_none_or(|first| spellings.all(|other| other == first))
        };
        let has = |test: fn(&[u8]) -> bool| form.split.cells(form.filled(line)).any(test);
        let is_sound = match form.split {
            // Spaces stand for the empty cells of a drawing, which has no symbol for them.
            Split::Adjacent if has(starts_with_space) => of_kind(false).next().is_none(),
            // Between spaces or rare separators, words are more likely prose or adjacent cells.
            Split::Spaced | Split::Separated(b'|' | b':' | b'&' | b'/') if self.takes_any => {
                let is_named = |cell: &[u8]| self.named.is_some_and(|it| it.has_value(cell));
                let is_padded = form.split == Split::Spaced || line.contains(&b' ');
                cells().any(|(cell, _)| !is_one_glyph(cell) && is_named(cell))
                    || cells().all(|(cell, _)| is_value(cell))
                        && (is_padded || !has(<[u8]>::is_empty))
            }
            Split::Separated(_) if self.takes_any && self.format == Some(Format::Grid) => {
                !has(<[u8]>::is_empty)
            }
            _ => true,
        };
        is_sound
            && cells().next().is_some()
            && cells().all(|(_, kind)| kind.is_some())
            && (self.takes_any || has_one(true) && has_one(false))
    }

    /// The cells of a line without the first field of a table, which may be a label.
    fn unlabelled<'b>(
        self,
        form: &Form,
        line: &'b [u8],
    ) -> impl Iterator<Item = (&'b [u8], Option<bool>)> {
        let has_more = self.cells(form, line).nth(1).is_some();
        self.cells(form, line)
            .skip(usize::from(form.split != Split::Adjacent && form.width > 2 && has_more))
    }

    /// The first cells of a line that are not blank, and whether each is occupied, if it is a cell.
    fn cells<'b>(
        self,
        form: &Form,
        line: &'b [u8],
    ) -> impl Iterator<Item = (&'b [u8], Option<bool>)> {
        let filled = form.split.cells(form.filled(line)).filter(|cell| !trim(cell).is_empty());
        filled.take(SAMPLE_SIZE).map(move |cell| (plain_glyph(cell), self.meaning(form, cell)))
    }

    fn meaning(self, form: &Form, cell: &[u8]) -> Option<bool> {
        let is_adjacent = form.split == Split::Adjacent;
        if !self.takes_any {
            return usual_meaning(if is_adjacent { cell } else { canonical(cell) });
        }
        let is_occupied = self.named.is_some_and(|it| it.has_glyph(cell) || it.has_value(cell));
        let is_word =
            |byte: &u8| byte.is_ascii_alphanumeric() || b" _-.".contains(byte) || *byte > 127;
        let is_cell = match is_adjacent {
            true => is_occupied || self.format == Some(Format::Grid) || !b",;".contains(&cell[0]),
            false => is_value(cell) || cell.iter().all(is_word),
        };
        (is_cell && glyphs(cell).take(1).all(is_visible)).then_some(is_occupied)
    }
}
