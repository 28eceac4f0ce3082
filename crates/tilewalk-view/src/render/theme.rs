//! The palettes. Hues follow Okabe and Ito, and whatever must be told apart differs in lightness
//! or in its mark as well.

use super::color::Color;
use super::packed_color::PackedColor;

/// The colors of a picture. Both palettes are safe for color-blind readers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theme {
    /// What lies behind all, and shows between cells.
    pub background: Color,
    /// Lettering, and the edge of a bounded grid.
    pub text: Color,
    /// Empty cells.
    pub empty: Color,
    /// Occupied cells, and the core of a peel.
    pub occupied: Color,
    /// Cells that have been removed.
    pub removed: Color,
    /// Cells that a walk has been on.
    pub visited: Color,
    /// The line of a walk.
    pub path: Color,
    /// What to look at: cells about to go, a shortest or a traced path, its end.
    pub accent: Color,
    /// The start of a path.
    pub start: Color,
    /// The furthest point of a walk.
    pub furthest: Color,
    /// From the first round of a peel to the last, ever nearer in lightness to the core.
    rounds: [Color; 5],
}

impl Theme {
    /// Dark cells on white.
    pub const LIGHT: Self = Self {
        background: Color::hex(0xffffff),
        text: Color::hex(0x1f2937),
        empty: Color::hex(0xeef1f5),
        occupied: Color::hex(0x1b2a47),
        removed: Color::hex(0xc5cedb),
        visited: Color::hex(0xc4e0f3),
        path: Color::hex(0x0072b2),
        accent: Color::hex(0xe0620d),
        start: Color::hex(0x00875f),
        furthest: Color::hex(0x8e3a96),
        rounds: ramp([0xfde28a, 0xfcae5a, 0xf0735a, 0xc9477f, 0x8a45ad]),
    };

    /// Light cells on dark blue.
    pub const DARK: Self = Self {
        background: Color::hex(0x0f1520),
        text: Color::hex(0xe5eaf1),
        empty: Color::hex(0x1b2433),
        occupied: Color::hex(0xe8eef7),
        removed: Color::hex(0x3a475e),
        visited: Color::hex(0x1d4463),
        path: Color::hex(0x56b4e9),
        accent: Color::hex(0xf59331),
        start: Color::hex(0x2fd0a0),
        furthest: Color::hex(0xe79fd6),
        rounds: ramp([0x45348a, 0x84399c, 0xc4497f, 0xee7656, 0xfcb548]),
    };

    /// The theme for cells whose rule gives empty ones this color.
    pub(super) fn around(empty: Color) -> Self {
        let is_light = empty.0.into_iter().map(u32::from).sum::<u32>() > 384;
        let base = if is_light { Self::LIGHT } else { Self::DARK };
        let tinted = PackedColor::of(empty).mix(PackedColor::of(base.text), 0.06).color();
        Self { background: empty, empty: tinted, ..base }
    }

    pub(super) fn color(&self, role: ColorRole) -> Color {
        match role {
            ColorRole::Occupied => self.occupied,
            ColorRole::Removed => self.removed,
            ColorRole::Visited => self.visited,
            ColorRole::Path => self.path,
            ColorRole::Accent => self.accent,
            ColorRole::Start => self.start,
            ColorRole::Furthest => self.furthest,
            ColorRole::Edge => self.text,
            ColorRole::Fixed(color) => color,
            ColorRole::Round(lateness) => {
                let along = lateness * (self.rounds.len() - 1) as f64;
                let stop = (along as usize).min(self.rounds.len() - 2);
                let [early, late] = [stop, stop + 1].map(|stop| PackedColor::of(self.rounds[stop]));
                early.mix(late, along - stop as f64).color()
            }
        }
    }
}

const fn ramp([a, b, c, d, e]: [u32; 5]) -> [Color; 5] {
    [Color::hex(a), Color::hex(b), Color::hex(c), Color::hex(d), Color::hex(e)]
}

/// The part that a color plays, for a theme or a terminal to fill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ColorRole {
    Occupied,
    Removed,
    Visited,
    Path,
    Accent,
    Start,
    Furthest,
    Edge,
    /// From 0 for the first rounds to 1 for the last.
    Round(f64),
    /// One that a rule gives a state, whatever the theme.
    Fixed(Color),
}

impl ColorRole {
    /// The role of cells too small to hold a line: those of a walk then stand for the line.
    pub(super) fn when_small(self) -> Self {
        if self == Self::Visited { Self::Path } else { self }
    }
}
