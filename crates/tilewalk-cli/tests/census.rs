//! `census`, `pool` and `generate soup`. The folder `census` has results of apgsearch 5.2.

use std::collections::BTreeMap;
use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tilewalk::census::{Census, CensusOptions, census, soup};
use tilewalk::{Cell, IdentifyOptions, PatternKind, Rule, Runtime, Universe, identify};

use crate::support::{json, stderr, tilewalk};

fn under(rule: &str, soups: u64) -> CensusOptions {
    CensusOptions::new().rule(rule.parse().unwrap()).soups(soups)
}

fn counts(census: &Census) -> BTreeMap<&str, u64> {
    census.census.iter().map(|entry| (&*entry.apgcode, entry.count)).collect()
}

fn table(text: &str) -> BTreeMap<&str, u64> {
    let rows = text.lines().map(|line| line.split_once(' ').unwrap());
    rows.map(|(apgcode, count)| (apgcode, count.parse().unwrap())).collect()
}

#[test]
fn the_objects_are_those_of_apgsearch() {
    let tlife = census(&under("B3/S2-i34q", 1000)).unwrap();
    assert_eq!(counts(&tlife), table(include_str!("census/tlife.txt")));
    let mut expected = table(include_str!("census/life.txt"));
    // It takes four boats for gliders. These are the counts in bgolly after 16,000 generations.
    expected.extend([("xs5_253", 973), ("xq4_153", 1975)]);
    assert_eq!(counts(&census(&under("B3/S23", 1000)).unwrap()), expected);
}

#[test]
fn the_soups_are_those_of_apgsearch_which_holds_them_mirrored() {
    for line in include_str!("census/soups.jsonl").lines() {
        let theirs: Value = serde_json::from_str(line).unwrap();
        let [seed, symmetry] = ["seed", "symmetry"].map(|key| theirs[key].as_str().unwrap());
        let text = tilewalk(["generate", "soup", "--seed", seed, "--symmetry", symmetry]).stdout;
        let rows = text.split(|&byte| byte == b'\n').filter(|row| !row.is_empty());
        let mirrored =
            rows.map(|row| String::from_iter(row.iter().rev().map(|&it| char::from(it))));
        assert_eq!(Value::from_iter(mirrored), theirs["rows"], "{symmetry}");
    }
}

#[test]
fn hexagons_have_their_known_objects_and_symmetric_soups() {
    let found = census(&under("B2o/S2m34H", 300)).unwrap();
    assert!(
        ["xq4_3oe", "xp8_5f", "xp5_16bdn"].iter().all(|code| counts(&found).contains_key(code))
    );
    let cells = |universe: &Universe| Vec::from_iter(universe.to_pattern().unwrap().grid.runs());
    for (symmetry, degrees) in
        [("C2_1", 180), ("C3_1", 120), ("C6", 60), ("D6_1", 120), ("D12", 60)]
    {
        let pattern = soup("hex", symmetry.parse().unwrap(), found.rule.clone()).unwrap();
        let first = Universe::new(pattern, &Runtime::new()).unwrap();
        let mut turned = first.clone();
        turned.rotate(degrees).unwrap();
        assert_eq!(cells(&turned), cells(&first), "{symmetry}");
        turned.rotate(60).unwrap();
        assert_eq!(cells(&turned) == cells(&first), degrees == 60, "{symmetry}");
    }
}

/// The plain way: run far beyond the end, and look at what is there.
#[test]
fn a_soup_leaves_what_it_has_long_after_under_any_kind_of_rule() {
    for rule in ["B3/S23", "B368/S245", "B2o/S2m34H", "B2/S013V", "B013468/S02", "B3/S2-i34q"] {
        let rule: Rule = rule.parse().unwrap();
        for number in 0..8 {
            let found =
                census(&CensusOptions::new().rule(rule.clone()).first_soup(number).soups(1))
                    .unwrap();
            let pattern =
                soup(&format!("tilewalk_{number}"), found.symmetry, rule.clone()).unwrap();
            let mut late = Universe::new(pattern, &Runtime::new()).unwrap();
            late.advance(8000).unwrap();
            let objects = late.identify(2000).unwrap().objects.unwrap();
            let expected = objects.iter().map(|object| (&*object.apgcode, object.count));
            assert_eq!(counts(&found), expected.collect(), "{rule}, soup {number}");
        }
    }
}

#[test]
fn threads_change_nothing_and_a_sample_has_its_object() {
    let on =
        |threads| census(&under("B3/S23", 200).runtime(Runtime::new().threads(threads))).unwrap();
    let found = on(1);
    assert_eq!(on(3), found);
    let rarest = found.census.last().unwrap();
    let sample =
        soup(&format!("tilewalk_{}", rarest.samples[0]), found.symmetry, found.rule).unwrap();
    let objects = identify(&sample, &IdentifyOptions::new()).unwrap().objects.unwrap();
    assert!(objects.iter().any(|object| object.apgcode == rarest.apgcode));
}

#[test]
fn what_does_not_settle_is_counted_and_a_rule_that_explodes_is_refused() {
    let one = |rule, number| census(&under(rule, 1).first_soup(number)).unwrap();
    assert!(
        counts(&one("B3/S23", 28444)).contains_key("yl144_1_16_afb5f3db909e60548f086e22ee3353ac")
    );
    assert!(
        counts(&one("B3/S23", 207572)).contains_key("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326")
    );
    assert!(counts(&one("B36/S23", 700)).contains_key("zz_REPLICATOR"));
    assert_eq!(counts(&one("B2/S", 0)), [("zz_EXPLOSIVE", 1)].into());
    assert!(census(&under("B2/S", 100)).unwrap_err().message().contains("explodes"));
    assert!(census(&under("B3/S23:T20,20", 1)).unwrap_err().message().contains("edges"));
}

#[test]
fn identify_separates_only_what_runs_the_same_alone() {
    let objects = |input: &str| {
        let found = identify(input, &IdentifyOptions::new()).unwrap();
        let objects =
            found.objects.iter().flatten().map(|it| format!("{} {}", it.count, it.apgcode));
        (found.kind, Vec::from_iter(objects).join(", "))
    };
    assert_eq!(objects("2ob2o$2ob2o!"), (PatternKind::StillLife, "2 xs4_33".into()));
    assert_eq!(objects("xs12_g8o653z11"), (PatternKind::StillLife, "1 xs12_g8o653z11".into()));
    let ash = "8 xs4_33, 6 xq4_153, 4 xp2_7, 4 xs6_696, 1 xs5_253, 1 xs6_356, 1 xs7_2596";
    assert_eq!(objects("b2o$2o$bo!"), (PatternKind::Settled, ash.into()));
    // Both repeat for 2,000 generations, but then the glider hits the block.
    let mut meeting = Universe::read("bo$2bo$3o!", &Default::default()).unwrap();
    meeting.paste("2o$2o!", Cell::new(500, 501)).unwrap();
    assert_eq!(meeting.identify(1000).unwrap().kind, PatternKind::Unknown);
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    let gun = identify(gun, &IdentifyOptions::new()).unwrap();
    assert_eq!((gun.kind, gun.period), (PatternKind::LinearGrowth, Some(30)));
}

#[test]
fn a_study_that_was_killed_goes_on_to_the_same_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("study.json");
    let study = path.to_str().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewalk"));
    command.args(["census", "--soups", "1e9", "--study", study]).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    while !path.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let soups = json(&tilewalk(["pool", study, "--json"]))["soups"].as_u64().unwrap() + 20;
    let args = ["census", "--json", "--soups", &soups.to_string(), "--study", study];
    assert_eq!(json(&tilewalk(args)), json(&tilewalk(&args[..4])));
}

#[test]
fn no_other_file_is_taken_for_the_study_or_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("study.csv");
    let (study, kept) = (path.to_str().unwrap(), include_str!("census/study-1.json"));
    for (content, flags, cause) in [
        (kept, ["--seed", "other"], "another study"),
        (kept, ["--rule", "B36/S23"], "another study"),
        (kept, ["--first-soup", "1"], "another study"),
        (kept, ["--soups", "5"], "20 soups already"),
        (kept, ["--out", study], "would be lost"),
        (&kept.replace("\"version\":1", "\"version\":2"), ["--soups", "30"], "format version 2"),
        (&kept.replacen("\"count\":", "\"count\":1", 1), ["--soups", "30"], "damaged"),
        (&kept[..100], ["--soups", "30"], "neither a study"),
        ("my notes\n", ["--soups", "30"], "neither a study"),
    ] {
        fs::write(&path, content).unwrap();
        let output = tilewalk(["census", "--study", study].iter().chain(&flags));
        assert!(stderr(&output).contains(cause), "{}", stderr(&output));
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn a_stored_study_pools_with_the_next_range_only() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/census/study-1.json"),
        folder.path().join("next"),
    );
    let pool = |from| {
        fs::write(
            &second,
            tilewalk(["census", "--json", "--soups", "30", "--first-soup", from]).stdout,
        )
        .unwrap();
        tilewalk(["pool", "--json", second.to_str().unwrap(), first])
    };
    assert_eq!(json(&pool("20")), json(&tilewalk(["census", "--json", "--soups", "50"])));
    assert!(stderr(&pool("19")).contains("soup 19 is in two"));
    assert!(stderr(&pool("22")).contains("from 20 to 21 are missing"));
}
