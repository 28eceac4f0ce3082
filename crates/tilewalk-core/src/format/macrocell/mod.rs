//! Golly's macrocell files: a quadtree whose equal branches are written once.
//!
//! ```text
//! [M2]
//! #R B3/S23
//! $$$$$$$.*$     node 1: 8 x 8 cells, each row ended by `$`
//! ..*$***$       node 2
//! 4 0 1 0 2      node 3, of side 2^4: north-west, north-east, south-west, south-east; 0 is empty
//! ```
//!
//! The last node is the root. Files from Golly's engines for many states have no leaves of 8 x 8,
//! but go down to level 1, whose four numbers are states. A tiny file can hold trillions of cells,
//! so it is read into a [`Tree`] and written from one.
//!
//! A file that is cut mostly has nodes that its last does not use. Since it may also end on a
//! whole branch, our first line counts the nodes: `[M2] (tilewalk) 3 nodes`.

mod write;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::tree::{Folded, Id, LEAF_LEVEL, Leaf, LeafNode, StateLeaf, Tree};
use tilewalk_base::grid::{Grid, too_far};
use tilewalk_base::runtime::Runtime;

use super::hints::Hints;
use super::rle::Header;
use super::values::{generation, number, second_pattern, unexpected};
use super::{HighestState, ParsedPattern, Placement};
use crate::input::{Line, Lines};

pub use write::write;

/// What stands before each line of a table. Golly takes them for comments.
const TABLE_SIGN: &str = "#@ ";

const SIGNATURE: &str = "[M2] (tilewalk) ";

/// The level of the file's leaves, four of which make one of ours.
const BLOCK_LEVEL: u32 = LEAF_LEVEL - 1;
/// Only empty space can need more levels than this.
const TOP_LEVEL: u32 = 126;

/// A node as the file numbers it.
#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    /// Below a leaf its cells: a byte for each row of bits, or for each state. Or its number in the tree.
    content: u64,
    is_used: bool,
}

struct Reader {
    /// Of bits, unless the first node is of level 1.
    tree: Folded,
    nodes: Vec<Node>,
}

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut header = Header::default();
    let mut reader =
        Reader { tree: Folded::Bits(Tree::new(runtime)), nodes: vec![Node::default()] };
    let mut memory = runtime.reservation();
    let (mut count, mut has_frames, mut ends_with_block) = (None, false, false);
    while let Some(line) = lines.next()? {
        memory.make_room(&mut reader.nodes, 1, "the nodes of the macrocell")?;
        match line.text.trim_ascii() {
            [b'#', b'R', text @ ..] => header.read_rule(line, text, hints)?,
            [b'#', b'@', text @ ..] => {
                let tables = &mut header.notes.annotations.tables;
                tables.push(line.number, text.strip_prefix(b" ").unwrap_or(text));
                memory.grow(2 * text.len() as u64, "the rule's table")?;
            }
            [b'#', b'G', text @ ..] => header.generation = generation(line, text)?,
            [] => {}
            [b'[', b'M', b'2', b']', ..] if reader.nodes.len() > 1 => {
                return Err(second_pattern(line));
            }
            text @ [b'[', b'M', b'2', b']', ..] => {
                let digits = text
                    .strip_prefix(SIGNATURE.as_bytes())
                    .and_then(|it| it.strip_suffix(b" nodes"));
                count =
                    digits.map(|digits| number::<usize>(line, digits, "a count")).transpose()?;
            }
            text if text.starts_with(b"#FRAME") => {
                has_frames = true;
                header.notes.annotations.skip(line.number, text);
            }
            text @ [b'#', ..] => header.notes.annotations.add_comment(text),
            text @ [b'0'..=b'9', ..] => {
                if reader.nodes.len() == 1 && text.starts_with(b"1 ") {
                    reader.tree = Folded::States(Tree::new(runtime));
                }
                reader.read_branch(line, text, &mut header.highest)?;
                ends_with_block = false;
            }
            text if matches!(reader.tree, Folded::States(_)) => {
                return Err(unexpected(line, text, "a level and four numbers"));
            }
            text => {
                reader.nodes.push(Node {
                    level: BLOCK_LEVEL,
                    content: block(line, text)?,
                    is_used: false,
                });
                ends_with_block = true;
            }
        }
        match &mut reader.tree {
            Folded::Bits(tree) => tree.reserve_nodes()?,
            Folded::States(tree) => tree.reserve_nodes()?,
        }
    }
    let (nodes, found) = (&reader.nodes, reader.nodes.len() - 1);
    let unused = (1..found).find(|&node| !nodes[node].is_used && !has_frames);
    let has_header = header.notes.annotations.rule.is_some() && lines.is_line_ended();
    let sign = match (count, unused) {
        (Some(count), _) if found < count => format!("after {found} of {count} nodes"),
        (_, Some(node)) => format!("before its node {node} is used"),
        _ if ends_with_block => "with a leaf".into(),
        (None, _) if found == 0 && !has_header => "before its first node".into(),
        _ => String::new(),
    };
    if !sign.is_empty() {
        let error = Error::input(format!("the macrocell ends {sign}"));
        return Err(error.with_help("the file is cut; save or copy it again"));
    }
    let tree = Some(reader.into_tree()?);
    Ok(ParsedPattern { tree, placement: Placement::Fixed, ..header.with_cells(Grid::new()) })
}

fn block(line: Line, text: &[u8]) -> Result<u64> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for (index, symbol) in text.iter().enumerate() {
        match symbol {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => (cells, x) = (cells | 1 << (8 * y + x), x + 1),
            _ => {
                return Err(unexpected(
                    line,
                    &text[index..],
                    "a leaf of 8 x 8 in `.`, `*` and `$`",
                ));
            }
        }
    }
    Ok(cells)
}

impl Reader {
    fn read_branch(&mut self, line: Line, text: &[u8], highest: &mut HighestState) -> Result<()> {
        let fields = text.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty());
        let [level_field, nw, ne, sw, se] = fields.take(6).collect::<Vec<_>>()[..] else {
            return Err(line.blame(text, Error::input("expected a level and four node numbers")));
        };
        let lowest = if let Folded::Bits(_) = self.tree { LEAF_LEVEL } else { 1 };
        let level = match number(line, level_field, "a level")? {
            level if level > TOP_LEVEL => return Err(line.blame(level_field, too_far())),
            level if level >= lowest => level,
            _ => {
                return Err(line.blame(
                    level_field,
                    Error::input(format!("expected a level of {lowest} or more")),
                ));
            }
        };
        let mut quarters = [0; 4];
        for (quarter, field) in quarters.iter_mut().zip([nw, ne, sw, se]) {
            *quarter = match level {
                1 => {
                    let state = number(line, field, "a state up to 255")?;
                    highest.note(state, || line.location(field));
                    state.into()
                }
                _ => self.child(line, field, level - 1)?,
            };
        }
        let node = self.join(level, quarters);
        self.nodes.push(node);
        Ok(())
    }

    /// The content of the node that `field` names.
    fn child(&mut self, line: Line, field: &[u8], level: u32) -> Result<u64> {
        let index: usize = number(line, field, "a node number")?;
        let child = self.nodes.get_mut(index).filter(|child| index == 0 || child.level == level);
        let content = child.map(|child| {
            child.is_used = true;
            child.content
        });
        content.ok_or_else(|| {
            let message = format!("expected 0 or the number of an earlier node of level {level}");
            line.blame(field, Error::input(message))
        })
    }

    fn join(&mut self, level: u32, quarters: [u64; 4]) -> Node {
        let (bytes, ids) = (quarters.map(u64::to_le_bytes), quarters.map(|id| id as Id));
        let content = match (&mut self.tree, level) {
            (Folded::Bits(tree), LEAF_LEVEL) => {
                let row = |y: usize| [bytes[y / 8 * 2][y % 8], bytes[y / 8 * 2 + 1][y % 8]];
                tree.nodes.leaves.intern(Leaf::from_fn(|y| u16::from_le_bytes(row(y))))
            }
            (Folded::Bits(tree), _) => tree.nodes.join(level, ids),
            (Folded::States(_), 1) => u32::from_le_bytes(quarters.map(|state| state as u8)),
            (Folded::States(tree), StateLeaf::LEVEL) => {
                let state = |x: usize, y: usize| bytes[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
                tree.nodes.leaves.intern(StateLeaf::from_states(state))
            }
            (Folded::States(tree), _) => tree.nodes.join(level, ids),
        };
        Node { level, content: content.into(), is_used: false }
    }

    fn into_tree(mut self) -> Result<Folded> {
        let root = self.nodes[self.nodes.len() - 1];
        match &mut self.tree {
            Folded::Bits(tree) => set_root(tree, root)?,
            Folded::States(tree) => set_root(tree, root)?,
        }
        Ok(self.tree)
    }
}

fn set_root<L: LeafNode>(tree: &mut Tree<L>, Node { level, content, .. }: Node) -> Result<()> {
    if content == 0 {
        return Ok(());
    } else if level > L::LEVEL {
        return tree.set_root(level, content as Id);
    }
    // A root of a leaf or less is set cell by cell. A file of bits does not end with a block.
    let (leaf, side) = ((level == L::LEVEL).then(|| tree.nodes.leaves[content as Id]), 1 << level);
    (0..side * side).try_for_each(|place| {
        let (x, y) = (place % side, place / side);
        let state = leaf.map_or_else(|| content.to_le_bytes()[place], |leaf| leaf.state(x, y));
        let half = side as i64 / 2;
        tree.set(Cell::new(x as i64 - half, y as i64 + 1 - half), state)
    })
}
