//! Finds the period over which an animation loops.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Bounds;
use tilewalk_core::jobs::{Displacement, IdentifyOptions};
use tilewalk_core::universe::Universe;

/// The generations for which a part of a pattern is watched.
const WATCHED: usize = 4096;

pub(super) struct Cycle {
    /// The generations until it begins.
    pub(super) start: u64,
    pub(super) period: u64,
    pub(super) moves: bool,
}

impl Cycle {
    /// That of the whole pattern or else of a part, such as a gun without its gliders.
    pub(super) fn of(universe: &Universe, part: Option<Bounds>) -> Result<Self> {
        let whole = universe.identify_whole(IdentifyOptions::MAX_GENERATIONS)?;
        if let Some((start, period)) = whole.start.zip(whole.period) {
            return Ok(Self {
                start,
                period,
                moves: whole.displacement != Some(Displacement::default()),
            });
        }
        let Some(part) = part else {
            let error = Error::input("the pattern does not repeat as a whole, so it has no loop");
            return Err(error.with_value(
                "to loop over a part that does, such as a gun, show only that",
                "view",
                "start",
            ));
        };
        let (mut universe, mut seen) = (universe.try_clone()?, Vec::new());
        for _ in 0..WATCHED {
            let mut hasher = FxHasher::default();
            for plane in universe.stepper().to_states(part.intersection(Bounds::PLANE))?.planes() {
                plane.runs().for_each(|run| run.hash(&mut hasher));
            }
            seen.push(hasher.finish());
            universe.advance(1)?;
        }
        // A period counts if it holds for the later half, and at least twice.
        let cycle = (1..=WATCHED / 4).find_map(|period| {
            let start = (0..WATCHED - period)
                .rfind(|&at| seen[at] != seen[at + period])
                .map_or(0, |at| at + 1);
            (start <= WATCHED / 2).then_some(Self {
                start: start as u64,
                period: period as u64,
                moves: false,
            })
        });
        cycle.ok_or_else(|| {
            Error::input(format!("the cells in view do not repeat within {WATCHED} generations"))
        })
    }
}
