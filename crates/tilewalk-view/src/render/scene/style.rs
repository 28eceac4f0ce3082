//! How the things in a scene look, and what they are called.

use crate::render::mark::Mark;
use crate::render::theme::ColorRole;

/// How one kind of thing looks, and what it is called.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Style {
    pub(crate) label: String,
    pub(crate) role: ColorRole,
    pub(crate) mark: Mark,
    /// What stands for it in a terminal.
    pub(crate) glyph: char,
    /// As in [`LegendEntry`].
    pub(crate) prefix_length: usize,
    /// Whether the legend has room for it.
    pub(crate) is_listed: bool,
}

impl Style {
    pub(crate) fn new(label: impl Into<String>, role: ColorRole, mark: Mark, glyph: char) -> Self {
        Self { label: label.into(), role, mark, glyph, prefix_length: 0, is_listed: true }
    }
}
