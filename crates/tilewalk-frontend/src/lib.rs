//! What the command and the bindings share, so that each of them only converts types.
//!
//! A [`Request`] describes a job, and runs it for its numbers, its files or a widget. [`lists`] has
//! its cells as plain arrays.

#![forbid(unsafe_code)]

#[cfg(feature = "files")]
mod atomic_file;
#[cfg(feature = "files")]
pub mod census_files;
#[cfg(feature = "files")]
mod destination;
pub mod lists;
#[cfg(feature = "files")]
pub mod percolation_files;
#[cfg(feature = "files")]
mod picture;
mod request;
#[cfg(feature = "files")]
pub mod study_file;

#[cfg(feature = "files")]
pub use atomic_file::AtomicFile;
#[cfg(feature = "files")]
pub use destination::{Destinations, SaveError};
pub use request::Request;
pub use tilewalk_base::runtime::{Buffer, Reservation, room_for_threads};
pub use tilewalk_core::jobs::PeelDetail;
pub use tilewalk_core::text::text;
pub use tilewalk_view::playback::{
    FileFormat, JobKind, LegendItem, Outcome, Playback, Player, Plot,
};
#[cfg(feature = "files")]
pub use tilewalk_view::playback::{Frames, Framing, Picture};
