//! How the states of a rule look.

use tilewalk_base::rule::Rule;
use tilewalk_core::format::characters::StateSymbols;

use super::style::Style;
use crate::render::color::Color;
use crate::render::mark::Mark;
use crate::render::theme::ColorRole;

/// A legend lists no more states than this, and of more an even choice.
const MOST_LISTED: usize = 64;
/// The same where they are steps of one ramp.
const MOST_LISTED_IN_RAMP: usize = 8;

/// A style for each state from 1.
pub(super) fn styles(rule: &Rule) -> Vec<Style> {
    let (last, symbols) = (usize::from(rule.states()) - 1, StateSymbols::usual(rule.states()));
    let most = if rule.table().is_some() { MOST_LISTED } else { MOST_LISTED_IN_RAMP };
    let style = |(state, glyph): (usize, char)| {
        let (prefix, label) = match (rule.state_name(state as u8), last) {
            (Some(name), _) => ("", format!("{state} {name}")),
            (None, 1) if rule.without_history().is_some_and(|it| it.has_b0()) => {
                ("", "differs from the background".into())
            }
            (None, 1) => ("", "occupied".into()),
            (None, _) => ("state ", format!("state {state}")),
        };
        let is_listed = (state - 1) % last.div_ceil(most) == 0 || state == last;
        let style = Style::new(
            label,
            role(rule, state as u8),
            Mark::Cell,
            if last == 1 { '@' } else { glyph },
        );
        Style { prefix_length: prefix.len(), is_listed, ..style }
    };
    symbols.chars().enumerate().skip(1).map(style).collect()
}

fn role(rule: &Rule, state: u8) -> ColorRole {
    match (rule.color(state), rule.table()) {
        _ if cfg!(tilewalk_puzzles) => ColorRole::Occupied,
        (Some(color), _) => ColorRole::Fixed(Color(color)),
        (None, _) if state == 1 => ColorRole::Occupied,
        (None, Some(_)) => ColorRole::Fixed(distinct_color(state)),
        // Decaying cells fade from near the color of live ones.
        (None, None) => {
            ColorRole::Round(0.7 - 0.7 * f64::from(state - 2) / f64::from(rule.states().max(4) - 3))
        }
    }
}

/// Hues that lie a golden angle apart, at a lightness that shows on white and on black.
fn distinct_color(state: u8) -> Color {
    let hue = i32::from(state - 2) * 137 + 25;
    let darkest = if state.is_multiple_of(2) { 50 } else { 15 };
    // A channel is brightest within 30° of its own hue, and darkest within 30° of the opposite one.
    let channel = |own: i32| {
        let from_opposite = ((hue - own).rem_euclid(360) - 180).abs();
        (darkest + (from_opposite - 30).clamp(0, 120) * 200 / 120) as u8
    };
    Color([0, 120, 240].map(channel))
}
