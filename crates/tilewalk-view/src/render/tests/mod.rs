//! Pictures are checked against the cells that they show, one cell at a time.

mod borders;
mod folded;

use proptest::prelude::*;
use tilewalk_base::geometry::{Cell, Direction, Hex, Lattice, Orientation};
use tilewalk_base::grid::Grid;
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;
use tilewalk_core::jobs::{PeelOptions, Peeling, Route, WalkOptions, generate};
use tilewalk_core::pattern::Pattern;

use super::theme::ColorRole;
use super::{Color, Extent, Point, Scene, Theme, Tiling, View};

const THEME: Theme = Theme::LIGHT;
const ORIENTATIONS: [Orientation; 2] = [Orientation::Pointy, Orientation::Flat];

fn tilings() -> impl Strategy<Value = Tiling> {
    prop::sample::select(vec![
        Tiling::Square,
        Tiling::Hex(ORIENTATIONS[0]),
        Tiling::Hex(ORIENTATIONS[1]),
    ])
}

fn scene_of(grid: Grid, tiling: Tiling) -> Scene {
    match tiling {
        Tiling::Square => Scene::pattern(Pattern::new(grid, Rule::LIFE), Orientation::Flat),
        Tiling::Hex(orientation) => Scene::pattern(Pattern::new(grid, Rule::FLOOR), orientation),
    }
}

/// Draws a scene, and gives the color at any pixel.
fn draw(scene: &Scene, view: &View) -> impl Fn(Point) -> Color + use<> {
    let (mut rgba, width, ratio) = (Vec::new(), view.device_size().0 as usize, view.pixel_ratio);
    scene.draw(view, &THEME, &mut rgba);
    move |pixel| {
        let index = (pixel.y * ratio) as usize * width + (pixel.x * ratio) as usize;
        Color([0, 1, 2].map(|channel| rgba[4 * index + channel]))
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_pixel_picks_the_cell_with_the_nearest_center(
        tiling in tilings(), scale in 0.3..90.0, x in -99.0..99.0, y in -99.0..99.0,
    ) {
        let view = View { scale, center: Point::new(x, y), ..View::new(tiling, 200.0, 100.0) };
        for pixel in (0..200).map(|x| Point::new(x.into(), f64::from(x * 37 % 100))) {
            let cell = view.cell_at(pixel);
            let distance = |cell: Cell| (view.center_of(cell) - pixel).length();
            for &step in Lattice::Moore.neighbors() {
                prop_assert!(distance(cell) <= distance(cell + step) + 1e-9);
            }
        }
    }

    #[test]
    fn every_cell_is_drawn_where_the_view_puts_it(
        tiling in tilings(),
        scale in 8.0..14.0,
        pixel_ratio in prop::sample::select(vec![1.0, 1.5, 2.0]),
        middle in prop::sample::select(vec![0, -64, 63, Cell::LIMIT - 9]),
        cells in prop::collection::vec((-4..=4i64, -4..=4i64), 0..40),
    ) {
        let at = |(x, y): (i64, i64)| Cell::new(middle + x, y - middle);
        let grid: Grid = cells.into_iter().map(at).collect();
        let center = tiling.center(at((0, 0)));
        let view = View { scale, center, pixel_ratio, ..View::new(tiling, 230.0, 170.0) };
        let color = draw(&scene_of(grid.clone(), tiling), &view);
        for cell in (0..81).map(|index| at((index % 9 - 4, index / 9 - 4))) {
            let expected = if grid.contains(cell) { THEME.occupied } else { THEME.empty };
            prop_assert_eq!(color(view.center_of(cell)), expected);
            prop_assert_eq!(view.cell_at(view.center_of(cell)), cell);
        }
    }

    #[test]
    fn the_layers_of_a_peel_follow_each_cells_round(
        size in 1..90u64, density in 0.4..0.9, seed: u64, round in 0..40u64, is_hex: bool,
    ) {
        let mut text = Vec::new();
        generate::grid(size, density, seed, &mut text).unwrap();
        let lattice = if is_hex { Lattice::Hex } else { Lattice::Moore };
        let peeling = Peeling::read(&text[..], &PeelOptions::new().lattice(lattice)).unwrap();
        let moment = Scene::peel(&peeling, round, &Runtime::new()).unwrap();
        let map = Scene::peel_map(&peeling, &Runtime::new()).unwrap();
        prop_assert!(map.layers.len() <= 9);
        for cell in peeling.start().grid.cells() {
            let label = |scene: &Scene| -> String {
                let layers = scene.layers.iter().filter(|layer| layer.cells.contains(cell));
                layers.map(|layer| layer.style.label.as_str()).collect()
            };
            let removal = peeling.round_of(cell);
            prop_assert_eq!(label(&moment), match removal {
                Some(removal) if removal <= round => "removed",
                Some(removal) if removal == round + 1 => "accessible",
                _ => "occupied",
            });
            let band: Vec<u64> = label(&map).split([' ', '-']).flat_map(str::parse).collect();
            match removal {
                Some(removal) => prop_assert!((band[0]..=band[band.len() - 1]).contains(&removal)),
                None => prop_assert_eq!(label(&map), "remaining"),
            }
        }
    }
}

#[test]
fn steps_point_the_way_of_their_names() {
    for (orientation, way) in
        ORIENTATIONS.into_iter().flat_map(|o| Direction::ALL.map(|way| (o, way)))
    {
        let Point { x, y } = Tiling::Hex(orientation).center(way.offset().into());
        let sign = |at: f64, names: [&'static str; 3]| {
            names[usize::from(at > -0.1) + usize::from(at > 0.1)]
        };
        let name = [sign(y, ["n", "", "s"]), sign(x, ["w", "", "e"])].concat();
        assert_eq!(name, way.name(orientation));
        assert!((Point::new(x, y).length() - 1.0).abs() < 1e-12);
    }
}

#[test]
fn small_cells_are_as_dark_as_they_are_dense() {
    // Four stripes, in which every 1st, 2nd, 4th and no row is occupied.
    let is_set = |cell: &Cell| cell.x < 768 && cell.y % (1 << (cell.x / 256)) == 0;
    let grid: Grid =
        (0..1 << 20).map(|index| Cell::new(index % 1024, index / 1024)).filter(is_set).collect();
    for tiling in [Tiling::Square, Tiling::Hex(Orientation::Flat)] {
        let scene = scene_of(grid.clone(), tiling);
        // Blocks within a chunk, and of several.
        for scale in [0.2, 0.03, 0.0105] {
            let center = tiling.center(Cell::new(512, 512));
            let view = View { scale, center, ..View::new(tiling, 400.0, 400.0) };
            let color = draw(&scene, &view);
            let stripes = [128, 384, 640, 960].map(|x| color(view.center_of(Cell::new(x, 512))));
            assert!(stripes.is_sorted_by(|a, b| a.0[0] < b.0[0]), "{stripes:?} at {scale}");
            if scale > 0.02 {
                assert_eq!((stripes[0], stripes[3]), (THEME.occupied, THEME.background));
            }
        }
    }
}

#[test]
fn cells_far_apart_are_still_found() {
    let cells = [Cell::new(-Cell::LIMIT, 0), Cell::new(Cell::LIMIT, Cell::LIMIT)];
    let scene = scene_of(cells.into_iter().collect(), Tiling::Square);
    let view = View { pixel_ratio: 2.0, ..View::fit(Tiling::Square, scene.extent(), 300.0, 300.0) };
    let color = draw(&scene, &view);
    assert_eq!(cells.map(|cell| color(view.center_of(cell))), [THEME.occupied; 2]);
    assert_eq!(scene.to_sketch(40, 20).matches(|dots| ('⠁'..'⣿').contains(&dots)).count(), 2);
}

#[test]
fn a_walk_has_its_line_and_its_marks() -> tilewalk_base::error::Result<()> {
    let route = Route::read("ne,ne,ne,s,s,sw,nw,n", &WalkOptions::new())?;
    let scene = Scene::walk(&route, 6, &Runtime::new())?;
    let view = View::fit(scene.tiling(), scene.extent(), 400.0, 400.0);
    let color = draw(&scene, &view);
    let places: Vec<_> = route.positions().map(|hex| view.center_of(hex.into())).collect();
    for (step, ends) in places.windows(2).enumerate() {
        assert_eq!(color((ends[0] + ends[1]) * 0.5) == THEME.path, step < 6, "step {step}");
    }
    assert_eq!((color(places[3]), color(places[6])), (THEME.furthest, THEME.accent));
    assert_eq!(color(places[0] + Point::new(0.0, view.scale / 4.0)), THEME.start);
    assert_eq!(scene.strokes[0].corners.last(), Some(&Hex::new(2, 0).into()));
    assert_eq!(scene.extent(), Scene::walk(&route, u64::MAX, &Runtime::new())?.extent());
    Ok(())
}

#[test]
fn a_long_straight_walk_is_refused_under_the_memory_limit() -> tilewalk_base::error::Result<()> {
    let route = Route::read(&"n,".repeat(100_000)[..], &WalkOptions::new())?;
    let error = Scene::walk(&route, u64::MAX, &Runtime::new().max_memory(1 << 20)).unwrap_err();
    assert_eq!(error.option(), Some("max_memory"));
    Ok(())
}

#[test]
fn any_view_gives_opaque_pixels_of_its_size() -> tilewalk_base::error::Result<()> {
    let tube = Pattern::read("x = 3, y = 1, rule = B2/S12H:T0,9\n3o!", &Default::default())?;
    let scene = Scene::pattern(tube, Orientation::Flat).trace(&Direction::ALL[..3]);
    let odd = [f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-300, 1e-9, 1.0, 1e18];
    let mut rgba = Vec::new();
    for (scale, far) in odd.into_iter().flat_map(|scale| odd.map(|far| (scale, far))) {
        let view =
            View { scale, center: Point::new(far, -far), ..View::new(scene.tiling(), 31.0, 7.0) };
        scene.draw(&view, &THEME, &mut rgba);
        assert_eq!(rgba.iter().skip(3).step_by(4).filter(|&&alpha| alpha == 255).count(), 31 * 7);
    }
    assert_eq!(View::fit(Tiling::Square, Extent::default(), 0.0, f64::NAN).device_size(), (1, 1));
    Ok(())
}

#[test]
fn rounds_are_told_apart_by_lightness_alone() {
    for (theme, sign) in [(Theme::LIGHT, -1.0), (Theme::DARK, 1.0)] {
        let rounds = (0..8).map(|band| theme.color(ColorRole::Round(f64::from(band) / 7.0)));
        let colors = [theme.empty].into_iter().chain(rounds).chain([theme.occupied]);
        let luma = |Color(rgb): Color| -> f64 {
            rgb.into_iter()
                .zip([0.299, 0.587, 0.114])
                .map(|(level, weight)| f64::from(level) * weight)
                .sum()
        };
        assert!(colors.map(luma).is_sorted_by(|a, b| sign * (b - a) > 8.0));
    }
}

#[test]
#[cfg(feature = "images")]
fn a_caption_stays_text_and_is_never_cut_inside_a_number() -> tilewalk_base::error::Result<()> {
    let (scene, mut svg) = (scene_of(Grid::new(), Tiling::Square), Vec::new());
    let caption = format!("<b>&\0 {}", "1234567890".repeat(9));
    super::Figure::new().write_svg(&scene, &caption, &mut svg)?;
    let svg = String::from_utf8_lossy(&svg);
    assert!(svg.contains(">&lt;b&gt;&amp;  ...</text>"), "{svg}");
    assert!(!svg.contains("<b>") && !svg.contains('\0'));
    Ok(())
}
