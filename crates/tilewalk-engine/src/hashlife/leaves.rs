//! The base case of the recursion, which is all that depends on the rule.

use fearless_simd::Level;
use tilewalk_base::grid::tree::{FoldedRef, LeafNode, Tree};
use tilewalk_base::rule::Rule;

/// Steps one kind of leaf under a rule.
pub(crate) trait LeafStepper: Send + Sync + 'static {
    type Leaf: LeafNode;

    /// The level of four leaves.
    const BASE_LEVEL: u32 = Self::Leaf::LEVEL + 1;

    fn new(rule: &Rule) -> Self;

    /// Says which kind of tree its leaves make.
    fn folded(tree: &Tree<Self::Leaf>) -> FoldedRef<'_>;

    /// The middle of four leaves after some generations, at most half the side of one.
    fn step(
        &self,
        leaves: &[Self::Leaf; 4],
        generations: u32,
        is_odd: bool,
        level: Level,
    ) -> Self::Leaf;
}
