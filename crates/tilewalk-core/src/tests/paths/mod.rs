//! `walk`, `flip` and the scanner under them.

mod wrapped;

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use tilewalk_base::error::ErrorKind;
use tilewalk_base::geometry::{Hex, Orientation};
use tilewalk_base::runtime::Runtime;

use super::reference::{self, Point, Points};
use super::{gzip, inputs, place, runtimes, utf16};
use crate::input::Input;
use crate::jobs::{FlipOptions, Floor, Route, WalkOptions, flip, generate, walk};

const PLAIN: &[&str] = &["", "", "", "", ",", ",", ", ", ";", "\t", "\n", "\r\n", "\r", "\n\n"];
const RARE: &[&str] = &["", ",", "\n", "\r\n", "\", '", "[", "]\n", "\u{A0}”", " # né, n\n", "#\r"];
const FAULTS: &[&str] =
    &["n", "S", "e", "w", "x", "7", "é", "\0", "\x0B", "\u{2028}", "N\r\nE", "\x2E"];

/// Paths that wander or drift, in short lines or long ones, some of them with a fault.
fn paths() -> impl Strategy<Value = (String, Orientation)> {
    let shape = (select(&[Orientation::Flat, Orientation::Pointy][..]), 1..=6_usize, 0..6_usize);
    let gaps = select(vec![&PLAIN[..1], &PLAIN[..6], &PLAIN[9..], PLAIN, RARE]);
    let picks = prop::collection::vec(any::<(Index, Index, bool)>(), 0..700);
    let fault = prop::option::weighted(0.3, (any::<Index>(), select(FAULTS)));
    (shape, gaps, picks, fault).prop_map(|((orientation, ways, first), gaps, picks, fault)| {
        let mut parts = Vec::new();
        for (way, gap, is_capital) in picks {
            let name = reference::steps(orientation)[(first + way.index(ways)) % 6].0;
            parts.push(if is_capital { name.to_uppercase() } else { name.to_owned() });
            parts.push((*gap.get(gaps)).to_owned());
        }
        if let Some((at, fault)) = fault {
            parts.insert(at.index(parts.len() + 1), fault.to_owned());
        }
        (parts.concat(), orientation)
    })
}

fn segments() -> impl Strategy<Value = usize> {
    prop_oneof![5..12_usize, 60..68_usize, 120..130_usize, Just(1 << 17)]
}

/// The paths, or the place of the error; an empty input has none.
fn expected(text: &str, orientation: Orientation) -> Result<Vec<Vec<Point>>, Option<(u64, u64)>> {
    let paths = reference::parse(text, orientation).map_err(Some)?;
    if paths.is_empty() { Err(None) } else { Ok(paths) }
}

fn check_walk(text: &str, orientation: Orientation, segment: usize) {
    let want = expected(text, orientation).map(|paths| {
        let path = paths.concat();
        let end = reference::end(&path);
        (path.len() as u64, end, reference::distance(end), reference::furthest(&path))
    });
    for runtime in runtimes(segment) {
        let options = WalkOptions::new().orientation(orientation).runtime(runtime);
        for input in inputs(text.as_bytes()) {
            let got = walk(input, &options).map_err(|error| place(&error));
            let got = got.map(|w| (w.steps, (w.end.q, w.end.r), w.distance, w.furthest));
            assert_eq!(got, want, "{options:?}");
        }
    }
}

fn check_flip(text: &str, orientation: Orientation, segment: usize) {
    let want = expected(text, orientation).map(|paths| {
        let mut tiles = HashMap::<Point, bool>::new();
        paths.iter().for_each(|path| *tiles.entry(reference::end(path)).or_default() ^= true);
        let black = tiles.iter().filter(|(_, black)| **black).map(|(&(q, r), _)| (q + r, r));
        let black: Points = black.collect();
        (paths.len() as u64, tiles.len() as u64, black.len() as u64, black)
    });
    for runtime in runtimes(segment) {
        let options = FlipOptions::new().orientation(orientation).runtime(runtime);
        for input in inputs(text.as_bytes()) {
            let got = Floor::read(input, &options).map_err(|error| place(&error)).map(|floor| {
                let result = floor.result();
                assert_eq!(flip(text, &options).unwrap(), result);
                let black = reference::points(&floor.universe().to_pattern().unwrap().grid);
                (result.paths, result.tiles, result.black, black)
            });
            assert_eq!(got, want, "{options:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    /// Only a file that is longer than the head of an input is read in places.
    #[test]
    fn a_file_reads_as_its_text_does(
        (text, orientation) in paths(),
        segment in prop_oneof![60..68_usize, 1000..1100_usize],
        start in select(&["", "\u{FEFF}", "My floor\n"][..]),
    ) {
        let filler = "ne,se\r\nsw\n".repeat(14_000);
        let (text, file) = (format!("{start}{filler}{text}"), tempfile::NamedTempFile::new()?);
        std::fs::write(&file, &text)?;
        let runtime = runtimes(segment).nth(text.len() % 2).unwrap();
        let options = FlipOptions::new().orientation(orientation).runtime(runtime);
        let run = |input: Input| flip(input, &options).map_err(|error| (place(&error), error.to_string()));
        prop_assert_eq!(run(Input::open(&file)?), run((&text).into()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(250))]

    #[test]
    fn walks_match_the_reference((text, orientation) in paths(), segment in segments()) {
        check_walk(&text, orientation, segment);
    }

    #[test]
    fn flips_match_the_reference((text, orientation) in paths(), segment in segments()) {
        check_flip(&text, orientation, segment);
    }

    #[test]
    fn routes_keep_every_step((text, orientation) in paths(), segment in segments()) {
        let runtime = runtimes(segment).last().unwrap();
        let options = WalkOptions::new().orientation(orientation).runtime(runtime);
        let got = Route::read(&text, &options).map_err(|error| place(&error)).map(|route| {
            assert_eq!(route.result(), &walk(&text, &options).unwrap());
            let offsets = |line: &[tilewalk_base::geometry::Direction]| -> Vec<Point> {
                line.iter().map(|step| (step.offset().q, step.offset().r)).collect()
            };
            route.lines().map(offsets).collect()
        });
        prop_assert_eq!(got, expected(&text, orientation));
    }

    #[test]
    fn the_shortest_path_is_as_long_as_the_distance(q in -50..50_i64, r in -50..50_i64) {
        let legs: Vec<_> = Hex::new(q, r).legs().collect();
        let path: Vec<Point> = legs.iter()
            .flat_map(|&(way, count)| (0..count).map(move |_| (way.offset().q, way.offset().r)))
            .collect();
        prop_assert!(legs.len() <= 2);
        prop_assert_eq!((reference::end(&path), path.len() as u64), ((q, r), reference::distance((q, r))));
    }
}

#[test]
fn inputs_of_many_real_segments_match_the_reference() {
    let segment = Runtime::new().work_sizes.segment;
    let (mut path, mut lines) = (Vec::new(), Vec::new());
    generate::walk(1_800_000, 1, &mut path).unwrap();
    generate::flip(70_000, 1, &mut lines).unwrap();
    check_walk(str::from_utf8(&path).unwrap(), Orientation::Flat, segment);
    check_flip(str::from_utf8(&lines).unwrap(), Orientation::Pointy, segment);
}

#[test]
fn every_byte_is_a_step_a_separator_or_an_error() {
    for byte in 0..=255 {
        let is_known = b"nsNS,; \t\r\n\"'`[](){}#".contains(&byte);
        for runtime in runtimes(1 << 17) {
            let result =
                walk(&[b'n', b',', byte, b',', b'n'], &WalkOptions::new().runtime(runtime));
            assert_eq!(result.is_ok(), is_known, "byte {byte}");
        }
    }
}

#[test]
fn a_final_newline_is_not_a_seventh_direction() {
    let counts = [("n", 1265), ("ne", 1545), ("nw", 1362), ("s", 1224), ("se", 1731), ("sw", 1096)];
    let steps: Vec<_> = counts.iter().flat_map(|&(name, count)| vec![name; count]).collect();
    let result = walk(&(steps.join(",") + "\n"), &WalkOptions::new()).unwrap();
    assert_eq!(result.distance, 818);
    assert_eq!(Vec::from_iter(result.shortest), [("ne", 490), ("se", 328)]);
}

#[test]
fn tiles_millions_of_steps_apart_fit_a_small_limit() {
    let text = ["e".repeat(3_000_000), "e".repeat(3_000_001), "sw".repeat(2_000_000)].join("\n");
    let options = FlipOptions::new().days(1).runtime(Runtime::new().max_memory(64 << 10));
    assert_eq!(flip(&text, &options).unwrap().black, 4);
}

#[test]
fn too_many_tiles_are_refused() {
    let text: String = (40..400).map(|length| "e".repeat(length) + "\n").collect();
    let error =
        flip(&text, &FlipOptions::new().runtime(Runtime::new().max_memory(1000))).unwrap_err();
    assert_eq!((error.kind(), error.option()), (ErrorKind::Limit, Some("max_memory")));
}

#[test]
fn every_encoding_gives_the_same_walk() {
    // The comment puts a surrogate pair across the decoder's buffer for one of the lengths.
    for padding in 0..2 {
        let text = format!("#{}{}\r\nne,ne,s", " ".repeat(padding), "🐝".repeat(9000));
        let (little, big) = (utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes));
        let marked = format!("\u{FEFF}{text}").into_bytes();
        for bytes in [gzip(&little), gzip(&marked), little, big, marked] {
            for input in inputs(&bytes) {
                assert_eq!(walk(input, &WalkOptions::new()).unwrap().end, Hex::new(2, -1));
            }
        }
    }
}

#[test]
fn half_a_utf16_character_is_an_error() {
    let bytes = utf16("ne,ne", u16::to_le_bytes);
    let error = walk(&bytes[..bytes.len() - 1], &WalkOptions::new()).unwrap_err();
    assert_eq!(place(&error), Some((1, 5)));
}

#[test]
fn the_excerpt_of_a_huge_line_is_a_window_with_controls_escaped() {
    let text = format!("{}\x1B[2J{}", "ne,".repeat(100_000), ",s".repeat(100_000));
    for runtime in runtimes(100_000) {
        for input in inputs(text.as_bytes()) {
            let error = walk(input, &WalkOptions::new().runtime(runtime.clone())).unwrap_err();
            let location = error.location().unwrap();
            assert_eq!(location.column, 300_001);
            assert_eq!(location.before, format!("…e,{}", "ne,".repeat(10)));
            assert_eq!(location.found, "\\u{1b}");
            assert_eq!(location.after, format!("[2J{},…", ",s".repeat(14)));
        }
    }
}

#[test]
fn seeds_give_the_same_text_in_every_release() {
    let mut text = Vec::new();
    generate::walk(8, 1, &mut text).unwrap();
    generate::flip(1, 2, &mut text).unwrap();
    generate::grid(4, 0.5, 3, &mut text).unwrap();
    assert_eq!(
        str::from_utf8(&text).unwrap(),
        "n,n,se,n,s,nw,ne,nw\nwwseswnwswnwswnewnwnwneneswwswseewwwne\n@...\n.@@.\n.@.@\n@@@@\n"
    );
}
