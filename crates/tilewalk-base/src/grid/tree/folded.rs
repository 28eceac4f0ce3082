//! A tree of either kind of leaf.

use super::{Leaf, StateLeaf, Tree};
use crate::error::Result;
use crate::geometry::{Bounds, Cell, Symmetry};
use crate::grid::{Grid, StateGrid};
use crate::rule::Rule;
use crate::runtime::Runtime;

/// Folded cells, as bits or as states.
#[derive(Clone, Copy, Debug)]
pub enum Folded<Bits = Tree<Leaf>, States = Tree<StateLeaf>> {
    /// Those of a [two-state rule](Rule::two_state).
    Bits(Bits),
    /// Those of any other.
    States(States),
}

/// The same, borrowed.
pub type FoldedRef<'a> = Folded<&'a Tree<Leaf>, &'a Tree<StateLeaf>>;

/// Evaluates an expression with the tree of either kind.
macro_rules! either {
    ($folded:expr, |$tree:ident| $body:expr) => {
        match $folded {
            Folded::Bits($tree) => $body,
            Folded::States($tree) => $body,
        }
    };
}

impl From<Tree<Leaf>> for Folded {
    fn from(tree: Tree<Leaf>) -> Self {
        Self::Bits(tree)
    }
}

impl From<Tree<StateLeaf>> for Folded {
    fn from(tree: Tree<StateLeaf>) -> Self {
        Self::States(tree)
    }
}

impl Folded {
    /// Folds planes for a rule. It stops as soon as the tree passes `most_bytes`.
    pub fn of(planes: &[Grid], rule: &Rule, most_bytes: u64, runtime: &Runtime) -> Result<Self> {
        match rule.two_state() {
            Some(_) => Tree::from_planes(planes, most_bytes, runtime).map(Self::Bits),
            None => Tree::from_planes(planes, most_bytes, runtime).map(Self::States),
        }
    }

    /// The same cells in the kind of tree that a rule needs. As bits, the odd states are occupied.
    pub fn for_rule(self, rule: &Rule, runtime: &Runtime) -> Result<Self> {
        match (self, rule.two_state()) {
            (Self::States(tree), Some(_)) => tree.map_states(&|it| it, runtime).map(Self::Bits),
            (Self::Bits(tree), None) => tree.map_states(&|it| it, runtime).map(Self::States),
            (fitting, _) => Ok(fitting),
        }
    }

    /// Borrows it.
    pub fn as_ref(&self) -> FoldedRef<'_> {
        match self {
            Self::Bits(tree) => Folded::Bits(tree),
            Self::States(tree) => Folded::States(tree),
        }
    }

    /// See [`Tree::union`].
    pub fn union(&self, other: &Self, runtime: &Runtime) -> Result<Self> {
        match (self, other) {
            (Self::Bits(ours), Self::Bits(theirs)) => ours.union(theirs, runtime).map(Self::Bits),
            (Self::States(ours), Self::States(theirs)) => {
                ours.union(theirs, runtime).map(Self::States)
            }
            _ => unreachable!("both were folded for one rule"),
        }
    }
}

impl FoldedRef<'_> {
    /// See [`Tree::unfold`].
    pub fn unfold(self, within: Option<Bounds>, runtime: &Runtime) -> Result<StateGrid> {
        either!(self, |tree| tree.unfold(within, runtime))
    }

    /// See [`Tree::transformed`].
    pub fn transformed(
        self,
        symmetry: Symmetry,
        offset: Cell,
        runtime: &Runtime,
    ) -> Result<Folded> {
        either!(self, |tree| tree.transformed(symmetry, offset, runtime).map(Folded::from))
    }

    /// See [`Tree::cropped`].
    pub fn cropped(self, bounds: Bounds, runtime: &Runtime) -> Result<Folded> {
        either!(self, |tree| tree.cropped(bounds, runtime).map(Folded::from))
    }

    /// A copy, if it fits the memory limit.
    pub fn try_clone(self, runtime: &Runtime) -> Result<Folded> {
        either!(self, |tree| tree.check_clone(runtime).map(|()| tree.clone().into()))
    }

    /// The cells whose states are wanted.
    pub fn select(self, is_wanted: impl Fn(u8) -> bool, runtime: &Runtime) -> Result<Tree> {
        either!(self, |tree| tree.map_states(&|state| is_wanted(state).into(), runtime))
    }

    /// See [`Tree::chunk_count`].
    pub fn chunk_count(self) -> u64 {
        either!(self, |tree| tree.chunk_count())
    }

    /// The highest state that a cell may have.
    pub fn highest(self) -> u8 {
        let Self::States(tree) = self else { return 1 };
        tree.state_counts().iter().rposition(|&count| count > 0).unwrap_or(0) as u8
    }
}
