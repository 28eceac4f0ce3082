//! Each position is checked against the plain job that stops there.

use proptest::prelude::*;
use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Cell, Lattice};
use tilewalk_base::grid::Edges;
use tilewalk_core::format::PatternFormat;
use tilewalk_core::jobs::{
    EvolveOptions, FlipOptions, PeelOptions, WalkOptions, evolve, flip, generate,
};
use tilewalk_core::pattern::Pattern;

use super::words::grouped;
use super::{Outcome, Player};
use crate::render::Theme;

const R_PENTOMINO: &str = "#N R-pentomino\nx = 3, y = 3\nb2o$2o$bo!";
const SQUARE: &str = "@@@\n@@@\n@@@\n";

fn pattern(text: &str, generations: u64) -> Result<Player> {
    Player::evolve(text.into(), &EvolveOptions::new().generations(generations))
}

fn peel(text: &str, options: &PeelOptions) -> Result<Player> {
    Player::peel(text.into(), options)
}

fn words(player: &Player, x: i64, y: i64) -> String {
    player.inspect(Cell::new(x, y)).map(|found| found.text).unwrap_or_default()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn a_pattern_is_shown_at_any_generation_in_any_order(
        positions in prop::collection::vec(prop_oneof![0..400u64, Just(300)], 1..8),
    ) {
        let mut player = pattern(R_PENTOMINO, 300)?;
        for position in positions {
            prop_assert_eq!(player.seek(position)?, position);
            let plain = evolve(R_PENTOMINO, &EvolveOptions::new().generations(position))?;
            prop_assert_eq!(player.shown().count(), plain.population);
            prop_assert_eq!(evolve(&player.export(PatternFormat::Rle)?.0, &EvolveOptions::new())?, plain);
        }
    }

    #[test]
    fn a_floor_is_shown_after_any_path_or_day(
        paths in prop::collection::vec("(e|w|ne|nw|se|sw){1,3}", 1..30),
        positions in prop::collection::vec(1..50u64, 1..8),
    ) {
        let mut player = Player::flip(paths.join("\n\n"), &FlipOptions::new().days(9))?;
        for wanted in positions {
            let position = player.seek(wanted)?;
            prop_assert_eq!(position, wanted.min(paths.len() as u64 + 9));
            let lines = paths.len().min(position as usize);
            let options = FlipOptions::new().days(position - lines as u64);
            let plain = flip(&paths[..lines].join("\n"), &options)?;
            prop_assert_eq!(player.shown().count(), plain.black.into());
            prop_assert_eq!(player.input_line(), (plain.days == 0).then_some(2 * position - 1));
        }
    }

    #[test]
    fn what_is_said_of_a_cell_comes_true(
        seed: u64,
        generation in 0..3u64,
        rule in prop::sample::select(vec!["B3/S23", "B2/S34H", "B013/S2V:T6,6", "B36/S23:P7,6"]),
    ) {
        let mut grid = Vec::new();
        generate::grid(5, 0.5, seed, &mut grid)?;
        let options = EvolveOptions::new().rule(rule.parse()?);
        let mut player = Player::evolve(String::from_utf8(grid)?, &options)?;
        let cells = (0..49).map(|index| Cell::new(index % 7 - 3, index / 7 - 3));
        player.seek(generation)?;
        let said: Vec<_> = cells.filter_map(|cell| Some((cell, player.inspect(cell)?.text))).collect();
        player.seek(generation + 1)?;
        for (cell, text) in said {
            let lives = text.ends_with("is born") || text.ends_with("survives");
            prop_assert_eq!(player.state(cell) == 1, lives, "{}", text);
        }
    }
}

#[test]
fn a_peel_says_why_a_cell_goes_or_stays() -> Result<()> {
    let mut player = peel(SQUARE, &PeelOptions::new())?;
    assert_eq!(words(&player, 0, 0), "x 0, y 0: 3 neighbors, fewer than 4: removed in round 1");
    assert_eq!(words(&player, 2, 1), "x 2, y 1: 5 neighbors, not fewer than 4: removed in round 2");
    player.seek(1)?;
    assert_eq!(words(&player, 0, 0), "x 0, y 0: 3 neighbors, removed in round 1");
    assert_eq!(player.export(PatternFormat::Text)?.0, ".@.\n@@@\n.@.\n");
    assert_eq!(player.status(), "Round 2 removes 4 of 5");
    let stable = peel(SQUARE, &PeelOptions::new().min_neighbors(3))?;
    assert!(words(&stable, 0, 0).ends_with("3 neighbors, not fewer than 3: stays"));
    Ok(())
}

#[test]
fn no_cell_is_said_to_stay_if_the_rounds_were_cut_short() -> Result<()> {
    let player = peel(SQUARE, &PeelOptions::new().rounds(1))?;
    assert!(words(&player, 2, 1).ends_with("would be removed in round 2"));
    assert!(words(&player, 1, 1).ends_with("outlasts round 2"));
    Ok(())
}

#[test]
fn a_legend_says_round_once() -> Result<()> {
    let mut player = peel(SQUARE, &PeelOptions::new())?;
    player.seek(u64::MAX)?;
    let items =
        player.legend(&Theme::LIGHT).into_iter().map(|item| item.implied + "|" + &item.label);
    assert_eq!(items.collect::<Vec<_>>(), ["|round 1", "round |2", "round |3", "|remaining"]);
    Ok(())
}

#[test]
fn an_edit_and_a_restart_go_on_from_the_generation_shown() -> Result<()> {
    let mut player = pattern(R_PENTOMINO, 100)?;
    player.seek(12)?;
    let read = |text: &str| Pattern::read(text, &EvolveOptions::new());
    let mut shown = read(&player.export(PatternFormat::Rle)?.0)?;

    let restarted = read(&player.restart()?)?;
    assert_eq!((restarted.generation, &restarted.grid), (12, &shown.grid));

    let cell = shown.grid.cells().min().unwrap_or_default();
    let edited = player.edit(&[cell], 0)?;
    shown.grid.set(cell, false);
    assert_eq!(read(&edited)?.grid, shown.grid);
    assert!(edited.contains("#N R-pentomino\n"));
    assert!(pattern(&edited, 0)?.status().starts_with("Generation 12: "));
    Ok(())
}

#[test]
fn a_blank_floor_can_be_clicked() -> Result<()> {
    let player = Player::flip(" \n".into(), &FlipOptions::new())?;
    assert!(matches!(player.outcome()?, Outcome::Flip(result) if result.paths == 0));
    assert_eq!(flip(&player.edit(&[Cell::new(2, 1)], 1)?, &FlipOptions::new())?.black, 1);
    Ok(())
}

#[test]
fn a_walk_knows_where_it_is_first_furthest() -> Result<()> {
    let mut player = Player::walk("n,n,s,n,s".into(), &WalkOptions::new())?;
    assert_eq!(player.furthest_position(), Some(2));
    player.seek(3)?;
    assert_eq!(player.status(), "Step 3 of 5: 1 from the start");
    assert_eq!(player.shown().caption(), "Step 3: distance 1, furthest 2");
    Ok(())
}

#[test]
fn thousands_are_marked() {
    let numbers = [0u128, 999, 1000, 123_456, 1 << 64].map(grouped);
    assert_eq!(numbers, ["0", "999", "1,000", "123,456", "18,446,744,073,709,551,616"]);
}

#[test]
fn a_click_on_a_peel_changes_its_cell_and_no_other() -> Result<()> {
    let texts = [
        "@@.@\n.@@@\n@@@.\n@.@@\n",
        "@ @ @ @\n @ @ . @\n  @ @ @ @\n   @ . @ @\n",
        "x = 4, y = 4, rule = B36/S23\n2obo$b3o$3o$ob2o!",
        "x = 4, y = 4, rule = B2/S34H\n2obo$b3o$3o$ob2o!",
    ];
    let cells = || (0..144).map(|index| Cell::new(index % 12 - 4, index / 12 - 4));
    let occupied =
        |player: &Player| -> Vec<_> { cells().filter(|&cell| player.state(cell) == 1).collect() };
    let rectangles =
        texts.into_iter().flat_map(|text| [Edges::Open, Edges::Wrap].map(|edges| (text, edges)));
    for (text, edges) in rectangles.chain([(" @ @\n@ . @\n @ @\n  @\n", Edges::Open)]) {
        let options = PeelOptions::new().lattice(Lattice::Hex).edges(edges);
        let player = peel(text, &options)?;
        for cell in cells().filter(|&cell| player.inspect(cell).is_some()) {
            let edited = player.edit(&[cell], 1 - player.state(cell))?;
            let expected: Vec<_> =
                cells().filter(|&other| (player.state(other) == 1) != (other == cell)).collect();
            assert_eq!(
                occupied(&peel(&edited, &options)?),
                expected,
                "{cell:?}, {edges}:\n{edited}"
            );
            assert_eq!(edited.contains("B2/S34H"), text.contains("B2/S34H"));
        }
    }
    Ok(())
}

#[test]
fn a_new_text_keeps_its_own_rule_whichever_is_run() -> Result<()> {
    let options = EvolveOptions::new().generations(4).rule("B36/S23".parse()?);
    for header in [", rule = Seeds", ", rule = 1/2/3", ""] {
        let text = format!("x = 3, y = 3{header}\nbo$2bo$3o!");
        let mut player = Player::evolve(text, &options)?;
        let mut texts = vec![player.edit(&[Cell::new(0, 0)], 1)?];
        player.seek(4)?;
        texts.extend([player.restart()?, player.edit(&[Cell::new(1, 1)], 1)?]);
        for text in texts {
            assert!(text.contains(&format!("y = 3{header}\n")), "{text}");
        }
    }
    Ok(())
}
