//! HashLife (Gosper, 1984): the future of each distinct square is computed once.
//!
//! News travels at most a cell in a generation, so a square of side 2^k decides its middle half
//! for 2^(k-2) generations. That middle is the square's *future*. Equal squares are one node of a
//! [`Tree`], so a future serves wherever and whenever its square turns up again.
//!
//! | File | Job |
//! | --- | --- |
//! | `leap` | the recursion that takes the whole tree some generations ahead |
//! | `leaves` | its base case: `bit_leaves` in vector instructions, or `state_leaves` |
//! | `memos` | which of the known futures hold for a leap |
//! | `collect` | makes room under the memory limit |
//!
//! This file drives them. A leap runs in slices and unwinds after each; what it has found stays in
//! the memos, so the next slice is soon back at the same place. Collecting, cancelling and reports
//! of progress all happen between slices, and the root changes only when a leap is complete.

mod bit_leaves;
mod collect;
mod leap;
mod leaves;
mod memos;
mod state_leaves;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::StateGrid;
use tilewalk_base::grid::tree::{Branch, EMPTY, Folded, FoldedRef, Id, TREE_NAME, Table, Tree};
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use super::{Allowance, Engine, Leaping, Stepper, Target};
use leap::{Leap, Paused, SliceSize};
use leaves::LeafStepper;
use memos::Memos;

pub(crate) use bit_leaves::BitLeaves;
pub(crate) use state_leaves::StateLeaves;

/// The most futures that a slice computes, which takes some tens of milliseconds.
const SLICE: u64 = 1 << 17;
/// The most nodes in a batch, and the memory that has to be there for each. A slice may pass its
/// budget by a batch on each level.
const LARGEST_BATCH: u64 = 512;
const MEMORY_PER_BATCHED: u64 = 1024 * FUTURE_COST;
/// The most memory that computing a future takes, in bytes.
const FUTURE_COST: u64 = 16 * Table::<Branch>::NODE_COST;
/// The most that setting a cell takes: some nodes on each level.
const EDIT_COST: u64 = 8 * 64 * Table::<Branch>::NODE_COST;

/// More memory than this is left unused, since nodes have numbers of 32 bits.
const MOST_MEMORY: u64 = 64 << 30;
/// The generations of a first leap, which leaves of bits make in one go.
const FIRST_LEAP: u64 = 8;

/// The user is told once memory has filled so often, over so many futures, which take about a second.
const MANY_REFILLS: u32 = 32;
const LONG_WORK: u64 = 1 << 22;

/// A folded pattern on the open plane, and what is known of its future.
pub(crate) struct HashLife<R: LeafStepper> {
    tree: Tree<R::Leaf>,
    rule: Rule,
    generation: u64,
    runtime: Runtime,
    stepper: R,
    memos: Memos,
    /// What it may take of the memory that is spare.
    most_bytes: u64,
    /// What the tree cost when it last had no futures.
    bare_cost: u64,
    /// The generations since the start. Each leap doubles it, so the first ones are cheap, and a
    /// run that is cut short keeps half of what it did.
    age: u64,
    /// The longest leap that memory is thought to allow.
    longest_leap: u64,
    /// The times that memory has filled, counted until the user is told.
    refills: Option<u32>,
    /// The generations that the leap under way has covered, as a guess.
    in_flight: u64,
    /// The number of futures computed.
    work: u64,
    /// The generation and the root before each of the last two leaps.
    earlier: [Option<(u64, (u32, Id))>; 2],
}

impl<R: LeafStepper> HashLife<R> {
    /// Sets a tree up to run from a generation.
    pub(crate) fn new(
        tree: Tree<R::Leaf>,
        rule: &Rule,
        generation: u64,
        runtime: &Runtime,
    ) -> Self {
        debug_assert!(!rule.is_bounded());
        Self {
            most_bytes: MOST_MEMORY,
            bare_cost: tree.nodes.cost(),
            tree,
            runtime: runtime.clone(),
            stepper: R::new(rule),
            rule: rule.clone(),
            generation,
            memos: Memos::default(),
            age: 0,
            longest_leap: u64::MAX,
            refills: Some(0),
            in_flight: 0,
            work: 0,
            earlier: [None; 2],
        }
    }

    /// The length of the next leap, with so many generations to go.
    fn next_leap(&self, remaining: u64) -> u64 {
        let doubling = 1 << self.age.max(FIRST_LEAP).ilog2();
        if remaining / 2 < doubling { remaining } else { doubling }.min(self.longest_leap)
    }

    /// The root with enough empty space around it for its future to hold all that can grow.
    fn padded_root(&mut self, generations: u64) -> (u32, Id) {
        let (mut level, mut root) = self.tree.root();
        // The cells then lie in the middle quarter, an eighth of the side from the future's edge.
        let wanted = (level + 2).max(u128::from(generations).next_power_of_two().ilog2() + 3);
        while level < wanted {
            (level, root) = (level + 1, self.tree.nodes.surround(level, root));
        }
        (level, root)
    }

    /// The bytes that it could grow to, beside all else that the job holds.
    fn limit(&self) -> u64 {
        (self.tree.memory.bytes() + self.runtime.spare_memory()).min(self.most_bytes)
    }

    /// The bytes that are left under a limit.
    fn room(&self, limit: u64) -> u64 {
        limit.saturating_sub(self.tree.nodes.cost())
    }

    /// Collects garbage if memory is nearly full. If that frees little, the leap under way is
    /// given up for one of half the length; and if it was of one generation, nothing helps.
    fn make_room(&mut self, unfinished: &[(u32, Id)], generations: u64, limit: u64) -> Result<()> {
        if self.room(limit) > limit / 32 {
            return Ok(());
        }
        self.count_refill(limit);
        self.collect(unfinished);
        if self.room(limit) > limit / 4 {
            return Ok(());
        }
        self.forget();
        (self.longest_leap, self.in_flight) = ((generations / 2).max(1), 0);
        let is_stuck = generations == 1 && !unfinished.is_empty();
        if is_stuck { Err(self.runtime.out_of_memory(TREE_NAME)) } else { Ok(()) }
    }

    fn count_refill(&mut self, limit: u64) {
        self.refills = self.refills.map(|count| count + 1);
        let is_due = self.work >= LONG_WORK && limit < self.most_bytes;
        if self.refills.take_if(|count| is_due && *count >= MANY_REFILLS).is_some() {
            self.runtime.warn_of_memory(
                "HashLife keeps forgetting what it may have to compute again, so a higher limit may be far faster",
            );
        }
    }

    fn collect(&mut self, unfinished: &[(u32, Id)]) {
        collect::collect(&mut self.tree, &mut self.memos, unfinished);
        self.tree.memory.record(self.tree.nodes.cost());
        self.earlier = [None; 2];
    }
}

impl<R: LeafStepper> Leaping for HashLife<R> {
    fn leap(&mut self, end: u64, budget: u64) -> Result<()> {
        self.runtime.check_cancelled()?;
        let generations = self.next_leap(end - self.generation);
        let (level, root) = self.padded_root(generations);
        let is_odd = self.rule.is_flashing() && !self.generation.is_multiple_of(2);
        self.memos.prepare(&mut self.tree.nodes, generations, is_odd);

        let limit = self.limit();
        let size = SliceSize {
            budget: budget.min(self.room(limit) / FUTURE_COST).clamp(1, SLICE),
            batch: (limit / MEMORY_PER_BATCHED).clamp(1, LARGEST_BATCH) as usize,
        };
        let leaves = (&self.stepper, self.runtime.level);
        let mut leap = Leap::new(&mut self.tree.nodes, &mut self.memos, leaves, size);
        let outcome = leap.partial_future(level, root);
        let (work, unfinished) = leap.finish();
        self.work += work;
        self.tree.memory.record(self.tree.nodes.cost());

        match outcome {
            Ok(future) => {
                self.in_flight = 0;
                let before = (self.generation, self.tree.root());
                self.tree.set_root(level - 1, future)?;
                self.earlier = [Some(before), self.earlier[0]];
                self.generation += generations;
                self.age += generations;
                if generations == self.longest_leap && self.room(limit) > limit / 2 {
                    self.longest_leap = generations.saturating_mul(2);
                }
            }
            Err(Paused { done }) => {
                self.in_flight = ((generations as f64 * done) as u64).min(generations - 1);
            }
        }
        self.make_room(&unfinished, generations, limit)
    }

    fn limit_memory(&mut self, most_bytes: u64) {
        self.most_bytes = most_bytes;
    }
}

impl<R: LeafStepper> Stepper for HashLife<R> {
    fn engine(&self) -> Engine {
        Engine::HashLife
    }

    fn rule(&self) -> Rule {
        self.rule.clone()
    }

    fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    fn set_runtime(&mut self, runtime: &Runtime) {
        self.runtime = runtime.clone();
        runtime.adopt(&mut self.tree.memory);
    }

    fn run(&mut self, target: Target, allowance: Allowance) -> Result<()> {
        let end = target.end.min(self.generation.saturating_add(allowance.generations));
        self.leap(end, allowance.work)?;
        target.report(self.progress(), &self.runtime)
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn progress(&self) -> u64 {
        self.generation + self.in_flight
    }

    /// The futures computed.
    fn work(&self) -> u64 {
        self.work
    }

    fn forget(&mut self) {
        self.memos.forget(&mut self.tree.nodes);
        self.collect(&[]);
        self.bare_cost = self.tree.nodes.cost();
    }

    fn learned_bytes(&self) -> u64 {
        self.tree.nodes.cost().saturating_sub(self.bare_cost)
    }

    fn is_settled(&self) -> bool {
        let two_ago = self.generation.checked_sub(2).map(|then| (then, self.tree.root()));
        self.tree.root().1 == EMPTY || two_ago.is_some() && self.earlier.contains(&two_ago)
    }

    fn population(&self) -> u128 {
        match self.rule.is_history() {
            true => self.state_counts().into_iter().step_by(2).sum(),
            false => self.tree.population(),
        }
    }

    fn bounds(&self) -> Option<Bounds> {
        if !self.rule.is_history() {
            return self.tree.bounds();
        }
        // The live cells take less memory than all do, which has been granted.
        let unlimited = Runtime::new().max_memory(u64::MAX);
        R::folded(&self.tree)
            .select(|state| self.rule.is_occupied(state), &unlimited)
            .ok()?
            .bounds()
    }

    fn chunk_count(&self) -> u64 {
        self.tree.chunk_count()
    }

    fn state_counts(&self) -> Vec<u128> {
        self.tree.state_counts()[1..self.rule.states().into()].to_vec()
    }

    fn state(&self, cell: Cell) -> u8 {
        self.tree.get(cell)
    }

    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        if self.runtime.check_memory(EDIT_COST, TREE_NAME).is_err() {
            self.forget();
        }
        self.runtime.check_memory(EDIT_COST, TREE_NAME)?;
        self.earlier = [None; 2];
        self.tree.set(cell, state)?;
        self.tree.reserve_nodes()
    }

    fn to_states(&self, within: Option<Bounds>) -> Result<StateGrid> {
        self.tree.unfold(within, &self.runtime)
    }

    fn to_tree(&self, _: u64) -> Result<Folded> {
        R::folded(&self.tree).try_clone(&self.runtime)
    }

    fn tree(&self) -> Option<FoldedRef<'_>> {
        Some(R::folded(&self.tree))
    }

    fn check_clone(&self) -> Result<()> {
        self.tree.check_clone(&self.runtime)
    }

    fn boxed_clone(&self) -> Box<dyn Stepper> {
        Box::new(Self::new(self.tree.clone(), &self.rule, self.generation, &self.runtime))
    }
}
