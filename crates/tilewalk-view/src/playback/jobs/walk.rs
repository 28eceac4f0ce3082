//! The playback of a walk: a position is a number of steps taken.

use std::io::Write;
use std::sync::Arc;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Cell, Hex};
use tilewalk_base::runtime::Runtime;
use tilewalk_core::jobs::Route;

use super::Playable;
#[cfg(feature = "images")]
use crate::playback::chart;
use crate::playback::words::grouped;
use crate::playback::{Inspection, Outcome, Playback, Plot, plot};
#[cfg(feature = "images")]
use crate::render::Chart;
use crate::render::Scene;

#[derive(Clone)]
struct WalkJob {
    route: Arc<Route>,
    taken: usize,
    at: Hex,
    furthest: u64,
    runtime: Runtime,
}

impl Playback {
    /// A walk, step by step.
    pub fn walk(route: impl Into<Arc<Route>>, runtime: &Runtime) -> Self {
        let (route, runtime) = (route.into(), runtime.clone());
        let length = route.result().steps;
        Self::new(WalkJob { route, taken: 0, at: Hex::ORIGIN, furthest: 0, runtime }, length)
    }
}

impl Playable for WalkJob {
    fn copy(&self) -> Result<Box<dyn Playable>> {
        Ok(Box::new(self.clone()))
    }

    fn position(&self) -> u64 {
        self.taken as u64
    }

    fn advance(&mut self, steps: u64) -> Result<()> {
        for step in &self.route.steps()[self.taken..][..steps as usize] {
            self.at += step.offset();
            self.furthest = self.furthest.max(self.at.distance());
        }
        self.taken += steps as usize;
        Ok(())
    }

    fn count(&self) -> u128 {
        self.at.distance().into()
    }

    fn outcome(&self) -> Result<Outcome> {
        Ok(Outcome::Walk(self.route.result().clone()))
    }

    #[cfg(feature = "images")]
    fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    #[cfg(feature = "images")]
    fn chart(&mut self, length: u64) -> Result<(Chart, Vec<String>)> {
        self.advance(length - self.position())?;
        let distances = chart::spans(self.route.positions().map(Hex::distance), 0, length);
        Ok((Chart { unit: "step", panels: vec![("distance", distances)] }, Vec::new()))
    }

    fn scene(&self) -> Result<Scene> {
        Scene::walk(&self.route, self.position(), &self.runtime)
    }

    fn caption(&self, remark: &str) -> String {
        format!(
            "Step {}: distance {}, furthest {}{remark}",
            self.taken,
            self.count(),
            self.furthest
        )
    }

    #[cfg(not(tilewalk_compact))]
    fn write_table(&mut self, length: u64, out: &mut dyn Write) -> Result<Vec<String>> {
        let names = self.route.steps().iter().map(|step| step.name(self.route.orientation()));
        let rows = std::iter::once("").chain(names).zip(self.route.positions()).enumerate();
        writeln!(out, "step,direction,q,r,distance")?;
        for (step, (name, hex)) in rows.skip(self.taken) {
            writeln!(out, "{step},{name},{},{},{}", hex.q, hex.r, hex.distance())?;
        }
        self.advance(length - self.position())?;
        Ok(Vec::new())
    }

    fn plot(&mut self, length: u64) -> Result<Plot> {
        self.advance(length)?;
        Ok(plot::peaks(self.route.positions().map(Hex::distance), length))
    }

    fn status(&self, length: u64) -> String {
        let (step, length) = (grouped(self.position()), grouped(length));
        format!("Step {step} of {length}: {} from the start", grouped(self.count()))
    }

    fn inspect(&self, cell: Cell) -> Option<Inspection> {
        let hex @ Hex { q, r } = cell.into();
        let text = format!("q {q}, r {r}: {} from the start", grouped(hex.distance()));
        Some(Inspection { text, occupied: hex == self.at, neighbors: Vec::new() })
    }

    fn furthest_position(&self) -> Option<u64> {
        let furthest = self.route.result().furthest;
        self.route.positions().position(|hex| hex.distance() == furthest).map(|step| step as u64)
    }
}
