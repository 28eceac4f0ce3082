//! The tree against a plain set of cells.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use tilewalk_base::error::ErrorKind;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::Grid;
use tilewalk_base::runtime::Runtime;

use tilewalk_base::grid::tree::Tree;

/// Clouds of cells across the seams at the origin, or across those of larger squares far away.
pub(crate) fn clouds() -> impl Strategy<Value = BTreeSet<Cell>> {
    let middle =
        || prop_oneof![3 => Just(0), 1 => -300_i64..300, 1 => (-3_i64..3).prop_map(|n| n << 40)];
    let offsets = prop::collection::vec((-40_i64..40, -40_i64..40), 0..120);
    prop::collection::vec((middle(), middle(), offsets), 0..4).prop_map(|clouds| {
        let cells = clouds.into_iter().flat_map(|(x, y, offsets)| {
            offsets.into_iter().map(move |(right, down)| Cell::new(x + right, y + down))
        });
        cells.collect()
    })
}

fn windows() -> impl Strategy<Value = Bounds> {
    let size = || prop_oneof![4 => 1_u64..200, 1 => Just(1 << 45)];
    (-90_i64..60, -90_i64..60, size(), size()).prop_map(|(x, y, width, height)| Bounds {
        x,
        y,
        width,
        height,
    })
}

fn fold(cells: &BTreeSet<Cell>) -> Tree {
    Tree::from_planes(&[cells.iter().copied().collect()], u64::MAX, &Runtime::new()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn a_tree_has_the_cells_that_were_folded_or_set(mut cells in clouds(), edits in clouds()) {
        let mut tree = fold(&cells);
        for cell in edits.into_iter().chain(cells.first().copied()).collect::<Vec<_>>() {
            let was_there = cells.remove(&cell);
            cells.extend((!was_there).then_some(cell));
            prop_assert_eq!(tree.get(cell), was_there);
            tree.set(cell, u8::from(!was_there)).unwrap();
        }
        let grid: Grid = cells.iter().copied().collect();
        for tree in [tree.clone(), tree] {
            prop_assert_eq!(tree.population(), cells.len() as u128);
            prop_assert_eq!(tree.bounds(), grid.bounds());
            prop_assert_eq!(&tree.unfold(None, &Runtime::new()).unwrap().into_lowest_plane(), &grid);
        }
    }

    #[test]
    fn a_window_shows_the_cells_in_it(cells in clouds(), window in windows()) {
        let inside: Grid = cells.iter().copied().filter(|&cell| window.contains(cell)).collect();
        prop_assert_eq!(fold(&cells).unfold(Some(window), &Runtime::new()).unwrap().into_lowest_plane(), inside);
    }

    #[test]
    fn blocks_are_counted_exactly(
        cells in clouds(),
        seen in windows(),
        shift in prop_oneof![4 => 0_u32..9, 1 => 38_u32..61],
    ) {
        let block_of = |cell: Cell| Cell::new(cell.x >> shift, cell.y >> shift);
        let blocks = Bounds::spanning(block_of(seen.first()), block_of(seen.last()));
        let (mut expected, mut found) = (BTreeMap::new(), BTreeMap::new());
        for block in cells.iter().copied().map(block_of).filter(|&block| blocks.contains(block)) {
            *expected.entry(block).or_insert(0.0) += 1.0;
        }
        fold(&cells).count_blocks(seen, shift, &mut |block, count| {
            *found.entry(block).or_insert(0.0) += count;
        });
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn cells_reach_the_largest_coordinates_and_no_further() {
    let (low, high) = (-Cell::LIMIT, Cell::LIMIT - 1);
    let mut tree = fold(&[Cell::new(low, low), Cell::new(high, high)].into());
    for (x, y) in [(low - 1, 0), (0, low - 1), (high + 1, 0), (0, high + 1), (i64::MAX, i64::MIN)] {
        assert_eq!(tree.set(Cell::new(x, y), 1).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert_eq!(tree.bounds(), Some(Bounds::spanning(Cell::new(low, low), Cell::new(high, high))));
    assert_eq!(tree.population(), 2);
}
