//! Golly's macrocell files: a quadtree whose equal branches are written once.
//!
//! A tiny file can hold trillions of cells, so each node knows how many chunks it fills, and the
//! tree is expanded only if the root's number fits the memory limit.

use super::{Hints, ParsedPattern, Placement, generation, number, unexpected};
use crate::error::{Error, Result};
use crate::geometry::Cell;
use crate::grid::{RowWriter, check_chunk_count, too_far};
use crate::input::{Line, Lines};
use crate::runtime::Runtime;

/// A node of level `k` is 2^k cells wide.
const LEAF_LEVEL: u32 = 3;
const CHUNK_LEVEL: u32 = 6;
/// The highest level whose corners can be computed.
const TOP_LEVEL: u32 = 126;

struct Node {
    level: u32,
    /// The number of chunk-sized squares in it that have a cell.
    chunks: u64,
    content: Content,
}

enum Content {
    Rows([u8; 8]),
    /// North-west, north-east, south-west, south-east. Nodes count from 1, and 0 is empty.
    Quarters([usize; 4]),
}

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut nodes = vec![Node { level: 0, chunks: 0, content: Content::Rows([0; 8]) }];
    let (mut rule, mut start) = (None, 0);
    while let Some(line) = lines.next()? {
        match line.text.trim_ascii() {
            [b'#', b'R', text @ ..] => rule = hints.rule(line, text)?,
            [b'#', b'G', text @ ..] => start = generation(line, text)?,
            [] | [b'#', ..] | [b'[', b'M', b'2', b']', ..] => {}
            text @ [b'0'..=b'9', ..] => nodes.push(branch(line, text, &nodes)?),
            text => nodes.push(leaf(line, text)?),
        }
        runtime.check_memory(2 * size_of_val(&nodes[..]) as u64, "the nodes of the macrocell")?;
    }
    let root = &nodes[nodes.len() - 1];
    check_chunk_count(root.chunks, runtime)?;
    let mut writer = RowWriter::new(runtime);
    let half = (1 << root.level) / 2;
    expand(&nodes, root, (-half, 1 - half), &mut writer)?;
    let parsed = ParsedPattern::new(writer.finish(), Placement::Fixed);
    Ok(ParsedPattern { generation: start, rule, ..parsed })
}

fn leaf(line: Line, text: &[u8]) -> Result<Node> {
    let mut rows = [0; 8];
    let (mut x, mut y) = (0, 0);
    for (index, symbol) in text.iter().enumerate() {
        match symbol {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => {
                rows[y] |= 1 << x;
                x += 1;
            }
            _ => {
                return Err(unexpected(
                    line,
                    &text[index..],
                    "a leaf of 8 x 8 in `.`, `*` and `$`",
                ));
            }
        }
    }
    Ok(Node { level: LEAF_LEVEL, chunks: (rows != [0; 8]).into(), content: Content::Rows(rows) })
}

fn branch(line: Line, text: &[u8], nodes: &[Node]) -> Result<Node> {
    let fields: Vec<_> =
        text.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty()).collect();
    let &[level_field, a, b, c, d] = &fields[..] else {
        return Err(line.blame(text, Error::input("expected a level and four node numbers")));
    };
    let level: u32 = number(line, level_field, "a level")?;
    if level <= LEAF_LEVEL {
        let error = Error::input("a node of a macrocell with more than two states");
        return Err(line.blame(text, error.with_help("tilewalk runs only rules with two states")));
    } else if level > TOP_LEVEL {
        return Err(line.blame(level_field, too_far()));
    }
    let (mut quarters, mut chunks) = ([0; 4], 0_u64);
    for (quarter, field) in quarters.iter_mut().zip([a, b, c, d]) {
        *quarter = number(line, field, "a node number")?;
        let child = nodes.get(*quarter).filter(|child| *quarter == 0 || child.level == level - 1);
        let child = child.ok_or_else(|| {
            let message =
                format!("expected 0 or the number of an earlier node of level {}", level - 1);
            line.blame(field, Error::input(message))
        })?;
        chunks = chunks.saturating_add(child.chunks);
    }
    let chunks = if level <= CHUNK_LEVEL { chunks.min(1) } else { chunks };
    Ok(Node { level, chunks, content: Content::Quarters(quarters) })
}

fn expand(nodes: &[Node], node: &Node, (x, y): (i128, i128), writer: &mut RowWriter) -> Result<()> {
    match node.content {
        _ if node.chunks == 0 => Ok(()),
        Content::Rows(_) if x.abs().max(y.abs()) > Cell::LIMIT.into() => Err(too_far()),
        Content::Rows(rows) => (y as i64..)
            .zip(rows)
            .try_for_each(|(y, row)| writer.word(Cell::new(x as i64, y), row.into())),
        Content::Quarters(quarters) => (0..).zip(quarters).try_for_each(|(place, quarter)| {
            let half = 1 << (node.level - 1);
            expand(nodes, &nodes[quarter], (x + place % 2 * half, y + place / 2 * half), writer)
        }),
    }
}
