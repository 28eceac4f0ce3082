//! Pattern files, read and written.

mod forms;
mod images;
mod strict;

use proptest::prelude::*;
use proptest::sample::select;
use tilewalk_base::error::{ErrorKind, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::Grid;
use tilewalk_base::runtime::Runtime;

use super::reference::{self, Points};
use super::{gzip, inputs, place, utf16};
use crate::format::PatternFormat;
use crate::jobs::{EvolveOptions, evolve};
use crate::pattern::Pattern;
use crate::tests::chunk_engine;

fn read(text: &str) -> Result<Pattern> {
    Pattern::read(text, &EvolveOptions::new())
}

fn written(pattern: &Pattern, format: PatternFormat) -> String {
    let mut text = Vec::new();
    pattern.write(format, &mut text, &Runtime::new()).unwrap();
    String::from_utf8(text).unwrap()
}

fn at_origin(grid: &Grid) -> Grid {
    grid.moved(
        grid.bounds().map_or(Cell::default(), |bounds| Cell::new(-bounds.x, -bounds.y)),
        &Runtime::new(),
    )
    .unwrap()
}

#[test]
fn every_format_holds_the_same_glider_however_it_is_saved() {
    let glider = Points::from([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    for text in [
        "bo$2bo$3o!",
        "bo$2bo$3o",
        "x = 3, y = 3\nbo$2bo$3o",
        "x = 9, y = 9\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nanything # at all",
        "\n#N Glider\n#P 9 9\n\nx=1,y=1\n.A$\n#C between\n2\n.A$3 A!",
        "#P 9 9\nx = 3, y = 3\nbo$2bo$3o!",
        "#####\n#\nbo$2bo$3o!",
        "!Name: Glider\n.O\n..O\nOOO\n\n",
        "!\n.*.\n..*\n***",
        "#Life 1.05\n#D A glider\n#N\n#P 1 0\n*\n\n.*\n#P 0 2\n***",
        "#P 0 0\n.*\n..*\n***",
        "#Life 1.06\n1 0\n2 1\n0 2\n+1 2\n2\t2\n",
        "[M2] (any)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2",
        ".#.\n..#\n###",
        "0 1 0\n0 0 1\n1 1 1",
    ] {
        let (marked, crlf) = (format!("\u{FEFF}{text}"), text.replace('\n', "\r\n"));
        let cr = text.replace('\n', "\r");
        for bytes in
            [text.into(), gzip(marked.as_bytes()), utf16(&crlf, u16::to_le_bytes), cr.into()]
        {
            for input in inputs(&bytes) {
                let pattern = Pattern::read(input, &EvolveOptions::new()).unwrap();
                assert_eq!(reference::points(&pattern.grid), glider, "{text:?}");
            }
        }
    }
}

#[test]
fn grids_that_look_like_comments_or_runs_are_grids() {
    for (text, population) in
        [("#.\n.#", 2), ("##\n##", 4), ("#", 1), ("101\n010", 3), ("o0o\n0o0", 3), ("ooo", 3)]
    {
        assert_eq!(read(text).unwrap().grid.population(), population, "{text:?}");
    }
}

#[test]
fn files_give_their_rule_generation_and_position() {
    for (text, rule, generation, corner) in [
        (
            "#CXRLE Pos=-70,5 Gen=9\nx = 1, y = 1, rule = B2/S12H:T300,20\no!",
            "B2/S12H:T300,20",
            9,
            (-70, 5),
        ),
        ("#r 23/36\n3$o!", "B36/S23", 0, (0, 3)),
        ("x = 5, y = 2, rule = B3/S23:P10,10\no!", "B3/S23:P10,10", 0, (-2, -1)),
        ("#Life 1.05\n#R 23/36\n#P -4 -6\n*", "B36/S23", 0, (-4, -6)),
        ("[M2]\n#R B3/S\n#G 77\n*$\n4 1 0 0 0\n5 2 0 0 0", "B3/S", 77, (-16, -15)),
        ("!\n\n\nO", "B3/S23", 0, (0, 2)),
    ] {
        let result = evolve(text, &EvolveOptions::new()).unwrap();
        let bounds = result.bounds.unwrap();
        assert_eq!(
            (&*result.rule.to_string(), result.generation, (bounds.x, bounds.y)),
            (rule, generation, corner)
        );
    }
}

#[test]
fn a_given_rule_replaces_one_that_we_do_not_run() {
    let options = EvolveOptions::new().rule(tilewalk_base::rule::Rule::LIFE);
    assert_eq!(evolve("x = 1, y = 1, rule = B2-a/S12\no!", &options).unwrap().population, 1);
}

#[test]
fn faults_are_located_and_named() {
    for (text, line, column, words) in [
        ("x = 1, y = 1, rule = WireWorld\nC!", 1, 22, "rule table"),
        ("x = 1, y = 1\n2oB!", 2, 3, "third state"),
        ("x = 1, y = 1\n2o?!", 2, 3, "found `?`"),
        ("x = 1, y = one\no!", 1, 12, "a height"),
        ("x = 1, z = 1\no!", 1, 8, "`rule =`"),
        ("x = 1, y = 1\no$12", 2, 5, "count 12"),
        ("x = 3, y = 3\nbo$2bo\n", 2, 7, "2 of 3 rows"),
        ("#CXRLE Pos=0,9\nx = 3, y = 3\n", 2, 13, "0 of 3 rows"),
        ("#CXRLE Pos=1\no!", 1, 13, "nothing"),
        ("#CXRLE Gen=-1\no!", 1, 12, "generation"),
        ("99999999999999999999o!", 1, 16, "largest coordinate"),
        ("999999999999999b9bo!", 1, 18, "largest coordinate"),
        ("999999999999o!", 1, 13, "memory limit"),
        ("!\n.O\n.X", 3, 2, "found `X`"),
        ("#Life 1.06\n1 2 3", 2, 3, "whole number"),
        ("#Life 1.06\n1 -9223372036854775808", 2, 3, "largest coordinate"),
        ("\n#MCell 4.2\n#L A", 2, 1, "MCell"),
        ("[M2]\n*********$", 2, 9, "8 x 8"),
        ("[M2]\n*$\n4 1 2 0 0", 3, 5, "earlier node"),
        ("[M2]\n*$\n5 1 0 0 0", 3, 3, "level 4"),
        ("[M2]\n1 0 2 1 0", 2, 1, "more than two states"),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!(place(&error), Some((line, column)), "{text:?}: {error}");
        assert!(error.message().contains(words), "{text:?}: {error}");
    }
}

#[test]
fn cells_outside_a_bounded_grid_are_reported() {
    let error = evolve("x = 5, y = 1, rule = B3/S23:T3,3\n5o!", &EvolveOptions::new()).unwrap_err();
    assert!(error.message().contains("leaves out 2 of the cells"), "{error}");
}

#[test]
fn a_macrocell_of_trillions_is_refused_before_it_is_expanded() {
    let levels = (4..50).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let error = read(&format!("[M2]\n**$\n{}", levels.collect::<String>())).unwrap_err();
    assert_eq!(error.option(), Some("max_memory"));
}

#[test]
fn cut_damaged_and_oversized_gzip_streams_are_refused() {
    let options = EvolveOptions::new().runtime(Runtime::new().max_memory(8 << 20));
    let message = |bytes: &[u8]| Pattern::read(bytes, &options).unwrap_err().to_string();
    // The pattern ends long before the stream does, and only the end can show the damage.
    let mut packed = gzip(format!("3o!{}", "\nnotes".repeat(100_000)).as_bytes());
    assert!(message(&packed[..packed.len() - 1]).contains("cut short"));
    *packed.iter_mut().nth_back(5).unwrap() ^= 1;
    assert!(message(&packed).contains("damaged"));
    assert!(message(&gzip(&vec![b'\n'; 1 << 20])).contains("unpacked gzip stream"));
}

#[test]
fn far_cells_are_small_as_runs_and_refused_as_text() {
    let pattern = read("o999999999b$999999999$999999999bo!").unwrap();
    assert!(written(&pattern, PatternFormat::Rle).ends_with("\no1000000000$999999999bo!\n"));
    for format in [PatternFormat::Cells, PatternFormat::Text] {
        let error = pattern.write(format, std::io::sink(), &Runtime::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
    }
}

#[test]
fn whatever_can_be_saved_can_be_read_at_the_edge_of_the_plane() {
    let widest = read("#Life 1.06\n-1000000000000000 0\n999999999999999 999999999999999").unwrap();
    let as_saved_by_0_2_0 = "#CXRLE Pos=-1000000000000000,0 Gen=0\n\
        x = 2000000000000000, y = 1000000000000000, rule = B3/S23\n\
        o999999999999999$1999999999999999bo!\n";
    for text in [as_saved_by_0_2_0, &written(&widest, PatternFormat::Macrocell)] {
        assert_eq!(read(text).unwrap().grid, widest.grid);
    }
    for far in [Cell::LIMIT, i64::MAX, i64::MIN] {
        let beyond = Pattern::new(
            [Cell::new(0, far)].into_iter().collect(),
            tilewalk_base::rule::Rule::LIFE,
        );
        let error = beyond.write(PatternFormat::Rle, std::io::sink(), &Runtime::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(chunk_engine(beyond, &Runtime::new()).is_err());
        assert!(read(&format!("#Life 1.06\n0 {far}")).is_err());
    }
}

/// Users keep these files, so this is what every later release must still read.
#[test]
fn saved_files_keep_their_form() {
    let pattern = read("#CXRLE Pos=-1,3 Gen=7\nx = 0, y = 0, rule = B2/S12H\n2o$2bo!").unwrap();
    for (format, text) in [
        (PatternFormat::Rle, "#CXRLE Pos=-1,3 Gen=7\nx = 3, y = 2, rule = B2/S12H\n2o$2bo!\n"),
        (PatternFormat::Cells, "!Rule: B2/S12H\n!CXRLE Pos=-1,3 Gen=7\nOO.\n..O\n"),
        (PatternFormat::Text, "# tilewalk Rule=B2/S12H Pos=-1,3 Gen=7 Rows=odd-r\n@ @\n . @\n"),
    ] {
        assert_eq!(written(&pattern, format), text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn what_is_written_reads_back(
        runs in prop::collection::vec((-100..100_i64, -70..70_i64, prop_oneof![1..4_i64, 60..140_i64]), 0..40),
        rule in select(&["B3/S23", "B2/S12H", "B0/S4V:T500,0"][..]),
        generation in any::<u64>(),
    ) {
        let cells = runs.iter().flat_map(|&(x, y, length)| (x..x + length).map(move |x| Cell::new(x, y)));
        let pattern = Pattern { generation, ..Pattern::new(cells.collect(), rule.parse().unwrap()) };
        for format in [PatternFormat::Rle, PatternFormat::Cells] {
            let back = read(&written(&pattern, format)).unwrap();
            prop_assert_eq!((&back.grid, back.rule, back.generation), (&pattern.grid, pattern.rule.clone(), generation));
        }
        prop_assert!(written(&pattern, PatternFormat::Rle).lines().skip(2).all(|line| line.len() <= 70));
        let text = written(&pattern, PatternFormat::Text);
        let back = Pattern::read(&text, &EvolveOptions::new().rule(pattern.rule.clone())).unwrap();
        prop_assert_eq!(at_origin(&back.grid), at_origin(&pattern.grid));
        prop_assert_eq!(written(&back, PatternFormat::Text), text);
    }
}
