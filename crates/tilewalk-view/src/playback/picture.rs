//! How a job is drawn in a file.

use super::framing::Framing;
use crate::render::Figure;

/// All that can be chosen of a picture or an animation.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// Its size, colors and speed.
    pub figure: Figure,
    /// The part of the plane that it shows.
    pub framing: Framing,
    /// The positions from one frame to the next.
    pub every: Option<u64>,
    /// Whether an animation is one period, with no seam.
    pub is_loop: bool,
}

/// What a bare picture has no caption to say.
pub(super) fn note_on_outside(cells: u128, framing: Framing, figure: &Figure) -> Vec<String> {
    let note = format!("the picture leaves out {cells} far cells; the view `fit` has them all");
    Vec::from_iter((cells > 0 && framing == Framing::Bulk && figure.is_bare).then_some(note))
}
