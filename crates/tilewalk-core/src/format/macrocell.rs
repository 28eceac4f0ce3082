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

use std::io::Write;

use rustc_hash::FxHashMap;
use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::tree::{EMPTY, Fold, Id, LEAF_LEVEL, Leaf, Tree};
use tilewalk_base::grid::{Grid, too_far};
use tilewalk_base::runtime::{Reservation, Runtime};

use super::hints::Hints;
use super::rle::Header;
use super::values::{generation, number, second_pattern, unexpected};
use super::{ParsedPattern, Placement, Preamble};
use crate::input::{Line, Lines};

const SIGNATURE: &str = "[M2] (tilewalk) ";

/// The level of the file's leaves, four of which make one of ours.
const BLOCK_LEVEL: u32 = LEAF_LEVEL - 1;
/// Only empty space can need more levels than this.
const TOP_LEVEL: u32 = 126;
/// The state of a History rule that kills its neighbors.
const BOUNDARY_STATE: u64 = 6;

/// What a block that was written takes while its map doubles, in bytes.
const BLOCK_COST: u64 = 64;

/// A node as the file numbers it.
#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    /// Up to `BLOCK_LEVEL` its cells, a byte for each row. Above that, its number in the tree.
    content: u64,
    is_used: bool,
}

struct Reader {
    tree: Tree,
    nodes: Vec<Node>,
    is_history: bool,
}

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut header = Header::default();
    let mut reader =
        Reader { tree: Tree::new(runtime), nodes: vec![Node::default()], is_history: false };
    let mut memory = runtime.reservation();
    let (mut count, mut has_frames, mut ends_with_block) = (None, false, false);
    while let Some(line) = lines.next()? {
        memory.make_room(&mut reader.nodes, 1, "the nodes of the macrocell")?;
        match line.text.trim_ascii() {
            [b'#', b'R', text @ ..] => {
                header.read_rule(line, text, hints)?;
                reader.is_history = header.is_history;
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
                reader.read_branch(line, text)?;
                ends_with_block = false;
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
        reader.tree.reserve_nodes()?;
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
    fn read_branch(&mut self, line: Line, text: &[u8]) -> Result<()> {
        let fields = text.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty());
        let [level_field, nw, ne, sw, se] = fields.take(6).collect::<Vec<_>>()[..] else {
            return Err(line.blame(text, Error::input("expected a level and four node numbers")));
        };
        let level = match number(line, level_field, "a level")? {
            0 => return Err(line.blame(level_field, Error::input("expected a level of 1 or more"))),
            level @ 1..=TOP_LEVEL => level,
            _ => return Err(line.blame(level_field, too_far())),
        };
        let mut quarters = [0; 4];
        for (quarter, field) in quarters.iter_mut().zip([nw, ne, sw, se]) {
            *quarter = match level {
                1 => self.cell(line, text, number(line, field, "a state")?)?,
                _ => self.child(line, field, level - 1)?,
            };
        }
        let node = self.join(level, quarters);
        self.nodes.push(node);
        Ok(())
    }

    /// 1 if a state is occupied, and 0 if it is empty.
    fn cell(&self, line: Line, text: &[u8], state: u64) -> Result<u64> {
        let (message, help) = match state {
            0 | 1 => return Ok(state),
            ..BOUNDARY_STATE if self.is_history => return Ok(state % 2),
            BOUNDARY_STATE if self.is_history => (
                "a cell of state 6, which kills its neighbors",
                "two states cannot run it; clear such cells in Golly",
            ),
            _ => (
                "a node of a macrocell with more than two states",
                "tilewalk runs only rules with two states",
            ),
        };
        Err(line.blame(text, Error::input(message).with_help(help)))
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

    fn join(&mut self, level: u32, quarters @ [nw, ne, sw, se]: [u64; 4]) -> Node {
        let content = if level <= BLOCK_LEVEL {
            let half = 1 << (level - 1);
            nw | ne << half | (sw | se << half) << (8 * half)
        } else if level == LEAF_LEVEL {
            let [nw, ne, sw, se] = quarters.map(u64::to_le_bytes);
            let row = |y: usize| if y < 8 { [nw[y], ne[y]] } else { [sw[y - 8], se[y - 8]] };
            self.tree.nodes.leaves.intern(Leaf::from_fn(|y| u16::from_le_bytes(row(y)))).into()
        } else {
            self.tree.nodes.join(level, quarters.map(|id| id as Id)).into()
        };
        Node { level, content, is_used: false }
    }

    fn into_tree(mut self) -> Result<Tree> {
        let Node { level, content, .. } = self.nodes[self.nodes.len() - 1];
        if content == EMPTY.into() {
            return Ok(self.tree);
        } else if level > LEAF_LEVEL {
            self.tree.set_root(level, content as Id)?;
            return Ok(self.tree);
        }
        // A root of a leaf or less is set cell by cell.
        let row = |y: usize| match level {
            LEAF_LEVEL => self.tree.nodes.leaves[content as Id].row(y),
            _ => content.to_le_bytes().get(y).map_or(0, |&row| row.into()),
        };
        let (cells, half) = (Leaf::from_fn(row), 1 << (level - 1));
        for (x, y) in (0..2 * half).flat_map(|x| (0..2 * half).map(move |y| (x, y))) {
            let cell = Cell::new(x - half, y + 1 - half);
            self.tree.set(cell, cells.row(y as usize) >> x & 1 == 1)?;
        }
        Ok(self.tree)
    }
}

/// Writes a tree as a macrocell file.
pub fn write(
    tree: &Tree,
    preamble: &Preamble,
    out: &mut dyn Write,
    runtime: &Runtime,
) -> Result<()> {
    let write_nodes = |out: &mut dyn Write| {
        let (blocks, memory) = (FxHashMap::default(), runtime.reservation());
        let (_, writer) = tree.fold(Writer { out, outcome: Ok(()), count: 0, blocks, memory });
        writer.outcome.map(|()| writer.count)
    };
    writeln!(out, "{SIGNATURE}{} nodes", write_nodes(&mut std::io::sink())?)?;
    preamble.rule.iter().try_for_each(|rule| writeln!(out, "#R {rule}"))?;
    if preamble.generation > 0 {
        writeln!(out, "#G {}", preamble.generation)?;
    }
    preamble.write_comments(out)?;
    write_nodes(out).map(drop)
}

/// Folds each node into the number of its line.
struct Writer<'a> {
    out: &'a mut dyn Write,
    outcome: Result<()>,
    count: u64,
    blocks: FxHashMap<[u8; 8], u64>,
    memory: Reservation,
}

impl Writer<'_> {
    fn write_node(&mut self, line: std::fmt::Arguments) -> u64 {
        if self.outcome.is_ok() {
            self.outcome = writeln!(self.out, "{line}").map_err(Error::from);
        }
        self.count += 1;
        self.count
    }

    fn write_block(&mut self, rows: [u8; 8]) -> u64 {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else { return 0 };
        if let Some(&number) = self.blocks.get(&rows) {
            return number;
        }
        let mut text = String::new();
        for row in &rows[..=last] {
            let columns = 0..u8::BITS - row.leading_zeros();
            text.extend(columns.map(|x| if row >> x & 1 == 1 { '*' } else { '.' }).chain(['$']));
        }
        let number = self.write_node(format_args!("{text}"));
        let (count, capacity) = (self.blocks.len(), self.blocks.capacity());
        if count == capacity && self.outcome.is_ok() {
            self.outcome =
                self.memory.resize(count as u64 * BLOCK_COST, "the blocks of the macrocell");
        }
        if self.outcome.is_ok() {
            self.blocks.insert(rows, number);
        }
        number
    }
}

impl Fold for Writer<'_> {
    type Value = u64;

    fn leaf(&mut self, leaf: &Leaf) -> u64 {
        let quarters = [(0, 0), (8, 0), (0, 8), (8, 8)].map(|(x, top)| {
            self.write_block(std::array::from_fn(|y| (leaf.row(top + y) >> x) as u8))
        });
        self.branch(LEAF_LEVEL, quarters)
    }

    fn branch(&mut self, level: u32, [nw, ne, sw, se]: [u64; 4]) -> u64 {
        self.write_node(format_args!("{level} {nw} {ne} {sw} {se}"))
    }
}
