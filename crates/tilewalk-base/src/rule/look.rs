//! The colors and the names that a rule gives its states.

use super::{Family, Rule};

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The colors are those that Golly has made familiar.
const HISTORY: [(&str, Rgb); 7] = [
    ("empty", [0, 0, 0]),
    ("live", [0, 255, 0]),
    ("was live", [0, 0, 128]),
    ("marked live", [216, 255, 216]),
    ("marked empty", [255, 0, 0]),
    ("live from the start", [255, 255, 0]),
    ("wall", [96, 96, 96]),
];

impl Rule {
    /// The color of a state, if the rule has one for it.
    pub fn color(&self, state: u8) -> Option<Rgb> {
        match &self.family {
            Family::History(_) => HISTORY.get(usize::from(state)).map(|&(_, color)| color),
            Family::Table(table) => table.colors.get(&state).copied(),
            _ => None,
        }
    }

    /// The name of a state, if the rule has one for it.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        match &self.family {
            Family::History(_) => HISTORY.get(usize::from(state)).map(|&(name, _)| name),
            Family::Table(table) => table.names.get(&state).map(String::as_str),
            _ => None,
        }
    }
}
