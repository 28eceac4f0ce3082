//! A fast, exact engine for hex and square grids.
//!
//! | Job | Gives | To look inside |
//! | --- | --- | --- |
//! | [`walk()`] follows a path over hexagons | [`Walk`] | [`Route`] |
//! | [`flip()`] flips the tiles that paths lead to, then runs the days | [`Flip`] | [`Floor`] |
//! | [`peel()`] removes cells with too few neighbors, round by round | [`Peel`] | [`Peeling`] |
//! | [`evolve()`] runs Life-like rules, Generations, Larger than Life and rule tables | [`Evolve`] | [`Universe`] |
//! | [`identify()`] finds a pattern's period, speed and apgcode | [`Identify`] | |
//!
//! Each job takes text, bytes, a [`Universe`] or an [`Input`] that streams, and a set of options. Bad input gives
//! an [`Error`], with its line and column if one place is at fault, and never a panic or a partial
//! answer.
//!
//! ```
//! use tilewalk::{Lattice, PeelOptions};
//!
//! let options = PeelOptions::new().lattice(Lattice::Hex).min_neighbors(3);
//! let result = tilewalk::peel("@@@.\n@@@@\n@@@.\n", &options)?;
//! assert_eq!((result.occupied, result.remaining), (10, 7));
//! # Ok::<(), tilewalk::Error>(())
//! ```
//!
//! The modules [`generate`] inputs, [`render`] pictures, explain [`mistakes`], [`check`] solvers,
//! take a [`census`] of soups and estimate [`percolation`] thresholds.
//!
//! # Features
//!
//! - `threads` (on by default) spreads large inputs over all cores.
//! - `serde` makes the results `Serialize`, with the keys of the command's JSON.
//! - `images` adds `render::Figure`, which writes SVG, PNG and GIF files.

pub use tilewalk_base::error::{Error, ErrorKind, Location, Result};
pub use tilewalk_base::geometry::{Axis, Bounds, Cell, Direction, Hex, Lattice, Orientation};
pub use tilewalk_base::grid::{CellArray, Edges, Grid, Layout};
pub use tilewalk_base::rule::Rule;
pub use tilewalk_base::runtime::{Progress, Runtime};
pub use tilewalk_core::format::{Format, PatternFormat};
pub use tilewalk_core::input::{ArrayType, Input};
pub use tilewalk_core::jobs::{
    Displacement, Evolve, EvolveOptions, Flip, FlipOptions, Floor, Identify, IdentifyOptions,
    ObjectCount, PatternKind, Peel, PeelOptions, Peeling, Route, Walk, WalkOptions, black_tiles,
    census, common_name, evolve, flip, generate, identify, peel, walk,
};
pub use tilewalk_core::pattern::Pattern;
pub use tilewalk_core::universe::Universe;
pub use tilewalk_engine::Engine;
pub use tilewalk_learn::{check, mistakes};
#[doc(inline)]
pub use tilewalk_percolation as percolation;
pub use tilewalk_view::render;
