//! What the widgets' worker calls: the library's player, in the page's pixels and colors.

mod palette;
#[cfg(not(tilewalk_puzzles))]
pub mod patterns;
pub mod player;
#[cfg(feature = "playground")]
pub mod playground;
mod viewport;
