use proptest::prelude::*;

use super::*;
use proptest::sample::select;
use tilewalk_base::geometry::{Hex, Orientation};
use tilewalk_base::grid::{Edges, Layout};
use tilewalk_core::jobs::{EvolveOptions, FlipOptions, Floor};
use tilewalk_core::universe::Universe;

const TEXTS: [&str; 6] = [
    ".@.\n@@.\n",
    "\r\n  # . #\r\n . # #\r\n",
    "0,0,0,\n0,0,0,",
    "xxx\rxxx",
    "#N Glider\nx = 3, y = 3\nbo$2bo$3o!",
    "!Name: Block\nOO\nOO\n",
];
const RULES: [&str; 4] = ["B3/S23", "B2/S34H", "B3/S23:T6,5", "B2/S34H:P7,7"];

fn cells() -> impl Strategy<Value = Cell> {
    (-4..4i64, -4..4i64).prop_map(|(x, y)| Cell::new(x, y))
}

fn read(text: &str, rule: &str) -> Pattern {
    Pattern::read(text, &EvolveOptions::new().rule(rule.parse().unwrap())).unwrap()
}

fn hex() -> EvolveOptions {
    EvolveOptions::new().rule("B2/S12H".parse().unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(256))]

    #[test]
    fn an_edit_changes_its_cell_and_no_other(text in 0..6usize, rule in 0..4usize, cell in cells()) {
        let mut pattern = read(TEXTS[text], RULES[rule]);
        let occupied = !pattern.grid.contains(cell);
        let edited = set_cells(TEXTS[text], &pattern, &[cell], u8::from(occupied), &GridOptions::default(), &Runtime::new())?;
        pattern.grid.set(cell, occupied && is_on_grid(&pattern.rule, cell));
        prop_assert_eq!(read(&edited, RULES[rule]).grid, pattern.grid);
    }

    #[test]
    fn an_edit_reads_back_in_every_form_and_under_the_same_options(
        text in select(&[
            "@.@.\n.@@.\n@@@.\n..@.",
            "My floor\n```\n1: @ . @ .\n2: . @ @ .\n3: @ @ @ .\n4: . . @ .\n```",
            ",0,1,2\n0,True,False,True\n1,False,True,True\n2,True,True,True\n3,False,False,True",
            "x,,x\n,x,\nx,x,\n,,x",
            "[[1, 0, 1], [0, 1, 1], [1, 1, 1], [0, 0, 1]]",
            "['@.@', '.@@', '@@@', '..@']",
            "## #\n #\n###\n   #",
            "⬛⬜⬛\n⬜⬛⬛\n⬛⬛⬛\n⬜⬜⬛",
            "P1 3 4\n101011111001",
            "#N Four\nx = 4, y = 4\nobo$b2o$3o$2bo!",
            "#CXRLE Pos=5,5\nx = 4, y = 4\nobo$b2o$3o$2bo!",
        ][..]),
        options in select(vec![
            EvolveOptions::new(),
            EvolveOptions::new().edges(Edges::Wrap),
            hex(),
            hex().edges(Edges::Wrap),
            hex().layout(Layout::EvenR).edges(Edges::Wrap),
            hex().layout(Layout::Axial),
            hex().layout(Layout::Axial).edges(Edges::Walls),
        ]),
        (x, y) in (-2..6_i64, -2..5_i64),
    ) {
        let (mut pattern, cell) = (Pattern::read(text, &options)?, Cell::new(x, y));
        let occupied = !pattern.grid.contains(cell);
        let edited = set_cells(text, &pattern, &[cell], u8::from(occupied), &GridOptions::default(), &Runtime::new())?;
        pattern.grid.set(cell, occupied && is_on_grid(&pattern.rule, cell));
        let back = Pattern::read(&edited, &options)?;
        prop_assert_eq!((back.grid, back.rule), (pattern.grid, pattern.rule), "{}", edited);
    }

    #[test]
    fn neighbors_are_those_that_the_engine_counts(rule in 0..4usize, cell in cells()) {
        let rule: Rule = ["B1/S", "B1/SV:P5,5", "B1/S:T6,5", "B1/SH:T0,4"][rule].parse()?;
        prop_assume!(is_on_grid(&rule, cell));
        let pattern = Pattern::new([cell].into_iter().collect(), rule.clone());
        let mut universe = Universe::new(pattern, &Runtime::new())?;
        universe.advance(1)?;
        prop_assert_eq!(universe.to_pattern()?.grid, neighbors(&rule, cell).collect());
    }

    #[test]
    fn a_click_flips_its_tile_and_a_second_takes_it_back(cell in cells(), is_flat: bool) {
        let orientation = if is_flat { Orientation::Flat } else { Orientation::Pointy };
        let click = |paths: &str| flip_tile(paths, cell.into(), orientation, &Runtime::new());
        let paths = format!("{}\n", "ne".repeat(9));
        let floor = Floor::read(&click(&paths)?, &FlipOptions::new().orientation(orientation))?;
        let black = [cell, Hex::new(9, -9).into()];
        prop_assert_eq!(floor.universe().to_pattern()?.grid, black.into_iter().collect());
        let floor = Floor::read(&click(&click(&paths)?)?, &FlipOptions::new().orientation(orientation))?;
        prop_assert_eq!(floor.universe().to_pattern()?.grid, black[1..].iter().copied().collect());
    }
}

#[test]
fn an_edit_keeps_symbols_strides_and_comments() -> Result<()> {
    let fill = |text: &str, cell: Cell| {
        set_cells(text, &read(text, RULES[0]), &[cell], 1, &GridOptions::default(), &Runtime::new())
    };
    assert_eq!(fill(TEXTS[1], Cell::new(1, 0))?, "\r\n  # # #\r\n . # #\r\n");
    assert!(fill(TEXTS[4], Cell::new(-1, 0))?.contains("#N Glider\n"));
    Ok(())
}

#[test]
fn a_click_keeps_the_text_around_the_cells() -> Result<()> {
    let runtime = Runtime::new();
    for body in ["#C inside\nx = 3, y = 1\n3o!", "# inside\n@@.\n.@@", "!inside\nOO\nO."] {
        let text = format!("My title\n```\n{body}\n```\nThanks for looking\n");
        let pattern = Pattern::read(&text, &EvolveOptions::new())?;
        let edited =
            set_cells(&text, &pattern, &[Cell::new(-2, 0)], 1, &GridOptions::default(), &runtime)?;
        assert_eq!(read(&edited, RULES[0]).grid.population(), pattern.grid.population() + 1);
        for words in ["My title", "inside", "Thanks for looking"] {
            assert!(edited.contains(words), "{edited}");
        }
    }
    let click = |paths| flip_tile(paths, Hex::new(2, 0), Orientation::Pointy, &runtime);
    assert_eq!(click("```\n# mine\nw\n```\nThanks")?, "```\n# mine\nw\nee\n```\nThanks\n");
    Ok(())
}

#[test]
fn a_click_spells_what_it_adds_as_the_text_would() -> Result<()> {
    let (options, runtime) = (GridOptions::default(), Runtime::new());
    for [old, new] in [["0", "1"], ["1", "0"], ["0.00", "1.00"], ["FALSE", "TRUE"], ["yes", "no"]] {
        let text = format!("{old},{old},{old}\r\n").repeat(3);
        let (pattern, cell) = (read(&text, RULES[0]), Cell::new(0, 0));
        let state = pattern.state(cell) ^ 1;
        let edited = set_cells(&text, &pattern, &[cell], state, &options, &runtime)?;
        assert_eq!(edited, text.replacen(old, new, 1));
    }
    for (paths, added) in [("w\ne,se\n", "e,e"), ("w, nw # a b\n", "e, e"), ("w # a b\n", "ee")] {
        let edited = flip_tile(paths, Hex::new(2, 0), Orientation::Pointy, &runtime)?;
        assert_eq!(edited, format!("{paths}{added}\n"));
    }
    Ok(())
}
