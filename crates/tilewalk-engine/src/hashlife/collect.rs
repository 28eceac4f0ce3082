//! Garbage collection, by marking and compacting.
//!
//! A node's quarters and its futures all lie one level below it. So marking is one pass down the
//! levels, and renumbering one pass up.

use tilewalk_base::grid::tree::{Branch, EMPTY, Id, LeafNode, Tree, UNKNOWN};

use super::memos::Memos;

/// Keeps the nodes that the root and the `unfinished` ones lead to, through quarters and futures.
pub(super) fn collect<L: LeafNode>(
    tree: &mut Tree<L>,
    memos: &mut Memos,
    unfinished: &[(u32, Id)],
) {
    let (root_level, root) = tree.root();
    let nodes = &mut tree.nodes;
    let upper_levels = L::LEVEL as usize + 1..nodes.branches.len();
    memos.partial.resize_with(upper_levels.end, Vec::new);

    let mut kept: Vec<_> = nodes.branches.iter().map(|table| vec![false; table.len()]).collect();
    kept[L::LEVEL as usize] = vec![false; nodes.leaves.len()];
    kept.iter_mut().for_each(|marks| marks[EMPTY as usize] = true);
    for &(level, id) in unfinished.iter().chain([&(root_level, root)]) {
        kept[level as usize][id as usize] = true;
    }
    for level in upper_levels.clone().rev() {
        let (lower, upper) = kept.split_at_mut(level);
        for (id, _) in (0..).zip(&upper[0]).filter(|&(_, &is_kept)| is_kept) {
            let Branch { quarters, memo } = nodes.branches[level][id];
            let partial = memos.partial[level].get(id as usize).copied();
            let futures = partial.into_iter().chain([memo]).filter(|&future| future != UNKNOWN);
            for below in futures.chain(quarters) {
                lower[level - 1][below as usize] = true;
            }
        }
    }

    let marks = &kept[L::LEVEL as usize];
    nodes.leaves.retain(|id, leaf| marks[id as usize].then_some(leaf));
    let mut new_root = root;
    for level in upper_levels {
        let (marks, numbers) = (&kept[level], new_numbers(&kept[level - 1]));
        let renumber = |id: Id| if id == UNKNOWN { id } else { numbers[id as usize] };
        nodes.branches[level].retain(|id, Branch { quarters, memo }| {
            let renumbered = || Branch { quarters: quarters.map(renumber), memo: renumber(memo) };
            marks[id as usize].then(renumbered)
        });
        let futures = memos.partial[level].iter().zip(marks).filter(|&(_, &is_kept)| is_kept);
        memos.partial[level] = futures.map(|(&future, _)| renumber(future)).collect();
        if level == root_level as usize {
            new_root = new_numbers(marks)[root as usize];
        }
    }
    tree.renumber_root(new_root);
}

/// For each node, the number of those before it that are kept.
fn new_numbers(marks: &[bool]) -> Vec<Id> {
    let count =
        |before: &mut Id, &is_kept| Some(std::mem::replace(before, *before + Id::from(is_kept)));
    marks.iter().scan(0, count).collect()
}
