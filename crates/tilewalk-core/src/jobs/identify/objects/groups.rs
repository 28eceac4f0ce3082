//! Cells that come near enough to each other to interact, and whether two groups of them will meet.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_engine::{ChunkEngine, ChunkStepper, Stepper};

use super::sets::DisjointSets;

/// Cells that are further apart than this have no neighbor in common.
const REACH: i64 = 2;

/// What a run and a cell take in the lists below, in bytes.
const RUN_COST: u64 = 160;

/// The present cells, in groups that do not touch in so many generations from now. Each is in reading order.
pub(super) fn find(engine: &ChunkEngine, generations: u64) -> Result<Vec<Vec<Cell>>> {
    engine.check_clone()?;
    let (present, mut later) = (engine.to_grid(None)?, engine.clone());
    let mut covered = present.try_clone(engine.runtime())?;
    for _ in 1..generations {
        later.advance(1)?;
        later.add_to(&mut covered)?;
    }
    let size = covered.population();
    let _lists = engine.runtime().reserve(size * RUN_COST, "the list of objects")?;
    let mut runs = Vec::with_capacity(size as usize);
    runs.extend(covered.runs().map(|(first, length)| Bounds {
        x: first.x,
        y: first.y,
        width: length,
        height: 1,
    }));
    let mut sets = DisjointSets::new(runs.len());
    // For each row within reach, the first run that does not lie wholly before this one.
    let mut nearest = [0; REACH as usize + 1];
    for (at, run) in runs.iter().enumerate() {
        for (y, from) in (run.y - REACH..).zip(&mut nearest) {
            while (runs[*from].y, runs[*from].last().x) < (y, run.x - REACH) {
                *from += 1;
            }
            let is_near =
                |&other: &usize| runs[other].y == y && runs[other].x <= run.last().x + REACH;
            (*from..at).take_while(is_near).for_each(|other| sets.join(at, other));
        }
    }
    let (labels, count) = sets.into_labels();
    let mut groups = Vec::from_iter((0..count).map(|_| Vec::with_capacity(8)));
    for (run, label) in runs.iter().zip(labels) {
        let cells = (run.x..=run.last().x).map(|x| Cell::new(x, run.y));
        groups[label].extend(cells.filter(|&cell| present.contains(cell)));
    }
    groups.retain(|group| !group.is_empty());
    Ok(groups)
}

/// The box of a group that repeats, and how far it moves in a generation.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub(super) bounds: Bounds,
    pub(super) velocity: [f64; 2],
}

/// Whether the boxes of any two with different velocities will come within reach.
pub(super) fn will_any_meet(courses: &[Course]) -> bool {
    let mut ships = courses.iter().filter(|course| course.velocity != [0.0; 2]);
    ships.any(|ship| {
        courses.iter().any(|other| ship.velocity != other.velocity && ship.will_meet(other))
    })
}

impl Course {
    fn will_meet(&self, other: &Self) -> bool {
        let (early, late) =
            (other.bounds.first() - self.bounds.last(), other.bounds.last() - self.bounds.first());
        // On each axis, the offsets at which they are within reach, and so the times.
        let axes = [(early.x, late.x), (early.y, late.y)].into_iter().enumerate();
        let (from, to) = axes.fold((0.0, f64::INFINITY), |(from, to), (axis, (least, most))| {
            let speed = self.velocity[axis] - other.velocity[axis];
            let [a, b] = [least as f64 - REACH as f64 - 0.5, most as f64 + REACH as f64 + 0.5]
                .map(|way| way / speed);
            (a.min(b).max(from), a.max(b).min(to))
        });
        from < to
    }
}
