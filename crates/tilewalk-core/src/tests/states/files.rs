//! States in each kind of input, and the search for tables.

use std::fs;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Cell;
use tilewalk_base::runtime::Runtime;

use crate::format::PatternFormat;
use crate::input::Input;
use crate::jobs::{EvolveOptions, PatternKind, evolve, identify, peel};
use crate::pattern::Pattern;
use crate::tests::place;
use crate::universe::Universe;

fn under(rule: &str) -> EvolveOptions {
    EvolveOptions::new().rule_named(rule)
}

fn rows<'a>(input: impl Into<Input<'a>>, options: &EvolveOptions) -> Result<Vec<u8>> {
    Ok(Pattern::read(input, options)?.to_array(&Runtime::new())?.states.unwrap())
}

#[test]
fn every_form_gives_the_same_states() {
    let (expected, plain, named) =
        ([0, 1, 2, 2, 2, 0, 1, 0], under("/2/3"), under("/2/3").symbols(".|#"));
    for (text, options) in [
        ("x = 4, y = 2\n.A2B$B.A!", &plain),
        (
            "#MCell 4.00\r\n#GAME Generations\r\n#RULE /2/3\r\n#L .ABB$\r\n#L B.A\r\n",
            &EvolveOptions::new(),
        ),
        ("0122\n2010\n", &plain),
        (".122\n2.1.\n", &plain),
        ("0,1,2,2\n2,0,1,0\n", &plain),
        ("[[0, 1, 2, 2], [2, 0, 1, 0]]", &plain),
        (".|##\n#.|.\n", &named),
        ("```\n.|##\n#.|.\n```\n", &named),
        (". | # #\n# . | .\n", &named),
        ("open,tree,yard,yard\nyard,open,tree,open\n", &under("/2/3").symbols("open,tree,yard")),
    ] {
        assert_eq!(
            rows(text, options).unwrap_or_else(|error| panic!("{text}: {error}")),
            expected,
            "{text}"
        );
    }
    assert_eq!(rows(Input::byte_rows(&expected, 4), &plain).unwrap(), expected);
    assert_eq!(rows("@.\n.@\n", &plain).unwrap(), [1, 0, 0, 1]);
    assert_eq!(rows("x = 0, y = 0\n2pA.y\nO!", &under("/2/256")).unwrap(), [25, 25, 0, 255]);
}

#[test]
fn a_state_that_the_rule_lacks_is_blamed_at_its_place() {
    for (text, options, expected) in [
        ("x = 0, y = 0\nAB$2.C!", under("/2/3"), (2, 6)),
        ("x = 0, y = 0\nyP!", under("/2/256"), (2, 2)),
        ("[M2]\n#R /2/3\n1 0 3 0 0\n", EvolveOptions::new(), (3, 5)),
        ("0120\n0130\n", under("/2/3"), (2, 3)),
        (".|#.\n.|x.\n", under("/2/3").symbols(".|#"), (2, 3)),
        ("x = 0, y = 0, rule = LifeHistory\nAF!", under("Life"), (2, 2)),
    ] {
        assert_eq!(place(&evolve(text, &options).unwrap_err()), Some(expected), "{text}");
    }
    assert_eq!(
        place(&evolve(Input::byte_rows(&[0, 1, 0, 0, 0, 3], 3), &under("/2/3")).unwrap_err()),
        Some((2, 3))
    );
}

#[test]
fn a_saved_grid_keeps_its_symbols() {
    let mut saved = Vec::new();
    let universe = Universe::read("#|.\n.|#\n", &under("/2/3").symbols(".|#")).unwrap();
    universe.write(PatternFormat::Text, &mut saved).unwrap();
    assert_eq!(
        String::from_utf8_lossy(&saved),
        "# tilewalk Rule=/2/3 Pos=0,0 Gen=0 Symbols=.|#\n#|.\n.|#\n"
    );
    assert_eq!(rows(&saved, &EvolveOptions::new()).unwrap(), [2, 1, 0, 0, 1, 2]);
}

#[test]
fn a_comment_that_resembles_the_line_of_a_saved_grid_is_read_back() {
    let text = "#C made by tilewalk with Pos=3,4 and Rule=Life\nx = 3, y = 1\n3o!";
    for format in
        [PatternFormat::Rle, PatternFormat::Cells, PatternFormat::Text, PatternFormat::Macrocell]
    {
        let mut saved = Vec::new();
        Universe::read(text, &EvolveOptions::new()).unwrap().write(format, &mut saved).unwrap();
        assert_eq!(evolve(&saved, &EvolveOptions::new()).unwrap().population, 3);
    }
}

/// A table under which every cell in state 1 comes to be in another.
fn table(name: &str, state: u8) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:5\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,{state}\n"
    )
}

#[test]
fn tables_are_found_in_order_and_only_in_their_folders() {
    let root = tempfile::tempdir().unwrap();
    let [beside, named] = ["beside", "named"].map(|name| root.path().join(name));
    [&beside, &named].into_iter().for_each(|folder| fs::create_dir(folder).unwrap());
    let run = |rule: &str, after: &str| {
        fs::write(beside.join("cell.rle"), format!("x = 1, y = 1, rule = {rule}\nA!\n{after}"))
            .unwrap();
        let mut universe = Universe::read(
            Input::open(beside.join("cell.rle"))?,
            &EvolveOptions::new().rule_dir(&named),
        )?;
        universe.advance(1).map(|()| universe.state(Cell::default()))
    };
    assert_eq!(run("Maze", "").unwrap(), 0);
    fs::write(named.join("Maze.rule"), table("Maze", 2)).unwrap();
    assert_eq!(run("Maze", "").unwrap(), 2);
    fs::write(
        beside.join("Maze.rule"),
        format!("\u{FEFF}{}", table("Maze", 3).replace('\n', "\r")),
    )
    .unwrap();
    assert_eq!(run("Maze", "").unwrap(), 3);
    assert_eq!(run("Maze", &(table("Other", 1) + &table("Maze", 4))).unwrap(), 4);
    assert_eq!(place(&run("Maze", &table("Maze", 5)).unwrap_err()), Some((8, 7)));

    let outside = root.path().join("Out.rule");
    fs::write(&outside, table("Out", 2)).unwrap();
    let whole = outside.to_str().unwrap();
    for name in ["../Out", "..\\Out", "../Out.rule", whole, whole.trim_end_matches(".rule")] {
        assert_eq!(place(&run(name, "").unwrap_err()).map(|it| it.0), Some(1), "{name}");
    }
    assert_eq!(
        evolve("o!", &under(&format!("{whole}:T9")).generations(1)).unwrap().states,
        Some(vec![0, 1, 0, 0])
    );
    fs::write(&outside, table("Out", 9)).unwrap();
    assert_eq!(evolve("o!", &under(whole)).unwrap_err().file(), Some(&*outside));
}

#[test]
fn each_job_says_what_it_cannot_do() {
    let brain = "x = 2, y = 2, rule = /2/3\nAB$AB!";
    let ship = identify(brain, &Default::default()).unwrap();
    assert_eq!(
        (ship.kind, ship.speed().as_deref(), ship.apgcode),
        (PatternKind::Spaceship, Some("c orthogonal"), None)
    );
    assert!(peel(brain, &Default::default()).unwrap_err().message().contains("more states"));
    let mut universe = Universe::read(brain, &EvolveOptions::new()).unwrap();
    assert!(
        universe
            .write(PatternFormat::Cells, Vec::new())
            .unwrap_err()
            .message()
            .contains("two states")
    );
    assert!(universe.set_rule("Life".parse().unwrap()).unwrap_err().message().contains("state 2"));
    let census = crate::jobs::census::CensusOptions::new().rule(universe.rule());
    assert!(crate::jobs::census::census(&census).unwrap_err().message().contains("apgcodes"));
}

#[test]
fn the_live_cells_of_a_history_rule_serve_the_jobs_of_two_states() {
    let glider = "x = 4, y = 3, rule = LifeHistory\nBA.D$2BC$AEA!";
    assert_eq!(identify(glider, &Default::default()).unwrap().apgcode.as_deref(), Some("xq4_153"));
    assert_eq!(peel(glider, &Default::default()).unwrap().occupied, 5);
    let as_life = evolve(glider, &under("Life")).unwrap();
    assert_eq!((as_life.population, as_life.notes.len()), (5, 1));
    let mut pattern = Pattern::read(glider, &EvolveOptions::new()).unwrap();
    pattern.grid.set(Cell::new(9, 9), true);
    assert_eq!(
        Universe::new(pattern, &Runtime::new()).unwrap().states(),
        Some(vec![4, 3, 1, 1, 1, 0])
    );
}
