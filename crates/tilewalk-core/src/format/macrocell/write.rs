//! Writes a tree as a macrocell file.

use std::io::Write;

use rustc_hash::FxHashMap;
use tilewalk_base::error::{Error, Result};
use tilewalk_base::grid::tree::{Fold, Folded, FoldedRef, Leaf, LeafNode, StateLeaf};
use tilewalk_base::runtime::{Reservation, Runtime};

use super::{SIGNATURE, TABLE_SIGN};
use crate::format::Preamble;

/// What a block that was written takes while its map doubles, in bytes.
const BLOCK_COST: u64 = 64;

/// Writes a tree as a macrocell file.
pub fn write(
    tree: FoldedRef,
    preamble: &Preamble,
    out: &mut dyn Write,
    runtime: &Runtime,
) -> Result<()> {
    let write_nodes = |out: &mut dyn Write| {
        let (blocks, memory) = (FxHashMap::default(), runtime.reservation());
        let writer = Writer { out, outcome: Ok(()), count: 0, blocks, memory };
        let (_, writer) = match tree {
            Folded::Bits(tree) => tree.fold(writer),
            Folded::States(tree) => tree.fold(writer),
        };
        writer.outcome.map(|()| writer.count)
    };
    writeln!(out, "{SIGNATURE}{} nodes", write_nodes(&mut std::io::sink())?)?;
    preamble.rule.iter().try_for_each(|rule| writeln!(out, "#R {rule}"))?;
    if preamble.generation > 0 {
        writeln!(out, "#G {}", preamble.generation)?;
    }
    preamble.write_comments(out)?;
    preamble.write_tables(TABLE_SIGN, out)?;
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

    /// Writes a quarter of a leaf, unless it is empty or was written before.
    fn write_block(&mut self, rows: [u8; 8], spell: fn([u8; 8]) -> String) -> u64 {
        if let Some(&number) = self.blocks.get(&rows).or((rows == [0; 8]).then_some(&0)) {
            return number;
        }
        let number = self.write_node(format_args!("{}", spell(rows)));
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

/// A leaf as the file has it: four blocks.
trait InBlocks: LeafNode {
    /// The cells of the quarter at a column and row.
    fn block(&self, x: usize, y: usize) -> [u8; 8];

    fn spell(block: [u8; 8]) -> String;
}

impl InBlocks for Leaf {
    fn block(&self, x: usize, top: usize) -> [u8; 8] {
        std::array::from_fn(|y| (self.row(top + y) >> x) as u8)
    }

    fn spell(rows: [u8; 8]) -> String {
        let mut text = String::new();
        for row in &rows[..rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1)] {
            let columns = 0..u8::BITS - row.leading_zeros();
            text.extend(columns.map(|x| if row >> x & 1 == 1 { '*' } else { '.' }).chain(['$']));
        }
        text
    }
}

impl InBlocks for StateLeaf {
    fn block(&self, x: usize, y: usize) -> [u8; 8] {
        std::array::from_fn(
            |place| if place < 4 { self.state(x + place % 2, y + place / 2) } else { 0 },
        )
    }

    fn spell([nw, ne, sw, se, ..]: [u8; 8]) -> String {
        format!("1 {nw} {ne} {sw} {se}")
    }
}

impl<L: InBlocks> Fold<L> for Writer<'_> {
    type Value = u64;

    fn leaf(&mut self, leaf: &L) -> u64 {
        let half = L::SIDE / 2;
        let corners = [(0, 0), (half, 0), (0, half), (half, half)];
        let quarters = corners.map(|(x, y)| self.write_block(leaf.block(x, y), L::spell));
        Fold::<L>::branch(self, L::LEVEL, quarters)
    }

    fn branch(&mut self, level: u32, [nw, ne, sw, se]: [u64; 4]) -> u64 {
        self.write_node(format_args!("{level} {nw} {ne} {sw} {se}"))
    }
}
