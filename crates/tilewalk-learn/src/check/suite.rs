//! The inputs that a solver is given. Those that tell the most come first.
//!
//! They are built from what makes inputs differ, and `mutants.rs` measures what they catch.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Direction, Orientation};
use tilewalk_base::runtime::random::Random;
use tilewalk_core::jobs::generate;

use super::case::Case;
use crate::mistakes::{Job, winding_band};

/// Walks that return, overshoot, zigzag, and cross the axes.
const WALKS: [&str; 5] =
    ["n,se,sw", "n,n,n,s,s", "ne,se,ne,se,s", "sw,nw,sw,nw,n", "s,s,sw,n,n,n,n,ne,ne,se"];

/// Floors with tiles named again by the same path and by others, and with touching tiles.
const FLOORS: [&str; 10] = [
    "e e",
    "e e e",
    "ew",
    "nese e",
    "nwsw w",
    "e w",
    "e ne",
    "w nw sw",
    "ew e se",
    "e se sw w nw ne",
];

/// Grids that are thin, empty, on either side of the threshold, stable, and slow to peel.
const GRIDS: [&str; 14] = [
    "@",
    ".",
    "@@ @@",
    ".. ..",
    "@@@ @@@ @@@",
    ".@. @@@ .@.",
    "@.@ .@. @.@",
    "@@@ @.@ @@@",
    "@@@@ @@@@ @@@@ @@@@",
    "@@..@ @@..@ ..... ..... @@..@",
    "@@@@@",
    "@ @ @ @ @",
    "@@@@@@@@@ @@@@@@@@@",
    "@@@ @@@ @@@ @@@ @@@ @@@ @@@",
];

pub(super) struct Suite {
    /// What even a slow solver gets: two samples, a puzzle, and each condition by itself.
    pub(super) core: Vec<Case>,
    /// What it gets while there is time.
    rest: Vec<Case>,
}

impl Suite {
    pub(super) fn new(job: Job, seed: u64) -> Result<Self> {
        let mut random = Random::new(seed);
        let (core, rest) = match job {
            Job::Walk => walks(&mut random),
            Job::Flip => floors(&mut random)?,
            Job::Peel => grids(&mut random),
        };
        let cases = |texts: Vec<String>| texts.iter().map(|text| Case::new(job, text)).collect();
        Ok(Self { core: cases(core), rest: cases(rest) })
    }

    /// Two inputs like the puzzle's, but smaller. Their answers are too large to be printed by chance.
    pub(super) fn samples(&self) -> &[Case] {
        &self.core[..2]
    }

    pub(super) fn cases(&self) -> impl Iterator<Item = &Case> {
        self.core.iter().chain(&self.rest)
    }
}

type CoreAndRest = (Vec<String>, Vec<String>);

fn walks(random: &mut Random) -> CoreAndRest {
    let steps = Direction::ALL.map(|direction| direction.name(Orientation::Flat));
    // Like the puzzle's, it drifts away between two directions, and then part of the way back.
    // Its first and its last step lead outward, so that neither can be lost unseen.
    let mut drifting = |length: usize, drift: f64, way: usize, turn: usize| {
        let walk = (0..length).map(|index| {
            let heading = if index < length * 2 / 3 { way } else { way + turn };
            let choices = if random.chance(drift) { 2 } else { 6 };
            let is_end = index == 0 || index + 1 == length;
            steps[if is_end { way } else { heading + random.below(choices) as usize } % 6]
        });
        Vec::from_iter(walk).join(",")
    };
    let mut core: Vec<_> = (0..6).map(|way| drifting(500 + 70 * way, 0.6, way, 3)).collect();
    // It goes on outward, and is furthest at its last step.
    let outward = drifting(300, 0.6, 4, 0) + &format!(",{}", steps[4]).repeat(30);
    core.extend([drifting(8000, 0.28, 0, 3), outward, WALKS[0].into()]);
    let mut rest: Vec<_> = (1..6).map(|way| drifting(8000, 0.28, way, 3)).collect();
    // The point that is furthest in a straight line is not the furthest in steps.
    rest.push(
        [("n,", 14), ("s,", 14), ("ne,se,", 8), ("nw,sw,", 1)].map(|(it, n)| it.repeat(n)).concat(),
    );
    rest.extend(steps.map(|step| drifting(12, 0.0, 0, 0) + &format!(",{step}").repeat(900)));
    rest.extend((0..12).map(|way| drifting(60, 0.7, way, 2 + way / 6 * 2)));
    rest.extend([12, 14, 20, 30, 50, 120].map(|length| drifting(length, 0.0, 0, 0)));
    rest.extend(steps.into_iter().chain(WALKS.into_iter().skip(1)).map(String::from));
    rest.extend(steps.iter().flat_map(|first| steps.map(|second| format!("{first},{second}"))));
    rest.extend((0..6).map(|i| format!("{},{next},{next}", steps[i], next = steps[(i + 2) % 6])));
    (core, rest)
}

fn floors(random: &mut Random) -> Result<CoreAndRest> {
    let steps = Direction::ALL.map(|direction| direction.name(Orientation::Pointy));
    let mut puzzle = Vec::new();
    generate::flip(500, random.below(u64::MAX), &mut puzzle)?;
    // Short paths often end on the same tile, or next to each other.
    let mut floor_at = |start: &str, paths: u64, longest: u64| -> String {
        let mut path = || -> String {
            (0..=random.below(longest)).map(|_| steps[random.below(6) as usize]).collect()
        };
        (0..paths).map(|_| format!("{start}{} ", path())).collect()
    };
    // A floor that lies to one side, along an axis or between two, shows a bound with no `abs`.
    let along = |way: usize, far: usize| steps[way % 6].repeat(far);
    let between = |way: usize, far: usize| along(way, far / 2) + &along(way + 1, far / 2);
    let lopsided = [(0, 170, 9), (3, 120, 9), (1, 12, 3), (2, 12, 3), (4, 12, 3), (5, 12, 3)];
    let lopsided = lopsided.map(|(way, paths, longest)| {
        // These three blink for ever.
        let outliers = ["e", "nw", "sw"].map(|last| between(way, 14) + last + " ");
        floor_at("", paths, longest) + &outliers.concat()
    });
    let far = (0..6).flat_map(|way| [along(way, 18), between(way, 18)]);
    let far: Vec<_> = far.map(|start| floor_at(&start, 16, 3)).collect();
    let mut floor = |paths, longest| floor_at("", paths, longest);
    let rays = |lengths: Vec<usize>| -> String {
        lengths.iter().flat_map(|&length| steps.map(|step| step.repeat(length) + " ")).collect()
    };
    let mut core = Vec::from(lopsided);
    core.insert(2, String::from_utf8_lossy(&puzzle).into_owned());
    // Tiles so far apart that all are white on the next day.
    core.extend([rays(vec![4, 8]), "e ne w".into()]);
    // Random paths end near the middle, where an array that is too small still works.
    let mut rest = vec![rays((1..=20).collect()), floor(150, 12), floor(20, 3), floor(12, 2)];
    rest.extend(far);
    rest.extend(steps.into_iter().chain(FLOORS).map(String::from));
    // Each step as the sum of the two beside it.
    rest.extend(
        (0..6).map(|i| format!("{}{} {}", steps[i], steps[(i + 2) % 6], steps[(i + 1) % 6])),
    );
    rest.extend(
        [2, 3, 4, 6, 10, 20].repeat(2).into_iter().map(|paths| floor(paths, 2 + paths / 2)),
    );
    Ok((core, rest))
}

fn grids(random: &mut Random) -> CoreAndRest {
    // A solid block of four by four keeps cells to the end, as the puzzle's grids do. The
    // corners are occupied, so that a solver must look at them.
    let mut grid = |columns: u64, rows: u64, density: f64| -> String {
        let (left, top) = (random.below(columns - 3), random.below(rows - 3));
        let in_block = |x: u64, y: u64| x.wrapping_sub(left) < 4 && y.wrapping_sub(top) < 4;
        let is_corner =
            |x: u64, y: u64| x.is_multiple_of(columns - 1) && y.is_multiple_of(rows - 1);
        let mut cell = |x, y| match x == columns {
            true => ' ',
            false if in_block(x, y) || is_corner(x, y) || random.chance(density) => '@',
            false => '.',
        };
        (0..rows)
            .flat_map(|y| (0..=columns).map(move |x| (x, y)))
            .map(|(x, y)| cell(x, y))
            .collect()
    };
    let core = vec![
        grid(32, 32, 0.65),
        grid(41, 41, 0.65),
        winding_band(31),
        grid(137, 137, 0.65),
        grid(17, 9, 0.7),
        grid(8, 19, 0.7),
        "@@.@@. @@@.@. .@@..@ ...@@@ @.@@@. @@..@@".into(),
        GRIDS[8].into(),
    ];
    let shapes =
        [5, 6, 8, 11, 15, 25].into_iter().flat_map(|n| [0.5, 0.65, 0.8, 0.9].map(|d| (n, d)));
    // A solver that recurses once for each round must not run out of Python's 1,000 frames.
    let mut rest = vec![winding_band(46)];
    rest.extend(shapes.map(|(side, density)| grid(side, side, density)));
    rest.extend(GRIDS.into_iter().filter(|&text| text != GRIDS[8]).map(String::from));
    (core, rest)
}
