//! The edges of bounded grids, and rows of hexagons that are kept otherwise than they are drawn.

use proptest::prelude::*;
use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Cell, Orientation};
use tilewalk_base::grid::{Edges, Grid, Layout};
use tilewalk_core::jobs::{EvolveOptions, generate};
use tilewalk_core::pattern::Pattern;

use super::{THEME, draw};
use crate::playback::Player;
use crate::render::{Mark, Scene, View};

const TWISTED_OR_SHIFTED: [&str; 8] =
    ["T9+4,7", "T9,7-2", "T9-8,7", "K9*,7", "K9,7*", "K10*+1,7", "C9,7", "S8"];

fn empty_grid(rule: &str) -> Result<Pattern> {
    Ok(Pattern::new(Grid::new(), rule.parse()?))
}

#[test]
fn like_arrows_lie_on_each_other_when_the_edges_are_joined() -> Result<()> {
    for grid in TWISTED_OR_SHIFTED {
        let pattern = empty_grid(&format!("B3/S23:{grid}"))?;
        let topology = pattern.rule.topology;
        let scene = Scene::pattern(pattern, Orientation::Pointy);
        let arrows = scene.border.map(|border| border.arrows()).unwrap_or_default();
        assert_eq!(arrows.iter().map(|arrow| arrow.heads).collect::<Vec<_>>(), [1, 1, 2, 2]);
        for (one, other) in [(0, 1), (1, 0), (2, 3), (3, 2)].map(|(a, b)| (arrows[a], arrows[b])) {
            assert_eq!(topology.place(one.outside()), Some(other.cell), "{grid}");
            let ahead = topology.place(one.outside() + one.heading);
            assert_eq!(ahead, Some(other.cell + other.heading), "{grid}");
        }
    }
    Ok(())
}

#[test]
fn arrows_are_in_the_pixels_and_in_the_terminal() -> Result<()> {
    for (grid, lattice) in TWISTED_OR_SHIFTED.into_iter().zip(["", "H"].into_iter().cycle()) {
        let scene =
            Scene::pattern(empty_grid(&format!("B2/S3{lattice}:{grid}"))?, Orientation::Pointy);
        assert_eq!(scene.legend(&THEME).last().map(|entry| entry.mark), Some(Mark::Arrow));
        let view = View::fit(scene.tiling(), scene.extent(), 300.0, 300.0);
        let color = draw(&scene, &view);
        // The outline, and then six heads.
        let shapes = scene.overlay(&view.projection(), &THEME);
        let tips: Vec<_> = shapes[1..].iter().map(|head| color(head.points[1])).collect();
        assert!(tips.len() == 6 && tips.iter().all(|tip| tip.0[0] < 128), "{grid}: {tips:?}");
        for text in [scene.to_text(80)?, scene.to_sketch(80, 20)] {
            assert_eq!(text.matches(|arrow| ('⇐'..='⇙').contains(&arrow)).count(), 2, "{text}");
        }
    }
    let torus = Scene::pattern(empty_grid("B3/S23:T9,7")?, Orientation::Pointy);
    assert!(torus.legend(&THEME).iter().all(|entry| entry.mark != Mark::Arrow));
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn hexagons_are_drawn_and_picked_where_the_input_has_them(
        half in 2..40u64,
        seed: u64,
        (layout, edges) in prop::sample::select(vec![
            (Layout::OddR, Edges::Wrap),
            (Layout::EvenR, Edges::Wrap),
            (Layout::Axial, Edges::Wrap),
            (Layout::Axial, Edges::Walls),
            (Layout::Skewed, Edges::Wrap),
            (Layout::Skewed, Edges::Walls),
        ]),
    ) {
        let mut text = Vec::new();
        generate::grid(2 * half, 0.5, seed, &mut text)?;
        let text = String::from_utf8(text)?;
        let options = EvolveOptions::new().rule("B2/S34H".parse()?).layout(layout).edges(edges);
        let player = Player::evolve(text.clone(), &options)?;
        let scene = player.scene();
        let corner = scene.layout.map(|rows| rows.corner).unwrap_or_default();
        for (row, line) in (0..).zip(text.lines()) {
            for (column, symbol) in (0..).zip(line.chars()) {
                let cell = corner + Cell::new(column + layout.skew(row), row);
                prop_assert!(scene.has_cell(cell));
                prop_assert_eq!(scene.layers[0].cells.contains(cell), symbol == '@');
                prop_assert_eq!(player.state(cell) == 1, symbol == '@');
                prop_assert_eq!(scene.kept_cell(cell).map(|kept| scene.drawn_cell(kept)), Some(cell));
            }
        }
        prop_assert_eq!(scene.layers[0].cells.count_up_to(u64::MAX), Some(text.matches('@').count() as u64));
    }
}
