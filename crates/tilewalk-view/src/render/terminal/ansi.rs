//! Turns a page of glyphs and its legend into text with ANSI colors.

use std::fmt::Write as _;

use crate::render::color::Color;
use crate::render::scene::Style;
use crate::render::theme::{ColorRole, Theme};

/// The lines of a page, a blank one, and the legend wrapped to `columns`.
pub(super) fn print(page: &[Glyph], width: usize, legend: Vec<Style>, columns: u32) -> String {
    let mut text: String = page.chunks(width).map(|line| colored(line) + "\n").collect();
    let mut room = 0;
    for Style { label, role, glyph, .. } in legend {
        let needed = label.chars().count() + 2;
        let (gap, left) =
            if needed + 3 > room { ("\n", columns as usize) } else { ("   ", room - 3) };
        let _ = write!(text, "{gap}{} {label}", colored(&[(glyph, Some(role))]));
        room = left.saturating_sub(needed);
    }
    text + "\n"
}

/// One line with its ANSI codes, and without space at its end.
fn colored(glyphs: &[Glyph]) -> String {
    let (mut line, mut current) = (String::new(), None);
    for &(character, role) in glyphs {
        if character != ' ' && current.replace(role) != Some(role) {
            let _ = write!(line, "\x1b[0;{}m", code(role));
        }
        line.push(character);
    }
    line.trim_end().to_owned() + "\x1b[0m"
}

/// The terminal's own colors suit its background, which we do not know.
fn code(role: Option<ColorRole>) -> String {
    let code = match role {
        None | Some(ColorRole::Removed) => "2",
        Some(ColorRole::Occupied | ColorRole::Edge) => "1",
        Some(ColorRole::Visited | ColorRole::Path) => "36",
        Some(ColorRole::Accent) => "1;38;5;208",
        Some(ColorRole::Start) => "1;32",
        Some(ColorRole::Furthest) => "1;35",
        // The palest colors would be lost on white.
        Some(ColorRole::Round(lateness)) => {
            return nearest(Theme::LIGHT.color(ColorRole::Round(0.2 + 0.8 * lateness)));
        }
        Some(ColorRole::Fixed(color)) if color.0.iter().all(|&level| level > 200) => "1",
        Some(ColorRole::Fixed(color)) => return nearest(color),
    };
    code.to_owned()
}

/// The code of the nearest of a terminal's 216 colors.
fn nearest(color: Color) -> String {
    let [red, green, blue] = color.0.map(|level| level.saturating_sub(35) / 40);
    format!("38;5;{}", 16 + 36 * red + 6 * green + blue)
}

/// A character with the role of its color. Empty cells have none.
pub(crate) type Glyph = (char, Option<ColorRole>);
