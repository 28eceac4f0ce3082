//! The steps of a walk and the rounds of a peel, which are all known once the input is read.

use std::io::Write;

use anyhow::Result;
use tilewalk::render::{Extent, Scene};
use tilewalk::{Hex, Pattern, Peel, Peeling, Route, Runtime, Walk};

use super::{FRAMES, Frame, Subject};

/// A finished job, and the resources to draw it with.
pub(crate) struct History<'a, T>(pub(crate) T, pub(crate) &'a Runtime);

impl Subject for History<'_, Route> {
    const HAS_CELLS: bool = false;

    fn picture(&self) -> Frame {
        let Self(route, runtime) = self;
        let Walk { steps, distance, furthest, .. } = route.result();
        Ok((Scene::walk(route, *steps, runtime)?, step_caption(*steps, *distance, *furthest)))
    }

    fn cells(&self) -> Option<Pattern> {
        None
    }

    fn film(&mut self) -> tilewalk::Result<(Extent, impl ExactSizeIterator<Item = Frame>)> {
        let Self(route, runtime) = &*self;
        let (mut distances, mut passed) = (route.positions().map(Hex::distance), 0);
        let (mut distance, mut furthest) = (0, 0);
        let frames = moments(route.result().steps).map(move |step| {
            for next in distances.by_ref().take((step + 1 - passed) as usize) {
                (distance, furthest) = (next, furthest.max(next));
            }
            passed = step + 1;
            Ok((Scene::walk(route, step, runtime)?, step_caption(step, distance, furthest)))
        });
        Ok((Scene::walk(route, 0, runtime)?.extent(), frames))
    }

    fn write_table(&mut self, out: &mut dyn Write) -> Result<()> {
        let Self(route, _) = self;
        let names = route.steps().iter().map(|step| step.name(route.orientation()));
        writeln!(out, "step,direction,q,r,distance")?;
        for (step, (name, hex)) in
            std::iter::once("").chain(names).zip(route.positions()).enumerate()
        {
            writeln!(out, "{step},{name},{},{},{}", hex.q, hex.r, hex.distance())?;
        }
        Ok(())
    }
}

impl Subject for History<'_, Peeling> {
    fn picture(&self) -> Frame {
        let Self(peeling, runtime) = self;
        let peel = peeling.result();
        Ok((Scene::peel_map(peeling, runtime)?, round_caption(peel, peel.rounds)))
    }

    fn cells(&self) -> Option<Pattern> {
        Some(self.0.core().clone())
    }

    fn film(&mut self) -> tilewalk::Result<(Extent, impl ExactSizeIterator<Item = Frame>)> {
        let Self(peeling, runtime) = &*self;
        let frames = moments(peeling.result().rounds).map(|round| {
            Ok((Scene::peel(peeling, round, runtime)?, round_caption(peeling.result(), round)))
        });
        Ok((Scene::peel(peeling, 0, runtime)?.extent(), frames))
    }

    fn write_table(&mut self, out: &mut dyn Write) -> Result<()> {
        let Peel { occupied, removals, .. } = self.0.result();
        let mut remaining = *occupied;
        writeln!(out, "round,removed,remaining")?;
        for (round, removed) in std::iter::once(&0).chain(removals).enumerate() {
            remaining -= removed;
            writeln!(out, "{round},{removed},{remaining}")?;
        }
        Ok(())
    }
}

fn step_caption(step: u64, distance: u64, furthest: u64) -> String {
    format!("Step {step}: distance {distance}, furthest {furthest}")
}

fn round_caption(peel: &Peel, round: u64) -> String {
    let removed: u64 = peel.removals.iter().take(round as usize).sum();
    format!("Round {round}: {removed} removed, {} remaining", peel.occupied - removed)
}

/// From 0 to `last`, evenly: every number if there are few, or else one for each frame.
fn moments(last: u64) -> impl ExactSizeIterator<Item = u64> {
    let steps = last.min(FRAMES);
    (0..steps as u32 + 1).map(move |frame| u64::from(frame) * last / steps.max(1))
}
