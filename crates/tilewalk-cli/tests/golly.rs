//! Compares tilewalk with Golly's `bgolly`: on random soups, and on Golly's own collection.

mod bgolly;

use std::fs;
use std::path::Path;

use bgolly::{COLLECTION, announce, bgolly, files, has_bgolly, is_installed};
use tilewalk::{
    Automaton, Cell, ErrorKind, EvolveOptions, Floor, Grid, Input, Pattern, PatternFormat, Runtime,
};

fn read(file: &Path) -> tilewalk::Result<Pattern> {
    Pattern::read(Input::open(file)?, &EvolveOptions::new())
}

fn run(pattern: Pattern, generations: u64) -> tilewalk::Result<Automaton> {
    let mut automaton = Automaton::new(pattern, &Runtime::new())?;
    automaton.advance(generations)?;
    Ok(automaton)
}

/// Random rows of `b` and `o`.
fn soup(seed: u64, width: usize, height: usize) -> Vec<String> {
    let mut text = Vec::new();
    tilewalk::generate::grid(width.max(height) as u64, 0.4, seed, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap().replace('.', "b").replace('@', "o");
    text.lines().take(height).map(|row| row[..width].to_owned()).collect()
}

fn at_origin(grid: &Grid) -> Grid {
    let (left, top) = grid.bounds().map_or((0, 0), |bounds| (bounds.x, bounds.y));
    grid.cells().map(|cell| cell + Cell::new(-left, -top)).collect()
}

#[test]
fn soups_under_random_rules_match_cell_for_cell() {
    if !has_bgolly() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut seeds = 0..;
    for (lattice, most) in [("", 8), ("H", 6), ("V", 4)] {
        for grid in ["", ":P70,51", ":T70,51", ":T65,128", ":T0,45", ":T67,0", ":P0,44"] {
            for (seed, has_b0) in seeds.by_ref().zip([false, false, false, true, true]) {
                let digits = |row: &str| -> String {
                    ('0'..)
                        .zip(row.chars())
                        .filter(|(_, c)| *c == 'o')
                        .map(|(digit, _)| digit)
                        .collect()
                };
                let counts = soup(seed + 1000, most + 1, 2);
                let birth = format!(
                    "{}{}",
                    if has_b0 { "0" } else { "" },
                    digits(&counts[0]).replace('0', "")
                );
                let rule = format!("B{birth}/S{}{lattice}{grid}", digits(&counts[1]));
                let position = if seed % 2 == 0 { "#CXRLE Pos=-31,-22\n" } else { "" };
                let file = folder.path().join("soup.rle");
                let rows = soup(seed, 61, 43).join("$\n");
                fs::write(&file, format!("{position}x = 61, y = 43, rule = {rule}\n{rows}!\n"))
                    .unwrap();

                // Only a macrocell keeps its position, and only QuickLife, which writes none, runs B0.
                let (algorithm, name) =
                    if has_b0 { ("QuickLife", "out.rle") } else { ("HashLife", "out.mc") };
                let (out, generations) = (folder.path().join(name), 30 + seed % 3);
                let population =
                    bgolly(&file, generations, &["-a", algorithm, "-o", out.to_str().unwrap()]);
                let ours = run(read(&file).unwrap(), generations).unwrap();
                assert_eq!(ours.population(), population, "{rule}");
                let (ours, theirs) = (ours.pattern().grid, read(&out).unwrap().grid);
                let is_same =
                    if has_b0 { at_origin(&ours) == at_origin(&theirs) } else { ours == theirs };
                assert!(is_same, "{rule}, seed {seed}");
            }
        }
    }
}

#[test]
fn bgolly_continues_a_saved_hex_floor() {
    if !has_bgolly() {
        return;
    }
    let mut floor =
        Floor::read(include_str!("../../../examples/tiles.txt"), &Default::default()).unwrap();
    floor.automaton_mut().advance(10).unwrap();
    let file = tempfile::NamedTempFile::with_suffix(".rle").unwrap();
    floor.automaton().pattern().write(PatternFormat::Rle, &file, &Runtime::new()).unwrap();
    assert_eq!(bgolly(file.path(), 100, &[]), 2208);
}

#[test]
fn the_collection_matches_or_is_refused_by_name() {
    if !has_bgolly() || !is_installed(COLLECTION, Path::new(COLLECTION).is_dir()) {
        return;
    }
    let (mut matched, mut too_large, mut refused) = (0, 0, 0);
    for file in files(Path::new(COLLECTION)) {
        let name = file.display().to_string();
        match read(&file).and_then(|pattern| run(pattern, 100)) {
            Ok(ours) => {
                let is_macrocell = name.contains(".mc");
                let flags =
                    ["-a", if is_macrocell { "HashLife" } else { "QuickLife" }, "-i", "100"];
                assert_eq!(ours.population(), bgolly(&file, ours.generation(), &flags), "{name}");
                matched += 1;
            }
            Err(error) if error.kind() == ErrorKind::Limit => too_large += 1,
            Err(error) => {
                assert!(error.message().contains(", which tilewalk does not "), "{name}: {error}");
                refused += 1;
            }
        }
    }
    let counts =
        format!("{matched} match, {too_large} are too large, {refused} are refused by name");
    announce(&format!("Golly's collection: {counts}"));
    assert!(matched > 150 && refused > 100, "{counts}");
}
