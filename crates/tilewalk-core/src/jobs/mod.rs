//! The jobs: each reads an input, has the engine work on it, and gives a result.

pub mod census;
mod evolve;
mod flip;
pub mod generate;
mod identify;
mod peel;
mod walk;

pub use evolve::{Evolve, EvolveOptions, evolve};
pub use flip::{Flip, FlipOptions, Floor, black_tiles, flip};
pub use identify::{
    Displacement, Identify, IdentifyOptions, ObjectCount, PatternKind, common_name, identify,
};
pub use peel::{Peel, PeelDetail, PeelOptions, Peeling, peel};
pub use walk::{Route, Walk, WalkOptions, walk};
