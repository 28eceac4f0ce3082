//! The recursion: the future of a node, from the futures of nodes of the level below.
//!
//! ```text
//!  4 x 4 grandchildren       3 x 3 futures        2 x 2 futures
//!  +--+--+--+--+
//!  |  |  |  |  |             +--+--+--+
//!  +--+--+--+--+   nine      |  |  |  |   four     +--+--+
//!  |  |  |  |  |   squares   +--+--+--+   squares  |  |  |
//!  +--+--+--+--+   of 2 x 2  |  |  |  |   of 2 x 2 +--+--+
//!  |  |  |  |  |   ------>   +--+--+--+   ------>  |  |  |
//!  +--+--+--+--+             |  |  |  |            +--+--+
//!  |  |  |  |  |             +--+--+--+
//!  +--+--+--+--+
//! ```
//!
//! Each arrow is 2^(k-3) generations, for a *full* future of 2^(k-2). A leap may be of any length
//! n, for which a node of level k gives its *partial* future, n mod 2^(k-2) generations on. There
//! the first arrow is a full future or just the middle, as bit k-3 of n is set or not, and the
//! second is a partial one. So one pass serves where other programs make one for each bit.
//!
//! The time goes into waiting for memory, a dozen random places for each future. So the recursion
//! takes *batches* of nodes of one level, and does each stage for all of them in a loop whose
//! cache misses overlap.

use std::mem::take;

use fearless_simd::Level;
use tilewalk_base::grid::tree::{Branch, Id, LeafNode, Nodes, UNKNOWN};

use super::leaves::LeafStepper;
use super::memos::{Memos, share};

/// The memo of a node that is in a queue, and so need not be queued again.
const QUEUED: Id = UNKNOWN - 1;

#[derive(Clone, Copy, PartialEq)]
enum Future {
    Full,
    Partial,
}

/// The budget ran out, with about this part of the work `done`.
#[derive(Clone, Copy)]
pub(super) struct Paused {
    pub(super) done: f64,
}

/// How much a slice may do.
#[derive(Clone, Copy)]
pub(super) struct SliceSize {
    /// The futures after which it pauses. Going back down to where it paused costs none.
    pub(super) budget: u64,
    /// The most nodes in a batch.
    pub(super) batch: usize,
}

/// One slice of a leap.
pub(super) struct Leap<'a, R: LeafStepper> {
    nodes: &'a mut Nodes<R::Leaf>,
    memos: &'a mut Memos,
    leaves: (&'a R, Level),
    size: SliceSize,
    /// The futures that were completed.
    work: u64,
    /// By level: the recursion is in at most one call for each.
    frames: Vec<Frame>,
    /// Nodes on their way into a table, and the numbers that they got there.
    branches: Vec<Branch>,
    cells: Vec<R::Leaf>,
    ids: Vec<Id>,
    /// After a pause, the levels and numbers of the nodes that the recursion was holding.
    unfinished: Vec<(u32, Id)>,
}

/// The lists of one level, which are kept for their room.
#[derive(Default)]
struct Frame {
    queue: Vec<Id>,
    /// Nine and four squares of the level below for each node of a batch, and their futures.
    nines: Vec<Id>,
    fours: Vec<Id>,
    futures: Vec<Id>,
}

impl<'a, R: LeafStepper> Leap<'a, R> {
    pub(super) fn new(
        nodes: &'a mut Nodes<R::Leaf>,
        memos: &'a mut Memos,
        leaves: (&'a R, Level),
        size: SliceSize,
    ) -> Self {
        let frames = nodes.branches.iter().map(|_| Frame::default()).collect();
        let (branches, cells, ids, unfinished) = Default::default();
        Self { nodes, memos, leaves, size, work: 0, frames, branches, cells, ids, unfinished }
    }

    pub(super) fn partial_future(&mut self, level: u32, id: Id) -> Result<Id, Paused> {
        let mut futures = Vec::new();
        self.futures(Future::Partial, level, &[id], &mut futures).map(|()| futures[0])
    }

    /// The work done, and the nodes whose futures the next slice will look for.
    pub(super) fn finish(self) -> (u64, Vec<(u32, Id)>) {
        (self.work, self.unfinished)
    }

    /// Replaces `futures` with those of `ids`.
    #[inline(always)]
    fn futures(
        &mut self,
        kind: Future,
        level: u32,
        ids: &[Id],
        futures: &mut Vec<Id>,
    ) -> Result<(), Paused> {
        self.recall(kind, level, ids, futures);
        if futures.contains(&UNKNOWN) {
            self.compute_unknown(kind, level, ids, futures)?;
            self.recall(kind, level, ids, futures);
        }
        Ok(())
    }

    #[inline(always)]
    fn recall(&mut self, kind: Future, level: u32, ids: &[Id], memos: &mut Vec<Id>) {
        let table = &self.nodes.branches[level as usize];
        memos.clear();
        if kind == Future::Full {
            memos.extend(ids.iter().map(|&id| table[id].memo));
        } else {
            let partial = &mut self.memos.partial[level as usize];
            partial.resize(table.len(), UNKNOWN);
            memos.extend(ids.iter().map(|&id| partial[id as usize]));
        }
    }

    #[inline(always)]
    fn memo(&mut self, kind: Future, level: u32, id: Id) -> &mut Id {
        match kind {
            Future::Full => &mut self.nodes.branches[level as usize][id].memo,
            Future::Partial => &mut self.memos.partial[level as usize][id as usize],
        }
    }

    /// Computes, batch by batch, the futures of those of `ids` whose `memos` are unknown.
    fn compute_unknown(
        &mut self,
        kind: Future,
        level: u32,
        ids: &[Id],
        memos: &[Id],
    ) -> Result<(), Paused> {
        let mut frame = take(&mut self.frames[level as usize]);
        let mut queue = take(&mut frame.queue);
        queue.clear();
        for (&id, _) in ids.iter().zip(memos).filter(|&(_, &memo)| memo == UNKNOWN) {
            if std::mem::replace(self.memo(kind, level, id), QUEUED) == UNKNOWN {
                queue.push(id);
            }
        }
        let mut rest = &queue[..];
        while !rest.is_empty() {
            let batch = &rest[..rest.len().min(self.size.batch)];
            if let Err(Paused { done }) = self.compute(kind, level, batch, &mut frame) {
                rest.iter().for_each(|&id| *self.memo(kind, level, id) = UNKNOWN);
                self.hold(level, ids);
                let behind = (queue.len() - rest.len()) as f64 + done * batch.len() as f64;
                return Err(Paused { done: behind / queue.len() as f64 });
            }
            for (index, &id) in batch.iter().enumerate() {
                *self.memo(kind, level, id) = self.ids[index];
            }
            self.work += batch.len() as u64;
            rest = &rest[batch.len()..];
        }
        self.frames[level as usize] = Frame { queue, ..frame };
        Ok(())
    }

    /// The diagram above, for each node of a batch. It leaves their futures in `self.ids`.
    #[inline(always)]
    fn compute(
        &mut self,
        kind: Future,
        level: u32,
        batch: &[Id],
        frame: &mut Frame,
    ) -> Result<(), Paused> {
        let Frame { nines, fours, futures, .. } = frame;
        let (below, leap) = (level - 1, self.memos.generations);
        if self.work >= self.size.budget {
            return Err(Paused { done: 0.0 });
        } else if kind == Future::Partial && share(leap, level) == 0 {
            middles(self.nodes, level, batch, &mut self.ids);
            return Ok(());
        } else if level == R::BASE_LEVEL {
            self.step_leaves(
                batch,
                if kind == Future::Full { 1 << (level - 2) } else { share(leap, level) },
            );
            return Ok(());
        }

        // The part of the generations that the first arrow takes.
        let first = match kind {
            Future::Full => 0.5,
            Future::Partial => 1.0 - share(leap, below) as f64 / share(leap, level) as f64,
        };
        self.cut_in_nine(level, batch, nines);
        if kind == Future::Full || share(leap, level) > share(leap, below) {
            let outcome = self.futures(Future::Full, below, nines, futures);
            outcome.map_err(|Paused { done }| Paused { done: first * done })?;
        } else {
            middles(self.nodes, below, nines, futures);
        }

        self.branches.clear();
        for nine in futures.as_chunks::<9>().0 {
            let square =
                |at: usize| Branch::new([nine[at], nine[at + 1], nine[at + 3], nine[at + 4]]);
            self.branches.extend_from_slice(&[square(0), square(1), square(3), square(4)]);
        }
        self.nodes.branches[below as usize].intern_all(&self.branches, fours);
        if let Err(Paused { done }) = self.futures(kind, below, fours, futures) {
            self.hold(below, nines);
            return Err(Paused { done: first + (1.0 - first) * done });
        }

        self.branches.clear();
        self.branches.extend(futures.as_chunks().0.iter().map(|&four| Branch::new(four)));
        self.nodes.branches[below as usize].intern_all(&self.branches, &mut self.ids);
        Ok(())
    }

    /// Replaces `nines` with the nine overlapping squares of each node, in reading order.
    #[inline(always)]
    fn cut_in_nine(&mut self, level: u32, batch: &[Id], nines: &mut Vec<Id>) {
        let (lower, upper) = self.nodes.branches.split_at_mut(level as usize);
        let (table, parents) = (&mut lower[level as usize - 1], &upper[0]);
        self.branches.clear();
        for &id in batch {
            let [nw, ne, sw, se] = parents[id].quarters;
            let (nw, ne, sw, se) =
                (table[nw].quarters, table[ne].quarters, table[sw].quarters, table[se].quarters);
            self.branches.extend_from_slice(&[
                Branch::new([nw[1], ne[0], nw[3], ne[2]]),
                Branch::new([nw[2], nw[3], sw[0], sw[1]]),
                Branch::new([nw[3], ne[2], sw[1], se[0]]),
                Branch::new([ne[2], ne[3], se[0], se[1]]),
                Branch::new([sw[1], se[0], sw[3], se[2]]),
            ]);
        }
        table.intern_all(&self.branches, &mut self.ids);
        nines.clear();
        for (&id, &[north, west, middle, east, south]) in batch.iter().zip(self.ids.as_chunks().0) {
            let [nw, ne, sw, se] = parents[id].quarters;
            nines.extend_from_slice(&[nw, north, ne, west, middle, east, sw, south, se]);
        }
    }

    fn step_leaves(&mut self, batch: &[Id], generations: u64) {
        let (parents, table) =
            (&self.nodes.branches[R::BASE_LEVEL as usize], &mut self.nodes.leaves);
        // All are fetched before any is stepped, so that the misses overlap here too.
        self.cells.clear();
        for &id in batch {
            let [nw, ne, sw, se] = parents[id].quarters;
            self.cells.extend_from_slice(&[table[nw], table[ne], table[sw], table[se]]);
        }
        let ((stepper, level), is_odd) = (self.leaves, self.memos.is_odd);
        for index in 0..batch.len() {
            self.cells[index] =
                stepper.step(&self.cells.as_chunks().0[index], generations as u32, is_odd, level);
        }
        table.intern_all(&self.cells[..batch.len()], &mut self.ids);
    }

    #[cold]
    fn hold(&mut self, level: u32, ids: &[Id]) {
        self.unfinished.extend(ids.iter().map(|&id| (level, id)));
    }
}

/// Replaces `middles` with those of `ids`: their futures after no generation.
fn middles<L: LeafNode>(nodes: &mut Nodes<L>, level: u32, ids: &[Id], middles: &mut Vec<Id>) {
    middles.clear();
    middles.extend(ids.iter().map(|&id| nodes.middle(level, nodes.quarters(level, id))));
}
