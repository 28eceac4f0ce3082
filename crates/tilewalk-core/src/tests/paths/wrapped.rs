//! Paths in lists and under titles, and what is said of those that are not quite right.

use proptest::prelude::*;
use proptest::sample::select;
use tilewalk_base::geometry::Orientation;
use tilewalk_base::runtime::Runtime;
use tilewalk_view::edit;

use crate::jobs::{FlipOptions, Route, WalkOptions, flip, walk};
use crate::tests::{inputs, place, runtimes};

fn paths() -> impl Strategy<Value = Vec<Vec<&'static str>>> {
    let step = select(&["e", "se", "sw", "w", "nw", "ne"][..]);
    prop::collection::vec(prop::collection::vec(step, 2..30), 2..12)
}

fn forms(paths: &[Vec<&str>]) -> Vec<String> {
    let joined: Vec<_> = paths.iter().map(|path| path.concat()).collect();
    let each = |template: &str| -> String {
        let fill =
            |(n, path): (u32, &String)| template.replace("{n}", &n.to_string()).replace("{}", path);
        (1..).zip(&joined).map(fill).collect()
    };
    vec![
        format!("{joined:?}"),
        format!("{joined:#?}"),
        format!("{paths:?}"),
        format!("{paths:#?}"),
        format!("{{\"day\": 24, \"paths\": {joined:?}}}"),
        format!("paths <- c({})", each("'{}', ")),
        paths.iter().map(|path| format!("{path:#?}\n")).collect(),
        each("\"{}\","),
        each("{\"path\": \"{}\"}\n"),
        each("     {n}\t{}\n"),
        format!("\"\",\"x\"\n{}", each("\"{n}\",\"{}\"\n")),
        format!("| path |\n|:--|\n{}", each("| {} |\n")),
        format!("Day 24\n{}", each("{}\n")),
        format!("My input:\n```text\n{}```\nWhat is wrong?", each("{}\n")),
        format!("{}\nPart 1: 10\n", each("> {}\n")),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn every_form_holds_the_same_paths(paths in paths(), segment in select(&[7, 1 << 17][..])) {
        let options = FlipOptions::new().runtime(runtimes(segment).last().unwrap());
        let clean: String = paths.iter().map(|path| path.concat() + "\n").collect();
        let (want, route) = (flip(&clean, &options)?, Route::read_paths(&clean, &options)?);
        for text in forms(&paths) {
            for input in inputs(text.as_bytes()) {
                let got = flip(input, &options).unwrap_or_else(|error| panic!("{error}\n{text}"));
                prop_assert_eq!((got.paths, got.tiles, got.black), (want.paths, want.tiles, want.black), "{}", text);
            }
            let steps = Route::read(&text, &WalkOptions::new().orientation(Orientation::Pointy))?;
            prop_assert_eq!(steps.steps(), route.steps(), "{}", text);
            let clicked = edit::flip_tile(&text, tilewalk_base::geometry::Hex::new(99, 0), Orientation::Pointy, &Runtime::new())?;
            prop_assert_eq!(flip(&clicked, &options)?.black, want.black + 1, "{}", clicked);
        }
    }

    #[test]
    fn a_missing_comma_is_noted_wherever_it_is(before in 3..200_usize, segment in 5..70_usize) {
        let text = format!("{}ns,{}", "ne,s,\n".repeat(before), "sw,sen,".repeat(usize::from(before > 99)));
        for runtime in runtimes(segment) {
            for input in inputs(text.as_bytes()) {
                let notes = walk(input, &WalkOptions::new().runtime(runtime.clone()))?.notes;
                let start = format!("line {}: `ns` was read as several steps", before + 1);
                prop_assert!(notes.len() == 1 && notes[0].starts_with(&start), "{:?}", notes);
            }
        }
    }
}

#[test]
fn paths_keep_the_numbers_of_their_lines() {
    let numbers = |text: &str| -> Vec<u64> {
        Route::read_paths(text, &FlipOptions::new()).unwrap().line_numbers().collect()
    };
    assert_eq!(numbers("My tiles\n\nesew\n\nnw"), [3, 5]);
    assert_eq!(numbers("[\n\"esew\", \"nw\",\n\n\"ee\"]"), [2, 2, 4]);
}

#[test]
fn plain_paths_get_no_note_and_doubtful_ones_do() {
    let notes = |text: &str| flip(text, &FlipOptions::new()).unwrap().notes.concat();
    for text in
        ["e\nse\nnwwswee", "e, se\nnw, w", "# tiles\nesew", "[\"esew\", \"e\"]", "```\nesew\n```"]
    {
        assert_eq!(notes(text), "", "{text}");
    }
    assert!(notes("esew,nwwswee").contains("read as one path"));
    assert!(notes("e, se, nee, w").contains("`nee`"));
    assert!(notes("['e', 'se', 'nee', 'w']").contains("most are one step"));
}

#[test]
fn an_error_quotes_the_word_and_advises_only_what_helps() {
    for (text, column, words, option) in [
        ("northeast,south", 1, "`northeast` is not", None),
        ("ne,west", 4, "`west` is not", None),
        ("ne,nx,s", 5, "`x` in `nx` is not", None),
        ("n,e,s,w", 3, "`e` is not", None),
        ("ne,e,w,sw", 4, "`e` is not", Some("orientation")),
        ("up\nne\nne", 1, "`up` is not", None),
    ] {
        let error = walk(text, &WalkOptions::new()).unwrap_err();
        assert_eq!((place(&error), error.option()), (Some((1, column)), option), "{error}");
        assert!(error.message().contains(words), "{error}");
    }
    let line = |text: &str| place(&flip(text, &FlipOptions::new()).unwrap_err()).unwrap().0;
    assert_eq!(line("esenxee\nesew"), 1);
    assert_eq!(line("esew\nsecond half\nesew"), 2);
    assert_eq!(line("[\n\"esew\",\n\"esn\"]"), 3);
}
