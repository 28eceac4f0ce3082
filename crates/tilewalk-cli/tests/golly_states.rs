//! Compares tilewalk with Golly's `bgolly` in every state of every cell: on Golly's own collection,
//! and on soups under rules with many states.

use std::fs;
use std::path::Path;

use tilewalk::{Cell, EvolveOptions, Input, Pattern, PatternFormat, Universe};

use crate::bgolly::{COLLECTION, announce, bgolly, files, has_bgolly, is_installed};
use crate::golly::{GRIDS, soup};

fn read(file: &Path) -> tilewalk::Result<Universe> {
    Universe::read(Input::open(file)?, &EvolveOptions::new())
}

/// The cells and their states, counted from the first.
fn states(pattern: &Pattern) -> Vec<(Cell, u8)> {
    let mut cells = Vec::from_iter(pattern.footprint().into_iter().flat_map(|grid| grid.cells()));
    cells.sort_unstable();
    cells.dedup();
    let origin = cells.first().copied().unwrap_or_default();
    cells.into_iter().map(|cell| (cell - origin, pattern.state(cell))).collect()
}

/// Runs a file in both programs. Golly finds its tables in `rules`.
fn compare(file: &Path, mut ours: Universe, generations: u64, rules: &str) {
    let (name, rule) = (file.display().to_string(), ours.rule());
    ours.advance(generations).unwrap_or_else(|error| panic!("{name}: {error}"));
    // Only a macrocell keeps its position, and the first two algorithms write none.
    let (algorithm, keeps_place) = match rule.two_state() {
        Some(_) if rule.has_b0() => ("QuickLife", false),
        None if rule.to_string().contains(",S") => ("Larger than Life", false),
        Some(_) => ("HashLife", true),
        None if rule.table().is_some() || rule.is_history() => ("RuleLoader", true),
        None => ("Generations", true),
    };
    let out =
        tempfile::NamedTempFile::with_suffix(if keeps_place { ".mc" } else { ".rle" }).unwrap();
    let step = if rule.is_bounded() || !keeps_place { 1 } else { generations }.to_string();
    let flags = ["-a", algorithm, "-s", rules, "-i", &step, "-o", out.path().to_str().unwrap()];
    bgolly(file, ours.generation(), &flags);
    let options = EvolveOptions::new().rule_dir(rules);
    let theirs = Universe::read(Input::open(out.path()).unwrap(), &options).unwrap();
    assert_eq!(
        (ours.rule(), ours.population(), ours.states()),
        (theirs.rule(), theirs.population(), theirs.states()),
        "{name}"
    );
    let saved = |universe: &Universe| {
        let mut text = Vec::new();
        universe.write(PatternFormat::Macrocell, &mut text).unwrap();
        Vec::from_iter(
            String::from_utf8_lossy(&text)
                .lines()
                .filter(|it| !it.starts_with('#'))
                .map(String::from),
        )
    };
    let cells = |universe: &Universe| states(&universe.to_pattern().unwrap());
    assert!(
        if keeps_place { saved(&ours) == saved(&theirs) } else { cells(&ours) == cells(&theirs) },
        "{name}, {rule}"
    );
}

/// Compares a soup, which Golly reads as we save it.
fn compare_soup(rule: &str, (states, seed): (u8, u64), table: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Random.rule"), table).unwrap();
    let options = EvolveOptions::new().rule_dir(folder.path());
    let rows = soup(seed, 40, 40).join("$");
    let mut universe =
        Universe::read(&format!("x = 40, y = 40, rule = {rule}\n{rows}!"), &options).unwrap();
    for (index, cell) in universe.to_pattern().unwrap().grid.cells().enumerate().step_by(3) {
        universe.set_state(cell, 1 + (index / 3 % usize::from(states)) as u8).unwrap();
    }
    let is_folded = seed.is_multiple_of(2) && !rule.contains(",S");
    let (file, format) = match is_folded {
        true => (folder.path().join("soup.mc"), PatternFormat::Macrocell),
        false => (folder.path().join("soup.rle"), PatternFormat::Rle),
    };
    universe.write(format, fs::File::create(&file).unwrap()).unwrap();
    compare(&file, universe, 9 + seed % 3, &format!("{}/", folder.path().display()));
}

#[test]
fn soups_under_generations_match_on_every_grid() {
    let rules = ["345/2/4", "2-a34/2ce3-k/200", "12/2o3/30H", "13/12/5V", "MAPWjplww/3"];
    let grids = GRIDS.iter().flat_map(|grid| rules.map(|rule| format!("{rule}{grid}")));
    for (seed, rule) in (0..).zip(grids).filter(|_| has_bgolly()) {
        let last = rule.parse::<tilewalk::Rule>().unwrap().states() - 1;
        compare_soup(&rule, (last as u8, seed), "");
    }
}

#[test]
fn soups_under_larger_than_life_match() {
    let rules = ["R5,C2,S33-57,B34-45", "R3,C9,S6-14,B6-9,NC", "R20,C3,S200-350,B220-300,NN"];
    let grids = ["", ":P70,51", ":T70,51"]
        .iter()
        .flat_map(|grid| rules.map(|rule| format!("{rule}{grid}")));
    for (seed, rule) in (0..).zip(grids).filter(|_| has_bgolly()) {
        compare_soup(&rule, (1, seed), "");
    }
}

#[test]
fn bound_variables_and_symmetries_mean_what_they_do_in_golly() {
    let neighborhoods = [
        (
            "Moore",
            8,
            "none rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect permute",
        ),
        ("hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        ("vonNeumann", 4, "none rotate4 reflect_horizontal rotate4reflect permute"),
        ("oneDimensional", 2, "none reflect permute"),
    ];
    let mut seeds = 0..;
    for (neighborhood, size, symmetries) in neighborhoods.into_iter().filter(|_| has_bgolly()) {
        for (symmetries, seed) in symmetries.split(' ').zip(&mut seeds) {
            let others = String::from_iter(
                (2..size).map(|at| if at < 4 { format!("any{at},") } else { "0,".into() }),
            );
            let table = format!(
                "@RULE Random\n@TABLE\nn_states:4\nneighborhood:{neighborhood}\nsymmetries:{symmetries}\n\
                var z={{3,1,2}}\nvar b={{2,0,1}}\nvar any2={{0,1,2,3}}\nvar any3={{any2}}\n\
                b,z,b,{others}z\nz,b,z,{others}b\n0,1,z,{others}z\n"
            );
            compare_soup("Random", (3, seed), &table);
        }
    }
}

/// Every fourth file of the collection, so that the four quarters run side by side.
fn compare_collection(quarter: usize) {
    if !has_bgolly() || !is_installed(COLLECTION, Path::new(COLLECTION).is_dir()) {
        return;
    }
    let (mut all, mut matched, mut refused) = (files(Path::new(COLLECTION)), 0, 0);
    all.sort();
    for file in all.iter().skip(quarter).step_by(4) {
        match read(file) {
            Ok(ours) => {
                let generations = if ours.rule().range() > 50 { 2 } else { 32 };
                compare(file, ours, generations, &format!("{COLLECTION}/../Rules/"));
                matched += 1;
            }
            Err(error) => {
                let is_foreign =
                    ["lua", "py", "zip"].iter().any(|it| file.extension().unwrap() == *it);
                assert!(
                    is_foreign || error.message().contains("von Neumann's"),
                    "{}: {error}",
                    file.display()
                );
                refused += 1;
            }
        }
    }
    announce(&format!("a quarter of Golly's collection: {matched} match, {refused} are refused"));
    assert!(matched > 0, "the collection is empty");
}

#[test]
fn the_collection_matches_or_is_refused_by_name() {
    std::thread::scope(|scope| {
        (0..4).for_each(|quarter| drop(scope.spawn(move || compare_collection(quarter))));
    });
}
