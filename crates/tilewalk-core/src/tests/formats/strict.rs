//! A typo or a cut anywhere gives the clean answer or an error, and never another answer.

use std::fmt::Debug;

use tilewalk_base::runtime::Runtime;
use tilewalk_base::runtime::random::Random;

use super::forms::{Rows, array, binaries, each, spell, tables, wrappings};
use super::images::png;
use super::written;
use crate::format::PatternFormat;
use crate::jobs::{EvolveOptions, FlipOptions, flip};
use crate::pattern::Pattern;

/// Characters that are cells in no grid, but start comments, lists, margins and pattern files.
const FOREIGN: [&str; 14] = ["?", "%", "/", "!", "$", "(", "]", ">", "`", "=", "~", "G", "é", "\""];

/// Grids of which every row and column has both kinds of cell.
fn grids() -> impl Iterator<Item = Rows> {
    [(3, 3), (5, 4), (4, 7)].into_iter().map(|(width, height)| {
        let mut random = Random::new(width as u64);
        let mut cell = |x: usize, y: usize| match (x + width - y % width) % width {
            0 => true,
            1 => false,
            _ => random.chance(0.6),
        };
        (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect()).collect()
    })
}

/// The text with each foreign character before each of its own, and in place of each. A comment
/// or a title that loses its line end takes the next line along, so only rows lose theirs.
fn typos(text: &str) -> impl Iterator<Item = String> {
    let is_bare =
        !text.contains(|it: char| it.is_alphabetic() && it != 'o' || it == '[' || it == '`');
    text.char_indices().flat_map(move |(at, own)| {
        let replaced = if own == '\n' && !is_bare { 0 } else { own.len_utf8() };
        let (before, ends) = (&text[..at], [at, at + replaced]);
        FOREIGN.iter().flat_map(move |typo| ends.map(|end| [before, typo, &text[end..]].concat()))
    })
}

fn cuts(file: &[u8], from: usize) -> impl Iterator<Item = &[u8]> {
    (from..file.len()).map(|length| &file[..length])
}

/// The damaged files that give another answer than the clean one.
fn misread<T: PartialEq + Debug, File: AsRef<[u8]>>(
    clean: impl AsRef<[u8]>,
    damaged: impl Iterator<Item = File>,
    read: impl Fn(&[u8]) -> tilewalk_base::error::Result<T>,
) -> Vec<String> {
    let shown = |file: &[u8]| String::from_utf8_lossy(file).into_owned();
    let want =
        read(clean.as_ref()).unwrap_or_else(|error| panic!("{error}\n{}", shown(clean.as_ref())));
    let wrong = damaged.filter(|file| read(file.as_ref()).is_ok_and(|got| got != want));
    wrong.take(3).map(|file| shown(file.as_ref())).collect()
}

fn assert_none(wrong: impl Iterator<Item = String>) {
    assert_eq!(format!("{:#?}", wrong.collect::<Vec<_>>()), "[]");
}

fn options() -> EvolveOptions {
    EvolveOptions::new().runtime(Runtime::new().threads(1))
}

fn assert_no_typo_is_misread(texts: impl Iterator<Item = String>) {
    let options = options();
    assert_none(texts.flat_map(|text| misread(&text, typos(&text), |file| array(file, &options))));
}

#[test]
fn a_typo_in_a_table_or_a_list_is_never_misread() {
    assert_no_typo_is_misread(grids().take(2).flat_map(|rows| tables(&rows)));
}

#[test]
fn a_typo_in_a_wrapped_grid_is_never_misread() {
    let forms = [([".", "@"], ""), ([".", "#"], " "), (["0", "1"], ",")];
    assert_no_typo_is_misread(
        grids()
            .zip(forms)
            .flat_map(|(rows, (symbols, gap))| wrappings(&spell(&rows, symbols, gap))),
    );
}

#[test]
fn a_typo_in_a_bare_grid_is_never_misread() {
    let symbols = [[".", "@"], [".", "#"], ["0", "1"], [".", "o"], ["-", "*"], ["⬜", "⬛"]];
    let texts = |rows: Rows| {
        let spelled =
            symbols.iter().flat_map(|&it| ["", " ", "\t"].map(|gap| spell(&rows, it, gap)));
        let mut texts: Vec<_> = spelled.map(|lines| each(&lines, 0, "{}\n")).collect();
        let short = spell(&rows, [".", "O"], "");
        // A lone `!` in place of a first row of one cell would be a comment.
        let short = short.iter().map(|row| row.trim_end_matches('.').to_owned() + "\n");
        texts.push("OO\n".to_owned() + &short.collect::<String>());
        texts.push(each(&spell(&rows, [" ", "#"], ""), 0, "{}\n"));
        texts
    };
    assert_no_typo_is_misread(grids().flat_map(texts));
}

/// Enough cells for several lines of runs and several levels of nodes.
fn pattern(seed: u64) -> Pattern {
    let mut random = Random::new(seed);
    let rows: Rows = (0..14).map(|_| (0..19).map(|_| random.chance(0.3)).collect()).collect();
    let rule = "B36/S23".parse().unwrap();
    Pattern::read(&spell(&rows, [".", "@"], "").join("\n"), &options().rule(rule)).unwrap()
}

/// What a pattern is, wherever it lies.
fn read_pattern(file: &[u8]) -> tilewalk_base::error::Result<impl PartialEq + Debug + use<>> {
    Pattern::read(file, &options()).map(|it| (super::at_origin(&it.grid), it.rule))
}

#[test]
fn a_typo_in_a_pattern_file_is_never_misread() {
    let formats = [PatternFormat::Rle, PatternFormat::Cells, PatternFormat::Text];
    let texts = formats.map(|format| written(&pattern(1), format)).into_iter().chain(
        [
            "[M2] (golly)\n#R B36/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
            "#Life 1.05\n#P 1 0\n*\n.*\n#P 0 2\n***\n",
            "#Life 1.06\n1 0\n2 1\n0 2\n",
            "x,y\n1,0\n2,1\n0,2\n",
            "xq4_153\n",
        ]
        .map(String::from),
    );
    // In runs and leaves a `$` is no typo, and in a table's header a quote is none.
    // With one more `/`, `B36/S23` may be a rule of Generations.
    let typos = |text| {
        typos(text).filter(move |it| {
            let is_generations = ["/S/", "/S2/"].iter().any(|rule| it.contains(rule));
            it.matches('$').count() <= str::matches(text, '$').count() && !is_generations
        })
    };
    let texts: Vec<_> = texts.collect();
    assert_none(texts.iter().flat_map(|text| misread(text, typos(text), read_pattern)));
}

#[test]
fn a_cut_file_is_never_misread_if_its_format_can_show_it() {
    let rows = grids().last().unwrap();
    let mut files = binaries(&rows);
    files.push(png(&rows, [[255; 4], [0, 0, 0, 255]]));
    files.push(format!("[{}]", each(&spell(&rows, ["0", "1"], ", "), 0, "[{}],\n")).into());
    files.push(format!("7 4\n{}", each(&spell(&rows, [".", "@"], ""), 0, "{}\n")).into());
    files.push(format!("P1\n4 7\n{}", each(&spell(&rows, ["0", "1"], " "), 0, "{}\n")).into());
    files.push(b"%%MatrixMarket matrix coordinate pattern general\n3 5 2\n1 4\n3 1\n".into());
    for format in [PatternFormat::Rle, PatternFormat::Macrocell] {
        files.extend((0..4).map(|seed| written(&pattern(seed), format).into_bytes()));
    }
    // A lone `#` is a grid of one cell.
    assert_none(files.iter().flat_map(|file| misread(file, cuts(file, 2), read_pattern)));
}

#[test]
fn a_typo_in_a_path_is_never_misread() {
    let texts = ["esew\nnwwswee\ne\n", "Day 24\ne, se\nnw, w\n\nThanks", "```\nw\nesew\n```\n"];
    let read =
        |file: &[u8]| flip(file, &FlipOptions::new()).map(|it| (it.paths, it.tiles, it.black));
    // Brackets and quotes part steps, as commas do.
    let typos = |text| {
        typos(text).filter(move |it| {
            !it.contains(['(', ']', '"'])
                && it.matches('`').count() <= str::matches(text, '`').count()
        })
    };
    assert_none(texts.into_iter().flat_map(|text| misread(text, typos(text), read)));
}
