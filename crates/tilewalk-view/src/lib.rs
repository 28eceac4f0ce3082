//! Jobs as something to look at: [`render`] draws a moment, [`playback`] goes through them all, and
//! [`edit`] turns a click into new text.

#![forbid(unsafe_code)]
// The widgets' scripts leave out some of what is written to files.
#![cfg_attr(tilewalk_compact, allow(dead_code, unused_imports))]

pub mod edit;
pub mod playback;
pub mod render;
