//! Long runs: against `bgolly` on Golly's HashLife folder, and on patterns too large to unfold.

use std::fs;
use std::path::Path;

use crate::bgolly::{COLLECTION, bgolly, files, has_bgolly, is_installed};
use crate::support::{json, stderr, tilewalk};
use tilewalk::{Engine, EvolveOptions, Input, PatternFormat, Universe};

fn open(file: &Path) -> Universe {
    let options = EvolveOptions::new().engine(Engine::HashLife);
    Universe::read(Input::open(file).unwrap(), &options).unwrap()
}

/// Equal cells make equal text, since a tree has only one form.
fn macrocell(universe: &Universe) -> Vec<u8> {
    let mut text = Vec::new();
    universe.write(PatternFormat::Macrocell, &mut text).unwrap();
    text
}

#[test]
fn bgolly_continues_our_macrocells_to_the_same_cells() {
    let patterns = Path::new(COLLECTION).join("HashLife");
    if !has_bgolly() || !is_installed(COLLECTION, patterns.is_dir()) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let [halfway, theirs] = ["halfway.mc", "theirs.mc"].map(|name| folder.path().join(name));
    let mut matched = 0;
    for file in files(&patterns) {
        let name = file.file_name().unwrap().to_str().unwrap();
        // The only one that is not under a Life-like rule.
        if name == "wolfram22.mc" {
            continue;
        }
        let mut ours = open(&file);
        let end = ours.generation() + 37 + 1024;
        ours.advance(37).unwrap();
        fs::write(&halfway, macrocell(&ours)).unwrap();
        ours.advance(1024).unwrap();

        let flags = ["-a", "HashLife", "-o", theirs.to_str().unwrap()];
        let step = ["-i", "1024"];
        assert_eq!(
            ours.population(),
            bgolly(&halfway, end, &[&flags[..], &step].concat()).into(),
            "{name}"
        );
        // bgolly drops the comments.
        let nodes = |universe| {
            let text = String::from_utf8_lossy(&macrocell(universe)).into_owned();
            let is_comment = |line: &&str| ["#C", "#N", "#O"].iter().any(|it| line.starts_with(it));
            text.lines().filter(|line| !is_comment(line)).collect::<Vec<_>>().join("\n")
        };
        assert!(nodes(&ours) == nodes(&open(&theirs)), "{name}");
        matched += 1;
    }
    assert!(matched >= 25);
}

#[test]
fn far_generations_have_the_populations_that_bgolly_gives() {
    let patterns = Path::new(COLLECTION).join("HashLife");
    if !is_installed(COLLECTION, patterns.is_dir()) {
        return;
    }
    for (name, generations, population) in [
        ("metapixel-galaxy.mc.gz", "2^22", 6_138_530_u64),
        ("catacryst.mc", "2^24", 158_400_275),
        ("mosquito5.mc", "2^24", 77_253_391_160),
    ] {
        let file = patterns.join(name);
        let result =
            json(&tilewalk(["evolve", file.to_str().unwrap(), "-n", generations, "--json"]));
        assert_eq!(result["population"], population, "{name}");
    }
}

#[test]
fn a_population_past_64_bits_is_printed_exactly_and_saved_only_folded() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let levels = (4..=48).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    fs::write(path("blinkers.mc"), format!("[M2]\n$***$\n{}", levels.collect::<String>())).unwrap();
    let evolve = |name: &str, flags: &[&str]| {
        tilewalk([&["evolve", &path(name), "-n", "1e9"], flags].concat())
    };
    let population = (3_u128 << 90).to_string();
    for output in
        [evolve("blinkers.mc", &["--out", &path("later.mc")]), evolve("later.mc", &["--json"])]
    {
        assert!(
            String::from_utf8_lossy(&output.stdout).contains(&population),
            "{}",
            stderr(&output)
        );
    }
    for name in ["all.rle", "all.cells", "all.txt"] {
        let refusal = evolve("blinkers.mc", &["--out", &path(name)]);
        assert_eq!(refusal.status.code(), Some(2));
        assert!(stderr(&refusal).contains("as .mc"), "{}", stderr(&refusal));
        assert!(!Path::new(&path(name)).exists());
    }
}
