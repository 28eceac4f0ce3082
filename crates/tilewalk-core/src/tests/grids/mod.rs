//! `peel` and the reader of character grids.

mod edges;

use proptest::prelude::*;
use proptest::sample::select;
use tilewalk_base::error::ErrorKind;
use tilewalk_base::geometry::{Cell, Lattice};
use tilewalk_base::grid::Layout;
use tilewalk_base::runtime::Runtime;
use tilewalk_base::runtime::random::Random;

use super::chunk_engine::lattices;
use super::reference::{self, Points};
use super::{inputs, place, runtimes};
use crate::format::Format;
use crate::jobs::{PeelOptions, Peeling, peel};

/// Rows of cells, with sizes around those of a chunk.
fn grids() -> impl Strategy<Value = Vec<Vec<bool>>> {
    let size = || prop_oneof![2 => 1..12_usize, 1 => 62..67_usize, 1 => 127..131_usize];
    (size(), size(), any::<u64>(), 0.3..1.0).prop_map(|(width, height, seed, density)| {
        let mut random = Random::new(seed);
        let height = height.min(9000 / width);
        (0..height).map(|_| (0..width).map(|_| random.chance(density)).collect()).collect()
    })
}

fn spell(rows: &[Vec<bool>], [empty, occupied]: [&str; 2], gap: &str, line_end: &str) -> String {
    let cells = |row: &Vec<bool>| {
        row.iter().map(|&is| if is { occupied } else { empty }).collect::<Vec<_>>()
    };
    rows.iter().map(|row| cells(row).join(gap)).collect::<Vec<_>>().join(line_end)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn peels_match_the_reference(
        rows in grids(),
        lattice in lattices(),
        k in 0..=8_usize,
        symbols in select(&[[".", "@"], [".", "#"], ["0", "1"], ["0", "o"], ["-", "x"], ["_", "*"]][..]),
        gap in select(&["", "", "", " ", ",", "\t"][..]),
        line_end in select(&["\n", "\r\n", "\r", " \n"][..]),
        segment in select(&[7, 64, 1 << 17][..]),
    ) {
        let k = k % (lattice.neighbors().len() + 1);
        let text = spell(&rows, symbols, gap, line_end);
        let all = (0..).zip(&rows).flat_map(|(y, row)| (0..).zip(row).map(move |(x, is)| ((x, y), *is)));
        let cells: Points = all.filter(|(_, is)| *is).map(|(at, _)| at).collect();
        let rounds = reference::peel(cells.clone(), lattice, k);
        let removals: Vec<_> = rounds.iter().map(|round| round.len() as u64).collect();
        let mut options = PeelOptions::new().lattice(lattice).min_neighbors(k as u32);
        // Small or full tables could be read in other ways too.
        if let Some(open) = peel(&text, &options).err().and_then(|error| error.option()) {
            prop_assert!(["header", "index", "format", "layout"].contains(&open));
            options = options.header(false).index(false).format(Format::Table);
            options.grid.layout = (lattice == Lattice::Hex).then_some(Layout::OddR);
        }
        for runtime in runtimes(segment) {
            for input in inputs(text.as_bytes()) {
                let result = peel(input, &options.clone().runtime(runtime.clone())).unwrap();
                prop_assert_eq!((result.occupied, &result.removals), (cells.len() as u64, &removals));
            }
        }
        let peeling = Peeling::read(&text, &options).unwrap();
        for &(x, y) in &cells {
            let cell = Cell::new(if lattice == Lattice::Hex { x + (y + 1) / 2 } else { x }, y);
            let round = (1..).zip(&rounds).find(|(_, round)| round.contains(&(x, y))).map(|(n, _)| n);
            prop_assert_eq!(peeling.round_of(cell), round);
            prop_assert_eq!(peeling.core().grid.contains(cell), round.is_none());
        }
    }

    #[test]
    fn a_stray_character_is_found_wherever_it_is(rows in grids(), at in any::<prop::sample::Index>()) {
        let mut text = spell(&rows, [".", "@"], "", "\n").into_bytes();
        let width = rows[0].len();
        let cell = at.index(rows.len() * width);
        text[cell + cell / width] = b'?';
        for runtime in runtimes(64) {
            let error = peel(&text, &PeelOptions::new().runtime(runtime)).unwrap_err();
            prop_assert_eq!(place(&error), Some(((cell / width + 1) as u64, (cell % width + 1) as u64)));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    /// So tall that threads read its bands ahead, and have to put back what follows an odd row.
    #[test]
    fn a_tall_grid_is_read_whole_whatever_interrupts_its_bands(
        width in prop_oneof![4..9_usize, 63..66_usize],
        height in prop_oneof![1500..2600_usize, Just(2048)],
        line_end in select(&["\n", "\r\n"][..]),
        odd_rows in prop::collection::btree_set(3..1500_usize, 0..3),
        stray in prop::option::weighted(0.3, 3..1500_usize),
        segment in select(&[7, 1000][..]),
        seed: u64,
    ) {
        let (mut random, mut cells, mut text) = (Random::new(seed), Points::new(), String::new());
        for y in 0..height {
            for x in 0..width {
                let is_occupied = random.chance(0.6);
                cells.extend(is_occupied.then_some((x as i64, y as i64)));
                text.push(if (x, Some(y)) == (2, stray) { '?' } else if is_occupied { '@' } else { '.' });
            }
            text += if odd_rows.contains(&y) { " " } else { "" };
            text += line_end;
        }
        let want = stray.map_or(Ok(cells), |y| Err(Some((y as u64 + 1, 3))));
        for runtime in runtimes(segment) {
            for input in inputs(text.as_bytes()) {
                let read = Peeling::read(input, &PeelOptions::new().rounds(0).runtime(runtime.clone()));
                let got = read.map(|peeling| reference::points(&peeling.start().grid));
                prop_assert!(got.map_err(|error| place(&error)) == want, "{runtime:?}");
            }
        }
    }
}

#[test]
fn indented_rows_are_the_shifted_ones_only_if_they_alternate() {
    let options = PeelOptions::new().lattice(Lattice::Hex).min_neighbors(1);
    // These three cells touch only if the middle row sits to the left of the others.
    let removed = |text: &str| peel(text, &options).unwrap().removed;
    assert_eq!(removed(" @ .\n. @\n @ ."), 0);
    assert_eq!(removed("@ .\n . @\n@ ."), 3);
    assert_eq!(removed("@.\n.@\n@."), 3);
    assert_eq!(peel(" @.\n.@\n@.", &options).unwrap_err().option(), Some("layout"));
}

#[test]
fn a_limit_on_rounds_still_counts_the_accessible_cells() {
    let run = |rounds| peel("@@@\n@@@\n@@@", &PeelOptions::new().rounds(rounds)).unwrap();
    assert_eq!((run(0).accessible, run(0).remaining, run(0).rounds), (4, 9, 0));
    assert_eq!((run(2).accessible, run(2).remaining, run(2).rounds), (4, 1, 2));
}

#[test]
fn named_symbols_make_all_other_visible_ones_empty() {
    let run = |text: &str, symbols: &str| peel(text, &PeelOptions::new().occupied(symbols));
    assert_eq!(run("ab.c\n@ba?", "ab").unwrap().occupied, 4);
    assert_eq!(run("█·█\n·██", "█").unwrap().occupied, 4);
    assert_eq!(run("a,b\nb,a", "a").unwrap().occupied, 2);
    assert_eq!(place(&run("ab.\na b", "a").unwrap_err()), Some((2, 2)));
    assert_eq!(run("@", "").unwrap_err().kind(), ErrorKind::Option);
}

#[test]
fn malformed_grids_are_located() {
    for (text, line, column) in [
        ("@@\n@@@", 2, 3),
        ("@.@\n  @@", 2, 5),
        ("@.\n@0", 2, 2),
        ("#.?#\n#..#", 1, 3),
        ("@ .\n@@@", 2, 2),
        ("@.@\n@ @", 2, 2),
        ("1,0\n1;0", 2, 2),
        ("1,0,1\n1,,1", 2, 3),
        ("@@\r\n \r\n\r\n@@", 2, 1),
    ] {
        let error = peel(text, &PeelOptions::new()).unwrap_err();
        assert_eq!(place(&error), Some((line, column)), "{text:?}: {error}");
    }
    assert!(peel(" \n\n", &PeelOptions::new()).unwrap_err().message().contains("empty"));
}

#[test]
fn a_grid_or_a_line_past_the_limit_is_refused() {
    let options = PeelOptions::new().runtime(Runtime::new().max_memory(64 << 10));
    let square = ("@".repeat(640) + "\n").repeat(640);
    let endless = crate::input::Input::reader(std::io::repeat(b'.'));
    for input in [(&square).into(), endless] {
        assert_eq!(peel(input, &options).unwrap_err().option(), Some("max_memory"));
    }
}
