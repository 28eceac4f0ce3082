//! The engine as JavaScript sees it. The typed layer that users call is in `web/src`.

#![forbid(unsafe_code)]
// Each feature uses its own share of the conversions.
#![cfg_attr(not(feature = "playground"), allow(dead_code))]

mod convert;
#[cfg(feature = "package")]
pub mod jobs;
mod options;
mod source;
#[cfg(feature = "widgets")]
pub mod widgets;
