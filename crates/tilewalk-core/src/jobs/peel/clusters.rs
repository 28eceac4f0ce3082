//! The clusters of a pattern: its cells that are joined through neighbors, across its edges too.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Bounds, Cell, Lattice};
use tilewalk_base::grid::TextLayout;
use tilewalk_base::runtime::{Reservation, Runtime};

use crate::pattern::Pattern;

/// A horizontal run of occupied cells, in a union-find.
struct Run {
    first: Cell,
    length: u64,
    /// An earlier run of its cluster, or itself.
    parent: usize,
}

impl Run {
    fn end(&self) -> i64 {
        self.first.x + self.length as i64
    }
}

pub(super) struct Clusters {
    /// In reading order. Each has the first run of its cluster as its parent.
    runs: Vec<Run>,
    _memory: Reservation,
}

impl Clusters {
    pub(super) fn of(Pattern { grid, rule, .. }: &Pattern, runtime: &Runtime) -> Result<Self> {
        let (mut runs, mut memory) = (Vec::new(), runtime.reservation());
        for (first, length) in grid.runs() {
            // Each run will also have a size or a label.
            memory.make_room_with(&mut runs, 1, size_of::<u64>() as u64, "the clusters")?;
            runs.push(Run { first, length, parent: runs.len() });
        }
        let mut clusters = Self { runs, _memory: memory };
        clusters.join_rows(rule.lattice);
        if let Some(region) = rule.topology.region().filter(|_| rule.topology.wraps()) {
            for at in 0..clusters.runs.len() {
                let around = |cell| rule.lattice.neighbors().iter().map(move |&step| cell + step);
                for beyond in
                    clusters.rim(at, region).flat_map(around).filter(|&it| !region.contains(it))
                {
                    if let Some(other) =
                        rule.topology.place(beyond).and_then(|it| clusters.run_at(it))
                    {
                        clusters.join(at, other);
                    }
                }
            }
        }
        for at in 0..clusters.runs.len() {
            clusters.runs[at].parent = clusters.root(at);
        }
        runtime.check_cancelled().map(|()| clusters)
    }

    /// The number of cells in each cluster.
    pub(super) fn sizes(&self) -> impl Iterator<Item = u64> {
        let mut sizes = vec![0; self.runs.len()];
        self.runs.iter().for_each(|run| sizes[run.parent] += run.length);
        sizes.into_iter().filter(|&size| size > 0)
    }

    /// Labels the cells of an array from 1, in the order in which it first has each cluster.
    pub(super) fn read(&self, layout: TextLayout, mut map: &mut [u32]) -> Result<()> {
        let (mut labels, mut unused) = (vec![0; self.runs.len()], 1..=u32::MAX);
        map.fill(0);
        for (start, length) in layout.stretches() {
            let stretch = map.split_off_mut(..length as usize).unwrap_or_default();
            let Some(start) = start else { continue };
            let is_within =
                |run: &&Run| run.first.y == start.y && run.first.x < start.x + length as i64;
            for run in self.runs[self.first_from(start)..].iter().take_while(is_within) {
                if labels[run.parent] == 0 {
                    labels[run.parent] = unused
                        .next()
                        .ok_or_else(|| Error::limit("there are 2^32 clusters or more"))?;
                }
                let [from, to] = [run.first.x, run.end()]
                    .map(|x| (x - start.x).clamp(0, length as i64) as usize);
                stretch[from..to].fill(labels[run.parent]);
            }
        }
        Ok(())
    }

    /// Joins each run to those that it touches in the row above.
    fn join_rows(&mut self, lattice: Lattice) {
        let reaches = |x| i64::from(lattice.neighbors().contains(&Cell::new(x, -1)));
        let (left, right, mut above) = (reaches(-1), reaches(1), 0);
        for at in 0..self.runs.len() {
            let (Cell { x, y }, end) = (self.runs[at].first, self.runs[at].end());
            while (self.runs[above].first.y, self.runs[above].end()) <= (y - 1, x - left) {
                above += 1;
            }
            for other in above.. {
                if self.runs[other].first.y == y || self.runs[other].first.x >= end + right {
                    break;
                }
                self.join(at, other);
            }
        }
    }

    /// The cells of a run that may lie on the edge of the grid.
    fn rim(&self, at: usize, region: Bounds) -> impl Iterator<Item = Cell> + use<> {
        let Run { first, length, .. } = self.runs[at];
        let is_outer_row = first.y == region.y || first.y == region.last().y;
        let step = if is_outer_row { 1 } else { length.max(2) - 1 };
        (0..length as i64).step_by(step as usize).map(move |x| first + Cell::new(x, 0))
    }

    /// The index of the first run that has this cell, or comes after it.
    fn first_from(&self, Cell { x, y }: Cell) -> usize {
        self.runs.partition_point(|run| (run.first.y, run.end()) <= (y, x))
    }

    fn run_at(&self, cell: Cell) -> Option<usize> {
        let at = self.first_from(cell);
        self.runs.get(at).filter(|run| run.first.y == cell.y && run.first.x <= cell.x).map(|_| at)
    }

    fn root(&mut self, mut at: usize) -> usize {
        while self.runs[at].parent != at {
            self.runs[at].parent = self.runs[self.runs[at].parent].parent;
            at = self.runs[at].parent;
        }
        at
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.runs[one.max(other)].parent = one.min(other);
    }
}
