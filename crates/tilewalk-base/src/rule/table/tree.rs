//! A rule as a decision tree, and the `@TREE` section that spells one out.

use super::line::Line;
use crate::error::{Error, Result};
use crate::geometry::Cell;
use crate::runtime::{Reservation, Runtime};

/// The cells that a `@TREE` asks for in turn. One of four neighbors starts at the fifth.
const TREE_ORDER: [(i64, i64); 9] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

/// What errors call it.
pub(super) const NAME: &str = "the rule's table";

/// Asks for the state of one cell after another, and then knows the next state of the middle one.
#[derive(Debug)]
pub struct DecisionTree {
    pub(super) states: u16,
    pub(super) offsets: Vec<Cell>,
    /// Each node has a branch for each state: where the next node starts, or at last the answer.
    pub(super) branches: Vec<u32>,
    pub(super) root: u32,
    pub(super) memory: Reservation,
}

impl DecisionTree {
    /// The number of states.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// The cells that it asks for, in order, counted from the middle one.
    pub fn offsets(&self) -> &[Cell] {
        &self.offsets
    }

    /// The next state, given that of the cell with each index in [`Self::offsets`].
    pub fn next(&self, state: impl Fn(usize) -> u8) -> u8 {
        self.walk((0..self.offsets.len()).map(state))
    }

    /// The same from the states in order.
    #[inline(always)]
    pub fn walk(&self, states: impl IntoIterator<Item = u8>) -> u8 {
        let follow = |node: u32, state: u8| self.branches[node as usize + usize::from(state)];
        states.into_iter().fold(self.root, follow) as u8
    }
}

impl PartialEq for DecisionTree {
    fn eq(&self, other: &Self) -> bool {
        (self.states, &self.offsets, &self.branches)
            == (other.states, &other.offsets, &other.branches)
    }
}

pub(super) fn read<'a>(
    heading: Line,
    lines: impl Iterator<Item = Line<'a>>,
    runtime: &Runtime,
) -> Result<DecisionTree> {
    let (mut states, mut neighbors, mut count) = (None, None, None);
    let (mut branches, mut depths, mut memory) = (Vec::new(), Vec::new(), runtime.reservation());
    let mut last = heading;
    for line in lines {
        let value_of = |key| line.value_of(key).filter(|_| depths.is_empty());
        if let Some(value) = value_of("num_states") {
            states = Some(line.number(value, 2..=256, "a number of states")?);
        } else if let Some(value) = value_of("num_neighbors") {
            let number = value.parse().ok().filter(|number| [4, 8].contains(number));
            neighbors = Some(number.ok_or_else(|| line.expected(value, "4 or 8"))?);
        } else if let Some(value) = value_of("num_nodes") {
            count = Some(line.number(value, 1..=u32::MAX >> 8, "a number of nodes")? as usize);
        } else if let (Some(states), Some(neighbors), Some(count)) = (states, neighbors, count) {
            if depths.len() == count {
                return Err(line.expected(line.text, &format!("only {count} nodes")));
            }
            memory.make_room(&mut branches, states as usize, NAME)?;
            depths.push(read_node(line, (states, neighbors), &depths, &mut branches)?);
        } else {
            return Err(
                line.expected(line.text, "`num_states=`, `num_neighbors=` and `num_nodes=`")
            );
        }
        last = line;
    }
    match (states, neighbors, depths.last()) {
        (Some(states), Some(neighbors), Some(&depth))
            if depth == neighbors + 1 && count == Some(depths.len()) =>
        {
            let order = TREE_ORDER.iter().skip(8 - neighbors as usize);
            let offsets = order.map(|&(x, y)| Cell::new(x, y)).collect();
            let root = branches.len() as u32 - states;
            Ok(DecisionTree { states: states as u16, offsets, branches, root, memory })
        }
        _ => {
            let message = format!("the tree ends after {} nodes, before its root", depths.len());
            Err(last.blame(last.text, Error::input(message).with_help("the file may be cut")))
        }
    }
}

/// Adds the branches of a node, and gives its depth. `depths` are those of the nodes before it.
fn read_node(
    line: Line,
    (states, neighbors): (u32, u32),
    depths: &[u32],
    branches: &mut Vec<u32>,
) -> Result<u32> {
    let words = Vec::from_iter(line.words().take(states as usize + 2));
    if words.len() != states as usize + 1 {
        return Err(line.expected(line.text, &format!("a depth and {states} branches")));
    }
    let depth = line.number(words[0], 1..=neighbors + 1, "a depth")?;
    for &word in &words[1..] {
        let node =
            word.parse().ok().filter(|&node: &u32| depths.get(node as usize) == Some(&(depth - 1)));
        branches.push(match (depth, node) {
            (1, _) => line.number(word, 0..=states - 1, "a state")?,
            (_, Some(node)) => node * states,
            _ => {
                return Err(line.expected(word, &format!("an earlier node of depth {}", depth - 1)));
            }
        });
    }
    Ok(depth)
}
