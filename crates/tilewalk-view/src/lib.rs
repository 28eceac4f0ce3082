//! Jobs as something to look at: [`render`] draws a moment, [`playback`] goes through them all, and
//! [`edit`] turns a click into new text.

#![forbid(unsafe_code)]

pub mod edit;
pub mod playback;
pub mod render;
