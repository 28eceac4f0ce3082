//! Compares tilewalk with Golly's `bgolly`: on random soups under two-state rules.

use std::fs;
use std::path::Path;

use crate::bgolly::{bgolly, has_bgolly};
use tilewalk::{
    Cell, Engine, EvolveOptions, Floor, Grid, Input, Pattern, PatternFormat, PeelOptions, Peeling,
    Runtime, Universe,
};

fn read(file: &Path) -> tilewalk::Result<Pattern> {
    Pattern::read(Input::open(file)?, &EvolveOptions::new())
}

fn run(rle: &str, generations: u64) -> tilewalk::Result<Pattern> {
    let mut universe = Universe::read(rle, &EvolveOptions::new().engine(Engine::Chunks))?;
    universe.advance(generations)?;
    universe.to_pattern()
}

/// Random rows of `b` and `o`.
pub(crate) fn soup(seed: u64, width: usize, height: usize) -> Vec<String> {
    let mut text = Vec::new();
    tilewalk::generate::grid(width.max(height) as u64, 0.4, seed, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap().replace('.', "b").replace('@', "o");
    text.lines().take(height).map(|row| row[..width].to_owned()).collect()
}

fn at_origin(grid: &Grid) -> Grid {
    let (left, top) = grid.bounds().map_or((0, 0), |bounds| (bounds.x, bounds.y));
    grid.cells().map(|cell| cell + Cell::new(-left, -top)).collect()
}

#[derive(Clone, Copy)]
enum Family {
    Counts,
    Letters,
    Map,
}

/// Each lattice's suffix, the letters of each of its counts, and the length of its `MAP` rules.
const LATTICES: [(&str, &[&str], usize); 3] = [
    (
        "",
        &["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""],
        86,
    ),
    ("H", &["", "", "omp", "omp", "omp", "", ""], 22),
    ("V", &[""; 5], 6),
];

pub(crate) const GRIDS: [&str; 15] = [
    "",
    ":P70,51",
    ":T70,51",
    ":T65,128",
    ":T0,45",
    ":T67,0",
    ":P0,44",
    ":T66+7,47",
    ":T62,64-9",
    ":K62*,45",
    ":K63,46*",
    ":K64*+1,43",
    ":K61,44*+1",
    ":C62,44",
    ":S62",
];

fn random_rule(
    family: Family,
    (suffix, letters, length): (&str, &[&str], usize),
    has_b0: bool,
    seed: u64,
) -> String {
    let coins = soup(seed + 1000, 30, 30).concat();
    let mut coins = coins.chars().map(|cell| cell == 'o');
    let mut toss = || coins.next().unwrap();
    if let Family::Map = family {
        const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let mut digits: Vec<_> =
            (0..length).map(|_| (0..6).fold(0, |n, _| 2 * n + usize::from(toss()))).collect();
        digits[0] = digits[0] % 32 + 32 * usize::from(has_b0);
        digits[length - 1] &= 0b11_0000;
        return digits
            .iter()
            .fold("MAP".to_owned(), |rule, &digit| format!("{rule}{}", char::from(BASE64[digit])));
    }
    let mut half = |first: usize| {
        let mut text = String::new();
        for (count, letters) in letters.iter().enumerate().skip(first) {
            let chosen: String =
                letters.chars().filter(|_| matches!(family, Family::Letters) && toss()).collect();
            match (toss(), chosen.is_empty()) {
                (false, true) => {}
                (true, false) => text += &format!("{count}-{chosen}"),
                _ => text += &format!("{count}{chosen}"),
            }
        }
        text
    };
    format!("B{}{}/S{}{suffix}", if has_b0 { "0" } else { "" }, half(1), half(0))
}

/// Runs a soup in both programs. Golly gets a rule that it cannot read as we save it.
fn compare(rule: &str, has_b0: bool, seed: u64, folder: &Path) {
    let position = if seed.is_multiple_of(2) { "#CXRLE Pos=-30,-21\n" } else { "" };
    let text =
        format!("{position}x = 61, y = 43, rule = {rule}\n{}!\n", soup(seed, 61, 43).join("$\n"));
    let start = Pattern::read(&text, &EvolveOptions::new()).unwrap();
    let mut saved = Vec::new();
    start.write(PatternFormat::Rle, &mut saved, &Runtime::new()).unwrap();
    let saved = String::from_utf8(saved).unwrap();
    let spelling = saved.lines().find_map(|line| Some(line.split_once("rule = ")?.1)).unwrap();
    let file = folder.join("soup.rle");
    fs::write(&file, text.replace(rule, if spelling.starts_with("MAP") { spelling } else { rule }))
        .unwrap();

    // Only a macrocell keeps its position, and only QuickLife, which writes none, runs B0.
    let (algorithm, name) = if has_b0 { ("QuickLife", "out.rle") } else { ("HashLife", "out.mc") };
    let (out, generations) = (folder.join(name), 20 + seed % 3);
    let population = bgolly(&file, generations, &["-a", algorithm, "-o", out.to_str().unwrap()]);
    let (ours, theirs) = (run(&text, generations).unwrap(), read(&out).unwrap());
    assert_eq!((ours.grid.population(), ours.rule), (population, theirs.rule), "{rule}");
    let is_same = match has_b0 {
        true => at_origin(&ours.grid) == at_origin(&theirs.grid),
        false => ours.grid == theirs.grid,
    };
    assert!(is_same, "{rule}, seed {seed}");
}

fn compare_family(family: Family, lattices: &[(&str, &[&str], usize)], first_seed: u64) {
    if !has_bgolly() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut seeds = first_seed..;
    for (&lattice, grid) in lattices.iter().flat_map(|on| GRIDS.map(|grid| (on, grid))) {
        for (has_b0, seed) in [false, false, true].into_iter().zip(seeds.by_ref()) {
            compare(
                &(random_rule(family, lattice, has_b0, seed) + grid),
                has_b0,
                seed,
                folder.path(),
            );
        }
    }
}

#[test]
fn soups_under_random_counting_rules_match_cell_for_cell() {
    compare_family(Family::Counts, &LATTICES, 0);
}

#[test]
fn soups_under_random_isotropic_rules_match_cell_for_cell() {
    compare_family(Family::Letters, &LATTICES[..2], 200);
}

#[test]
fn soups_under_random_map_rules_match_cell_for_cell() {
    compare_family(Family::Map, &LATTICES, 400);
}

#[test]
fn peeling_on_each_grid_leaves_what_golly_leaves() {
    if !has_bgolly() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("grid.rle"), folder.path().join("core.mc"));
    for (seed, grid) in (0..).zip(GRIDS) {
        let rows = soup(seed, 61, 43).join("$\n");
        fs::write(&file, format!("x = 61, y = 43, rule = B/S345678{grid}\n{rows}!\n")).unwrap();
        let ours = Peeling::read(Input::open(&file).unwrap(), &PeelOptions::new().min_neighbors(3))
            .unwrap();
        bgolly(&file, ours.result().rounds + 2, &["-a", "HashLife", "-o", out.to_str().unwrap()]);
        assert!(
            ours.result().remaining > 0 && ours.core().grid == read(&out).unwrap().grid,
            "{grid}"
        );
    }
}

#[test]
fn bgolly_continues_a_saved_hex_floor() {
    if !has_bgolly() {
        return;
    }
    let mut floor =
        Floor::read(include_str!("../../../examples/tiles.txt"), &Default::default()).unwrap();
    floor.advance(10).unwrap();
    let file = tempfile::NamedTempFile::with_suffix(".rle").unwrap();
    floor.universe().write(PatternFormat::Rle, &file).unwrap();
    assert_eq!(bgolly(file.path(), 100, &[]), 2208);
}
