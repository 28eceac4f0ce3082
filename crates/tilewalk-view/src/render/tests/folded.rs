//! A tree is drawn as its cells would be.

use proptest::prelude::*;
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::Grid;
use tilewalk_base::grid::tree::Tree;

use super::{THEME, scene_of, tilings};
use crate::render::scene::Cells;
use crate::render::{Scene, View};

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn a_tree_gives_the_pixels_of_its_cells_at_any_scale(
        tiling in tilings(),
        zoom in -9..4,
        corner in (-999..999i64, -999..999i64),
        bars in prop::collection::vec((0..700i64, 0..700i64, 1..300i64), 1..40),
    ) {
        let bar = |(x, y, length)| (x..x + length).map(move |x| Cell::new(corner.0 + x, corner.1 + y));
        let grid: Grid = bars.into_iter().flat_map(bar).collect();
        let mut tree = Tree::new(&tilewalk_base::runtime::Runtime::new());
        grid.cells().try_for_each(|cell| tree.set(cell, 1))?;
        let center = tiling.center(grid.cells().min().unwrap_or_default());
        let plain = scene_of(grid, tiling);
        let mut folded = plain.clone();
        folded.layers[0].cells = Cells::Folded(tree.into());

        let view = View { center, scale: 1.1 * 2f64.powi(zoom), ..View::new(tiling, 90.0, 70.0) };
        let pixels = |scene: &Scene| {
            let mut rgba = Vec::new();
            scene.draw(&view, &THEME, &mut rgba);
            rgba
        };
        prop_assert!(pixels(&folded) == pixels(&plain));

        let (exact, found) = (plain.extent(), folded.layers[0].cells.extent(tiling).unwrap_or_default());
        prop_assert_eq!(found.union(exact), found);
        prop_assert!(found.size().length() <= 1.05 * exact.size().length());
    }
}
