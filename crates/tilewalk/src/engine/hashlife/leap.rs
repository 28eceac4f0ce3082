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

use super::leaves::Leaves;
use crate::grid::tree::{Branch, EMPTY, Id, LEAF_LEVEL, Nodes, Quarters, UNKNOWN};

/// The level of four leaves, whose future is computed cell by cell.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// What the known futures hold for, and the partial ones. A full one lies in its [`Branch`].
#[derive(Default)]
pub(super) struct Memos {
    /// By level and node, for leaps of `generations`. A list may end before its level does.
    pub(super) partial: Vec<Vec<Id>>,
    generations: u64,
    /// Whether the futures start at an odd generation of a rule that flashes. They all start
    /// alike, since full futures are of even length and partial ones come last.
    is_odd: bool,
}

impl Memos {
    /// Forgets the futures that do not hold for the coming leap.
    pub(super) fn prepare(&mut self, nodes: &mut Nodes, generations: u64, is_odd: bool) {
        if is_odd != self.is_odd {
            self.forget(nodes);
        }
        self.partial.resize_with(nodes.branches.len(), Vec::new);
        for (level, futures) in (0..).zip(&mut self.partial).skip(BASE_LEVEL as usize) {
            if share(generations, level) != share(self.generations, level) {
                futures.clear();
            }
        }
        (self.generations, self.is_odd) = (generations, is_odd);
    }

    pub(super) fn forget(&mut self, nodes: &mut Nodes) {
        self.partial.clear();
        let branches = nodes.branches.iter_mut().flat_map(|table| &mut table.nodes_mut()[1..]);
        branches.for_each(|branch| branch.memo = UNKNOWN);
    }
}

/// The generations of a leap that the partial future of a node of `level` covers.
fn share(generations: u64, level: u32) -> u64 {
    generations & !u64::MAX.unbounded_shl(level - 2)
}

/// The budget ran out, with about this part of the work `done`.
#[derive(Clone, Copy)]
pub(super) struct Paused {
    pub(super) done: f32,
}

/// One slice of a leap.
pub(super) struct Leap<'a> {
    nodes: &'a mut Nodes,
    memos: &'a mut Memos,
    leaves: Leaves<'a>,
    /// Futures that were completed, and how many may be. Going back down costs none.
    work: u64,
    budget: u64,
    /// After a pause, the levels and numbers of the nodes that the recursion was holding.
    unfinished: Vec<(u32, Id)>,
}

impl<'a> Leap<'a> {
    pub(super) fn new(
        nodes: &'a mut Nodes,
        memos: &'a mut Memos,
        leaves: Leaves<'a>,
        budget: u64,
    ) -> Self {
        Self { nodes, memos, leaves, work: 0, budget, unfinished: Vec::new() }
    }

    /// The work done, and the nodes whose futures the next slice will look for.
    pub(super) fn finish(self) -> (u64, Vec<(u32, Id)>) {
        (self.work, self.unfinished)
    }

    pub(super) fn partial_future(&mut self, level: u32, id: Id) -> Result<Id, Paused> {
        let generations = share(self.memos.generations, level);
        let known = self.memos.partial[level as usize].get(id as usize);
        if id == EMPTY {
            return Ok(EMPTY);
        } else if let Some(&future) = known.filter(|&&future| future != UNKNOWN) {
            return Ok(future);
        }
        let quarters = self.nodes.quarters(level, id);
        let future = if generations == 0 {
            self.nodes.middle(level, quarters)
        } else if level == BASE_LEVEL {
            self.step_leaves(quarters, generations as u32)
        } else if generations == share(generations, level - 1) {
            self.recurse(level, quarters, Self::middle, Self::partial_future)?
        } else {
            self.recurse(level, quarters, Self::full_future, Self::partial_future)?
        };
        let futures = &mut self.memos.partial[level as usize];
        futures.resize(futures.len().max(id as usize + 1), UNKNOWN);
        futures[id as usize] = future;
        self.work += 1;
        Ok(future)
    }

    fn middle(&mut self, level: u32, id: Id) -> Result<Id, Paused> {
        Ok(if id == EMPTY { id } else { self.nodes.middle(level, self.nodes.quarters(level, id)) })
    }

    #[inline(always)]
    fn full_future(&mut self, level: u32, id: Id) -> Result<Id, Paused> {
        match self.nodes.branches[level as usize][id].memo {
            UNKNOWN => self.compute_full_future(level, id),
            future => Ok(future),
        }
    }

    fn compute_full_future(&mut self, level: u32, id: Id) -> Result<Id, Paused> {
        let quarters = self.nodes.quarters(level, id);
        let future = match level {
            BASE_LEVEL => self.step_leaves(quarters, 1 << (BASE_LEVEL - 2)),
            _ => self.recurse(level, quarters, Self::full_future, Self::full_future)?,
        };
        self.nodes.branches[level as usize][id].memo = future;
        self.work += 1;
        Ok(future)
    }

    #[inline(always)]
    fn step_leaves(&mut self, [nw, ne, sw, se]: Quarters, generations: u32) -> Id {
        let table = &mut self.nodes.leaves;
        table
            .intern(self.leaves.step([&table[nw], &table[ne], &table[sw], &table[se]], generations))
    }

    /// The diagram above, with `first` and `second` as its arrows.
    #[inline(always)]
    fn recurse(
        &mut self,
        level: u32,
        [nw, ne, sw, se]: Quarters,
        first: impl Fn(&mut Self, u32, Id) -> Result<Id, Paused>,
        second: impl Fn(&mut Self, u32, Id) -> Result<Id, Paused>,
    ) -> Result<Id, Paused> {
        if self.work >= self.budget {
            return Err(Paused { done: 0.0 });
        }
        let below = level - 1;
        let table = &mut self.nodes.branches[below as usize];
        let [_, a1, a2, a3] = table[nw].quarters;
        let [b0, _, b2, b3] = table[ne].quarters;
        let [c0, c1, _, c3] = table[sw].quarters;
        let [d0, d1, d2, _] = table[se].quarters;
        let [north, west, middle, east, south] = table.intern_all([
            Branch::new([a1, b0, a3, b2]),
            Branch::new([a2, a3, c0, c1]),
            Branch::new([a3, b2, c1, d0]),
            Branch::new([b2, b3, d0, d1]),
            Branch::new([c1, d0, c3, d2]),
        ]);
        let nine = [nw, north, ne, west, middle, east, sw, south, se];
        let mut halfway = [EMPTY; 9];
        for (index, &id) in nine.iter().enumerate() {
            halfway[index] = first(self, below, id)
                .map_err(|inner| self.pause(below, &nine, &[], index, inner))?;
        }

        let square = |at: usize| {
            Branch::new([halfway[at], halfway[at + 1], halfway[at + 3], halfway[at + 4]])
        };
        let table = &mut self.nodes.branches[below as usize];
        let four = table.intern_all([square(0), square(1), square(3), square(4)]);
        let mut quarters = [EMPTY; 4];
        for (index, &id) in four.iter().enumerate() {
            quarters[index] = second(self, below, id)
                .map_err(|inner| self.pause(below, &nine, &four, 9 + index, inner))?;
        }
        Ok(self.nodes.branches[below as usize].intern(Branch::new(quarters)))
    }

    /// Records a frame of the recursion that is left with `done` of its 13 squares.
    #[cold]
    fn pause(
        &mut self,
        level: u32,
        nine: &[Id],
        four: &[Id],
        done: usize,
        inner: Paused,
    ) -> Paused {
        let squares = nine.iter().chain(four).copied();
        self.unfinished.extend(squares.clone().map(|id| (level, id)));
        // Empty squares cost nothing. The last four are taken to have cells until they are known.
        let behind = squares.clone().take(done).filter(|&id| id != EMPTY).count();
        let all = squares.filter(|&id| id != EMPTY).count() + 4 - four.len();
        Paused { done: (behind as f32 + inner.done) / all as f32 }
    }
}
