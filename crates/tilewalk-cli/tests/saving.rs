//! No file is lost to `--out`, and no job aborts for want of memory.

mod support;

use std::fs;
use std::path::Path;

use support::{json, stderr, tilewalk};

fn run(job: &[&str], input: &Path, out: &Path) -> std::process::Output {
    tilewalk(job.iter().copied().chain([
        "--json",
        input.to_str().unwrap(),
        "--out",
        out.to_str().unwrap(),
    ]))
}

#[test]
fn the_input_is_not_replaced_by_something_else() {
    let folder = tempfile::tempdir().unwrap();
    for (job, name, text) in [
        (&["flip"][..], "tiles.txt", "esew\nnwwswee\n"),
        (&["peel"], "grid.csv", "1,1\n1,0\n"),
        (&["peel"], "table.txt", "1,1\n1,0\n"),
        (&["evolve", "-n", "1"], "glider.txt", "bo$2bo$3o!\n"),
    ] {
        let (path, other_name) = (folder.path().join(name), folder.path().join(".").join(name));
        fs::write(&path, text).unwrap();
        let output = run(job, &path, &other_name);
        assert_eq!(output.status.code(), Some(2), "{name}");
        assert!(stderr(&output).contains("it is the input"), "{}", stderr(&output));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_pattern_evolves_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("glider.rle");
    fs::write(&path, "bo$2bo$3o!\n").unwrap();
    for generation in [4, 8] {
        assert_eq!(json(&run(&["evolve", "-n", "4"], &path, &path))["generation"], generation);
    }
}

#[test]
fn a_text_that_loses_its_torus_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("blinker.txt");
    fs::write(&path, "....\n@@@.\n....\n....\n").unwrap();
    let output = run(&["evolve", "-n", "1", "--edges", "wrap"], &path, &path);
    assert!(
        stderr(&output).starts_with("note: ") && stderr(&output).contains(".rle"),
        "{}",
        stderr(&output)
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), ".@..\n.@..\n.@..\n....\n");
}

#[cfg(unix)]
#[test]
fn links_are_seen_through() {
    let folder = tempfile::tempdir().unwrap();
    let [tiles, soft, hard, dangling, target] =
        ["tiles.txt", "soft.txt", "hard.txt", "dangling.rle", "target.rle"]
            .map(|name| folder.path().join(name));
    fs::write(&tiles, "esew\n").unwrap();
    fs::hard_link(&tiles, &hard).unwrap();
    std::os::unix::fs::symlink("tiles.txt", &soft).unwrap();
    std::os::unix::fs::symlink("target.rle", &dangling).unwrap();
    for link in [soft, hard] {
        assert!(stderr(&run(&["flip"], &tiles, &link)).contains("it is the input"));
    }
    assert_eq!(json(&run(&["flip"], &tiles, &dangling))["black"], 1);
    assert!(dangling.is_symlink() && target.is_file());
}

#[cfg(target_os = "linux")]
#[test]
fn a_job_beyond_ulimit_is_refused() {
    for flags in ["", "--max-memory 64G"] {
        let script = format!("ulimit -v 300000; echo '99999999o$99999999o!' | \"$0\" peel {flags}");
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_tilewalk")]).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{}", stderr(&output));
        assert!(stderr(&output).contains("`ulimit` or a container"), "{}", stderr(&output));
    }
}
