//! `identify` on the Life Lexicon, which Debian's golly brings, and as a command.

use std::fs;
use std::path::Path;

use crate::bgolly::{announce, is_installed};
use crate::support::{json, tilewalk};
use tilewalk::{IdentifyOptions, PatternKind, identify};

const LEXICON: &str = "/usr/share/golly/Help/Lexicon";

/// Entries whose first picture does not repeat so: guns, a puffer, reflectors with their glider,
/// and the front of a spaceship.
const SHOWN_OTHERWISE: [&str; 14] = [
    "PPS",
    "Simkin glider gun",
    "boojum reflector",
    "buckaroo",
    "natural Heisenburp",
    "new gun",
    "p11 bumper",
    "p4 bumper",
    "p5 bouncer",
    "p6 bouncer",
    "p6 bumper",
    "p7 bouncer",
    "p7 bumper",
    "pufferfish",
];

/// An entry that opens with a period, as in `(p3)` or `(c/4 diagonally, p4)`, and has a picture.
struct Entry {
    name: String,
    speed: Option<String>,
    period: u64,
    picture: String,
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

fn entry(html: &str) -> Option<Entry> {
    let (name, rest) = html.split_once("<b>")?.1.split_once("</b>")?;
    let facts = rest.strip_prefix(" (")?.split_once(')')?.0.replace("<i>c</i>", "c");
    let (speed, period) = facts.rsplit_once(", ").map_or((None, &*facts), |(a, b)| (Some(a), b));
    Some(Entry {
        name: name.into(),
        speed: speed.map(|speed| speed.trim_end_matches("ly").into()),
        period: period.strip_prefix('p')?.parse().ok()?,
        picture: format!("!{}", between(rest, "\"lexpatt:\">", "</a>")?),
    })
}

#[test]
fn the_lexicon_has_our_periods_and_speeds_and_each_code_reads_back() {
    if !is_installed(LEXICON, Path::new(LEXICON).is_dir()) {
        return;
    }
    let pages = fs::read_dir(LEXICON).unwrap().map(|page| fs::read(page.unwrap().path()).unwrap());
    let text = String::from_utf8_lossy(&pages.flatten().collect::<Vec<_>>()).into_owned();
    let options = IdentifyOptions::new().max_generations(5000);
    let (mut matched, mut others) = (0, Vec::new());
    for Entry { name, speed, period, picture } in text.split("<p><a name=").filter_map(entry) {
        let found = identify(&*picture, &options).unwrap();
        let is_same_speed = match (&speed, found.speed()) {
            (Some(theirs), Some(ours)) => ours.starts_with(theirs),
            (theirs, ours) => theirs.is_none() && ours.is_none(),
        };
        if found.period != Some(period) || !is_same_speed || found.kind == PatternKind::LinearGrowth
        {
            others.push(name);
            continue;
        }
        matched += 1;
        let code = found.apgcode.as_deref().unwrap();
        if !code.starts_with("ov_") {
            let again = identify(code, &options).unwrap();
            assert_eq!((again.start, again.speed()), (Some(0), found.speed()), "{name}");
            assert_eq!(again.apgcode, found.apgcode, "{name}");
        }
    }
    announce(&format!("The Life Lexicon: {matched} match"));
    others.sort();
    assert_eq!(others, SHOWN_OTHERWISE);
    assert!(matched >= 310);
}

#[test]
fn well_known_codes_are_their_own_canonical_form() {
    let codes = "xs6_696 xs7_2596 xs5_253 xs6_356 xs8_6996 xp2_7e xp2_318c xq4_27dee6 xq4_27deee6 \
                 xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    for code in codes.split_whitespace() {
        let found = identify(code, &IdentifyOptions::new()).unwrap();
        assert_ne!(found.kind, PatternKind::Unknown);
        assert_eq!(found.apgcode.as_deref(), Some(code));
    }
}

#[test]
fn an_unknown_pattern_has_every_key_and_says_how_to_wait_longer() {
    let acorn = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/acorn.rle");
    let expected = serde_json::json!({
        "rule": "B3/S23", "kind": "unknown", "start": null, "period": null,
        "displacement": null, "apgcode": null, "population": null, "objects": null,
    });
    assert_eq!(
        json(&tilewalk(["identify", acorn, "--json", "--max-generations", "1e3"])),
        expected
    );
    let text = tilewalk(["identify", acorn, "--max-generations", "1e3"]).stdout;
    assert!(String::from_utf8(text).unwrap().contains("1000 generations; --max-generations"));
}
