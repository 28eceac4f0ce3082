//! MCell's `.mcl` files, in which every line has a tag.
//!
//! ```text
//! #MCell 4.00
//! #GAME Generations
//! #RULE /2/3
//! #BOARD 80x60     the size of the grid, which is a torus under `#WRAP 1`
//! #L .AB$.AB       runs, as in RLE
//! ```

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::geometry::{Cell, Topology};
use tilewalk_base::grid::StateWriter;
use tilewalk_base::rule::{Rule, grid_suffix};
use tilewalk_base::runtime::Runtime;

use super::hints::Hints;
use super::rle::{Header, Pen};
use super::values::{number, second_pattern, unexpected};
use super::{ParsedPattern, Placement};
use crate::input::glyphs::trim;
use crate::input::{Line, Lines, Tag};

/// The games whose rules Golly spells alike.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// WireWorld in the game "Rules table": three settings, and a row of ten for each state.
const WIREWORLD: &[u8] =
    b"1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";

/// The values of the tags that make up the rule. A long one takes several lines.
#[derive(Default)]
struct Settings {
    game: Option<Field>,
    rule: Option<Field>,
    /// What Golly is to run instead.
    golly: Option<Field>,
    board: Option<(u64, u64)>,
    wraps: bool,
}

struct Field {
    number: u64,
    line: Vec<u8>,
    value: Vec<u8>,
}

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let (mut header, mut settings) = (Header::default(), Settings::default());
    let (mut pen, mut writer, mut has_runs) = (Pen::for_mcell(), StateWriter::new(runtime), false);
    while let Some(line) = lines.next()? {
        let text = trim(line.text);
        let (tag, value) =
            text.split_at(text.iter().take_while(|it| !it.is_ascii_whitespace()).count());
        match &tag.to_ascii_uppercase()[..] {
            b"#L" => {
                if let Some(rest) =
                    pen.draw(line, value, &mut header, &mut writer)?.filter(|it| !it.is_empty())
                {
                    return Err(unexpected(line, rest, "nothing after `!`"));
                }
                has_runs = true;
            }
            b"#MCELL" if has_runs => return Err(second_pattern(line)),
            b"" | b"#MCELL" => {}
            b"#GAME" => extend(&mut settings.game, line, value),
            b"#RULE" => extend(&mut settings.rule, line, value),
            b"#GOLLY" => extend(&mut settings.golly, line, value),
            b"#BOARD" => settings.board = Some(read_board(line, trim(value))?),
            b"#WRAP" => settings.wraps = number::<u8>(line, value, "0 or 1")? != 0,
            b"#D" | b"#N" => header.notes.annotations.add(Tag::Remark, trim(value)),
            b"#DIV" if value.windows(5).any(|it| it == b"act=1") && !hints.is_only_read => {
                let error =
                    Error::input("this adds cells as the pattern runs, which tilewalk does not do");
                return Err(line.blame(text, error.with_help("remove the line")));
            }
            // These say how MCell shows the pattern.
            [b'#', ..] => {}
            _ => return Err(unexpected(line, text, "a tag such as `#L`")),
        }
    }
    if !has_runs {
        return Err(Error::empty("lines of cells, which start with `#L`"));
    }
    pen.finish(&mut writer)?;
    settings.state_rule(&mut header, hints)?;
    // Golly centers the cells so, with no heed of the empty rows and columns before them.
    let cells = writer.finish();
    let offset =
        settings.board.zip(cells.bounds()).map_or(Cell::default(), |((width, height), used)| {
            let start =
                |board: u64, used: u64| (board as i64 - used as i64 + 1) / 2 - board as i64 / 2;
            Cell::new(start(width, used.width), start(height, used.height))
        });
    let cells = cells.map(|plane| plane.moved(offset, runtime))?;
    Ok(ParsedPattern { placement: Placement::Fixed, ..header.with_cells(cells) })
}

fn extend(field: &mut Option<Field>, line: Line, value: &[u8]) {
    let first = || Field { number: line.number, line: line.whole().into(), value: Vec::new() };
    field.get_or_insert_with(first).value.extend(trim(value));
}

fn read_board(line: Line, text: &[u8]) -> Result<(u64, u64)> {
    let (width, height) =
        text.split_at(text.iter().position(|it| b"xX".contains(it)).unwrap_or(text.len()));
    let size = |text| number::<u32>(line, text, "a size such as 80x60").map(u64::from);
    Ok((size(width)?, size(&height[height.len().min(1)..])?))
}

impl Settings {
    fn state_rule(&self, header: &mut Header, hints: Hints) -> Result<()> {
        let (width, height) = self.board.unwrap_or_default();
        let grid = if self.wraps {
            Topology::torus(width, height)
        } else {
            Topology::walled(width, height)
        };
        let suffix = grid_suffix(grid);
        let is_known =
            |game: &Field| GAMES.iter().any(|it| game.value.eq_ignore_ascii_case(it.as_bytes()));
        let (field, name) =
            match (&self.golly, &self.rule, self.game.as_ref().filter(|it| !is_known(it))) {
                (None, Some(rule), _) if rule.value == WIREWORLD => (rule, "WireWorld".into()),
                (Some(rule), ..) | (None, Some(rule), None) => {
                    (rule, String::from_utf8_lossy(&rule.value))
                }
                (None, None, None) => {
                    let nowhere = Line::new(1, b"");
                    return header.mean_rule(
                        nowhere,
                        nowhere.text,
                        Rule::LIFE.on(grid).to_string(),
                        hints,
                    );
                }
                (None, _, Some(_)) if hints.ignore_rule => return Ok(()),
                (None, _, Some(game)) => {
                    let message =
                        format!("tilewalk does not run MCell's game `{}`", quote(&game.value));
                    let error =
                        Error::input(message).with_option("name a rule for the cells", "rule");
                    return Err(Line::new(game.number, &game.line).blame(&game.line, error));
                }
            };
        let line = Line::new(field.number, &field.line);
        let value =
            trim(&field.line).splitn(2, u8::is_ascii_whitespace).last().unwrap_or(&field.line);
        header.mean_rule(line, value, format!("{name}{suffix}"), hints)
    }
}
