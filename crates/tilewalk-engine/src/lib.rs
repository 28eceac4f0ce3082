//! Steps a pattern under its rule.
//!
//! Each engine is a [`Stepper`], and a [`Chooser`] picks between them. They share one `kernel`:
//! `chunked` computes every generation, and `hashlife` leaps over the generations of regular
//! patterns by remembering what each square became. `peeling` runs that kernel too, in place.
//! `planes` is to Generations, tables and long ranges what `chunked` is to the other rules.
//!
//! # One step of the chunk engine
//!
//! The plane is a sparse set of chunks of 64 x 64 cells, and each chunk has two generations.
//!
//! ```text
//! wake, or make, each chunk that a change of the last step borders on
//! now and then, put to sleep the chunks that no change borders on
//! for each chunk that is awake:                            (threads share this loop)
//!     stale = its rows that lie next to a change in `now`, its own or a neighbor's
//!     for each vector of stale rows:
//!         next = the rule's circuit(the rows above, these rows, the rows below, from `now`)
//!         note where next differs from `before`, and overwrite `before` with it
//! swap `now` and `before`
//! ```
//!
//! ```text
//!      now: generation t              before: t - 1, and soon t + 1
//!    +------+------+------+              +------+------+------+
//!    |      |      |      |              |      |      |      |
//!    +------+------+------+    reads     +------+------+------+
//!    |      |  *   |      |  9 chunks,   |      |======|      |      *  differs from t - 2
//!    |      |      |      |  writes 1    |      |      |      |      =  stale: computed
//!    +------+------+------+  --------->  +------+------+------+         the rest is kept
//!    |      |      |      |              |      |      |      |
//!    +------+------+------+              +------+------+------+
//! ```
//!
//! Why the rest may be kept: cells whose surroundings at t are as they were at t - 2 will do
//! what they did then, and that result, t - 1, is what `before` holds. So still lifes and
//! blinkers alike cost nothing. A rule that only removes cells has no blinkers, so it compares
//! with t - 1 instead and falls quiet a step sooner.
//!
//! Naming too much as changed only costs time. So a busy chunk is computed whole, and amid busy
//! ones it is not even compared, until an exact step looks at every row again.
//!
//! # Techniques
//!
//! | Name | Where |
//! | --- | --- |
//! | bit slicing and carry-save adders | `kernel/count.rs` |
//! | interleaved rows | `kernel/interleaved.rs` |
//! | a multiplexer tree, by the Möbius transform | `kernel/circuit.rs` |
//! | table lookup by byte shuffles | `kernel/lookup.rs` |
//! | a counting rule with exceptions | `kernel/exceptions.rs` |
//! | Harley-Seal counting | `kernel/pair_counter.rs` |
//! | a wavefront (temporal blocking) | `peeling/wavefront.rs` |
//! | ghost cells | `chunked/border.rs` |
//! | summed-area tables | `planes/long_range/` |
//! | hash consing and memoized recursion | `hashlife/` |

#![forbid(unsafe_code)]

mod activity;
mod choice;
mod chooser;
mod chunked;
mod cycles;
mod hashlife;
mod kernel;
mod peeling;
mod planes;
mod start;
pub(crate) mod stepper;
mod target;

pub use choice::Engine;
pub use chooser::Chooser;
pub use chunked::ChunkEngine;
pub use cycles::{Checkpoint, CycleFinder};
pub use peeling::{PeelDetail, PlanesByChunk, peel};
pub use start::{Cells, fold, on_chunks};
pub use stepper::{Allowance, ChunkStepper, Leaping, Stepper};
pub use target::Target;

/// Whether to leave out copies of the kernel that only add speed, as the widgets' script does.
const IS_COMPACT: bool = cfg!(tilewalk_compact);
/// Whether to leave out all that a floor and a peel do not need, as the script for the puzzles does.
const IS_PUZZLES: bool = cfg!(tilewalk_puzzles);
