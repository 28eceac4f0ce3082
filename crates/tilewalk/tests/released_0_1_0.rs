//! A program written against release 0.1.0, which uses all that it made public.
//!
//! It is never edited: if it fails to compile or to pass, the library is at fault. The types of
//! the variables are spelled out, since they are part of the promise.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::mpsc;

use tilewalk::mistakes::{self, ExplainOptions, Explanation, Job, Mistake, Part, Untried};
use tilewalk::percolation::{self, Estimate, PercolateOptions, Percolation, Trial};
use tilewalk::render::{Color, Extent, LegendEntry, Mark, Point, Scene, Theme, Tiling, View};
use tilewalk::{
    Automaton, Bounds, Cell, Direction, Error, ErrorKind, Evolve, EvolveOptions, Flip, FlipOptions,
    Floor, Grid, Hex, Input, Lattice, Location, Orientation, Pattern, PatternFormat, Peel,
    PeelOptions, Peeling, Progress, Result, Route, Rule, Runtime, Walk, WalkOptions, generate,
};

const TILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tiles.txt");
const GLIDER: &str = "bo$2bo$3o!";
const SQUARE: &str = "@@@\n@@@\n@@@\n";

/// Compiles only while each of the types has the traits.
macro_rules! have {
    ([$($traits:tt)*] $($types:ty),+) => {
        const _: () = {
            const fn has<T: $($traits)*>() {}
            $(has::<$types>();)+
        };
    };
}

have!([Clone + Debug + Send + Sync]
    Automaton, Floor, Peeling, Route, Pattern, Scene, PercolateOptions);
have!([Clone + Debug + Send + Sync + Default]
    Runtime, Grid, WalkOptions, FlipOptions, PeelOptions, EvolveOptions, ExplainOptions);
have!([Clone + Debug + Send + Sync + Eq]
    Walk, Flip, Peel, Evolve, Grid, Explanation, Location, Theme, LegendEntry);
have!([Clone + Debug + PartialEq] Percolation, Estimate);
have!([Copy + Debug + PartialEq] View, Point, Extent, percolation::Point);
have!([Copy + Debug + Eq] ErrorKind, Progress, Trial, Mistake, Untried);
have!([Copy + Debug + Eq + Hash] Bounds, PatternFormat, Tiling, Part);
have!([Copy + Debug + Eq + Hash + Display] Rule, Lattice, Orientation, Job, Mark, Color);
have!([Copy + Debug + Ord + Hash] Cell, Hex, Direction);
have!([Default] Cell, Hex, Lattice, Part, Point, Extent);
have!([UnwindSafe + RefUnwindSafe] Grid, Pattern, Rule, Route, Peeling);
have!([std::error::Error + Send + Sync + From<std::io::Error>] Error);
have!([Debug + Send] Input<'static>);
#[cfg(feature = "serde")]
have!([serde::Serialize] Walk, Flip, Peel, Evolve, Explanation, Percolation, Rule, Hex, Bounds);

#[test]
fn walk() -> Result<()> {
    let runtime = Runtime::new().threads(2).max_memory(1 << 20);
    let options = WalkOptions::new().orientation(Orientation::Flat).runtime(runtime);
    let walk: Walk = tilewalk::walk("ne,ne,s,s", &options)?;
    let counts: [u64; 3] = [walk.steps, walk.distance, walk.furthest];
    assert_eq!((counts, walk.end), ([4, 2, 2], Hex { q: 2, r: 0 }));
    assert_eq!(walk.shortest, BTreeMap::from([("se", 2_u64)]));

    let route = Route::read(Input::reader(&b"ne,ne\ns,s"[..]), &options)?;
    let steps: &[Direction] = route.steps();
    assert_eq!((steps[0].name(route.orientation()), steps[0].offset()), ("ne", Hex::new(1, -1)));
    assert_eq!((route.lines().count(), route.positions().last()), (2, Some(walk.end)));
    assert_eq!(route.result(), &walk);
    Ok(())
}

#[test]
fn flip() -> Result<()> {
    assert_eq!(tilewalk::black_tiles(TILES)?, 10_u64);
    let (sender, reports) = mpsc::channel();
    let runtime = Runtime::new().on_progress(move |report: Progress| _ = sender.send(report));
    let options = FlipOptions::new().days(100).orientation("pointy".parse()?).runtime(runtime);
    let flip: Flip = tilewalk::flip(Input::open(TILES)?, &options)?;
    assert_eq!([flip.paths, flip.tiles, flip.days, flip.black], [20_u64, 15, 100, 2208]);
    let is_read = |report: Progress| report.unit == "bytes" && Some(report.done) == report.total;
    assert!(reports.try_iter().any(is_read));

    let mut floor = Floor::read(Input::open(TILES)?, &options)?;
    let automaton: &mut Automaton = floor.automaton_mut();
    automaton.advance(100)?;
    assert_eq!((floor.automaton().population(), floor.result()), (2208_u64, flip));
    Ok(())
}

#[test]
fn peel() -> Result<()> {
    let options = PeelOptions::new().lattice(Lattice::Moore).min_neighbors(4_u32).rounds(2_u64);
    let options = options.occupied("@").runtime(Runtime::default());
    let peel: Peel = tilewalk::peel(SQUARE, &options)?;
    let counts = [peel.occupied, peel.accessible, peel.removed, peel.remaining, peel.rounds];
    assert_eq!((counts, &peel.removals), ([9_u64, 4, 8, 1, 2], &vec![4_u64, 4]));

    let peeling = Peeling::read(SQUARE.as_bytes(), &options)?;
    let [start, core]: [&Pattern; 2] = [peeling.start(), peeling.core()];
    assert_eq!((start.grid.population(), core.grid.population()), (9_u64, 1));
    assert_eq!([0, 1].map(|y| peeling.round_of(Cell::new(1, y))), [Some(2_u64), None]);
    assert_eq!(peeling.result(), &peel);
    Ok(())
}

#[test]
fn evolve() -> Result<()> {
    let options = EvolveOptions::new().generations(400).rule(Rule::LIFE).runtime(Runtime::new());
    let evolve: Evolve = tilewalk::evolve(GLIDER, &options)?;
    assert_eq!((evolve.rule, evolve.generation, evolve.population), (Rule::LIFE, 400_u64, 5_u64));
    assert_eq!(evolve.bounds, Some(Bounds { x: 100, y: 100, width: 3, height: 3 }));

    let mut automaton = Automaton::new(Pattern::read(GLIDER, &options)?, &Runtime::new())?;
    automaton.advance(400)?;
    assert_eq!((automaton.generation(), automaton.is_settled()), (400_u64, false));
    assert_eq!(automaton.result(), evolve);

    let pattern: Pattern = automaton.pattern();
    for format in [PatternFormat::Rle, PatternFormat::Cells, PatternFormat::Text] {
        let mut file = Vec::new();
        pattern.write(format, &mut file, &Runtime::new())?;
        assert_eq!(Pattern::read(&file, &options)?.grid.population(), 5);
    }
    let Pattern { grid, rule, generation, .. } = pattern;
    assert_eq!((Pattern::new(grid, rule).generation, generation), (0, 400_u64));
    assert_eq!(tilewalk::evolve("ab\nba", &options.generations(0).occupied("a"))?.population, 2);
    Ok(())
}

#[test]
fn geometry() -> Result<()> {
    const LATTICE: Lattice = Rule::LIFE.lattice();
    const NEIGHBORS: &[Cell] = LATTICE.neighbors();
    let mut grid: Grid = NEIGHBORS.iter().map(|&cell| cell + Cell { x: 1, y: 1 }).collect();
    let () = grid.set(Cell::new(0, 0), false);
    assert!(grid.contains(Cell::new(2, 2)) && grid != Grid::new());
    assert!(grid.cells().all(|cell| grid.bounds().is_some_and(|bounds| bounds.contains(cell))));
    assert_eq!(grid.population(), 7);

    let rule: Rule = "12/2H".parse()?;
    assert_eq!((rule.to_string(), rule.lattice()), ("B2/S12H".to_owned(), Lattice::Hex));
    assert_eq!("von-neumann".parse::<Lattice>()?, Lattice::VonNeumann);

    let mut hex = Hex::ORIGIN + Hex::from([3, -1]) - Direction::ALL[0].offset();
    hex += Hex::new(0, 4);
    assert_eq!((hex.distance(), <[i32; 2]>::try_from(hex)), (5_u64, Ok([2, 3])));
    assert_eq!(Hex::from(Cell::from(hex)), hex);
    let (Orientation::Flat | Orientation::Pointy) = "flat".parse()?;
    Ok(())
}

#[test]
fn errors() {
    let error: Error = tilewalk::walk("ne\nne,e", &WalkOptions::default()).unwrap_err();
    assert_eq!((error.kind(), error.option()), (ErrorKind::Input, Some("orientation")));
    assert!(error.to_string().contains(error.message()) && error.help().is_some());
    let Location { line, column, before, found, after, .. } = error.location().unwrap().clone();
    assert_eq!((line, column), (2_u64, 4_u64));
    assert_eq!([before, found, after], ["ne,", "e", ""].map(String::from));

    assert_eq!("cubic".parse::<Lattice>().unwrap_err().kind(), ErrorKind::Option);
    let missing = Input::open("no such file").unwrap_err();
    assert_eq!(missing.kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
    let tight = PeelOptions::new().runtime(Runtime::new().max_memory(1));
    assert_eq!(tilewalk::peel(SQUARE, &tight).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn generate() -> Result<()> {
    let mut text = Vec::new();
    generate::walk(8, 1, &mut text)?;
    generate::flip(1, 2, &mut text)?;
    generate::grid(2, 0.5, 3, &mut text)?;
    assert_eq!(text, b"n,n,se,n,s,nw,ne,nw\nwwseswnwswnwswnewnwnwneneswwswseewwwne\n@.\n..\n");
    Ok(())
}

#[test]
fn mistakes() -> Result<()> {
    let options = ExplainOptions::new().part(Part::One).runtime(Runtime::new());
    let found: Explanation = mistakes::explain(Job::Flip, "e\ne\nw\n", 2_i64, &options)?;
    assert_eq!((found.correct, found.expected), (false, 1_u64));
    let Mistake { id, description, .. } = found.mistakes[0];
    assert!(id == "never-flipped-back" && !description.is_empty());
    assert!(found.untried.iter().all(|Untried { id, reason, .. }| id != reason));

    let part @ (Part::One | Part::Two) = Part::try_from(2_u32)?;
    assert_eq!(mistakes::solve(Job::Peel, SQUARE, &options.part(part))?, 9_u64);
    assert_eq!("walk".parse::<Job>()?, Job::Walk);
    Ok(())
}

#[test]
fn percolation() -> Result<()> {
    let options = PercolateOptions::new([8, 16], 12).lattice(Lattice::Hex).min_neighbors(3);
    let options = options.seed(5).first_trial(100).runtime(Runtime::new());
    let study: Percolation = percolation::percolate(&options)?;
    let [small, large]: &[Estimate] = study.sizes() else { panic!("two sizes were given") };
    assert_eq!(study.largest(), large);
    assert_eq!((large.threshold, large.stderr), (0.6211089494163423, Some(0.00558103582297617)));
    assert_eq!((large.lattice, large.min_neighbors, large.size), (Lattice::Hex, 3_u32, 16_u32));
    assert_eq!([large.trials, large.first_trial, large.seed], [12_u64, 100, 5]);
    assert!(!large.drifts);
    let Trial { number, wraps, wraps_both, .. } = small.outcomes[0];
    assert_eq!((number, wraps, wraps_both), (100_u64, 42_u32, 43_u32));
    let percolation::Point { p, wrapping, wrapping_both, core_density, .. } = large.curve[1000];
    assert_eq!([p, wrapping, wrapping_both, core_density], [1.0_f64; 4]);

    let mut files = [const { Vec::new() }; 3];
    study.write_curves(&mut files[0])?;
    study.write_trials(&mut files[1])?;
    study.write_plot(&mut files[2])?;
    assert!(files.iter().all(|file| !file.is_empty()));
    Ok(())
}

fn scenes() -> Result<[Scene; 5]> {
    let runtime = Runtime::new();
    let route = Route::read("ne,ne,s,s", &WalkOptions::new())?;
    let floor = Floor::read("e\nse\n", &FlipOptions::new())?;
    let peeling = Peeling::read(SQUARE, &PeelOptions::new())?;
    Ok([
        Scene::pattern(Pattern::read(GLIDER, &EvolveOptions::new())?, Orientation::Pointy),
        Scene::walk(&route, 4, &runtime)?,
        Scene::floor(&floor, Orientation::Pointy).trace(route.steps()),
        Scene::peel(&peeling, 1, &runtime)?,
        Scene::peel_map(&peeling, &runtime)?,
    ])
}

#[test]
fn render() -> Result<()> {
    let mut theme: Theme = Theme::DARK;
    theme.background = Color([1, 2, 3]);
    let Theme { text, empty, occupied, removed, visited, path, accent, start, furthest, .. } =
        theme;
    let colors = [text, empty, occupied, removed, visited, path, accent, start, furthest];
    assert!(!colors.contains(&Theme::DARK.background) && theme != Theme::LIGHT);

    for scene in scenes()? {
        let mut view = View::fit(scene.tiling(), scene.extent(), 40.0, 30.0);
        view.pixel_ratio = 2.0;
        let mut rgba: Vec<u8> = Vec::new();
        scene.draw(&view, &theme, &mut rgba);
        assert_eq!((view.device_size(), rgba.len()), ((80_u32, 60_u32), 80 * 60 * 4));
        assert!(!scene.to_text(80)?.is_empty() && !scene.to_sketch(40, 10).is_empty());
        let LegendEntry { label, color, mark, .. } = scene.legend(&theme).remove(0);
        assert!(!label.is_empty() && color.to_string().starts_with('#'));
        let cells = [Mark::Cell, Mark::CrossedCell, Mark::DottedCell];
        let others = [Mark::Line, Mark::Dashes, Mark::Ring, Mark::Disc];
        assert!(cells.contains(&mark) != others.contains(&mark));
    }

    let cell = Cell::new(2, -1);
    for (tiling, corners) in [(Tiling::Square, 4), (Tiling::Hex(Orientation::Flat), 6)] {
        let mut view = View::new(tiling, 100.0, 60.0);
        (view.center, view.scale) = (view.tiling.center(cell), 10.0);
        assert_eq!(view.center_of(cell), Point::new(view.width, view.height) * 0.5);
        assert_eq!(view.cell_at(Point { x: 50.0, y: 30.0 }), cell);
        assert_eq!(view.outline(cell).count(), corners);
    }
    let unit = Point::new(1.0, 1.0);
    let extent = Extent { min: Point::default() - unit, max: unit + unit };
    assert_eq!(extent.union(Extent::default()), extent);
    Ok(())
}

#[cfg(feature = "images")]
#[test]
fn figures() -> Result<()> {
    use tilewalk::render::Figure;

    have!([Clone + Debug + Default + Send + Sync] Figure);
    let figure = Figure::new().theme(Theme::LIGHT).width(400).runtime(Runtime::new());
    let [scene, ..] = scenes()?;
    let [mut svg, mut png, mut gif] = [const { Vec::new() }; 3];
    figure.write_svg(&scene, "A glider", &mut svg)?;
    figure.write_png(&scene, "A glider", &mut png)?;
    figure.write_gif(scene.extent(), [Ok((scene, "A glider".to_owned()))].into_iter(), &mut gif)?;
    assert!(svg.starts_with(b"<") && png.starts_with(b"\x89PNG") && gif.starts_with(b"GIF89a"));
    Ok(())
}
