//! Every way to save a grid gives the clean file's cells.

use proptest::prelude::*;
use proptest::sample::select;
use tilewalk_base::error::{ErrorKind, Result};
use tilewalk_base::grid::CellArray;
use tilewalk_base::runtime::Runtime;
use tilewalk_base::runtime::random::Random;

use crate::input::Input;
use crate::jobs::{EvolveOptions, PeelOptions, peel};
use crate::pattern::Pattern;
use crate::tests::{gzip, inputs, place, runtimes};

pub(super) type Rows = Vec<Vec<bool>>;

/// Grids with both kinds of cell in their corners, and large enough to be no header or index.
fn grids() -> impl Strategy<Value = Rows> {
    let width = prop_oneof![4 => 4..12_usize, 1 => 62..67_usize, 1 => 127..131_usize];
    (width, prop_oneof![6 => 4..12_usize, 1 => 63..67_usize], any::<u64>()).prop_map(
        |(width, height, seed)| {
            let mut random = Random::new(seed);
            let mut rows: Rows =
                (0..height).map(|_| (0..width).map(|_| random.chance(0.6)).collect()).collect();
            rows[0][..3].copy_from_slice(&[true, true, false]);
            rows[height - 1][width - 1] = true;
            rows
        },
    )
}

pub(super) fn spell(rows: &Rows, [empty, occupied]: [&str; 2], gap: &str) -> Vec<String> {
    let cell = |&is_occupied: &bool| if is_occupied { occupied } else { empty };
    rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(gap)).collect()
}

/// Each line as `template` has it, with `{}` for the line and `{n}` for its number from `first`.
pub(super) fn each(lines: &[String], first: usize, template: &str) -> String {
    let fill =
        |(n, line): (usize, &String)| template.replace("{n}", &n.to_string()).replace("{}", line);
    (first..).zip(lines).map(fill).collect()
}

pub(super) fn tables(rows: &Rows) -> Vec<String> {
    let digits = |gap| spell(rows, ["0", "1"], gap);
    let names = |first, template| each(&vec![String::new(); rows[0].len()], first, template);
    vec![
        each(&digits(" ; "), 0, "{}\r\n"),
        each(&digits(","), 0, ",{},,\n") + ",,,\n",
        each(&digits(","), 0, "{}\r\r\n"),
        format!("sep=:\n{}", each(&digits(":"), 0, "{}\n")),
        format!("# floor\n{}", each(&spell(rows, ["0.000e+00", "1.000e+00"], " "), 0, "{}\n")),
        each(&spell(rows, ["\"0,0\"", "\"1,0\""], ","), 0, "{}\n"),
        format!(
            "{}\n{}",
            names(0, ",{n}"),
            each(&spell(rows, ["False", "True"], ","), 0, "{n},{}\n")
        ),
        format!("{}\n{}", names(0, "  {n}"), each(&digits("  "), 0, "{n}  {}\n")),
        format!("{}\n{}", &names(0, "\t{n}")[1..], each(&digits("\t"), 0, "{}\n")),
        format!("\"\"{}\n{}", names(1, ",\"V{n}\""), each(&digits(","), 1, "\"{n}\",{}\n")),
        format!("{}\n{}", names(1, " [,{n}]"), each(&digits("    "), 1, "[{n},]    {}\n")),
        format!("name{}\n{}", names(1, ",c{n}"), each(&digits(","), 1, "row{n},{}\n")),
        format!(
            "|{}\n|{}\n{}",
            names(0, " |"),
            names(0, "---|"),
            each(&spell(rows, [" ", "1"], " | "), 0, "| {} |\n")
        ),
        format!("{} {}\n{}", rows.len(), rows[0].len(), each(&digits(""), 0, "{}\n")),
        each(&spell(rows, ["", "1"], ","), 0, "{}\n"),
        format!("[{}]", each(&digits(", "), 0, "[{}],")),
        format!(
            "{{\"size\": [2, 3], \"grid\": [\n{}]}}",
            each(&spell(rows, ["false", "true"], ",\n"), 0, "[\n{}],\n")
        ),
        format!("array([{}], dtype=float32)", each(&spell(rows, ["0.", "1."], " "), 0, "[{}]\n")),
        format!("[{}]", digits(" ").join("; ")),
        each(&digits(", "), 0, "({})\n"),
        format!("grid = [\n{}]", each(&digits(""), 0, "  '{}',  # row {n}\n")),
        format!("P1\n# floor\n{} {}\n{}", rows[0].len(), rows.len(), digits("").concat()),
    ]
}

pub(super) fn wrappings(lines: &[String]) -> Vec<String> {
    let plain = each(lines, 0, "{}\n");
    vec![
        format!("Here is my input:\n\n```text\n{plain}```\n\nWhat is wrong with it?\n"),
        format!("Code: Select all\n{plain}\nThanks in advance\n"),
        format!("[code]{}[/code]", plain.trim_end()),
        format!("data = \"\"\"{plain}\"\"\""),
        format!("// my input\n# as of today\n{plain}"),
        each(lines, 1, "> {}\n"),
        each(lines, 1, "     {n}\t{}\n"),
        each(lines, 1, "{n}: {}\n"),
    ]
}

pub(super) fn npy(
    descr: &str,
    is_by_columns: bool,
    shape: &str,
    data: impl Iterator<Item = u8>,
) -> Vec<u8> {
    let order = if is_by_columns { "True" } else { "False" };
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    b"\x93NUMPY\x01\x00"
        .iter()
        .copied()
        .chain([header.len() as u8, 0])
        .chain(header.bytes())
        .chain(data)
        .collect()
}

pub(super) fn binaries(rows: &Rows) -> Vec<Vec<u8>> {
    let (width, height) = (rows[0].len(), rows.len());
    let (shape, cells) =
        (format!("{height}, {width}"), || rows.iter().flatten().map(|&cell| u8::from(cell)));
    let by_columns =
        (0..width).flat_map(|x| rows.iter().map(move |row| f64::from(u8::from(row[x]))));
    let byte = |cells: &[bool]| {
        (0..8).fold(0, |byte, x| byte << 1 | u8::from(*cells.get(x).unwrap_or(&true)))
    };
    let bits = rows.iter().flat_map(|row| row.chunks(8).map(byte));
    vec![
        npy("|b1", false, &shape, cells()),
        gzip(&npy(">i2", false, &shape, cells().flat_map(|cell| [0, cell]))),
        npy("<f2", false, &shape, cells().flat_map(|cell| [0, 0x3C * cell])),
        npy("<f8", true, &shape, by_columns.flat_map(f64::to_le_bytes)),
        format!("P4 {width}\n{height}\n").bytes().chain(bits).collect(),
    ]
}

pub(super) fn array<'a>(input: impl Into<Input<'a>>, options: &EvolveOptions) -> Result<CellArray> {
    Pattern::read(input, options)?.to_array(&Runtime::new())
}

fn check(file: &[u8], rows: &Rows, options: EvolveOptions) {
    let shown = String::from_utf8_lossy(file);
    for input in inputs(file) {
        let read = array(input, &options).unwrap_or_else(|error| panic!("{error}\n{shown}"));
        assert!((read.width, read.cells) == (rows[0].len(), rows.concat()), "{shown}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn tables_lists_and_images_read_back(rows in grids(), segment in select(&[7, 1 << 17][..])) {
        let options = EvolveOptions::new().runtime(runtimes(segment).next().unwrap());
        for file in tables(&rows).into_iter().map(String::into_bytes).chain(binaries(&rows)) {
            check(&file, &rows, options.clone());
            check(&file, &rows, options.clone().occupied("1"));
        }
    }

    #[test]
    fn wrapped_grids_read_back(
        rows in grids(),
        symbols in select(&[[".", "@"], [".", "#"], ["0", "1"], [".", "O"], ["⬜\u{FE0F}", "⬛"]][..]),
        gap in select(&["", "", " ", ",", "\u{A0}"][..]),
    ) {
        for file in wrappings(&spell(&rows, symbols, gap)) {
            check(file.as_bytes(), &rows, EvolveOptions::new());
            check(file.as_bytes(), &rows, EvolveOptions::new().occupied(symbols[1]));
        }
    }

    #[test]
    fn spaces_are_empty_cells(rows in grids(), is_trimmed: bool) {
        let lines = spell(&rows, [" ", "#"], "");
        let lines: Vec<_> = lines.iter().map(|line| if is_trimmed { line.trim_end() } else { line }).collect();
        check(lines.join("\n").as_bytes(), &rows, EvolveOptions::new());
    }

    #[test]
    fn arrays_in_memory_read_back(rows in grids()) {
        let (cells, width) = (rows.concat(), rows[0].len());
        let bytes = |occupied: u8| cells.iter().map(|&cell| occupied * u8::from(cell)).collect::<Vec<_>>();
        for options in runtimes(64).map(|runtime| EvolveOptions::new().runtime(runtime)) {
            prop_assert_eq!(&array(Input::bool_rows(&cells, width), &options)?.cells, &cells);
            prop_assert_eq!(&array(Input::byte_rows(&bytes(1), width), &options)?.cells, &cells);
            let white = bytes(255);
            prop_assert_eq!(&array(Input::byte_rows(&white, width), &options)?.cells, &cells);
            prop_assert_eq!(array(Input::byte_rows(&[0, 1, 255], 3), &options).unwrap_err().option(), Some("occupied"));
            prop_assert_eq!(&array(Input::byte_rows(&white, width), &options.occupied("255"))?.cells, &cells);
        }
    }

    #[test]
    fn a_wrong_value_in_a_table_is_never_skipped(rows in grids(), row in any::<prop::sample::Index>(), wrong in select(&["7", "0.5", "q", "nan"][..])) {
        let (mut lines, row) = (spell(&rows, ["0", "1"], ","), row.index(rows.len()));
        lines[row].replace_range(4..5, wrong);
        let error = peel(&lines.join("\n"), &PeelOptions::new()).unwrap_err();
        prop_assert_eq!(place(&error), Some((row as u64 + 1, 5)));
    }
}

#[test]
fn the_form_of_the_first_lines_holds_for_a_long_file() {
    let mut random = Random::new(5);
    let rows: Rows = (0..1500).map(|_| (0..70).map(|_| random.chance(0.6)).collect()).collect();
    for file in tables(&rows).into_iter().chain(wrappings(&spell(&rows, [".", "#"], ""))) {
        check(file.as_bytes(), &rows, EvolveOptions::new());
    }
}

#[test]
fn patterns_read_the_same_in_every_wrapping() {
    let read =
        |text: &str| Pattern::read(text, &EvolveOptions::new()).map(|read| (read.grid, read.rule));
    for text in [
        "#N Glider\n#r 23/36\nx = 3, y = 3\nbo$2bo$\n3o!",
        "!Name: Glider\n!Rule: HighLife\n.O\n..O\nOOO",
        "#Life 1.06\n1 0\n2 1\n3 2\n4 2",
    ] {
        let lines: Vec<_> = text.lines().map(String::from).collect();
        for file in wrappings(&lines) {
            assert_eq!(
                read(&file).unwrap_or_else(|error| panic!("{error}\n{file}")),
                read(text).unwrap(),
                "{file}"
            );
        }
    }
}

#[test]
fn what_is_skipped_or_assumed_gets_one_note_with_its_line() {
    let notes = |text: &str| Pattern::read(text, &EvolveOptions::new()).unwrap().notes;
    for (text, note) in [
        ("Floor\n\nSecond try\n@.@.\n.@@.", "line 1: skipped `Floor` (and 1 more like it)"),
        (
            "```\n@.\n.@\n```\n\nThanks",
            "line 6: skipped `Thanks` and all else after the code block",
        ),
        ("a,1,0\nb,0,1\nc,1,1", "line 1: the first field of each row was skipped as its label"),
        ("##\n ##", "line 1: spaces were read as empty cells"),
        ("1,0,1\n,,\n1,1,0", "line 2: skipped an empty row"),
        ("3o! x = 2, y = 1", "line 1: a second pattern was skipped"),
        ("x = 3, y = 3\nbo$2bo$3o", "line 2: the pattern has no final `!`"),
    ] {
        assert!(
            matches!(&notes(text)[..], [only] if only.starts_with(note)),
            "{text:?}: {:?}",
            notes(text)
        );
    }
    for text in
        ["# a comment\n\n```\n@.\n.@\n```\n", "[[0, 1], [1, 1]]", "3o!\nA blinker.", "1,1\n1,1"]
    {
        assert_eq!(notes(text), [""; 0], "{text:?}");
    }
}

#[test]
fn what_cannot_be_read_is_named_with_a_remedy_that_works() {
    let cube = npy("|b1", false, "1, 1, 1", [1].into_iter());
    let cut = npy("|b1", false, "9, 999999999", [1].into_iter());
    for (file, words, option) in [
        (&b"[[0 1 ... 1]\n ...\n [1 1 ... 0]]"[..], "a part left out", None),
        (b"[[[0, 1], [1, 1]], [[0, 0], [0, 1]]]", "nested too deeply", None),
        (b"[[0, 1], [1, [1]]]", "nested too deeply", None),
        (b"[[0, 1], [1, 1]", "still open", None),
        (b"[[0, 1], [1]]", "1 wide: expected 2", None),
        (b"{\"0\":{\"0\":1,\"1\":0}}", "JSON object", None),
        (b"Grid: @@.@\n.@@.\n@..@", "`G` is not a cell", None),
        (b"@.@\n.@.\nsecond grid\n@@@", "more rows follow", None),
        (b"Please log in.", "`P` is not a cell", None),
        (b"RR.\n.R.", "`R` is not a cell", Some("occupied")),
        (b"1,0,1\n#N/A,1,1\n1,1,0", "`#N/A` is not a cell", Some("occupied")),
        (b"#DIV/0!,1,1\n1,1,0", "`#DIV/0!` is not a cell", Some("occupied")),
        (b"1,0,1\n1,,1", "a blank is a second symbol", Some("occupied")),
        (b" @ .\n@ . @\n . @", "3 wide: expected 2", Some("lattice")),
        (b"# #\n# #", "may be empty cells", Some("format")),
        (b"!Name: Glider\n2.O\n3O", "found `2`", Some("format")),
        (b"[(3, 4), (3, 5)]", "list of points", Some("format")),
        (b"x,y,alive\n3,4,1", "`alive` is no coordinate", None),
        (b"q,r\n3,4", "are hexagons", Some("lattice")),
        (b"```\n@.\n.@\n```\n\n@@\n..", "goes on after", None),
        (b"[[0, 1], [1, 1]]\n[[0, 1], [1, 1]]", "goes on after", None),
        (b"3 4\n@.@.\n.@@.", "gives 3 rows", None),
        (b"examples/warehouse.txt", "name of a file", None),
        (b"esew\nnwwswee", "`walk` and `flip`", None),
        (b"P2 1 1 9 4\n", "gray", None),
        (b"P4 8 2\nx", "after 1 of 2 rows", None),
        (&cube, "shape (1, 1, 1)", None),
        (&cut, "after 0 of 9 rows", None),
    ] {
        let error = peel(file, &PeelOptions::new()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!((error.kind(), error.option()), (ErrorKind::Input, option), "{error}");
    }
}

#[test]
fn a_mark_on_a_space_is_no_blank_row() {
    for mark in ["\u{FE0F}", "\u{301}", "\u{200D}@"] {
        for rows in [format!("#C\n {mark}"), format!("@ @\n {mark}\n@@")] {
            assert_eq!(
                peel(&rows, &PeelOptions::new()).unwrap_err().kind(),
                ErrorKind::Input,
                "{rows:?}"
            );
        }
    }
}

#[test]
fn named_values_are_compared_whole() {
    let count =
        |text: &str, named: &str| peel(text, &PeelOptions::new().occupied(named)).unwrap().occupied;
    assert_eq!(count("10,0,1\n0,10,100", "10"), 2);
    assert_eq!(count("10,0,1\n0,10,100", "1,100"), 2);
    assert_eq!(count("2,1,0\n2,2,3", "12"), 4);
    assert_eq!(count("-1 1 1\n1 -1 1", "-1"), 2);
    assert_eq!(count("1,0,1\n0,0,1", "1.0"), 3);
    assert_eq!(count("wall,floor\nfloor,wall", "wall"), 2);
}

#[test]
fn map_rules_survive_every_format() {
    use crate::format::PatternFormat::{Cells, Macrocell, Rle};

    let spelling =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAI/+Aa/+AA";
    let rule = format!("{spelling}:T30,20").parse::<tilewalk_base::rule::Rule>().unwrap();
    let pattern =
        Pattern::read("#CXRLE Pos=1,1\n3o!", &EvolveOptions::new().rule(rule.clone())).unwrap();
    let mut files = vec![format!("x=3 y=1 rule={spelling}==:T30,20, by=me\n3o!").into_bytes()];
    files.push(format!("#Life 1.05\n#R{spelling}:T30,20\n***").into_bytes());
    for format in [Rle, Cells, Macrocell] {
        files.push(Vec::new());
        pattern.write(format, files.last_mut().unwrap(), &Runtime::new()).unwrap();
    }
    for file in files {
        assert_eq!(Pattern::read(&file, &EvolveOptions::new()).unwrap().rule, rule);
    }
}
